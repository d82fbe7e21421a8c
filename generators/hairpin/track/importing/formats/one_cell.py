"""Tables that hold a whole position in one cell, or a whole line as well-known text (WKT)."""

import math
import re
from collections.abc import Iterable, Iterator

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.importing.drawing import Drawing, Landmark, Line, Rank, Units, as_points
from hairpin.track.importing.formats.cells import split_position
from hairpin.track.importing.formats.columns import find_columns, words_of
from hairpin.track.importing.formats.positions import could_be_degrees
from hairpin.track.importing.vocabulary import is_pit_name

Row = tuple[int, list[str]]
"""A line's number, and its cells."""

WKT_LINE = re.compile(r"(?:LINESTRING|POLYGON) ?Z? ?\(", re.IGNORECASE)
_WKT = re.compile(r"(?:MULTI)?(POINT|LINESTRING|POLYGON) ?Z? ?\(", re.IGNORECASE)


def position_column(rows: list[Row]) -> int | None:
    """The column in which most of these rows have a whole position, if there is one."""
    for index in range(min(500, len(rows[len(rows) // 2][1])) if rows else 0):
        found = [cells for _, cells in rows if split_position("".join(cells[index : index + 1]))]
        if len(found) > max(2, len(rows) / 2):
            return index
    return None


def split_column(
    rows: Iterable[Row], opening: list[Row], index: int, drawing: Drawing
) -> tuple[list[str], Iterator[Row]]:
    """The headings and the rows of data, with that column made into one for each coordinate."""
    cells = {number: "".join(row[index : index + 1]) for number, row in opening}
    samples = {number: parts for number in cells if (parts := split_position(cells[number]))}
    first, size = min(samples), max(map(len, samples.values()))
    width = len(dict(opening)[first])
    above = [row for number, row in opening if number < first and len(row) == width and row[index]]
    headings = above[-1] if above else [""] * width
    names = _coordinates(headings[index], cells[first], list(samples.values()), drawing)[:size]

    def split(row: list[str]) -> list[str]:
        cell = "".join(row[index : index + 1])
        parts = split_position(cell) or [cell]
        return [*row[:index], *[*parts, "", ""][:size], *row[index + 1 :]]

    data = ((number, split(row)) for number, row in rows if number >= first)
    return [*headings[:index], *names, *headings[index + 1 :]], data


def _coordinates(heading: str, cell: str, samples: list[list[str]], drawing: Drawing) -> list[str]:
    """Headings for the parts of a position."""
    lat_first, lon_first = ["lat", "lon", "height"], ["lon", "lat", "height"]
    words = words_of(heading.lower().replace("latl", "lat l").replace("lat", " lat"))
    if re.search("[NSW]", "".join(samples[0]).upper()):
        return lat_first if re.search("[NS]", samples[0][0].upper()) else lon_first
    if "lat" in (named := find_columns(words)):
        return lat_first if named["lat"].index < named["lon"].index else lon_first
    first, second = np.array([parts[:2] for parts in samples if parts[0][-1].isdigit()], float).T
    if not could_be_degrees(first[first != 0], second[first != 0]):
        return [f"{axis} ({words[-1]})" if _is_unit(words) else axis for axis in "xyz"]
    if _WKT.match(cell.strip()) or "x" in named or np.abs(first).max() > 90:
        return lon_first
    if np.abs(second).max() > 90:
        return lat_first
    # JSON's square brackets go with GeoJSON's order, and everything else with a map's.
    order = lon_first if cell.strip().startswith("[") else lat_first
    drawing.notes.append(
        f"each position was taken for {order[0]} then {order[1]}; if that is wrong, head the "
        f"column `{order[1]} {order[0]}`"
    )
    return order


def _is_unit(words: list[str]) -> bool:
    return bool(words and find_columns([f"x {words[-1]}", "y"]))


def read_wkt(rows: Iterable[Row]) -> Drawing:
    """Lines, polygons and named points, as QGIS and Google's My Maps export them."""
    shapes, name_column = [], None
    for number, cells in rows:
        if name_column is None and "name" in (lowered := [cell.lower() for cell in cells]):
            name_column = lowered.index("name")
        name = "" if name_column is None else "".join(cells[name_column : name_column + 1])
        for cell in cells:
            if kind := _WKT.match(cell.strip()):
                for run in re.findall(r"\(([^()]+)\)", cell):
                    shapes.append((kind[1].upper(), name, _wkt_points(run, number)))
    if not shapes:
        raise HairpinError("its lines are not in quotes", remedy="Put each one in double quotes.")
    is_global = any(
        could_be_degrees(*points[:, :2].T) for _, _, points in shapes if len(points) > 1
    )
    drawing = Drawing(Units.DEGREES if is_global else Units.METRES)
    for shape, name, points in shapes:
        rank = Rank.POSSIBLE if shape == "POLYGON" else Rank.TRACK
        drawing.add(Line(as_points(points, drawing.units), name, rank, False, is_pit_name(name)))
        if shape == "POINT" and name:
            drawing.landmarks.append(Landmark(name, *points[0, :2]))
    return drawing


def _wkt_points(run: str, line: int) -> np.ndarray:
    try:
        rows = [[*map(float, place.split()), math.nan][:3] for place in run.split(",")]
        return as_points(np.array(rows).reshape(len(rows), 3), Units.METRES, line)
    except ValueError:
        raise HairpinError(
            "this shape has a point that is not two or three numbers",
            line=line,
            remedy="Mend it, or export it again.",
        ) from None
