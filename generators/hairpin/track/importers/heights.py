"""Making a drivable profile of heights that are noisy, patchy or too steep."""

import numpy as np
from scipy.ndimage import median_filter

from hairpin.track.fit.polyline import Floats, closed, distances_along, resample_loop, smooth_loop
from hairpin.track.importers.drawing import HEIGHT

STEEPEST = 0.12
"""A little under the engine's limit, which the curve through the climbs may overshoot."""

_ON_LAND = (-450, 9000)
_SPIKE_METRES = 3.0
_SPIKE_WINDOW = 70.0
_BLUR = (18.0, 70.0)
"""The least and the most smoothing, as a standard deviation in metres along the road."""
_BLUR_PER_METRE_OF_NOISE = 45.0
_FLAT = 0.2


def bridged(loop: Floats, spacing: float) -> Floats:
    """Evenly spaced points whose heights are all known, or else all unknown."""
    heights = loop[:, HEIGHT]
    known = (heights > _ON_LAND[0]) & (heights < _ON_LAND[1])
    others = heights[known & (heights != 0)]
    if len(others) and np.percentile(np.abs(others), 2) > 5:
        known &= heights != 0  # Far from sea level, an exact 0 stands for "not known"
    even = resample_loop(loop, spacing)
    along = distances_along(closed(loop))
    wanted = np.linspace(0, along[-1], len(even), endpoint=False)
    even[:, HEIGHT] = np.nan
    if known.any():
        even[:, HEIGHT] = np.interp(wanted, along[:-1][known], heights[known], period=along[-1])
    return even


def smooth_profile(heights: Floats, spacing: float) -> tuple[Floats, float]:
    """Evenly spaced heights made smooth and no steeper than STEEPEST, and how steep they were."""
    if np.isnan(heights).any():
        return np.zeros(len(heights)), 0.0
    middles = median_filter(heights, 2 * round(_SPIKE_WINDOW / spacing / 2) + 1, mode="wrap")
    scatter = 1.5 * np.median(np.abs(heights - smooth_loop(heights, _BLUR[0] / spacing)))
    heights = np.where(np.abs(heights - middles) > _SPIKE_METRES + 2 * scatter, middles, heights)
    blur = min(_BLUR[1], _BLUR[0] + _BLUR_PER_METRE_OF_NOISE * max(0.0, scatter - 0.15))
    heights = smooth_loop(heights, blur / spacing)
    if np.ptp(heights) < _FLAT:
        return np.full(len(heights), heights.mean()), 0.0
    steepest = float(np.abs(heights - np.roll(heights, 1)).max()) / spacing
    if steepest > STEEPEST:
        heights = smooth_loop(capped(heights, STEEPEST * spacing), _BLUR[0] / 2 / spacing)
    return heights, steepest


def capped(heights: Floats, rise: float) -> Floats:
    """Halfway between cutting every hill down and filling every hollow in, until none is steep."""

    def cut(values: Floats) -> Floats:
        thrice = np.tile(values, 3)
        ramp = rise * np.arange(len(thrice))
        from_behind = np.minimum.accumulate(thrice - ramp) + ramp
        from_ahead = np.minimum.accumulate((thrice + ramp)[::-1])[::-1] - ramp
        return np.asarray(np.minimum(from_behind, from_ahead)[len(values) : 2 * len(values)])

    return (cut(heights) - cut(-heights)) / 2
