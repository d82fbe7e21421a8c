"""The choices that an import takes. Every default is meant to work untuned."""

from dataclasses import dataclass
from pathlib import Path

MIN_BUDGET = 4
MOST_LONG_SECTIONS = 400
"""In a circuit for time trials only. The engine needs a few more, to divide the longest."""
MAX_GAP = 50.0
WIDEST_GAP = 100_000
"""The most that `max_gap` may be."""


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """Lengths are in metres."""

    sections: int | None = None
    """The closest fit with at most this many. None takes the fewest that fit closely."""
    trial: bool = False
    """Allow more sections than a race can have, as a lap too long to race always may."""
    loop: str | None = None
    """Which of a file's loops, by its number in the list or by a name on it."""
    other_edge: Path | None = None
    """A second file. Each then holds one edge of the road."""
    reverse: bool = False
    mirror: bool = False
    """Swap north and south, for a file whose axes are the other way round."""
    flatten: bool = False
    heights: Path | None = None
    """Another file of the same lap, to take the heights from."""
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
