"""Levenberg-Marquardt adjustment of a closed run of arcs towards samples of a loop.

The unknowns are the start's x, z and heading, then each arc's length, then each arc's turn.
Using turns rather than curvatures keeps headings, and both limits, linear in the unknowns.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hairpin.track.importing.fit.arcs import Arcs, chord_ratio
from hairpin.track.importing.fit.polyline import Complexes, Floats, Indices

POSE = 3
"""Unknowns that come before the lengths."""

# The cost is squared sideways error summed along the lap, in cubic metres. These weigh against it.
CLOSURE_WEIGHT = 30.0
LIMIT_WEIGHT = 300.0
LENGTH_WEIGHT = 2.0
BENDING_WEIGHT = 30.0
"""On squared curvature, so that a corner of a coarse polygon becomes a bend, not a kink."""
OUTLIER_SCALE = 3.5
"""An error of this many times the RMS counts double."""

LIMIT_MARGIN = 1.005
"""The limits are springs, so aim a little inside them."""
MIN_DAMPING = 1e-3
TURN_DAMPING = 400.0
"""A radian's change in a turn is as bold a step as 20 m in a length."""


@dataclass(frozen=True)
class Limits:
    """What the arcs must respect, in metres."""

    min_radius: float = 9.0
    min_length: float = 7.0
    lap: tuple[float, float] = (0.0, np.inf)
    """The shortest and the longest that a finished lap may be."""


@dataclass(frozen=True, eq=False)
class Goal:
    """Evenly spaced samples of the loop to be followed."""

    samples: Complexes
    spacing: float
    limits: Limits


@dataclass(frozen=True, eq=False)
class Trial:
    """Arcs, and for each sample the distance round them to the place that is matched with it.

    Matches only ever slide, so a sample is never captured by another part of the circuit.
    """

    target: Goal
    arcs: Arcs
    feet: Floats
    weights: Floats
    """What each sample's squared error counts for."""

    @cached_property
    def _matches(self) -> tuple[Indices, Floats, Complexes]:
        """Each foot's arc and distance into it, and the way to its sample: ahead + left * 1j."""
        index, into = self.arcs.locate(self.feet)
        places, headings = self.arcs.poses(index, into)
        return index, into, (self.target.samples - places) * np.exp(-1j * headings)

    @cached_property
    def errors(self) -> Floats:
        """Each sample's distance from its foot."""
        return np.abs(self._matches[2])

    @property
    def rms(self) -> float:
        """Of the distances from the samples to the arcs."""
        return float(np.sqrt(np.mean(self.errors**2)))

    @cached_property
    def cost(self) -> float:
        """What the adjustment minimises."""
        arcs = self.arcs
        return float(
            self.target.spacing * np.sum(self.weights * self.errors**2)
            + CLOSURE_WEIGHT * abs(arcs.joints[-1] - arcs.start) ** 2
            + LIMIT_WEIGHT * np.sum(np.maximum(_excesses(arcs, self.target.limits), 0) ** 2)
            + LENGTH_WEIGHT * self._extra_length**2
            + BENDING_WEIGHT * np.sum(arcs.turns**2 / arcs.lengths)
            + self._straying
        )

    @property
    def _straying(self) -> float:
        """A guess at the error along any stretch of the arcs that no sample is matched with."""
        feet = np.sort(self.feet % self.arcs.length)
        gaps = np.diff(feet, append=feet[0] + self.arcs.length) - 3 * self.target.spacing
        return float(np.sum(gaps[gaps > 0] ** 3)) / 20

    @property
    def _extra_length(self) -> float:
        return self.arcs.length - self.target.spacing * len(self.feet)

    def reweighted(self) -> "Trial":
        """With more weight on the samples that are furthest out, to hold down the worst error."""
        excess = np.minimum(self.errors / max(0.5, OUTLIER_SCALE * self.rms), 3)
        return replace(self, weights=(self.weights + 1 + excess**2) / 2)

    def slid(self) -> "Trial":
        """With each foot moved to the point of its arc's circle that is nearest its sample."""
        index, _, way = self._matches
        curvature = self.arcs.curvatures[index]
        slide = way.real / np.clip(1 - curvature * way.imag, 0.5, None)
        return replace(self, feet=(self.feet + slide) % self.arcs.length)

    def moved(self, arcs: Arcs) -> "Trial":
        """With slightly different arcs, and the feet found again."""
        slip = ((arcs.start - self.arcs.start) * np.exp(-1j * arcs.heading)).real
        feet = self.feet * (arcs.length / self.arcs.length) - slip
        return replace(self, arcs=arcs, feet=feet).slid().slid()

    def starting_with(self, first: int) -> "Trial":
        """The same fit, listed from another of its arcs."""
        feet = (self.feet - self.arcs.offsets[first]) % self.arcs.length
        return replace(self, arcs=self.arcs.starting_with(first), feet=feet)

    @cached_property
    def normal_equations(self) -> tuple[Floats, Floats]:
        """Half the cost's Gauss-Newton Hessian and half its gradient, leaving out the limits."""
        arcs, count = self.arcs, len(self.arcs)
        motions = joint_motions(arcs)
        # A sample feels only five things: its arc's x, z, heading, length and turn. Summing over
        # each arc's samples first makes the large products independent of the number of samples.
        local = np.zeros((count, 5, POSE + 2 * count))
        local[:, :3] = motions[:-1]
        every = np.arange(count)
        local[every, 3, POSE + every] = local[every, 4, POSE + count + every] = 1
        squares, pulls = self._sums_by_arc()
        flat = local.reshape(5 * count, -1)
        hessian = flat.T @ (squares @ local).reshape(5 * count, -1)
        gradient = flat.T @ pulls.ravel()

        gap, closing = arcs.joints[-1] - arcs.start, (motions[-1] - motions[0])[:2]
        hessian += CLOSURE_WEIGHT * closing.T @ closing
        gradient += CLOSURE_WEIGHT * closing.T @ [gap.real, gap.imag]
        lengths, turns = slice(POSE, POSE + count), POSE + count + every
        hessian[lengths, lengths] += LENGTH_WEIGHT
        gradient[lengths] += LENGTH_WEIGHT * self._extra_length
        gradient[lengths] -= BENDING_WEIGHT / 2 * arcs.curvatures**2
        gradient[turns] += BENDING_WEIGHT * arcs.curvatures
        hessian[turns, turns] += BENDING_WEIGHT / arcs.lengths
        return hessian, gradient

    def _sums_by_arc(self) -> tuple[Floats, Floats]:
        arcs = self.arcs
        index, into, way = self._matches
        turn = arcs.curvatures[index] * into
        heading = arcs.headings[index] + turn
        chord, length = into * chord_ratio(turn), arcs.lengths[index]
        # How far each of the five moves the foot to the left.
        effects = np.stack(
            [
                -np.sin(heading),
                np.cos(heading),
                chord * np.cos(turn / 2),
                -chord * np.sin(turn / 2) / length,
                chord**2 / (2 * length),
            ]
        )
        weighted = effects * (self.target.spacing * self.weights)
        order = np.argsort(index, kind="stable")
        used, firsts = np.unique(index[order], return_index=True)
        effects, weighted = effects[:, order], weighted[:, order]
        squares, pulls = np.zeros((len(arcs), 5, 5)), np.zeros((len(arcs), 5))
        squares[used] = np.add.reduceat(weighted[:, None] * effects, firsts, axis=2).T
        pulls[used] = np.add.reduceat(weighted * -way.imag[order], firsts, axis=1).T
        return squares, pulls


def joint_motions(arcs: Arcs) -> Floats:
    """The derivatives of each joint's x, z and heading with respect to every unknown."""
    count, joints = len(arcs), arcs.joints
    chords = np.diff(joints)
    nudge = 1e-4
    shrink = (chord_ratio(arcs.turns + nudge) - chord_ratio(arcs.turns - nudge)) / (2 * nudge)
    by_turn = 0.5j * chords + arcs.lengths * shrink * np.exp(
        1j * (arcs.headings[:-1] + arcs.turns / 2)
    )
    earlier = np.tri(count + 1, count, -1)
    place = np.empty((count + 1, POSE + 2 * count), dtype=complex)
    place[:, 0], place[:, 1], place[:, 2] = 1, 1j, 1j * (joints - joints[0])
    place[:, POSE : POSE + count] = earlier * (chords / arcs.lengths)
    place[:, POSE + count :] = earlier * (by_turn + 1j * (joints[:, None] - joints[1:]))
    heading = np.zeros(place.shape)
    heading[:, 2], heading[:, POSE + count :] = 1, earlier
    return np.stack([place.real, place.imag, heading], axis=1)


def stiffness(trial: Trial, damping: float) -> Floats:
    """The Hessian, damped, and with the total turn held: it is whole circles from the outset."""
    count = len(trial.arcs)
    hessian = trial.normal_equations[0].copy()
    scales = np.concatenate([[1, 1, TURN_DAMPING], np.ones(count), np.full(count, TURN_DAMPING)])
    hessian[np.diag_indices_from(hessian)] += damping * scales
    hessian[POSE + count :, POSE + count :] += 1e10
    return hessian


def adjust(trial: Trial, steps: int, straights: NDArray[np.bool_] | None = None) -> Trial:
    """Lower the cost by at most `steps` steps. Arcs marked in `straights` keep their turn."""
    free = np.ones(POSE + 2 * len(trial.arcs), dtype=bool)
    if straights is not None:
        free[POSE + len(trial.arcs) :] = ~straights
    damping = 0.02
    for _ in range(steps):
        for _attempt in range(6):
            arcs = stepped(trial.arcs, _step(trial, damping, free))
            if arcs.lengths.min() > 0.5 and (moved := trial.moved(arcs)).cost < trial.cost:
                break
            damping *= 8
        else:
            break
        settled = moved.cost > 0.99 * trial.cost and damping < 0.1
        trial, damping = moved, max(MIN_DAMPING, damping / 4)
        if settled:
            break
    return trial


def stepped(arcs: Arcs, step: Floats) -> Arcs:
    """The arcs with `step` added to their unknowns."""
    lengths, turns = step[POSE:].reshape(2, -1)
    return Arcs(
        arcs.start + complex(step[0], step[1]),
        arcs.heading + float(step[2]),
        arcs.lengths + lengths,
        arcs.turns + turns,
    )


def _excesses(arcs: Arcs, limits: Limits) -> Floats:
    """By how many metres each arc is too short: for any arc, then for its own turn."""
    return np.stack(
        [
            LIMIT_MARGIN * limits.min_length - arcs.lengths,
            LIMIT_MARGIN * limits.min_radius * np.abs(arcs.turns) - arcs.lengths,
        ]
    )


def _step(trial: Trial, damping: float, free: NDArray[np.bool_]) -> Floats:
    """One damped step. Any limit that it would break is sprung, and the step found again."""
    arcs, limits, count = trial.arcs, trial.target.limits, len(trial.arcs)
    hessian, gradient = stiffness(trial, damping), trial.normal_equations[1].copy()
    excesses = _excesses(arcs, limits)
    sprung = np.zeros(excesses.shape, dtype=bool)
    fresh = excesses > 0
    step = np.zeros(len(free))
    for _ in range(3):
        kind, index = np.nonzero(fresh)
        rows, each = np.zeros((len(index), len(free))), np.arange(len(index))
        rows[each, POSE + index] = -1
        rows[each, POSE + count + index] = (
            kind * LIMIT_MARGIN * limits.min_radius * np.sign(arcs.turns[index])
        )
        hessian += LIMIT_WEIGHT * rows.T @ rows
        gradient += LIMIT_WEIGHT * rows.T @ excesses[fresh]
        sprung |= fresh
        system = hessian if free.all() else hessian[free][:, free]
        step[free] = -np.linalg.solve(system, gradient[free])
        fresh = (_excesses(stepped(arcs, step), limits) > 0.2) & ~sprung
        if not fresh.any():
            break
    return step
