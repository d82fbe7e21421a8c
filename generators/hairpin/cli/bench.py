"""`hairpin bench`."""

import argparse
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hairpin.assembler import BACK_ENDS
from hairpin.cli import console
from hairpin.errors import UsageError
from hairpin.game.target import PROJECTIONS, GameTarget
from hairpin.render.settings import BuildSettings

if TYPE_CHECKING:
    from hairpin.bench.build_times import BuildTime
    from hairpin.bench.dragging import DragTime
    from hairpin.bench.frames import FrameRate, RaceFigures
    from hairpin.bench.revs_baseline import Scene
    from hairpin.bench.routines import ProjectionFigures, RoutineReport
    from hairpin.bench.trial import TrialFigures
    from hairpin.maths.accuracy import Spread
    from hairpin.track.engine.compiled import CompiledTrack

_EXAMPLES = """\
parts:
  routines   cycles, bytes and errors of the maths, on a bare 6502
  frames     a demo race on each circuit: frame rate and cycles by phase; needs an emulator
  trial      the fast time trial's frame rate over a lap of each circuit; needs an emulator
  revs       the frame rate of your own copy of Revs; needs an emulator and --revs
  build      seconds for a cold build, an unchanged one and one after a track edit
  assembler  seconds for `hairpin asm`, beside beebasm if $BEEBASM or the PATH has it
  editor     milliseconds for a step of a drag in `track edit`, on 80 sections

examples:
  hairpin bench                          every part that can run here
  hairpin bench frames --track tracks/monza.toml --whole-race
  hairpin bench build --json
  hairpin bench revs --revs revs.ssd
"""

_RACE_SECONDS = 90
_QUICK_RACE_SECONDS = 8

_Update = Callable[..., None]


class _Part(NamedTuple):
    measure: Callable[[argparse.Namespace, BuildSettings, _Update], Any]
    show: Callable[[Any], None]


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("parts", nargs="*", type=_part_name, metavar="PART", help="default: all")
    add(
        "--revs",
        type=Path,
        default=os.environ.get("REVS_DISC") or None,
        metavar="SSD",
        help="your Revs disc; default: $REVS_DISC",
    )
    add(
        "--track",
        type=Path,
        action="append",
        metavar="TRACK",
        help="a circuit to race on, and may be repeated; default: the bundled ones",
    )
    add(
        "--whole-race",
        action="store_true",
        help=f"watch each race to the finish, not just its first {_RACE_SECONDS} seconds",
    )
    add("--source", type=Path, metavar="ASM", help="what to assemble; default: the race program")
    add("--projection", choices=PROJECTIONS, default="fast", help="for the races")
    add("--assembler", choices=BACK_ENDS, default="auto", help="default: auto")
    add("--quick", action="store_true", help="take far fewer samples")
    add("--json", action="store_true", help="report as JSON")
    parser.set_defaults(run=_run)


def _part_name(word: str) -> str:
    if word not in _PARTS:
        raise argparse.ArgumentTypeError(f"{word!r} is not one of {', '.join(_PARTS)}")
    return word


def _run(arguments: argparse.Namespace) -> int:
    from hairpin.emulator.machine import EmulatorMissingError

    names = list(arguments.parts or _PARTS)
    if arguments.revs and (ours := [name for name in names if name in ("frames", "trial")]):
        names.insert(names.index(ours[-1]) + 1, "revs")
    results = {}
    with tempfile.TemporaryDirectory(prefix="hairpin-") as scratch:
        settings = BuildSettings(Path(scratch), arguments.assembler)
        for name in dict.fromkeys(names):
            try:
                with console.progress(f"Measuring {name}") as update:
                    results[name] = _PARTS[name].measure(arguments, settings, update)
            except (EmulatorMissingError, UsageError) as lack:
                if arguments.parts:
                    raise
                console.note(f"skipped {name}: {lack}")
                continue
            if not arguments.json:
                _PARTS[name].show(results[name])
                print()
    if arguments.json:
        console.print_json(results)
    return 0


def _measure_routines(
    arguments: argparse.Namespace, settings: BuildSettings, update: _Update
) -> "RoutineReport":
    from hairpin.bench.routines import measure_routines
    from hairpin.maths.accuracy import SAMPLE_SIZE

    return measure_routines(settings, points=200 if arguments.quick else SAMPLE_SIZE)


def _show_routines(report: "RoutineReport") -> None:
    from hairpin.bench.routines import REVS_FIGURES

    def spread(figures: "Spread", places: int = 0) -> str:
        return f"{figures.mean:,.{places}f} / {figures.worst:,.{places}f}"

    def column(figures: "ProjectionFigures") -> dict[str, str]:
        errors = figures.errors
        return {
            "Cycles": spread(figures.cycles),
            "Yaw error, 256ths of a circle": spread(errors.yaw_units, 3),
            "Pitch error, lines": spread(errors.pitch_lines, 2),
            "Pitch error of far points": spread(errors.far_pitch_lines, 2),
            "Scale error, %": spread(errors.scale_percent, 2),
            "Bytes of code + tables": f"{figures.code_bytes} + {figures.table_bytes}",
        }

    projections = {**report.projections, "Revs (recorded)": REVS_FIGURES}
    columns = [column(figures) for figures in projections.values()]
    console.print_table(
        (f"Projecting {report.points:,} points, mean / worst", *projections),
        [(heading, *(each[heading] for each in columns)) for heading in columns[0]],
    )
    print()
    console.print_table(
        ("Routine", "Cycles, mean / worst"),
        [(name, spread(cycles)) for name, cycles in report.other_cycles.items()],
    )


def _circuits(arguments: argparse.Namespace) -> "list[CompiledTrack]":
    from hairpin.project.opening import open_track
    from hairpin.render.locations import bundled_tracks

    paths = arguments.track or bundled_tracks()[: 1 if arguments.quick else None]
    return [open_track(path, GameTarget).sound(console.note).compiled for path in paths]


def _measure_frames(
    arguments: argparse.Namespace, settings: BuildSettings, update: _Update
) -> "list[RaceFigures]":
    from hairpin.bench.frames import measure_races

    seconds = _QUICK_RACE_SECONDS if arguments.quick else _RACE_SECONDS
    return measure_races(
        _circuits(arguments),
        settings,
        projection=arguments.projection,
        seconds=None if arguments.whole_race else seconds,
        progress=update,
    )


def _show_frames(races: "list[RaceFigures]") -> None:
    def rates(rate: "FrameRate") -> tuple[object, ...]:
        return rate.frames, f"{rate.percent_at_25_fps:.1f}%", f"{rate.slowest_fps:.1f}"

    def result(race: "RaceFigures") -> tuple[object, ...]:
        return race.place, f"{min(race.lap_times):.2f}" if race.lap_times else "-"

    def cycles(name: str, spreads: "list[Spread]") -> tuple[object, ...]:
        mean = sum(spread.mean for spread in spreads) / len(spreads)
        return name, round(mean), round(max(spread.worst for spread in spreads))

    headings = ("At 25 fps", "Slowest")
    console.print_table(
        ("Demo race", "Frames", *headings, "First 30 s", *headings, "Place", "Best lap"),
        [
            (race.circuit, *rates(race.overall), *rates(race.in_pack), *result(race))
            for race in races
        ],
    )
    print()
    phases = [cycles(name, [race.phases[name] for race in races]) for name in races[0].phases]
    console.print_table(
        ("Phase", "Cycles a frame: mean", "Worst"),
        [*phases, cycles("all but wait", [race.busy for race in races])],
    )


def _measure_trial(
    arguments: argparse.Namespace, settings: BuildSettings, update: _Update
) -> "list[TrialFigures]":
    from hairpin.bench.trial import measure_trials

    return measure_trials(
        _circuits(arguments),
        settings,
        projection=arguments.projection,
        seconds=_QUICK_RACE_SECONDS if arguments.quick else None,
        progress=update,
    )


def _show_trial(laps: "list[TrialFigures]") -> None:
    console.print_table(
        ("Time trial", "Seconds", "Frames a second", "Worst second"),
        [(t.circuit, f"{t.seconds:.1f}", f"{t.mean_fps:.1f}", t.worst_second) for t in laps],
    )


def _measure_revs(
    arguments: argparse.Namespace, settings: BuildSettings, update: _Update
) -> "list[Scene]":
    from hairpin.bench.revs_baseline import MOVING_FRAMES, measure_baseline

    if arguments.revs is None:
        raise UsageError("it needs your own Revs disc", remedy="Give it with --revs.")
    frames = 20 if arguments.quick else MOVING_FRAMES
    return measure_baseline(arguments.revs, frames=frames, progress=update)


def _show_revs(scenes: "list[Scene]") -> None:
    console.print_table(
        ("Revs", "Frames", "Frames a second", "Cycles: median", "95th percentile", "Worst"),
        [(s.name, s.frames, f"{s.fps:.1f}", s.median, s.p95, s.worst) for s in scenes],
    )


def _measure_build(
    arguments: argparse.Namespace, settings: BuildSettings, update: _Update
) -> "list[BuildTime]":
    from hairpin.bench.build_times import measure_build_times

    return measure_build_times(arguments.assembler, 1 if arguments.quick else 5, update)


def _measure_assembler(
    arguments: argparse.Namespace, settings: BuildSettings, update: _Update
) -> "list[BuildTime]":
    from hairpin.bench.assembler_times import measure_assemblers

    return measure_assemblers(arguments.source, settings, 1 if arguments.quick else 7)


def _show_times(heading: str, times: "list[BuildTime]") -> None:
    console.print_table(
        (heading, "Seconds", "CPU seconds"),
        [(time.name, f"{time.seconds:.2f}", f"{time.cpu_seconds:.2f}") for time in times],
    )


def _measure_editor(
    arguments: argparse.Namespace, settings: BuildSettings, update: _Update
) -> "list[DragTime]":
    from hairpin.bench.dragging import measure_drags

    return measure_drags(settings.build_folder, 10 if arguments.quick else 1)


def _show_editor(times: "list[DragTime]") -> None:
    console.print_table(
        ("In the editor", "Steps", "Refused", "Median ms", "Worst ms", "Worst CPU ms"),
        [
            (time.name, time.steps, time.refused, time.median_ms, time.worst_ms, time.worst_cpu_ms)
            for time in times
        ],
    )


_PARTS = {
    "routines": _Part(_measure_routines, _show_routines),
    "frames": _Part(_measure_frames, _show_frames),
    "trial": _Part(_measure_trial, _show_trial),
    "revs": _Part(_measure_revs, _show_revs),
    "build": _Part(_measure_build, partial(_show_times, "The bundled disc")),
    "assembler": _Part(_measure_assembler, partial(_show_times, "Assembler")),
    "editor": _Part(_measure_editor, _show_editor),
}
