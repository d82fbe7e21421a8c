"""Making a drivable profile of heights that are noisy, patchy or too steep."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import median_filter

from hairpin.track.importing.drawing import HEIGHT
from hairpin.track.importing.fit.polyline import (
    Floats,
    closed,
    distances_along,
    resample_loop,
    smooth_loop,
)

STEEPEST = 0.19
"""A little under the engine's limit, which the curve through the climbs may overshoot."""

_ON_LAND = (-450, 9000)
_SPIKE_METRES = 3.0
_SPIKE_WINDOW = 70.0
_BLUR = (18.0, 70.0)
"""The least and the most smoothing, as a standard deviation in metres along the road."""
_BLUR_PER_METRE_OF_NOISE = 45.0
_FLAT = 0.2
_SHARPEST = 0.003
"""The change of gradient in a metre that the engine can follow."""
_WEARINGS = 2000
_HEIGHT_ERROR = 0.35
"""Metres by which even slopes may miss the profile before a section is divided."""
_SHORTEST_CLIMB = 35.0
_COMPARED_HEIGHTS = 200
_CHANCE_AGREEMENT = 4.0
"""Laps of a level road agree this well by chance, since drift is slow and so has few ups."""
_CLEAR_AGREEMENT = 15.0
_WORST_DRIFT = 25.0
"""Metres by which a receiver's heights can wander in one lap, with nothing to show for it."""


def are_known(heights: Floats) -> NDArray[np.bool_]:
    """Which heights are real readings."""
    known = (heights > _ON_LAND[0]) & (heights < _ON_LAND[1])
    others = heights[known & (heights != 0)]
    if len(others) and np.percentile(np.abs(others), 2) > 5:
        known &= heights != 0  # Far from sea level, an exact 0 stands for "not known"
    return known


def bridged(loop: Floats, spacing: float) -> Floats:
    """Evenly spaced points whose heights are all known, or else all unknown."""
    heights = loop[:, HEIGHT]
    known = are_known(heights)
    even = resample_loop(loop, spacing)
    along = distances_along(closed(loop))
    wanted = np.linspace(0, along[-1], len(even), endpoint=False)
    even[:, HEIGHT] = np.nan
    if known.any():
        even[:, HEIGHT] = np.interp(wanted, along[:-1][known], heights[known], period=along[-1])
    return even


def smooth_profile(
    heights: Floats, spacing: float, least_blur: float = 0.0
) -> tuple[Floats, float]:
    """Evenly spaced heights made smooth and no steeper than STEEPEST, and how steep they were."""
    if np.isnan(heights).any():
        return np.zeros(len(heights)), 0.0
    middles = median_filter(heights, 2 * round(_SPIKE_WINDOW / spacing / 2) + 1, mode="wrap")
    scatter = 1.5 * float(np.median(np.abs(heights - smooth_loop(heights, _BLUR[0] / spacing))))
    heights = np.where(np.abs(heights - middles) > _SPIKE_METRES + 2 * scatter, middles, heights)
    blur = min(_BLUR[1], _BLUR[0] + _BLUR_PER_METRE_OF_NOISE * max(0.0, scatter - 0.15))
    heights = smooth_loop(heights, max(blur, least_blur) / spacing)
    if np.ptp(heights) < _FLAT:
        return np.full(len(heights), heights.mean()), 0.0
    steepest = float(np.abs(heights - np.roll(heights, 1)).max()) / spacing
    if steepest > STEEPEST:
        heights = smooth_loop(capped(heights, STEEPEST * spacing), _BLUR[0] / 2 / spacing)
    return _rounded_off(heights, _SHARPEST * spacing**2), steepest


def _rounded_off(heights: Floats, bend: float) -> Floats:
    """Wear down each crest and fill each dip until no second difference is much over `bend`."""
    for _ in range(_WEARINGS):
        bends = np.roll(heights, 1) - 2 * heights + np.roll(heights, -1)
        excess = bends - np.clip(bends, -bend, bend)
        if np.abs(excess).max() < bend / 20:
            break
        heights = heights + excess / 2
    return heights


def agreement_of(laps: list[Floats]) -> float | None:
    """How much more the heights vary round the lap than from lap to lap, as Fisher's ratio.

    It is about 1 for pure drift. The laps start at one place, and None means that fewer than two
    have heights.
    """
    shares = np.linspace(0, 1, _COMPARED_HEIGHTS, endpoint=False)
    known = (bridged(lap, 4.0)[:, HEIGHT] for lap in laps)
    rows = [
        np.interp(shares * len(heights), np.arange(len(heights)), smooth_loop(heights, 5.0))
        for heights in known
        if np.ptp(heights) > 0
    ]
    if len(rows) < 2:
        return None
    profiles = np.array(rows) - np.mean(rows, axis=1, keepdims=True)
    shared = np.median(profiles, axis=0)
    # The median lets a receiver take its first lap to settle.
    strays = np.median(np.var(profiles - shared, axis=1)) * len(rows) / (len(rows) - 1)
    return float(len(rows) * np.var(shared) / max(strays, 1e-9))


class Hills(NamedTuple):
    """Heights that can be driven, and what the user should know about them."""

    heights: Floats
    notes: list[str]


def find_hills(raw: Floats, spacing: float, agreement: float | None, *, is_driven: bool) -> Hills:
    """The hills in a lap's evenly spaced heights. It is level if there are none to believe in."""
    heights, steepest = smooth_profile(raw, spacing)
    size = float(np.ptp(heights))
    if not size:
        lack = "it has no heights" if np.isnan(raw).any() else "its heights are all the same"
        remedy = "--heights FILE takes them from a log of the same lap, or from a terrain tile"
        return Hills(heights, [f"{lack}, so the track is level; {remedy}"])
    if agreement is not None and agreement < _CHANCE_AGREEMENT:
        cause = "its heights differ as much from lap to lap as round the lap"
        return Hills(np.full(len(raw), heights.mean()), [f"{cause}, so the track is level"])
    notes = []
    if agreement is not None:
        is_doubtful = agreement < _CLEAR_AGREEMENT
    else:
        is_doubtful = size < max(2 * _wander(raw, spacing), _WORST_DRIFT * is_driven)
    if is_doubtful and size >= 1:
        notes.append(
            f"the {size:.0f} m of hills may be only noise or drift in its heights; "
            "--flatten makes the track level"
        )
    return Hills(heights, notes + easing_notes(steepest))


def easing_notes(steepest: float) -> list[str]:
    """Say so if `smooth_profile` had to ease the gradients."""
    return [f"gradients of up to {steepest:.0%} were eased to {STEEPEST:.0%}"] * (
        steepest > STEEPEST
    )


def _wander(heights: Floats, spacing: float) -> float:
    """The range that heights as rough as these would cover in a lap, if they were a random walk."""
    lag = max(1, round(_BLUR[0] / spacing))
    # A third difference is blind to a real hill's slope and curve. It has six steps' variance.
    bumps = np.diff(heights[np.arange(len(heights) + 3 * lag) % len(heights)][::lag], 3)
    step = 1.48 * np.median(np.abs(bumps)) / 6**0.5
    return float(1.25 * step * (len(heights) / lag) ** 0.5)


def capped(heights: Floats, rise: float) -> Floats:
    """Halfway between cutting every hill down and filling every hollow in, until none is steep."""

    def cut(values: Floats) -> Floats:
        thrice = np.tile(values, 3)
        ramp = rise * np.arange(len(thrice))
        from_behind = np.minimum.accumulate(thrice - ramp) + ramp
        from_ahead = np.minimum.accumulate((thrice + ramp)[::-1])[::-1] - ramp
        return np.asarray(np.minimum(from_behind, from_ahead)[len(values) : 2 * len(values)])

    return (cut(heights) - cut(-heights)) / 2


def spot_heights(profile: Floats, start: float, end: float) -> tuple[float, ...]:
    """A section's `height`: at the start of each of the fewest equal parts that follow a profile.

    That is a row of distances round the lap and a row of heights.
    """
    probes = np.linspace(start, end, 64)
    wanted = np.interp(probes, *profile)
    for parts in range(1, max(1, int((end - start) / _SHORTEST_CLIMB)) + 1):
        knots = np.linspace(start, end, parts + 1)
        heights = np.interp(knots, *profile)
        if np.abs(np.interp(probes, knots, heights) - wanted).max() < _HEIGHT_ERROR:
            break
    return tuple(heights[:-1].tolist())
