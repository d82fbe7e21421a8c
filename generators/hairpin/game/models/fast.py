"""Bit-exact model of `asm/maths/project_fast.asm.j2`, which explains the method.

A log here is 15 - log2(size) in 256ths of an octave, so a larger one means a smaller size.
"""

from hairpin.game.models.fixed_point import Projected, shift_rounded, shift_scale, signed_word
from hairpin.game.shared_figures import AXIS_OCTAVES, MAX_PITCH
from hairpin.tables import curves

_LOG = curves.sample(curves.negated_log, 256, 256)
_ANTILOG = curves.sample(curves.antilog, 64, 128)
_ARCTAN = curves.sample(curves.ratio_arctangent, 256, 255)
_HYPOT = curves.sample(curves.ratio_hypotenuse, 64, 256)


# Zero has no logarithm. Along the ground it counts as so small that the point is on an axis; as
# a height, small enough to be level from one unit away, but steep from no distance at all.
_ZERO_ON_GROUND = 256 * (curves.ZEROS_IN_ZERO | 8) + _LOG[0]
_ZERO_IN_HEIGHT = 256 * (curves.ZEROS_IN_ZERO ^ 8) + _LOG[0]


def project(dx: int, dy: int, dz: int) -> Projected:
    """Project a point at these offsets from the camera."""
    dx, dy, dz = signed_word(dx), signed_word(dy), signed_word(dz)
    yaw, log_distance = _yaw_and_range(dx, dz)
    pitch = _pitch(log_distance - (_log(dy) if dy else _ZERO_IN_HEIGHT))
    octave, fraction = divmod(log_distance, 256)
    scale = shift_scale(_ANTILOG[fraction >> 2], octave - 2)
    return Projected(yaw, -pitch if dy < 0 else pitch, scale)


def _negate(value: int) -> int:
    """Negate without a carry from the low byte to the high one."""
    return -value if value & 0xFF else ~value


def _log(offset: int) -> int:
    size = _negate(offset) if offset < -256 else abs(offset)
    bits = size.bit_length()
    return 256 * (15 - bits) + _LOG[(size << 9 >> bits) & 0xFF]


def _yaw_and_range(dx: int, dz: int) -> tuple[int, int]:
    log_x = _log(dx) if dx else _ZERO_ON_GROUND
    log_z = _log(dz) if dz else _ZERO_ON_GROUND
    x_is_longer = log_z >= log_x
    log_longer = min(log_x, log_z)
    octaves, fraction = divmod(_negate(log_z - log_x) if x_is_longer else log_z - log_x, 256)
    if octaves < -AXIS_OCTAVES:
        if x_is_longer:
            return 0xC000 if dx < 0 else 0x4000, log_longer
        return 0x8000 if dz < 0 else 0, log_longer

    index = 256 + fraction >> -octaves
    angle = _ARCTAN[index] << 5 | _ARCTAN[index] >> 3
    for reflected, mirror in ((x_is_longer, 0x3FFF), (dz < 0, 0x7FFF), (dx < 0, 0xFFFF)):
        if reflected:
            angle ^= mirror
    return angle, log_longer - _HYPOT[index >> 2]


def _pitch(log_slope: int) -> int:
    """The size of the pitch, from log2(height / distance) in 256ths of an octave."""
    octave, fraction = divmod(log_slope, 256)
    return MAX_PITCH if octave >= 2 else shift_rounded(_ANTILOG[fraction >> 2], 2 - octave)
