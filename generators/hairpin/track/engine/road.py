"""The road alone as compiled: its plan and heights, and how true they are to the author's."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, groupby
from typing import NamedTuple

from hairpin.track.course.geometry import Course
from hairpin.track.course.limits import MAX_COMPILE_RMS
from hairpin.track.engine.compiled import MAX_SECTIONS, MAX_SEGMENTS, CompiledTrack, Cursor
from hairpin.track.engine.heights import FINE_PER_HEIGHT_METRE, fit_heights
from hairpin.track.engine.long_plan import fit_long_plan
from hairpin.track.engine.plan import FINE_PER_METRE, Plan, fit_plan, segment_count
from hairpin.track.file.names import bbc_text
from hairpin.track.maths.portable import sin_cos
from hairpin.track.units import UNITS_PER_METRE


class Point(NamedTuple):
    """In metres."""

    x: float
    z: float
    height: float


@dataclass(frozen=True)
class Road:
    """A closed course and its compiled form, which has no line, speeds, kerbs or boards yet."""

    course: Course
    bare: CompiledTrack

    @property
    def count(self) -> int:
        """Segments in a lap."""
        return self.bare.length

    @cached_property
    def errors(self) -> list[float]:
        """Metres to one side of the author's line, at each quarter of each segment."""
        points = self.centre_line()
        errors = []
        for index, distance in enumerate(self.course.stations(4 * len(points))):
            segment, quarter = divmod(index, 4)
            start, end = points[segment], points[(segment + 1) % len(points)]
            x, z, heading = self.course.pose(distance)
            sine, cosine = sin_cos(heading)
            east = start.x + (end.x - start.x) * quarter / 4 - x
            north = start.z + (end.z - start.z) * quarter / 4 - z
            errors.append(abs(east * cosine - north * sine))
        return errors

    @property
    def worst_segment(self) -> int:
        return self.errors.index(max(self.errors)) // 4

    @property
    def rms_error(self) -> float:
        """Along the whole lap. Boole's rule is exact for the square of a chord's sag."""
        squares = (w * e * e for w, e in zip(cycle((14, 32, 12, 32)), self.errors, strict=False))
        return math.sqrt(math.fsum(squares) / (90 * self.count))

    def centre_line(self) -> list[Point]:
        """The start of each segment, as the 6502 finds it."""
        return [
            Point(at.x / FINE_PER_METRE, at.z / FINE_PER_METRE, at.y / FINE_PER_HEIGHT_METRE)
            for at in self.bare.walk()
        ][:-1]


def build_road(course: Course) -> Road:
    """Compile a closed course's road: for racing if it will fit, and else for time trials only."""
    if segment_count(course.length) <= MAX_SEGMENTS:
        road = _road(course, fit_plan(course), is_trial_only=False)
        if len(road.bare.sections) < MAX_SECTIONS or road.rms_error <= MAX_COMPILE_RMS:
            return road
    return _road(course, fit_long_plan(course), is_trial_only=True)


def _road(course: Course, plan: Plan, *, is_trial_only: bool) -> Road:
    count = segment_count(course.length)
    heights = fit_heights(course, count)
    half_widths = tuple(round(width / 2 * UNITS_PER_METRE) for width in course.post_widths)
    file = course.track.place.file
    bare = CompiledTrack(
        name=bbc_text(course.track.name, fallback=bbc_text(file.stem if file else "")),
        half_width=min(half_widths),
        half_widths=half_widths if len(set(half_widths)) > 1 else (),
        start=Cursor(plan.x, heights.y, plan.z, plan.heading, heights.slope),
        sections=plan.sections,
        slope_changes=heights.changes,
        closing=(plan.closing[0], heights.closing, plan.closing[1]),
        racing_line=(),
        speeds=(),
        left_kerbs=(),
        right_kerbs=(),
        boards=(),
        is_trial_only=is_trial_only,
        place_names=_place_names(course, count),
        file=file,
    )
    return Road(course, bare)


def _place_names(course: Course, count: int) -> tuple[tuple[int, str], ...]:
    runs = groupby(range(count), lambda segment: course.section_at_segment(segment, count))
    return tuple(
        (next(segments), course.track.sections[index].name or f"Section {index + 1}")
        for index, segments in runs
    )
