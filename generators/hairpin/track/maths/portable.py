"""Floating-point maths that gives the same bits on every platform.

IEEE 754 fixes the results of +, -, *, / and square root, but not those of the C library's sine or
power, and Python's own `sum` and `hypot` have changed between versions. Whatever decides a
track's bytes uses only those five operations, `math.fsum` and the functions here.
"""

import math
from collections.abc import Sequence
from operator import mul

QUARTER_TURN = math.pi / 2
# Taylor coefficients, highest first: enough for full precision within 45 degrees of zero.
SINE_SERIES = tuple((-1) ** n / math.factorial(2 * n + 1) for n in range(7, -1, -1))
COSINE_SERIES = tuple((-1) ** n / math.factorial(2 * n) for n in range(8, -1, -1))


def sin_cos(radians: float) -> tuple[float, float]:
    """The sine and the cosine of an angle."""
    quarters = round(radians / QUARTER_TURN)
    rest = radians - quarters * QUARTER_TURN
    square = rest * rest
    sine = cosine = 0.0
    for coefficient in SINE_SERIES:
        sine = sine * square + coefficient
    for coefficient in COSINE_SERIES:
        cosine = cosine * square + coefficient
    sine *= rest
    return ((sine, cosine), (cosine, -sine), (-sine, -cosine), (-cosine, sine))[quarters % 4]


def norm(x: float, z: float) -> float:
    """The length of a vector."""
    return math.sqrt(x * x + z * z)


def dot(first: Sequence[float], second: Sequence[float]) -> float:
    """The scalar product of two vectors."""
    return math.fsum(map(mul, first, second))


def solve_positive_definite(
    matrix: Sequence[Sequence[float]], right: Sequence[float]
) -> list[float]:
    """Solve a small symmetric positive definite system, which needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for index, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot:
                factor = row[index] / pivot[index]
                row[:] = [a - factor * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] / row[index] for index, row in enumerate(rows)]
