"""Spot heights: the dots on the profile."""

from bisect import bisect_left
from dataclasses import replace

from hairpin.editor.edits import Edited, split
from hairpin.editor.lap import Lap
from hairpin.track.course.geometry import Course
from hairpin.track.course.hills import has_heights
from hairpin.track.course.limits import MAX_GRADIENT
from hairpin.track.model import Section, Track

Spot = tuple[float, float]
"""Metres from the start of the first section, and a height."""


def set_height(lap: Lap, index: int, height: float) -> Edited:
    """Raise or lower the start of a section. The road eases to it from the spots to each side."""
    track, course = lap.shaped, lap.course
    sections = list(track.sections)
    count = len(sections)
    hilly = {at for at, section in enumerate(sections) if _has_climb(section)}
    pinned = hilly | {(at + 1) % count for at in hilly}
    if not hilly and not has_heights(track):
        # A lone height would lift the whole lap, so the grid is held where it is.
        grid = course.section_at(course.start_line - 1)
        pinned = {grid, (grid + 1) % count}
    for at in pinned:
        section = sections[at]
        parts = max(1, len(section.climbs))
        places = (course.starts[at] + section.length * part / parts for part in range(parts))
        heights = tuple(round(course.height(place), 2) for place in places)
        if at in hilly or not section.heights:
            sections[at] = replace(
                section, heights=heights, climbs=(), auto=section.auto - {"climb"}
            )
    sections[index] = replace(sections[index], heights=(height, *sections[index].heights[1:]))
    note = "Each `climb` is now a `height`, so that the other hills stay put." if hilly else ""
    return Edited(replace(track, sections=tuple(sections)), index, note)


def add_spot(lap: Lap, distance: float) -> Edited:
    """Split a section, so that there is a dot to drag."""
    track, index, _ = split(lap, distance)
    assert index is not None
    return set_height(replace(lap, shaped=track), index, round(lap.course.height(distance), 1))


def _has_climb(section: Section) -> bool:
    return bool(section.climbs) or "climb" in section.auto


def rooms(track: Track, course: Course) -> list[list[Spot] | None]:
    """For each section, the heights that its start can take within the gradient limit.

    Each is a diamond: the spot before, the highest that it can be, the spot after and the lowest.
    """
    distances = [
        start + section.length * part / max(1, parts)
        for start, section, previous in zip(
            course.starts, track.sections, (track.sections[-1], *track.sections), strict=False
        )
        for parts in [len(section.heights or section.climbs)]
        for part in range(parts or (_has_climb(section) or _has_climb(previous)))
    ]
    spots = [(distance, course.height(distance)) for distance in distances]
    spots = [(at + laps * course.length, height) for laps in (-1, 0, 1) for at, height in spots]
    found: list[list[Spot] | None] = []
    for start in course.starts[:-1]:
        if not spots:
            found.append(None)
            continue
        before = spots[bisect_left(spots, (start - 0.01,)) - 1]
        after = spots[bisect_left(spots, (start + 0.01,)) % len(spots)]
        reach = [(height, MAX_GRADIENT * abs(at - start)) for at, height in (before, after)]
        top = min(height + rise for height, rise in reach)
        bottom = max(height - rise for height, rise in reach)
        found.append([before, (start, top), after, (start, bottom)])
    return found
