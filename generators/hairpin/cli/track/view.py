"""`hairpin track view`."""

import argparse
import io
from pathlib import Path

from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.cli.track.shared import TRACK_HELP, examples, open_named, output_from
from hairpin.errors import UsageError
from hairpin.outputs.kinds import DRIVERS_VIEW
from hairpin.track.course import places
from hairpin.track.engine.compiler import Compilation


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    add = parser.add_argument
    add("track", metavar="TRACK", help=TRACK_HELP)
    add("--at", metavar="WHERE", help=f"{places.WHERE_HELP} (default: a sheet of every corner)")
    add("-o", "--output", type=Path, metavar="PNG", help="default: the track's name, as -view.png")
    add_force(parser)
    parser.epilog = examples(
        "view mine.toml", "view mine.toml --at 1250 -o crest.png", 'view monza --at "Curva Grande"'
    )
    parser.set_defaults(run=_view)


def _view(arguments: argparse.Namespace) -> int:
    if arguments.output and arguments.output.suffix.lower() != ".png":
        raise UsageError("a view is a PNG", file=arguments.output, remedy="End its name in .png.")
    opened = open_named(arguments.track)
    compilation: Compilation = opened.sound(console.note)
    output = output_from(opened, arguments, DRIVERS_VIEW, "-view.png")
    output.check()
    if arguments.at is None:
        picture, what = _sheet(compilation)
    else:
        picture, what = _one_place(compilation, arguments.at)
    output.write(picture)
    print(f"Wrote {output.path}: {what}.")
    return 0


def _one_place(compilation: Compilation, where: str) -> tuple[bytes, str]:
    from hairpin.game.viewer import open_viewer

    course = compilation.road.course
    metres = places.locate(course, where)
    png = io.BytesIO()
    with console.progress("Starting the game"), open_viewer() as viewer:
        viewer.picture(compilation, metres).save(png, "PNG")
    section = course.track.label(course.section_at(course.start_line + metres))
    return png.getvalue(), f"{metres:,.0f} m from the line, in {section}"


def _sheet(compilation: Compilation) -> tuple[bytes, str]:
    from hairpin.beeb.emulator.sheet import Shot, draw_sheet
    from hairpin.game.viewer import open_viewer

    course = compilation.road.course
    corners, shots = places.corners(course), []
    with console.progress("Looking") as update, open_viewer() as viewer:
        for corner in corners:
            metres = places.viewpoint(course, corner)
            caption = f"{places.corner_name(course.track, corner)}, from {metres:,.0f} m"
            shots.append(Shot(viewer.picture(compilation, metres, raw=True), caption))
            update(len(shots), len(corners))
    what = f"{len(corners)} corner" + "s" * (len(corners) > 1)
    return draw_sheet(course.track.name, shots), what
