"""Divides a lap into the game's sections: straights, where cars can brake, and bends."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hairpin.revs import limits
from hairpin.revs.guide import DrivingGuide
from hairpin.revs.outline import Outline
from hairpin.revs.road import Floats, Integers

_STRAIGHT, _CURVED, _EXIT = 0, 2, 3
"""Kinds of segment, beside -1 for a left bend and 1 for a right bend. _CURVED is too gentle to be
either, and _EXIT times a bend's kind is the part of it where cars accelerate."""

_GENTLEST_BEND = 1 / 120
"""Radians a segment. Anything gentler is a straight to the computer drivers."""
_OPEN_BEND = 1 / 15
_SHORTEST_STRAIGHT = 4
_BRAKING_ROOM = 36
"""Segments in which a computer car can lose all of its speed."""
_FAR_ABOVE = 1.3
"""A car this many times faster than at the apex is no longer in the corner proper."""
_SLIGHTEST_BEND = np.radians(6)
_DEAD_STRAIGHT = 2e-4
_EVEN_RISE = 1.5


class Stretch(NamedTuple):
    """One section, as a run of segments."""

    first: int
    size: int
    is_curved: bool

    @property
    def segments(self) -> slice:
        return slice(self.first, self.first + self.size)


class Division(NamedTuple):
    """Sections whose segments count from segment `origin` of the outline that was divided."""

    origin: int
    stretches: tuple[Stretch, ...]

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(stretch.size for stretch in self.stretches)

    def split_between(self, signs: Sequence[int], most: int) -> "Division":
        """Split straights that have too many of these signs, while there are sections to spare."""
        marks = sorted((sign - self.origin) % sum(self.sizes) for sign in signs)
        stretches = list(self.stretches)
        for index, stretch in enumerate(stretches):  # The rest of a split one comes round next
            end = stretch.first + stretch.size
            own = [mark for mark in marks if stretch.first <= mark < end]
            if len(own) <= limits.SECTION_SIGNS or stretch.is_curved or len(stretches) >= most:
                continue
            # Cars brake only in the last straight before a bend, so that is left long.
            cut = max(own[0] + 1, stretch.first + _SHORTEST_STRAIGHT)
            if end - cut >= _BRAKING_ROOM:
                stretches[index : index + 1] = (
                    Stretch(stretch.first, cut - stretch.first, is_curved=False),
                    Stretch(cut, end - cut, is_curved=False),
                )
        return Division(self.origin, tuple(stretches))


class _Run(NamedTuple):
    segments: Integers
    kind: int


def divide_by_shape(outline: Outline) -> Division:
    """For the plain layout, where a straight has one heading and one gradient."""
    bends = outline.bends
    kinds = np.where(np.abs(bends) > _GENTLEST_BEND, np.sign(bends), _CURVED).astype(np.int64)
    # A bend's first and last segments may turn so little that they can go in the straight.
    kinds[np.minimum(np.abs(outline.turns), np.abs(np.roll(outline.turns, 1))) < _DEAD_STRAIGHT] = 0
    for run in _runs(kinds):
        if run.kind == _STRAIGHT:
            kinds[run.segments] = _CURVED
            for even in _even_slopes(outline, run.segments):
                kinds[even] = _STRAIGHT
    for _ in range(2):
        for before, run, after in _with_neighbours(_runs(kinds)):
            bend = next((r for r in (before, after) if abs(r.kind) == 1), None)
            if run.kind == _CURVED and bend and len(run.segments) <= len(bend.segments):
                kinds[run.segments] = bend.kind
    return _division(_runs(kinds))


def _even_slopes(outline: Outline, segments: Integers) -> Iterator[Integers]:
    """The parts of a straight that can each make do with one vector."""
    if len(segments) < 2 * _SHORTEST_STRAIGHT:
        return
    rises = outline.rises[segments]
    reach = [
        np.count_nonzero(
            np.maximum.accumulate(onward) - np.minimum.accumulate(onward) <= _EVEN_RISE
        )
        for onward in (rises[first:] for first in range(len(rises)))
    ]
    first = int(np.argmax(reach))
    end = first + reach[first]
    if reach[first] >= 2 * _SHORTEST_STRAIGHT:
        yield segments[first:end]
        yield from _even_slopes(outline, segments[: max(0, first - _SHORTEST_STRAIGHT)])
        yield from _even_slopes(outline, segments[end + _SHORTEST_STRAIGHT :])


def divide_by_driving(outline: Outline, guide: DrivingGuide, most: int) -> Division:
    """For the hook, where any section can bend, so that the drivers' needs can come first."""
    bends = outline.bends
    kinds = np.where(np.abs(bends) > _GENTLEST_BEND, np.sign(bends), _STRAIGHT).astype(np.int64)
    is_open = np.abs(bends) < _OPEN_BEND
    kinds[is_open & _far_above_apex(guide.speeds)] = _STRAIGHT
    kinds[is_open & _far_above_apex(guide.speeds[::-1])[::-1]] *= _EXIT
    if _STRAIGHT not in kinds:  # Only a straight can set the cars' speed.
        kinds[np.argmax(guide.speeds) - np.arange(2 * _SHORTEST_STRAIGHT)] = _STRAIGHT
    while True:
        runs = _runs(kinds)
        division = _division(runs)
        cost, run, kind = min(_simplifications(runs, outline), key=lambda choice: choice[0])
        if cost > 0 and len(division.stretches) <= most:
            return division
        kinds[run.segments] = kind


def _far_above_apex(speeds: Floats) -> NDArray[np.bool_]:
    """Where the car is slowing, and is still far faster than it will be at the apex."""
    apexes = speeds.copy()
    for segment in range(len(speeds) - 2, -len(speeds) - 1, -1):
        if speeds[segment + 1] < speeds[segment]:
            apexes[segment] = apexes[segment + 1]
    return speeds > _FAR_ABOVE * apexes


def _simplifications(runs: list[_Run], outline: Outline) -> Iterator[tuple[float, _Run, int]]:
    """Each way to lose a section: its cost (zero if it is no loss), a run and its new kind."""
    straights = sum(run.kind == _STRAIGHT for run in runs)
    yield np.inf, runs[0], runs[0].kind
    for before, run, after in _with_neighbours(runs) if len(runs) > 2 else ():
        size = len(run.segments)
        if run.kind != _STRAIGHT:
            bends = np.abs(outline.bends[run.segments])
            angle = float(bends.sum())
            is_slight = angle < _SLIGHTEST_BEND
            yield 0 if is_slight else angle * float(np.sqrt(bends.max())), run, _STRAIGHT
        elif straights > 1:
            cost = size * (0.004 if before.kind == after.kind else 0.008)
            yield 0 if size < _SHORTEST_STRAIGHT else cost, run, before.kind


def _runs(kinds: Integers) -> list[_Run]:
    """Runs of one kind round the ring, starting with the one that holds segment 0."""
    others = np.flatnonzero(kinds != kinds[0])
    order = np.roll(np.arange(len(kinds)), len(kinds) - 1 - others[-1] if len(others) else 0)
    return [_Run(np.array(list(run)), int(kind)) for kind, run in groupby(order, kinds.__getitem__)]


def _with_neighbours(runs: Sequence[_Run]) -> Iterator[tuple[_Run, _Run, _Run]]:
    for index, run in enumerate(runs):
        yield runs[index - 1], run, runs[(index + 1) % len(runs)]


def _division(runs: Sequence[_Run]) -> Division:
    stretches: list[Stretch] = []
    first = 0
    for run in runs:
        parts = -(-len(run.segments) // limits.MAX_SECTION_SEGMENTS)
        for part in np.array_split(run.segments, parts):
            stretches.append(Stretch(first, len(part), run.kind != _STRAIGHT))
            first += len(part)
    return Division(int(runs[0].segments[0]), tuple(stretches))
