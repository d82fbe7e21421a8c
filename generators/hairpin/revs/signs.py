"""The sixteen signs: the author's, then the start flag, then one for each of the slowest bends."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import numpy as np

from hairpin.revs import limits
from hairpin.revs.layouts.track_file import SIGN_COUNT, SIGN_UNITS, Sign
from hairpin.revs.outline import Outline
from hairpin.revs.road import Integers, RevsRoad, lengths_of
from hairpin.revs.scenery import corner_angles
from hairpin.revs.sections import Stretch
from hairpin.track.course.geometry import Course
from hairpin.track.model import RoadSign, SignPicture
from hairpin.track.problems import Problem
from hairpin.track.units import SEGMENT_METRES

PICTURES: tuple[SignPicture, ...] = get_args(SignPicture)

_WARNING_SEGMENTS = 24
"""How far before its bend a sign stands, if the straight is long enough."""
_SAME_SIGN_SEGMENTS = 40
_SETBACK, _CLEARANCE, _LIFT = 190, 110, 128


class Signs(NamedTuple):
    """What the track file needs, and what the author should hear."""

    table: list[Sign]
    firsts: list[int]
    """For each section, the number of the sign that the game shows on entering it."""
    warnings: list[Problem]


class _Wanted(NamedTuple):
    """A sign, before it has been found a place."""

    segment: int
    shows: SignPicture
    on_left: bool
    written_in: int | None = None
    """The author's section that asks for it."""


def written_sign_segments(course: Course, outline: Outline) -> list[int]:
    """Where the author's own signs stand."""
    return [sign.segment for sign in _written(course, outline)]


def put_up_signs(
    course: Course,
    outline: Outline,
    road: RevsRoad,
    stretches: Sequence[Stretch],
    speeds: Sequence[int],
) -> Signs:
    """`speeds` is from `corner_speeds`."""
    written = list(_written(course, outline))
    computed = [
        sign
        for sign in _computed(course, outline, stretches, speeds)
        if not any(_is_like(sign, other, road.length) for other in written)
    ]
    placed: list[tuple[int, Sign]] = []
    warnings = []
    for wanted in [*written, *computed]:
        sign = _place(road, wanted)
        section = road.section_of(wanted.segment)
        if len(placed) == SIGN_COUNT:
            fault = f"Revs has room for {SIGN_COUNT} signs", "Remove another."
        elif sum(road.section_of(at) == section for at, _ in placed) == limits.SECTION_SIGNS:
            fault = "Revs shows only two on that stretch of road", "Move it, or remove another."
        elif sign is None:
            fault = "it would stand on another part of the road", "Move it with `at`."
        else:
            placed.append((wanted.segment, sign))
            continue
        if wanted.written_in is not None:
            cause = f'the "{wanted.shows}" sign is left out, as {fault[0]}'
            place = course.track.sections[wanted.written_in].place
            warnings.append(
                Problem.at(place, "signs", cause=cause, remedy=fault[1], is_warning=True)
            )
    segments, signs = zip(*sorted(placed or [(0, _hidden_sign(road))]), strict=True)
    # Once a sign is behind, the game shows the next in the table, so the table repeats.
    return Signs(
        [signs[number % len(signs)] for number in range(SIGN_COUNT)],
        [int(np.searchsorted(segments, stretch.first)) % len(signs) for stretch in stretches],
        warnings,
    )


def _written(course: Course, outline: Outline) -> Iterator[_Wanted]:
    for index, section in enumerate(course.track.sections):
        for sign in section.overrides.signs or ():
            distance = course.starts[index] + _metres_in(course, index, sign) - course.start_line
            on_left = section.angle > 0 if sign.side is None else sign.side == "left"
            yield _Wanted(outline.segment_at(distance, course.length), sign.shows, on_left, index)


def _metres_in(course: Course, index: int, sign: RoadSign) -> float:
    sections = course.track.sections
    if sign.at is not None:
        return sign.at
    if sign.shows == "start":
        return course.start_line - course.starts[index]
    if sections[index].is_bend:
        return -min(_WARNING_SEGMENTS * SEGMENT_METRES, sections[index - 1].length / 2)
    return sections[index].length / 2


def _computed(
    course: Course,
    outline: Outline,
    stretches: Sequence[Stretch],
    speeds: Sequence[int],
) -> Iterator[_Wanted]:
    """The most needed first."""
    sections, angles = course.track.sections, corner_angles(outline, stretches)
    yield _Wanted(outline.start_line, "start", on_left=False)
    for index in sorted(range(len(stretches)), key=speeds.__getitem__):
        stretch, angle = stretches[index], angles[index]
        distances = (course.start_line + outline.distances[stretch.segments]).tolist()
        authors = (sections[course.section_at(distance)] for distance in distances)
        if not angle or angles[index - 1]:
            continue
        if any(section.is_bend and section.overrides.signs is not None for section in authors):
            continue
        is_chicane = angle * angles[(index + 1) % len(angles)] < 0
        segment = stretch.first - min(_WARNING_SEGMENTS, stretches[index - 1].size // 2)
        yield _Wanted(
            segment % len(outline),
            "chicane" if is_chicane else "right" if angle > 0 else "left",
            on_left=angle > 0,
        )


def _is_like(computed: _Wanted, written: _Wanted, length: int) -> bool:
    apart = abs((computed.segment - written.segment + length // 2) % length - length // 2)
    is_near = apart <= _SAME_SIGN_SEGMENTS or written.shows == "start"
    return computed.shows == written.shows and is_near


def _place(road: RevsRoad, wanted: _Wanted) -> Sign | None:
    """Signs are solid, so one stands only where no part of the lap comes near it."""
    leftwards = road.left[wanted.segment] - road.right[wanted.segment]
    width = float(lengths_of(leftwards))
    height = road.heights[wanted.segment] + _LIFT
    for on_left in (wanted.on_left, not wanted.on_left):
        reach = (0.5 + _SETBACK / width) * (1 if on_left else -1)
        x, z = road.middle[wanted.segment] + reach * leftwards
        offsets = np.rint(([x, height, z] - road.starts[:, :3]) / SIGN_UNITS).astype(np.int64)
        anchor = int(np.abs(offsets).max(axis=1).argmin())
        sign = Sign(anchor, PICTURES.index(wanted.shows), *map(int, offsets[anchor]))
        clearance = lengths_of(road.middle - sign.stands_at(road)).min() - width / 2
        if np.abs(offsets[anchor]).max() <= 127 and clearance >= _CLEARANCE:
            return sign
    return None


def _hidden_sign(road: RevsRoad) -> Sign:
    """The game always shows a sign. If none found a place, put one far from the road."""
    corners: Integers = 127 * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    signs = [Sign(0, PICTURES.index("blank"), x, 0, z) for x, z in corners.tolist()]
    return max(signs, key=lambda sign: lengths_of(road.middle - sign.stands_at(road)).min())
