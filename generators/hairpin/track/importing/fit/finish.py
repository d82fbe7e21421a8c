"""Turning a rough fit into a lap: true straights, limits met and no gap."""

from dataclasses import replace

import numpy as np

from hairpin.track.importing.fit.arcs import Arcs
from hairpin.track.importing.fit.solver import (
    POSE,
    Limits,
    Trial,
    adjust,
    joint_motions,
    stepped,
    stiffness,
)

STRAIGHT_RADIUS = 400.0
"""Only arcs gentler than this may become straights."""
STRAIGHT_SHARE = 0.5
"""They do if it adds no more than this much of the lap's mean squared error, over their length."""
STRAIGHT_ERROR = 0.25
"""Or no more than this many metres RMS."""
BARELY_A_BEND = 3000.0
"""A radius that an author would never write. Such an arc is allowed twice the error."""
GRID_SHARE = 0.4
"""Of the whole lap's squared error, which may be added to straighten the grid."""
_LAP_MARGIN = 0.2
_MANY_ARCS = 80
_HELD = 10.0


def finish(trial: Trial, grid: float | None = None) -> Arcs | None:
    """A closed lap within the limits, or None if this fit is too poor to give one.

    More accuracy is given up to make a straight of the arc `grid` metres round the lap.
    """
    trial = _straighten(trial.reweighted(), grid)
    limits = trial.target.limits
    arcs = _close(trial.arcs, limits)
    for _ in range(3):
        if arcs is None or limits.lap[0] <= arcs.length <= limits.lap[1]:
            break
        arcs = _close(_brought_in_range(trial.moved(arcs)), limits)
    return None if arcs is None else _join_straights(arcs)


def _brought_in_range(trial: Trial) -> Arcs:
    """Make the lap just short enough, or just long enough, in the way that costs least."""
    arcs, (shortest, longest) = trial.arcs, trial.target.limits.lap
    change = np.clip(arcs.length, shortest + _LAP_MARGIN, longest - _LAP_MARGIN) - arcs.length
    free = np.concatenate([np.ones(POSE + len(arcs), dtype=bool), arcs.turns != 0])
    lengths = np.zeros(len(free))
    lengths[POSE : POSE + len(arcs)] = 1
    step = np.zeros(len(free))
    step[free] = np.linalg.solve(stiffness(trial, 0.5)[free][:, free], lengths[free])
    return stepped(arcs, step * change / (step @ lengths))


def _straighten(trial: Trial, grid: float | None) -> Trial:
    """Take the bend out of one arc after another, while the rest can cheaply make up for it."""
    arcs, count = trial.arcs, len(trial.arcs)
    turns = slice(POSE + count, None)
    hessian = stiffness(trial, 0.5 + trial.rms**2)
    # Errors grow along a lap, so one of many arcs must take the whole step, with its joints held.
    is_long = count > _MANY_ARCS
    lengths = np.arange(POSE, POSE + count)
    hessian[lengths, lengths] += _HELD * is_long
    give = np.linalg.inv(hessian)[:, turns]
    allowance = arcs.lengths * max(STRAIGHT_SHARE * trial.rms**2, STRAIGHT_ERROR**2)
    allowance *= np.where(np.abs(arcs.curvatures) < 1 / BARELY_A_BEND, 4, 1)
    if grid is not None:
        allowance[arcs.locate(np.array([grid]))[0]] += GRID_SHARE * arcs.length * trial.rms**2
    open_to_it = np.abs(arcs.curvatures) < 1 / STRAIGHT_RADIUS
    straights = np.zeros(count, dtype=bool)
    step = np.zeros(POSE + 2 * count)
    while open_to_it.any():
        bends = arcs.turns + step[turns]
        costs = bends**2 / np.maximum(np.diagonal(give[turns]), 1e-30) / allowance
        best = int(np.where(open_to_it, costs, np.inf).argmin())
        if costs[best] > 1:
            break
        response = give[:, best] / give[POSE + count + best, best]
        step -= response * bends[best]
        give = give - np.outer(response, give[POSE + count + best])
        straights[best], open_to_it[best] = True, False
    # The linear prediction is a poor guide to sliding joints, so they are left to `adjust`.
    bends = np.where(straights, 0.0, arcs.turns + step[turns])
    arcs = replace(stepped(arcs, step) if is_long else arcs, turns=bends)
    return adjust(trial.moved(arcs), 5, straights)


def _close(arcs: Arcs, limits: Limits) -> Arcs | None:
    """Take out the last of the gap by Newton steps, holding any arc that is at a limit."""
    count = len(arcs)
    for _ in range(12):
        shortest = np.maximum(limits.min_length, limits.min_radius * np.abs(arcs.turns))
        arcs = replace(arcs, lengths=np.maximum(arcs.lengths, shortest))
        gap, turn = arcs.joints[-1] - arcs.start, float(arcs.turns.sum())
        misses = np.array([gap.real, gap.imag, (turn + np.pi) % (2 * np.pi) - np.pi])
        if np.abs(misses).max() < 1e-8:
            return arcs
        slack = arcs.lengths > 1.002 * shortest
        # A turn moves everything after it, so it is allowed to change far less than a length.
        freedom = np.concatenate([np.zeros(POSE), slack, 1e-6 * slack * (arcs.turns != 0)])
        slopes = joint_motions(arcs)[count]
        pull = np.linalg.lstsq((slopes * freedom) @ slopes.T, misses, rcond=None)[0]
        arcs = stepped(arcs, freedom * (slopes.T @ -pull))
    return None


def _join_straights(arcs: Arcs) -> Arcs:
    arcs = arcs.starting_with(int(np.flatnonzero(arcs.turns)[0]))
    for first in reversed(range(len(arcs) - 1)):
        if arcs.turns[first] == arcs.turns[first + 1] == 0:
            arcs = arcs.merged(first)
    return arcs
