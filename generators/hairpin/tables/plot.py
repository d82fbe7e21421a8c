"""Plots of a table's error: in characters, as PNG or as SVG."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from hairpin.errors import UsageError
from hairpin.files import write_atomically
from hairpin.tables.check import errors_of
from hairpin.tables.table import Table

_COLUMNS, _ROWS = 64, 11

_WIDTH, _HEIGHT = 800, 560
_LEFT, _RIGHT = 70, 780
_PANEL_HEIGHT = 200
_FONT_SIZE = 13
_INK, _GRID, _DOTS = "#222222", "#bbbbbb", "#1f5fa8"


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    colour: str


class _Text(NamedTuple):
    x: float
    baseline: float
    text: str
    right_aligned: bool = False


def text_plot(table: Table) -> list[str]:
    """The error of each entry, as lines of text."""
    errors = errors_of(table, table.values)
    reach = _reach(table, errors)
    columns = min(_COLUMNS, table.size)
    middle = _ROWS // 2
    grid = [["-" if row == middle else " "] * columns for row in range(_ROWS)]
    for index, error in enumerate(errors):
        grid[middle - round(middle * error / reach)][index * columns // table.size] = "*"
    labels = {0: f"{reach:+.2f}", middle: "0", _ROWS - 1: f"{-reach:+.2f}"}
    lines = [f"{labels.get(row, ''):>7} |{''.join(grid[row])}".rstrip() for row in range(_ROWS)]
    return [*lines, f"{'':9}0{table.size - 1:>{max(2, columns - 1)}}"]


def save_plot(table: Table, path: Path) -> None:
    """Draw the entries and their errors in a .png or .svg file."""
    render = {".png": _png, ".svg": _svg}.get(path.suffix.lower())
    if render is None:
        raise UsageError("cannot tell what to draw", file=path, remedy="Name it .png or .svg.")
    errors = errors_of(table, table.values)
    reach = _reach(table, errors)
    least, greatest = min(0, *table.values), max(1, *table.values)
    shapes = [
        *_panel(40, f"{table.name} = {table.full_formula}", table.values, least, greatest),
        *_panel(320, "Error: entry less exact value", errors, -reach, reach),
    ]
    write_atomically(path, render(shapes))


def _reach(table: Table, errors: Sequence[float]) -> float:
    return max(0.5, table.error_bound, *map(abs, errors))


def _panel(
    top: int, title: str, values: Sequence[float], least: float, greatest: float
) -> Iterator[_Box | _Text]:
    def height_of(value: float) -> float:
        return top + _PANEL_HEIGHT * (greatest - value) / (greatest - least)

    yield _Text(_LEFT, top - 14, title)
    for level in sorted({least, 0, greatest}):
        yield _Box(_LEFT, height_of(level), _RIGHT, height_of(level) + 1, _GRID)
        yield _Text(_LEFT - 8, height_of(level) + 5, f"{level:.5g}", right_aligned=True)
    yield _Text(_LEFT, top + _PANEL_HEIGHT + 20, "i = 0")
    yield _Text(_RIGHT, top + _PANEL_HEIGHT + 20, str(len(values) - 1), right_aligned=True)
    for index, value in enumerate(values):
        x, y = _LEFT + (_RIGHT - _LEFT) * index / (len(values) - 1), height_of(value)
        yield _Box(x - 1, y - 1, x + 2, y + 2, _DOTS)


def _png(shapes: Sequence[_Box | _Text]) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(_FONT_SIZE)
    for shape in shapes:
        if isinstance(shape, _Box):
            left, top, right, bottom = map(int, shape[:4])
            draw.rectangle((left, top, right - 1, bottom - 1), shape.colour)
        else:
            anchor = "rs" if shape.right_aligned else "ls"
            draw.text((shape.x, shape.baseline), _one_line(shape.text), _INK, font, anchor)
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def _svg(shapes: Sequence[_Box | _Text]) -> bytes:
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'font-family="sans-serif" font-size="{_FONT_SIZE}" fill="{_INK}">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for shape in shapes:
        if isinstance(shape, _Box):
            lines.append(
                f'<rect x="{shape.left:.1f}" y="{shape.top:.1f}" fill="{shape.colour}" '
                f'width="{shape.right - shape.left:.0f}" height="{shape.bottom - shape.top:.0f}"/>'
            )
        else:
            anchor = "end" if shape.right_aligned else "start"
            lines.append(
                f'<text x="{shape.x:.1f}" y="{shape.baseline:.1f}" text-anchor="{anchor}">'
                f"{escape(_one_line(shape.text))}</text>"
            )
    return "\n".join([*lines, "</svg>\n"]).encode("utf-8")


def _one_line(text: str) -> str:
    return " ".join(text.split())
