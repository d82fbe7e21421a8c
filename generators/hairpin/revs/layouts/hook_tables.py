"""The tables that our hook reads, and a bit-exact model of the vectors that it makes of them.

The 6502 side is `asm/revs/vectors.asm`. A segment's vector depends on nothing but its place in
the lap, so the road is the same in both directions.
"""

from dataclasses import dataclass

import numpy as np

from hairpin.revs.layouts.track_file import signed_bytes, unsigned_bytes
from hairpin.revs.road import Integers, running_total
from hairpin.tables.registry import get_table
from hairpin.track.units import FULL_TURN

MAX_SECTIONS = 30
SECTION_SLOTS = MAX_SECTIONS + 1
MAX_PIECES = 72
MAX_SLOPES = 121
SINE_TABLE = "segmentSine"
SINE_ENTRIES = 65
SINE_SCALE = 64
SLOPE_BIAS = 128

OFFSETS = {
    "widthFactor": 0x0F8,
    "slopeShift": 0x0F9,
    "pieceSize": 0x128,
    "pieceTurnLo": 0x170,
    "pieceTurnHi": 0x1B8,
    "sectionHeadingLo": 0x2AA,
    "sectionHeadingHi": 0x2C8,
    "slopes": 0x328,
    "steering": 0x3A1,
    "signX": 0x3C0,
    "signY": 0x3D0,
    "signZ": 0x3E0,
    "signDetails": 0x3F0,
}
"""Where each table lies in the file, by the name that the 6502 source knows it by."""

SINE_AT = 0x228
"""The low bytes, which the high bytes follow. The table brings its own labels."""
INSTALLER = 0x100

_DITHER = np.array([int(f"{number:08b}"[::-1], 2) for number in range(256)])


def sine_table(scale: int) -> Integers:
    """The sine from 0 to 90 degrees, for a step that is `scale` 64ths of a world unit long."""
    return np.array(get_table(SINE_TABLE, size=SINE_ENTRIES, scale=scale).values)


def slope_shift(length: int) -> int:
    """The finest spacing of slopes that covers a lap: one every 256 >> shift segments."""
    return next(shift for shift in range(6, 0, -1) if length << shift <= (MAX_SLOPES - 1) * 256)


def _scaled(value: Integers, fraction: Integers | int) -> Integers:
    return (value * fraction + 128) >> 8


def rises(slopes: Integers, shift: int, segments: Integers) -> Integers:
    """The height gained over each segment, counted from the start line."""
    index, fraction = np.divmod(segments << shift, 256)
    return slopes[index] + _scaled(slopes[index + 1] - slopes[index], fraction)


@dataclass(frozen=True, eq=False)
class HookTables:
    """A lap as pieces of constant curvature, with a gradient profile of its own."""

    section_headings: Integers
    """Of each section's first segment, with 65,536 to the circle."""
    piece_sizes: Integers
    """In lap order. Each section starts a new piece."""
    piece_turns: Integers
    """Added to the heading after each of the piece's segments."""
    sines: Integers
    width_factor: int
    """The length of an across vector, in 256ths of a step."""
    slopes: Integers
    """The rise a segment at even intervals from the start line. The hook interpolates."""
    slope_shift: int

    def first_pieces(self, sizes: tuple[int, ...]) -> list[int]:
        """The piece that each section starts with."""
        firsts = running_total(np.array(sizes))[:-1]
        return [int(piece) for piece in np.searchsorted(running_total(self.piece_sizes), firsts)]

    def headings(self, sizes: tuple[int, ...]) -> Integers:
        """The heading of every segment."""
        turned = running_total(np.repeat(self.piece_turns, self.piece_sizes)).astype(np.int64)
        firsts = running_total(np.array(sizes))[:-1].astype(np.int64)
        offsets: Integers = np.repeat(self.section_headings - turned[firsts], sizes)
        return (turned[:-1] + offsets) % FULL_TURN

    def vectors(self, sizes: tuple[int, ...], start_line: int) -> Integers:
        """A row for every segment, as in `RevsRoad.vectors`."""
        headings = self.headings(sizes)
        segments = (np.arange(len(headings)) - start_line) % len(headings)
        dither = _DITHER[segments & 0xFF]
        step_x, across_z = self._component(headings, dither)
        step_z, across_x = self._component(headings + FULL_TURN // 4, dither)
        step_y = rises(self.slopes, self.slope_shift, segments)
        return np.column_stack([step_x, step_y, step_z, -across_x, across_z])

    def _component(self, headings: Integers, dither: Integers) -> tuple[Integers, Integers]:
        index, fraction = np.divmod(np.where(headings & 0x4000, ~headings, headings) & 0x3FFF, 256)
        sine = self.sines[index] + _scaled(self.sines[index + 1] - self.sines[index], fraction)
        sine *= 256 // SINE_SCALE
        sign = np.where(headings & 0x8000, -1, 1)
        return sign * ((sine + dither) >> 8), sign * _scaled((sine + 128) >> 8, self.width_factor)

    @classmethod
    def load(cls, data: bytes, section_count: int) -> "HookTables":
        """Read the tables back from a track file."""

        def words(low: int, high: int, count: int) -> Integers:
            return signed_bytes(data, high, count) * 256 + unsigned_bytes(data, low, count)

        piece_sizes = np.trim_zeros(unsigned_bytes(data, OFFSETS["pieceSize"], MAX_PIECES), "b")
        return cls(
            section_headings=words(
                OFFSETS["sectionHeadingLo"], OFFSETS["sectionHeadingHi"], section_count
            ),
            piece_sizes=piece_sizes,
            piece_turns=words(OFFSETS["pieceTurnLo"], OFFSETS["pieceTurnHi"], len(piece_sizes)),
            sines=words(SINE_AT, SINE_AT + SINE_ENTRIES, SINE_ENTRIES),
            width_factor=data[OFFSETS["widthFactor"]],
            slopes=unsigned_bytes(data, OFFSETS["slopes"], MAX_SLOPES) - SLOPE_BIAS,
            slope_shift=data[OFFSETS["slopeShift"]],
        )
