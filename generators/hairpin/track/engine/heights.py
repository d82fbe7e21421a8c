"""Following the author's hills with one change of slope every SLOPE_SPAN segments.

That makes the engine's heights a quadratic B-spline with a control point in the middle of each
span. Each slope aims at the next control point from where the last one really arrived, so
rounding never adds up, and level road is exactly level.
"""

from itertools import pairwise
from typing import NamedTuple

from hairpin.track.course.geometry import Course
from hairpin.track.engine.compiled import SLOPE_SPAN, SLOPE_STEP
from hairpin.track.units import HEIGHT_UNITS_PER_METRE

FINE_PER_HEIGHT_METRE = 256 * HEIGHT_UNITS_PER_METRE
"""The walk keeps y in 256ths of a height unit."""

_NOTCH = SLOPE_SPAN * SLOPE_STEP
"""What one unit of change adds to the slope over a span. Slopes here are counted in these."""
_NOTCH_RISE = SLOPE_SPAN * _NOTCH
_STEEPEST = 0xFFFF // _NOTCH
_STEEPEST_GENTLE = 0x7FFF // _NOTCH
"""For a lap that is not steep: see `limits.GENTLE_PEAK`."""
_SHARPEST = 127
_LEAD = (SLOPE_SPAN - 1) / 2
"""How many segments beyond the start of its span a control point lies."""


class Heights(NamedTuple):
    """A lap's hills, in the engine's integers."""

    y: int
    slope: int
    changes: tuple[int, ...]
    closing: int


def fit_heights(course: Course, count: int) -> Heights:
    """Compile a closed course's heights, for a lap of `count` segments."""
    spans, spare = divmod(count, SLOPE_SPAN)
    steepest = _STEEPEST if course.is_steep else _STEEPEST_GENTLE

    def control(span: int) -> float:
        return _control_point(course, count, span) / _NOTCH_RISE

    slopes = [_clamp(round(control(0) - control(-1)), -steepest, steepest)]
    first = slopes[0]
    y = round(control(0) * _NOTCH_RISE - _LEAD * first * _NOTCH)
    reached = control(0)
    for span in range(1, spans):
        room = _SHARPEST * (spans - span)  # It must be able to get back to the first slope
        low = max(-steepest, slopes[-1] - _SHARPEST, first - room)
        high = min(steepest, slopes[-1] + _SHARPEST, first + room)
        slopes.append(_clamp(round(control(span) - reached), low, high))
        reached += slopes[-1]
    slopes.append(first)  # A last, short span keeps this slope, so it too closes exactly

    overshoot = (SLOPE_SPAN * sum(slopes[1:]) + spare * first) * _NOTCH
    overshoot -= _NOTCH_RISE * _absorb(slopes, round(overshoot / _NOTCH_RISE), steepest)
    changes = [after - before for before, after in pairwise(slopes)] + [0] * bool(spare)
    return Heights(y, first * _NOTCH, tuple(changes), -overshoot)


def _control_point(course: Course, count: int, span: int) -> float:
    """Where a span's control point must be for the spline to pass through the author's height."""
    before, middle, after = (
        course.height(course.start_line + segment * course.length / count)
        for segment in (span * SLOPE_SPAN + _LEAD + side * SLOPE_SPAN / 2 for side in (-1, 0, 1))
    )
    bulge = 0.0 if middle in (before, after) else middle - (before + after) / 2
    return (middle + bulge) * FINE_PER_HEIGHT_METRE


def _absorb(slopes: list[int], notches: int, steepest: int) -> int:
    """Take `notches` off the slopes' sum, and return how many were taken.

    The lap's last hill gives them up if it can, and level road only as a last resort.
    """
    way = 1 if notches > 0 else -1
    taken = 0
    inner = range(len(slopes) - 2, 0, -1)
    while taken != notches:
        able = [
            span
            for span in inner
            if abs(slopes[span] - way) <= steepest
            and all(abs(slopes[span] - way - slopes[span + side]) <= _SHARPEST for side in (-1, 1))
        ]
        if not able:
            break
        slopes[next((span for span in able if slopes[span]), able[0])] -= way
        taken += way
    return taken


def _clamp(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))
