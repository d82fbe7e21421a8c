"""Spot heights: the dots on the profile."""

from bisect import bisect_left
from dataclasses import replace

from hairpin.editor.edits import Edited, split
from hairpin.editor.lap import Lap
from hairpin.track.course.geometry import Course
from hairpin.track.course.hills import has_heights
from hairpin.track.course.limits import MAX_GRADIENT
from hairpin.track.model import Section, Track


def set_height(lap: Lap, index: int, height: float, part: int = 0) -> Edited:
    """Raise or lower the start of a section, or of a part of one that has a list of heights."""
    track, course = lap.shaped, lap.course
    sections = list(track.sections)
    count = len(sections)
    hilly = {at for at, section in enumerate(sections) if _has_climb(section)}
    pinned = hilly | {(at + 1) % count for at in hilly}
    if not has_heights(track):
        # A lone height would lift the whole lap, so the grid is held where it is.
        grid = course.section_at(course.start_line - 1)
        pinned |= {grid, (grid + 1) % count}
    for at in pinned:
        section = sections[at]
        parts = max(1, len(section.climbs))
        places = (course.starts[at] + section.length * step / parts for step in range(parts))
        heights = tuple(round(course.height(place), 2) for place in places)
        if at in hilly or not section.heights:
            sections[at] = replace(
                section, heights=heights, climbs=(), auto=section.auto - {"climb"}
            )
    old = sections[index].heights
    sections[index] = replace(sections[index], heights=(*old[:part], height, *old[part + 1 :]))
    note = "Each `climb` is now a `height`, so that the other hills stay put." if hilly else ""
    return Edited(replace(track, sections=tuple(sections)), index, note)


def add_spot(lap: Lap, distance: float) -> Edited:
    """Split a section, so that there is a dot to drag."""
    track, index, _ = split(lap, distance)
    assert index is not None
    return set_height(replace(lap, shaped=track), index, round(lap.course.height(distance), 1))


def _has_climb(section: Section) -> bool:
    return bool(section.climbs) or "climb" in section.auto


def spots_of(track: Track, course: Course) -> list[dict[str, object]]:
    """A dot for each height that is given, and for the start of every other section.

    Its `room` is the diamond of heights within the gradient limit: the fixed place before it, the
    highest that it can be, the fixed place after it and the lowest, each a distance and a height.
    """
    dots = [
        (index, part, course.starts[index] + section.length * part / max(1, len(section.heights)))
        for index, section in enumerate(track.sections)
        for part in range(max(1, len(section.heights)))
    ]
    heights = [course.height(distance) for _, _, distance in dots]
    fixed = [
        (distance + laps * course.length, height)
        for laps in (-1, 0, 1)
        for (index, _, distance), height in zip(dots, heights, strict=True)
        if track.sections[index].heights
        or any(_has_climb(track.sections[index - back]) for back in (0, 1))
    ]

    def room(distance: float) -> list[tuple[float, float]]:
        before = fixed[bisect_left(fixed, (distance - 0.01,)) - 1]
        after = fixed[bisect_left(fixed, (distance + 0.01,)) % len(fixed)]
        reach = [(height, MAX_GRADIENT * abs(at - distance)) for at, height in (before, after)]
        top = min(height + rise for height, rise in reach)
        bottom = max(height - rise for height, rise in reach)
        return [before, (distance, top), after, (distance, bottom)]

    return [
        {
            "section": index,
            "part": part,
            "distance": distance,
            "height": height,
            "isGiven": bool(track.sections[index].heights),
            "room": room(distance) if fixed else None,
        }
        for (index, part, distance), height in zip(dots, heights, strict=True)
    ]
