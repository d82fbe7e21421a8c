"""Fits the hook's tables to an outline, and closes the lap in the hook's own arithmetic.

The plan starts with a piece wherever the curvature changes. Neighbours are then merged, cheapest
first, until they fit the table, and their turns are rounded one by one while the rest make up
for it.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from hairpin.revs import limits
from hairpin.revs.layouts import hook_tables
from hairpin.revs.layouts.hook_tables import HookTables
from hairpin.revs.least_squares import LeastSquares
from hairpin.revs.outline import Outline
from hairpin.revs.road import (
    ACROSS_SCALE,
    Floats,
    Integers,
    RevsRoad,
    ahead_of,
    lengths_of,
    right_of,
    running_total,
)
from hairpin.revs.sections import Division
from hairpin.track.maths.portable_arrays import times
from hairpin.track.units import FULL_TURN

_RADIANS = 2 * np.pi / FULL_TURN
_MOST_CANDIDATES = 320
_ALONG_WEIGHT = 0.3
"""Sliding along the road matters less than straying from it."""
_HEADING_WEIGHT = 250.0
"""Units of error in position that are as bad as one radian of error in heading."""
_CLOSING_SLACK = 0.001
"""Units of gap in the lap that are as bad as one unit of error in position."""
_FREE_MERGE = 100.0
"""A merge that adds less than this to the squared errors is made even when there is room."""
_EXTRA_TURN = np.radians(2)
_LONG_BEND = 40
"""Segments. A longer piece strays noticeably when its turn is rounded."""
_SMOOTHING = 4.0
_NUDGES = (-25, -9, -4, -2, -1, 1, 2, 4, 9, 25)


def fit_hook(outline: Outline, division: Division) -> tuple[HookTables, RevsRoad]:
    """The tables, and the road they make, for an outline that starts at the division's origin."""
    sizes = division.sizes
    sine_scale = round(hook_tables.SINE_SCALE * float(lengths_of(outline.steps).mean()))
    step = sine_scale / hook_tables.SINE_SCALE
    firsts = np.array([stretch.first for stretch in division.stretches])
    knots = _split_long_bends(outline, _choose_knots(outline, step, firsts))
    # Each section stores its own heading, so the turn that leads into it is free to choose.
    joints = np.union1d(knots, (firsts - 1) % len(outline))
    first_heading, turns = _whole_turns(outline, step, joints)
    turns = np.repeat(turns, np.diff(joints, append=len(outline)))
    headings = first_heading + running_total(turns).astype(np.int64)
    shift = hook_tables.slope_shift(len(outline))
    tables = HookTables(
        section_headings=headings[firsts] % FULL_TURN,
        piece_sizes=np.diff(knots, append=len(outline)),
        piece_turns=turns[knots],
        sines=hook_tables.sine_table(sine_scale),
        width_factor=min(255, round(outline.width / ACROSS_SCALE / step * 256)),
        slopes=_fit_slopes(np.roll(outline.heights, -outline.start_line), shift),
        slope_shift=shift,
    )

    def steps_with(section_headings: Integers) -> Integers:
        nudged = replace(tables, section_headings=section_headings)
        return nudged.vectors(sizes, outline.start_line)[:, 0:3:2]

    tables = replace(tables, section_headings=_close(tables.section_headings, steps_with))
    vectors = tables.vectors(sizes, outline.start_line)
    wanted = np.column_stack([outline.right[:, 0], outline.heights, outline.right[:, 1]])
    origin = np.rint((wanted - running_total(vectors[:, :3])[:-1]).mean(axis=0)).astype(np.int64)
    return tables, RevsRoad.joined(origin, sizes, vectors, outline.start_line)


def _heading_matrix(knots: Integers, count: int) -> Floats:
    """Each segment's heading, and the next lap's first, from each piece's turn and the first."""
    sizes = np.diff(knots, append=count)
    turned = np.clip(np.arange(count + 1)[:, None] - knots, 0, sizes)
    return np.column_stack([turned, np.ones(count + 1)])


def _plan_problem(outline: Outline, step: float, knots: Integers, near: Floats) -> LeastSquares:
    """The fit, linearised about the headings `near`.

    The unknowns are each piece's turn, the first heading, and the start's x and z.
    """
    count = len(outline)
    to_headings = np.pad(_heading_matrix(knots, count), ((0, 0), (0, 2)))
    swing = step * right_of(near)
    # Every point of the road is `moves @ unknowns + fixed`.
    moves = running_total(swing[:, :, None] * to_headings[:-1, None, :])
    moves[:, :, -2:] = np.eye(2)
    fixed = running_total(step * ahead_of(near) - swing * near[:, None])
    headings = outline.headings[0] + running_total(outline.turns)
    rows = [(_HEADING_WEIGHT * to_headings, _HEADING_WEIGHT * headings)]
    for axes in (right_of(outline.headings), _ALONG_WEIGHT * ahead_of(outline.headings)):
        wanted = (axes * (outline.right - fixed[:-1])).sum(axis=1)
        rows.append(((axes[:, :, None] * moves[:-1]).sum(axis=1), wanted))
    fit = _solve(*rows)
    for move, gap in zip(moves[-1] - moves[0], fixed[-1], strict=True):
        fit.impose(move, -gap, _CLOSING_SLACK)
    fit.impose(to_headings[-1] - to_headings[0], outline.turns.sum(), _CLOSING_SLACK / step)
    return fit


def _solve(*blocks: tuple[Floats, Floats]) -> LeastSquares:
    """Each block is some rows of the matrix, and what is wanted of them."""
    return LeastSquares(*(np.concatenate(part) for part in zip(*blocks, strict=True)))


def _choose_knots(outline: Outline, step: float, firsts: Integers) -> Integers:
    """The first segment of each piece."""
    changes = np.abs(outline.turns - np.roll(outline.turns, 1))
    sharpest = np.argsort(-changes, kind="stable")[:_MOST_CANDIDATES]
    knots = np.union1d(sharpest[changes[sharpest] > _RADIANS], firsts)
    fit = _plan_problem(outline, step, knots, outline.headings)
    kept = list(range(len(knots)))
    while loose := [piece for piece in kept if knots[piece] not in firsts]:
        costs = fit.costs_of_equating(loose, [piece - 1 for piece in loose])
        if len(kept) <= hook_tables.MAX_PIECES and costs.min() > _FREE_MERGE:
            break
        piece = loose[int(costs.argmin())]
        fit.equate(piece, piece - 1)
        kept.remove(piece)
    return np.asarray(knots[kept])


def _split_long_bends(outline: Outline, knots: Integers) -> Integers:
    while len(knots) < hook_tables.MAX_PIECES:
        sizes = np.diff(knots, append=len(outline))
        sizes[np.abs(outline.turns[knots + sizes // 2]) < _RADIANS] = 0
        if sizes.max() <= _LONG_BEND:
            break
        knots = np.union1d(knots, [knots[sizes.argmax()] + sizes.max() // 2])
    return knots


def _whole_turns(outline: Outline, step: float, knots: Integers) -> tuple[int, Integers]:
    """The first heading and each piece's turn, in 65,536ths of a circle."""
    to_headings = _heading_matrix(knots, len(outline))[:-1]
    headings = outline.headings
    for _ in range(4):
        fit = _plan_problem(outline, step, knots, headings)
        headings = times(to_headings, fit.solution[:-2])
    # A fit that is short of pieces would make up for it with corners that the lap never had.
    lowest, highest = outline.turns.min() - _EXTRA_TURN, outline.turns.max() + _EXTRA_TURN
    loose = np.argsort(-np.diff(knots, append=len(outline)), kind="stable").tolist()
    while loose:
        allowed = np.clip(fit.solution[loose], lowest, highest)
        chosen = int(np.abs(fit.solution[loose] - allowed).argmax())  # Else the longest
        fit.fix(loose.pop(chosen), round(allowed[chosen] / _RADIANS) * _RADIANS)
    *turns, first_heading = np.rint(fit.solution[:-2] / _RADIANS).astype(np.int64)
    return int(first_heading), np.array(turns)


def _fit_slopes(heights: Floats, shift: int) -> Integers:
    """The table of slopes that follows heights counted from the start line."""
    count = len(heights)
    segments = np.arange(count)
    places = (np.arange(count + 1) << shift) / 256
    knots = np.arange(int(places[-2]) + 2)
    shares = np.maximum(0, 1 - np.abs(places[:, None] - knots))
    climbed = running_total(shares[:-1])
    rises = np.roll(heights, -1) - heights
    fit = _solve(
        (climbed[1:], np.cumsum(rises)),
        (_SMOOTHING * shares[:-1], _SMOOTHING * rises),
        (_SMOOTHING * np.diff(np.eye(len(knots)), axis=0), np.zeros(len(knots) - 1)),
    )
    fit.impose(climbed[-1], 0, _CLOSING_SLACK)
    fit.impose(shares[-1] - shares[0], 0, _CLOSING_SLACK)
    for knot in np.argsort(-np.abs(fit.solution), kind="stable"):
        fit.fix(knot, np.clip(round(fit.solution[knot]), -limits.MAX_RISE, limits.MAX_RISE))
    slopes = np.rint(fit.solution).astype(np.int64)

    def rises_with(nudged: Integers) -> Integers:
        return hook_tables.rises(nudged, shift, segments)[:, None]

    return _close(slopes, rises_with, nudges=(-1, 1), bound=limits.MAX_RISE)


def _close(
    values: Integers,
    steps_with: Callable[[Integers], Integers],
    nudges: tuple[int, ...] = _NUDGES,
    bound: float = np.inf,
) -> Integers:
    """Nudge values, one or two at a time, until the steps that they give sum to nothing.

    Driving backwards, the game never starts afresh from a section's record, so a gap would grow
    with every lap.
    """
    units = np.eye(len(values), dtype=np.int64)
    gap = steps_with(values).sum(axis=0)
    while gap.any():
        moves = [size * unit for size in (0, *nudges) for unit in (units if size else units[:1])]
        moves = [move for move in moves if np.abs(values + move).max() <= bound]
        effects = np.array([steps_with(values + move).sum(axis=0) - gap for move in moves])
        misses = ((gap + effects[:, None] + effects) ** 2).sum(axis=2)
        ranked = np.argsort(misses, axis=None, kind="stable")
        # Two nudges can interfere, so the most promising pairs are tried in earnest.
        pairs = (divmod(int(pair), len(moves)) for pair in ranked[:40])
        trials = [values + moves[first] + moves[second] for first, second in pairs]
        trials = [values, *(trial for trial in trials if np.abs(trial).max() <= bound)]
        best = min(trials, key=lambda trial: (steps_with(trial).sum(axis=0) ** 2).sum())
        if best is values:
            break
        values, gap = best, steps_with(best).sum(axis=0)
    return values
