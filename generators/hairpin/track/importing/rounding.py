"""Coordinates that were saved with too few digits, which turn a smooth line into a staircase."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from hairpin.errors import HairpinError
from hairpin.track.importing.drawing import HEIGHT, Units
from hairpin.track.importing.fit.polyline import Floats, as_complex, distances_along, points_at

METRES_PER_DEGREE = 111_000

_FINE = 0.5
"""Metres. Rounding to less than this does no harm."""
_HOPELESS = 30.0
"""Metres. Rounding to more than this hides whole corners."""
_FEWEST_POINTS = 40
"""Fewer may be the corners of a shape that was typed in round numbers."""
_STAIR_STEPS = 4
"""A line is a staircase if its usual step is at most this many grid squares."""
_BLUR = 1.6
"""In grid squares, the standard deviation of the smoothing that takes the stairs out."""


def find_rounding(points: Floats, units: Units, scale: float) -> float:
    """The metres between the places that a file's coordinates can name, or 0 if they are fine.

    `scale` is the metres in one unit of a file that is not in degrees.
    """
    if len(points) < _FEWEST_POINTS:
        return 0.0
    metres = np.full(2, scale)
    if units is Units.DEGREES:
        metres = METRES_PER_DEGREE * np.array([np.cos(np.radians(points[0, 1])), 1])
    steps = np.array([_common_step(points[:, axis]) for axis in (0, 1)]) * metres
    if units is not Units.DEGREES and not np.isclose(steps[0], steps[1], rtol=0.01):
        return 0.0
    grid = float(steps.max())
    if grid > _HOPELESS:
        if units is not Units.DEGREES and np.diff(as_complex(points)).all():
            return 0.0  # Rounding repeats points, and typing on squared paper does not
        raise HairpinError(
            f"its coordinates are rounded to {grid:,.0f} m, which is too coarse to show its bends",
            remedy="Export it again with more digits: degrees need at least 5 decimal places.",
        )
    return grid if grid >= _FINE else 0.0


def _common_step(values: Floats) -> float:
    """The step that the values are all whole multiples of, or 0."""
    gaps = np.diff(np.unique(values))
    gaps = gaps[gaps > 1e-9]
    if len(gaps) < 2:
        return float(gaps.sum())
    # Points far apart may never fall on neighbouring values, so try fractions of the least gap.
    for step in gaps.min() / np.arange(1, 6):
        step = float(gaps.sum() / np.round(gaps / step).sum())
        if np.abs(gaps / step - np.round(gaps / step)).max() < 0.08:
            return step if len(gaps) >= 10 or step > 0.9 * gaps.min() else 0.0
    return 0.0


def scatter_of(grid: float) -> float:
    """The standard deviation of the error that rounding to a grid leaves."""
    return grid / 12**0.5


def without_stairs(points: Floats, grid: float) -> Floats:
    """A line smoothed by just enough to hide its grid. One with long steps is left as it is."""
    along = distances_along(points)
    steps = np.diff(along)
    if not grid or not steps.any() or np.median(steps[steps > 0]) > _STAIR_STEPS * grid:
        return points
    spacing = max(1.0, grid / 3)
    even = points_at(points, np.linspace(0, along[-1], int(along[-1] / spacing) + 2))
    spread = _BLUR * grid / spacing
    reach = int(8 * spread) + 1
    padded = np.pad(even[:, :HEIGHT], ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
    blurred = gaussian_filter1d(padded, spread, axis=0)
    # Blurring pulls a bend inwards. Adding back the blur of what it took away undoes that.
    blurred += gaussian_filter1d(padded - blurred, spread, axis=0)
    even[1:-1, :HEIGHT] = blurred[reach + 1 : -reach - 1]
    return even
