"""Choosing where the start line goes."""

import numpy as np

from hairpin.track.course.geometry import GRID_METRES
from hairpin.track.importing.fit.arcs import Arcs

_STEP = 2.0
_RUN_UP = 10.0
"""Metres beyond the line that should be straight too."""
_STRAIGHT_ENOUGH = np.radians(3)
_NEARBY = 150.0
"""How far a line may be moved on from the file's own start, to get the whole grid straight."""


def place_start_line(arcs: Arcs, wish: float | None) -> float:
    """At or just after `wish` if it is straight, else on the longest or the gentlest stretch."""
    distances = np.arange(0, arcs.length, _STEP)
    turned = np.concatenate([[0], np.cumsum(np.abs(arcs.turns))])

    def bending(ends: np.ndarray) -> np.ndarray:
        laps, within = np.divmod(ends, arcs.length)
        return np.asarray(laps * turned[-1] + np.interp(within, arcs.offsets, turned))

    def grid_bends(lines: np.ndarray) -> np.ndarray:
        return np.asarray(bending(lines + _RUN_UP) - bending(lines - GRID_METRES))

    if wish is not None:
        nearby = wish + np.arange(0, _NEARBY, _STEP)
        bends = grid_bends(nearby)
        if bends.min() < _STRAIGHT_ENOUGH:
            return float(nearby[(bends <= 2 * bends.min() + 1e-6).argmax()] % arcs.length)
    bends = grid_bends(distances)
    good = bends <= max(_STRAIGHT_ENOUGH, bends.min())
    if good.all():
        return GRID_METRES
    order = np.roll(np.arange(len(good)), -good.argmin())
    edges = np.flatnonzero(np.diff(np.append(good[order], False), prepend=False)).reshape(-1, 2)
    first, last = edges[np.diff(edges).argmax()]
    run = order[first:last]
    straightest = run[bends[run] <= bends[run].min() + 1e-6]
    return float(distances[straightest[len(straightest) // 3]])
