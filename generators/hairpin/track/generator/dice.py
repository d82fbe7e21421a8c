"""Random choices that will be the same in every version of Python."""

import random
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Python promises a stable sequence for `random()` alone, so all else is built on that."""

    def __init__(self, seed: int, purpose: str) -> None:
        """Each purpose has its own sequence, so that changing the hills leaves the plan alone."""
        self._next = random.Random(f"{purpose} {seed}").random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._next() * len(items))]

    def weighted(self, weights: Sequence[float]) -> int:
        """An index, each as likely as its weight."""
        totals = list(accumulate(weights))
        return bisect(totals, self._next() * totals[-1])
