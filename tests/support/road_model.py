"""Bit-exact models of the road's edges, and of the ways between the track and the world.

They follow WriteSlot, PlaceOnTrack and LocatePlayer in `asm/race/`. Coordinates wrap at 16 bits,
and angles have 256 units to the circle.
"""

from collections.abc import Callable
from typing import NamedTuple

from hairpin.game.figures import SIGHTED_LINES
from hairpin.game.models.fixed_point import shift_rounded, signed_word
from hairpin.game.models.projection import Projection
from hairpin.tables import curves
from support.arithmetic_model import fraction, resolve, scale

_HALF_TANGENT = curves.sample(curves.half_tangent, 33, 256)
_MOST_CORRECTIONS = 3
_FAR = 127
_SAME_STEP = 2

Ground = tuple[int, int]
"""A point's x and z."""


class Slot(NamedTuple):
    """The road where a segment starts, as the ring holds it."""

    right: Ground
    left: Ground
    y: int
    heading: int


class Location(NamedTuple):
    """A point in the track's own terms."""

    segment: int
    progress: int
    line: int
    """0 on the right edge and 256 on the left, carrying on beyond them."""


class _Sighting(NamedTuple):
    angle: int
    distance: int
    ahead: int


def make_slot(centre: tuple[int, int, int], heading: int, turn: int, half_width: int) -> Slot:
    """The slot for a walker at (x, y, z) in 256ths, its 16-bit heading and its section's turn."""
    across = half_width + shift_rounded(half_width, 4)
    x, y, z = (coordinate >> 8 for coordinate in centre)
    tangent = shift_rounded(heading - (turn >> 1), 8) & 0xFF
    dx, dz = resolve(across, tangent + 64), resolve(across, tangent + 128)
    right, left = ((x + side * dx & 0xFFFF, z + side * dz & 0xFFFF) for side in (1, -1))
    return Slot(right, left, y & 0xFFFF, tangent)


def place_on_track(start: Slot, end: Slot, progress: int, line: int) -> tuple[int, int, int]:
    """The (x, y, z) of a car in the segment between two slots."""

    def across(slot: Slot, axis: int) -> int:
        return slot.right[axis] + scale(slot.left[axis] - slot.right[axis], line)

    def along(axis: int) -> int:
        step = signed_word(end.right[axis] - start.right[axis])
        left = signed_word(end.left[axis] - start.left[axis])
        if left >> 8 != step >> 8 or abs(left - step) > _SAME_STEP:
            step = across(end, axis) - across(start, axis)
        return across(start, axis) + scale(step, progress) & 0xFFFF

    return along(0), start.y + scale(end.y - start.y, progress) & 0xFFFF, along(1)


def locate(
    camera: Ground,
    guess: int,
    slot_at: Callable[[int], Slot],
    *,
    from_left: bool,
    half_width_at: Callable[[int], int],
    project: Projection,
) -> Location:
    """Find the camera on the track by sighting one edge, starting from a guess at its segment."""

    def sight(segment: int) -> _Sighting:
        slot = slot_at(segment)
        x, z = slot.left if from_left else slot.right
        return _sight(x - camera[0], z - camera[1], slot.heading, project)

    segment, corrections = guess, _MOST_CORRECTIONS
    while True:
        start, end = sight(segment), sight(segment + 1)
        move = 1 if end.ahead < 0 else -1 if start.ahead > 0 else 0
        if not move or not corrections:
            break
        segment += move
        corrections -= 1
    behind, ahead = max(-start.ahead, 0), max(end.ahead, 0)
    progress = fraction(behind, behind + ahead)
    nearer = end if progress >= 128 else start
    line_scale = fraction(SIGHTED_LINES, half_width_at(segment))
    from_edge = scale(2 * resolve(nearer.distance, nearer.angle), line_scale)
    return Location(segment, progress, from_edge + 256 * from_left)


def _sight(dx: int, dz: int, heading: int, project: Projection) -> _Sighting:
    yaw = shift_rounded(project(dx, 0, dz).yaw, 8)
    longer, shorter = abs(signed_word(dz)), abs(signed_word(dx))
    if yaw + 32 & 64:
        longer, shorter = shorter, longer
    distance = longer + scale(shorter, _HALF_TANGENT[min(yaw & 63, 64 - (yaw & 63))])
    angle = yaw - heading & 0xFF
    ahead = resolve(distance, angle + 64) >> 1
    return _Sighting(angle, distance, max(-_FAR, min(_FAR, ahead)))
