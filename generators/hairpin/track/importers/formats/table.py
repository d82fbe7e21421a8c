"""CSV and its relations: metres or degrees, under whatever a logger or a spreadsheet put first."""

import csv
import json
import math
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import numpy as np

from hairpin.errors import HairpinError, UsageError
from hairpin.track.fit.polyline import Floats
from hairpin.track.importers import limits
from hairpin.track.importers.drawing import Drawing, Line, Units, as_points
from hairpin.track.importers.formats.columns import Column, find_columns, unit_in

Row = tuple[int, list[str]]
"""A line's number, and its cells."""

_DELIMITERS = ";\t,| "
_PREAMBLE_ROWS = 500
_UNHEADED_COLUMNS = 4
"""In a wider table with no headings, nothing says that the position comes first."""
_CELL_LINES = 6
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_OPEN_CELL = re.compile(r'(^|[,;\t])"[^"]*$')
_COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?]|#+$)")
"""A spreadsheet's error values start the same way, and must not pass for comments."""
_BLANKS = {"", "-", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "null", "none"}
_TITLE_KEYS = ("track name", "track", "circuit", "venue", "session title")
_HEMISPHERE = re.compile(r"([nsew]?) ?(-?[\d.]+) ?°? ?([nsew]?)")
_GROUPED = {
    ".": re.compile(r"[-+]?\d{1,3}([, '\xa0\u202f]\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?\d{1,3}([. '\xa0\u202f]\d{3})+(,\d*)?"),
}
_NAME_THEM = "Head the columns lat and lon, or x and y, or name them in order: --columns lat,lon."


def read_table(data: bytes, named: Sequence[str] = ()) -> Drawing:
    """`named` says what the columns hold, in place of any headings."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")  # What Excel on Windows calls CSV
    limits.refuse_beyond(max(text.count("\n"), text.count("\r")), limits.MAX_POINTS, "rows")
    drawing = Drawing(Units.METRES)
    delimiter, heading_line, headings = _find_headings(text, named, drawing)
    columns = find_columns(headings)
    drawing.name = _title(text, delimiter, heading_line)
    rows = (row for row in _rows(text, delimiter) if row[0] > heading_line)
    lines, cells, metres = _gather(rows, headings, columns, drawing)
    values = {
        role: _numbers(cells[role], lines, headings[column.index]) * metres[role]
        for role, column in columns.items()
        if not role.endswith("side")
    }
    for role in ("lat", "lon"):
        if role in values and f"{role} side" in cells:
            is_negative = [cell.strip().upper() in ("S", "W") for cell in cells[f"{role} side"]]
            values[role] = np.where(is_negative, -np.abs(values[role]), values[role])
    _add_line(values, lines, drawing)
    return drawing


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


def _find_headings(text: str, named: Sequence[str], drawing: Drawing) -> tuple[str, int, list[str]]:
    """The delimiter, the last line before the numbers, and the headings."""
    openings = {mark: list(islice(_rows(text, mark), _PREAMBLE_ROWS)) for mark in _DELIMITERS}
    if named and not find_columns(named):
        raise UsageError("--columns must include lat and lon, or x and y")
    for delimiter, rows in openings.items():
        for (number, cells), (_, below) in pairwise(rows):
            is_heading = not named and len(below) > 1 and find_columns(cells)
            if is_heading and _numeric_count(rows[-2][1]) > 1:
                return delimiter, number, [cell.strip() for cell in cells]
    for delimiter, rows in openings.items():
        numeric = [row for row in rows if _numeric_count(row[1]) > 1]
        if len(numeric) < max(3, len(rows) / 2):
            continue
        size = len(numeric[len(numeric) // 2][1])
        first = next(number for number, cells in numeric if len(cells) == size)
        if named:
            return delimiter, first - 1, [*named, *[""] * size][: max(size, len(named))]
        above = [cells for number, cells in rows if number < first and len(cells) == size]
        if above and all(map(str.strip, above[-1])):
            seen = ", ".join(cell.strip() for cell in above[-1])[:120]
            raise HairpinError(f"no heading gives a position: {seen}", remedy=_NAME_THEM)
        if size > _UNHEADED_COLUMNS:
            raise HairpinError(f"its {size} columns have no headings", remedy=_NAME_THEM)
        drawing.units = Units.UNKNOWN
        return delimiter, first - 1, ["x", "y", *[""] * (size - 2)]
    raise HairpinError(
        "it has no rows of coordinates",
        remedy="Import a GeoJSON, OSM XML, GPX, KML, KMZ, CSV or SVG file of a whole lap.",
    )


def _numeric_count(cells: list[str]) -> int:
    return sum(map(_looks_numeric, cells[:500]))


def _looks_numeric(cell: str) -> bool:
    return bool(
        re.fullmatch(r"[NSEW'(]? ?[-+\u2212]?[.,]?\d[-+\d.,eE '°\xa0]*[NSW)]?", cell.strip())
    )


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
) -> tuple[list[int], dict[str, list[str]], dict[str, float]]:
    """The line of each row of data, each column's cells, and each column's unit."""
    across, along = (columns[role].index for role in columns if role in ("lon", "lat", "x", "y"))
    metres = {role: column.metres or 1.0 for role, column in columns.items()}
    lines: list[int] = []
    cells: dict[str, list[str]] = {role: [] for role in columns}
    size = usual = len(headings)
    last_is_short = False
    for number, row in rows:
        written = len(row)
        row += [""] * (size - written)
        if _COMMENT.match(row[0]) or row[across].strip() == headings[across]:
            continue
        if not lines and not (_looks_numeric(row[across]) or _looks_numeric(row[along])):
            for role, column in columns.items():
                metres[role] = unit_in(row[column.index]) or metres[role]
            continue
        if not re.search(r"\d", row[across] + row[along]) or row[0].lower().startswith("total"):
            if not _is_blank(row[across] + row[along]) or "".join(row[1:]).strip():
                drawing.notes.append(f"line {number} has no position")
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
    if len(drawing.notes) > 1:
        drawing.notes[:] = [f"{drawing.notes[0]}, nor have {len(drawing.notes) - 1:,} later rows"]
    if last_is_short:
        drawing.notes.append(f"line {lines.pop()} is cut short, and was left out")
        for column_cells in cells.values():
            column_cells.pop()
    return lines, cells, metres


def _is_blank(cell: str) -> bool:
    return cell.strip().lower() in _BLANKS


def _numbers(cells: list[str], lines: list[int], heading: str) -> Floats:
    """A column's values, NaN where there is none. The whole column shares one decimal mark."""
    try:
        return np.array(cells, dtype=float)
    except ValueError:
        commas = sum(cell.rfind(",") > cell.rfind(".") for cell in cells)
        points = sum(cell.rfind(",") < cell.rfind(".") for cell in cells)
    mark = "," if commas > points else "."
    values = np.full(len(cells), math.nan)
    for index, cell in enumerate(cells):
        if not _is_blank(cell):
            try:
                values[index] = _number(cell.strip().lower(), mark)
            except ValueError:
                raise HairpinError(
                    f"{cell.strip()[:30]!r} under {heading[:30]!r} is not a number like the others",
                    line=lines[index],
                    remedy="Write plain decimal metres or degrees, with one kind of decimal mark.",
                ) from None
    return values


def _number(text: str, mark: str) -> float:
    text = text.replace("\u2212", "-")
    # "1,234" among decimal points might be either, so a lone group needs its decimals as proof.
    if _GROUPED[mark].fullmatch(text) and (mark in text or not re.search("[.,]", text)):
        text = re.sub(rf"[^-+\d{mark}]", "", text)
    elif {".": ",", ",": "."}[mark] in text:
        raise ValueError(text)
    text = text.replace(",", ".")
    if compass := _HEMISPHERE.fullmatch(text):
        is_negative = compass[1] + compass[3] in ("s", "w")
        return -abs(float(compass[2])) if is_negative else float(compass[2])
    return float(text)


def _add_line(values: dict[str, Floats], lines: list[int], drawing: Drawing) -> None:
    x, z = (values[role] for role in (("lon", "lat") if "lat" in values else ("x", "y")))
    half = np.isnan(x) != np.isnan(z)
    if half.any():
        line = lines[half.argmax()]
        raise HairpinError("this row has half a position", line=line, remedy="Mend or remove it.")
    known = ~np.isnan(x)
    if not known.any():
        raise HairpinError("it has headings, but no rows of coordinates")
    heights = values.get("height", values.get("z", np.full(len(x), math.nan)))
    if "z" in values and _spread(z) < _spread(heights) / 4:
        z, heights = heights, z
        drawing.notes.append("y varies much less than z, so it was taken for the height")
    if "lat" in values:
        drawing.units = Units.DEGREES
        wrong = (np.abs(x) > 360) | (np.abs(z) > 90)
        if wrong.any():
            first = wrong.argmax()
            as_points((x[first], z[first], 0), Units.DEGREES, lines[first])
    else:
        x, z = _settle_units(x, z, drawing)
    widths = values.get("width", values.get("left", x * math.nan) + values.get("right", math.nan))
    widths = widths[np.isfinite(widths)]
    points = as_points(np.column_stack([x, z, heights])[known], drawing.units)
    drawing.add(Line(points, width=float(np.median(widths)) if len(widths) else None))


def _spread(values: Floats) -> float:
    finite = values[np.isfinite(values)]
    return float(np.ptp(finite)) if len(finite) else 0.0


def _settle_units(x: Floats, z: Floats, drawing: Drawing) -> tuple[Floats, Floats]:
    """Tell metres from degrees in columns that are headed x and y, or not headed at all."""
    is_headed = drawing.units is Units.METRES
    if max(_spread(x), _spread(z)) > 0.2 or np.nanmax(np.abs([x, z])) > 180:
        drawing.units = Units.METRES
        if not is_headed:
            drawing.notes.append(
                "it has no headings, so its first two columns were taken for metres east and "
                "north (--columns says otherwise)"
            )
        return x, z
    drawing.units = Units.DEGREES
    if np.nanmax(np.abs(z)) > 90:
        return z, x
    if not is_headed and np.nanmax(np.abs(x)) <= 90:
        raise HairpinError(
            "it holds degrees, but has no headings to say whether latitude comes first",
            remedy="Add --columns lat,lon or --columns lon,lat.",
        )
    drawing.notes.append("x and y were taken for longitude and latitude")
    return x, z
