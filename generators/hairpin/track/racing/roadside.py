"""What is beside the road. Kerbs and boards are on the engine's knots, so that none is lost."""

from collections.abc import Sequence
from itertools import groupby

from hairpin.track.course.geometry import Course
from hairpin.track.course.limits import KNOT_SEGMENTS, LINE_REACH
from hairpin.track.model import Roadside
from hairpin.track.racing.racing_line import RacingLine
from hairpin.track.racing.speeds import BrakingZone

_NEAR_EDGE = 0.85
"""The share of its reach beyond which the line is using the edge."""
_KERBED_LINE = 1 / 450
"""The line's curvature above which using the edge earns a kerb."""
_KERBED_BEND = 1 / 70
"""The road's curvature above which the inside always has one."""
_BOARDS = 3
_KNOTS_BETWEEN_BOARDS = 2
_BEND_SEARCH = 8
"""How many segments from an apex its bend can be."""


def place_kerbs(course: Course, line: RacingLine, side: str) -> tuple[bool, ...]:
    """For each segment, whether the "left" or "right" edge has a kerb."""
    count = len(line.offsets)
    way = 1 if side == "right" else -1
    knots = {
        segment // KNOT_SEGMENTS
        for segment, distance in enumerate(course.stations(count))
        if way * course.curvature(distance) > _KERBED_BEND
        or (
            way * line.offsets[segment] > _NEAR_EDGE * LINE_REACH * course.width(distance) / 2
            and abs(line.curvatures[segment]) > _KERBED_LINE
        )
    }
    for index, section in enumerate(course.track.sections):
        if section.overrides.kerbs is not None:
            own = {segment // KNOT_SEGMENTS for segment in course.segments_of(index, count)}
            knots = knots | own if section.overrides.kerbs in (side, "both") else knots - own
    return tuple(segment // KNOT_SEGMENTS in knots for segment in range(count))


def place_boards(course: Course, count: int, zones: Sequence[BrakingZone]) -> tuple[int, ...]:
    """For each segment: 1 or -1 for a board that warns of a right or left bend, else 0."""
    sections = course.track.sections
    curvatures = [course.curvature(distance) for distance in course.stations(count)]
    boards = [0] * count
    for index, zone in enumerate(zones):
        bend = braked_bend(course, count, zone)
        entry = _entry(curvatures, course.segments_of(bend, count)[0], sections[bend].curvature)
        starts_in = course.section_at_segment(entry, count)
        if all(sections[i].overrides.boards is None for i in (bend, starts_in)):
            # Boards that stood before the previous corner would seem to be about that one.
            room = (entry - zones[index - 1].apex) % count
            _put_up(boards, entry, sections[bend].angle, room)
    for index, section in enumerate(sections):
        if section.overrides.boards:
            _put_up(boards, course.segments_of(index, count)[0], section.angle, count)
    return tuple(boards)


def chosen_roadside(course: Course, count: int) -> tuple[tuple[range, Roadside], ...]:
    """The runs of segments for which the author has said what stands beside the road."""
    sections = course.track.sections
    runs, first = [], 0
    for chosen, run in groupby(
        sections[course.section_at_segment(segment, count)].overrides.roadside
        for segment in range(count)
    ):
        segments = range(first, first + len(list(run)))
        first = segments.stop
        if chosen:
            runs.append((segments, chosen))
    return tuple(runs)


def braked_bend(course: Course, count: int, zone: BrakingZone) -> int:
    """The section that a zone brakes for: the tightest near its apex."""
    nearby = (
        course.section_at_segment(zone.apex + along, count)
        for along in sorted(range(-_BEND_SEARCH, _BEND_SEARCH + 1), key=abs)
    )
    here = next(nearby)
    sections = course.track.sections
    same_way = [i for i in nearby if sections[i].angle * sections[here].angle >= 0]
    return max([here, *same_way], key=lambda i: abs(sections[i].curvature))


def _entry(curvatures: Sequence[float], segment: int, tightest: float) -> int:
    """Go back from `segment` over any gentler arcs that begin the same corner."""
    for _ in curvatures:
        if not tightest or curvatures[segment - 1] / tightest < 0.25:
            break
        segment = (segment - 1) % len(curvatures)
    return segment


def _put_up(boards: list[int], entry: int, angle: float, room: int) -> None:
    knots = range(0, len(boards), KNOT_SEGMENTS)
    for board in range(1, _BOARDS + 1):
        segment = knots[entry // KNOT_SEGMENTS - board * _KNOTS_BETWEEN_BOARDS]
        if angle and (entry - segment) % len(boards) < room:
            boards[segment] = 1 if angle > 0 else -1
