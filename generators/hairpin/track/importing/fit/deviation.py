"""How far apart two loops are, measured from each to the other."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from hairpin.track.importing.fit.polyline import (
    Complexes,
    Floats,
    as_complex,
    as_rows,
    loop_length,
    resample_loop,
)

SPACING = 1.0
"""Metres between the points that are measured."""


@dataclass(frozen=True)
class Deviation:
    """Distances are in metres, and each is the larger of the two directions' figures."""

    rms: float
    worst: float
    worst_at: tuple[float, float]
    """Where the worst error lies, as x and z."""
    length_error: float
    """The line's length over the source's, less one."""


class Gauge:
    """A loop prepared for measuring against, many times over."""

    def __init__(self, points: Floats) -> None:
        self.length = loop_length(points)
        self.samples = as_complex(resample_loop(points[:, :2], SPACING))
        self._tree = KDTree(as_rows(self.samples), compact_nodes=False, balanced_tree=False)

    def distances(self, points: Complexes) -> Floats:
        """From each point to the nearest place on the loop, which may lie between samples."""
        _, nearest = self._tree.query(as_rows(points))
        offset = points - self.samples[nearest]
        gaps = []
        for side in (-1, 1):
            edge = np.roll(self.samples, side)[nearest] - self.samples[nearest]
            along = (offset * edge.conj()).real / np.maximum(np.abs(edge) ** 2, 1e-12)
            gaps.append(np.abs(offset - np.clip(along, 0, 1) * edge))
        return np.asarray(np.minimum(*gaps))

    def measure(self, line: Floats) -> Deviation:
        """Compare another loop with this one, the source."""
        other = Gauge(line)
        outward, inward = other.distances(self.samples), self.distances(other.samples)
        both = np.concatenate([outward, inward])
        place = np.concatenate([self.samples, other.samples])[both.argmax()]
        return Deviation(
            rms=float(np.sqrt(max(np.mean(outward**2), np.mean(inward**2)))),
            worst=float(both.max()),
            worst_at=(float(place.real), float(place.imag)),
            length_error=other.length / self.length - 1,
        )


def measure_deviation(source: Floats, line: Floats) -> Deviation:
    """Compare two loops, each given as rows of x and z in metres."""
    return Gauge(source).measure(line)
