"""Least squares that gives the same bits on every platform, and so the same track file."""

import math
from collections.abc import Callable

import numpy as np

from hairpin.revs.road import Floats
from hairpin.track.maths.portable_arrays import column_products, times

_RIDGE = 1e-14
"""Keeps rounding errors from making a column look redundant."""
_NUDGE = 1e-7
_MOST_STEPS = 40
_MOST_HALVINGS = 8
_WORTHWHILE_GAIN = 1e-3


class LeastSquares:
    """Minimises |matrix @ solution - wanted|, and can be tightened one condition at a time."""

    def __init__(self, matrix: Floats, wanted: Floats) -> None:
        count = matrix.shape[1]
        products = column_products(np.column_stack([matrix, wanted]))[:count]
        products[np.diag_indices(count)] *= 1 + _RIDGE
        # Cholesky's elimination, carried across an identity to invert the factor as well.
        rows = np.hstack([products, np.eye(count)])
        for pivot in range(count):
            live = slice(pivot, count + pivot + 2)
            rows[pivot, live] /= math.sqrt(rows[pivot, pivot])
            rows[pivot + 1 :, live] -= np.outer(rows[pivot, pivot + 1 : count], rows[pivot, live])
        # The solution can move by `_freedom @ v`, which adds |v|^2 to the sum of squares.
        self._freedom = rows[:, count + 1 :].T.copy()
        self.solution: Floats = times(self._freedom, rows[:, count])

    def impose(self, weights: Floats, total: float, slack: float = 0.0) -> None:
        """From now on, keep `weights @ solution` equal to `total`.

        With some `slack`, missing by that much only adds 1 to the sum of squares.
        """
        used = np.flatnonzero(weights)
        direction = times(self._freedom[used].T, weights[used])
        spread = float(times(direction, direction)) + slack * slack
        movement = times(self._freedom, direction) / spread
        self.solution = self.solution - movement * (times(weights, self.solution) - total)
        self._freedom -= np.outer(movement / (1 + slack / math.sqrt(spread)), direction)

    def fix(self, unknown: int, value: float) -> None:
        """From now on, keep one unknown at a value."""
        self.impose(self._picking(unknown), value)

    def equate(self, first: int, second: int) -> None:
        """From now on, keep two unknowns equal."""
        self.impose(self._picking(first) - self._picking(second), 0)

    def costs_of_equating(self, firsts: list[int], seconds: list[int]) -> Floats:
        """What `equate` would add to the sum of squares, for each pair by itself."""
        stiffness = ((self._freedom[firsts] - self._freedom[seconds]) ** 2).sum(axis=1)
        return np.asarray((self.solution[firsts] - self.solution[seconds]) ** 2 / stiffness)

    def confine(self, lowest: Floats, highest: Floats) -> None:
        """Hold each unknown that is out of bounds at its bound, the worst first."""
        loose = np.ones(len(self.solution), dtype=bool)
        while True:
            allowed = np.clip(self.solution, lowest, highest)
            excess = loose * np.abs(self.solution - allowed) / (highest - lowest)
            if not excess.any():
                return
            worst = int(excess.argmax())
            self.fix(worst, allowed[worst])
            loose[worst] = False

    def _picking(self, unknown: int) -> Floats:
        return np.asarray(np.arange(len(self.solution)) == unknown, dtype=float)


def minimise(
    residuals: Callable[[Floats], Floats], guess: Floats, lowest: Floats, highest: Floats
) -> Floats:
    """The unknowns, within bounds, whose residuals are least, by Gauss and Newton's method."""
    errors = residuals(guess)
    for _ in range(_MOST_STEPS):
        slopes = [
            (residuals(guess + nudge) - errors) / _NUDGE for nudge in _NUDGE * np.eye(len(guess))
        ]
        step = LeastSquares(np.column_stack(slopes), -errors)
        step.confine(lowest - guess, highest - guess)
        trials = (guess + step.solution / (1 << halving) for halving in range(_MOST_HALVINGS))
        enough = (1 - _WORTHWHILE_GAIN) * (errors**2).sum()
        better = next((trial for trial in trials if (residuals(trial) ** 2).sum() < enough), None)
        if better is None:
            break
        guess, errors = better, residuals(better)
    return guess
