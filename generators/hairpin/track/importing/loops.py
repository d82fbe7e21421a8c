"""The laps that a file offers: in its logs, between its edges and among its ways."""

import math
from dataclasses import replace

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.importing.choosing import WHOLE_CIRCUIT, Ranking, is_scrap, rank_loops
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
from hairpin.track.importing.laps import SHORTEST_LAP, LapLine, combined, find_lap, is_same_lap
from hairpin.track.importing.layouts import find_layouts
from hairpin.track.importing.network import Network
from hairpin.track.importing.options import WIDEST_GAP
from hairpin.track.importing.sites import Site
from hairpin.track.importing.sizes import other_units
from hairpin.track.importing.source_loop import SourceLoop
from hairpin.track.importing.ways import standing_of

_SAME_LAP = 20.0
"""Metres within which one line is a copy of another: a route that was made from a track."""
_LONGEST_COMPARED = 50_000
_GAPS_TRIED = 8
_LOGS_COMPARED = 10
_RACEWAY_KEPT = 0.45
"""A lap that public roads complete must have this share of the map's racetrack."""


def find_loops(sites: list[Site], max_gap: float) -> Ranking:
    """At least one loop, or an error that gives the gap in the road."""
    ranking, gap = _search(sites, max_gap)
    if ranking:
        return ranking
    units = other_units(sites[0])
    if gap is None:
        raise HairpinError(
            f"no line in it goes round a lap of {SHORTEST_LAP:g} m or more",
            remedy=f"Check that it holds a whole lap, in degrees or in metres. {units}".strip(),
        )
    if any(line.is_mapped for line in sites[0].lines):
        units = WHOLE_CIRCUIT
    enough = _gap_that_closes(sites, gap)
    bridging = f", or bridge it with a straight line: --max-gap {enough}" if enough else ""
    raise HairpinError(
        f"it is an open road, not a circuit: there is a gap of {gap:,.0f} m between its ends",
        remedy=f"Record or draw the whole lap{bridging}. {units}".strip(),
    )


def _search(sites: list[Site], max_gap: float) -> tuple[Ranking | None, float | None]:
    """The loops of the best rank that has a whole lap, or else the first gap that is in the way."""
    gaps: list[float] = []
    doubtful: Ranking | None = None
    for rank in sorted({line.rank for site in sites for line in site.lines}):
        if rank is Rank.UNLIKELY and (gaps or doubtful):
            break  # A circuit with a gap must not be passed over for a car park
        try:
            loops = [loop for site in sites for loop in _loops_at(site, rank, max_gap, gaps)]
        except HairpinError:
            if doubtful is None:
                raise
            break  # The streets round a scrap are too many to search
        if loops:
            ranking = rank_loops(loops)
            if ranking.shown and not ranking.stray:
                return ranking, None
            doubtful = ranking if doubtful is None or is_scrap(doubtful) else doubtful
    return doubtful, gaps[0] if gaps else None


def _gap_that_closes(sites: list[Site], gap: float) -> int | None:
    """A widest gap that does give a loop. There may be several gaps, or half a lap missing."""
    for _ in range(_GAPS_TRIED):
        enough = math.floor(gap) + 1
        if enough > WIDEST_GAP:
            break
        try:
            ranking, wider = _search(sites, enough)
        except HairpinError:
            break
        if ranking and not is_scrap(ranking):
            return enough
        if wider is None or wider <= gap:
            break
        gap = wider
    return None


def _loops_at(site: Site, rank: Rank, max_gap: float, gaps: list[float]) -> list[SourceLoop]:
    """Any gap that stands in the way of a loop is added to `gaps`."""
    lines = [line for line in site.lines if line.rank <= rank]
    # Among many ways, a mere bend cannot be a lap, however close together its ends are.
    winding = [
        line
        for line in lines
        if len(lines) == 1 or (not line.is_mapped and _total_turn(line.points) > np.pi)
    ]
    laps = {line: lap for line in winding if (lap := find_lap(line.points, max_gap, site.grid))}
    is_drawn = site.frame.units is Units.UNKNOWN
    if is_drawn and len(lines) > 1:  # A stroke that goes back over itself is no log of laps
        laps = {line: lap for line, lap in laps.items() if not lap.is_cut}
    widest = WIDEST_DRAWN_ROAD if is_drawn else WIDEST_ROAD
    if road := find_road(laps, widest):
        centre, *edges = road
        lap = LapLine(centre.points[:-1], noise=max(laps[edge].noise for edge in edges) / 2**0.5)
        others = {line: lap for line, lap in laps.items() if line not in edges}
        apart = _without_copies([centre, *others], {centre: lap} | others, centre)
        return [
            replace(SourceLoop.of_line(site, centre, lap), is_between_edges=True),
            *(SourceLoop.of_line(site, line, others[line]) for line in apart[1:]),
        ]
    lines = _without_copies(_combine_logs(lines, laps), laps)
    # A log stands alone. A drawn line may have links and a pit lane joined to it.
    alone = [line for line in lines if line in laps and (len(lines) == 1 or laps[line].is_cut)]
    loops = [SourceLoop.of_line(site, line, laps[line]) for line in alone]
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
        layouts, gap = _among_ways(site, joined, max_gap)
        loops += layouts
    gaps += [gap] if gap else []
    return loops


def _among_ways(
    site: Site, lines: list[Line], max_gap: float
) -> tuple[list[SourceLoop], float | None]:
    standings = {line: standing_of(line) for line in lines}
    lines = sorted(lines, key=lambda ln: (bool(standings[ln].aside), not standings[ln].is_main))
    network = Network(lines, max_gap)
    loops = list(find_layouts(site, network.roads(), standings))
    raceway = {line for line in lines if line.is_mapped and standings[line].is_main}
    if raceway and any(line.rank is not Rank.TRACK for line in lines):
        needed = _RACEWAY_KEPT * sum(distances_along(line.points)[-1] for line in raceway)
        loops = [lap for lap in loops if sum(lap.metres.get(ln, 0) for ln in raceway) > needed]
    return loops, network.gap


def _combine_logs(lines: list[Line], laps: dict[Line, LapLine]) -> list[Line]:
    """Leave only the first of several logs of one lap, and give it the laps of them all."""
    has_files = any(line.file > 1 for line in lines)  # Too many to be edges
    logs = [
        line
        for line, lap in laps.items()
        if has_files or line.is_driven or lap.count > 1 or lap.noise
    ]
    groups: list[list[Line]] = []
    for log in logs:
        same = (
            group for group in groups[-_LOGS_COMPARED:] if is_same_lap(laps[group[0]], laps[log])
        )
        if (group := next(same, None)) is None:
            groups.append([log])
        else:
            group.append(log)
    spent = set()
    for first, *others in groups:
        if others:
            laps[first] = combined([laps[first], *map(laps.pop, others)])
            spent.update(others)
    return [line for line in lines if line not in spent]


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
