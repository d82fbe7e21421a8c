"""Fits with ever fewer pieces.

The ladder starts from the same generous outline whatever the budget, and loses one piece at each
rung. A larger budget therefore chooses from more of the same fits, and cannot do worse.
"""

from collections.abc import Iterator

import numpy as np

from hairpin.track.importing.fit.merging import Merger, merge_several
from hairpin.track.importing.fit.outline import outline
from hairpin.track.importing.fit.polyline import Floats, as_complex, loop_length, resample_loop
from hairpin.track.importing.fit.solver import Goal, Limits, Trial, adjust

OUTLINE_PIECES = 128
TOP_RUNG = 80
BOTTOM_RUNG = 4
SAMPLES = 1200

_LONG_SPACING = 4.0
_METRES_PER_PIECE = 36.0
_LONG_OUTLINE = (160, 560)
"""The fewest and the most pieces in the first guess at a long lap."""
_LONG_STEP = 0.12
"""The share of its pieces that a long lap tries to lose at each rung."""


def rungs(points: Floats, limits: Limits | None = None) -> Iterator[Trial]:
    """Yield rough fits from TOP_RUNG pieces down to BOTTOM_RUNG. `finish` makes a lap of one."""
    spacing = max(2.0, loop_length(points) / SAMPLES)
    trial = _first_fit(points, spacing, OUTLINE_PIECES, limits or Limits())
    while len(trial.arcs) > TOP_RUNG:
        trial = merge_several(trial.reweighted(), min(8, len(trial.arcs) - TOP_RUNG))
    merger = Merger()
    yield trial
    while len(trial.arcs) > BOTTOM_RUNG:
        trial = merger.merge(trial.reweighted())
        if len(trial.arcs) % (2 if len(trial.arcs) < 36 else 4) == 0:
            trial = merger.move_joint(trial)
        yield trial


def long_rungs(points: Floats, limits: Limits) -> Iterator[Trial]:
    """Like `rungs`, for a lap of hundreds of pieces.

    A step costs the cube of their number, so each rung loses many at once, untried.
    """
    pieces = int(np.clip(loop_length(points) / _METRES_PER_PIECE, *_LONG_OUTLINE))
    trial = _first_fit(points, _LONG_SPACING, pieces, limits)
    yield trial
    while len(trial.arcs) > BOTTOM_RUNG:
        trial = merge_several(trial.reweighted(), max(1, round(_LONG_STEP * len(trial.arcs))))
        yield trial


def _first_fit(points: Floats, spacing: float, pieces: int, limits: Limits) -> Trial:
    samples = as_complex(resample_loop(points[:, :2], spacing))
    target = Goal(samples, loop_length(points) / len(samples), limits)
    arcs = outline(samples, target.spacing, pieces, limits.min_length)
    trial = Trial(target, arcs, np.arange(len(samples)) * target.spacing, np.ones(len(samples)))
    return adjust(adjust(trial, 8).reweighted(), 4)
