"""The plain layout: a table of ready-made vectors, which the unpatched game reads."""

from collections.abc import Sequence

import numpy as np

from hairpin.revs import limits
from hairpin.revs.layouts.view import folds_back
from hairpin.revs.least_squares import LeastSquares
from hairpin.revs.outline import Outline
from hairpin.revs.road import (
    ACROSS_SCALE,
    Floats,
    Integers,
    RevsRoad,
    headings_of,
    lengths_of,
    right_of,
    running_total,
)
from hairpin.revs.sections import Division, Stretch
from hairpin.track.maths.portable_arrays import times
from hairpin.track.units import SEGMENT_UNITS, UNITS_PER_METRE

OFFSETS = {"signX": 0x0D0, "signZ": 0x0E0, "signY": 0x0F0, "steering": 0x6D0, "signDetails": 0x6EA}
"""The tables that other layouts keep elsewhere, by their names in the 6502 source."""
SECTION_SLOTS = limits.PLAIN_SECTIONS

_STEP_WEIGHT = 80.0
"""Units of error in position that are as bad as one unit of change to a curve's vectors."""
_STEP_TOLERANCE = 4
_MAX_RMS_METRES = 1.0


class DoesNotFitError(Exception):
    """The lap needs the hook. The message says why."""


def vector_count(stretches: Sequence[Stretch]) -> int:
    """The entries that some sections take up in the table."""
    return sum(stretch.size if stretch.is_curved else 1 for stretch in stretches)


def fit_plain(outline: Outline, division: Division) -> RevsRoad:
    """The plain road for an outline that starts at the division's origin."""
    stretches = division.stretches
    _check_room(stretches)
    wanted = np.column_stack([outline.right[:, 0], outline.heights, outline.right[:, 1]])
    origin, steps = zip(*(_fit_axis(axis, stretches) for axis in wanted.T), strict=True)
    across = -right_of(headings_of(np.column_stack(steps[::2]))) * outline.width / ACROSS_SCALE
    vectors = np.column_stack([*steps, np.rint(across)]).astype(np.int64)
    road = RevsRoad.joined(np.array(origin), division.sizes, vectors, outline.start_line)
    _check_road(road, outline)
    return road


def _check_room(stretches: Sequence[Stretch]) -> None:
    if vector_count(stretches) > limits.PLAIN_VECTORS:
        raise DoesNotFitError(
            f"its bends and hills need {vector_count(stretches)} vectors, and the plain layout "
            f"holds {limits.PLAIN_VECTORS}"
        )
    # The last slot is kept for the copy of section 0.
    if len(stretches) >= limits.PLAIN_SECTIONS:
        raise DoesNotFitError(
            f"it needs {len(stretches)} sections, and the plain layout holds "
            f"{limits.PLAIN_SECTIONS - 1}"
        )


def _check_road(road: RevsRoad, outline: Outline) -> None:
    if folds_back(road):
        raise DoesNotFitError("the unpatched game would lose the car in its hairpins")
    if np.ptp(road.heights) > limits.PLAIN_HEIGHTS - 2 * limits.LOWEST_HEIGHT:
        raise DoesNotFitError("its hills are too high for the unpatched game")
    if np.abs(road.vectors[:, 1]).max() > limits.PLAIN_RISE:
        raise DoesNotFitError("its hills are too steep for the unpatched game to draw")
    lengths = lengths_of(road.vectors[:, 0:3:2])
    errors = lengths_of(road.right - outline.right) / UNITS_PER_METRE
    if (
        np.abs(lengths - SEGMENT_UNITS).max() > _STEP_TOLERANCE
        or np.sqrt(np.mean(errors**2)) > _MAX_RMS_METRES
    ):
        raise DoesNotFitError("whole-number vectors cannot follow its straights closely enough")


def _fit_axis(wanted: Floats, stretches: Sequence[Stretch]) -> tuple[int, Integers]:
    """Where one coordinate starts, and its whole steps, which sum to exactly zero.

    A straight repeats its rounding error at every segment, so the curves have to take it back.
    """
    steps = np.roll(wanted, -1) - wanted
    curves = [stretch for stretch in stretches if stretch.is_curved]
    shares = np.zeros((len(steps), len(curves)))
    for column, curve in enumerate(curves):
        shares[curve.segments, column] = 1
    drift = 0.0
    for stretch in stretches:
        if not stretch.is_curved:
            # Near a tie, round the way that undoes the error so far.
            mean = steps[stretch.segments].mean()
            step = round(mean - np.clip(drift / stretch.size, -0.25, 0.25))
            drift += (step - mean) * stretch.size
            steps[stretch.segments] = step

    moves = np.column_stack([running_total(shares)[:-1], np.ones(len(steps))])
    stiffness = _STEP_WEIGHT * np.eye(len(curves), len(curves) + 1)
    stiffness *= np.sqrt(shares.sum(axis=0))[:, None]
    fit = LeastSquares(
        np.vstack([moves, stiffness]),
        np.concatenate([wanted - running_total(steps)[:-1], np.zeros(len(curves))]),
    )
    fit.impose(np.append(shares.sum(axis=0), 0), -steps.sum())
    travelled = np.floor(running_total(steps + times(shares, fit.solution[:-1])) + 0.5001)
    return round(fit.solution[-1]), np.diff(travelled).astype(np.int64)


def vector_table(road: RevsRoad, stretches: Sequence[Stretch]) -> Integers:
    """The vectors as the file holds them."""
    # Facing backwards, the game finds a section's last vector just before the next one's first,
    # so they are stored in lap order with no gaps and none shared.
    return np.concatenate([road.vectors[s.segments][: vector_count([s])] for s in stretches])
