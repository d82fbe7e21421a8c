"""A smooth curve through a lap's heights."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate


class Profile:
    """A monotone cubic through the height at the end of each rise (Fritsch and Butland).

    Rise `i` starts at `knots[i]` and takes `runs[i]` metres. One whose cubic would be steeper than
    `steepest` is a constant slope with eased ends.
    """

    def __init__(
        self,
        knots: list[float],
        runs: Sequence[float],
        rises: Sequence[float],
        first_height: float,
        steepest: float,
    ) -> None:
        self._knots, self._runs, self._steepest = knots, runs, steepest
        self._heights = list(accumulate(rises, initial=first_height))
        self._gradients = [
            _joint_gradient(rises[i - 1], runs[i - 1], rises[i], runs[i])
            for i in (*range(len(rises)), 0)
        ]

    def height(self, distance: float) -> float:
        index = interval_of(self._knots, distance)
        run = self._runs[index]
        t = (distance - self._knots[index]) / run
        rise = self._heights[index + 1] - self._heights[index]
        entering, leaving = self._gradients[index] * run, self._gradients[index + 1] * run
        steepest = math.copysign(self._steepest * run, rise)
        if abs(rise) < abs(steepest) < abs(1.5 * rise - (entering + leaving) / 4):
            return self._heights[index] + _ramp(t, rise, entering, steepest, leaving)
        cubic = entering + leaving - 2 * rise
        return self._heights[index] + t * (entering + t * (rise - entering - cubic + t * cubic))


def _ramp(t: float, rise: float, entering: float, middle: float, leaving: float) -> float:
    """The height gained by `t` of 1, if the slope changes evenly to `middle` and evenly from it."""
    easing = 2 * (middle - rise) / (2 * middle - entering - leaving)
    if t < easing:
        return t * (entering + (middle - entering) * t / (2 * easing))
    if (left := 1 - t) < easing:
        return rise - left * (leaving + (middle - leaving) * left / (2 * easing))
    return easing * (entering + middle) / 2 + (t - easing) * middle


def _joint_gradient(rise: float, run: float, next_rise: float, next_run: float) -> float:
    if rise * next_rise <= 0:
        return 0.0
    weight, next_weight = run + 2 * next_run, 2 * run + next_run
    return (weight + next_weight) / (weight * run / rise + next_weight * next_run / next_rise)


def interval_of(edges: list[float], value: float) -> int:
    """Which of the intervals between some edges holds a value."""
    return min(bisect_right(edges, value), len(edges) - 1) - 1
