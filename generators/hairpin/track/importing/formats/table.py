"""CSV and its relations: metres or degrees, under whatever a logger or a spreadsheet put first."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from hairpin.errors import HairpinError, UsageError
from hairpin.track.importing import limits
from hairpin.track.importing.drawing import Drawing, Units
from hairpin.track.importing.fit.polyline import Floats
from hairpin.track.importing.formats import KNOWN_FORMATS, axes, one_cell, positions
from hairpin.track.importing.formats.cells import column_values, is_blank, looks_numeric
from hairpin.track.importing.formats.columns import (
    Column,
    find_columns,
    is_logged,
    unit_in,
    words_of,
)
from hairpin.track.importing.formats.one_cell import Row

_DELIMITERS = ";\t,| "
_PREAMBLE_ROWS = 500
_UNHEADED_COLUMNS = 4
"""In a wider table with no headings, nothing says that the position comes first."""
_CELL_LINES = 6
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_OPEN_CELL = re.compile(r'(^|[,;\t])"[^"]*$')
_COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?]|#+$)")
"""A spreadsheet's error values start the same way, and must not pass for comments."""
_TITLE_KEYS = ("track name", "track", "circuit", "venue", "session title")
_TELLING = "telling "
"""Before the heading of a column that may show which way the car turns."""
_NAME_THEM = "Head the columns lat and lon, or x and y, or name them in order: --columns lat,lon."


def read_table(text: str, named: Sequence[str] = ()) -> Drawing:
    """`named` says what the columns hold, in place of any headings."""
    limits.refuse_beyond(max(text.count("\n"), text.count("\r")), limits.MAX_POINTS, "rows")
    if named and not find_columns(named):
        raise UsageError("--columns must include lat and lon, or x and y")
    if one_cell.WKT_LINE.search(text, 0, limits.MAX_ROW):
        delimiter = max(_DELIMITERS[:-1], key=next(_lines(text.lstrip()))[1].count)
        return one_cell.read_wkt(_rows(text, delimiter))
    drawing = Drawing(Units.METRES)
    headings, rows = _find_table(text, named, drawing)
    columns = find_columns(headings)
    telling = {
        f"{_TELLING}{heading}": Column(index)
        for index, heading in enumerate(headings[:500])
        if "x" in columns and axes.is_telling(heading)
    }
    lines, cells, units = _gather(rows, headings, columns | telling, drawing)
    table = _Table(headings, columns, lines, cells, units)
    values = _values(table, "", drawing)
    is_y_up = positions.turn_upright(values)
    positions.add_line(values, lines, is_logged(headings), drawing)
    evidence = {key.removeprefix(_TELLING): _numbers(cells[key], lines) for key in telling}
    other = None
    if any(role.startswith("other ") for role in columns):
        other = _values(table, "other ", drawing)
        positions.turn_upright(other)
        positions.add_line(other, lines, False, drawing)
    if drawing.units is Units.METRES:
        heading = headings[columns["z" if is_y_up else "y"].index]
        is_y_up |= "z" in words_of(heading)
        if other and is_y_up and "left" in words_of(heading):
            drawing.is_mirrored, drawing.mirror_evidence = (
                axes.sides_swapped(values, other),
                "its edges",
            )
        else:
            found = axes.find_mirroring((values["x"], values["y"]), heading, evidence, is_y_up)
            drawing.is_mirrored, drawing.mirror_evidence = found
    return drawing


class _Table(NamedTuple):
    headings: list[str]
    columns: dict[str, Column]
    lines: list[int]
    cells: dict[str, list[str]]
    units: dict[str, float | None]


def _values(table: _Table, edge: str, drawing: Drawing) -> dict[str, Floats]:
    """Each role's metres or degrees. With an `edge`, its own columns are used where it has them."""
    headings, columns, lines, cells, units = table
    keys = {
        role: edge + role if edge + role in columns else role
        for role in columns
        if not role.startswith("other ") and not role.endswith("side")
    }
    values = {
        role: column_values(cells[key], lines, headings[columns[key].index], role in ("lat", "lon"))
        for role, key in keys.items()
    }
    for role in values.keys() - {"lat", "lon"}:
        values[role] *= units[keys[role]] or 1.0
    if "lat" in values:
        has_letters = "lat side" in cells or any(re.search("[NS]", c) for c in cells["lat"][:99])
        unit = units["lat"] or units["lon"]
        unit = unit or positions.implied_unit(
            headings[columns["lat"].index], values["lat"], has_letters
        )
        positions.in_degrees(values, unit, partial(_naming_flag, columns), drawing)
        for role in ("lat", "lon"):
            if sides := cells.get(f"{role} side"):
                is_negative = [side.strip().upper() in ("S", "W") for side in sides]
                values[role] = np.where(is_negative, -np.abs(values[role]), values[role])
    return values


def _numbers(cells: list[str], lines: list[int]) -> Floats:
    """A column that is only evidence, and so is none if it cannot be read."""
    try:
        return column_values(cells, lines, "", False)
    except HairpinError:
        return np.zeros(len(cells))


def _naming_flag(columns: dict[str, Column], unit: str) -> str:
    """The flag that names these same columns, with a unit for the angles."""
    spelt = {"lat": f"lat_{unit}", "lon": f"lon_{unit}", "lat side": "ns", "lon side": "ew"}
    names = {column.index: spelt.get(role, role) for role, column in columns.items()}
    return "--columns " + ",".join(names.get(index, "_") for index in range(max(names) + 1))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines. Those that a quoted cell runs across are joined."""
    lines = enumerate((match[0].rstrip("\r\n") for match in _LINE.finditer(text)), 1)
    ahead = deque(islice(lines, _CELL_LINES))
    while ahead:
        number, line = ahead.popleft()
        if line.count('"') % 2:
            size = next((n for n, (_, later) in enumerate(ahead, 1) if later.count('"') % 2), 0)
            if size and _OPEN_CELL.search(line):
                line = " ".join([line, *(ahead.popleft()[1] for _ in range(size))])
        ahead.extend(islice(lines, _CELL_LINES - len(ahead)))
        yield number, line


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """Every row that has anything in it. A stray quote spoils only its own line."""
    for number, line in _lines(text):
        limits.refuse_beyond(len(line), limits.MAX_ROW, "characters in a row", number)
        if '"' not in line:
            cells = line.replace("# ", "#").split() if delimiter == " " else line.split(delimiter)
        else:
            try:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            except csv.Error as error:
                raise HairpinError(f"it is not a table ({error})", line=number) from error
        if any(map(str.strip, cells)):
            yield number, cells


def _find_table(
    text: str, named: Sequence[str], drawing: Drawing
) -> tuple[list[str], Iterator[Row]]:
    """The headings, and the rows under them."""
    openings = {mark: list(islice(_rows(text, mark), _PREAMBLE_ROWS)) for mark in _DELIMITERS}
    found = None if named else _written_headings(openings)
    for delimiter in "" if found else _DELIMITERS[:-1]:
        opening = openings[delimiter]
        # A line that this delimiter does not divide is an ordinary row, unless it is wrapped up.
        is_divided = opening and len(opening[-1][1]) > 1
        is_wrapped = re.match(r'["(\[]|POINT', text.rstrip()[-200:].splitlines()[-1])
        index = one_cell.position_column(opening) if is_divided or is_wrapped else None
        if index is not None:
            headings, rows = one_cell.split_column(_rows(text, delimiter), opening, index, drawing)
            return [*named, *[""] * (len(headings) - len(named))] if named else headings, rows
    delimiter, heading_line, headings = found or _supplied_headings(openings, named, drawing)
    drawing.name = _title(text, delimiter, heading_line)
    return headings, (row for row in _rows(text, delimiter) if row[0] > heading_line)


def _written_headings(openings: dict[str, list[Row]]) -> tuple[str, int, list[str]] | None:
    """The delimiter, the line of the headings and the headings, if they give a position."""
    for delimiter, rows in openings.items():
        for (number, cells), (_, below) in pairwise(rows):
            if len(below) > 1 and find_columns(cells) and _numeric_count(rows[-2][1]) > 1:
                return delimiter, number, [cell.strip() for cell in cells]
    return None


def _supplied_headings(
    openings: dict[str, list[Row]], named: Sequence[str], drawing: Drawing
) -> tuple[str, int, list[str]]:
    """The delimiter, the last line before the numbers, and the headings to read them by."""
    for delimiter, rows in openings.items():
        numeric = [row for row in rows if _numeric_count(row[1]) > 1]
        if len(numeric) < max(3, len(rows) / 2):
            continue
        size = len(numeric[len(numeric) // 2][1])
        first = next(number for number, cells in numeric if len(cells) == size)
        if named:
            return delimiter, first - 1, [*named, *[""] * size][: max(size, len(named))]
        above = [cells for number, cells in rows if number < first and len(cells) == size]
        if worded := [cells for cells in above[-3:] if all(map(str.strip, cells))]:
            wordiest = max(worded, key=lambda cells: len("".join(cells)))  # Not the row of units
            seen = ", ".join(cell.strip() for cell in wordiest)[:120]
            raise HairpinError(f"no heading gives a position: {seen}", remedy=_NAME_THEM)
        if size > _UNHEADED_COLUMNS:
            raise HairpinError(f"its {size} columns have no headings", remedy=_NAME_THEM)
        drawing.units = Units.UNKNOWN
        return delimiter, first - 1, ["x", "y", *[""] * (size - 2)]
    raise HairpinError("it has no rows of coordinates", remedy=KNOWN_FORMATS)


def _numeric_count(cells: list[str]) -> int:
    return sum(map(looks_numeric, cells[:500]))


def _title(text: str, delimiter: str, heading_line: int) -> str:
    facts = {}
    for number, cells in _rows(text, delimiter):
        if number >= heading_line:
            break
        if len(cells) > 1 and cells[1].strip():
            facts[cells[0].strip(" :#").lower()] = cells[1].strip()
    return next((facts[key] for key in _TITLE_KEYS if key in facts), "")


def _gather(
    rows: Iterator[Row], headings: list[str], columns: dict[str, Column], drawing: Drawing
) -> tuple[list[int], dict[str, list[str]], dict[str, float | None]]:
    """The line of each row of data, each column's cells, and each column's unit."""
    across, along = (columns[role].index for role in columns if role in ("lon", "lat", "x", "y"))
    units = {role: column.unit for role, column in columns.items()}
    lines: list[int] = []
    unplaced: list[int] = []
    cells: dict[str, list[str]] = {role: [] for role in columns}
    size = usual = len(headings)
    last_is_short = False
    for number, row in rows:
        written = len(row)
        row += [""] * (size - written)
        if _COMMENT.match(row[0]) or row[across].strip() == headings[across]:
            continue
        if not lines and not (looks_numeric(row[across]) or looks_numeric(row[along])):
            for role, column in columns.items():
                units[role] = unit_in(row[column.index], role) or units[role]
            continue
        if not re.search(r"\d", row[across] + row[along]) or row[0].lower().startswith("total"):
            if not is_blank(row[across] + row[along]) or "".join(row[1:]).strip():
                unplaced.append(number)
            continue
        if any(map(str.strip, row[size:])):
            raise HairpinError(
                f"this row has {written} cells, under {size} headings",
                line=number,
                remedy="With decimal commas, put semicolons between the cells.",
            )
        last_is_short, usual = bool(lines) and written < usual, written
        lines.append(number)
        for role, column in columns.items():
            cells[role].append(row[column.index])
    if unplaced:
        others = f", nor have {len(unplaced) - 1:,} later rows" if unplaced[1:] else ""
        drawing.notes.append(f"line {unplaced[0]} has no position{others}")
    if last_is_short:
        drawing.notes.append(f"line {lines.pop()} is cut short, and was left out")
        for column_cells in cells.values():
            column_cells.pop()
    return lines, cells, units
