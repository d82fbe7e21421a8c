"""The choices of an import's question, side by side and at one scale."""

import math
import textwrap
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from hairpin.canvas import Canvas
from hairpin.track.importing.fit.deviation import Gauge
from hairpin.track.importing.fit.polyline import Floats, as_complex, resample_loop
from hairpin.track.importing.questions import Choice, QuestionError
from hairpin.track.picture import palette

_PANEL = 440
_CAPTION = 92
_MARGIN = 12
_INSET = 26
_TITLE = 56
_APART = 2.0
_ARROW = 11
_CAPTION_LETTERS = 52


def draw_choices(question: QuestionError) -> Canvas:
    """Each choice is drawn boldly over the others, and in colour where it leaves the first."""
    choices = question.choices
    columns = (
        len(choices) if len(choices) < 4 else 2 if len(choices) == 4 else 3 + (len(choices) > 9)
    )
    cell = complex(_PANEL + _MARGIN, _PANEL + _CAPTION + _MARGIN)
    canvas = Canvas(
        int(columns * cell.real + _MARGIN),
        int(math.ceil(len(choices) / columns) * cell.imag + _TITLE),
        palette.BACKGROUND,
    )
    canvas.text(complex(_MARGIN, 36), question.prompt, palette.TEXT, 24)
    boxes = [_box(choice) for choice in choices]
    for index, choice in enumerate(choices):
        row, column = divmod(index, columns)
        corner = complex(_MARGIN + column * cell.real, _TITLE + row * cell.imag)
        size = complex(_PANEL, _PANEL + _CAPTION)
        canvas.fill([corner + at for at in (0, size.real, size, size.imag * 1j)], palette.PANEL)
        # A file may hold circuits that are far apart, and mirror images are not layouts of one.
        near = [
            other
            for other in range(len(choices))
            if "loop" in choice.answer and _overlap(boxes[index], boxes[other])
        ] or [index]
        place = _placing([boxes[other] for other in near], corner)
        for other in near:
            canvas.stroke(_ring(choices[other], place), palette.ROAD, 3)
        ring = _ring(choice, place)
        canvas.stroke(ring, palette.TEXT, 4)
        if 0 in near and index:
            for piece in _differences(choice, choices[0]):
                canvas.stroke([place(x, z) for x, z in piece], palette.ALERT, 6)
        _draw_arrow(canvas, ring)
        at = corner + complex(_MARGIN, _PANEL + 14)
        canvas.text(at, question.spell(choice.answer), palette.speed_colour(0.5), 20)
        canvas.text(at + 24j, f"{choice.length:,.0f} m, {choice.direction}", palette.TEXT, 18)
        lines = textwrap.wrap(choice.name, _CAPTION_LETTERS, max_lines=2, placeholder="...")
        for number, line in enumerate(lines):
            canvas.text(at + (46 + 19 * number) * 1j, line, palette.FAINT, 14)
    return canvas


_Box = tuple[float, float, float, float]
"""West, south, east and north."""


def _box(choice: Choice) -> _Box:
    xs, zs = zip(*choice.outline, strict=True)
    return min(xs), min(zs), max(xs), max(zs)


def _overlap(one: _Box, other: _Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _placing(boxes: list[_Box], corner: complex) -> Callable[[float, float], complex]:
    wests, souths, easts, norths = zip(*boxes, strict=True)
    low, high = complex(min(wests), min(souths)), complex(max(easts), max(norths))
    scale = (_PANEL - 2 * _INSET) / max((high - low).real, (high - low).imag)
    middle = corner + complex(_PANEL, _PANEL) / 2
    return lambda x, z: middle + ((complex(x, z) - (low + high) / 2) * scale).conjugate()


def _ring(choice: Choice, place: Callable[[float, float], complex]) -> list[complex]:
    return [place(x, z) for x, z in (*choice.outline, choice.outline[0])]


def _differences(choice: Choice, first: Choice) -> list[Floats]:
    """Short pieces of one outline, wherever it leaves another. None if they never meet."""
    points = resample_loop(np.array(choice.outline), 2 * _APART)
    is_apart = Gauge(np.array(first.outline)).distances(as_complex(points)) > _APART
    return [] if is_apart.all() else [points[[row - 1, row]] for row in np.flatnonzero(is_apart)]


def _draw_arrow(canvas: Canvas, ring: list[complex]) -> None:
    """On the longest straight, pointing the way that the lap runs."""
    start, end = max(pairwise(ring), key=lambda ends: abs(ends[1] - ends[0]))
    middle, way = (start + end) / 2, _ARROW * (end - start) / abs(end - start)
    canvas.fill([middle + way * at for at in (1.2, -1 + 1j, -1 - 1j)], palette.speed_colour(0.5))
