"""A linear least-squares solution that can be tightened, one equality at a time."""

import numpy as np

from hairpin.revs.road import Floats


class LeastSquares:
    """Minimises |matrix @ solution - wanted|, subject to all that has been imposed so far."""

    def __init__(self, matrix: Floats, wanted: Floats) -> None:
        triangle = np.linalg.qr(np.column_stack([matrix, wanted]), mode="r")[: matrix.shape[1]]
        # The solution can move by `_freedom @ v`, which adds |v|^2 to the sum of squares.
        self._freedom = np.linalg.inv(triangle[:, :-1])
        self.solution: Floats = self._freedom @ triangle[:, -1]

    def impose(self, weights: Floats, total: float) -> None:
        """From now on, keep `weights @ solution` equal to `total`."""
        direction = weights @ self._freedom
        movement = self._freedom @ direction / (direction @ direction)
        self.solution = self.solution - movement * (weights @ self.solution - total)
        self._freedom = self._freedom - np.outer(movement, direction)

    def fix(self, unknown: int, value: float) -> None:
        """From now on, keep one unknown at a value."""
        self.impose(np.eye(len(self.solution))[unknown], value)

    def equate(self, first: int, second: int) -> None:
        """From now on, keep two unknowns equal."""
        units = np.eye(len(self.solution))
        self.impose(units[first] - units[second], 0)

    def costs_of_equating(self, firsts: list[int], seconds: list[int]) -> Floats:
        """What `equate` would add to the sum of squares, for each pair by itself."""
        stiffness = ((self._freedom[firsts] - self._freedom[seconds]) ** 2).sum(axis=1)
        return np.asarray((self.solution[firsts] - self.solution[seconds]) ** 2 / stiffness)
