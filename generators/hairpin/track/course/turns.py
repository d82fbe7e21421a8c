"""Keeping names such as `Turn 3` in order when the start line moves or the lap is reversed."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hairpin.track.course.geometry import Course
from hairpin.track.model import Section, Track

_TURN_NAME = re.compile(r"Turn (\d{1,3})")
_CORNER_DEGREES = 20.0


def renumbered(track: Track, course: Course, before: Course, origins: Sequence[int]) -> Track:
    """A track with its turns counted from the start line of `course`, as they were in `before`.

    `origins` gives the index that each of its sections had there.
    """
    counts = _corner_counts(before)
    sections = list(track.sections)
    number, last_name = 0, ""
    for index in _driving_order(course):
        name = sections[index].name
        if not _number(sections[index]):
            number += counts.get(origins[index], 0)
            continue
        number += name != last_name  # A turn may be several sections of one name
        sections[index], last_name = replace(sections[index], name=f"Turn {number}"), name
    return replace(track, sections=tuple(sections))


def _corner_counts(course: Course) -> dict[int, int]:
    """How many of the numbers that the turns skip belong to each other section.

    They go to the corners in between: first those with names, and then the largest.
    """
    sections, order = course.track.sections, _driving_order(course)
    counts: dict[int, int] = {}
    last = 0
    between: list[int] = []
    for index in order:
        if not (number := _number(sections[index])):
            between.append(index)
            continue
        between.sort(key=lambda at: (_is_named_corner(sections[at]), abs(sections[at].angle)))
        owners = [at for at in between if sections[at].is_bend] or between
        for skipped in range(number - last - 1 if owners else 0):
            owner = owners[~(skipped % len(owners))]
            counts[owner] = counts.get(owner, 0) + 1
        last, between = number, []
    numbers = [number for index in order if (number := _number(sections[index]))]
    if numbers != sorted(numbers):  # Then their gaps mean nothing
        counts, between = {}, order
    return counts | {index: 1 for index in between if _is_named_corner(sections[index])}


def _driving_order(course: Course) -> list[int]:
    return sorted(
        range(len(course.track.sections)),
        key=lambda index: (course.starts[index + 1] - course.start_line - 1) % course.length,
    )


def _number(section: Section) -> int:
    match = _TURN_NAME.fullmatch(section.name)
    return int(match[1]) if match else 0


def _is_named_corner(section: Section) -> bool:
    return bool(section.name) and abs(section.angle) >= _CORNER_DEGREES
