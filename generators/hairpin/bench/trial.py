"""The frame rate of the fast time trial, over one lap by the autopilot in an emulator.

The ghost is on, as it is for a player. It drives the racing line, a little ahead.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from hairpin.beeb.emulator.boot import boot
from hairpin.beeb.emulator.machine import SECOND, Machine
from hairpin.bench.frames import FIELDS_A_SECOND
from hairpin.build.settings import BuildSettings
from hairpin.errors import HairpinError
from hairpin.game.disc import DiscOptions, assemble_disc
from hairpin.game.race import build_race
from hairpin.track.engine.compiled import CompiledTrack


@dataclass(frozen=True)
class TrialFigures:
    """The pictures shown in a lap, counted over every 50 fields in a row."""

    circuit: str
    seconds: float
    mean_fps: float
    worst_second: int


def measure_trials(
    tracks: Sequence[CompiledTrack],
    settings: BuildSettings,
    *,
    projection: str = "fast",
    seconds: float | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[TrialFigures]:
    """Boot `--demo --trial` for each track, and watch a lap, or only the first `seconds`."""
    trial = build_race(projection, settings, program="TRIAL")
    options = DiscOptions(projection=projection, demo=True, trial=True)
    figures: list[TrialFigures] = []
    for track in tracks:
        progress(len(figures), len(tracks))
        with boot(assemble_disc(trial, [track], options, settings).image) as bbc:
            figures.append(count_pictures(track.name, watch_lap(bbc, trial.symbols, seconds)))
    return figures


def watch_lap(bbc: Machine, symbols: Mapping[str, int], seconds: float | None) -> list[bool]:
    """Let a demo disc load, and say for each field of a lap whether its picture is new."""
    bbc.run_to(symbols["StartRace"])
    bbc.poke(symbols["sessionGhost"], b"\xff")
    bbc.run_to(symbols["RaceLoop"])
    counts: list[int] = []
    while seconds is None or len(counts) <= seconds * FIELDS_A_SECOND:
        peek = [symbols["frameCount"], symbols["lapsBegun"]]
        fields = [hit.memory for hit in bbc.trace([symbols["StartField"]], 2 * SECOND, peek=peek)]
        if len({count for count, _ in fields}) < 2:
            raise HairpinError(f"the time trial has stopped drawing, at &{bbc.pc:04X}")
        counts += [count for count, lap in fields if lap == 1]
        if fields[-1][1] > 1:
            break
    return [before != after for before, after in pairwise(counts)]


def count_pictures(circuit: str, is_new: Sequence[bool]) -> TrialFigures:
    """Work out a lap's figures from its fields."""
    starts = range(len(is_new) - FIELDS_A_SECOND + 1)
    return TrialFigures(
        circuit=circuit,
        seconds=len(is_new) / FIELDS_A_SECOND,
        mean_fps=FIELDS_A_SECOND * sum(is_new) / len(is_new),
        worst_second=min(sum(is_new[start : start + FIELDS_A_SECOND]) for start in starts),
    )
