"""Exact values for the built-in tables.

Nothing here is shared with the generators in `curves.py`. Each function reaches its value
by a different identity, in rational arithmetic or mpmath's at 30 digits, so that neither a slip
in a formula nor a platform's maths library can be wrong in both places at once.
"""

from fractions import Fraction
from functools import cache
from typing import Any, SupportsFloat


@cache
def precise() -> Any:
    import mpmath

    context = mpmath.MPContext()
    context.dps = 30
    return context


def _octants(opposite: Any, adjacent: Any) -> SupportsFloat:
    """A right-angled triangle's angle in eighths of a circle, by way of its sine."""
    mp = precise()
    return float(mp.asin(opposite / mp.hypot(opposite, adjacent)) / mp.radians(45))


def _on_circle(turns: Fraction) -> Any:
    """The point of the complex unit circle that lies so many turns round it."""
    mp = precise()
    return mp.expjpi(mp.mpf(2 * turns.numerator) / turns.denominator)


def _octaves(ratio: Any) -> SupportsFloat:
    mp = precise()
    return float(mp.ln(ratio) / mp.ln2)


def _doublings(value: Fraction, goal: int) -> int:
    """How often `value` must be doubled to reach `goal`."""
    count = 0
    while value * 2**count < goal:
        count += 1
    return count


def _slope(i: int, size: int) -> Any:
    mp = precise()
    middle = Fraction(2 * i + 1, 2 * size)
    shifts = _doublings(middle, 1)
    fraction = middle * 2**shifts - Fraction(513, 512)
    return mp.exp(mp.ln2 * fraction.numerator / fraction.denominator) / 2**shifts


def arctangent(i: int, size: int) -> SupportsFloat:
    return _octants(i, size)


def reciprocal(i: int, size: int) -> SupportsFloat:
    return 1 - Fraction(i, size + i)


def circle_sine(i: int, size: int) -> SupportsFloat:
    return float(_on_circle(Fraction(i, size)).imag)


def quadrant_sine(i: int, size: int) -> SupportsFloat:
    return float(_on_circle(Fraction(i, 4 * (size - 1))).imag)


def octant_sine(i: int, size: int) -> SupportsFloat:
    return float(_on_circle(Fraction(i, 8 * (size - 1))).imag)


def octant_cosine(i: int, size: int) -> SupportsFloat:
    return float(_on_circle(Fraction(i, 8 * (size - 1))).real)


def quarter_square(i: int, size: int) -> SupportsFloat:
    return (i // 2) * (i - i // 2) + Fraction(i % 2, 4)


def leading_zeros(i: int, size: int) -> SupportsFloat:
    return format(i, "b").zfill(len(format(size - 1, "b"))).index("1") if i else 29


def fraction_bits(i: int, size: int) -> SupportsFloat:
    digits = format(i, "b")[1:]
    return Fraction(int("0" + digits, 2), 2 ** len(digits))


def negated_log(i: int, size: int) -> SupportsFloat:
    return _octaves(precise().mpf(8 * size) / (4 * size + 4 * i + 1))


def antilog(i: int, size: int) -> SupportsFloat:
    mp = precise()
    return float(mp.exp(mp.ln2 * (8 * i + 3) / (8 * size)))


def ratio_arctangent(i: int, size: int) -> SupportsFloat:
    return _octants(_slope(i, size) if i + 1 < size else 1, 1)


def ratio_hypotenuse(i: int, size: int) -> SupportsFloat:
    mp = precise()
    return _octaves(mp.sec(mp.atan(_slope(i, size))))


def half_tangent(i: int, size: int) -> SupportsFloat:
    point = _on_circle(Fraction(i, 8 * (size - 1)))
    return float(point.imag / (1 + point.real))


def line_share(i: int, size: int) -> SupportsFloat:
    return Fraction(1, 9 + i)
