"""Where a loop crosses itself."""

import numpy as np
from scipy.spatial import KDTree

from hairpin.track.importing.fit.polyline import (
    Complexes,
    Floats,
    as_complex,
    as_rows,
    resample_loop,
)

_SPACING = 2.0


def find_crossings(loop: Floats) -> Complexes:
    """A point beside each crossing of a loop given as rows of x and z in metres."""
    starts = as_complex(resample_loop(loop[:, :2], _SPACING))
    steps = np.roll(starts, -1) - starts
    one, other = KDTree(as_rows(starts)).query_pairs(2.5 * _SPACING, output_type="ndarray").T

    def straddles(line: np.ndarray, across: np.ndarray) -> np.ndarray:
        ends = (starts[(across + end) % len(starts)] for end in (0, 1))
        before, after = (((end - starts[line]) * steps[line].conj()).imag > 0 for end in ends)
        return np.asarray(before != after)

    is_apart = (other - one > 1) & (other - one < len(starts) - 1)
    is_apart &= np.abs((steps[one] * steps[other].conj()).imag) > 1e-6  # Not along one straight
    return np.asarray(starts[one[is_apart & straddles(one, other) & straddles(other, one)]])
