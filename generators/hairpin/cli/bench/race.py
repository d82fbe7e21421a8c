"""The parts of `hairpin bench` that run a race, ours or Revs'."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from hairpin.build.settings import BuildSettings
from hairpin.cli import console
from hairpin.errors import HairpinError, UsageError
from hairpin.game.target import GameTarget

if TYPE_CHECKING:
    from hairpin.bench.frames import FrameRate, RaceFigures
    from hairpin.bench.pack import PackFigures
    from hairpin.bench.revs_baseline import Scene
    from hairpin.bench.trial import TrialFigures
    from hairpin.game.models.accuracy import Spread
    from hairpin.track.engine.compiled import CompiledTrack

RACE_SECONDS = 90
_QUICK_RACE_SECONDS = 8
_RATES = ("Mean fps", "At 25", "Slowest")


def _circuits(arguments: argparse.Namespace) -> "list[CompiledTrack]":
    from hairpin.locations import bundled_tracks
    from hairpin.track.open import open_track

    paths = arguments.track or bundled_tracks()[: 1 if arguments.quick else None]
    return [open_track(path, GameTarget).sound(console.note).compiled for path in paths]


def _rates(rate: "FrameRate") -> tuple[str, ...]:
    return f"{rate.mean_fps:.1f}", f"{rate.percent_at_25_fps:.0f}%", f"{rate.slowest_fps:.1f}"


def run_pack(
    arguments: argparse.Namespace, settings: BuildSettings, update: Callable[..., None]
) -> "list[PackFigures]":
    from hairpin.bench.pack import PACK_SECONDS, measure_packs

    packs = measure_packs(
        _circuits(arguments),
        settings,
        projection=arguments.projection,
        seconds=_QUICK_RACE_SECONDS if arguments.quick else PACK_SECONDS,
        progress=update,
    )
    if faults := [f"{pack.circuit} ({pack.drive})" for pack in packs if pack.census.missing]:
        if not arguments.json:
            show_pack(packs)
        raise HairpinError(f"a near car or some scenery was not drawn at {', '.join(faults)}")
    return packs


def show_pack(packs: "list[PackFigures]") -> None:
    def drawn(pack: "PackFigures") -> tuple[str, ...]:
        seen = pack.census
        return (
            f"{seen.cars_drawn / seen.pictures:.1f} of {seen.cars_due / seen.pictures:.1f}",
            f"{seen.near_cars_drawn:,} of {seen.near_cars_due:,}",
            f"{seen.scenery_drawn:,} of {seen.scenery_due:,}",
        )

    console.print_table(
        ("From the grid", "Drive", *_RATES, "Cars a frame", "Near cars", "Scenery"),
        [(pack.circuit, pack.drive, *_rates(pack.rate), *drawn(pack)) for pack in packs],
    )


def run_frames(
    arguments: argparse.Namespace, settings: BuildSettings, update: Callable[..., None]
) -> "list[RaceFigures]":
    from hairpin.bench.frames import measure_races

    seconds = _QUICK_RACE_SECONDS if arguments.quick else RACE_SECONDS
    return measure_races(
        _circuits(arguments),
        settings,
        projection=arguments.projection,
        seconds=None if arguments.whole_race else seconds,
        progress=update,
    )


def show_frames(races: "list[RaceFigures]") -> None:
    def result(race: "RaceFigures") -> tuple[object, ...]:
        return race.place, f"{min(race.lap_times):.2f}" if race.lap_times else "-"

    def cycles(name: str, spreads: "list[Spread]") -> tuple[object, ...]:
        mean = sum(spread.mean for spread in spreads) / len(spreads)
        return name, round(mean), round(max(spread.worst for spread in spreads))

    console.print_table(
        ("Demo race", "Frames", *_RATES, "Place", "Best lap"),
        [(r.circuit, r.overall.frames, *_rates(r.overall), *result(r)) for r in races],
    )
    print()
    phases = [cycles(name, [race.phases[name] for race in races]) for name in races[0].phases]
    console.print_table(
        ("Phase", "Cycles a frame: mean", "Worst"),
        [*phases, cycles("all but wait", [race.busy for race in races])],
    )


def run_trial(
    arguments: argparse.Namespace, settings: BuildSettings, update: Callable[..., None]
) -> "list[TrialFigures]":
    from hairpin.bench.trial import measure_trials

    return measure_trials(
        _circuits(arguments),
        settings,
        projection=arguments.projection,
        seconds=_QUICK_RACE_SECONDS if arguments.quick else None,
        progress=update,
    )


def show_trial(laps: "list[TrialFigures]") -> None:
    console.print_table(
        ("Time trial, with ghost", "Seconds", "Frames a second", "Worst second"),
        [(t.circuit, f"{t.seconds:.1f}", f"{t.mean_fps:.1f}", t.worst_second) for t in laps],
    )


def run_revs(
    arguments: argparse.Namespace, settings: BuildSettings, update: Callable[..., None]
) -> "list[Scene]":
    from hairpin.bench.revs_baseline import MOVING_FRAMES, measure_baseline

    if arguments.revs is None:
        raise UsageError("it needs your own Revs disc", remedy="Give it with --revs.")
    frames = 20 if arguments.quick else MOVING_FRAMES
    return measure_baseline(arguments.revs, frames=frames, progress=update)


def show_revs(scenes: "list[Scene]") -> None:
    console.print_table(
        ("Revs", "Frames", "Frames a second", "Cycles: median", "95th percentile", "Worst"),
        [(s.name, s.frames, f"{s.fps:.1f}", s.median, s.p95, s.worst) for s in scenes],
    )
