"""The player's car as tables, matched to the car that a track's speeds are computed for."""

import math
from typing import NamedTuple

from hairpin.maths.units import SPEED_UNIT
from hairpin.track.racing import car

TICK = 1 / 25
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

AIM_TICKS = 9
"""As in `race/car/autopilot.asm`."""
DECISION_TICKS = 20 / 3
"""Between one decision of a rival's and its next."""
_TOP_MPH = 200


class Tuning(NamedTuple):
    """`race/tuning.asm.j2` gives the units of each."""

    gear_ratios: list[int]
    gear_pulls: list[int]
    torque: list[int]
    steering_lock: list[int]
    aim_gain: list[int]
    rival_pull: list[int]


def car_tuning() -> Tuning:
    """Work out the tables."""
    return Tuning(
        gear_ratios=[round(255 * 32 / top) for top in GEAR_TOP_SPEEDS],
        gear_pulls=[_gear_pull(top) for top in GEAR_TOP_SPEEDS],
        torque=[255 * share // 100 for share in TORQUE],
        steering_lock=[round(_lock(mph + 1.5)) for mph in range(0, _TOP_MPH, 4)],
        aim_gain=[_aim_gain(mph + 3.5) for mph in range(0, _TOP_MPH, 8)],
        rival_pull=[_rival_pull(mph + 4) for mph in range(0, _TOP_MPH, 8)],
    )


def _gear_pull(top_mph: int) -> int:
    at_peak = car.POWER / (PEAK_POWER_REVS * top_mph * SPEED_UNIT)
    return round(_PULL * min(1.15 * car.TRACTION, at_peak))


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
    return min(255, round(1024 * spin_per_yaw * 16 / _lock(mph)))


def _rival_pull(mph: float) -> int:
    """Enough for a gentle descent: the track's speeds allow for the real gradient."""
    gain = car.acceleration(mph * SPEED_UNIT, -0.03) * DECISION_TICKS * TICK / SPEED_UNIT
    return max(6, round(32 * gain))
