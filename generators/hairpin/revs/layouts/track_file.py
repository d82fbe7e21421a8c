"""The parts of a Revs track file that every layout shares.

The format is Geoff Crammond's, as documented by Mark Moxon at revs.bbcelite.com. Offsets are
from the start of the file.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hairpin.revs.road import Integers, RevsRoad

LOAD_ADDRESS = 0x70DB
RUN_ADDRESS = 0x5300
"""Where the game moves the body of the file."""

RECORD_BYTES = 8
RECORDS_HIGH = 0x000
RECORDS_LOW = 0x600
VECTOR_PAGES = (0x100, 0x200, 0x300, 0x400, 0x500)
"""One for each column of `RevsRoad.vectors`."""
COUNTS = 0x6FA
RACE_SETTINGS = 0x700
HOOK = 0x722
BODY_BYTES = 0x725
SIGNATURE = b"REVS"
SIGNATURE_AT = 0x729

RTS = 0x60
JMP = 0x4C

SIGN_COUNT = 16
NONE = 255
"""As a straight's `turn` or `speed`: no bend follows that matters."""

BASE_SPEEDS = (134, 146, 152)
"""The computer cars' pace in the Novice, Amateur and Professional classes."""
GEAR_RATIOS = (103, 0, 103, 66, 53, 46, 42)
"""Reverse, neutral, and first to fifth: the usual gearbox."""
_POWER_PER_RATIO = 1.56
_PRACTICE_PLACE = 4
_WIDEST_SPACING = 40
_CLOCK_TRIM = 24
CAR_COUNT = 20
FRAME_SECONDS = 0.09 * (1 + 1 / (_CLOCK_TRIM + 1))
"""What the game's clock gains in the average frame."""


class TableOffsets(NamedTuple):
    """Where a layout keeps the tables that a hook may move."""

    steering: int
    sign_x: int
    sign_y: int
    sign_z: int
    sign_details: int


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


class Sign(NamedTuple):
    """A picture beside the road, as signed offsets from the start of a section."""

    section: int
    picture: int
    x: int
    y: int
    z: int


@dataclass(frozen=True)
class Contents:
    """Everything in a track file but the way in which its vectors are stored."""

    name: str
    road: RevsRoad
    driving: Sequence[Driving]
    dressing: Sequence[Dressing]
    signs: Sequence[Sign]
    class_limits: tuple[int, int]
    """The qualifying times, in seconds, to beat for the Amateur and Professional classes."""


def put(body: bytearray, offset: int, values: Sequence[int] | Integers) -> None:
    """Store the low byte of each value."""
    body[offset : offset + len(values)] = bytes(int(value) & 0xFF for value in values)


def signed_bytes(data: bytes, offset: int, count: int) -> Integers:
    """A table of bytes from -128 to 127."""
    return np.frombuffer(data, np.int8, count, offset).astype(np.int64)


def unsigned_bytes(data: bytes, offset: int, count: int) -> Integers:
    """A table of bytes from 0 to 255."""
    return signed_bytes(data, offset, count) & 0xFF


def checksum(body: bytes | bytearray) -> bytes:
    """How many of the body's bytes end in each pair of bits."""
    return bytes(sum(byte & 3 == bits for byte in body[:BODY_BYTES]) & 0xFF for bits in range(4))


def finish_file(
    body: bytearray,
    contents: Contents,
    tables: TableOffsets,
    *,
    first_entries: Sequence[int],
    vector_count: int,
    slots: int,
) -> bytes:
    """Add the shared parts to a body that already holds its layout's vectors or hook.

    `first_entries` is where each section starts in the layout's table of vectors or pieces, and
    `slots` is the number of section records that the layout has room for.
    """
    road = contents.road
    count = len(road.sizes)
    # The steering looks one section ahead without wrapping, so section 0 is stored again.
    for slot in range(min(count + 1, slots)):
        _put_section(body, slot, contents, first_entries[slot % count], tables)
    for number, sign in enumerate(contents.signs):
        body[tables.sign_details + number] = sign.section * RECORD_BYTES + sign.picture
        for offset, value in zip(tables[1:4], (sign.x, sign.y, sign.z), strict=True):
            put(body, offset + number, [value])
    to_the_line = -road.start_line % road.length
    struct.pack_into(
        "<BBHH", body, COUNTS, count * RECORD_BYTES, vector_count & 0xFF, road.length, to_the_line
    )
    put(body, RACE_SETTINGS, _race_settings(contents))
    return bytes(body) + checksum(body) + SIGNATURE + contents.name.encode("ascii") + b"\r"


def _put_section(
    body: bytearray, slot: int, contents: Contents, first_entry: int, tables: TableOffsets
) -> None:
    index = slot % len(contents.road.sizes)
    x, y, z, left_x, left_z = map(int, contents.road.starts[index])
    turn, speed, steering = contents.driving[index]
    flags, sign, far_view = contents.dressing[index]
    high = [sign << 4 | far_view, x >> 8, y >> 8, z >> 8, left_x >> 8, turn, left_z >> 8, speed]
    low = [flags, x, y, z, left_x, first_entry, left_z, contents.road.sizes[index]]
    put(body, RECORDS_HIGH + slot * RECORD_BYTES, high)
    put(body, RECORDS_LOW + slot * RECORD_BYTES, low)
    body[tables.steering + slot] = steering


def _race_settings(contents: Contents) -> list[int]:
    # The game stops searching at a limit of zero, which every lap is over.
    minutes, seconds = zip(*(divmod(s, 60) for s in (*contents.class_limits, 0)), strict=True)
    spacing = min(_WIDEST_SPACING, contents.road.length // CAR_COUNT - 1)
    return [
        *(int(str(value), 16) for value in (*seconds, *minutes)),
        *GEAR_RATIOS,
        *(round(ratio * _POWER_PER_RATIO) for ratio in GEAR_RATIOS),
        *BASE_SPEEDS,
        _PRACTICE_PLACE,
        spacing,
        _CLOCK_TRIM,
    ]
