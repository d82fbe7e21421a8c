"""`hairpin track export`."""

import argparse
from pathlib import Path

from hairpin.cli import console
from hairpin.cli.track.shared import (
    TRACK_HELP,
    add_target,
    examples,
    open_named,
    output_path,
)
from hairpin.errors import UsageError
from hairpin.files import read_bytes, write_atomically
from hairpin.project.model import find_track
from hairpin.track.engine import report
from hairpin.track.engine.compiler import Compilation


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    parser.add_argument("track", metavar="TRACK", help=TRACK_HELP)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="CSV", help="default: the track's name; - prints it"
    )
    add_target(parser)
    parser.epilog = "One row a segment, from the start line. x is east and z north.\n\n" + examples(
        "export mine.toml -o mine.csv", "export mine.toml --target revs -o revs.csv"
    )
    parser.set_defaults(run=_export)


def _export(arguments: argparse.Namespace) -> int:
    path = output_path(arguments.output, find_track(arguments.track), ".csv")
    if not arguments.output and path.is_file() and not report.is_export(read_bytes(path)):
        cause = "that would overwrite a file that is not an export"
        raise UsageError(cause, file=path, remedy="Name the output with -o.")
    compiled = open_named(arguments.track, arguments.target).sound(console.note)
    if isinstance(compiled, Compilation):
        columns = report.segment_columns(compiled)
    else:
        columns = report.centre_line_columns(compiled.centre_line())
    if path == Path("-"):
        print(report.format_csv(columns), end="")
    else:
        write_atomically(path, report.format_csv(columns).encode("ascii"))
        print(f"Wrote {path}.")
    return 0
