"""The author's centre line and its heights, at any distance round the lap."""

from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from hairpin.track.course.limits import GENTLE_GRADIENT, GENTLE_PEAK, PEAK_GRADIENT
from hairpin.track.course.profile import Profile, interval_of
from hairpin.track.course.widths import post_widths
from hairpin.track.engine.compiled import WIDTH_SPAN
from hairpin.track.maths.portable import sin_cos
from hairpin.track.model import RADIANS_PER_DEGREE, Track
from hairpin.track.units import SEGMENT_METRES

GRID_SEGMENTS = 22
GRID_METRES = 102.0
"""The cars start on this much road before the line."""


class Pose(NamedTuple):
    """A point of the centre line in metres, and its bearing in radians (never wrapped)."""

    x: float
    z: float
    heading: float

    def advanced(self, distance: float, curvature: float) -> "Pose":
        """The pose after driving along an arc, or straight on if `curvature` is zero."""
        half_turn = distance * curvature / 2
        chord = 2 * sin_cos(half_turn)[0] / curvature if curvature else distance
        sine, cosine = sin_cos(self.heading + half_turn)
        return Pose(self.x + chord * sine, self.z + chord * cosine, self.heading + 2 * half_turn)

    def beside(self, offset: float) -> tuple[float, float]:
        """The point `offset` metres to the right."""
        sine, cosine = sin_cos(self.heading)
        return self.x + offset * cosine, self.z - offset * sine


class Course:
    """A track laid out on the ground. Distances run from the start of the first section.

    A distance outside the lap wraps round, which makes sense once the track is closed. Its hills
    are its climbs: `closure` turns any given heights into those.
    """

    def __init__(self, track: Track) -> None:
        self.track = track
        self.starts = list(accumulate((s.length for s in track.sections), initial=0.0))
        """The distance at which each section starts, then the lap's length."""
        self.length = self.starts[-1]
        origin = track.origin
        self.joints = [Pose(origin.x, origin.z, origin.heading * RADIANS_PER_DEGREE)]
        """The pose at each of `starts`."""
        for section in track.sections:
            self.joints.append(self.joints[-1].advanced(section.length, section.curvature))
        self.start_line = _start_line(track, self.starts)
        """The distance at which the lap is timed."""
        self.is_steep = any(s.gradient > GENTLE_GRADIENT + 1e-9 for s in track.sections)
        """Whether it needs more than the gentle limit on gradients."""
        self._profile = _profile(
            track, self.starts, PEAK_GRADIENT if self.is_steep else GENTLE_PEAK
        )

    def section_at(self, distance: float) -> int:
        """The index of the section that holds a distance."""
        return interval_of(self.starts, distance % self.length)

    def pose(self, distance: float) -> Pose:
        """The centre of the road. The heading goes on growing from lap to lap."""
        laps, within = divmod(distance, self.length)
        index = interval_of(self.starts, within)
        x, z, heading = self.joints[index].advanced(
            within - self.starts[index], self.track.sections[index].curvature
        )
        return Pose(x, z, heading + laps * (self.joints[-1].heading - self.joints[0].heading))

    def curvature(self, distance: float) -> float:
        """Radians a metre, positive to the right."""
        return self.track.sections[self.section_at(distance)].curvature

    def height(self, distance: float) -> float:
        """Metres. Level sections are exactly level, and a climb eases in and out."""
        return self._profile.height(distance % self.length)

    @cached_property
    def post_widths(self) -> list[float]:
        """The widths that `widths.post_widths` describes. There is only one if none differs."""
        if not any(section.width for section in self.track.sections):
            return [self.track.width]
        count = max(1, round(self.length / SEGMENT_METRES))
        widths = post_widths(self.track, count, self.section_at_segment)
        return widths if len(set(widths)) > 1 else widths[:1]

    def width(self, distance: float) -> float:
        """Metres from edge to edge."""
        widths = self.post_widths
        if len(widths) == 1:
            return widths[0]
        share = (distance - self.start_line) % self.length / self.length
        posts = share * round(self.length / SEGMENT_METRES) / WIDTH_SPAN
        post = min(int(posts), len(widths) - 2)
        return widths[post] + (widths[post + 1] - widths[post]) * (posts - post)

    def stations(self, count: int) -> list[float]:
        """`count` distances evenly spaced round the lap, the first on the start line."""
        first = self.start_line
        return [first + self.length * index / count for index in range(count)]

    def section_at_segment(self, segment: int, count: int) -> int:
        """The section that holds the middle of one of the lap's `count` segments."""
        return self.section_at(self.start_line + (segment + 0.5) * self.length / count)

    def segments_of(self, section: int, count: int) -> list[int]:
        """Which of the lap's `count` segments a section covers, in order: at least one."""
        first, end = (
            round((distance - self.start_line) / self.length * count)
            for distance in self.starts[section : section + 2]
        )
        return [segment % count for segment in range(first, max(end, first + 1))]


def _start_line(track: Track, starts: list[float]) -> float:
    """The author's choice, or just ahead of a grid on the first straight, or else at its end."""
    if track.start_line is not None:
        return track.start_line % starts[-1]
    first_bend = next((i for i, section in enumerate(track.sections) if section.is_bend), -1)
    return min(GRID_METRES, starts[first_bend])


def _profile(track: Track, starts: list[float], steepest: float) -> Profile:
    knots: list[float] = []
    runs: list[float] = []
    rises: list[float] = []
    for start, section in zip(starts, track.sections, strict=False):
        climbs = section.climbs or (0.0,)
        run = section.length / len(climbs)
        knots += [start + run * part for part in range(len(climbs))]
        runs += [run] * len(climbs)
        rises += climbs
    return Profile([*knots, starts[-1]], runs, rises, track.origin.height, steepest)
