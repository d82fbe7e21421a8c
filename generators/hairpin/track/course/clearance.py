"""Finding where a lap crosses itself or comes close to doing so."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from hairpin.track.maths.portable import norm


class Encounter(NamedTuple):
    """The nearest points of two stretches of road, by index."""

    metres: float
    first: int
    second: int
    is_crossing: bool = False
    """Whether the two centre lines pass through each other anywhere in the encounter."""


def close_encounters(
    points: Sequence[Sequence[float]], spacing: float, clearance: float
) -> list[Encounter]:
    """Each place where evenly spaced points of a lap come within `clearance`, nearest first.

    Points less than twice that apart along the road count as one stretch, so the two sides of
    a hairpin are compared only once they have left it.
    """
    count = len(points)
    apart = math.ceil(2 * clearance / spacing)

    def between(first: int, second: int) -> int:
        return min((first - second) % count, (second - first) % count)

    cells: dict[tuple[int, int], list[int]] = defaultdict(list)
    pairs = []
    for index, (x, z, *_) in enumerate(points):
        column, row = math.floor(x / clearance), math.floor(z / clearance)
        for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            for other in cells.get(cell, ()):
                if apart < index - other < count - apart:
                    metres = norm(x - points[other][0], z - points[other][1])
                    if metres < clearance:
                        pairs.append(Encounter(metres, other, index))
        cells[column, row].append(index)

    # Pairs that follow on from one another along the road are one encounter.
    runs: list[list[Encounter]] = []
    for pair in pairs:
        if runs and between(runs[-1][-1].second, pair.second) <= apart:
            runs[-1].append(pair)
        else:
            runs.append([pair])
    return sorted(
        min(run)._replace(is_crossing=any(_cross(points, pair) for pair in run)) for run in runs
    )


def _cross(points: Sequence[Sequence[float]], pair: Encounter) -> bool:
    """Whether the steps that start at a pair of points intersect."""

    def straddles(line: int, step: int) -> bool:
        (x, z, *_), (next_x, next_z, *_) = points[line], points[line + 1 - len(points)]
        before, after = (
            (next_x - x) * (end[1] - z) - (next_z - z) * (end[0] - x) > 0
            for end in (points[step], points[step + 1 - len(points)])
        )
        return before != after

    return straddles(pair.first, pair.second) and straddles(pair.second, pair.first)
