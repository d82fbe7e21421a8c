"""What the engine can race on, in the author's units."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context

from hairpin.track.engine.compiled import MAX_LONG_SEGMENTS, MAX_SEGMENTS, MIN_SEGMENTS
from hairpin.track.units import SEGMENT_METRES

MIN_LAP = MIN_SEGMENTS * SEGMENT_METRES
MAX_LAP = MAX_SEGMENTS * SEGMENT_METRES
"""Of a lap that can be raced."""
MAX_TRIAL_LAP = MAX_LONG_SEGMENTS * SEGMENT_METRES

MIN_WIDTH = 6.0
"""Room for two cars."""
MAX_WIDTH = 19.5
"""Half of it must fit in a byte of world units."""

MIN_RADIUS = 8.0
MAX_GRADIENT = 0.20
"""The mean of a climb."""
PEAK_GRADIENT = 0.21
"""The steepest part of one, which leaves it room to ease in and out."""
GENTLE_GRADIENT = 0.13
GENTLE_PEAK = 0.132
"""The steepest part of a lap with no climb over GENTLE_GRADIENT.

These were the limits of release 0.1.0. Best laps are filed under a track's compiled hills, so those
that it could compile must never change.
"""

SPEEDS_MPH = (10, 200)
BRAKING = (5, 500)
"""The least and the most metres before a section at which its braking may start."""

MAX_COMPILE_RMS = 0.1
"""Metres by which the compiled centre line may differ from the author's."""
MAX_TRIAL_COMPILE_RMS = 0.3

KNOT_SEGMENTS = 4
"""The engine keeps the racing line, speed, kerbs and boards once for this many segments."""

TOP_SPEED = 200
"""In SPEED_UNITs."""

LINE_REACH = 100 / 128
"""The share of half the road's width that the racing line may use, so that cars stay on it."""


def largest_scale(length: float, longest: float = MAX_LAP) -> float:
    """The most, to three figures, that a lap can be scaled by and be short enough."""
    return float(Context(prec=3, rounding=ROUND_FLOOR).create_decimal(longest / length))


def smallest_scale(length: float) -> float:
    """The least, to three figures, that a lap can be scaled by and be long enough."""
    return float(Context(prec=3, rounding=ROUND_CEILING).create_decimal(MIN_LAP / length))


def tightest_radius(width: float) -> float:
    """The smallest radius for a road of some width: any less and its inside edge folds over."""
    return max(MIN_RADIUS, width / 2 + 0.5)


def widest_road(radius: float) -> float:
    """The greatest width that a bend can have."""
    return 2 * (radius - 0.5)
