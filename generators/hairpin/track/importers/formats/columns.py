"""Working out from a table's headings which columns hold what, and in which units."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_METRES = {"m": 1.0, "metres": 1.0, "meters": 1.0, "km": 1000.0, "cm": 0.01, "mm": 0.001}
_METRES |= {"ft": 0.3048, "feet": 0.3048, "yd": 0.9144, "yards": 0.9144}
_FILLER = {*_METRES, "gps", "gnss", "deg", "degrees", "decimal", "dd", "wgs", "msl", "in"}
_FILLER |= {"pos", "position", "coord", "coordinate", "point", "world", "utm", "ref"}

# Where two columns could be the same thing, the earlier spelling wins: "lat" may be lateral g.
_SPELLINGS = {
    "lat": ("latitude", "breitengrad", "breite", "latitud", "latitudine", "lat"),
    "lon": ("longitude", "längengrad", "länge", "longitud", "longitudine", "lon", "lng", "long"),
    "x": ("x", "easting", "east"),
    "y": ("y", "northing", "north"),
    "z": ("z",),
    "height": ("height", "altitude", "elevation", "höhe", "altitud", "ele", "elev", "alt"),
    "width": ("width", "track width"),
    "right": ("w tr right", "width right", "right width"),
    "left": ("w tr left", "width left", "left width"),
    "lat side": ("n s", "ns"),
    "lon side": ("e w", "ew"),
}


@dataclass(frozen=True)
class Column:
    """Where a column is, and the metres in its unit if the heading gives one."""

    index: int
    metres: float | None = None


def find_columns(headings: Sequence[str]) -> dict[str, Column]:
    """The columns that matter, or nothing if these headings give no position.

    The keys are "lon" and "lat" or "x" and "y", then any other keys of _SPELLINGS.
    """
    meanings = [" ".join(w for w in _words(text) if w not in _FILLER) for text in headings[:500]]
    found = {}
    for role, spellings in _SPELLINGS.items():
        index = next((meanings.index(word) for word in spellings if word in meanings), None)
        if index is not None:
            found[role] = Column(index, unit_in(headings[index]))
    if "lat" in found and "lon" in found:
        return {role: found[role] for role in found if role not in ("x", "y", "z")}
    if "y" not in found and "z" in found:
        found["y"] = found.pop("z")  # As `track export` writes it
    if "height" in found:
        found.pop("z", None)
    if "x" in found and "y" in found:
        return {role: found[role] for role in found if role not in ("lat", "lon")}
    return {}


def unit_in(text: str) -> float | None:
    """The metres in the unit of length that a heading, or a cell under it, names."""
    return next((_METRES[word] for word in _words(text) if word in _METRES), None)


def _words(text: str) -> list[str]:
    spaced = re.sub("(?<=[a-z]{2})(?=[A-Z])", " ", text[:80])
    return re.findall(r"[^\W\d_]+", spaced.lower())
