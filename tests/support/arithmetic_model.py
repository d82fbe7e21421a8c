"""Bit-exact models of `asm/race/arithmetic.asm`. Angles here have 256 units to the circle."""

from hairpin.game.models.fixed_point import signed_word
from hairpin.track.engine.step import QUARTER_SINE

SINE_ONE = QUARTER_SINE[-1] >> 7
"""What `resolve` takes for the sine of a right angle, in 256ths."""


def scale(value: int, share: int) -> int:
    """A signed word times `share` 256ths, rounded down."""
    return signed_word(value) * share >> 8


def resolve(value: int, angle: int) -> int:
    """A signed word times SINE_ONE 256ths of an angle's sine."""
    folded = min(angle & 127, 128 - (angle & 127))
    part = scale(value, QUARTER_SINE[folded] >> 7)
    return -part if angle & 128 else part


def fraction(part: int, whole: int) -> int:
    """A byte over one that is no smaller, in 256ths, rounded down and stopping at 255."""
    return 255 if part == whole else 256 * part // whole
