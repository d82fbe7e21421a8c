"""Following the author's line with the plain sections of a time-trial-only circuit.

To save memory, such a section has only a size and a turn: no kink to aim it, and no bias to make
it end on the line. So the lap is steered as a driver would. Each turn is the first of the few that
would best bring the road along the line, from where the last section really ended.
"""

import math
from itertools import pairwise

from hairpin.track.course.geometry import Course
from hairpin.track.engine.compiled import MAX_LONG_SECTIONS, MAX_SECTION_SEGMENTS, CompiledSection
from hairpin.track.engine.plan import FINE_PER_METRE, Plan, aim, segment_count
from hairpin.track.engine.step import step
from hairpin.track.maths.portable import sin_cos, solve_positive_definite
from hairpin.track.units import FULL_TURN, SEGMENT_METRES

_RADIANS = 2 * math.pi / FULL_TURN
_SIZES = (32, 48, 96, MAX_SECTION_SEGMENTS)
"""The longest sections to try. A turn is a whole number, so a long section steers coarsely."""
_SECTIONS_AHEAD = 4
_ALONG_WEIGHT = 0.03
_HEADING_WEIGHT = 0.1
_LAST_HEADING_WEIGHT = 10.0
_CLOSING_WEIGHT = 30.0


def fit_long_plan(course: Course) -> Plan:
    """Compile a closed course's shape. A section's turn is made before each of its segments."""
    count = segment_count(course.length)
    run = course.length / count
    distances = [course.start_line + run * index for index in range(count + 1)]
    points = [aim(course, distance) for distance in distances[:-1]]
    points.append(points[0])
    chords = [course.pose(distance + run / 2).heading for distance in distances]
    cuts = _cuts(course, count)
    circles = round((chords[-1] - chords[0]) / (2 * math.pi))
    x, z = points[0]
    heading = before = round(chords[-2] / _RADIANS) - circles * FULL_TURN
    turns = []
    for index, (first, last) in enumerate(pairwise(cuts)):
        ahead = cuts[index : index + _SECTIONS_AHEAD + 1]
        turns.append(round(_best_turn(points, chords, ahead, (x, z), heading)))
        for _ in range(last - first):
            heading += turns[-1]
            dx, dz = step(heading)
            x, z = x + dx, z + dz
    # Turning before a segment is turning after the one before, but for a kink at each joint.
    kinks = [turn - turns[index - 1] for index, turn in enumerate(turns)]
    kinks[0] += before + circles * FULL_TURN - heading
    sections = tuple(
        CompiledSection(last - first, kink, turn, 0, 0)
        for (first, last), kink, turn in zip(pairwise(cuts), kinks, turns, strict=True)
    )
    start_x, start_z = points[0]
    return Plan(
        start_x, start_z, (before + turns[0]) % FULL_TURN, sections, (start_x - x, start_z - z)
    )


def _cuts(course: Course, count: int) -> list[int]:
    """The segments at which sections start, with the lap's length last."""
    sections, strengths = course.track.sections, {0: math.inf}
    for index, start in enumerate(course.starts[:-1]):
        before, after = sections[index - 1], sections[index]
        # A joint lies in the middle of the segment before the first that turns in the new way.
        cut = math.ceil((start - course.start_line) / course.length * count) % count
        reach = min(before.length, after.length)
        if strength := abs(after.curvature - before.curvature) * reach * reach:
            strengths[cut] = max(strength, strengths.get(cut, 0.0))
    joints = sorted(strengths, key=lambda cut: -strengths[cut])
    while True:
        for size in _SIZES:
            cuts = []
            for first, last in pairwise([*sorted(joints), count]):
                parts = -(-(last - first) // size)
                cuts += [first + (last - first) * part // parts for part in range(parts)]
            if len(cuts) <= MAX_LONG_SECTIONS:
                return [*cuts, count]
        del joints[MAX_LONG_SECTIONS - len(cuts) :]


def _best_turn(
    points: list[tuple[int, int]],
    chords: list[float],
    cuts: list[int],
    place: tuple[int, int],
    heading: int,
) -> float:
    """Least squares over the turns of the sections between `cuts`, linearised about the line.

    An error is a list: its metres for each radian of each turn, and then its metres with none.
    """
    unknowns = len(cuts) - 1
    normal = [[0.0] * (unknowns + 1) for _ in range(unknowns)]

    def minimise(error: list[float], weight: float) -> None:
        for row, slope in zip(normal, error, strict=False):
            if slope:
                row[:] = [total + weight * slope * e for total, e in zip(row, error, strict=True)]

    east, north = (
        [*[0.0] * unknowns, (place[axis] - points[cuts[0]][axis]) / FINE_PER_METRE]
        for axis in (0, 1)
    )
    made = [0.0] * unknowns
    for unknown, (first, last) in enumerate(pairwise(cuts)):
        for segment in range(first, last):
            made[unknown] += SEGMENT_METRES
            swerve = [*made, SEGMENT_METRES * (heading * _RADIANS - chords[segment])]
            sine, cosine = sin_cos(chords[segment])
            east = [e + s * cosine for e, s in zip(east, swerve, strict=True)]
            north = [n - s * sine for n, s in zip(north, swerve, strict=True)]
            (x, z), (next_x, next_z) = points[segment : segment + 2]
            east[-1] += SEGMENT_METRES * sine - (next_x - x) / FINE_PER_METRE
            north[-1] += SEGMENT_METRES * cosine - (next_z - z) / FINE_PER_METRE
            sine, cosine = sin_cos((chords[segment] + chords[segment + 1]) / 2)
            weight = _CLOSING_WEIGHT if segment == len(points) - 2 else 1.0
            pairs = list(zip(east, north, strict=True))
            minimise([e * cosine - n * sine for e, n in pairs], weight)
            minimise([e * sine + n * cosine for e, n in pairs], _ALONG_WEIGHT)
            minimise(swerve, _LAST_HEADING_WEIGHT if segment == cuts[-1] - 1 else _HEADING_WEIGHT)
    turns = solve_positive_definite([row[:-1] for row in normal], [-row[-1] for row in normal])
    return turns[0] / _RADIANS
