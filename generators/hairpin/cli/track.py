"""`hairpin track`: make, check, draw and export tracks."""

import argparse
import importlib
from dataclasses import asdict
from pathlib import Path
from typing import Any

from hairpin.cli import console
from hairpin.errors import UsageError
from hairpin.files import read_bytes, write_atomically
from hairpin.track.engine import report
from hairpin.track.engine.check import Survey, survey_file
from hairpin.track.engine.compiler import compile_road
from hairpin.track.file.starter import starter_text
from hairpin.track.file.writer import refuse_to_overwrite, save_text, save_track
from hairpin.track.problems import Problem


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _examples(
        "new mine.toml",
        "generate --seed 7 -o seven.toml",
        "import lap.gpx -o lap.toml",
        "check mine.toml",
        "show mine.toml -o mine.png",
    )
    commands = parser.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}."
        return commands.add_parser(name, help=summary, description=description)

    _configure_new(action("new", "write a commented track to start from"))
    _configure_generate(action("generate", "invent a circuit from a seed"))
    importer = action("import", "fit a track to a map, a drawing or a GPS log")
    importlib.import_module("hairpin.cli.track_import").configure(importer)
    _configure_check(action("check", "list a track's problems, or its figures"))
    _configure_show(action("show", "draw a track as PNG or SVG"))
    _configure_export(action("export", "write the centre line as compiled, as CSV"))


def _examples(*commands: str) -> str:
    return "examples:\n" + "\n".join(f"  hairpin track {command}" for command in commands)


def _add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")


def _add_target(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--target",
        choices=("hairpin", "revs"),
        default="hairpin",
        help="the game to compile for (default: hairpin)",
    )


def _configure_new(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the TOML file to write")
    parser.add_argument("--name", help="the circuit's name (default: from the file's)")
    _add_force(parser)
    parser.epilog = _examples("new mine.toml", 'new park.toml --name "Crystal Palace"')
    parser.set_defaults(run=_new)


def _new(arguments: argparse.Namespace) -> int:
    if not arguments.file.name:
        raise UsageError("that is a folder", file=arguments.file, remedy="Name a .toml file.")
    path = arguments.file if arguments.file.suffix else Path(f"{arguments.file}.toml")
    words = path.stem.replace("-", " ").replace("_", " ")
    name = arguments.name or words[:1].upper() + words[1:]
    save_text(starter_text(name), path, force=arguments.force)
    print(f"Wrote {path}. Edit it, and see it with `hairpin track show`.")
    return 0


def _configure_generate(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, required=True, metavar="N", help="any whole number")
    add("-o", "--output", type=Path, metavar="TOML", help="default: seed-N.toml")
    add("--length", type=float, metavar="METRES", help="the lap, from 700 to 9400")
    add("--corners", type=int, metavar="N", help="from 4 to 36, with 100 m of lap for each")
    add("--hills", type=float, metavar="METRES", help="lowest point to highest; 0 is flat")
    _add_force(parser)
    parser.epilog = "The seed chooses the options that are left out.\n\n" + _examples(
        "generate --seed 7 -o seven.toml",
        "generate --seed 7 --length 5000 --corners 20 --hills 60 -o epic.toml",
    )
    parser.set_defaults(run=_generate)


def _generate(arguments: argparse.Namespace) -> int:
    from hairpin.track.generator.circuit import generate_track

    path = arguments.output or Path(f"seed-{arguments.seed}.toml")
    if not arguments.force:
        refuse_to_overwrite(path)
    options = {key: getattr(arguments, key) for key in ("length", "corners", "hills")}
    track = generate_track(arguments.seed, **options)
    flags = "".join(f" --{key} {value:g}" for key, value in options.items() if value is not None)
    comment = f"Made by: hairpin track generate --seed {arguments.seed}{flags}"
    save_track(track, path, comment=comment, force=arguments.force)
    corners = sum(section.is_bend for section in track.sections)
    print(
        f"Wrote {path}: {track.name}, {track.length:,.0f} m, {corners} corners, "
        f"{report.direction_of(track)}."
    )
    return 0


def _configure_check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tracks", type=Path, nargs="+", metavar="TOML", help="track files")
    _add_target(parser)
    parser.add_argument(
        "--json", action="store_true", help="print an object, or a list of them for several files"
    )
    parser.epilog = _examples("check mine.toml", "check mine.toml --target revs --json")
    parser.set_defaults(run=_check)


def _check(arguments: argparse.Namespace) -> int:
    check = _check_for_revs if arguments.target == "revs" else _check_for_hairpin
    results = [check(path, quiet=arguments.json) for path in arguments.tracks]
    if arguments.json:
        console.print_json(results if len(results) > 1 else results[0])
    return 0 if all(result["ok"] for result in results) else 1


def _check_for_hairpin(path: Path, *, quiet: bool) -> dict[str, Any]:
    found = survey_file(path)
    summary = None if found.errors else report.summarise(compile_road(found.sound_road()))
    if not quiet:
        _print_findings(path, found)
        if summary:
            _print_summary(summary)
    return _findings(path, found) | (asdict(summary) if summary else {})


def _check_for_revs(path: Path, *, quiet: bool) -> dict[str, Any]:
    from hairpin.revs.sources import survey_revs_file

    found, compiled = survey_revs_file(path)
    summary = compiled.summary() if compiled else {}
    if not quiet:
        _print_findings(path, found)
        if compiled:
            print(f"  {compiled.name}: {compiled.describe()}")
            if compiled.hook_reason:
                print(f"  It needs the hook because {compiled.hook_reason}")
    return _findings(path, found) | summary


def _findings(path: Path, found: Survey) -> dict[str, Any]:
    return {
        "file": path,
        "ok": not found.errors,
        "problems": found.problems,
        "gap": found.closure.gap._asdict() if found.closure else None,
        "adjustments": found.closure.adjustments if found.closure else [],
    }


def _print_problems(problems: list[Problem]) -> None:
    for problem in problems:
        (console.warn if problem.is_warning else console.error)(problem)


def _print_findings(path: Path, found: Survey) -> None:
    _print_problems(found.problems)
    if count := len(found.errors):
        print(f"{path}: {console.paint(f'{count} problem' + 's' * (count > 1), 'red')}")
    else:
        print(f"{path}: {console.paint('ready to race', 'green')}")
    if found.closure and found.closure.adjustments:
        gap = found.closure.gap
        print("  To close the lap:" if gap.is_rounding else f"  Adjusted to close a gap of {gap}:")
        for adjustment in found.closure.adjustments:
            print(f"    {adjustment}")


def _print_summary(summary: report.Summary) -> None:
    print(
        f"  {summary.name}: {summary.length_m:,.0f} m, {summary.direction}, "
        f"{report.format_hills(summary.height_range_m)}\n"
        f"  Compiled to {summary.segments:,} segments in {summary.engine_sections} sections, "
        f"{summary.compile_rms_m:.2f} m RMS from the line as written\n"
        f"  Estimated lap {report.format_lap_time(summary.lap_time_s)} ({summary.lap_time_s} s), "
        f"from {summary.slowest_mph} to {summary.fastest_mph} mph"
    )
    if summary.braking_points:
        print()
        console.print_table(
            ("Brake for", "at m", "for m", "from mph", "to mph"),
            [list(asdict(point).values()) for point in summary.braking_points],
        )


def _configure_show(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("track", type=Path, metavar="TOML", help="a track file")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="PNG|SVG", help="default: the track's name, as .png"
    )
    _add_target(parser)
    parser.epilog = _examples("show mine.toml", "show mine.toml -o mine.svg")
    parser.set_defaults(run=_show)


def _show(arguments: argparse.Namespace) -> int:
    from hairpin.track.picture import poster

    path = _output(arguments, ".png")
    poster.check_picture_name(path)
    if arguments.target == "revs":
        from hairpin.revs.sources import survey_revs_file

        found, compiled = survey_revs_file(arguments.track)
    else:
        found, compiled = survey_file(arguments.track), None
    if found.errors:
        _print_problems(found.problems)
        if found.track:
            poster.save_picture(poster.draw_sketch(found.track), path)
            console.note(f"{path} shows the track as it stands")
        return 1
    _print_notices(found)
    target_line = list(compiled.centre_line()) if compiled else None
    poster.save_picture(poster.draw_track(compile_road(found.sound_road()), target_line), path)
    print(f"Wrote {path}.")
    return 0


def _configure_export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("track", type=Path, metavar="TOML", help="a track file")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="CSV", help="default: the track's name; - prints it"
    )
    _add_target(parser)
    parser.epilog = (
        "One row a segment, from the start line. x is east and z north.\n\n"
        + _examples("export mine.toml -o mine.csv", "export mine.toml --target revs -o revs.csv")
    )
    parser.set_defaults(run=_export)


def _export(arguments: argparse.Namespace) -> int:
    path = _output(arguments, ".csv")
    if not arguments.output and path.is_file() and not report.is_export(read_bytes(path)):
        cause = "that would overwrite a file that is not an export"
        raise UsageError(cause, file=path, remedy="Name the output with -o.")
    if arguments.target == "revs":
        columns = report.centre_line_columns(_revs_line(arguments.track))
    else:
        found = survey_file(arguments.track)
        road = found.sound_road()
        _print_notices(found)
        columns = report.segment_columns(compile_road(road))
    if path == Path("-"):
        print(report.format_csv(columns), end="")
    else:
        write_atomically(path, report.format_csv(columns).encode("ascii"))
        print(f"Wrote {path}.")
    return 0


def _output(arguments: argparse.Namespace, suffix: str) -> Path:
    path: Path = arguments.output or Path(arguments.track.stem + suffix)
    if path.suffix.lower() == ".toml" or path.resolve() == arguments.track.resolve():
        raise UsageError("that would overwrite a track", file=path, remedy=f"Name a {suffix} file.")
    return path


def _print_notices(found: Survey) -> None:
    for notice in found.notices():
        console.note(notice)


def _revs_line(path: Path) -> list[tuple[float, float, float]]:
    from hairpin.revs.sources import compile_file

    compiled = compile_file(path, console.note)
    return list(compiled.centre_line())
