"""Taking joints out of a fit, and moving them, where it costs least."""

from dataclasses import replace

import numpy as np

from hairpin.track.importing.fit.polyline import Floats, smooth_loop
from hairpin.track.importing.fit.solver import POSE, Trial, adjust, stiffness

RIVALS = 6
"""At most this many merges are tried out before one is chosen."""
SAME_JOINT = 4.0
"""Metres that a joint may move and still be taken for one that was tried before."""
FADING = 0.85
"""What is left of a remembered cost after each merge, so that it is in time tried again."""


class Merger:
    """Removes one joint at a time.

    The linearised cost of a merge can be far too low, so merges are tried out in its order until
    none that is left could win. What the losers really cost is remembered for next time.
    """

    def __init__(self) -> None:
        self._tried: dict[complex, float] = {}

    def merge(self, trial: Trial) -> Trial:
        """The best fit found with one arc fewer."""
        joints, costs = trial.arcs.joints[1:], _merge_costs(trial)
        for place, cost in list(self._tried.items()):
            near = np.abs(joints - place) < SAME_JOINT
            costs[near] = np.maximum(costs[near], cost)
            self._tried[place] = cost * FADING
            if not near.any():
                del self._tried[place]
        rivals: list[Trial] = []
        for first in np.argsort(costs, kind="stable")[:RIVALS]:
            if any(rival.cost - trial.cost < 1.3 * costs[first] + 1 for rival in rivals):
                break
            rivals.append(adjust(_merged(trial, int(first)), 3))
            self._tried[complex(joints[first])] = rivals[-1].cost - trial.cost
        return adjust(min(rivals, key=lambda rival: rival.cost), 3)

    def move_joint(self, trial: Trial) -> Trial:
        """Add a joint where the error is greatest and merge again, if that is an improvement."""
        arcs, target = trial.arcs, trial.target
        index, into = arcs.locate(trial.feet)
        has_room = np.minimum(into, arcs.lengths[index] - into) > target.limits.min_length
        strain = smooth_loop(trial.errors**2, 20 / target.spacing) * has_room
        if not has_room.any():
            return trial
        richer = adjust(replace(trial, arcs=arcs.split(trial.feet[strain.argmax()])), 5)
        return min(trial, self.merge(richer), key=lambda rival: rival.cost)


def merge_several(trial: Trial, most: int) -> Trial:
    """Make the cheapest few merges untried, if far enough apart not to affect each other."""
    chosen: list[int] = []
    for first in np.argsort(_merge_costs(trial)[:-1], kind="stable")[:most]:
        if all(abs(first - other) > 2 for other in chosen):
            chosen.append(int(first))
    for first in sorted(chosen, reverse=True):
        trial = _merged(trial, first)
    return adjust(trial, 6)


def _merge_costs(trial: Trial) -> Floats:
    """For each arc, the linearised cost of sharing one curvature with the next."""
    arcs, count = trial.arcs, len(trial.arcs)
    every = np.arange(count)
    slopes = np.zeros((count, POSE + 2 * count))
    slopes[every, POSE + every] = -arcs.curvatures / arcs.lengths
    slopes[every, POSE + count + every] = 1 / arcs.lengths
    rows = slopes - np.roll(slopes, -1, axis=0)
    give = np.sum(rows.T * np.linalg.solve(stiffness(trial, 0.02), rows.T), axis=0)
    return np.asarray((arcs.curvatures - np.roll(arcs.curvatures, -1)) ** 2 / give)


def _merged(trial: Trial, first: int) -> Trial:
    if first == len(trial.arcs) - 1:
        trial, first = trial.starting_with(first), 0
    return replace(trial, arcs=trial.arcs.merged(first))
