"""`portable` for NumPy arrays: the same bits on every platform.

NumPy's elementwise +, -, *, / and square root are safe, and so are its sums. Its sines, `hypot`,
`interp`, `convolve`, `einsum`, `@` and `linalg` are not, as they vary with the processor, the C
library and the build of BLAS.
"""

import math

import numpy as np
from numpy.typing import NDArray

from hairpin.track.maths.portable import COSINE_SERIES, QUARTER_TURN, SINE_SERIES

_Floats = NDArray[np.float64]

_HALVINGS = 3
_ARCTAN_SERIES = tuple((-1) ** n / (2 * n + 1) for n in range(11, -1, -1))
"""Enough for full precision within a sixteenth of a half turn of zero."""
_MANTISSA_BITS = 53


def _series(coefficients: tuple[float, ...], square: _Floats) -> _Floats:
    total = np.zeros_like(square)
    for coefficient in coefficients:
        total = total * square + coefficient
    return total


def sines_and_cosines(radians: _Floats) -> tuple[_Floats, _Floats]:
    """`portable.sin_cos` of each angle."""
    quarters = np.rint(radians / QUARTER_TURN).astype(np.int64)
    rest = radians - quarters * QUARTER_TURN
    sine, cosine = _series(SINE_SERIES, rest * rest) * rest, _series(COSINE_SERIES, rest * rest)
    round_the_circle = (sine, cosine, -sine, -cosine)
    return np.choose(quarters % 4, round_the_circle), np.choose(
        (quarters + 1) % 4, round_the_circle
    )


def bearings(x: _Floats, z: _Floats) -> _Floats:
    """`arctan2(x, z)`, for vectors that have some length."""
    along = np.abs(z)
    for _ in range(_HALVINGS):
        along = along + np.sqrt(x * x + along * along)  # A rhombus's diagonal halves its angle
    tangent = x / along
    angle = (1 << _HALVINGS) * tangent * _series(_ARCTAN_SERIES, tangent * tangent)
    return np.where(z < 0, np.copysign(math.pi, x) - angle, angle)


def interpolate(wanted: _Floats, known: _Floats, values: _Floats) -> _Floats:
    """`np.interp`, for places that lie within the rising `known` ones."""
    before = np.clip(np.searchsorted(known, wanted, side="right") - 1, 0, len(known) - 2)
    share = (wanted - known[before]) / (known[before + 1] - known[before])
    return np.asarray(values[before] + share * (values[before + 1] - values[before]))


def times(matrix: _Floats, vector: _Floats) -> _Floats:
    """`matrix @ vector`."""
    return np.asarray((matrix * vector).sum(axis=-1))


def column_products(matrix: _Floats) -> _Floats:
    """`matrix.T @ matrix`, at the speed of BLAS.

    Each column is cut into three slices of whole numbers, so small that no product or sum of them
    is ever rounded. Then it cannot matter in what order BLAS adds them (Ozaki's splitting).
    """
    bits = (_MANTISSA_BITS - len(matrix).bit_length()) // 2
    unit = float(1 << bits)
    scales = np.ldexp(1.0, np.frexp(np.abs(matrix).max(axis=0))[1] - bits)
    rest, slices = matrix / scales, []
    for _ in range(3):
        slices.append(np.rint(rest))
        rest = (rest - slices[-1]) * unit
    high, middle, low = slices
    coarse, fine = high.T @ middle, high.T @ low
    tail = coarse + coarse.T + (fine + fine.T + middle.T @ middle) / unit
    return np.asarray((high.T @ high + tail / unit) * np.outer(scales, scales))
