"""Working out from a table's headings which columns hold what, and in which units."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

_METRES = {"m": 1.0, "metres": 1.0, "meters": 1.0, "metre": 1.0, "meter": 1.0}
_METRES |= {"km": 1000.0, "kilometres": 1000.0, "kilometers": 1000.0, "dm": 0.1, "cm": 0.01}
_METRES |= {"centimetres": 0.01, "centimeters": 0.01, "mm": 0.001, "millimetres": 0.001}
_METRES |= {"millimeters": 0.001, "ft": 0.3048, "feet": 0.3048, "foot": 0.3048, "yd": 0.9144}
_METRES |= {"yards": 0.9144, "inch": 0.0254, "inches": 0.0254, "mi": 1609.344, "miles": 1609.344}

DEGREES_AND_MINUTES = -1.0
"""In place of a unit's size: NMEA's way, in which 5230.6 is 52 degrees and 30.6 minutes."""
ARC_MINUTE = 1 / 60
SEMICIRCLE = 180 / 2**31
_DEGREES = dict.fromkeys(("deg", "degree", "degrees", "dd"), 1.0)
_DEGREES |= dict.fromkeys(("rad", "radian", "radians"), 180 / math.pi)
_DEGREES |= dict.fromkeys(("semicircle", "semicircles"), SEMICIRCLE)
_DEGREES |= dict.fromkeys(("min", "mins", "minutes", "arcmin", "arcminutes"), ARC_MINUTE)
_DEGREES |= dict.fromkeys(("sec", "seconds", "arcsec", "arcseconds"), 1 / 3600)
_DEGREES |= dict.fromkeys(("ddmm", "dddmm", "nmea"), DEGREES_AND_MINUTES)
_DEGREES |= {"mas": 1 / 3_600_000, "microdegrees": 1e-6, "udeg": 1e-6}
_DEGREES |= {"e5": 1e-5, "e6": 1e-6, "e7": 1e-7}

_FILLER = {*_METRES, *_DEGREES, "gps", "gnss", "decimal", "dms", "mmmm", "wgs", "msl", "in"}
_FILLER |= {"pos", "position", "coord", "coordinate", "point", "world", "utm", "ref", "car"}
_FILLER |= {"loc", "location", "vehicle", "enhanced"}
_PREFIX = "(?:world|car|gps|pos(?:ition)?|coord(?:inate)?|loc(?:ation)?)"
_RUN_TOGETHER = re.compile(
    rf"{_PREFIX}*([xyz]|lat(?:itude)?|lon(?:g|gitude)?|lng|alt(?:itude)?){_PREFIX}?"
)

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
    "lat side": ("n s", "ns", "lat dir", "latitude direction", "lat hemisphere"),
    "lon side": ("e w", "ew", "lon dir", "longitude direction", "lon hemisphere"),
}
_AXES = frozenset(
    word for role in ("lat", "lon", "x", "y", "z", "height") for word in _SPELLINGS[role]
)
_AXES -= {"east", "north"}
_NOT_PLACES = {"acc", "accel", "acceleration", "g", "force", "gforce", "vel", "velocity", "speed"}
_NOT_PLACES |= {"gyro", "rate", "angular", "rotation", "mag", "dir", "forward", "normal", "slip"}
_NOT_PLACES |= {"error", "accuracy", "std", "sigma", "orientation", "quat", "wind", "gravity"}
_POINTING = {"east", "north", "south", "up"}
"""Words that say which way x, y or z points."""
_WHEELS = {"tyre", "tire", "wheel", "contact", "front", "rear", "camera", "head"}
_PLACE = re.compile(r"pos|coord|loc|world|cent(er|re)|mid", re.IGNORECASE)
_EDGES = {
    ((one,), (other,))
    for one, other in (("left", "right"), ("l", "r"), ("inner", "outer"), ("inside", "outside"))
}
_LOGGED = {"time", "timestamp", "date", "utc", "lap", "speed", "velocity", "rpm", "throttle"}


@dataclass(frozen=True)
class Column:
    """Where a column is, and the metres or degrees in its unit if the heading gives one."""

    index: int
    unit: float | None = None


def find_columns(headings: Sequence[str]) -> dict[str, Column]:
    """The columns that matter, or nothing if these headings give no position.

    The keys are "lon" and "lat" or "x" and "y", then any other keys of _SPELLINGS. If the table has
    both edges of the road, those are the left's, and the right's have "other " before them.
    """
    meanings = [_meaning(text) for text in headings[:500]]
    if found := _roles([" ".join(words) for words in meanings], headings):
        return found
    groups = {
        qualifier: found
        for qualifier in dict.fromkeys(map(_qualifier, meanings))
        if qualifier and (found := _roles(_without(qualifier, meanings), headings))
    }
    for one, other in permutations(groups, 2):
        if (tuple(one - other), tuple(other - one)) in _EDGES and not one & _WHEELS:
            axes = {
                role: column
                for role, column in groups[other].items()
                if column != groups[one].get(role)
            }
            return groups[one] | {f"other {role}": column for role, column in axes.items()}

    def is_place(qualifier: frozenset[str]) -> bool:
        first = next(iter(groups[qualifier].values()))
        return "lat" in groups[qualifier] or bool(_PLACE.search(headings[first.index]))

    places = list(filter(is_place, groups)) or (list(groups) if len(groups) == 1 else [])
    return groups[min(places, key=lambda each: (bool(each & _WHEELS), len(each)))] if places else {}


def _meaning(heading: str) -> list[str]:
    words = [word for word in words_of(heading) if word not in _FILLER]
    is_lettered = {"x", "y", "z"}.intersection(words)
    return [word for word in words if not (is_lettered and word in _POINTING)]


def _qualifier(words: list[str]) -> frozenset[str]:
    """The other words in the heading of an axis, unless they make it something besides a place."""
    others = frozenset(words) - _AXES
    return others if len(others) < len(words) and not others & _NOT_PLACES else frozenset()


def _without(qualifier: frozenset[str], meanings: list[list[str]]) -> list[str]:
    return [
        " ".join(word for word in words if word not in qualifier or not qualifier <= set(words))
        for words in meanings
    ]


def _roles(meanings: list[str], headings: Sequence[str]) -> dict[str, Column]:
    found = {}
    for role, spellings in _SPELLINGS.items():
        index = next((meanings.index(word) for word in spellings if word in meanings), None)
        if index is not None:
            found[role] = Column(index, unit_in(headings[index], role))
    if "lat" in found and "lon" in found:
        return {role: found[role] for role in found if role not in ("x", "y", "z")}
    if "y" not in found and "z" in found:
        found["y"] = found.pop("z")  # As a simulator or `track export` writes it
    if "x" in found and "y" in found:
        return {role: found[role] for role in found if role not in ("lat", "lon")}
    return {}


def unit_in(text: str, role: str) -> float | None:
    """The size of the unit that a heading, or a cell under it, names."""
    units = _DEGREES if role.endswith(("lat", "lon")) else _METRES
    words = words_of(text)
    if words[-1:] == ["in"]:
        words.append("inch")
    # "1e-7 deg" is not degrees, and "m_position_x_cm" is not metres.
    sizes = [units[word] for word in words if word in units]
    return next((size for size in sizes if size != 1), 1.0 if sizes else None)


def is_logged(headings: Sequence[str]) -> bool:
    """Whether a table with these headings was recorded in a moving car."""
    return any(_LOGGED.intersection(words_of(text)) for text in headings[:500])


def words_of(text: str) -> list[str]:
    """The words of a heading, in lower case, however they are joined."""
    spaced = re.sub("(?<=[a-z]{2})(?=[A-Z])", " ", text[:80]).lower()
    spaced = re.sub(r"(?:1e-?|10\^-?|(?<=deg)e|(?<=lat)e|(?<=tude)e)([567])\b", r" e\1", spaced)
    words = re.findall(r"(?<![a-z])e[567](?!\d)|[^\W\d_]+", spaced)
    return [found[1] if (found := _RUN_TOGETHER.fullmatch(word)) else word for word in words]
