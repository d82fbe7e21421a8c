"""`hairpin track transform`."""

import argparse
from dataclasses import fields
from pathlib import Path

from hairpin.build.project import find_track
from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.cli.track.shared import examples, print_problems
from hairpin.errors import HairpinError, UsageError
from hairpin.outputs.kinds import TRANSFORMED_TRACK
from hairpin.outputs.rule import Output
from hairpin.track.course.places import WHERE_HELP
from hairpin.track.engine import report
from hairpin.track.importing import is_circuit_file
from hairpin.track.survey import survey


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    add = parser.add_argument
    add("track", metavar="TOML", help="a track file, or a bundled circuit's name")
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="TOML",
        help="the file to write; to change a track in place, name it again and add --force",
    )
    add_force(parser)
    add = parser.add_argument_group("changes, which are made in this order").add_argument
    add(
        "--heights",
        type=Path,
        metavar="FILE",
        help="take the hills from a log of the same lap, or a terrain tile (.hgt, GeoTIFF)",
    )
    add("--flatten", action="store_true", help="remove every height and climb")
    add(
        "--scale",
        type=float,
        default=1.0,
        metavar="FACTOR",
        help="multiply every length and height, but not the width",
    )
    add("--mirror", action="store_true", help="swap left and right")
    add("--reverse", action="store_true", help="race it the other way round")
    add("--start", metavar="WHERE", help=f"move the start line to {WHERE_HELP}")
    parser.epilog = examples(
        "transform monza --reverse -o aznom.toml",
        "transform spa.toml --heights lap.gpx -o spa.toml --force",
        'transform mine.toml --scale 0.8 --start "Back straight" -o short.toml',
    )
    parser.set_defaults(run=_transform)


def _transform(arguments: argparse.Namespace) -> int:
    from hairpin.track.file.document import TrackDocument
    from hairpin.track.transform import Transform, transform

    given = (field.name for field in fields(Transform) if field.name in arguments)
    changes = Transform(**{name: getattr(arguments, name) for name in given})
    if changes == Transform():
        remedy = "Add --reverse, --mirror, --scale, --flatten, --start or --heights."
        raise UsageError("there is nothing to change", remedy=remedy)
    path = find_track(arguments.track)
    if is_circuit_file(path):
        remedy = "`hairpin track import` makes a track of it, and takes the same options."
        raise UsageError("it is a map or a log, not a track", file=path, remedy=remedy)
    sources = [path, *filter(None, [changes.heights])]
    output = Output(arguments.output, TRANSFORMED_TRACK, arguments.force, sources)
    output.previous()  # Refuse a source at once
    document = TrackDocument.load(path)
    was_sound = not survey(document.track()).errors
    notes = transform(document, changes)
    document.file = output.path
    found = survey(document.track())
    if was_sound and found.errors:
        raise HairpinError(
            f"that would leave it unfit to race: {found.errors[0].cause}",
            file=path,
            remedy="Use a --scale nearer to 1." if changes.scale != 1 else found.errors[0].remedy,
        )
    output.write(document.text.encode(errors="replace"))
    for note in notes:
        console.note(note)
    print_problems(found.problems)
    track = found.track or document.track()
    print(
        f"Wrote {output.path}: {track.name}, {track.length:,.0f} m, {report.direction_of(track)}."
    )
    return 1 if found.errors else 0
