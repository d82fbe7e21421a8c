"""How fast the racing line can be driven, and where that means braking."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hairpin.track.course.geometry import Course
from hairpin.track.racing import car
from hairpin.track.racing.racing_line import RacingLine

_REAL_BRAKING = 7.0
"""Metres a second. Losing less is only a lift."""
_CRAWL = 1.0


class BrakingZone(NamedTuple):
    """From the segment where braking starts to the slowest one after it."""

    start: int
    apex: int


def speed_profile(course: Course, line: RacingLine) -> list[float]:
    """Metres a second along the racing line at each segment, on a flying lap."""
    count = len(line.offsets)
    heights = [course.height(distance) for distance in course.stations(count)]
    run = course.length / count
    gradients = [(heights[(i + 1) % count] - heights[i]) / run for i in range(count)]
    limits = [car.cornering_speed(curvature) for curvature in line.curvatures]
    for index, section in enumerate(course.track.sections):
        if section.overrides.speed_mph is not None:
            for segment in course.segments_of(index, count):
                limits[segment] = section.overrides.speed_mph * car.MPH

    def drive() -> list[float]:
        return _sweep(limits, line, 1, lambda i, speed: car.acceleration(speed, gradients[i]))

    # The author's braking points: even braking from there to the section's slowest point.
    chosen: dict[int, float] = {}
    for index, section in enumerate(course.track.sections):
        if section.overrides.braking is not None:
            segments = course.segments_of(index, count)
            apex = min(segments, key=limits.__getitem__)
            start = segments[0] - max(1, round(section.overrides.braking / run))
            zone = [i % count for i in range(start, segments[0] + segments.index(apex))]
            _lift_limits(limits, zone)
            flat_out = drive()
            entry, slowest = flat_out[start % count], flat_out[apex]
            if entry > slowest:
                distance = math.fsum(line.lengths[segment] for segment in zone)
                chosen |= dict.fromkeys(zone, (entry * entry - slowest * slowest) / (2 * distance))

    return _sweep(
        drive(), line, -1, lambda i, speed: chosen.get(i) or car.braking(speed, gradients[i])
    )


def _lift_limits(limits: list[float], zone: list[int]) -> None:
    """Let nothing slow the car in a zone, nor on the tightening line that leads into it."""
    lifted = list(zone)
    while limits[lifted[0] - 1] > limits[lifted[0]]:
        lifted.insert(0, (lifted[0] - 1) % len(limits))
    for segment in lifted:
        limits[segment] = car.SPEED_CEILING


def _sweep(
    limits: Sequence[float], line: RacingLine, way: int, gain: Callable[[int, float], float]
) -> list[float]:
    """Go twice round, forwards or backwards, gaining speed at `gain(segment, speed)` at most."""
    speeds = list(limits)
    count = len(speeds)
    for visit in range(2 * count):
        here, there = way * visit % count, way * (visit + 1) % count
        segment = here if way > 0 else there
        speed = max(_CRAWL, speeds[here])
        square = speed * speed + 2 * gain(segment, speed) * line.lengths[segment]
        speeds[there] = min(speeds[there], math.sqrt(max(_CRAWL, square)))
    return speeds


def braking_zones(speeds: Sequence[float], line: RacingLine) -> list[BrakingZone]:
    """Every stretch that loses real speed faster than a hill could take it, in lap order."""
    count = len(speeds)
    slowing = [
        (speed * speed - after * after) / (2 * length) > car.GRAVITY / 6
        for speed, after, length in zip(speeds, [*speeds[1:], speeds[0]], line.lengths, strict=True)
    ]
    zones = []
    for start in range(count):
        if slowing[start] and not slowing[start - 1]:
            apex = start
            while slowing[apex]:
                apex = (apex + 1) % count
            if speeds[start] - speeds[apex] >= _REAL_BRAKING:
                zones.append(BrakingZone(start, apex))
    return zones
