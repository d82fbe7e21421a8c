"""A routine's bytes against its cycles, beside the published records: in characters or drawn."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hairpin.canvas import Canvas
from hairpin.tables.routines.figures import figures_of, variants_of
from hairpin.tables.routines.operations import JSR_CYCLES, OPERATIONS

_COLUMNS, _ROWS = 64, 12
_BYTE_MARKS = (16, 64, 256, 1024, 4096)
_WIDTH, _HEIGHT = 800, 480
_CORNER, _SPAN = 70 + 420j, (690, 370)
_INK, _GRID, _OURS, _THEIRS = "#222222", "#dddddd", "#1f5fa8", "#c8702a"


class _Point(NamedTuple):
    bytes: int
    cycles: float
    name: str | None
    """None for a published record."""


def _points(routine: str) -> list[_Point]:
    records = OPERATIONS[routine].records.items()
    ours = (_Point(*figures_of(each)[:2], each.name) for each in variants_of(routine))
    return [*(_Point(size, cycles + JSR_CYCLES, None) for size, cycles in records), *ours]


def _cycle_marks(points: Sequence[_Point]) -> list[int]:
    """Powers of two that take in every point."""
    powers = [math.log2(point.cycles) for point in points]
    return [1 << power for power in range(math.floor(min(powers)), math.ceil(max(powers)) + 1)]


def _scale(marks: Sequence[int], length: int) -> Callable[[float], float]:
    return lambda value: length * math.log(value / marks[0], marks[-1] / marks[0])


def text_plot(routine: str) -> list[str]:
    """Ours are `*`, and the records `o`. Both scales are logarithmic."""
    points = _points(routine)
    marks = _cycle_marks(points)
    across, up = _scale(_BYTE_MARKS, _COLUMNS), _scale(marks, _ROWS)
    grid = [[" "] * (_COLUMNS + 1) for _ in range(_ROWS + 1)]
    for size, cycles, name in points:
        grid[round(up(cycles))][round(across(size))] = "*" if name else "o"
    labels = {round(up(mark)): mark for mark in marks}
    rows = [
        f"{labels.get(row, ''):>6} |{''.join(cells)}".rstrip() for row, cells in enumerate(grid)
    ]
    spacing = _COLUMNS // (len(_BYTE_MARKS) - 1)
    sizes = "".join(f"{mark:<{spacing}}" for mark in _BYTE_MARKS).rstrip()
    return ["cycles", *reversed(rows), f"{'+':>8}{'-' * _COLUMNS}", f"  bytes {sizes}"]


def draw_plot(routine: str) -> Canvas:
    points = _points(routine)
    marks = _cycle_marks(points)
    across, up = _scale(_BYTE_MARKS, _SPAN[0]), _scale(marks, _SPAN[1])

    def at(size: float, cycles: float) -> complex:
        return _CORNER + complex(across(size), -up(cycles))

    canvas = Canvas(_WIDTH, _HEIGHT, "white")
    canvas.text(70 + 24j, f"{routine}: mean cycles, with the JSR, against bytes", _INK, 15)
    for size in _BYTE_MARKS:
        canvas.stroke([at(size, marks[0]), at(size, marks[-1])], _GRID, 1)
        canvas.text(at(size, marks[0]) - 10 + 18j, str(size), _INK, 13)
    for cycles in marks:
        canvas.stroke([at(_BYTE_MARKS[0], cycles), at(_BYTE_MARKS[-1], cycles)], _GRID, 1)
        canvas.text(at(_BYTE_MARKS[0], cycles) - 8, str(cycles), _INK, 13, "end")
    for index, (size, mean, name) in enumerate(points):
        radius, colour = (4, _OURS) if name else (7, _THEIRS)
        canvas.fill([at(size, mean) + radius * 1j**corner for corner in range(4)], colour)
        if name:
            canvas.text(at(size, mean) + 8 + (-11j, 11j)[index % 2], name, _OURS, 12)
    if OPERATIONS[routine].records:
        canvas.text(760 + 24j, "best published", _THEIRS, 13, "end")
    return canvas
