"""A circuit's outline for the menu, as steps between neighbouring teletext pixels (sixels).

A map is the column and line of its first sixel, then a direction in each half of each byte, low
half first, and END. It draws the start line and returns to the first sixel, then does one lap.
"""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise

from hairpin.track.engine.compiled import CompiledTrack

COLUMNS = 22
ROWS = 17
"""The size of the map in character cells, each two sixels wide and three high."""

DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
"""Right and down, going clockwise. Opposites are four apart."""
END = len(DIRECTIONS)

_MARGIN = 2
"""Sixels kept clear at each edge, which is how far the start line sticks out."""
START_LINE_STEPS = 4 * _MARGIN

_SIXEL_SHAPE = 1.2
"""Width over height, on a television."""
_SPAN_X = 2 * COLUMNS - 1 - 2 * _MARGIN
_SPAN_Y = 3 * ROWS - 1 - 2 * _MARGIN
_TURNS = 12
_WORTH_TURNING = 1.15
"""North stays at the top unless another angle makes the map this much bigger."""

Sixel = tuple[int, int]


def encode_map(track: CompiledTrack) -> bytes:
    """The bytes that asm/menu/map.asm draws."""
    lap = outline(track)
    steps = [DIRECTIONS.index((x1 - x0, y1 - y0)) for (x0, y0), (x1, y1) in pairwise(lap + lap[:1])]
    across = (steps[0] + 2) % END
    back = across ^ 4
    halves = [across] * _MARGIN + [back] * 2 * _MARGIN + [across] * _MARGIN + steps + [END, END]
    return bytes(
        [*lap[0], *(low | high << 4 for low, high in zip(halves[::2], halves[1::2], strict=False))]
    )


def outline(track: CompiledTrack) -> list[Sixel]:
    """One lap from the start line, as a thin loop of touching sixels."""
    points = _turned_to_fit([complex(cursor.x, -cursor.z) for cursor in track.walk()])
    scale = _scale(points)
    xs, ys = [point.real for point in points], [point.imag for point in points]
    middle_x, middle_y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    corners = [
        (
            _nearest(_MARGIN + _SPAN_X / 2 + (x - middle_x) * scale / _SIXEL_SHAPE),
            _nearest(_MARGIN + _SPAN_Y / 2 + (y - middle_y) * scale),
        )
        for x, y in zip(xs, ys, strict=True)
    ]
    lap = [corners[0]]
    for sixel in (sixel for pair in pairwise(corners) for sixel in _line(*pair)):
        if len(lap) > 1 and _distance(lap[-2], sixel) == 1:
            lap.pop()  # A diagonal step cuts this corner, and the line looks thinner for it
        lap.append(sixel)
    return lap[:-1]


def _nearest(value: float) -> int:
    """Rounds alike on every platform: a symmetrical circuit puts many points on exact halves."""
    return math.floor(round(value, 6) + 0.5)


def _turned_to_fit(points: list[complex]) -> list[complex]:
    def turned(some: list[complex], turn: int) -> list[complex]:
        rotation = cmath.rect(1, math.pi * turn / _TURNS)
        return [point * rotation for point in some]

    def merit(turn: int) -> float:
        bonus = 1 if turn else _WORTH_TURNING
        return round(math.log(_scale(turned(points[::4], turn)) * bonus), 6)

    return turned(points, max(range(-_TURNS // 2, _TURNS // 2), key=merit))


def _scale(points: list[complex]) -> float:
    """Sixel heights to a unit of the points, at the largest size that fits."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return 1 / max((max(xs) - min(xs)) / (_SPAN_X * _SIXEL_SHAPE), (max(ys) - min(ys)) / _SPAN_Y)


def _distance(a: Sixel, b: Sixel) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _line(start: Sixel, end: Sixel) -> Iterator[Sixel]:
    """The sixels after `start`, as far as `end`."""
    count = _distance(start, end)
    for step in range(1, count + 1):
        yield (
            start[0] + _nearest((end[0] - start[0]) * step / count),
            start[1] + _nearest((end[1] - start[1]) * step / count),
        )
