"""The racing line: the path within the road that bends least.

It minimises the integral of curvature squared, plus a little for length, by Gauss-Newton steps
inside a shrinking logarithmic barrier. A fixed number of steps keeps it quick and repeatable.
"""

import math
from typing import NamedTuple

from hairpin.track.course.geometry import Course
from hairpin.track.course.limits import LINE_REACH
from hairpin.track.maths.cyclic import interpolate_ring, solve_ring
from hairpin.track.maths.portable import norm, sin_cos

_SEGMENTS_PER_STATION = 2
_STEPS = 18
_FIRST_BARRIER = 1e-4
_BARRIER_SHRINK = 0.4
_LENGTH_COST = 3e-5
"""A metre more of line costs as much as a metre at a radius of 1 / sqrt(this)."""
_PIN_STIFFNESS = 10.0
_MOST_OF_THE_WAY = 0.95


class RacingLine(NamedTuple):
    """One value for each segment."""

    offsets: list[float]
    """Metres right of the centre line."""
    curvatures: list[float]
    lengths: list[float]
    """Metres along the racing line to the next segment."""


class _Station(NamedTuple):
    """A point of the centre line, and the unit vector to its right."""

    x: float
    z: float
    right_x: float
    right_z: float


class _Chord(NamedTuple):
    """The line between two stations, and how it responds to the offset at each end."""

    length: float
    sine: float
    cosine: float
    swing_start: float
    swing_end: float
    stretch_start: float
    stretch_end: float


def find_racing_line(course: Course, count: int) -> RacingLine:
    """The line round a closed course of `count` segments."""
    stations, reaches = [], []
    for distance in course.stations(count // _SEGMENTS_PER_STATION):
        x, z, heading = course.pose(distance)
        sine, cosine = sin_cos(heading)
        stations.append(_Station(x, z, cosine, -sine))
        reaches.append(course.width(distance) / 2 * LINE_REACH)
    offsets = _optimise(stations, reaches, _pins(course, len(stations)))

    chords = _chords(stations, offsets)
    pairs = list(zip(chords[-1:] + chords, chords, strict=False))
    curvatures = [2 * _turn(a, b) / (a.length + b.length) for a, b in pairs]
    lengths = [(a.length + b.length) / 2 * len(stations) / count for a, b in pairs]
    return RacingLine(*(interpolate_ring(v, count) for v in (offsets, curvatures, lengths)))


def _pins(course: Course, count: int) -> dict[int, float]:
    """The offsets that the author has chosen, by station."""
    pins = {}
    for start, section in zip(course.starts, course.track.sections, strict=False):
        line = section.overrides.line
        for index, offset in enumerate(line):
            along = section.length * (index / (len(line) - 1) if len(line) > 1 else 0.5)
            station = round((start + along - course.start_line) / course.length * count)
            pins[station % count] = offset
    return pins


def _optimise(
    stations: list[_Station], reaches: list[float], pins: dict[int, float]
) -> list[float]:
    offsets = [0.0] * len(stations)
    barrier = _FIRST_BARRIER
    # How hard each edge pushes the line away: the dual variables.
    from_left = [barrier / reach for reach in reaches]
    from_right = list(from_left)
    for _ in range(_STEPS):
        diagonal, next_to, next_but_one, downhill = _normal_equations(_chords(stations, offsets))
        for station, wanted in pins.items():
            diagonal[station] += _PIN_STIFFNESS
            downhill[station] += _PIN_STIFFNESS * (wanted - offsets[station])
        for i, offset in enumerate(offsets):
            left, right = reaches[i] + offset, reaches[i] - offset
            diagonal[i] += from_left[i] / left + from_right[i] / right
            downhill[i] += barrier / left - barrier / right
        moves = solve_ring(diagonal, next_to, next_but_one, downhill)
        for i, move in enumerate(moves):
            left, right = reaches[i] + offsets[i], reaches[i] - offsets[i]
            from_left[i] = max(barrier - from_left[i] * move, barrier / 10) / left
            from_right[i] = max(barrier + from_right[i] * move, barrier / 10) / right
            offsets[i] += max(-left * _MOST_OF_THE_WAY, min(right * _MOST_OF_THE_WAY, move))
        barrier *= _BARRIER_SHRINK
    return offsets


def _chords(stations: list[_Station], offsets: list[float]) -> list[_Chord]:
    points = [
        (x + right_x * offset, z + right_z * offset, right_x, right_z)
        for (x, z, right_x, right_z), offset in zip(stations, offsets, strict=True)
    ]
    chords = []
    for (x0, z0, rx0, rz0), (x1, z1, rx1, rz1) in zip(points, points[1:] + points, strict=False):
        length = norm(x1 - x0, z1 - z0)
        sine, cosine = (x1 - x0) / length, (z1 - z0) / length
        chords.append(
            _Chord(
                length,
                sine,
                cosine,
                (rz0 * sine - rx0 * cosine) / length,
                (rx1 * cosine - rz1 * sine) / length,
                -(rx0 * sine + rz0 * cosine),
                rx1 * sine + rz1 * cosine,
            )
        )
    return chords


def _turn(before: _Chord, after: _Chord) -> float:
    """The angle between two chords, near enough: twice the sine of half of it."""
    size = norm(after.sine - before.sine, after.cosine - before.cosine)
    return math.copysign(size, after.sine * before.cosine - after.cosine * before.sine)


def _normal_equations(chords: list[_Chord]) -> tuple[list[float], ...]:
    """The cost's Hessian as three diagonals, then the negative of its gradient."""
    count = len(chords)
    diagonal, next_to, next_but_one, downhill = ([0.0] * count for _ in range(4))
    before = chords[-1]
    for i, after in enumerate(chords):
        # The residual is turn / sqrt(run); a, b and c are its slopes, times sqrt(run).
        run = (before.length + after.length) / 2
        turn = _turn(before, after)
        dilution = turn / (4 * run)
        stretch = before.stretch_end + after.stretch_start
        a = -before.swing_start - dilution * before.stretch_start
        b = after.swing_start - before.swing_end - dilution * stretch
        c = after.swing_end - dilution * after.stretch_end
        ahead = i + 1 - count
        diagonal[i - 1] += a * a / run
        diagonal[i] += b * b / run
        diagonal[ahead] += c * c / run
        next_to[i - 1] += a * b / run
        next_to[i] += b * c / run
        next_but_one[i - 1] += a * c / run
        downhill[i - 1] -= a * turn / run
        downhill[i] -= b * turn / run + _LENGTH_COST / 2 * stretch
        downhill[ahead] -= c * turn / run
        # Length acts like a string under tension.
        tension = _LENGTH_COST / 2 / after.length
        diagonal[i] += tension
        diagonal[ahead] += tension
        next_to[i] -= tension
        before = after
    return diagonal, next_to, next_but_one, downhill
