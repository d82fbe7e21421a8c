"""The frame rate of a demo race in an emulator, and where its cycles go.

Frames are timed from the vsyncs at which `frameCount` goes up, so the figures are those of the
pictures that a player sees. Interrupts count towards the phase that they interrupt.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from hairpin.beeb.emulator.boot import boot
from hairpin.beeb.emulator.machine import FIELD, SECOND, Machine
from hairpin.build.settings import BuildSettings
from hairpin.errors import HairpinError
from hairpin.game.disc import DiscOptions, assemble_disc
from hairpin.game.models.accuracy import Spread
from hairpin.game.race import build_race
from hairpin.track.engine.compiled import CompiledTrack

FIELDS_A_SECOND = SECOND // FIELD
FULL_RATE_FIELDS = 2
PHASE_PREFIX = "phase"
IDLE_PHASE = "phaseWait"

_VSYNC, _END = "StartField", "EndRace"
_STRETCH = 2 * SECOND


@dataclass(frozen=True)
class FrameRate:
    """The pictures shown in some part of a race."""

    frames: int
    mean_fps: float
    percent_at_25_fps: float
    slowest_fps: float


@dataclass(frozen=True)
class RaceFigures:
    """One demo race, from the moment that the grid appears."""

    circuit: str
    seconds: float
    overall: FrameRate
    phases: dict[str, Spread]
    """Cycles a frame, in the order of the main loop. `wait` is idle time."""
    busy: Spread
    """Cycles a frame in all phases but `wait`."""
    place: int
    lap_times: tuple[float, ...]
    """The autopilot's, in seconds."""


class Sample(NamedTuple):
    """The race program arriving at a label."""

    label: str
    cycle: int
    frame_count: int
    """The low byte alone."""
    place: int
    laps_begun: int
    last_lap: int


def measure_races(
    tracks: Sequence[CompiledTrack],
    settings: BuildSettings,
    *,
    projection: str = "fast",
    seconds: float | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[RaceFigures]:
    """Boot a demo disc of each track, and watch it for `seconds`, or else to the finish."""
    race = build_race(projection, settings)
    options = DiscOptions(projection=projection, demo=True)
    figures: list[RaceFigures] = []
    for track in tracks:
        progress(len(figures), len(tracks))
        with boot(assemble_disc(race, [track], options, settings).image) as bbc:
            samples = list(sample_race(bbc, race.symbols, seconds))
        figures.append(summarise(track.name, samples))
    return figures


def sample_race(
    bbc: Machine, symbols: Mapping[str, int], seconds: float | None
) -> Iterator[Sample]:
    """Let a demo disc load, and then yield each vsync and each change of phase."""
    wanted = (_VSYNC, _END, *(name for name in symbols if name.startswith(PHASE_PREFIX)))
    labels = {symbols[name]: name for name in wanted}
    peek = [symbols[name] for name in ("frameCount", "playerPlace", "lapsBegun", "lastLapTime")]
    peek.append(peek[-1] + 1)

    bbc.run_to(symbols["StartRace"])
    start = bbc.run_to(symbols["RaceLoop"])
    while seconds is None or bbc.cycles - start < seconds * SECOND:
        hits = bbc.trace(labels, _STRETCH, peek=peek)
        if len({hit.memory[0] for hit in hits}) < 2:
            raise HairpinError(f"the race has stopped drawing, at &{bbc.pc:04X}")
        for address, cycle, (count, place, laps, low, high) in hits:
            if labels[address] == _END:
                return
            yield Sample(labels[address], cycle, count, place + 1, laps, low | high << 8)


def summarise(circuit: str, samples: Sequence[Sample]) -> RaceFigures:
    """Work out a race's figures from its samples."""
    vsyncs = [sample for sample in samples if sample.label == _VSYNC]
    # The first run of vsyncs shows the blank view that comes before any picture.
    flips = [next(run) for _, run in groupby(vsyncs, lambda sample: sample.frame_count)][1:]
    fields = [round((b.cycle - a.cycle) / FIELD) for a, b in pairwise(flips)]
    costs = list(_phase_cycles([sample for sample in samples if sample.label != _VSYNC]))
    names = dict.fromkeys(name for cost in costs for name in cost)
    laps = {sample.laps_begun: sample.last_lap / 100 for sample in vsyncs}
    return RaceFigures(
        circuit=circuit,
        seconds=(samples[-1].cycle - samples[0].cycle) / SECOND,
        overall=frame_rate(fields),
        phases={
            name.removeprefix(PHASE_PREFIX).lower(): _spread([cost[name] for cost in costs])
            for name in names
        },
        busy=_spread([cost.total() - cost[IDLE_PHASE] for cost in costs]),
        place=samples[-1].place,
        lap_times=tuple(time for begun, time in laps.items() if begun > 1),
    )


def _phase_cycles(samples: Sequence[Sample]) -> Iterator[Counter[str]]:
    """The cycles in each phase, for each whole turn of the loop from one wait to the next."""
    waits = [  # The wait is a loop, which passes its label at every turn
        index
        for index, sample in enumerate(samples)
        if sample.label == IDLE_PHASE and (index == 0 or samples[index - 1].label != IDLE_PHASE)
    ]
    for first, last in pairwise(waits):
        cost: Counter[str] = Counter()
        for sample, following in pairwise(samples[first : last + 1]):
            cost[sample.label] += following.cycle - sample.cycle
        yield cost


def frame_rate(fields: Sequence[int]) -> FrameRate:
    """From the fields for which each picture was shown."""
    return FrameRate(
        frames=len(fields),
        mean_fps=FIELDS_A_SECOND / fmean(fields),
        percent_at_25_fps=100 * fmean(count <= FULL_RATE_FIELDS for count in fields),
        slowest_fps=FIELDS_A_SECOND / max(fields),
    )


def _spread(cycles: Sequence[int]) -> Spread:
    return Spread(fmean(cycles), max(cycles))
