"""The road alone as compiled: its plan and heights, and how true they are to the author's."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from hairpin.maths.units import UNITS_PER_METRE
from hairpin.track.compiled import CompiledTrack, Cursor
from hairpin.track.geometry import Course
from hairpin.track.heights import FINE_PER_HEIGHT_METRE, fit_heights
from hairpin.track.names import bbc_text
from hairpin.track.plan import FINE_PER_METRE, fit_plan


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
    errors: tuple[float, ...]
    """For each segment, how many metres its end lies to one side of the author's line."""

    @property
    def count(self) -> int:
        """Segments in a lap."""
        return len(self.errors)

    @property
    def rms_error(self) -> float:
        return math.sqrt(math.fsum(error * error for error in self.errors) / self.count)

    def centre_line(self) -> list[Point]:
        """The start of each segment, as the 6502 finds it."""
        return [
            Point(at.x / FINE_PER_METRE, at.z / FINE_PER_METRE, at.y / FINE_PER_HEIGHT_METRE)
            for at in self.bare.walk()
        ][:-1]


def build_road(course: Course) -> Road:
    """Compile a closed course's road."""
    plan = fit_plan(course)
    heights = fit_heights(course, len(plan.errors))
    bare = CompiledTrack(
        name=bbc_text(course.track.name),
        half_width=round(course.track.width / 2 * UNITS_PER_METRE),
        start=Cursor(plan.x, heights.y, plan.z, plan.heading, heights.slope),
        sections=plan.sections,
        slope_changes=heights.changes,
        closing=(plan.closing[0], heights.closing, plan.closing[1]),
        racing_line=(),
        speeds=(),
        left_kerbs=(),
        right_kerbs=(),
        boards=(),
    )
    return Road(course, bare, plan.errors)
