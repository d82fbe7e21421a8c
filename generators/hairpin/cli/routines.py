"""`hairpin routines`: list and show."""

import argparse
from pathlib import Path

from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.outputs.kinds import TABLE_PLOT
from hairpin.outputs.rule import Output
from hairpin.tables.routines.code import init_label
from hairpin.tables.routines.figures import choose, figures_of, variants_of
from hairpin.tables.routines.operations import OPERATIONS
from hairpin.tables.routines.plot import draw_plot, text_plot
from hairpin.tables.routines.source import RoutineEmitter, checked_label, describe
from hairpin.tables.routines.variants import Variant

_EXAMPLES = """\
examples:
  hairpin routines list
  hairpin routines show atan2 --bytes 640 --label Bearing
  hairpin routines show multiply -o multiply.png
  hairpin routines show sqrt --bytes 200 --source > sqrt.asm
"""

_USERS_ZERO_PAGE = 0x70


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = _EXAMPLES
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    summary = "list every routine at every size"
    listing = actions.add_parser("list", help=summary, description=summary, epilog=_EXAMPLES)
    listing.add_argument("--json", action="store_true", help="report as JSON")
    listing.set_defaults(run=_list)

    summary = "say how to call a routine, and plot its bytes against its cycles"
    show = actions.add_parser("show", help=summary, description=summary, epilog=_EXAMPLES)
    add = show.add_argument
    add("name", metavar="NAME")
    add("--bytes", type=int, metavar="N", help="the room for code and tables; default: any")
    add("--variant", help="a variant by name, in place of the fastest that fits")
    add("--label", metavar="L", help="default: NAME, with a capital")
    add("-o", "--output", type=Path, metavar="PNG|SVG", help="draw the plot too")
    form = show.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", help="report as JSON")
    form("--source", action="store_true", help="print its source, with its zero page at &70")
    add_force(show)
    show.set_defaults(run=_show)


def _facts(variant: Variant, label: str) -> dict[str, object]:
    return {
        "name": variant.routine,
        "variant": variant.name,
        **figures_of(variant)._asdict(),
        "work_bytes": variant.work_bytes,
        "init": init_label(variant, label),
        "inputs": variant.inputs,
        "outputs": variant.outputs,
    }


def _print_variants(variants: list[Variant]) -> None:
    headings = ("Routine", "Variant", "Bytes", "Mean cycles", "Worst", "Zero page", "Worst error")
    rows = []
    for each in variants:
        size, mean, worst, error, *_ = figures_of(each)
        rows.append((each.routine, each.name, size, f"{mean:.2f}", worst, each.work_bytes, error))
    console.print_table(headings, rows)


def _list(arguments: argparse.Namespace) -> int:
    variants = [each for name in OPERATIONS for each in variants_of(name)]
    if arguments.json:
        facts = [_facts(each, checked_label(None, each)) for each in variants]
        console.print_json({"routines": facts})
    else:
        _print_variants(variants)
    return 0


def _show(arguments: argparse.Namespace) -> int:
    name = arguments.name
    variant = choose(name, arguments.bytes, arguments.variant)
    label = checked_label(arguments.label, variant)
    if arguments.output:
        plot = draw_plot(name).encoded(arguments.output)
        Output(arguments.output, TABLE_PLOT, arguments.force).write(plot)
    if arguments.json:
        console.print_json(_facts(variant, label))
    elif arguments.source:
        emit = RoutineEmitter()
        print(emit(name, label, bytes=arguments.bytes, variant=variant.name, work=_USERS_ZERO_PAGE))
    else:
        print(console.paint(name, "bold"), OPERATIONS[name].summary, sep="  ")
        for heading, lines in {"Variant": [variant.name], **describe(variant, label)}.items():
            print(f"{heading:>10}: {'; '.join(lines)}")
        print()
        _print_variants(variants_of(name))
        key = "* is ours" + ", and o the best published" * bool(OPERATIONS[name].records)
        print("", *text_plot(name), f"{key}. Cycles include the JSR and RTS.", sep="\n")
        if arguments.output:
            print(f"Wrote {arguments.output}")
    return 0
