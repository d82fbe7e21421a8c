"""The parts of a Revs track file that every layout shares.

The format is Geoff Crammond's, as documented by Mark Moxon at revs.bbcelite.com. Offsets are
from the start of the file. `asm/revs/track.asm.j2` writes it, and is given these constants.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hairpin.revs.road import Integers, RevsRoad
from hairpin.track.model import RevsSetup

LOAD_ADDRESS = 0x70DB
RUN_ADDRESS = 0x5300
"""Where the game moves the body of the file."""

RECORD_BYTES = 8
RECORD_FIRST = 5
"""In a record's low half: where the section starts in the table of vectors or pieces."""

OFFSETS = {
    "sectionHigh": 0x000,
    "stepX": 0x100,
    "stepY": 0x200,
    "stepZ": 0x300,
    "acrossX": 0x400,
    "acrossZ": 0x500,
    "sectionLow": 0x600,
    "trackCounts": 0x6FA,
    "classSeconds": 0x700,
    "classMinutes": 0x703,
    "gearRatios": 0x706,
    "gearPower": 0x70D,
    "baseSpeeds": 0x714,
    "practiceField": 0x717,
    "clockTrim": 0x719,
    "trackHook": 0x722,
    "trackChecksum": 0x725,
}
"""Where each part lies, by the name that the 6502 source knows it by."""
VECTOR_PAGES = tuple(OFFSETS[name] for name in ("stepX", "stepY", "stepZ", "acrossX", "acrossZ"))
"""One for each column of `RevsRoad.vectors`."""
COUNTS = OFFSETS["trackCounts"]
HOOK = OFFSETS["trackHook"]
BODY_BYTES = OFFSETS["trackChecksum"]
SIGNATURE = b"REVS"
SIGNATURE_AT = BODY_BYTES + 4

RTS = 0x60
JMP = 0x4C

FLAGS = {
    "CURVED": 0x01,
    "LEFT_KERB": 0x02,
    "RIGHT_KERB": 0x04,
    "RIGHT_POSTS": 0x08,
    "LEFT_POSTS": 0x10,
    "RED_POST": 0x20,
    "HOLD_SPEED": 0x80,
}

SIGN_COUNT = 16
SIGN_UNITS = (64, 16, 64)
"""World units to one step of a sign's x, y and z."""
NONE = 255
"""As a straight's `turn` or `speed`: no bend follows that matters."""

BASE_SPEEDS = (134, 146, 152)
"""The computer cars' usual pace in the Novice, Amateur and Professional classes."""
PRACTICE_PLACE = 4
_WIDEST_SPACING = 40
CLOCK_TRIM = 24
CAR_COUNT = 20


def frame_seconds(clock_trim: int) -> float:
    """What the game's clock gains in the average frame."""
    return 0.09 * (1 + 1 / (clock_trim + 1))


FRAME_SECONDS = frame_seconds(CLOCK_TRIM)


class Driving(NamedTuple):
    """What a section tells the computer drivers. See `drivers` for the meanings."""

    turn: int
    speed: int
    steering: int


class Dressing(NamedTuple):
    """How a section looks."""

    flags: int
    sign: int
    far_view: int
    """How many of the sections that follow are sketched beyond the segment buffer."""

    def flag_names(self) -> list[str]:
        """The flags, as the 6502 source knows them."""
        return [name for name, bit in FLAGS.items() if self.flags & bit]


class Sign(NamedTuple):
    """A picture beside the road, as signed offsets from the start of a section."""

    section: int
    picture: int
    x: int
    y: int
    z: int

    def stands_at(self, road: RevsRoad) -> Integers:
        """Its x and z."""
        return np.asarray((road.starts[self.section, :3] + np.multiply(SIGN_UNITS, self[2:]))[::2])


@dataclass(frozen=True)
class TrackFile:
    """Everything in a track file but the way in which its vectors are stored."""

    name: str
    road: RevsRoad
    driving: Sequence[Driving]
    dressing: Sequence[Dressing]
    signs: Sequence[Sign]
    setup: RevsSetup
    """With nothing left to be computed."""
    place_names: Sequence[tuple[int, str]] = ()
    """The author's named sections and the segments where they start, for comments."""

    @property
    def car_spacing(self) -> int:
        """Segments between the cars in practice, which must fit the field into one lap."""
        return min(_WIDEST_SPACING, self.road.length // CAR_COUNT - 1)


def signed_bytes(data: bytes, offset: int, count: int) -> Integers:
    """A table of bytes from -128 to 127."""
    return np.frombuffer(data, np.int8, count, offset).astype(np.int64)


def unsigned_bytes(data: bytes, offset: int, count: int) -> Integers:
    """A table of bytes from 0 to 255."""
    return signed_bytes(data, offset, count) & 0xFF


def checksum(body: bytes | bytearray) -> bytes:
    """How many of the body's bytes end in each pair of bits."""
    return bytes(sum(byte & 3 == bits for byte in body[:BODY_BYTES]) & 0xFF for bits in range(4))
