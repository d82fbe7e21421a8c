"""The results and the integer arithmetic that both projections' models share."""

from typing import NamedTuple

MAX_SCALE = 0xFFFF


class Projected(NamedTuple):
    """What ProjectPoint and PointScale leave in `yaw`, `pitch` and `scale`."""

    yaw: int
    pitch: int
    scale: int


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
