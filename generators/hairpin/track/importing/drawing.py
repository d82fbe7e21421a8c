"""What every format is read into: lines, and names for places along them."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

import numpy as np
from numpy.typing import ArrayLike

from hairpin.errors import HairpinError, UsageError
from hairpin.track.importing import limits
from hairpin.track.importing.fit.polyline import Floats

HEIGHT = 2
"""The column of heights, after x and z. NaN stands for an unknown one."""

Fix = tuple[float, float, float]
"""A longitude, a latitude and a height."""


class Units(Enum):
    """What x and z are measured in."""

    DEGREES = auto()
    """x is longitude and z is latitude."""
    METRES = auto()
    UNKNOWN = auto()


class Rank(IntEnum):
    """How likely a line is to be racetrack. A rank is searched only if those above have no loop."""

    TRACK = 0
    POSSIBLE = 1
    UNLIKELY = 2


@dataclass(frozen=True, eq=False)
class Line:
    """A way, a logged track or a drawn path."""

    points: Floats
    name: str = ""
    rank: Rank = Rank.TRACK
    is_one_way: bool = False
    is_pit_lane: bool = False
    is_driven: bool = False
    """Whether a logger recorded it, as times or speeds show, so that it is a racing line."""
    width: float | None = None
    widths: Floats | None = None
    """The road's width in metres at each point, NaN where it is not known."""
    tags: Mapping[str, str] = field(default_factory=dict)
    """OpenStreetMap's, with its "role" in a circuit's relation."""
    relations: tuple[str, ...] = ()
    """The names of the circuits' relations that it is in. One with no name gives its number."""
    stroke: float = 0.0
    """How thickly a drawing strokes it, in the drawing's units."""
    file: int = 0
    """Which of several files it is from."""

    @property
    def is_mapped(self) -> bool:
        """Whether it is a road's middle on a map, and so neither a log nor the road's edge."""
        return bool(self.relations) or ("highway" in self.tags and self.tags.get("area") != "yes")


@dataclass(frozen=True)
class Landmark:
    """A named point, which may be a corner or the start line."""

    name: str
    x: float
    z: float
    is_vertex: bool = False
    """Whether it is one of a line's own points, which loggers often name just to number them."""


@dataclass
class Drawing:
    """A file's contents."""

    units: Units
    name: str = ""
    credit: str = ""
    lines: list[Line] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the reader left out or had to assume."""
    lacking: HairpinError | None = None
    """Why the file may not hold the whole circuit."""
    is_cut_off: bool = False
    is_mirrored: bool | None = False
    """Whether its second axis points south. None if nothing in the file shows."""
    mirror_evidence: str = ""
    _point_count: int = 0

    def lack(self, cause: str, remedy: str, line: int | None = None) -> None:
        """Note that part of the file is missing."""
        self.lacking = self.lacking or HairpinError(cause, line=line, remedy=remedy)
        self.notes.append(f"{cause}. {remedy}")

    def mark_cut_off(self, line: int | None = None) -> None:
        """Note that the file stops short, as a log does when its logger loses power."""
        self.is_cut_off = True
        remedy = "Export it again, or use a log that has a whole lap."
        self.lacking = HairpinError("it is cut off", line=line, remedy=remedy)
        self.notes.append("it is cut off, and was read as far as it goes")

    @contextlib.contextmanager
    def explaining(self) -> Iterator[None]:
        """Put a failure to find a lap down to what the file lacks, if it lacks anything."""
        try:
            yield
        except HairpinError as error:
            if self.lacking is None or isinstance(error, UsageError):
                raise
            cause, line, remedy = self.lacking.cause, self.lacking.line, self.lacking.remedy
            raise HairpinError(f"{cause}, and {error.cause}", line=line, remedy=remedy) from error

    def add(self, line: Line) -> None:
        """Keep a line, if it has any length, and hold the file to its limits."""
        self._point_count += len(line.points)
        limits.refuse_beyond(self._point_count, limits.MAX_POINTS, "points")
        limits.refuse_beyond(len(self.lines) + 1, limits.MAX_LINES, "lines")
        if len(line.points) > 1:
            self.lines.append(line)


def as_points(rows: ArrayLike, units: Units, line: int | None = None) -> Floats:
    """Rows of x, z and height as an array, once they are known to be possible places."""
    points = np.asarray(rows, dtype=float).reshape(-1, 3)
    reach = (360, 90) if units is Units.DEGREES else (1e9, 1e9)
    wrong = ~(np.abs(points[:, :HEIGHT]) <= reach).all(axis=1)
    if wrong.any():
        x, z, _ = points[wrong.argmax()]
        if units is Units.DEGREES:
            raise HairpinError(
                f"longitude {x:g}, latitude {z:g} is not on the Earth",
                line=line,
                remedy="Export it in decimal degrees (WGS 84), and check which comes first.",
            )
        raise HairpinError(f"{x:g}, {z:g} is not a usable point", line=line, remedy="Remove it.")
    return points
