"""Every key of a track file, declared once: for the reader, and for forms that edit them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from hairpin.track.course import limits
from hairpin.track.model import DEFAULT_WIDTH, FORMAT, Kerbs, RoadsideKind


@dataclass(frozen=True)
class Key:
    """What one key holds. "data" is a structure that only its own reader understands."""

    kind: Literal["number", "numbers", "text", "flag", "choice", "table", "tables", "data"]
    """"numbers" is one number or a list of them."""
    help: str
    unit: str = ""
    least: float | None = None
    """The range of a sound track. Other keys may narrow it, as `check` then says."""
    most: float | None = None
    choices: tuple[str, ...] = ()
    default: float | None = None
    guess: float | None = None
    """If it may be "auto", the value that the closure solver starts from."""
    keys: Mapping[str, "Key"] | None = None
    """Those of a table."""


_WIDTHS = (limits.MIN_WIDTH, limits.MAX_WIDTH)

_SIDES = {
    side: Key("choice", f"On the {side}.", choices=get_args(RoadsideKind))
    for side in ("left", "right")
}

SECTION_KEYS = {
    "name": Key("text", "What pictures and messages call it."),
    "straight": Key("number", "The length of a straight.", "m", 0, guess=150.0),
    "left": Key("number", "How far a left bend turns.", "degrees", 0, guess=90.0),
    "right": Key("number", "How far a right bend turns.", "degrees", 0, guess=90.0),
    "radius": Key("number", "Of a bend's centre line.", "m", limits.MIN_RADIUS, guess=60.0),
    "height": Key(
        "numbers",
        "The height at its start. A list gives the start of each of as many equal parts.",
        "m",
    ),
    "climb": Key(
        "numbers", "The height gained; negative falls. A list shares it equally.", "m", guess=0.0
    ),
    "width": Key("number", "In place of the track's. The road eases in and out.", "m", *_WIDTHS),
    "line": Key(
        "numbers",
        "The racing line, right of centre at the middle. A list is spread from entry to exit.",
        "m",
    ),
    "speed_mph": Key("number", "The fastest class's limit through it.", "mph", *limits.SPEEDS_MPH),
    "braking": Key("number", "How far before it the braking starts.", "m", *limits.BRAKING),
    "kerbs": Key("choice", "Which edges have kerbs.", choices=get_args(Kerbs)),
    "boards": Key("flag", "Whether three boards warn of this bend."),
    "roadside": Key("table", "What stands beside it, in place of the scenery's own.", keys=_SIDES),
    "signs": Key("data", "The signs beside it in Revs."),
}

ORIGIN_KEYS = {
    "x": Key("number", "East of the map's origin.", "m", default=0),
    "z": Key("number", "North of the map's origin.", "m", default=0),
    "height": Key("number", "Its height, unless a section has one.", "m", default=0),
    "heading": Key("number", "Its compass bearing.", "degrees", default=0),
}

SOURCE_KEYS = {
    "file": Key("text", "The name of the file that was imported."),
    "points": Key("data", "Its lap, as [x, z] pairs."),
    "degrees": Key("data", "The [latitude, longitude] of a few of those, evenly spread."),
}

REVS_KEYS = {
    "gears": Key("numbers", "The ratios of first gear to fifth.", "", 20, 160),
    "power": Key("numbers", "The power in first gear to fifth.", "", 20, 255),
    "pace": Key("numbers", "Rivals' speed as Novice, Amateur and Professional.", "", 80, 160),
    "qualifying": Key("numbers", "The times to beat for Amateur and Professional.", "s", 1, 599),
    "clock_trim": Key(
        "number", "The clock counts a frame twice after this many.", "frames", 1, 254
    ),
    "fixed_start_line": Key("flag", "Keep the start line where it is, even if the grid bends."),
}

TRACK_KEYS = {
    "format": Key("number", "The file's format.", "", 1, FORMAT, default=FORMAT),
    "name": Key("text", "The circuit's name. The game shows 26 characters of it."),
    "width": Key("number", "Of the road.", "m", *_WIDTHS, default=DEFAULT_WIDTH),
    "credit": Key("text", "Whose work it is. Pictures show it."),
    "start_line": Key("number", "From the start of the first section.", "m", 0),
    "lap_time": Key("number", "For the fastest class. It scales every speed.", "s", 0),
    "scenery": Key("text", "The name of a set of sky, horizon and roadside objects."),
    "origin": Key("table", "Where the first section starts.", keys=ORIGIN_KEYS),
    "source": Key("table", "What it was imported from, and where that is.", keys=SOURCE_KEYS),
    "revs": Key("table", "Settings for Revs, in that game's units.", keys=REVS_KEYS),
    "section": Key("tables", "Straights and bends, in driving order.", keys=SECTION_KEYS),
}
