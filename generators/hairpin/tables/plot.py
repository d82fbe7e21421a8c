"""Plots of a table's error: in characters, as PNG or as SVG."""

from collections.abc import Sequence

from hairpin.canvas import Canvas
from hairpin.tables.check import errors_of
from hairpin.tables.table import Table

_COLUMNS, _ROWS = 64, 11

_WIDTH, _HEIGHT = 800, 560
_LEFT, _RIGHT = 70, 780
_PANEL_HEIGHT = 200
_FONT_SIZE = 13
_INK, _GRID, _DOTS = "#222222", "#bbbbbb", "#1f5fa8"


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


def draw_plot(table: Table) -> Canvas:
    """The entries, and below them their errors."""
    canvas = Canvas(_WIDTH, _HEIGHT, "white")
    errors = errors_of(table, table.values)
    reach = _reach(table, errors)
    least, greatest = min(0, *table.values), max(1, *table.values)
    _panel(canvas, 40, f"{table.name} = {table.full_formula}", table.values, least, greatest)
    _panel(canvas, 320, "Error: entry less exact value", errors, -reach, reach)
    return canvas


def _reach(table: Table, errors: Sequence[float]) -> float:
    return max(0.5, table.error_bound, *map(abs, errors))


def _panel(
    canvas: Canvas, top: int, title: str, values: Sequence[float], least: float, greatest: float
) -> None:
    def height_of(value: float) -> complex:
        return 1j * (top + _PANEL_HEIGHT * (greatest - value) / (greatest - least))

    canvas.text(complex(_LEFT, top - 18), title, _INK, _FONT_SIZE)
    for level in sorted({least, 0, greatest}):
        canvas.stroke([_LEFT + height_of(level), _RIGHT + height_of(level)], _GRID, 1)
        canvas.text(_LEFT - 8 + height_of(level), f"{level:.5g}", _INK, _FONT_SIZE, "end")
    below = height_of(least) + 16j
    canvas.text(_LEFT + below, "i = 0", _INK, _FONT_SIZE)
    canvas.text(_RIGHT + below, str(len(values) - 1), _INK, _FONT_SIZE, "end")
    for index, value in enumerate(values):
        middle = _LEFT + (_RIGHT - _LEFT) * index / (len(values) - 1) + height_of(value)
        canvas.fill([middle + (1.5 + 1.5j) * 1j**corner for corner in range(4)], _DOTS)
