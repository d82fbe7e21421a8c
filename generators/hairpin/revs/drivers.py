"""Tells the computer drivers how fast to go and where, from Hairpin's racing line.

A straight's `speed` is the target for the bends that follow it, and its `turn` is the segment
where braking ends and steering begins. A bend has one steering move of `turn` + 1 segments,
whose last `speed` segments steer the other way.
"""

import math
from collections.abc import Sequence

import numpy as np

from hairpin.revs.guide import SPEED_UNITS, DrivingGuide
from hairpin.revs.layouts.track_file import NONE, Driving, frame_seconds
from hairpin.revs.sections import Stretch
from hairpin.track.maths.portable_arrays import times

_FLAT_OUT = 160
"""A bend that allows this speed needs no target."""
_SLOWEST = 24
_BRAKING = 4
"""Speed lost in a frame."""
_FRAMES_TO_PACE = 64
"""A car gains this fraction of the gap to its base speed each frame."""
_LOW_SPEED, _LOW_SPEED_STAND_IN = 60, 22
"""Below the first speed, it accelerates as if it were doing the second."""
_LONGEST_LEAD = 6
_OWN_RECORD = 0x80
"""In a bend's `speed`: a move that follows this one directly belongs to the bend it starts in."""
_RIGHTWARDS, _UNSCALED = 0x01, 0x02
_HARDEST_STEER = 31
_LONGEST_COUNTER_STEER = 0x7F


def corner_speeds(
    stretches: Sequence[Stretch], guide: DrivingGuide, pace: Sequence[int]
) -> list[int]:
    """For each section, the speed at which cars stop accelerating in it, or NONE."""
    allowed = _allowed_speeds(stretches, guide)
    speeds, leaving = allowed.copy(), np.inf
    # Bends with no straight between them share a target, unless cars could not overdo the later.
    for index in 2 * list(range(len(stretches))):
        if not stretches[index].is_curved:
            speeds[index] = np.inf
        elif not stretches[index - 1].is_curved:
            leaving = allowed[index]
        else:
            unchecked = min(leaving, _FLAT_OUT)
            for _ in range(stretches[index].size):
                unchecked = _accelerated(unchecked, max(pace))
            is_free = allowed[index] >= unchecked
            leaving = unchecked if is_free else leaving
            speeds[index] = np.inf if is_free else min(leaving, allowed[index])
    return [max(_SLOWEST, round(speed)) if speed < _FLAT_OUT else NONE for speed in speeds]


def _allowed_speeds(stretches: Sequence[Stretch], guide: DrivingGuide) -> list[float]:
    """The most that a car may be doing as it enters each section."""
    slowing = np.roll(guide.speeds, -1) <= np.roll(guide.speeds, 1)
    apexes = np.where(slowing | np.roll(slowing, 1), guide.speeds, np.inf)
    speeds = [float(apexes[s.segments].min()) if s.is_curved else np.inf for s in stretches]
    # Cars brake only on straights, so each bend must be slow enough for all that follow closely.
    for index in 2 * list(reversed(range(len(stretches)))):
        following, stretch = speeds[(index + 1) % len(stretches)], stretches[index]
        if stretch.is_curved:
            speeds[index] = min(speeds[index], following)
        else:
            room = stretch.size - _lead(stretch) - 1
            speeds[index] = math.sqrt(following * following + 2 * _BRAKING * SPEED_UNITS * room)
    return speeds


def _accelerated(speed: float, pace: int) -> float:
    """A car's speed after one segment at full throttle."""
    shortfall = pace - (speed if speed >= _LOW_SPEED else _LOW_SPEED_STAND_IN)
    return speed + shortfall / _FRAMES_TO_PACE * SPEED_UNITS / speed


def plan_driving(
    stretches: Sequence[Stretch], guide: DrivingGuide, pace: Sequence[int]
) -> list[Driving]:
    """The drivers' three bytes for each section."""
    speeds = corner_speeds(stretches, guide, pace)
    _, cruising, _ = pace
    plans = []
    for index, stretch in enumerate(stretches):
        following = (index + 1) % len(stretches)
        if stretch.is_curved:
            lead = _lead(stretches[index - 1])
            plans.append(_bend(stretch, lead, guide, min(speeds[index], cruising)))
        elif stretches[following].is_curved:
            turn = stretch.size - _lead(stretch)
            plans.append(Driving(turn, speeds[following], _drift(stretch, turn, guide, cruising)))
        else:
            plans.append(Driving(NONE, NONE, _drift(stretch, stretch.size, guide, cruising)))
    return plans


def _lead(before: Stretch) -> int:
    """How many segments of the section before a bend go to turning in."""
    return 0 if before.is_curved else min(_LONGEST_LEAD, before.size // 4)


def _steering(change: float, segments: int, speed: float) -> int:
    """The byte that moves a car `change` places to the left over some segments."""
    frames = max(1, segments) * SPEED_UNITS / speed
    amount = min(_HARDEST_STEER, round(abs(change) / frames))
    return amount << 2 | _UNSCALED | (_RIGHTWARDS if change < 0 else 0)


def _drift(straight: Stretch, segments: int, guide: DrivingGuide, speed: float) -> int:
    """Steering that crosses the whole road, if need be, to the side where the line turns in."""
    side = guide.places[straight.first + segments - 1] - 128
    return _steering(2 * side, min(segments, 32), speed)


def _bend(bend: Stretch, lead: int, guide: DrivingGuide, speed: float) -> Driving:
    places = guide.places.take(range(bend.first - lead, bend.first + bend.size + 1), mode="wrap")
    length = len(places) - 1
    # Of all moves that go out and back at one rate, take the nearest to the racing line.
    apexes = np.arange(max(1, length - _LONGEST_COUNTER_STEER), length + 1)[:, None]
    shapes = apexes - np.abs(np.arange(length + 1) - apexes)
    overlaps, norms = times(shapes.astype(float), places - places[0]), (shapes**2).sum(axis=1)
    best = int(np.argmax(overlaps**2 / norms))
    counter_steer = length - int(apexes[best, 0])
    rate = overlaps[best] / norms[best]
    return Driving(length - 1, counter_steer | _OWN_RECORD, _steering(rate, 1, speed))


def flying_lap(stretches: Sequence[Stretch], speeds: Sequence[int], pace: int) -> list[float]:
    """The speed in each segment of a computer car with some base speed."""
    limits = np.repeat(speeds, [stretch.size for stretch in stretches]).tolist()
    for index, stretch in enumerate(stretches):
        for segment in range(stretch.first - _lead(stretches[index - 1]), stretch.first):
            limits[segment] = speeds[index]
    # The game reckons on a frame of braking for each segment, so slow cars start too soon.
    for segment in 2 * list(reversed(range(len(limits)))):
        limits[segment] = min(limits[segment], limits[(segment + 1) % len(limits)] + _BRAKING)
    speed, reached = float(pace), []
    for limit in 2 * limits:
        speed = min(speed, limit)
        reached.append(speed)
        speed = _accelerated(speed, pace)
    return reached[len(limits) :]


def lap_seconds(lap: Sequence[float], clock_trim: int) -> float:
    """What the game's clock makes of a `flying_lap`."""
    return math.fsum(SPEED_UNITS / speed for speed in lap) * frame_seconds(clock_trim)


def class_limits(lap_times: Sequence[float]) -> tuple[int, int]:
    """The qualifying times that admit a player to the two faster classes.

    As on the game's own circuits, each is about the pace of the class below.
    """
    novice, amateur, _ = map(round, lap_times)
    return max(novice, amateur + 1), amateur
