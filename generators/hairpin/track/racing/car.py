"""The fastest class of car, in metres and seconds. Speeds are computed for it."""

import math

GRAVITY = 9.81
TYRE_GRIP = 16.0
DOWNFORCE = 0.0015
"""Extra grip for each unit of speed squared."""
BRAKING_SHARE = 0.8
TRACTION = 7.5
POWER = 260.0
"""Watts a kilogram."""
DRAG = 0.0007
SPEED_CEILING = 90.0
"""Out of reach even downhill. On the level, drag holds the car to 72."""

MPH = 0.44704
"""Metres a second in one mile an hour."""


def grip(speed: float) -> float:
    """The greatest sideways acceleration."""
    return TYRE_GRIP + DOWNFORCE * speed * speed


def braking(speed: float, gradient: float) -> float:
    """The greatest deceleration."""
    return BRAKING_SHARE * grip(speed) + GRAVITY * gradient


def acceleration(speed: float, gradient: float) -> float:
    """At full throttle."""
    return min(TRACTION, POWER / speed) - DRAG * speed * speed - GRAVITY * gradient


def cornering_speed(curvature: float) -> float:
    """The speed that uses all the grip."""
    demand = abs(curvature) - DOWNFORCE
    return min(SPEED_CEILING, math.sqrt(TYRE_GRIP / demand)) if demand > 0 else SPEED_CEILING
