"""A lap in Revs' own integers: what the game puts in its segment buffer, whatever the layout."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hairpin.track.maths.portable_arrays import bearings, sines_and_cosines
from hairpin.track.units import HEIGHT_UNITS_PER_METRE, UNITS_PER_METRE

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

ACROSS_SCALE = 4
"""An across vector holds a quarter of the way from the right edge to the left."""


def wrapped(values: Integers) -> Integers:
    """Coordinates as the game holds them, in signed 16 bits."""
    return (values + 0x8000) % 0x10000 - 0x8000


def right_of(headings: Floats) -> Floats:
    """Unit (x, z) vectors that point to the right of each heading, in radians."""
    sines, cosines = sines_and_cosines(headings)
    return np.column_stack([cosines, -sines])


def ahead_of(headings: Floats) -> Floats:
    """Unit (x, z) vectors along each heading, in radians."""
    return np.column_stack(sines_and_cosines(headings))


def headings_of(vectors: Floats | Integers) -> Floats:
    """The heading of each (x, z) row, in radians."""
    return bearings(*vectors.astype(float).T)


def lengths_of(vectors: Floats | Integers) -> Floats:
    """The length of each (x, z) row."""
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=-1)))


def running_total(steps: NDArray[np.generic]) -> Floats:
    """Where each step starts, from zero, and then where the last one ends."""
    total = np.zeros((len(steps) + 1, *steps.shape[1:]))
    total[1:] = np.cumsum(steps, axis=0)
    return total


@dataclass(frozen=True, eq=False)
class RevsRoad:
    """Segments count from the start of section 0. Coordinates here never wrap."""

    sizes: tuple[int, ...]
    """Segments in each section."""
    starts: Integers
    """A row for each section: the right edge's x, y and z, then the left edge's x and z."""
    vectors: Integers
    """A row for each segment: its step in x, y and z, then its across vector's x and z."""
    start_line: int
    """The segment that starts on the line."""

    @classmethod
    def joined(
        cls, origin: Integers, sizes: tuple[int, ...], vectors: Integers, start_line: int
    ) -> "RevsRoad":
        """The road that starts at (x, y, z) and whose sections each start where the last ended."""
        firsts = running_total(np.array(sizes))[:-1].astype(np.int64)
        right = origin + running_total(vectors[:, :3])[firsts].astype(np.int64)
        left = right[:, ::2] + ACROSS_SCALE * vectors[firsts - 1, 3:]
        return cls(sizes, np.hstack([right, left]), vectors, start_line)

    @property
    def length(self) -> int:
        """Segments in a lap."""
        return len(self.vectors)

    @cached_property
    def firsts(self) -> Integers:
        """The first segment of each section."""
        return running_total(np.array(self.sizes))[:-1].astype(np.int64)

    def section_of(self, segment: int) -> int:
        """The section that holds a segment, which may be counted on past the end of the lap."""
        return int(np.searchsorted(self.firsts, segment % self.length, side="right")) - 1

    @cached_property
    def edges(self) -> Integers:
        """A row for each segment, as in `starts`: what the game builds when facing forwards."""
        travelled = running_total(self.vectors[:, :3]).astype(np.int64)
        offsets = self.starts[:, :3] - travelled[self.firsts]
        right = travelled[:-1] + np.repeat(offsets, self.sizes, axis=0)
        left = right[:, ::2] + ACROSS_SCALE * np.roll(self.vectors[:, 3:], 1, axis=0)
        left[self.firsts] = self.starts[:, 3:]
        return np.hstack([right, left])

    @property
    def right(self) -> Integers:
        """The right edge's x and z."""
        return self.edges[:, 0:3:2]

    @property
    def left(self) -> Integers:
        """The left edge's x and z."""
        return self.edges[:, 3:]

    @property
    def heights(self) -> Integers:
        return self.edges[:, 1]

    @cached_property
    def middle(self) -> Floats:
        """The centre line's x and z."""
        return (self.right + self.left) / 2

    @property
    def largest_gap(self) -> int:
        """The most by which any coordinate jumps where one section meets the next."""
        right = self.edges[:, :3]
        return int(np.abs(np.roll(right, -1, axis=0) - right - self.vectors[:, :3]).max())

    def centre_line(self) -> Floats:
        """x, z and height in metres: a row for each segment, from the start line."""
        rows = np.column_stack(
            [self.middle / UNITS_PER_METRE, self.heights / HEIGHT_UNITS_PER_METRE]
        )
        return np.roll(rows, -self.start_line, axis=0)
