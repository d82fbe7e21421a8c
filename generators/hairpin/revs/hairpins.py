"""Opens out the bends that are too tight for the game."""

from dataclasses import dataclass

import numpy as np

from hairpin.revs.least_squares import minimise
from hairpin.revs.road import Floats, ahead_of, lengths_of, right_of, running_total

_APPROACH_METRES = 70.0
"""How much road on each side of a tight bend may move to make room for it."""
_PIECE_METRES = 5.0
_LONGEST_WINDOW_PIECES = 60
_JOIN_WEIGHT = 300.0
_SHAPE_WEIGHT = 60.0
"""Metres of error that are as bad as one radian a metre of changed curvature."""
SLACK = 1.02
"""A bend is opened only if it is this much tighter than the limit."""
_MAX_JOIN_METRES = 0.05
_MAX_SHIFT_METRES = 15.0


class CannotOpenError(Exception):
    """There is no room for a wider bend at one of the line's samples."""

    def __init__(self, sample: int) -> None:
        super().__init__(sample)
        self.sample = sample


@dataclass(frozen=True, eq=False)
class CentreLine:
    """Closely spaced samples round a lap, in metres and radians."""

    points: Floats
    headings: Floats

    @property
    def spacings(self) -> Floats:
        """From each sample to the next."""
        return lengths_of(np.roll(self.points, -1, axis=0) - self.points)

    @property
    def turns(self) -> Floats:
        """From each sample to the next, positive to the right."""
        return (np.roll(self.headings, -1) - self.headings + np.pi) % (2 * np.pi) - np.pi

    def rolled(self, first: int) -> "CentreLine":
        """The same line, listed from another sample."""
        return CentreLine(np.roll(self.points, -first, axis=0), np.roll(self.headings, -first))


def open_out(line: CentreLine, left_radius: float, right_radius: float) -> CentreLine:
    """The nearest line with no tighter bends than these. Each sample keeps its number."""
    bounds = (-1 / left_radius, 1 / right_radius)
    approach = round(_APPROACH_METRES / line.spacings.mean())
    for _ in range(len(line.points)):
        curvatures = line.turns / line.spacings
        excess = np.maximum(curvatures / bounds[0], curvatures / bounds[1])
        worst = int(excess.argmax())
        if excess[worst] <= SLACK:
            return line
        fine = np.roll(excess, -worst) <= SLACK
        before, after = int(fine[::-1].argmax()), int(fine.argmax())
        first = worst - before - approach
        opened = _open_window(line.rolled(first), before + after + 2 * approach, bounds)
        if opened is None:
            break
        line = opened.rolled(-first)
    raise CannotOpenError(worst)


def _open_window(line: CentreLine, count: int, bounds: tuple[float, float]) -> CentreLine | None:
    """Redraw the first `count` spacings as arcs within the bounds, stretching them if need be."""
    spacings, turns = line.spacings[:count], line.turns[:count]
    pieces = min(_LONGEST_WINDOW_PIECES, round(spacings.sum() / _PIECE_METRES))
    piece_of = np.arange(count) * pieces // count
    original = np.bincount(piece_of, turns) / np.bincount(piece_of, spacings)
    points, rights = line.points[: count + 1], right_of(line.headings[: count + 1])

    def draw(unknowns: Floats) -> tuple[Floats, Floats]:
        lengths = spacings * unknowns[-1]
        headings = line.headings[0] + running_total(lengths * unknowns[piece_of])
        steps = lengths[:, None] * ahead_of((headings[:-1] + headings[1:]) / 2)
        return points[0] + running_total(steps), headings

    def residuals(unknowns: Floats) -> Floats:
        drawn, headings = draw(unknowns)
        probes = drawn[::3]
        x, z = (probes[:, [axis]] - points[:, axis] for axis in (0, 1))
        nearest = (x * x + z * z).argmin(axis=1)
        sideways = ((probes - points[nearest]) * rights[nearest]).sum(axis=1)
        swing = headings[-1] - headings[0] - turns.sum()
        join = _JOIN_WEIGHT * np.array([*(drawn[-1] - points[-1]), swing * _APPROACH_METRES])
        return np.concatenate([sideways, _SHAPE_WEIGHT * (unknowns[:-1] - original), join])

    if count >= len(line.points):
        return None
    lowest, highest = (
        np.append(np.full(pieces, b), s) for b, s in zip(bounds, (0.7, 1.4), strict=True)
    )
    guess = np.append(_spread(original, bounds), 1.0)
    solution = minimise(residuals, guess, lowest, highest)
    drawn, headings = draw(solution)
    shift = np.abs(residuals(solution)[: len(drawn[::3])]).max()
    if lengths_of(drawn[-1] - points[-1]) > _MAX_JOIN_METRES or shift > _MAX_SHIFT_METRES:
        return None
    return CentreLine(
        np.vstack([drawn[:-1], line.points[count:]]),
        np.concatenate([headings[:-1], line.headings[count:]]),
    )


def _spread(curvatures: Floats, bounds: tuple[float, float]) -> Floats:
    """Pass what is over the bounds on to the neighbours, so that the whole turn is kept."""
    for _ in range(10 * len(curvatures)):
        kept = np.clip(curvatures, *bounds)
        excess = np.pad(curvatures - kept, 1)
        curvatures = kept + (excess[:-2] + excess[2:]) / 2
    return np.clip(curvatures, *bounds)
