"""The most that an imported file may hold. Each is far beyond a day's log of 200,000 points."""

from hairpin.errors import HairpinError

MAX_BYTES = 200_000_000
"""Of a file, and of what it expands to if it is compressed."""
MAX_FIT_BYTES = 20_000_000
MAX_LINKS = 100
"""Files that a KML file leads to."""
MAX_SHAPES = 200_000
"""Elements of an SVG, counting again those that a `use` repeats."""
MAX_PATH_CHARACTERS = 20_000_000
MAX_STYLE_SHEET = 1_000_000
MAX_POINTS = 2_000_000
MAX_TILE_CELLS = 100_000_000
MAX_LINES = 100_000
MAX_ELEMENTS = 10_000_000
"""XML elements, or JSON values."""
MAX_ROW = 100_000
"""Characters in one row of a table."""
MAX_NESTING = 100
MAX_SITES = 200
"""Places, far apart, that one file covers."""
MAX_METRES = 20_000_000
"""Of all the lines at one place together."""


def refuse_beyond(count: float, limit: int, what: str, line: int | None = None) -> None:
    """Raise if a count is over its limit."""
    if count > limit:
        raise HairpinError(
            f"it has more than {limit:,} {what}, which is the limit",
            line=line,
            remedy="Export only the circuit, or only a few laps of it.",
        )
