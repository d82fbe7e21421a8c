"""Taking a receiver's faults out of a logged line, while leaving a drawn one exactly as it is."""

from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.spatial import KDTree

from hairpin.track.importing.drawing import HEIGHT, Drawing, Line, Units
from hairpin.track.importing.fit.polyline import (
    Complexes,
    Floats,
    as_complex,
    as_rows,
    distances_along,
    points_at,
    stretch,
)
from hairpin.track.importing.rounding import METRES_PER_DEGREE

_LOG_POINTS = 100
"""Fewer points than this are too few to judge."""
_STRAY_METRES = 30.0
_STRAY_STEPS = 5
_ZIGZAG = 0.55
"""Noise turns left and right by turns about 70% of the time, and a drawn line under 40%."""
_ZIGZAG_IN_A_LOG = 0.4
"""Lower, since bends hide the noise when points are far apart."""
_MEDIAN_PER_DEVIATION = 0.826
"""For Gaussian noise, how far a point typically is from the middle of its two neighbours."""
_SLIGHT_NOISE = 0.05
_STANDSTILL = 1.0
"""Metres. Points nearer together than this are merged."""
_KNOT_SIZE = 12.0
"""Metres. A tangle that stays this near where it began is too small to be a bend."""


def without_strays(line: Line, drawing: Drawing) -> Line:
    """Drop fixes at 0, 0 and brief leaps away from the line, noting how many in the drawing."""
    points = line.points
    if drawing.units is Units.UNKNOWN:
        return line
    metres = METRES_PER_DEGREE if drawing.units is Units.DEGREES else 1
    kept = np.arange(len(points))
    unfixed = ~points[:, :HEIGHT].any(axis=1)
    if metres > 1 and not unfixed.all() and np.abs(points[~unfixed, :HEIGHT]).max(axis=1).min() > 1:
        kept = kept[~unfixed]
    if len(kept) >= _LOG_POINTS:
        kept = kept[~_leaps(as_complex(points[kept]) * metres)]
    if dropped := len(points) - len(kept):
        drawing.notes.append(f"left out {dropped:,} stray point{'s' * (dropped > 1)}")
    widths = None if line.widths is None else line.widths[kept]
    return replace(line, points=points[kept], widths=widths)


def _is_logged(places: Complexes) -> bool:
    """Whether the points come at a steady rate, not just wherever the road turns."""
    usual, long = np.percentile(np.abs(np.diff(places)), [75, 95])
    return bool(long <= 2.5 * usual)


def _leaps(places: Complexes) -> NDArray[np.bool_]:
    """Points far from their neighbours. A drawn line's steps are too uneven to judge it so."""
    if not _is_logged(places):
        return np.zeros(len(places), dtype=bool)
    middles = _running_median(places.real, 4) + 1j * _running_median(places.imag, 4)
    away = np.abs(places - middles)
    usual = np.percentile(np.abs(np.diff(places)), 75)
    beyond = np.pad(middles, 4, mode="edge")
    carries_on = np.abs(beyond[8:] - beyond[:-8]) < away
    # At either end a leap cannot be told from a long straight, unless it is a very long one.
    for end in (slice(None, 4), slice(-4, None)):
        carries_on[end] = away[end] > 3000
    return np.asarray(carries_on & (away > np.maximum(_STRAY_METRES, _STRAY_STEPS * usual)))


def _running_median(values: Floats, reach: int) -> Floats:
    windows = sliding_window_view(np.pad(values, reach, mode="reflect"), 2 * reach + 1)
    return np.asarray(np.median(windows, axis=1))


def steadied(points: Floats) -> tuple[Floats, float]:
    """A line without repeats or jitter, and how many metres of jitter are thought to remain."""
    places = as_complex(points)
    points = points[np.append(True, np.abs(np.diff(places)) > 1e-6)]
    noise = _noise(points)
    if noise < _SLIGHT_NOISE:
        is_dense = len(points) > _LOG_POINTS and _typical_step(points) < _STANDSTILL / 4
        return _without_standstills(points, _STANDSTILL / 2) if is_dense else points, 0.0
    spread = min(8.0, 5 * noise**0.5) / _typical_step(points)
    if spread > 0.4:
        reach = min(int(3 * spread) + 1, len(points) // 2, 200)
        kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / spread) ** 2)
        kernel /= kernel.sum()
        padded = np.pad(as_complex(points), reach, mode="reflect", reflect_type="odd")
        blurred = as_rows(np.convolve(padded, kernel, mode="valid"))
        points = np.column_stack([blurred, points[:, HEIGHT]])
        noise *= float(np.sqrt(np.sum(kernel**2)))
    return _without_standstills(points, max(_STANDSTILL, 6 * noise)), noise


def _noise(points: Floats) -> float:
    """The standard deviation of the points' sideways scatter, or 0 if they do not zigzag."""
    if len(points) < _LOG_POINTS:
        return 0.0
    places = as_complex(points)
    way = np.exp(-1j * np.angle(places[8:] - places[:-8]))
    sideways = ((places[4:-4] - (places[3:-5] + places[5:-3]) / 2) * way).imag
    if np.mean(sideways[1:] * sideways[:-1] < 0) < (
        _ZIGZAG_IN_A_LOG if _is_logged(places) else _ZIGZAG
    ):
        return 0.0
    return float(np.median(np.abs(sideways))) / _MEDIAN_PER_DEVIATION


def _typical_step(points: Floats) -> float:
    """Metres of real progress for each point while on the move, which jitter does not inflate."""
    places, stride = as_complex(points), 1
    while True:
        progress = float(np.percentile(np.abs(places[stride:] - places[:-stride]), 70))
        if progress > 30 or 4 * stride > len(places):
            return max(progress, 1e-3) / stride
        stride *= 2


def _without_standstills(points: Floats, radius: float) -> Floats:
    """Merge each run of points that stays within `radius`, so that its heights still count."""
    places = as_complex(points).tolist()
    firsts, anchor = [0], places[0]
    for index, place in enumerate(places):
        if abs(place - anchor) > radius:
            firsts.append(index)
            anchor = place
    known = np.isfinite(points)
    sums, counts = (np.add.reduceat(v, firsts) for v in (np.where(known, points, 0), known * 1.0))
    return np.asarray(sums / np.where(counts > 0, counts, np.nan))


def without_knots(lap: Floats) -> Floats:
    """Cut out the tangles that a spin, a wait or an overlapping stroke leaves in a lap."""
    distances = distances_along(lap)
    samples = points_at(lap[:, :HEIGHT], np.arange(0, distances[-1], 1.0))
    returns = np.arange(len(samples))
    np.maximum.at(returns, *KDTree(samples).query_pairs(1.5, output_type="ndarray").T)
    parts, resumed = [], 0
    for first in np.flatnonzero(returns > np.arange(len(samples)) + 3).tolist():
        last = int(returns[first])
        if first >= resumed and np.abs(samples[first:last] - samples[first]).max() < _KNOT_SIZE:
            parts.append(stretch(lap, resumed, first))
            resumed = last
    return np.vstack([*parts, stretch(lap, resumed, distances[-1])]) if parts else lap
