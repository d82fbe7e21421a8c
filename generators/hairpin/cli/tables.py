"""`hairpin tables`: list, show, dump, find and verify."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from hairpin.build.asking import running_python
from hairpin.build.project import Project
from hairpin.cli import console, find
from hairpin.cli.options import add_force
from hairpin.cli.verify import run_verify
from hairpin.errors import HairpinError, UsageError
from hairpin.outputs.kinds import TABLE, TABLE_PLOT
from hairpin.outputs.rule import Output
from hairpin.tables.check import Check, check_values
from hairpin.tables.export import FORMATS, export, format_for
from hairpin.tables.plot import draw_plot, text_plot
from hairpin.tables.registry import all_tables, get_table, tables_from
from hairpin.tables.source import describe
from hairpin.tables.table import LAYOUTS, PARAMETERS, ROUNDINGS, Table
from hairpin.targets import load_project

_EXAMPLES = """\
examples:
  hairpin tables list
  hairpin tables show arctanY -o arctan.png
  hairpin tables dump divideX -o divide.bin
  hairpin tables dump sine --size 512 --scale 16384 --split -o sine.asm
  hairpin tables find elite.ssd           what formulas are in this?
  hairpin tables verify                   the disc that `hairpin build` made
  hairpin tables verify revs.ssd          any disc or binary
  hairpin tables verify game.bin --load my_tables.py --table gamma
"""

_LINE_WIDTH = 72

_Action = Callable[[argparse.Namespace, Project], int]


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = _EXAMPLES
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def add_action(name: str, summary: str, action: _Action) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=summary, epilog=_EXAMPLES)
        added.add_argument(
            "--load",
            type=Path,
            action="append",
            default=[],
            metavar="PY",
            help="run a Python file that registers tables (a project's are loaded anyway)",
        )
        if action is not _dump:
            added.add_argument("--json", action="store_true", help="report as JSON")
        added.set_defaults(run=lambda arguments: _run(action, arguments))
        return added

    add_action("list", "list the known tables", _list)

    show = add_action("show", "give a table's formula and values, and plot its error", _show)
    show.add_argument("name", metavar="NAME")
    show.add_argument("-o", "--output", type=Path, metavar="PNG|SVG", help="draw the plot too")

    dump = add_action("dump", "write a table as raw bytes, beebasm source or CSV", _dump)
    dump.add_argument("name", metavar="NAME")
    dump.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    dump.add_argument("--format", choices=FORMATS, help="default: by FILE's extension, else raw")
    dump.add_argument("--label", help="the label in source; default: NAME")

    verify = add_action("verify", "check a whole disc or tape, or the tables in any file", _verify)
    verify.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a disc or binary; default: the built disc",
    )
    verify.add_argument(
        "--table",
        action="append",
        default=[],
        metavar="NAME",
        help="look only for this table, and fail without it; may be repeated",
    )
    summary = "name the formulas of the tables in any disc or binary"
    find.configure(actions.add_parser("find", help=summary, description=summary))
    for action in (show, dump):
        add_force(action)
    for action in (show, dump, verify):
        _add_parameters(action)


def _add_parameters(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("table parameters").add_argument
    add("--size", type=int, metavar="N", help="the number of entries")
    add("--scale", type=float, metavar="K", help="what the function is multiplied by")
    add("--rounding", choices=ROUNDINGS)
    add("--layout", choices=LAYOUTS, help="bytes is 8-bit; the others are 16-bit")
    add("--split", dest="layout", action="store_const", const="split", help="--layout split")
    add("--signed", action=argparse.BooleanOptionalAction, help="store in two's complement")


def _run(action: _Action, arguments: argparse.Namespace) -> int:
    project = load_project()
    if action is _verify:  # It decides for itself whether to run the project's Python
        return action(arguments, project)
    with running_python(project), tables_from(arguments.load):
        return action(arguments, project)


def _parameters(arguments: argparse.Namespace) -> dict[str, object]:
    return {name: value for name in PARAMETERS if (value := getattr(arguments, name)) is not None}


def _named_table(name: str, arguments: argparse.Namespace) -> Table:
    get_table(name)  # An unknown name is no fault of the parameters
    try:
        return get_table(name, **_parameters(arguments))
    except HairpinError as error:
        raise UsageError(error.cause, remedy=error.remedy) from error


def _facts(table: Table) -> dict[str, object]:
    return {
        "name": table.name,
        "summary": table.summary,
        "formula": table.full_formula,
        "units": table.units,
        **{name: getattr(table, name) for name in PARAMETERS},
        "bytes": len(table.data),
        "error_bound": table.error_bound,
    }


def _list(arguments: argparse.Namespace, project: Project) -> int:
    if arguments.json:
        console.print_json({"tables": [_facts(table) for table in all_tables()]})
        return 0
    rows = [(table.name, table.size, len(table.data), table.summary) for table in all_tables()]
    console.print_table(("Name", "Entries", "Bytes", "Summary"), rows)
    return 0


def _checked_table(arguments: argparse.Namespace) -> tuple[Table, Check]:
    table = _named_table(arguments.name, arguments)
    check = check_values(table, table.values)
    if check.wrong:
        console.warn(f"the generator of {table.name} disagrees with its reference: {check.fault}")
    return table, check


def _show(arguments: argparse.Namespace, project: Project) -> int:
    table, check = _checked_table(arguments)
    if arguments.output:
        Output(arguments.output, TABLE_PLOT, arguments.force).write(
            draw_plot(table).encoded(arguments.output)
        )
    if arguments.json:
        entries = {"values": table.values, "exact": table.exact}
        console.print_json({**_facts(table), **asdict(check), **entries})
        return 0

    print(console.paint(table.name, "bold"), table.summary, sep="  ")
    errors = (
        f"worst {check.worst_error:.3f}, mean {check.mean_error:.3f}, bound {check.error_bound:.3f}"
    )
    for heading, text in {**describe(table), "Error": errors}.items():
        print(f"{heading:>7}: {text}")
    print()
    width = 1 + max(len(str(value)) for value in table.values)
    per_line = 16 if 16 * width <= _LINE_WIDTH else 8
    for start in range(0, table.size, per_line):
        row = "".join(f"{value:{width}}" for value in table.values[start : start + per_line])
        print(f"{start:7}:{row}")
    print("\nError of each entry against exact maths:", *text_plot(table), sep="\n")
    if arguments.output:
        print(f"Wrote {arguments.output}")
    return 0


def _dump(arguments: argparse.Namespace, project: Project) -> int:
    table, _ = _checked_table(arguments)
    path = None if arguments.output == Path("-") else arguments.output
    file_format = arguments.format or (format_for(path) if path else "raw")
    data = export(table, file_format, arguments.label)
    if path:
        Output(path, TABLE, arguments.force, [*project.tables, *arguments.load]).write(data)
        print(f"Wrote {path}: {table.name} as {file_format}, {len(data):,} bytes")
    elif file_format == "raw" and sys.stdout.isatty():
        raise UsageError(
            "raw bytes would garble the terminal", remedy="Add -o FILE, or --format asm or csv."
        )
    else:
        sys.stdout.buffer.write(data)
    return 0


def _verify(arguments: argparse.Namespace, project: Project) -> int:
    parameters = _parameters(arguments)
    if parameters and not arguments.table:
        raise UsageError(f"--{next(iter(parameters))} needs a table", remedy="Add --table NAME.")
    return run_verify(arguments, project, lambda name: _named_table(name, arguments))
