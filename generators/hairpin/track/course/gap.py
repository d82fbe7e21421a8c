"""How far a lap is from closing, and what its author can do about it."""

import math
from itertools import combinations
from typing import NamedTuple

from hairpin.track.course.geometry import Course
from hairpin.track.maths.portable import norm, sin_cos
from hairpin.track.model import Track
from hairpin.track.problems import Problem

# The widest gap that is closed without being asked to.
NEAR_SHARE_OF_LAP = 0.015
NEAR_METRES = 40.0
NEAR_DEGREES = 5.0
NEAR_HEIGHT_SHARE_OF_LAP = 0.002

SHORTEST_AUTO_STRAIGHT = 1.0

_PARALLEL = 0.02
"""Straights count as parallel if the sine of the angle between them is less."""


class Gap(NamedTuple):
    """Where the end of the last section lies, seen from the start of the first."""

    ahead: float
    right: float
    degrees: float
    """Positive if the lap turns too far to the right."""
    height: float

    @property
    def metres(self) -> float:
        return norm(self.ahead, self.right)

    @property
    def is_rounding(self) -> bool:
        """Whether it is no more than writing the numbers down would leave."""
        return self.metres < 0.1 and abs(self.degrees) < 0.01 and abs(self.height) < 0.02

    def __str__(self) -> str:
        text = f"{self.metres:.1f} m and {abs(self.degrees):.1f} degrees"
        return f"{text}, and {abs(self.height):.2f} m of height" if self.height else text


def measure_gap(track: Track) -> Gap:
    """How far a lap is from closing."""
    first, *_, last = Course(track).joints
    sine, cosine = sin_cos(first.heading)
    x, z = last.x - first.x, last.z - first.z
    height = round(math.fsum(section.climb for section in track.sections), 9)
    degrees = total_turn(track) - nearest_turn(track)
    return Gap(x * sine + z * cosine, x * cosine - z * sine, degrees, height)


def total_turn(track: Track) -> float:
    """Degrees to the right."""
    return math.fsum(section.angle for section in track.sections)


def nearest_turn(track: Track) -> int:
    """The whole number of circles, in degrees, that the lap comes nearest to turning."""
    return 360 * round(total_turn(track) / 360)


def _near_metres(track: Track) -> float:
    return min(NEAR_METRES, NEAR_SHARE_OF_LAP * track.length)


def wide_gaps(track: Track, gap: Gap) -> list[Problem]:
    """The parts of a gap, on the ground and in height, that small adjustments should not hide."""
    problems = []
    if gap.metres > _near_metres(track) or abs(gap.degrees) > NEAR_DEGREES:
        problems.append(open_lap(track, gap))
    if abs(gap.height) > NEAR_HEIGHT_SHARE_OF_LAP * track.length:
        last_hill = next(s for s in reversed(track.sections) if s.climbs)
        side = "above" if gap.height > 0 else "below"
        problems.append(
            Problem.at(
                last_hill.place,
                "climb",
                cause=f"the lap ends {abs(gap.height):.1f} m {side} its start",
                remedy='Make the climbs add up to 0, or give some sections `climb = "auto"`.',
            )
        )
    return problems


def open_lap(track: Track, gap: Gap) -> Problem:
    """The error for a lap that does not close on the ground."""
    cause = (
        f"the lap does not close: the gap is {gap._replace(height=0)} (it ends "
        f"{abs(gap.ahead):.1f} m {'beyond' if gap.ahead > 0 else 'short of'} its start and "
        f"{abs(gap.right):.1f} m to the {'right' if gap.right > 0 else 'left'})"
    )
    at_least = [
        track.label(index)
        for index, section in enumerate(track.sections)
        if "straight" in section.auto and section.straight <= SHORTEST_AUTO_STRAIGHT
    ]
    has_auto_angle = any("angle" in section.auto for section in track.sections)
    if abs(gap.degrees) > NEAR_DEGREES and not has_auto_angle:
        total = total_turn(track)
        remedy = (
            f"The bends add up to {abs(total):g} degrees {'left' if total < 0 else 'right'}: "
            'make that 360 (0 for a figure of eight), or make one angle "auto".'
        )
    elif at_least:
        remedy = f"That is with {at_least[0]} shrunk to nothing. `hairpin track show` draws it."
    elif abs(gap.degrees) > NEAR_DEGREES:
        remedy = 'No "auto" angle can close it. `hairpin track show` draws it.'
    elif straights := _closing_straights(track):
        names = " and ".join(map(track.label, straights))
        remedy = f'Give {names} `straight = "auto"`.'
    else:
        remedy = 'The straights alone cannot close it: make radii or angles "auto" as well.'
    return Problem.at(track.sections[-1].place, cause=cause, remedy=remedy)


def _closing_straights(track: Track) -> tuple[int, ...]:
    """One straight, or else two, that could take up the gap with the least change of length."""
    joints = Course(track).joints
    x, z = joints[0].x - joints[-1].x, joints[0].z - joints[-1].z
    ways = {i: sin_cos(joints[i].heading) for i, s in enumerate(track.sections) if not s.is_bend}
    choices = [
        {index: x * east + z * north}
        for index, (east, north) in ways.items()
        if abs(x * north - z * east) < _near_metres(track) / 2
    ]
    for (one, (east, north)), (other, (other_east, other_north)) in combinations(ways.items(), 2):
        if abs(sine := east * other_north - north * other_east) > _PARALLEL:
            choices.append(
                {
                    one: (x * other_north - z * other_east) / sine,
                    other: (z * east - x * north) / sine,
                }
            )
    possible = [
        changes
        for changes in choices
        if all(
            track.sections[i].straight + by > SHORTEST_AUTO_STRAIGHT for i, by in changes.items()
        )
    ]
    best = min(possible, key=lambda c: (len(c), round(sum(map(abs, c.values())))), default=None)
    return tuple(best or ())
