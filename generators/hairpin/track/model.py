"""A track as its author describes it, in metres and degrees.

x is east and z is north. Headings are compass bearings, and angles, curvatures and sideways
offsets are all positive to the right.
"""

import math
from dataclasses import dataclass, field
from typing import Literal

from hairpin.toml import Place

FORMAT = 1
"""The newest file format that this release reads, and the one it writes."""

REVS_CREDIT = "Extracted from a Revs disc"
DEFAULT_WIDTH = 13.0
DEFAULT_SCENERY = "parkland"
RADIANS_PER_DEGREE = math.pi / 180

Kerbs = Literal["left", "right", "both", "none"]
RoadsideKind = Literal[
    "none", "posts", "trees", "bushes", "rocks", "stand", "hoardings", "buildings"
]
Side = Literal["left", "right"]
SignPicture = Literal["straight", "start", "blank", "chicane", "right", "left"]
"""In the order in which Revs numbers them."""


@dataclass(frozen=True)
class RoadSign:
    """A sign that the author wants beside the road in Revs. What is left out is chosen."""

    shows: SignPicture
    at: float | None = None
    """Metres from the start of its section. It may lie before that, or beyond the end."""
    side: Side | None = None


@dataclass(frozen=True)
class RevsSetup:
    """What the author has chosen for Revs, in that game's units. Whatever is empty is computed."""

    gears: tuple[int, ...] = ()
    """The ratios of first gear to fifth."""
    power: tuple[int, ...] = ()
    pace: tuple[int, ...] = ()
    """The computer cars' base speed in each class, from Novice up."""
    qualifying: tuple[int, ...] = ()
    """The seconds to beat for the Amateur and the Professional class."""
    clock_trim: int | None = None
    """The game's clock counts a frame twice after this many frames."""
    fixed_start_line: bool | None = None
    """True if the line stays where it is, even though the grid stands on a bend."""


@dataclass(frozen=True)
class Roadside:
    """What stands beside a section. A side that is None is left to the track's scenery."""

    left: RoadsideKind | None = None
    right: RoadsideKind | None = None


@dataclass(frozen=True)
class Overrides:
    """What the author has chosen for a section in place of the computed values."""

    line: tuple[float, ...] = ()
    """Metres right of centre: one value for the middle, or several spread from end to end."""
    speed_mph: float | None = None
    braking: float | None = None
    """How many metres before the section the braking for it starts."""
    kerbs: Kerbs | None = None
    boards: bool | None = None
    roadside: Roadside | None = None
    signs: tuple[RoadSign, ...] | None = None
    """For Revs. An empty tuple leaves a corner without its sign."""


@dataclass(frozen=True, kw_only=True)
class Section:
    """A straight, `Section(straight=320)`, or a bend, `Section(angle=-75, radius=90)`."""

    name: str = ""
    straight: float = 0.0
    angle: float = 0.0
    radius: float = 0.0
    climbs: tuple[float, ...] = ()
    """Metres gained over each of as many equal parts of the section. Empty if it is level."""
    heights: tuple[float, ...] = ()
    """Metres, at the start of each of as many equal parts. `close` turns them into climbs."""
    width: float | None = None
    """In place of the track's."""
    auto: frozenset[str] = frozenset()
    """Which of "straight", "angle", "radius" and "climb" hold only a guess, for `close`."""
    overrides: Overrides = Overrides()
    place: Place = field(default_factory=Place, compare=False, repr=False)

    @property
    def is_bend(self) -> bool:
        return self.angle != 0

    @property
    def length(self) -> float:
        """Metres along the centre line."""
        if self.is_bend:
            return abs(self.angle) * RADIANS_PER_DEGREE * self.radius
        return self.straight

    @property
    def curvature(self) -> float:
        """Radians a metre."""
        return math.copysign(1 / self.radius, self.angle) if self.is_bend else 0.0

    @property
    def gradient(self) -> float:
        """The mean gradient of its steepest part, whether up or down."""
        return max(map(abs, self.climbs), default=0) * len(self.climbs) / self.length

    @property
    def climb(self) -> float:
        """Metres gained from end to end."""
        return math.fsum(self.climbs)


@dataclass(frozen=True)
class Origin:
    """Where the first section starts, and its bearing there."""

    x: float = 0.0
    z: float = 0.0
    height: float = 0.0
    heading: float = 0.0


@dataclass(frozen=True)
class Source:
    """What a track was imported from. It shows how good the fit is, and where the track is."""

    file: str = ""
    points: tuple[tuple[float, float], ...] = ()
    """The source's lap as x and z, in the track's own frame and scale."""
    degrees: tuple[tuple[float, float], ...] = ()
    """The latitude and longitude of a few of those points, evenly spread from the first."""


@dataclass(frozen=True, kw_only=True)
class Track:
    """A circuit's description. It need not close exactly: `closure.close` sees to that."""

    name: str
    sections: tuple[Section, ...]
    width: float = DEFAULT_WIDTH
    credit: str = ""
    start_line: float | None = None
    """Metres from the start of the first section. None leaves room there for the grid."""
    lap_time: float | None = None
    """Seconds for the fastest class, if the author has chosen it."""
    scenery: str | None = None
    """The name of a set of sky, horizon and roadside objects. None is DEFAULT_SCENERY."""
    origin: Origin = Origin()
    source: Source | None = None
    revs: RevsSetup = RevsSetup()
    place: Place = field(default_factory=Place, compare=False, repr=False)

    @property
    def is_from_revs(self) -> bool:
        """Whether its credit says that it began as one of the game's own circuits."""
        return REVS_CREDIT.casefold() in self.credit.casefold()

    @property
    def length(self) -> float:
        """Metres in a lap."""
        return math.fsum(section.length for section in self.sections)

    def width_of(self, section: Section) -> float:
        """A section's own width, or else the track's."""
        return section.width or self.width

    def label(self, index: int) -> str:
        """How messages refer to a section."""
        name = self.sections[index].name
        return f'section {index + 1} ("{name}")' if name else f"section {index + 1}"
