"""Reads a Revs track file: plain, one of the extra circuits, or with our hook."""

import struct
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hairpin.errors import HairpinError
from hairpin.revs.layouts import hook_tables, plain_layout, track_file
from hairpin.revs.layouts.hook_tables import HookTables
from hairpin.revs.layouts.track_file import (
    OFFSETS,
    RECORD_BYTES,
    SIGN_COUNT,
    VECTOR_PAGES,
    Sign,
    signed_bytes,
    unsigned_bytes,
)
from hairpin.revs.road import Integers, RevsRoad, ahead_of, running_total, wrapped
from hairpin.track.model import RevsSetup
from hairpin.track.units import SEGMENT_UNITS

Layout = Literal["plain", "extra", "hook"]

_CURVED = track_file.FLAGS["CURVED"]
_COORDINATES = [1, 2, 3, 4, 6]
_FLAGS, _FIRST, _SIZE = 0, track_file.RECORD_FIRST, 7

# The extra circuits: their own hook turns and tilts the road by sub-sections.
_EXTRA_INSTALLER = 0x400
_EXTRA_CHANGES = 0x40
_EXTRA_SUBSECTIONS = 58
_EXTRA_TURN_HIGH, _EXTRA_TURN_LOW, _EXTRA_TILT, _EXTRA_SIZE = 0x128, 0x228, 0x328, 0x428
_EXTRA_RISE, _EXTRA_HEADING_LOW, _EXTRA_HEADING_HIGH, _EXTRA_FIRST = 0x528, 0x546, 0x564, 0x582
_EXTRA_WIDTH = 0x1C6
_EXTRA_OFFSETS = {"signDetails": 0x162, "signX": 0x262, "signY": 0x362, "signZ": 0x462}
_MOVABLE = {"plain": plain_layout.OFFSETS, "extra": _EXTRA_OFFSETS, "hook": hook_tables.OFFSETS}


@dataclass(frozen=True)
class DecodedTrack:
    """What a track file says of its circuit."""

    name: str
    layout: Layout
    road: RevsRoad
    curved: tuple[bool, ...]
    """Each section's flag. Only in the plain layout does it decide the shape."""
    signs: tuple[Sign, ...]
    setup: RevsSetup


def is_track_file(data: bytes) -> bool:
    """Whether the game would accept these bytes as a track."""
    stored = data[track_file.BODY_BYTES : track_file.SIGNATURE_AT]
    return len(stored) == 4 and stored == track_file.checksum(data) and data[track_file.COUNTS] > 0


def decode(data: bytes) -> DecodedTrack:
    """Decode a whole track file."""
    if not is_track_file(data):
        raise _damaged("its checksum is wrong")
    record_bytes, vector_count, length, to_the_line = struct.unpack_from(
        "<BBHH", data, track_file.COUNTS
    )
    count = record_bytes // RECORD_BYTES
    high = signed_bytes(data, OFFSETS["sectionHigh"], count * RECORD_BYTES)
    low = unsigned_bytes(data, OFFSETS["sectionLow"], count * RECORD_BYTES)
    high, low = high.reshape(count, RECORD_BYTES), low.reshape(count, RECORD_BYTES)
    sizes = tuple(map(int, low[:, _SIZE]))
    if not sizes or 0 in sizes or sum(sizes) != length:
        raise _damaged("its sections do not add up to its lap")
    start_line = -to_the_line % length
    layout = _layout(data)
    try:
        if layout == "plain":
            vectors = _plain_vectors(data, low, vector_count or 256)
        elif layout == "extra":
            vectors = _extra_vectors(data, low)
        else:
            vectors = HookTables.load(data, count).vectors(sizes, start_line)
        starts = _unwrapped(256 * high[:, _COORDINATES] + low[:, _COORDINATES], sizes, vectors)
    except (IndexError, ValueError) as error:
        raise _damaged("its tables do not cover its lap") from error
    curved = tuple(bool(flags & _CURVED) for flags in low[:, _FLAGS])
    road = RevsRoad(sizes, starts, vectors, start_line)
    return DecodedTrack(_name(data), layout, road, curved, _signs(data, layout), _setup(data))


def _signs(data: bytes, layout: Layout) -> tuple[Sign, ...]:
    offsets = _MOVABLE[layout]
    anchors = np.divmod(unsigned_bytes(data, offsets["signDetails"], SIGN_COUNT), RECORD_BYTES)
    places = (signed_bytes(data, offsets[f"sign{axis}"], SIGN_COUNT) for axis in "XYZ")
    return tuple(Sign(*row) for row in np.column_stack([*anchors, *places]).tolist())


def _setup(data: bytes) -> RevsSetup:
    def numbers(name: str, count: int) -> tuple[int, ...]:
        return tuple(data[OFFSETS[name] : OFFSETS[name] + count])

    def decimals(name: str) -> list[int]:
        return [10 * (byte >> 4) + (byte & 15) for byte in numbers(name, 2)]

    times = zip(decimals("classMinutes"), decimals("classSeconds"), strict=True)
    return RevsSetup(
        gears=numbers("gearRatios", 7)[2:],  # After reverse and neutral
        power=numbers("gearPower", 7)[2:],
        pace=numbers("baseSpeeds", 3),
        qualifying=tuple(60 * minutes + seconds for minutes, seconds in times),
        clock_trim=data[OFFSETS["clockTrim"]],
    )


def _damaged(reason: str) -> HairpinError:
    return HairpinError(f"it is not a sound track file: {reason}", remedy="Try another disc.")


def _layout(data: bytes) -> Layout:
    opcode, address = struct.unpack_from("<BH", data, track_file.HOOK)
    installer = address - track_file.RUN_ADDRESS if opcode == track_file.JMP else None
    if opcode == track_file.RTS:
        return "plain"
    if installer == _EXTRA_INSTALLER:
        return "extra"
    if installer == hook_tables.INSTALLER:
        return "hook"
    raise _damaged("it has a hook of an unknown kind")


def _name(data: bytes) -> str:
    tail = data[track_file.SIGNATURE_AT :]
    if not tail.startswith(track_file.SIGNATURE):
        return ""
    return tail.removeprefix(track_file.SIGNATURE).partition(b"\r")[0].decode("ascii", "ignore")


def _plain_vectors(data: bytes, records: Integers, vector_count: int) -> Integers:
    table = np.column_stack([signed_bytes(data, page, 256) for page in VECTOR_PAGES])
    indices = [
        (record[_FIRST] + np.arange(record[_SIZE]) * (record[_FLAGS] & _CURVED)) % vector_count
        for record in records
    ]
    return np.asarray(table[np.concatenate(indices)])


def _extra_vectors(data: bytes, records: Integers) -> Integers:
    turns = 256 * signed_bytes(data, _EXTRA_TURN_HIGH, _EXTRA_SUBSECTIONS)
    turns += unsigned_bytes(data, _EXTRA_TURN_LOW, _EXTRA_SUBSECTIONS)
    changes = np.column_stack([turns, signed_bytes(data, _EXTRA_TILT, _EXTRA_SUBSECTIONS)])
    sizes = unsigned_bytes(data, _EXTRA_SIZE, _EXTRA_SUBSECTIONS)
    states = []
    for section, record in enumerate(records):
        heading = data[_EXTRA_HEADING_LOW + section] + 256 * data[_EXTRA_HEADING_HIGH + section]
        state = np.tile([heading, data[_EXTRA_RISE + section]], (record[_SIZE], 1))
        if record[_FLAGS] & _EXTRA_CHANGES:
            first = data[_EXTRA_FIRST + section] >> 2
            onward = np.repeat(changes[first:], sizes[first:], axis=0)
            state += np.cumsum(onward[: record[_SIZE]], axis=0)
        states.append(state)
    headings, rises = np.concatenate(states).T
    steps = np.rint(SEGMENT_UNITS * ahead_of((headings >> 7) * (np.pi / 256)))
    across = np.trunc(steps[:, ::-1] * (-1, 1) * data[_EXTRA_WIDTH] / 256)
    rows = np.column_stack([steps[:, 0], rises.astype(np.int8), steps[:, 1], across])
    return rows.astype(np.int64)


def _unwrapped(starts: Integers, sizes: tuple[int, ...], vectors: Integers) -> Integers:
    """Undo the wrapping of 16-bit coordinates, by going where the steps lead."""
    firsts = running_total(np.array(sizes))[:-1].astype(np.int64)
    expected = starts[0, :3] + running_total(vectors[:, :3])[firsts].astype(np.int64)
    expected = expected[:, [0, 1, 2, 0, 2]]
    return np.asarray(expected + wrapped(starts - expected))
