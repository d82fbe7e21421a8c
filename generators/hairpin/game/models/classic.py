"""Bit-exact model of `asm/maths/project_classic.asm.j2`."""

from hairpin.game.models.fixed_point import Projected, shift_rounded, shift_scale, signed_word
from hairpin.game.shared_figures import MAX_PITCH, NO_DISTANCE
from hairpin.tables import curves
from hairpin.track.units import FULL_TURN

_ARCTAN_Y = curves.sample(curves.arctangent, 256, 256)
_DIVIDE_X = curves.sample(curves.reciprocal, 128, 256)


def project(dx: int, dy: int, dz: int) -> Projected:
    """Project a point at these offsets from the camera."""
    dx, dy, dz = signed_word(dx), signed_word(dy), signed_word(dz)
    shorter, longer = sorted((abs(dx), abs(dz)))
    exponent = 16 - longer.bit_length() if longer else NO_DISTANCE
    longer, shorter = longer << exponent or 0x8000, shorter << exponent

    angle = _ARCTAN_Y[min(255, shorter // (longer >> 8))]
    yaw = angle << 5
    for reflected, mirror in ((abs(dx) >= abs(dz), 0x4000), (dz < 0, 0x8000), (dx < 0, 0)):
        if reflected:
            yaw = mirror - yaw

    half_tangent = (((angle >> 2) + angle >> 1) + angle) >> 2
    reciprocal, halvings = _invert(longer + (shorter >> 8) * half_tangent)
    exponent -= halvings
    pitch = _pitch(abs(dy), reciprocal, exponent)
    return Projected(
        yaw % FULL_TURN, -pitch if dy < 0 else pitch, shift_scale(reciprocal, exponent - 3)
    )


def _invert(distance: int) -> tuple[int, int]:
    """The divideX entry for a distance of 16 or 17 bits, and how often it was halved to fit."""
    halvings = distance >> 16
    top = shift_rounded(distance, 8 + halvings)
    if top == 256:
        top, halvings = 128, halvings + 1
    return _DIVIDE_X[top - 128], halvings


def _pitch(height: int, reciprocal: int, exponent: int) -> int:
    if not height:
        return MAX_PITCH if exponent == NO_DISTANCE else 0
    doublings = 16 - height.bit_length()
    product = shift_rounded((height << doublings >> 8) * reciprocal, 8)
    halvings = doublings + 2 - exponent
    if halvings < 0:
        return MAX_PITCH
    return min(MAX_PITCH, shift_rounded(product, halvings) if halvings else product)
