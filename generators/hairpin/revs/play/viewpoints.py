"""Where the proving run takes its screenshots."""

from typing import NamedTuple

from hairpin.revs.compiler import RevsTrack
from hairpin.track.course.places import APPROACH, corner_name, corners, from_line, viewpoint


class Viewpoint(NamedTuple):
    """Where to take the picture of a corner."""

    segment: int
    caption: str

    def is_due(self, segment: int, length: int) -> bool:
        """Whether a car in `segment` is there. It can cover two segments in a frame."""
        return (segment - self.segment + 1) % length <= 2


def choose_viewpoints(track: RevsTrack, *, backwards: bool) -> list[Viewpoint]:
    """The way into each of the author's corners."""
    course = track.course
    views = []
    for section in corners(course):
        if backwards:
            metres = from_line(course, section + 1) + APPROACH
        else:
            metres = viewpoint(course, section)
        segment = int(((track.distances - metres) % course.length).argmin())
        views.append(Viewpoint(segment, corner_name(course.track, section)))
    return views
