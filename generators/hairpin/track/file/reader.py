"""Reading a track file, finding every mistake in its keys and values in one pass."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args

from hairpin.text import closest, did_you_mean, printable
from hairpin.toml import MAX_BYTES, Document, Place
from hairpin.track.file.keys import SECTION_KEYS, TRACK_KEYS
from hairpin.track.file.revs_keys import read_setup, read_signs
from hairpin.track.file.toml_text import parse_document
from hairpin.track.model import (
    DEFAULT_WIDTH,
    FORMAT,
    Kerbs,
    Origin,
    Overrides,
    Roadside,
    RoadsideKind,
    Section,
    Source,
    Track,
)
from hairpin.track.problems import Problem, TrackError

MAX_WRITTEN_SECTIONS = 1000
MAX_NUMBER = 10_000_000
MIN_POSITIVE = 0.000_001

_SHAPE_KEYS = ("straight", "left", "right", "radius")
KEYS = {"": TRACK_KEYS} | {name: key.keys for name, key in TRACK_KEYS.items() if key.keys}
_SYNONYMS = {"length": "straight", "rise": "climb", "title": "name", "y": "z"}
_SYNONYMS |= dict.fromkeys(("elevation", "altitude"), "height")
_TURN_WORDS = ("angle", "degrees", "turn", "bend", "direction")

_GUESSES = {name: key.guess for name, key in SECTION_KEYS.items() if key.guess is not None}

Choice = TypeVar("Choice", bound=str)


class Reading(NamedTuple):
    """As much of a track as could be understood, and what was wrong with the rest."""

    track: Track
    problems: list[Problem]
    has_whole_lap: bool
    """False if a section had to be left out, so that the lap's shape is unknown."""


def load_track(path: Path) -> Track:
    """Read a track file, or raise TrackError."""
    return parse_track(read_track_file(path), path)


def read_track_file(path: Path) -> bytes:
    """A file's bytes, stopping as soon as there are too many for a track."""
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        problem = Problem(f"cannot read it: {error.strerror}", "Check the path.", path)
        raise TrackError([problem]) from error


def parse_track(data: bytes | str, file: Path | None = None) -> Track:
    """Read a track file's contents, or raise TrackError."""
    reading = read_leniently(data.encode() if isinstance(data, str) else data, file)
    if errors := [problem for problem in reading.problems if not problem.is_warning]:
        raise TrackError(errors)
    return reading.track


def read_leniently(data: bytes, file: Path | None) -> Reading:
    """Read on past mistakes. Raises TrackError only if this is not TOML of a known format."""
    document = parse_document(data, file)
    _check_format(document)
    problems: list[Problem] = []
    top = _Table("", document.values, document.places["", 0], problems)
    origin = top.table("origin", document)
    source = top.table("source", document)
    revs = top.table("revs", document)
    sections = [_section(table) for table in top.tables("section", document)]
    track = Track(
        name=top.text("name") or (file.stem if file else "Untitled"),
        sections=tuple(section for section in sections if section),
        width=top.positive("width") or DEFAULT_WIDTH,
        credit=top.text("credit"),
        start_line=top.number("start_line"),
        lap_time=top.positive("lap_time"),
        scenery=_scenery(top),
        origin=Origin(*(origin.number(key) or 0.0 for key in KEYS["origin"])),
        source=_source(source) if source.values else None,
        revs=read_setup(revs.values, revs.complain),
        place=top.place,
    )
    return Reading(track, problems, bool(sections) and None not in sections)


def _check_format(document: Document) -> None:
    version = document.values.get("format", FORMAT)
    if type(version) is int and 1 <= version <= FORMAT:
        return
    if type(version) is int and version > FORMAT:
        cause = f"it is in format {version}, and this release reads up to format {FORMAT}"
        remedy = "Upgrade Hairpin."
    else:
        cause, remedy = f"{_show(version)} is not a format", f"Write `format = {FORMAT}`, unquoted."
    raise TrackError([Problem.at(document.places["", 0], "format", cause=cause, remedy=remedy)])


def _source(table: "_Table") -> Source:
    def lap(key: str, pair: str) -> tuple[tuple[float, float], ...]:
        points = table.values.get(key, [])
        if not isinstance(points, list) or not all(map(_is_point, points)) or 0 < len(points) < 3:
            table.complain(key, f"`{key}` is not a lap", f"List three or more [{pair}] pairs.")
            points = []
        return tuple((float(x), float(z)) for x, z in points)

    return Source(table.text("file"), lap("points", "x, z"), lap("degrees", "latitude, longitude"))


def _is_point(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(_is_number, value))


def _section(table: "_Table") -> Section | None:
    auto = {key for key in _GUESSES if str(table.values.get(key)).lower() == "auto"}
    table.values |= {key: _GUESSES[key] for key in auto}
    shape = {key: table.positive(key) or 0.0 for key in _SHAPE_KEYS if key in table.values}
    climbs, heights = table.numbers("climb"), table.numbers("height")
    if len(heights) > 1 and any(climbs):
        cause = "this section has both a list of heights and a `climb`"
        table.complain("climb", cause, "Remove one of them.")
    section = Section(
        name=table.text("name"),
        straight=shape.get("straight", 0.0),
        angle=shape.get("right", 0.0) - shape.get("left", 0.0),
        radius=shape.get("radius", 0.0),
        climbs=climbs if any(climbs) else (),
        heights=heights,
        width=table.positive("width"),
        auto=frozenset("angle" if key in ("left", "right") else key for key in auto),
        overrides=Overrides(
            line=table.numbers("line"),
            speed_mph=table.positive("speed_mph"),
            braking=table.positive("braking"),
            kerbs=table.choice("kerbs", get_args(Kerbs)),
            boards=table.flag("boards"),
            roadside=_roadside(table),
            signs=read_signs(table.values.get("signs"), table.complain),
        ),
        place=table.place,
    )
    return section if _has_one_shape(table) and all(shape.values()) else None


def _scenery(top: "_Table") -> str | None:
    """Only a plain name, because it is made into the name of a file."""
    name = top.text("scenery").lower()
    if name and not re.fullmatch(r"[a-z0-9_-]{1,40}", name):
        cause = f"{_show(name)} is not the name of a set of scenery"
        top.complain("scenery", cause, 'Use one word, such as "forest".')
        return None
    return name or None


def _roadside(table: "_Table") -> Roadside | None:
    sides = table.values.get("roadside", {})
    if isinstance(sides, str):
        sides = {"left": sides, "right": sides}
    if not isinstance(sides, dict) or not sides.keys() <= {"left", "right"}:
        remedy = 'Write it as `roadside = { left = "trees", right = "stand" }`.'
        table.complain("roadside", "`roadside` has only `left` and `right`", remedy)
        return None
    kinds, chosen = get_args(RoadsideKind), {}
    for side, value in sides.items():
        word = str(value).lower()[:40]
        if word in kinds:
            chosen[side] = kinds[kinds.index(word)]
            continue
        remedy = did_you_mean(word, kinds, '"') or f"Choose from {', '.join(kinds)}."
        table.complain("roadside", f"{_show(value)} cannot stand on the {side}", remedy)
    return Roadside(**chosen) if chosen else None


def _has_one_shape(table: "_Table") -> bool:
    kinds = [key for key in ("straight", "left", "right") if key in table.values]
    if not kinds:
        cause = "this section is neither a straight nor a bend"
        table.complain("", cause, "Give it `straight`, or `left` or `right` with a `radius`.")
    elif len(kinds) > 1:
        cause = f"this section has both `{kinds[0]}` and `{kinds[1]}`"
        table.complain(kinds[1], cause, "Remove one, or put [[section]] between them.")
    elif kinds == ["straight"] and "radius" in table.values:
        cause = "a straight has no `radius`"
        table.complain("radius", cause, "Remove it, or make this a bend with `left` or `right`.")
    elif kinds != ["straight"] and "radius" not in table.values:
        table.complain(kinds[0], "this bend has no `radius`", "Add one, in metres.")
    else:
        return True
    return False


def _show(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return f"{value!r:.40}" if isinstance(value, str) else f"{value!s:.40}".lower()


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= MAX_NUMBER


class _Table:
    """One table's values. Asking for one of the wrong kind notes a problem and gives none."""

    def __init__(
        self, name: str, values: dict[str, Any], place: Place, problems: list[Problem]
    ) -> None:
        self._problems = problems
        self._spellings: dict[str, str] = {}
        lines = dict(place.keys)
        self.place = Place(place.file, place.line, lines)
        self.values = {key: value for key, value in values.items() if key in KEYS[name]}
        for key in values:
            if key not in KEYS[name] and (meant := self._unknown(name, key)):
                # Go on as if it were spelt right, so that one slip makes one message.
                self.values.setdefault(meant, values[key])
                self._spellings.setdefault(meant, key)
                lines.setdefault(meant, place.line_of(key) or 1)

    def _unknown(self, table: str, key: str) -> str | None:
        """Report a key that does not belong here, and return the one that was meant."""
        home = next((name for name, keys in KEYS.items() if key in keys), None)
        meant = None
        if _SYNONYMS.get(key) in KEYS[table]:
            meant = _SYNONYMS[key]
        elif home is None and key not in _TURN_WORDS:
            meant = closest(key, KEYS[table])
        if meant:
            remedy = f"Did you mean `{meant}`?"
        elif table == "section" and key in _TURN_WORDS:
            remedy = "Give a bend's degrees as `left` or `right`."
        elif home == "":
            remedy = "It is for the whole track: move it to the top of the file."
        elif home:
            remedy = f"Move it below {'[[section]]' if home == 'section' else f'[{home}]'}."
        else:
            remedy = f"The keys here are {', '.join(KEYS[table])}."
        self.complain(key, f"unknown key `{repr(key[:40])[1:-1]}`", remedy)
        return meant

    def complain(self, key: str, cause: str, remedy: str) -> None:
        self._problems.append(Problem.at(self.place, key, cause=cause, remedy=remedy))

    def _reject(self, key: str, wanted: str) -> None:
        self.complain(key, f"`{key}` is {_show(self.values[key])}", f"Make it {wanted}.")

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if isinstance(value, str):
            return printable(unicodedata.normalize("NFC", value)).strip()
        self._reject(key, "text in double quotes")
        return ""

    def flag(self, key: str) -> bool | None:
        value = self.values.get(key)
        if value is None or isinstance(value, bool):
            return value
        self._reject(key, "true or false, without quotes")
        return None

    def choice(self, key: str, choices: Sequence[Choice]) -> Choice | None:
        chosen = next((c for c in choices if c == str(self.values.get(key, "")).lower()), None)
        if chosen is None and key in self.values:
            self._reject(key, "one of " + ", ".join(f'"{choice}"' for choice in choices))
        return chosen

    def number(self, key: str) -> float | None:
        if key not in self.values:
            return None
        if _is_number(self.values[key]):
            return float(self.values[key])
        or_auto = ', or "auto"' if key in _GUESSES else ""
        is_numeric = type(self.values[key]) in (int, float)
        wanted = (
            f"a number up to {MAX_NUMBER:,}" if is_numeric else "a number, without quotes or a unit"
        )
        self._reject(key, wanted + or_auto)
        return None

    def positive(self, key: str) -> float | None:
        value = self.number(key)
        if value is None or value >= MIN_POSITIVE:
            return value
        other = {"left": "right", "right": "left"}.get(key)
        self._reject(key, "more than 0" + (f", and use `{other}` to turn {other}" if other else ""))
        return None

    def numbers(self, key: str) -> tuple[float, ...]:
        value = self.values.get(key, [])
        values = value if isinstance(value, list) else [value]
        if all(map(_is_number, values)):
            return tuple(map(float, values))
        self._reject(key, "a number of metres, or a list of them")
        return ()

    def _child(self, key: str, index: int, values: dict[str, Any], document: Document) -> "_Table":
        fallback = Place(self.place.file, self.place.line_of(key))
        place = document.places.get((self._spellings.get(key, key), index), fallback)
        return _Table(key, values, place, self._problems)

    def table(self, key: str, document: Document) -> "_Table":
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            self._reject(key, f"a table that starts with [{key}]")
            values = {}
        return self._child(key, 0, values, document)

    def tables(self, key: str, document: Document) -> list["_Table"]:
        values = self.values.get(key, [])
        if not isinstance(values, list) or not all(isinstance(item, dict) for item in values):
            self._reject(key, f"a list of tables, each starting with [[{key}]]")
        elif not values:
            self.complain(key, "it has no sections", "`hairpin track new` writes an example.")
        elif len(values) > MAX_WRITTEN_SECTIONS:
            cause = f"it has {len(values):,} sections, and the limit is {MAX_WRITTEN_SECTIONS:,}"
            self.complain(key, cause, "Use fewer and longer ones.")
        else:
            return [self._child(key, i, item, document) for i, item in enumerate(values)]
        return []
