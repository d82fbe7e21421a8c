"""Heights that were rounded, or held between readings, as the slopes that they stand for."""

import numpy as np
from scipy.interpolate import PchipInterpolator

from hairpin.track.importing.drawing import HEIGHT
from hairpin.track.importing.fit.polyline import Floats, distances_along
from hairpin.track.importing.heights import are_known

_FEWEST_TERRACES = 3
_LEVEL_SHARE = 0.5
_ENDS_MEET = 50.0


def without_terraces(line: Floats) -> Floats:
    """A line whose heights pass smoothly through the middle of each of its level treads."""
    known = np.flatnonzero(are_known(line[:, HEIGHT]))
    along = distances_along(line)
    at, heights = along[known], line[known, HEIGHT]
    firsts = np.flatnonzero(np.diff(heights, prepend=np.nan) != 0)
    lasts = np.append(firsts[1:], len(heights))[: len(firsts)] - 1
    treads = at[lasts] - at[firsts]
    is_tread = treads > 0
    # A survey may have level stretches too, but it has readings on the slopes between them.
    if (
        is_tread.sum() < max(_FEWEST_TERRACES, len(treads) / 2)
        or treads.sum() < _LEVEL_SHARE * along[-1]
    ):
        return line
    usual = np.median(treads[is_tread])
    starts, ends, levels = at[firsts], at[lasts], heights[firsts]
    gap = float(np.hypot(*(line[-1] - line[0])[:HEIGHT]))
    laps = np.array([-1, 0, 1] if gap < _ENDS_MEET else [0]) * (along[-1] + gap)
    if gap < _ENDS_MEET and levels[0] == levels[-1]:  # The line begins in the middle of a tread
        starts, ends, levels = np.append(starts[-1] + laps[0], starts[1:-1]), ends[:-1], levels[:-1]
    inset = np.minimum((ends - starts) / 2, 2 * usual)  # A very long tread is level in earnest
    knots = np.add.outer(laps, np.column_stack([starts + inset, ends - inset])).ravel()
    levels = np.tile(np.repeat(levels, 2), len(laps))
    is_new = np.diff(knots, prepend=-np.inf) > 1e-3
    knots, levels = knots[is_new], levels[is_new]
    smooth = line.copy()
    smooth[known, HEIGHT] = PchipInterpolator(knots, levels)(np.clip(at, knots[0], knots[-1]))
    return smooth
