"""The functions that the tables sample: entry `i` of `size`, before scaling and rounding.

The table generators and the models of the 6502 routines both start from these.
"""

import math
from collections.abc import Callable

Curve = Callable[[int, int], float]

STEP_UNITS = 120
"""The length of the step that the tables of steps turn, in Revs and in our engine."""

ZEROS_IN_ZERO = 29
"""The count of leading zeros given to zero, which has no logarithm. See `fast.py`."""


def sample(curve: Curve, size: int, scale: float) -> tuple[int, ...]:
    """A curve's entries, scaled and rounded to the nearest byte."""
    return tuple(min(255, math.floor(scale * curve(i, size) + 0.5)) for i in range(size))


def arctangent(i: int, size: int) -> float:
    """The angle of the slope i / size, in eighths of a circle."""
    return math.atan(i / size) * 4 / math.pi


def reciprocal(i: int, size: int) -> float:
    """One over a number from 1 up to 2."""
    return size / (size + i)


def circle_sine(i: int, size: int) -> float:
    """The sine over a whole circle."""
    return math.sin(2 * math.pi * i / size)


def quadrant_sine(i: int, size: int) -> float:
    """The sine from 0 to 90 degrees, both included."""
    return math.sin(math.pi / 2 * i / (size - 1))


def octant_sine(i: int, size: int) -> float:
    """The sine from 0 to 45 degrees, both included."""
    return math.sin(math.pi / 4 * i / (size - 1))


def octant_cosine(i: int, size: int) -> float:
    """The cosine from 0 to 45 degrees, both included."""
    return math.cos(math.pi / 4 * i / (size - 1))


def quarter_square(i: int, size: int) -> float:
    """The term of ab = (a + b)^2 / 4 - (a - b)^2 / 4."""
    return i * i / 4


def leading_zeros(i: int, size: int) -> float:
    """How many fewer bits `i` has than the last index."""
    return (size - 1).bit_length() - i.bit_length() if i else ZEROS_IN_ZERO


def fraction_bits(i: int, size: int) -> float:
    """The bits after the leading one of `i`, as a fraction."""
    return 2 * math.frexp(i)[0] - 1 if i else 0


def negated_log(i: int, size: int) -> float:
    """The octaves from a number between 1 and 2 up to 2.

    Small numbers fall exactly on an entry and large ones, having lost bits, half an entry above
    it on average, so the curve is sampled between the two.
    """
    return 1 - math.log2(1 + (i + 0.25) / size)


def antilog(i: int, size: int) -> float:
    """A power of two. An entry stands for four logarithms, whose mean is 3/8 of the way along."""
    return math.exp2((i + 0.375) / size)


def ratio_arctangent(i: int, size: int) -> float:
    """The angle of the slope that an index stands for, in eighths of a circle.

    The last index takes in the diagonal, so it is made exact for that.
    """
    return 1 if i == size - 1 else math.atan(_ratio(i, size)) * 4 / math.pi


def ratio_hypotenuse(i: int, size: int) -> float:
    """The octaves by which the hypotenuse exceeds the longer side, at an index's slope."""
    return math.log2(1 + _ratio(i, size) ** 2) / 2


def _ratio(i: int, size: int) -> float:
    """The mean of the slopes that give index `i`.

    The index is a logarithm's 1.fraction shifted by its whole part. Fractions are whole 256ths,
    so their mean is half of one below the middle of the range.
    """
    half_mantissa, exponent = math.frexp((i + 0.5) / size)
    return math.exp2(exponent + 2 * half_mantissa - 2 - 1 / 512)


def half_tangent(i: int, size: int) -> float:
    """The tangent of half an angle from 0 to 45 degrees, both included."""
    return math.tan(math.pi / 8 * i / (size - 1))


def line_share(i: int, size: int) -> float:
    """One over a count of screen lines, starting at 9."""
    return 1 / (9 + i)
