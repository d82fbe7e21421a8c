"""Finding one lap in a line: a closed outline, one that overshoots, or a log of many laps."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from hairpin.track.importing.cleaning import steadied
from hairpin.track.importing.drawing import HEIGHT
from hairpin.track.importing.fit.polyline import (
    Complexes,
    Floats,
    as_complex,
    as_rows,
    distances_along,
    loop_length,
    points_at,
    resample_loop,
    smooth_loop,
    stretch,
)
from hairpin.track.importing.heights import agreement_of, bridged
from hairpin.track.importing.matching import ways_round
from hairpin.track.importing.rounding import without_stairs
from hairpin.track.importing.terraces import without_terraces

SHORTEST_LAP = 100.0

_SPACING = 4.0
_GATE_REACH = 15.0
"""Metres to each side of a gate within which a later pass counts."""
_GATE_WORK = 3_000_000
"""Gates times samples: a short line is tried everywhere, and a long one at the fewest gates."""
_FEWEST_GATES = 40
_LEVEL = 0.001
_SAME_LENGTH = 0.03
_SAME_ROAD = 22.0
"""Metres within which two logs are on one road. Going the other way counts as 30."""
_RETRACED_SHARE = 0.15
"""A line that passes this share of its gates twice is a log, even if its ends meet."""
_SEAM = 150.0
"""Metres over which the end of a logged lap is eased onto its start."""
_LAPS_BLENDED = 25
_SPUR_WIDTH = 6.0
_STEEPEST_SEAM = 0.2
"""A steeper step from the last point to the first is an altimeter's drift, not a hill."""


@dataclass(frozen=True, eq=False)
class LapLine:
    """A closed loop, which does not repeat its first point."""

    points: Floats
    count: int = 1
    """How many whole laps the line held."""
    is_cut: bool = False
    """Whether it was cut out of something much longer, so that its first point means nothing."""
    gap: float = 0.0
    """The widest gap that was bridged with a straight line."""
    noise: float = 0.0
    """Metres of scatter that a fit should not try to follow."""
    height_agreement: float | None = None
    """How well the laps' heights agree, if there are several: see `heights.agreement_of`."""
    each: tuple[Floats, ...] = ()
    """The laps that it was blended from, if there were several."""


def find_lap(line: Floats, max_gap: float, grid: float = 0.0) -> LapLine | None:
    """The lap that a line draws, or None if it is an open road. `grid` is its rounding."""
    points, noise = steadied(without_terraces(without_stairs(line, grid)))
    length = float(distances_along(points)[-1])
    if length < SHORTEST_LAP or len(points) < 3:
        return None
    gap = float(np.hypot(*(points[-1] - points[0])[:HEIGHT]))
    one_more_step = 1.5 * float(np.median(np.diff(distances_along(points))))
    is_closed = gap <= min(max_gap, length / 3) or gap <= min(one_more_step, length / 20)
    passes = _passes(points, length)
    spans = _best_spans(passes)
    if len(spans):
        is_overshoot = spans[0, 1] - spans[0, 0] > 0.9 * length
        retraced = np.mean([len(distances) > 1 for distances in passes])
        if is_overshoot or retraced > (_RETRACED_SHARE if is_closed else 2.5 / len(passes)):
            if is_overshoot and gap < 0.01:
                return LapLine(_levelled(points)[:-1], noise=noise)
            laps = [_cut(points, *span) for span in _spread_out(spans)]
            lap = _blend(laps) if len(laps) > 2 else laps[len(laps) // 2]
            lap = np.roll(lap, -np.abs(as_complex(lap) - as_complex(points)[0]).argmin(), axis=0)
            noise /= len(laps) ** 0.5
            return LapLine(
                lap, len(spans), not is_overshoot, 0.0, noise, agreement_of(laps), tuple(laps)
            )
    if not is_closed:
        return None
    loop = _without_spur(points, length)
    if loop is None:
        return None
    if gap < 0.01 and loop is points:
        return LapLine(_levelled(points)[:-1], noise=noise)
    is_cut = loop is not points
    seam = loop[-1] - loop[0]
    if abs(seam[HEIGHT]) > _STEEPEST_SEAM * np.hypot(*seam[:HEIGHT]):
        loop = _levelled(loop)
    return LapLine(loop, is_cut=is_cut, gap=gap * (not is_cut), noise=noise)


def is_same_lap(one: LapLine, other: LapLine) -> bool:
    """Whether two logs go the same way round the same layout."""
    if abs(loop_length(one.points) / loop_length(other.points) - 1) > _SAME_LENGTH:
        return False
    ours, theirs = (
        _with_bearings(as_complex(resample_loop(lap.points, _SPACING))) for lap in (one, other)
    )
    return bool(np.percentile(KDTree(ours).query(theirs)[0], 98) < _SAME_ROAD)


def combined(logs: list[LapLine]) -> LapLine:
    """Several logs of one lap, as if one log held all their laps."""
    start = as_complex(logs[0].points)[0]
    laps = [
        np.roll(lap, -np.abs(as_complex(lap) - start).argmin(), axis=0)
        for log in logs
        for lap in log.each or (log.points,)
    ]
    laps = laps[:: -(-len(laps) // _LAPS_BLENDED)]
    if any(map(_is_hilly, laps)):  # A logger with no altimeter writes one height throughout
        laps = [lap if _is_hilly(lap) else lap * (1, 1, np.nan) for lap in laps]
    with_heights = [lap for lap in laps if np.isfinite(lap[:, HEIGHT]).any()]
    lap = _blend(laps) if len(laps) > 2 else (with_heights or laps)[-1]
    noise = max(log.noise * max(1, len(log.each)) ** 0.5 for log in logs)
    count = sum(log.count for log in logs)
    noise /= len(laps) ** 0.5 if len(laps) > 2 else 1
    return LapLine(lap, count, True, 0.0, noise, agreement_of(laps), tuple(laps))


def _is_hilly(lap: Floats) -> bool:
    return bool(np.fmax.reduce(lap[:, HEIGHT]) - np.fmin.reduce(lap[:, HEIGHT]) > _LEVEL)


def _passes(points: Floats, length: float) -> list[Floats]:
    """For gates set across the line, the distances at which it passes each in the same way."""
    along = np.linspace(0, length, int(length / _SPACING) + 2)
    places = as_complex(points_at(points[:, :HEIGHT], along))
    ways = np.exp(1j * np.angle(np.gradient(places)))
    count = min(len(places), max(_FEWEST_GATES, _GATE_WORK // len(places)))
    # An irrational stride cannot fall in step with the laps. The first gates catch an overshoot.
    spread = (np.arange(count) * 0.6180339887 % 1 * len(places)).astype(int)
    passes = []
    for gate in np.unique(np.append(spread, [0, 1, 2])):
        near = np.flatnonzero(np.abs(places[:-1] - places[gate]) < _GATE_REACH)
        before, after = (((places[near + n] - places[gate]) / ways[gate]).real for n in (0, 1))
        through = (before <= 0) & (after > 0) & ((ways[near] / ways[gate]).real > 0.8)
        share = before[through] / (before - after)[through]
        distances = along[near[through]] + share * along[1]
        passes.append(distances[np.diff(distances, prepend=-np.inf) > SHORTEST_LAP])
    return passes


def _best_spans(passes: list[Floats]) -> Floats:
    """The start and end of each lap of the commonest length, at the gate that sees most."""
    lengths = np.sort(np.concatenate([np.diff(distances) for distances in passes]))
    if not len(lengths):
        return np.empty((0, 2))
    low, high = (np.searchsorted(lengths, lengths * (1 + s * _SAME_LENGTH)) for s in (-1, 1))
    commonest = ((high - low) * lengths).argmax()
    usual = np.median(lengths[low[commonest] : high[commonest]])
    options: list[Floats] = []
    for distances in passes:
        spans = np.column_stack([distances[:-1], distances[1:]])
        options.append(spans[np.abs(np.diff(distances) / usual - 1) <= _SAME_LENGTH])
    most = max(map(len, options))
    best = [spans for spans in options if len(spans) == most]
    return best[len(best) // 2]  # The middle of an overlap is furthest from the pits


def _spread_out(spans: Floats) -> Floats:
    return spans[:: -(-len(spans) // _LAPS_BLENDED)]


def _cut(points: Floats, start: float, end: float) -> Floats:
    """The line between two passes of one gate, closed."""
    lap = stretch(points, start, end)
    along = distances_along(lap)
    easing = np.clip(1 - (along[-1] - along) / min(_SEAM, along[-1]), 0, 1)
    lap[:, :HEIGHT] -= np.outer(easing, (lap[-1] - lap[0])[:HEIGHT])
    return _levelled(lap)[:-1]


def _levelled(lap: Floats) -> Floats:
    """Take out an altimeter's drift, which shows as two heights for the one start line."""
    along, heights = distances_along(lap), lap[:, HEIGHT]
    first, last = heights[along < 10], heights[along > along[-1] - 10]
    drift = heights[-1] - heights[0]
    if min(len(first), len(last)) > 3:  # Enough to look past the noise of single readings
        drift = np.clip(0, *sorted([last.min() - first.max(), last.max() - first.min()]))
    if not abs(drift) < 30 or 0 in (heights[0], heights[-1]):
        return lap
    return np.column_stack([lap[:, :HEIGHT], heights - drift * along / along[-1]])


def _blend(laps: list[Floats]) -> Floats:
    """The median of several laps, which outvotes a spin, a pit stop or a bad fix."""
    typical = sorted(laps, key=loop_length)[len(laps) // 2]
    places = as_complex(resample_loop(typical, 2.0))
    others = []
    for lap in laps:
        even = bridged(lap, 2.0)
        others.append((even, KDTree(_with_bearings(as_complex(even)))))
    for _ in range(2):
        places = as_complex(resample_loop(smooth_loop(as_rows(places), 1.5), 2.0))
        posed = _with_bearings(places)
        matched = np.array([even[tree.query(posed)[1]] for even, tree in others])
        left = 1j * ways_round(places, 2)
        offsets = ((matched[..., 0] + 1j * matched[..., 1] - places) / left).real
        places = places + left * smooth_loop(np.median(offsets, axis=0), 1.0)
    heights = matched[np.isfinite(matched[:, 0, HEIGHT]), :, HEIGHT]
    if not len(heights):
        return np.column_stack([as_rows(places), np.full(len(places), np.nan)])
    levels = np.median(heights, axis=1, keepdims=True)
    profile = np.median(heights - levels, axis=0) + np.median(levels)
    return np.column_stack([as_rows(places), profile])


def _with_bearings(places: Complexes) -> Floats:
    """Rows in which nearness takes in direction, so that a crossing road is never a match."""
    return np.hstack([as_rows(places), as_rows(_GATE_REACH * ways_round(places, 2))])


def _without_spur(points: Floats, length: float) -> Floats | None:
    """Leave out a road from the paddock that was driven out and back. None if that is all."""
    along = np.arange(0, length / 2, 2.0)
    out = as_complex(points_at(points, along))
    back = as_complex(points_at(points, length - along))
    apart, nearest = KDTree(as_rows(back)).query(as_rows(out), distance_upper_bound=_SPUR_WIDTH)
    shared = np.isfinite(apart)
    if shared.mean() > 0.9:
        return None
    run = np.flatnonzero(shared & (np.cumsum(~shared) <= 10 + 0.1 * np.arange(len(out))))
    if len(run) < 15:
        return points
    return stretch(points, along[run[-1]], length - along[nearest[run[-1]]])
