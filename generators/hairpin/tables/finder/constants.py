"""The numbers that programmers choose, each with a cost in bits: 256 is cheap, and 97.3 dear."""

from functools import cache

import numpy as np

from hairpin.tables.finder.scan import Floats


def whole_cost(numbers: Floats) -> Floats:
    """The cost of positive whole numbers, by the digits that powers of two or ten do not give."""
    whole = np.asarray(numbers).astype(np.int64)
    odd = whole // (whole & -whole)
    digits = whole
    for _ in range(9):
        digits = np.where(digits % 10, digits, digits // 10)
    costs = np.minimum(1.4 * np.log2(odd), 1.4 * np.log2(digits) + 1.5) + 2
    costs = np.where(whole & (whole + 1), costs, np.minimum(costs, 3))  # 127, 255, ...
    return np.where(whole == 1, 0.5, costs)


@cache
def _catalogue() -> tuple[Floats, Floats]:
    """Simple positive numbers in order, and their costs."""
    twos, tens = 2.0 ** np.arange(33), 10.0 ** np.arange(8)
    small, counts = np.arange(1, 33.0), np.arange(1, 2049.0)
    round_numbers = np.unique(
        np.concatenate(
            [np.outer(np.arange(1, 256, 2), twos[:25]), np.outer(small, tens), twos, twos[1:] - 1],
            axis=None,
        )
    )
    groups = [
        (np.concatenate([np.arange(1, 32768.0), round_numbers]), np.ones(1)),
        (counts, np.array([2, 4, 10, 100.0])),
        (
            np.concatenate([small[:10], twos[4:9], twos[7:9] - 1]),
            np.concatenate([counts, twos[12:]]),
        ),
    ]
    values = np.concatenate([np.divide.outer(p, q) for p, q in groups], axis=None)
    costs = np.concatenate(
        [np.add.outer(whole_cost(p), whole_cost(q) * (q > 1)) for p, q in groups], axis=None
    )
    order = np.argsort(values, kind="stable")
    return values[order], costs[order]


def simplest(middle: float, reach: float, count: int) -> dict[float, float]:
    """The cheapest few numbers within `reach` of `middle`, with their costs."""
    values, costs = _catalogue()
    found: list[tuple[float, float, float]] = [(0, 0, 0)] if abs(middle) <= reach else []
    for sign in (1, -1):
        first, last = np.searchsorted(values, (sign * middle - reach, sign * middle + reach))
        distances = np.abs(sign * values[first:last] - middle) / (reach + 1e-300)
        ranks = costs[first:last] + 3 * distances**2
        best = (
            ranks.argpartition(4 * count)[: 4 * count]
            if len(ranks) > 4 * count
            else range(len(ranks))
        )
        found += [(ranks[k], sign * values[first + k], costs[first + k] + (sign < 0)) for k in best]
    chosen: dict[float, float] = {}
    for _, value, cost in sorted(found):
        if len(chosen) < count:
            chosen.setdefault(float(value), float(cost))
    return chosen
