"""The GHOSTS file, in which the game saves the ghost of each circuit's best lap.

After a mark come slots: a circuit's fingerprint, the number of bytes in its ghost, and
those bytes, which are zeros until a ghost is saved. The slots of the disc's circuits come first,
in order. After them come ghosts whose laps a build has set aside, which the game does not touch.
"""

import struct
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from hairpin.beeb.disc import Disc

GHOST_SPAN = 8
"""Segments for each pair of a ghost's bytes, which `race/trial/ghost.asm` describes."""

FILE_NAME = "GHOSTS"
MOST_BYTES = 0x2000
"""The menu loads the whole file, which must be shorter than this."""

MARK = b"Hairpin ghosts 1"
_HEADER = struct.Struct("<IH")
SLOT_HEADER = _HEADER.size


class GhostSlot(NamedTuple):
    fingerprint: int
    data: bytes

    @property
    def size(self) -> int:
        """In the file."""
        return SLOT_HEADER + len(self.data)


def pack_ghosts(slots: Iterable[GhostSlot]) -> bytes:
    """A whole GHOSTS file."""
    return MARK + b"".join(_HEADER.pack(shape, len(data)) + data for shape, data in slots)


def slot_offsets(slots: Iterable[GhostSlot]) -> list[int]:
    """Where each starts in the file."""
    return list(accumulate((slot.size for slot in slots), initial=len(MARK)))[:-1]


def read_ghosts(disc: Disc) -> list[GhostSlot] | None:
    """A disc's slots, or None if it has no sound GHOSTS file."""
    file = disc.find(FILE_NAME)
    if file is None or not file.data.startswith(MARK):
        return None
    slots, at = [], len(MARK)
    while at + SLOT_HEADER <= len(file.data):
        fingerprint, length = _HEADER.unpack_from(file.data, at)
        start, at = at + SLOT_HEADER, at + SLOT_HEADER + length
        slots.append(GhostSlot(fingerprint, file.data[start:at]))
    return slots if at == len(file.data) else None
