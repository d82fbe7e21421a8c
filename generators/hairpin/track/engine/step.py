"""Bit-exact model of the 6502's step along one segment."""

import math

from hairpin.track.units import SEGMENT_UNITS

# No entry is near enough to a tie for one platform's sine to round differently from another's.
QUARTER_SINE = tuple(
    math.floor(SEGMENT_UNITS * 256 * math.sin(i * math.pi / 128) + 0.5) for i in range(65)
)
"""A segment's length times the sine, in 256ths of a world unit, from 0 to 90 degrees."""


def step_sine(heading: int) -> int:
    """A segment's length times the sine of a 16-bit heading, in 256ths of a world unit."""
    folded = heading & 0x7FFF
    if folded > 0x4000:
        folded = 0x8000 - folded
    index, fraction = divmod(folded, 256)
    value = QUARTER_SINE[index]
    if fraction:
        value += (QUARTER_SINE[index + 1] - value) * fraction >> 8
    return -value if heading & 0x8000 else value


def step(heading: int) -> tuple[int, int]:
    """One segment along a heading, as (dx, dz) in 256ths of a world unit."""
    return step_sine(heading), step_sine(heading + 0x4000)
