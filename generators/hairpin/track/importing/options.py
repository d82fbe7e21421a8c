"""The choices that an import takes. Every default is meant to work untuned."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hairpin.errors import UsageError

MIN_BUDGET = 4
MOST_LONG_SECTIONS = 400
"""In a circuit for time trials only. The engine needs a few more, to divide the longest."""
MAX_GAP = 50.0
WIDEST_GAP = 100_000
"""The most that `max_gap` may be."""
DIRECTIONS = ("clockwise", "anticlockwise")

Answer = Mapping[str, str | bool]
"""Some fields of `ImportOptions`, by name."""


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """Lengths are in metres."""

    sections: int | None = None
    """The closest fit with at most this many. None takes the fewest that fit closely."""
    trial: bool = False
    """Allow more sections than a race can have, as a lap too long to race always may."""
    loop: str | None = None
    """Which of a file's loops, by its number in the list or by a name on it."""
    others: tuple[Path, ...] = ()
    """More files of the same circuit: the road's other edge, or further logs."""
    reverse: bool = False
    direction: str | None = None
    """Which way the real lap runs: one of DIRECTIONS."""
    mirror: bool | None = None
    """Whether to swap north and south. None goes by what the file shows."""
    flatten: bool = False
    heights: Path | None = None
    """A terrain tile, or another file of the same lap, to take the heights from."""
    start: str | None = None
    """The start line: metres on from the lap's first point, a place "lat,lon", or a name."""
    scale: float = 1.0
    length: float | None = None
    """The lap's length before `scale`. A drawing needs it."""
    max_gap: float | None = None
    """The widest gap to bridge with a straight line."""
    columns: tuple[str, ...] = ()
    """What a table's columns hold, in order, in place of its headings."""
    width: float | None = None
    name: str | None = None
    credit: str | None = None

    @property
    def files(self) -> list[Path]:
        """What an import reads besides its source."""
        return [*self.others, *filter(None, [self.heights])]


_KEYS: dict[type, tuple[str, tuple[str, ...]]] = {
    str: ("text", ("loop", "direction", "start", "name", "credit", "columns")),
    Path: ("a file's name", ("heights",)),
    list: ("a list of files' names", ("others",)),
    float: ("a number", ("length", "scale", "max_gap", "width")),
    int: ("a whole number", ("sections",)),
    bool: ("true or false", ("reverse", "mirror", "flatten", "trial")),
}
KEYS = {key: kind for kind, (_, keys) in _KEYS.items() for key in keys}
"""The keys that a project may give beside a track's `source`, and their types."""


def options_from(table: Mapping[str, object], folder: Path) -> ImportOptions:
    """The options in a table of a project's `tracks`. Files are named from `folder`."""
    fields: dict[str, Any] = {}
    for key, value in table.items():
        if key not in KEYS:
            raise UsageError(f"a track has no key {key!r}", remedy=f"Use {', '.join(KEYS)}.")
        kind = KEYS[key]
        allowed = {float: (int, float), Path: (str,)}.get(kind, (kind,))
        if type(value) not in allowed + (int, float) * (key in ("loop", "start")):
            raise UsageError(f"a track's {key} must be {_KEYS[kind][0]}, not {value!r}")
        fields[key] = folder / str(value) if kind is Path else kind(value)
    fields["others"] = tuple(folder / str(name) for name in fields.get("others", ()))
    if "columns" in fields:
        fields["columns"] = tuple(fields["columns"].split(","))
    return ImportOptions(**fields)


def as_flags(answer: Answer) -> str:
    """An answer as `hairpin track import` takes it."""
    return " ".join(
        f"--{key} {value}" if isinstance(value, str) else f"--{'no-' * (not value)}{key}"
        for key, value in answer.items()
    )


def as_keys(answer: Answer) -> str:
    """An answer as a project's `tracks` takes it."""
    return ", ".join(f"{key} = {json.dumps(value)}" for key, value in answer.items())
