"""One lap that a file offers, and what is known of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property

from hairpin.track.importing.drawing import Line
from hairpin.track.importing.fit.polyline import loop_length
from hairpin.track.importing.laps import LapLine
from hairpin.track.importing.sites import Site


@dataclass(frozen=True, eq=False)
class SourceLoop:
    """One lap, and the lines that it is made of."""

    site: Site
    draw: Callable[[], LapLine]
    """A map may have thousands of loops, so each is drawn only when it is wanted."""
    length: float
    metres: dict[Line, float]
    """How much of the lap each line gives."""
    is_directed: bool = False
    """Whether one-way roads settle its direction."""
    is_between_edges: bool = False
    venue: Hashable = field(default_factory=object)
    """The same for loops that are layouts of one circuit."""
    points: float = 0.0
    """The evidence that it is that circuit's main layout."""
    detour: str = ""
    """What it takes that makes it no real layout: "pit lane", say."""
    minor: str = ""
    """Why it is not for racing cars, if it is not: "unpaved", say."""
    title: str = ""
    """The name of a relation, or of a way, that draws all of it."""
    is_relation: bool = False
    """Whether a relation gives it as the circuit."""

    @classmethod
    def of_line(cls, site: Site, line: Line, lap: LapLine) -> "SourceLoop":
        """The loop that one line makes alone."""
        length = loop_length(lap.points)
        detour = "pit lane" * (line.is_pit_lane and len(site.lines) > 1)
        return cls(site, lambda: lap, length, {line: length}, line.is_one_way, detour=detour)

    @cached_property
    def lap(self) -> LapLine:
        return self.draw()

    @property
    def is_driven(self) -> bool:
        """Whether it is a car's line, by its file's word or by its repeats and jitter."""
        lap = self.lap
        is_log = lap.count > 1 or lap.noise > 0 or any(line.is_driven for line in self.metres)
        return is_log and not self.is_between_edges

    @cached_property
    def names(self) -> dict[str, float]:
        """Each name along it and its metres, longest first."""
        totals: dict[str, float] = {}
        for line, metres in self.metres.items():
            if line.name:
                totals[line.name] = totals.get(line.name, 0) + metres
        return dict(sorted(totals.items(), key=lambda pair: -pair[1]))

    @property
    def name(self) -> str:
        """Its title, or else the name of most of it, if there is one."""
        most = (name for name, metres in self.names.items() if metres > 0.6 * self.length)
        return self.title or next(most, "")

    @property
    def width(self) -> float | None:
        """The road's, if it is given for most of the lap."""
        given = [(line.width, metres) for line, metres in self.metres.items() if line.width]
        total = sum(metres for _, metres in given)
        return sum(w * metres for w, metres in given) / total if total > self.length / 2 else None
