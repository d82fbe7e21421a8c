"""The laps that a file offers, best first: the longest that keeps to tarmac and out of the pits."""

import heapq
import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from hairpin.errors import HairpinError, UsageError
from hairpin.track.importing.circuits import find_circuits
from hairpin.track.importing.drawing import HEIGHT, Line, Rank, Units
from hairpin.track.importing.edges import WIDEST_DRAWN_ROAD, WIDEST_ROAD, find_road
from hairpin.track.importing.fit.deviation import Gauge
from hairpin.track.importing.fit.polyline import (
    Floats,
    as_complex,
    closed,
    distances_along,
    loop_length,
)
from hairpin.track.importing.laps import SHORTEST_LAP, LapLine, find_lap
from hairpin.track.importing.network import MapRoad, Network
from hairpin.track.importing.options import WIDEST_GAP
from hairpin.track.importing.rounding import without_stairs
from hairpin.track.importing.sites import Site
from hairpin.track.importing.sizes import other_units

MAX_LOOPS = 100
"""The most that are kept for each place."""

_SAME_LAP = 20.0
"""Metres within which one line is a copy of another: a route that was made from a track."""
_LONGEST_COMPARED = 50_000
_GAPS_TRIED = 8


@dataclass(frozen=True, eq=False)
class SourceLoop:
    """One lap, and the lines that it is made of."""

    site: Site
    lap: LapLine
    metres: dict[Line, float]
    """How much of the lap each line gives."""
    is_directed: bool = False
    """Whether one-way roads settle its direction."""
    is_between_edges: bool = False

    @cached_property
    def length(self) -> float:
        return loop_length(self.lap.points)

    @property
    def uses_pit_lane(self) -> bool:
        return any(line.is_pit_lane for line in self.metres)

    @property
    def is_unpaved(self) -> bool:
        return sum(m for line, m in self.metres.items() if line.is_unpaved) > self.length / 2

    @property
    def is_driven(self) -> bool:
        """Whether it is a car's line, by its file's word or by its repeats and jitter."""
        lap = self.lap
        is_log = lap.count > 1 or lap.noise > 0 or any(line.is_driven for line in self.metres)
        return is_log and not self.is_between_edges

    @cached_property
    def names(self) -> dict[str, float]:
        """Each name along it and its metres, longest first."""
        totals: dict[str, float] = {}
        for line, metres in self.metres.items():
            if line.name:
                totals[line.name] = totals.get(line.name, 0) + metres
        return dict(sorted(totals.items(), key=lambda pair: -pair[1]))

    @property
    def name(self) -> str:
        """The name of most of it, if there is one."""
        return next((name for name, m in self.names.items() if m > 0.6 * self.length), "")

    @property
    def width(self) -> float | None:
        """The road's, if it is given for most of the lap."""
        given = [(line.width, metres) for line, metres in self.metres.items() if line.width]
        total = sum(metres for _, metres in given)
        return sum(w * metres for w, metres in given) / total if total > self.length / 2 else None


def find_loops(sites: list[Site], max_gap: float) -> list[SourceLoop]:
    """At least one loop, or an error that gives the gap in the road."""
    loops, gap = _search(sites, max_gap)
    if loops:
        return sorted(loops, key=lambda lap: (lap.uses_pit_lane, lap.is_unpaved, -lap.length))
    units = other_units(sites[0])
    if gap is None:
        raise HairpinError(
            f"no line in it goes round a lap of {SHORTEST_LAP:g} m or more",
            remedy=f"Check that it holds a whole lap, in degrees or in metres. {units}".strip(),
        )
    enough = _gap_that_closes(sites, gap)
    bridging = f", or bridge it with a straight line: --max-gap {enough}" if enough else ""
    raise HairpinError(
        f"it is an open road, not a circuit: there is a gap of {gap:,.0f} m between its ends",
        remedy=f"Record or draw the whole lap{bridging}. {units}".strip(),
    )


def _search(sites: list[Site], max_gap: float) -> tuple[list[SourceLoop], float | None]:
    """The loops of the best rank that has any, or else the first gap that is in the way."""
    gaps: list[float] = []
    for rank in sorted({line.rank for site in sites for line in site.lines}):
        if rank is Rank.UNLIKELY and gaps:
            break  # A circuit with a gap must not be passed over for a car park
        if loops := [loop for site in sites for loop in _loops_at(site, rank, max_gap, gaps)]:
            return loops, None
    return [], gaps[0] if gaps else None


def _gap_that_closes(sites: list[Site], gap: float) -> int | None:
    """A widest gap that does give a loop. There may be several gaps, or half a lap missing."""
    for _ in range(_GAPS_TRIED):
        enough = math.floor(gap) + 1
        if enough > WIDEST_GAP:
            break
        try:
            loops, wider = _search(sites, enough)
        except HairpinError:
            break
        if loops:
            return enough
        if wider is None or wider <= gap:
            break
        gap = wider
    return None


def choose_loop(loops: list[SourceLoop], choice: str | None) -> int:
    """The index of the loop with a number, counting from 1, or the best that has a name on it."""
    if choice is None:
        return 0
    if choice in map(str, range(1, len(loops) + 1)):
        return int(choice) - 1
    for index, loop in enumerate(loops):
        if not choice.isdigit() and any(choice.casefold() in n.casefold() for n in loop.names):
            return index
    raise UsageError(
        f"it has no loop {choice!r}",
        remedy=f"Give a number from 1 to {len(loops)}, or a name; --list shows them.",
    )


def describe_loops(loops: list[SourceLoop]) -> list[str]:
    """A few words on what sets each loop apart from the first."""
    descriptions = []
    for loop in loops:
        own = [name for name in loop.names if loop is loops[0] or name not in loops[0].names]
        missed = [name for name in loops[0].names if name not in loop.names]
        words = [loop.name] if loop.name else []
        if own and not words:
            words.append("by " + ", ".join(own[:3]))
        elif missed and not words:
            words.append("without " + ", ".join(missed[:3]))
        words += ["uses the pit lane"] * loop.uses_pit_lane + ["unpaved"] * loop.is_unpaved
        descriptions.append("; ".join(words))
    return descriptions


def _loops_at(site: Site, rank: Rank, max_gap: float, gaps: list[float]) -> list[SourceLoop]:
    """Any gap that stands in the way of a loop is added to `gaps`."""
    lines = [line for line in site.lines if line.rank <= rank]
    # Among many ways, a mere bend cannot be a lap, however close together its ends are.
    winding = [line for line in lines if len(lines) == 1 or _total_turn(line.points) > np.pi]
    laps = {line: lap for line in winding if (lap := find_lap(line.points, max_gap, site.grid))}
    widest = WIDEST_DRAWN_ROAD if site.frame.units is Units.UNKNOWN else WIDEST_ROAD
    if road := find_road(laps, widest):
        centre, *edges = road
        lap = LapLine(centre.points[:-1], noise=max(laps[edge].noise for edge in edges) / 2**0.5)
        others = {line: lap for line, lap in laps.items() if line not in edges}
        apart = _without_copies([centre, *others], {centre: lap} | others, centre)
        return [
            SourceLoop(site, lap, {centre: loop_length(lap.points)}, is_between_edges=True),
            *(
                SourceLoop(site, others[line], {line: loop_length(others[line].points)})
                for line in apart[1:]
            ),
        ]
    lines = _without_copies(lines, laps)
    # A log stands alone. A drawn line may have links and a pit lane joined to it.
    alone = [line for line in lines if line in laps and (len(lines) == 1 or laps[line].is_cut)]
    loops = [
        SourceLoop(site, laps[line], {line: loop_length(laps[line].points)}, line.is_one_way)
        for line in alone
    ]
    joined = [
        # A line with a gap is left open, in case another line fits that gap better.
        replace(line, points=closed(laps[line].points))
        if line in laps and not laps[line].gap
        else line
        for line in lines
        if line not in alone
    ]
    if not joined:
        return loops
    if len(lines) == 1:
        points = joined[0].points
        gap: float | None = float(np.hypot(*(points[-1] - points[0])[:HEIGHT]))
        if distances_along(points)[-1] < SHORTEST_LAP or (gap or 0) <= max_gap:
            gap = None
    else:
        network = Network(joined, max_gap)
        gap, roads = network.gap, network.roads()
        loops += _best_circuits(site, roads, True) or _best_circuits(site, roads, False)
    gaps += [gap] if gap else []
    return loops


def _total_turn(points: Floats) -> float:
    return float(np.abs(np.diff(np.unwrap(np.angle(np.diff(as_complex(points)))))).sum())


def _without_copies(
    lines: list[Line], laps: dict[Line, LapLine], best: Line | None = None
) -> list[Line]:
    """Drop each line that only follows a more detailed lap for most of the way round."""
    lengths = {line: float(distances_along(line.points)[-1]) for line in lines}
    lengths |= {line: loop_length(lap.points) for line, lap in laps.items()}
    dropped: set[Line] = set()
    detailed = sorted(
        laps, key=lambda line: (line is not best, line.is_pit_lane, -len(line.points))
    )[:10]
    for place, original in enumerate(detailed):
        if original in dropped or len(lines) == 1 or lengths[original] > _LONGEST_COMPARED:
            continue
        gauge = Gauge(laps[original].points)
        for line in lines:
            if line in detailed[: place + 1] or line.is_pit_lane:
                continue
            if 0.7 < lengths[line] / lengths[original] < 1.2:
                points = as_complex(laps[line].points if line in laps else line.points)
                if gauge.distances(points).max() < _SAME_LAP:
                    dropped.add(line)
    return [line for line in lines if line not in dropped]


def _best_circuits(site: Site, roads: list[MapRoad], is_strict: bool) -> list[SourceLoop]:
    @cache
    def traits(road: MapRoad) -> tuple[bool, bool, float]:
        """Whether it has pit lane, whether it is one way, and its metres the way it was drawn."""
        lines = {step.line for step in road.steps if step.line}
        signs = [0 if step.line is None else 1 - 2 * step.is_backwards for step in road.steps]
        return (
            any(line.is_pit_lane for line in lines),
            is_strict and any(line.is_one_way for line in lines),
            float(road.step_lengths @ signs),
        )

    ranked: list[tuple[bool, float, int, bool, list[MapRoad]]] = []
    for circuit in find_circuits(roads, is_strict):
        has_pits, is_directed, as_drawn = zip(*map(traits, circuit), strict=True)
        length = sum(road.length for road in circuit)
        # Each two-way circuit is found in both directions: keep the one most of it is drawn in.
        if length >= SHORTEST_LAP and (any(is_directed) or sum(as_drawn) >= 0):
            ranked.append((any(has_pits), -length, len(ranked), any(is_directed), circuit))
    return [_loop(site, *entry[-2:]) for entry in heapq.nsmallest(MAX_LOOPS, ranked)]


def _loop(site: Site, is_directed: bool, circuit: list[MapRoad]) -> SourceLoop:
    metres: Counter[Line] = Counter()
    gap = 0.0
    for road in circuit:
        for step, length in zip(road.steps, road.step_lengths.tolist(), strict=True):
            if step.line:
                metres[step.line] += length
            else:
                gap = max(gap, length)
    points = np.vstack([road.points[:-1] for road in circuit])
    # Start at the first point of the earliest line, which is where a single outline starts.
    starts = as_complex(np.array([line.points[0] for line in metres]))
    earliest = np.abs(starts[:, None] - as_complex(site.lines[0].points[:1])).argmin()
    points = np.roll(points, -np.abs(as_complex(points) - starts[earliest]).argmin(), axis=0)
    if len(metres) > 1:
        points = without_stairs(closed(points), site.grid)[:-1]
    return SourceLoop(
        site, LapLine(points, is_cut=len(metres) > 1, gap=gap), dict(metres), is_directed
    )
