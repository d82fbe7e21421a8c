"""`hairpin track show`."""

import argparse
from pathlib import Path

from hairpin.cli import console
from hairpin.cli.track.shared import (
    TRACK_HELP,
    add_target,
    examples,
    open_named,
    output_path,
    print_problems,
)
from hairpin.project.model import find_track
from hairpin.track.engine.compiler import Compilation, compile_road
from hairpin.track.engine.road import build_road


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    parser.add_argument("track", metavar="TRACK", help=TRACK_HELP)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="PNG|SVG", help="default: the track's name, as .png"
    )
    add_target(parser)
    parser.epilog = examples("show mine.toml", "show mine.toml -o mine.svg")
    parser.set_defaults(run=_show)


def _show(arguments: argparse.Namespace) -> int:
    from hairpin.track.picture import poster

    source = find_track(arguments.track)
    path = output_path(arguments.output, source, ".png")
    poster.check_picture_name(path)
    opened = open_named(arguments.track, arguments.target)
    found = opened.survey
    if found.errors:
        print_problems(found.problems)
        if found.track:
            poster.save_picture(poster.draw_sketch(found.track), path)
            console.note(f"{path} shows the track as it stands")
        return 1
    compiled = opened.sound(console.note)
    if isinstance(compiled, Compilation):
        picture = poster.draw_track(compiled, None)
    else:  # Another game's line, over our picture of the lap
        ours = compile_road(build_road(found.sound_course()))
        picture = poster.draw_track(ours, compiled.centre_line())
    poster.save_picture(picture, path)
    print(f"Wrote {path}.")
    return 0
