"""`hairpin track import`: fit a track to a map, drawing or log of a real circuit."""

import argparse
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING

from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.cli.track.asking import ask
from hairpin.outputs.kinds import IMPORTED_TRACK
from hairpin.outputs.rule import Output
from hairpin.track.importing import FORMATS, bare_name
from hairpin.track.importing.options import DIRECTIONS, MAX_GAP, ImportOptions
from hairpin.track.importing.questions import QuestionError

if TYPE_CHECKING:
    from hairpin.track.importing.importer import Imported, LoopSummary

_EXAMPLES = """examples:
  hairpin track import silverstone.geojson
  hairpin track import session.gpx -o club.toml --name "Club circuit"
  hairpin track import map.osm --list
  hairpin track import map.osm --loop 2 --start "Pit Straight"
  hairpin track import map.osm --heights N50E005.hgt
  hairpin track import morning.vbo afternoon.vbo -o club.toml
  hairpin track import left.kml right.kml -o mugello.toml
  hairpin track import drawing.svg --length 3916 --reverse"""


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.description = "Fit straights and bends to a real circuit, and write them as a track."
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help=f"a map, a log or a drawing: {FORMATS}")
    add("others", type=Path, nargs="*", metavar="MORE", help="its other edge, or further logs")
    add("-o", "--output", type=Path, metavar="TOML", help="default: FILE's name, in this folder")
    add_force(parser)
    add("--json", action="store_true", help="report as JSON")

    add = parser.add_argument_group("reading the file").add_argument
    add("--list", action="store_true", help="list the file's loops and write nothing")
    add(
        "--loop",
        metavar="N|NAME",
        help="which loop (default: the one that the file shows to be the lap)",
    )
    add(
        "--length",
        type=float,
        metavar="METRES",
        help="the lap's length: picks a map's layout, and scales to it; an SVG needs it",
    )
    add(
        "--max-gap",
        type=float,
        metavar="METRES",
        help=f"the widest gap in the line to bridge (default: {MAX_GAP:g})",
    )
    add(
        "--columns",
        type=lambda text: tuple(text.split(",")),
        default=(),
        metavar="NAMES",
        help="what a CSV's columns hold, in order: time,lat,lon,height",
    )

    add = parser.add_argument_group("the track").add_argument
    add(
        "--sections",
        type=int,
        metavar="N",
        help="the closest fit with at most N sections: up to 80, or 400 for time trials only "
        "(default: as few as fit well)",
    )
    add(
        "--trial",
        action="store_true",
        help="allow more sections than a race can have; a lap of over 9.4 km always may",
    )
    add("--reverse", action="store_true", help="race it the other way round")
    add("--direction", choices=DIRECTIONS, help="which way the real lap runs")
    add(
        "--mirror",
        action=argparse.BooleanOptionalAction,
        help="swap north and south, as some simulators do (default: as the file shows)",
    )
    add(
        "--heights",
        type=Path,
        metavar="FILE",
        help="take the hills from a log of the same lap, or a terrain tile (.hgt, GeoTIFF)",
    )
    add("--flatten", action="store_true", help="leave out its heights, for a level track")
    add(
        "--start",
        metavar="WHERE",
        help="the start line: metres on from the lap's first point, LAT,LON or a name in the file",
    )
    add("--scale", type=float, default=1.0, help="multiply every length and height by this")
    add("--width", type=float, metavar="METRES", help="the road's width")
    add("--name", help="the track's name")
    add("--credit", metavar="TEXT", help="who made the source, and its licence")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Import the file, or list its loops."""
    from hairpin.track.file.writer import save_track
    from hairpin.track.importing.importer import import_track, list_loops

    source: Path = arguments.file
    arguments.others = tuple(arguments.others)
    options = ImportOptions(**{f.name: getattr(arguments, f.name) for f in fields(ImportOptions)})
    if arguments.list:
        loops = list_loops(source, options)
        if arguments.json:
            console.print_json({"loops": loops})
        else:
            _print_loops(loops)
        return 0
    output: Path = arguments.output or Path(f"{bare_name(source)}.toml")
    sources = [source, *options.files]
    Output(output, IMPORTED_TRACK, arguments.force, sources).previous()  # Refuse a source at once
    try:
        with console.progress("Fitting") as update:
            imported = import_track(source, options, update)
    except QuestionError as question:
        picture = ask(question, output.parent)
        if arguments.json:
            about = {"question": question.prompt, "cause": question.cause, "picture": picture}
            console.print_json(about | {"choices": question.choices})
        return question.exit_code
    save_track(
        imported.track, output, comment=imported.comment, force=arguments.force, kind=IMPORTED_TRACK
    )
    if arguments.json:
        console.print_json(_report(imported, output))
    else:
        _print_report(imported, output)
    return 0


def _report(imported: "Imported", output: Path) -> dict[str, object]:
    track = imported.track
    return {
        "output": output,
        "name": track.name,
        "length": round(track.length, 1),
        "sections": len(track.sections),
        "direction": imported.direction,
        **asdict(imported.deviation),
        "worst_near": imported.worst_near,
        "loop": imported.loop,
        "loops": imported.loops,
        "chosen": imported.chosen,
        "notes": imported.notes,
        "warnings": imported.warnings,
    }


def _print_report(imported: "Imported", output: Path) -> None:
    track, fit = imported.track, imported.deviation
    for note in imported.notes:
        console.note(note)
    for warning in imported.warnings:
        console.warn(warning)
    if len(imported.loops) > 1:
        _print_loops(imported.loops)
    if imported.chosen:
        more = "; --list shows them all" if imported.loop_count > len(imported.loops) else ""
        print(f"It {imported.chosen}. --loop N takes another{more}.\n")
    doubts = ["if that is the wrong way, use --reverse"] * (not imported.is_direction_known)
    doubts += ["if it is a mirror image, use --mirror"] * imported.may_be_mirrored
    doubt = f" ({'; '.join(doubts)})" if doubts else ""
    print(
        f"{console.paint(track.name, 'bold')}: {track.length:,.0f} m, {imported.direction}{doubt}"
    )
    print(
        f"{len(track.sections)} sections, as compiled: {fit.rms:.2f} m RMS from the source, "
        f"{fit.worst:.2f} m at worst (near {imported.worst_near}), length {fit.length_error:+.2%}"
    )
    print(f"Wrote {output}")


def _print_loops(loops: "list[LoopSummary]") -> None:
    rows = [(loop.number, round(loop.length), loop.description) for loop in loops]
    console.print_table(("Loop", "Metres", "Route"), rows)
