"""The player's car as tables, matched to the car that a track's speeds are computed for."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from hairpin.tables.table import Table
from hairpin.track.racing import car
from hairpin.track.units import SPEED_UNIT, TICK_FIELDS

TICK = TICK_FIELDS / 50
_PULL = 128 * TICK / SPEED_UNIT
"""128ths of a mph a tick, in one metre a second squared."""

WHEELBASE = 2 * SPEED_UNIT * TICK * 65536 / math.tau / 128
"""The length, 2.9 m, at which a tick's turn is half the difference of the axles' slides."""
TURNING_RADIUS = 7.0
OVER_LOCK = 1.2
"""Full lock asks for this much of the grip, so that too much steering is a mistake."""

GEAR_TOP_SPEEDS = (40, 62, 85, 110, 135, 170)
"""In mph, reverse first."""
TORQUE = (80, 80, 80, 82, 84, 87, 90, 93, 96, 98, 100, 100, 100, 98, 95, 88)
"""Per cent of the most, for each sixteenth of the rev range."""
PEAK_POWER_REVS = 0.8
_PEAK_TRACTION = 1.15 * car.TRACTION
"""Above the computed car's, since the engine is mostly off its peak."""

AIM_TICKS = 14
"""The autopilot aims this far ahead, and a segment more."""
AIM_BOOST = 2
"""Steering harder than pure pursuit asks makes up for the wait between its turns."""
DECISION_TICKS = 8
"""Between one decision of a rival's and its next."""
_TOP_MPH = 200


def _gear_pull(top_mph: int) -> int:
    at_peak = car.POWER / (PEAK_POWER_REVS * top_mph * SPEED_UNIT)
    return round(_PULL * min(_PEAK_TRACTION, at_peak))


def _lock(mph: float) -> float:
    speed = mph * SPEED_UNIT
    curvature = min(1 / TURNING_RADIUS, OVER_LOCK * car.grip(speed) / (speed * speed))
    # The front wheels castor by half of what the rear slides in a tick, which takes off lock.
    castor = speed * speed * curvature * _PULL / 2 / 8
    return 16 * mph * WHEELBASE * curvature + castor


def _aim_gain(mph: float) -> int:
    """Pure pursuit: the arc to a point d away at an angle a has a curvature of 2a / d."""
    share_of_aim = mph / (256 + AIM_TICKS * mph)
    spin_per_yaw = 4 * share_of_aim
    return min(255, round(AIM_BOOST * 1024 * spin_per_yaw * 16 / _lock(mph)))


def _rival_pull(mph: float) -> int:
    """As on the level, and no harder than the player's car pulls away at low revs."""
    pull = min(car.acceleration(mph * SPEED_UNIT, 0), _PEAK_TRACTION * TORQUE[0] / 100)
    gain = pull * DECISION_TICKS * TICK / SPEED_UNIT
    return max(6, round(32 * gain))


def _falls(values: Sequence[int]) -> bool:
    return all(first >= second for first, second in pairwise(values)) and values[0] > values[-1]


def _has_one_peak(values: Sequence[int]) -> bool:
    peak = values.index(max(values))
    return _falls(values[peak::-1]) and _falls(values[peak:])


_NEVER_ZERO = {"no entry is zero": all}

TABLES = (
    Table(
        name="raceGearRatio",
        summary="Revs for each mph, in reverse and in each gear",
        formula="255 / the gear's top speed",
        units="32nds",
        generator=lambda i, size: 255 / GEAR_TOP_SPEEDS[i],
        reference=lambda i, size: 1 / Fraction(GEAR_TOP_SPEEDS[i], 255),
        size=len(GEAR_TOP_SPEEDS),
        scale=32,
    ),
    Table(
        name="raceGearPull",
        summary="Acceleration at full torque, in reverse and in each gear",
        formula="the lesser of the tyres' traction and power / speed at peak revs",
        units="128ths of a mph a tick",
        generator=lambda i, size: _gear_pull(GEAR_TOP_SPEEDS[i]),
        properties={**_NEVER_ZERO, "a higher gear never pulls harder": _falls},
        size=len(GEAR_TOP_SPEEDS),
    ),
    Table(
        name="raceTorque",
        summary="The engine's torque for each 16 revs",
        formula="a chosen curve",
        units="256ths of the most",
        generator=lambda i, size: 255 * TORQUE[i] // 100,
        properties={
            "it rises to one peak and then falls": _has_one_peak,
            "the peak is 255": lambda values: max(values) == 255,
            "it is never under three quarters of that": lambda values: min(values) >= 192,
        },
        size=len(TORQUE),
    ),
    Table(
        name="raceSteeringLock",
        summary="The front slide that full lock asks for, for each 4 mph",
        formula="the tightest turn, or a little more than the tyres can hold",
        units="16ths of a mph",
        generator=lambda i, size: round(_lock(4 * i + 1.5)),
        properties={
            **_NEVER_ZERO,
            "it is greatest under 40 mph": lambda values: 4 * values.index(max(values)) < 40,
        },
        size=_TOP_MPH // 4,
    ),
    Table(
        name="raceAimGain",
        summary="The autopilot's steering for 1,024 units of yaw, for each 8 mph",
        formula="twice the pure pursuit of the point that the car is aiming at",
        units="127ths of full lock",
        generator=lambda i, size: _aim_gain(8 * i + 3.5),
        properties={
            **_NEVER_ZERO,
            "it is least under 40 mph": lambda values: 8 * values.index(min(values)) < 40,
        },
        size=_TOP_MPH // 8,
    ),
    Table(
        name="raceRivalPull",
        summary="What a rival gains between decisions, for each 8 mph",
        formula="the fastest class's acceleration on the level, at most the player's at low revs",
        units="32nds of a mph",
        generator=lambda i, size: _rival_pull(8 * i + 4),
        properties={**_NEVER_ZERO, "it never rises with speed": _falls},
        size=_TOP_MPH // 8,
    ),
)
