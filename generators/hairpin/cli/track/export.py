"""`hairpin track export`."""

import argparse
from pathlib import Path

from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.cli.track.shared import (
    TRACK_HELP,
    add_target,
    examples,
    open_named,
    output_from,
)
from hairpin.outputs.kinds import CENTRE_LINE
from hairpin.track.engine import report
from hairpin.track.engine.compiler import Compilation


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    parser.add_argument("track", metavar="TRACK", help=TRACK_HELP)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="CSV", help="default: the track's name; - prints it"
    )
    add_target(parser)
    add_force(parser)
    parser.epilog = "One row a segment, from the start line. x is east and z north.\n\n" + examples(
        "export mine.toml -o mine.csv", "export mine.toml --target revs -o revs.csv"
    )
    parser.set_defaults(run=_export)


def _export(arguments: argparse.Namespace) -> int:
    opened = open_named(arguments.track, arguments.target)
    output = output_from(opened, arguments, CENTRE_LINE, ".csv")
    compiled = opened.sound(console.note)
    if isinstance(compiled, Compilation):
        columns = report.segment_columns(compiled)
    else:
        columns = report.centre_line_columns(compiled.centre_line())
    if output.path == Path("-"):
        print(report.format_csv(columns), end="")
    else:
        output.write(report.format_csv(columns).encode("ascii"))
        print(f"Wrote {output.path}.")
    return 0
