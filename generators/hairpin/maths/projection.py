"""One interface to the projections: exact maths, and a bit-exact model of each 6502 routine."""

import math
from collections.abc import Callable
from typing import NamedTuple

from hairpin.maths.units import FULL_TURN

MAX_PITCH = 127
MAX_SCALE = 0xFFFF
PITCH_LINES = 32
"""Lines of pitch when the height, in its finer units, equals the ground distance."""
SCALE_ONE = 1 << 20
"""The scale at a ground distance of one unit, if it did not saturate."""


class Projected(NamedTuple):
    """What ProjectPoint and PointScale leave in `yaw`, `pitch` and `scale`."""

    yaw: int
    pitch: int
    scale: int


class Exact(NamedTuple):
    """The same three in the same units, with no rounding or saturation."""

    yaw: float
    pitch: float
    scale: float


Projection = Callable[[int, int, int], Projected]
"""From a point's offsets (dx, dy, dz) from the camera, which wrap at 16 bits."""


def model(name: str) -> Projection:
    """The model of the `fast` or the `classic` projection."""
    from hairpin.maths import classic, fast

    return {"fast": fast.project, "classic": classic.project}[name]


def exact(dx: float, dy: float, dz: float) -> Exact:
    """The true projection of a point that is not directly above or below the camera."""
    distance = math.hypot(dx, dz)
    yaw = math.atan2(dx, dz) / math.tau % 1 * FULL_TURN
    return Exact(yaw, PITCH_LINES * dy / distance, SCALE_ONE / distance)


def signed_word(value: int) -> int:
    """A number wrapped into -32768 to 32767."""
    return (value + 0x8000) % 0x10000 - 0x8000


def shift_rounded(value: int, bits: int) -> int:
    """Shift right by at least one bit, adding the last bit shifted out."""
    return (value >> bits - 1) + 1 >> 1


def shift_scale(mantissa: int, exponent: int) -> int:
    """The model of ShiftScale, which finishes both projections' PointScale."""
    if exponent < 0:
        return shift_rounded(mantissa, -exponent)
    return min(MAX_SCALE, mantissa << exponent)
