"""A run of arcs joined without corners. A straight is an arc that turns through nothing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hairpin.track.importing.fit.polyline import Complexes, Floats, Indices, as_rows


def chord_ratio(turn: Floats) -> Floats:
    """An arc's chord over its length."""
    return np.asarray(np.sinc(turn / (2 * np.pi)))


@dataclass(frozen=True, eq=False)
class Arcs:
    """Places are x + zi in metres. Angles are radians anticlockwise from east, so left is plus."""

    start: complex
    heading: float
    lengths: Floats
    turns: Floats

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def offsets(self) -> Floats:
        """The distance to the start of each arc, then to the end of the last."""
        return np.concatenate([[0.0], np.cumsum(self.lengths)])

    @cached_property
    def headings(self) -> Floats:
        """The heading at the start of each arc, then at the end of the last."""
        return np.cumsum(np.concatenate([[self.heading], self.turns]))

    @cached_property
    def joints(self) -> Complexes:
        """The start of each arc, then the end of the last."""
        direction = np.exp(1j * (self.headings[:-1] + self.turns / 2))
        chords = self.lengths * chord_ratio(self.turns) * direction
        return np.asarray(self.start + np.concatenate([[0], np.cumsum(chords)]))

    @property
    def length(self) -> float:
        """The distance round the lap."""
        return float(self.offsets[-1])

    @property
    def curvatures(self) -> Floats:
        """Each arc's turn per metre."""
        return self.turns / self.lengths

    def locate(self, distances: Floats) -> tuple[Indices, Floats]:
        """The arc that each distance round the lap falls in, and how far into it."""
        distances = distances % self.length
        index = np.searchsorted(self.offsets[:-1], distances, side="right") - 1
        return index, distances - self.offsets[index]

    def poses(self, index: Indices, into: Floats) -> tuple[Complexes, Floats]:
        """The place and heading at distances `into` the arcs `index`."""
        turn = self.curvatures[index] * into
        heading = self.headings[index]
        chord = into * chord_ratio(turn) * np.exp(1j * (heading + turn / 2))
        return self.joints[index] + chord, heading + turn

    def points(self, spacing: float) -> Floats:
        """Rows of x and z round the lap, about `spacing` apart."""
        distances = np.linspace(0, self.length, max(8, round(self.length / spacing)), False)
        return as_rows(self.poses(*self.locate(distances))[0])

    def starting_with(self, first: int) -> "Arcs":
        """The same closed lap, listed from another of its arcs."""
        return Arcs(
            complex(self.joints[first]),
            float(self.headings[first]),
            np.roll(self.lengths, -first),
            np.roll(self.turns, -first),
        )

    def merged(self, first: int) -> "Arcs":
        """With one arc in place of `first` and the next. The lap will no longer quite close."""
        lengths, turns = np.delete(self.lengths, first), np.delete(self.turns, first)
        lengths[first] += self.lengths[first]
        turns[first] += self.turns[first]
        return Arcs(self.start, self.heading, lengths, turns)

    def split(self, distance: float) -> "Arcs":
        """The same line with one more joint, `distance` round the lap."""
        (index,), (into,) = self.locate(np.array([distance]))
        turn = self.curvatures[index] * into
        lengths, turns = np.insert(self.lengths, index, into), np.insert(self.turns, index, turn)
        lengths[index + 1] -= into
        turns[index + 1] -= turn
        return Arcs(self.start, self.heading, lengths, turns)
