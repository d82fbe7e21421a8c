"""Racelogic's VBO, which counts in minutes of arc with west positive."""

import math
import re

from hairpin.errors import HairpinError
from hairpin.track.importing import limits
from hairpin.track.importing.drawing import Drawing, Fix, Landmark, Line, Units, as_points

_PART = re.compile(r"\[([a-z ]+)\]", re.IGNORECASE)
_GATE = re.compile(r"(?:start|finish)\S*\s+([-+]?[\d.,]+)\s+([-+]?[\d.,]+)\s", re.IGNORECASE)
_CIRCUIT = re.compile(r"(?:circuit|track|venue)(?: name)?[ \t]*[ \t:=][ \t]*(.+)", re.IGNORECASE)
_TITLED = ("circuit details", "session data", "comments")
_FEWEST_SATELLITES = 3
_SATELLITE_BITS = 0x3F
"""The two bits above these flag a brake trigger and differential GPS."""


def is_vbo(opening: str) -> bool:
    """Whether a file that starts like this is a VBO log."""
    return "[column names]" in opening.lower()


def read_vbo(text: str) -> Drawing:
    """The lap timer's start line is a landmark."""
    limits.refuse_beyond(max(text.count("\n"), text.count("\r")), limits.MAX_POINTS, "rows")
    drawing = Drawing(Units.DEGREES)
    part = ""
    names: list[str] = []
    fixes = []
    gate_places: list[Fix] = []
    lines = re.split(r"\r\n?|\n", text.rstrip())
    for number, line in enumerate(map(str.strip, lines), 1):
        if heading := _PART.fullmatch(line):
            part = heading[1].lower()
        elif part == "column names" and line:
            names = line.lower().split()
        elif part == "laptiming" and (gate := _GATE.match(line)):
            orders = ("long", "lat"), ("lat", "long")
            ends = (_fix(dict(zip(order, gate.groups(), strict=True)), number) for order in orders)
            gate_places = gate_places or list(filter(None, ends))
        elif part in _TITLED and (title := _CIRCUIT.match(line)):
            drawing.name = drawing.name or title[1]
        elif part == "data" and line:
            cells = line.split()
            if number == len(lines) and len(line) < len(lines[-2].strip()) - 1:
                drawing.mark_cut_off(number)
            elif fix := _fix(dict(zip(names, cells, strict=False)), number):
                fixes.append(fix)
    if gate_places and fixes:  # Lap timers differ about which coordinate comes first
        middle = fixes[len(fixes) // 2][:2]
        start = min(gate_places, key=lambda place: math.dist(place[:2], middle))
        drawing.landmarks.append(Landmark("Start", *start[:2]))
    drawing.add(Line(as_points(fixes, Units.DEGREES), is_driven=True))
    return drawing


def _fix(cells: dict[str, str], line: int) -> Fix | None:
    def number(*names: str, missing: str = "") -> float:
        text = next((cells[name] for name in names if name in cells), missing)
        try:
            return float(text.replace(",", "."))
        except ValueError:
            cause = f"{text[:30]!r}, not a number" if text else "missing"
            raise HairpinError(
                f"this row's `{names[0]}` is {cause}",
                line=line,
                remedy="Check it against [column names], and mend or remove it.",
            ) from None

    if number("sats", "satellites", missing="9") % (_SATELLITE_BITS + 1) < _FEWEST_SATELLITES:
        return None
    west, north = number("long", "longitude", "lon", "lng"), number("lat", "latitude")
    return -west / 60, north / 60, number("height", "altitude", "alt", missing=str(math.nan))
