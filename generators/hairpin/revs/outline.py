"""The lap that a Revs layout should follow, one row a segment, before any rounding.

The game measures its segments along the right edge, so a right bend has fewer of them than its
centre line would, and a left bend has more.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hairpin.revs import limits
from hairpin.revs.hairpins import CentreLine
from hairpin.revs.road import Floats, headings_of, lengths_of, right_of, running_total
from hairpin.track.course.geometry import Course
from hairpin.track.maths.portable_arrays import interpolate
from hairpin.track.units import HEIGHT_UNITS_PER_METRE, SEGMENT_UNITS, UNITS_PER_METRE

_SAMPLE_METRES = 1.0
_CLOSE_ENOUGH = 0.1


@dataclass(frozen=True, eq=False)
class Outline:
    """In world units."""

    right: Floats
    """The right edge's x and z where each segment starts."""
    heights: Floats
    distances: Floats
    """Metres round the author's lap from its start line."""
    width: float
    start_line: int = 0

    def __len__(self) -> int:
        return len(self.right)

    @cached_property
    def steps(self) -> Floats:
        """Each segment's x and z."""
        return np.roll(self.right, -1, axis=0) - self.right

    @cached_property
    def rises(self) -> Floats:
        return np.roll(self.heights, -1) - self.heights

    @cached_property
    def headings(self) -> Floats:
        """Of each segment in radians, never wrapped."""
        return np.asarray(np.unwrap(headings_of(self.steps)))

    @cached_property
    def turns(self) -> Floats:
        """Radians to the right, from each segment to the next."""
        return (np.roll(self.headings, -1) - self.headings + np.pi) % (2 * np.pi) - np.pi

    @cached_property
    def bends(self) -> Floats:
        """Radians turned over each segment: half of the turn at each of its ends."""
        return np.asarray((self.turns + np.roll(self.turns, 1)) / 2)

    def segment_at(self, distance: float, lap: float) -> int:
        """The segment that starts nearest to some metres from the line, on a lap of `lap`."""
        return int(np.abs((self.distances - distance + lap / 2) % lap - lap / 2).argmin())

    def rolled(self, first: int) -> "Outline":
        """The same lap, counted from another segment."""
        right, heights, distances = (
            np.roll(values, -first, axis=0) for values in (self.right, self.heights, self.distances)
        )
        return Outline(right, heights, distances, self.width, (self.start_line - first) % len(self))


def sample_centre(course: Course) -> CentreLine:
    """The author's centre line, evenly from the start line."""
    stations = course.stations(round(course.length / _SAMPLE_METRES))
    poses = np.array([course.pose(distance) for distance in stations])
    return CentreLine(poses[:, :2], poses[:, 2])


def trace_outline(course: Course, centre: CentreLine, width: float) -> Outline:
    """Divide the right edge of a road `width` units wide into equal segments."""
    edge = centre.points * UNITS_PER_METRE + right_of(centre.headings) * width / 2
    edge = np.vstack([edge, edge[:1]])
    along = running_total(lengths_of(np.diff(edge, axis=0)))
    marks = np.linspace(0, along[-1], max(1, round(along[-1] / SEGMENT_UNITS)), endpoint=False)
    distances = interpolate(marks, along, np.linspace(0, course.length, len(edge)))
    start_line = course.start_line
    return Outline(
        right=np.column_stack([interpolate(marks, along, column) for column in edge.T]),
        heights=HEIGHT_UNITS_PER_METRE
        * np.array([course.height(start_line + d) for d in distances]),
        distances=distances,
        width=width,
    )


def ease_gradients(outline: Outline) -> Outline:
    """Cap the steepest slopes and round off the sharpest crests, keeping the lap closed."""
    rises = np.clip(outline.rises, -limits.MAX_RISE, limits.MAX_RISE)
    surplus = rises * rises.sum() > 0
    if surplus.any():
        rises[surplus] *= 1 - rises.sum() / rises[surplus].sum()
    while True:
        changes = np.roll(rises, -1) - rises
        excess = changes - np.clip(changes, -limits.MAX_RISE_CHANGE, limits.MAX_RISE_CHANGE)
        if np.abs(excess).max() < _CLOSE_ENOUGH:
            break
        rises += (excess - np.roll(excess, 1)) / 3
    heights = running_total(rises)[:-1]
    return replace(outline, heights=heights + (outline.heights - heights).mean())
