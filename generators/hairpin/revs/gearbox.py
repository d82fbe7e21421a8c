"""Gears to suit a track. The engine's revs go as the car's speed times the ratio.

The figures are fitted to the gearboxes of the game's six circuits.
"""

import math

_FIRST = 104
"""For the start, which is the same everywhere."""
_TOP_REVS = 6430
"""Fifth gear's ratio times the lap's top speed."""
_CORNER_REVS = 5400
"""Second gear's ratio times the speed of the slowest corner."""
_CLOSEST_SPREAD = 1.57
"""Second gear's ratio over fifth's, on a lap with no slow corner."""
_POWER_PER_RATIO = 1.56


def choose_gears(slowest: float, fastest: float) -> tuple[int, ...]:
    """The ratios of first to fifth, for a lap with these speeds, in the computer cars' units."""
    fifth = min(_TOP_REVS / fastest, _FIRST / _CLOSEST_SPREAD)
    even_second = _FIRST * math.sqrt(math.sqrt(fifth / _FIRST))
    second = min(even_second, max(_CORNER_REVS / slowest, _CLOSEST_SPREAD * fifth))
    # From second upwards, each gear adds as much speed as the last.
    return _FIRST, *(round(3 / ((3 - up) / second + up / fifth)) for up in range(4))


def usual_power(gears: tuple[int, ...]) -> tuple[int, ...]:
    """How hard the engine pushes in each gear."""
    return tuple(round(ratio * _POWER_PER_RATIO) for ratio in gears)
