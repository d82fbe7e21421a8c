"""A first guess at the arcs, made on the graph of heading against distance.

On that graph every arc is a straight line, so the guess is a piecewise linear fit.
"""

import heapq

import numpy as np

from hairpin.track.importing.fit.arcs import Arcs
from hairpin.track.importing.fit.polyline import Complexes, Floats, as_complex, as_rows, smooth_loop

BLUR = 2.5
"""Metres over which a polygon's corners are rounded off first."""


def outline(samples: Complexes, spacing: float, count: int, min_length: float) -> Arcs:
    """At most `count` arcs that roughly follow evenly spaced samples of a loop."""
    smooth = as_complex(smooth_loop(as_rows(samples), BLUR / spacing))
    tangents = np.roll(smooth, -1) - np.roll(smooth, 1)
    headings = np.unwrap(np.angle(np.append(tangents, tangents[0])))
    knots = _choose_knots(headings, count, max(1, round(min_length / spacing)))
    # Least squares leaves errors that sum to nothing about each knot, so they do not pile up.
    steps = np.arange(len(headings))
    hats = np.column_stack([np.interp(steps, knots, row) for row in np.eye(len(knots))])
    fitted = np.linalg.solve(hats.T @ hats, hats.T @ headings)
    fitted[-1] = fitted[0] + headings[-1] - headings[0]
    return Arcs(complex(smooth[0]), float(fitted[0]), np.diff(knots) * spacing, np.diff(fitted))


def _choose_knots(headings: Floats, count: int, shortest: int) -> list[int]:
    """Keep splitting whichever stretch strays furthest sideways from a single arc."""
    stretches: list[tuple[float, int, int, int]] = []

    def consider(first: int, last: int) -> None:
        if last - first >= 2 * shortest:
            run = headings[first : last + 1]
            error = run - np.linspace(run[0], run[-1], len(run))
            stray = float(np.ptp(np.cumsum(error - error.mean())))
            split = first + shortest + int(np.abs(error[shortest : len(run) - shortest]).argmax())
            heapq.heappush(stretches, (-stray, first, split, last))

    end = len(headings) - 1
    knots = [0, end]
    consider(0, end)
    while stretches and len(knots) <= count:
        _, first, split, last = heapq.heappop(stretches)
        knots.append(split)
        consider(first, split)
        consider(split, last)
    return sorted(knots)
