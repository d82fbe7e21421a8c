"""Changing part of a lap so that the rest of it stays where it is.

A few sections round the change, the window, are resized until they again join the two ends of the
rest. Windows are tried from the narrowest, and in each the mildest freedoms first: lengths alone,
then angles, then radii. Points are complex, north + east * 1j, so that a bearing is their phase.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hairpin.track.course.geometry import Pose
from hairpin.track.course.limits import tightest_radius
from hairpin.track.importing.fit.polyline import Complexes, Floats
from hairpin.track.model import Origin, Section, Track

SHORTEST = 1.0
"""Metres below which the solver does not shrink a section."""

GENTLE_RADIUS = 400.0
"""A bend wider than this serves as a straight: it keeps its length, not its radius."""
_WIDEST_RADIUS = 1_000_000.0
_METRES_PER_RADIAN = 200.0
_SOLVED = 1e-6
_ITERATIONS = 14
_LONGEST_TURN_STEP = 0.4
_NUDGE = 1e-6
_FURTHEST = 8
"""Sections to each side of a change that may give way."""


class Give(IntEnum):
    """What the sections of a window may change. Each includes those before it."""

    LENGTHS = 0
    ANGLES = 1
    RADII = 2


class Pull(NamedTuple):
    """A point of the road, `share` of the way through a section, and how far it is to move."""

    section: int
    share: float
    by: complex
    is_parallel: bool = False
    """Whether the road keeps its bearing there. It is then free to slide along itself."""


@dataclass(frozen=True)
class Alteration:
    """A track in which `count` sections from `first` have been altered, or are to be pulled."""

    track: Track
    first: int
    count: int = 1
    held: frozenset[tuple[int, str]] = frozenset()
    """Each a section and its "straight", "angle" or "radius", which must stay as it is."""
    pull: Pull | None = None


class Placement(NamedTuple):
    """A place and a bearing, or the move and the turn from one to another."""

    at: complex = 0j
    heading: float = 0.0

    @classmethod
    def of(cls, pose: Pose) -> "Placement":
        return cls(complex(pose.z, pose.x), pose.heading)

    def then(self, move: "Placement") -> "Placement":
        return Placement(
            self.at + move.at * cmath.rect(1, self.heading), self.heading + move.heading
        )

    def inverse(self) -> "Placement":
        return Placement(-self.at * cmath.rect(1, -self.heading), -self.heading)


def travel(sections: Sequence[Section]) -> Placement:
    """Where some sections lead, from the origin heading north."""
    if not sections:
        return Placement()
    points, headings = _walk(_sizes(sections))
    return Placement(complex(points[-1]), float(headings[-1]))


def rejoin(change: Alteration, start: Placement, end: Placement) -> Track | None:
    """Resize a change's neighbours to suit it. None if no few of them can.

    The changed sections stand in for a road that ran from `start` to `end`.
    """
    best: tuple[float, Track] | None = None
    # The first answer that moves the road by no more than is fair is taken, or else the mildest.
    fair = 3 * abs(change.pull.by) + 2 if change.pull else 0.0
    if not change.pull:
        reached = start.then(travel(_run(change.track, change.first, change.count)))
        lever = max(s.length for s in _run(change.track, change.first - 1, change.count + 2))
        fair = 1.5 * abs(reached.at - end.at) + lever * abs(reached.heading - end.heading) + 2
    for before, after, give in _windows(change):
        found = _Window(change, before, after, start, end).solve(give)
        if found and found[0] <= fair:
            return found[1]
        if found and (best is None or found[0] < best[0] / 2):
            best = found
    # A pull that throws the road much further than the hand moved is better refused.
    return best[1] if best and not (change.pull and best[0] > 3 * fair) else None


def close_anyhow(track: Track, turn: float) -> Track | None:
    """Close a lap that has a wide gap, sharing the change among all its sections."""
    start = Placement.of(Pose(track.origin.x, track.origin.z, math.radians(track.origin.heading)))
    window = _Window(
        Alteration(track, 0, len(track.sections)),
        0,
        0,
        start,
        Placement(start.at, start.heading + turn),
    )
    found = next(filter(None, (window.solve(give, 5 * _ITERATIONS) for give in Give)), None)
    return found[1] if found else None


def _run(track: Track, first: int, count: int) -> list[Section]:
    return [track.sections[(first + step) % len(track.sections)] for step in range(count)]


def _windows(change: Alteration) -> Iterator[tuple[int, int, Give]]:
    """How many sections before and after the change may give, and how, in order of preference."""
    spare = len(change.track.sections) - change.count
    is_corner_pull = change.pull is not None and not change.pull.is_parallel
    plan = [
        (1, Give.LENGTHS),
        (1, Give.ANGLES),
        (2, Give.ANGLES),
        (3, Give.LENGTHS),
        (1, Give.RADII),
    ]
    plan += [(3, Give.ANGLES), (2, Give.RADII), (3, Give.RADII), (5, Give.RADII)]
    plan += [(_FURTHEST, Give.RADII)]
    if change.pull and change.pull.is_parallel:
        plan.insert(0, (2, Give.LENGTHS))
    seen = set()
    for reach, give in plan[2 if is_corner_pull else 0 :]:
        after = min(reach, (spare + 1) // 2)
        window = (min(reach, spare - after), after, give)
        if window not in seen:
            seen.add(window)
            yield window


def _sizes(sections: Sequence[Section]) -> Floats:
    """A row of lengths, and a row of turns in radians."""
    return np.array([[s.length for s in sections], [math.radians(s.angle) for s in sections]])


def _walk(sizes: Floats) -> tuple[Complexes, Floats]:
    """The place and bearing at the end of each section. `sizes` may be a stack of several."""
    lengths, turns = sizes[..., 0, :], sizes[..., 1, :]
    headings = np.cumsum(turns, axis=-1)
    chords = lengths * np.sinc(turns / math.tau) * np.exp(1j * (headings - turns / 2))
    return np.cumsum(chords, axis=-1), headings


class _Window:
    """Some sections between two fixed ends, and Gauss-Newton's smallest steps to join them."""

    def __init__(
        self, change: Alteration, before: int, after: int, start: Placement, end: Placement
    ) -> None:
        track = self._track = change.track
        self._first = change.first - before
        self._sections = _run(track, self._first, before + change.count + after)
        self._indices = [
            (self._first + n) % len(track.sections) for n in range(len(self._sections))
        ]
        self._held = change.held
        self._sizes = _sizes(self._sections)
        self._start = start.then(travel(self._sections[:before]).inverse())
        end = end.then(travel(self._sections[before + change.count :]))
        self._goal = self._start.inverse().then(end)
        # Where the neighbours' joints were, as seen from the start of the window.
        leading = _walk(self._sizes)[0]
        shift = self._goal.then(travel(self._sections).inverse())
        trailing = shift.at + leading * cmath.rect(1, shift.heading)
        self._was = np.where(
            np.arange(len(leading)) < before + change.count / 2 - 1, leading, trailing
        )
        self._pull = change.pull
        if pull := change.pull:
            self._shares = np.clip(
                self._indices.index(pull.section) + pull.share - np.arange(len(leading)), 0, 1
            )
            points, headings = _walk(self._sizes * self._shares)
            by = pull.by * cmath.rect(1, -self._start.heading)
            self._wanted = Placement(points[-1] + by, headings[-1])

    def solve(self, give: Give, iterations: int = _ITERATIONS) -> tuple[float, Track] | None:
        """How far the joint that moved most has gone, and the track."""
        sizes = self._sizes.copy()
        freedoms = [self._freedoms(place, give) for place in range(len(self._sections))]
        for _ in range(iterations):
            moves = np.zeros((sum(map(len, freedoms)) + 1, *sizes.shape))
            pairs = [(place, move) for place, own in enumerate(freedoms) for move in own]
            for row, (place, move) in enumerate(pairs, 1):
                moves[row, :, place] = move
            misses = self._misses(sizes + moves * _NUDGE)
            if np.abs(misses[0]).max() < _SOLVED:
                moved = float(np.abs(_walk(sizes)[0] - self._was).max())
                return moved, self._resized(sizes)
            slopes = (misses[1:] - misses[0]).T / _NUDGE
            steps = np.linalg.lstsq(slopes, -misses[0], rcond=1e-6)[0]
            if np.abs(slopes @ steps + misses[0]).max() > 0.01 * np.abs(misses[0]).max() + 0.05:
                return None  # These freedoms cannot move the road that way at all
            step = np.tensordot(steps, moves[1:], 1)
            sizes += step / max(1.0, np.abs(step[1]).max() / _LONGEST_TURN_STEP)
            self._keep_possible(sizes, freedoms)
        return None

    def _freedoms(self, place: int, give: Give) -> list[tuple[float, float]]:
        """The ways in which a section may change, each as metres and radians of equal cost."""
        section, index = self._sections[place], self._indices[place]
        held = {key for holder, key in self._held if holder == index}
        length, turn = self._sizes[:, place]
        stretch = (math.sqrt(length) * 10, 0.0)
        if not section.is_bend:
            return [] if held else [stretch]
        is_gentle = section.radius > GENTLE_RADIUS
        may_turn = give >= Give.ANGLES and "angle" not in held
        may_widen = (give >= Give.RADII or is_gentle) and "radius" not in held
        swing = min(0.5, 0.1 + abs(turn))
        if may_widen:
            return [stretch if is_gentle else (stretch[0] / 2, 0.0), *[(0.0, swing)] * may_turn]
        return [(swing / section.curvature, swing)] * may_turn

    def _misses(self, stack: Floats) -> NDArray[np.float64]:
        """For each set of sizes, the metres by which it fails each thing that is asked of it."""
        points, headings = _walk(stack)
        gap = points[:, -1] - self._goal.at
        misses = [gap.real, gap.imag, (headings[:, -1] - self._goal.heading) * _METRES_PER_RADIAN]
        if self._pull:
            points, headings = _walk(stack * self._shares)
            gap = (points[:, -1] - self._wanted.at) * cmath.rect(1, -self._wanted.heading)
            askew = (headings[:, -1] - self._wanted.heading) * _METRES_PER_RADIAN
            misses += [gap.imag, askew if self._pull.is_parallel else gap.real]
        return np.column_stack(misses)

    def _keep_possible(self, sizes: Floats, freedoms: list[list[tuple[float, float]]]) -> None:
        """Stop any section at its shortest or its tightest, and take that freedom from it."""
        for place, own in enumerate(freedoms):
            tightest = tightest_radius(self._track.width_of(self._sections[place])) + 0.01
            length, turn = sizes[:, place]
            least = min(SHORTEST, self._sizes[0, place])
            is_stretchy = any(not swing for _, swing in own)
            if is_stretchy and length < abs(turn) * tightest > least:
                sizes[0, place] = abs(turn) * tightest
                own[:] = [(math.copysign(tightest, turn) * s, s) for _, s in own if s]
            elif own and length < least:
                metres, radians = own[0]
                sizes[:, place] = (
                    least,
                    turn + (least - length) * radians / metres if metres else turn,
                )
                own.clear()

    def _resized(self, sizes: Floats) -> Track:
        sections = list(self._track.sections)
        for index, (length, turn), was in zip(
            self._indices, sizes.T.tolist(), self._sizes.T, strict=True
        ):
            if np.allclose((length, turn), was, rtol=0, atol=1e-9):
                continue
            if abs(turn) * _WIDEST_RADIUS < length:
                sections[index] = replace(sections[index], straight=length, angle=0.0, radius=0.0)
            else:
                sections[index] = replace(
                    sections[index], angle=math.degrees(turn), radius=length / abs(turn)
                )
        origin = self._track.origin
        if 0 in self._indices:
            leading = [sections[index] for index in self._indices[: self._indices.index(0)]]
            at, heading = self._start.then(travel(leading))
            turned = math.remainder(math.degrees(heading) - origin.heading, 360)
            origin = Origin(at.imag, at.real, origin.height, origin.heading + turned)
        return replace(self._track, sections=tuple(sections), origin=origin)
