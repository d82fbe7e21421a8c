"""Hairpin's racing line, speeds and roadside, moved on to Revs' segments and into its units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hairpin.revs.layouts.track_file import FRAME_SECONDS
from hairpin.revs.outline import Outline
from hairpin.revs.road import Floats
from hairpin.track.course.geometry import Course
from hairpin.track.maths.portable_arrays import interpolate
from hairpin.track.racing.racing_line import find_racing_line
from hairpin.track.racing.roadside import place_kerbs
from hairpin.track.racing.speeds import speed_profile
from hairpin.track.units import SEGMENT_METRES

SPEED_UNITS = 128
"""A computer car's speed when it covers a segment in a frame."""
PLACE_UNITS = 256
"""Places across the road run from 0 at the right edge to 255 at the left."""
_PACE = 1.24
"""Revs' cars corner this much faster than Hairpin's, going by the game's own circuits."""


@dataclass(frozen=True, eq=False)
class DrivingGuide:
    """One value for each segment of an outline."""

    places: Floats
    speeds: Floats
    left_kerbs: Floats
    """From 0 where there is none to 1 where there is one."""
    right_kerbs: Floats

    def rolled(self, first: int) -> "DrivingGuide":
        """The same lap, counted from another segment."""
        return DrivingGuide(*(np.roll(values, -first) for values in vars(self).values()))


def make_guide(course: Course, outline: Outline) -> DrivingGuide:
    """Work out the line and its speeds, with the author's overrides."""
    count = round(course.length / SEGMENT_METRES)
    line = find_racing_line(course, count)
    stations = np.linspace(0, course.length, count + 1)

    def moved(values: Sequence[float]) -> Floats:
        return interpolate(outline.distances, stations, np.array([*values, values[0]], dtype=float))

    # Cars count their progress along the right edge, which is not the way that they go.
    spans = (np.roll(outline.distances, -1) - outline.distances) % course.length
    metres_driven = moved(line.lengths) * spans / (course.length / count)
    speeds = (
        _PACE * moved(speed_profile(course, line)) * FRAME_SECONDS / metres_driven * SPEED_UNITS
    )
    return DrivingGuide(
        places=PLACE_UNITS * (0.5 - moved(line.offsets) / course.track.width),
        speeds=speeds,
        left_kerbs=moved(place_kerbs(course, line, "left")),
        right_kerbs=moved(place_kerbs(course, line, "right")),
    )
