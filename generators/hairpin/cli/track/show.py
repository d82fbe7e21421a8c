"""`hairpin track show`."""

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
    print_problems,
)
from hairpin.outputs.kinds import TRACK_PICTURE
from hairpin.track.engine.compiler import Compilation, compile_road
from hairpin.track.engine.road import build_road


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    parser.add_argument("track", metavar="TRACK", help=TRACK_HELP)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="PNG|SVG", help="default: the track's name, as .png"
    )
    add_target(parser)
    add_force(parser)
    parser.epilog = examples("show mine.toml", "show mine.toml -o mine.svg")
    parser.set_defaults(run=_show)


def _show(arguments: argparse.Namespace) -> int:
    from hairpin.canvas import check_picture_name
    from hairpin.track.picture import poster

    if arguments.output:
        check_picture_name(arguments.output)
    opened = open_named(arguments.track, arguments.target)
    output = output_from(opened, arguments, TRACK_PICTURE, ".png")
    path = output.path
    found = opened.survey
    if found.errors:
        print_problems(found.problems)
        if found.track:
            output.write(poster.draw_sketch(found.track).encoded(path))
            console.note(f"{path} shows the track as it stands")
        return 1
    compiled = opened.sound(console.note)
    if isinstance(compiled, Compilation):
        picture = poster.draw_track(compiled, None)
    else:  # Another game's line, over our picture of the lap
        ours = compile_road(build_road(found.sound_course()))
        picture = poster.draw_track(ours, compiled.centre_line())
    output.write(picture.encoded(path))
    print(f"Wrote {path}.")
    return 0
