"""Spot heights: the dots on the profile."""

from bisect import bisect_left
from dataclasses import replace

from hairpin.editor.edits import Edited, split
from hairpin.editor.lap import Lap
from hairpin.track.course.geometry import Course
from hairpin.track.course.hills import has_heights
from hairpin.track.model import Section, Track

_MISMATCH = 0.03
"""Metres by which a lap's climbs may miss adding up to nothing."""


def set_height(lap: Lap, index: int, height: float, part: int = 0) -> Edited:
    """Raise or lower the start of a section, or of a part of one that has a list of heights."""
    track, course = lap.shaped, lap.course
    sections = list(track.sections)
    count = len(sections)
    hilly = {at for at, section in enumerate(sections) if _has_climb(section)}
    # Climbs that touch the spot become heights, and so must any that depend on all the others.
    adds_up = has_heights(track) or abs(sum(s.climb for s in course.track.sections)) < _MISMATCH
    converted = {
        at
        for at in hilly
        if at in (index, (index - 1) % count) or "climb" in sections[at].auto or not adds_up
    }
    # A lone height would lift the whole lap, so at first the grid is held where it is.
    level = set() if has_heights(track) else {course.section_at(course.start_line - 1)}
    ends = {(at + step) % count for at in hilly | level for step in (0, 1)}
    ends |= {at for at, section in enumerate(sections) if section.heights}
    pinned = {(at + step) % count for at in converted for step in (0, 1)}
    onwards = sorted(ends - {index}, key=lambda at: (at - index) % count)
    pinned.update(onwards[:1], onwards[-1:])
    for at in pinned:
        section = sections[at]
        parts = max(1, len(section.climbs))
        places = (course.starts[at] + section.length * step / parts for step in range(parts))
        heights = tuple(round(course.height(place), 2) for place in places)
        if at in converted:
            auto = section.auto - {"climb"}
            sections[at] = replace(section, heights=heights, climbs=(), auto=auto)
        elif not section.heights:
            sections[at] = replace(section, heights=heights[:1])
    old = sections[index].heights
    sections[index] = replace(sections[index], heights=(*old[:part], height, *old[part + 1 :]))
    return Edited(replace(track, sections=tuple(sections)), index)


def add_spot(lap: Lap, distance: float) -> Edited:
    """Split a section, so that there is a dot to drag."""
    track, index = split(lap, distance)
    assert index is not None
    return set_height(replace(lap, shaped=track), index, round(lap.course.height(distance), 1))


def _has_climb(section: Section) -> bool:
    return bool(section.climbs) or "climb" in section.auto


def spots_of(track: Track, course: Course) -> list[dict[str, object]]:
    """A dot for each height that is given, and for the start of every other section.

    It lies `between` two places whose heights are fixed, each a distance and a height.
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

    def between(distance: float) -> list[tuple[float, float]]:
        before = fixed[bisect_left(fixed, (distance - 0.01,)) - 1]
        return [before, fixed[bisect_left(fixed, (distance + 0.01,)) % len(fixed)]]

    return [
        {
            "section": index,
            "part": part,
            "distance": distance,
            "height": height,
            "isGiven": bool(track.sections[index].heights),
            "between": between(distance) if fixed else None,
        }
        for (index, part, distance), height in zip(dots, heights, strict=True)
    ]
