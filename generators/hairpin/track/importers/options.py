"""The choices that an import takes. Every default is meant to work untuned."""

from dataclasses import dataclass

MIN_BUDGET = 4
MAX_GAP = 50.0


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """Lengths are in metres."""

    sections: int | None = None
    """The closest fit with at most this many. None takes the fewest that fit closely."""
    loop: str | None = None
    """Which of a file's loops, by its number in the list or by a name on it."""
    reverse: bool = False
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
