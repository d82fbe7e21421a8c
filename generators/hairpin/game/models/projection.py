"""One interface to the projections: exact maths, and a bit-exact model of each 6502 routine."""

import math
from collections.abc import Callable
from typing import NamedTuple

from hairpin.game.models import classic, fast
from hairpin.game.models.fixed_point import Projected
from hairpin.track.units import FULL_TURN

PITCH_LINES = 32
"""Lines of pitch when the height, in its finer units, equals the ground distance."""
SCALE_ONE = 1 << 20
"""The scale at a ground distance of one unit, if it did not saturate."""


class Exact(NamedTuple):
    """A `Projected` in the same units, but with no rounding or saturation."""

    yaw: float
    pitch: float
    scale: float


Projection = Callable[[int, int, int], Projected]
"""From a point's offsets (dx, dy, dz) from the camera, which wrap at 16 bits."""


def model(name: str) -> Projection:
    """The model of the `fast` or the `classic` projection."""
    return {"fast": fast.project, "classic": classic.project}[name]


def exact(dx: float, dy: float, dz: float) -> Exact:
    """The true projection of a point that is not directly above or below the camera."""
    distance = math.hypot(dx, dz)
    yaw = math.atan2(dx, dz) / math.tau % 1 * FULL_TURN
    return Exact(yaw, PITCH_LINES * dy / distance, SCALE_ONE / distance)
