"""How closely a Revs road follows the author's centre line."""

from dataclasses import dataclass

import numpy as np

from hairpin.revs.hairpins import CentreLine
from hairpin.revs.road import Floats, RevsRoad, lengths_of, right_of
from hairpin.track.units import UNITS_PER_METRE

_SEARCH_SAMPLES = 40
_MOVED_METRES = 0.25


@dataclass(frozen=True)
class Accuracy:
    """In metres, sideways from the author's line."""

    rms: float
    """Leaves out the bends that were opened, as does `worst`."""
    worst: float
    worst_distance: float
    """How far round the lap from the start line the worst error lies."""
    rms_with_opened: float


def sideways_errors(line: CentreLine, points: Floats, near: Floats) -> Floats:
    """How far each point is from a line, given the number of a sample that it lies near."""
    searched = np.rint(near).astype(int)[:, None] + np.arange(-_SEARCH_SAMPLES, _SEARCH_SAMPLES)
    searched %= len(line.points)
    distances = lengths_of(line.points[searched] - points[:, None])
    nearest = searched[np.arange(len(points)), distances.argmin(axis=1)]
    offsets = points - line.points[nearest]
    return np.asarray(np.abs((offsets * right_of(line.headings[nearest])).sum(axis=1)))


def opening_shifts(authored: CentreLine, opened: CentreLine) -> Floats:
    """How far each sample was moved to open out a bend; zero if it was hardly moved."""
    shifts = sideways_errors(authored, opened.points, np.arange(len(opened.points), dtype=float))
    return np.where(shifts > _MOVED_METRES, shifts, 0)


def measure_accuracy(
    road: RevsRoad, distances: Floats, authored: CentreLine, shifts: Floats
) -> Accuracy:
    """Measure a road whose segments belong at `distances` metres round the author's lap."""
    samples = distances / authored.spacings.mean()
    errors = sideways_errors(authored, road.middle / UNITS_PER_METRE, samples)
    counted = shifts.take(np.rint(samples).astype(int), mode="wrap") == 0
    worst = int((errors * counted).argmax())
    return Accuracy(
        rms=float(np.sqrt(np.sum(errors[counted] ** 2) / max(1, counted.sum()))),
        worst=float(errors[worst]),
        worst_distance=float(distances[worst]),
        rms_with_opened=float(np.sqrt(np.mean(errors**2))),
    )
