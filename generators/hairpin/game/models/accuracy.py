"""The standard sample of points, and a projection's errors over it in Revs' own units."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

from hairpin.game.models.fixed_point import Projected
from hairpin.game.models.projection import exact
from hairpin.track.units import FULL_TURN

SAMPLE_SIZE = 10_000
_FAR = 256

Offsets = tuple[int, int, int]


@dataclass(frozen=True)
class Spread:
    """The mean and the greatest of some measurements."""

    mean: float
    worst: float

    @classmethod
    def of(cls, values: Sequence[float]) -> Self:
        return cls(fmean(values), max(values))


@dataclass(frozen=True)
class Errors:
    """Absolute errors against exact maths."""

    yaw_units: Spread
    """In 256ths of a circle, each of which is four pixels."""
    pitch_lines: Spread
    far_pitch_lines: Spread
    """Only of points at least 256 units away."""
    scale_percent: Spread
    distance_percent: Spread
    """Of the distance that the scale implies."""


REVS_CYCLES = Spread(1002, 1252)
REVS_ERRORS = Errors(
    yaw_units=Spread(0.061, 0.213),
    pitch_lines=Spread(1.01, 8.41),
    far_pitch_lines=Spread(0.58, 2.19),
    scale_percent=Spread(0.68, 4.01),
    distance_percent=Spread(0.68, 3.83),
)
"""The figures of the Acornsoft release's own routines, run in py65 on the standard sample."""


def sample_points(count: int = SAMPLE_SIZE) -> list[Offsets]:
    """Offsets spread evenly in bearing, in slope, and in the logarithm of distance."""
    points = []
    for k in range(1, count + 1):
        bearing = math.tau * (k * math.sqrt(2) % 1)
        distance = 32 * 512 ** (k * math.sqrt(3) % 1)
        slope = 3 * (k * math.sqrt(5) % 1) - 1.5
        dx, dy, dz = (
            math.floor(distance * part + 0.5)
            for part in (math.sin(bearing), slope, math.cos(bearing))
        )
        points.append((dx, dy, dz))
    return points


def measure_errors(results: Iterable[tuple[Offsets, Projected]]) -> Errors:
    """Compare what a projection made of each point with the truth."""
    yaw, pitch, far_pitch, scale, distance = [], [], [], [], []
    for (dx, dy, dz), result in results:
        truth = exact(dx, dy, dz)
        yaw.append(abs(math.remainder(result.yaw - truth.yaw, FULL_TURN)) / 256)
        pitch.append(abs(result.pitch - truth.pitch))
        if math.hypot(dx, dz) >= _FAR:
            far_pitch.append(pitch[-1])
        scale.append(100 * abs(result.scale / truth.scale - 1))
        distance.append(100 * abs(truth.scale / result.scale - 1))
    return Errors(*map(Spread.of, (yaw, pitch, far_pitch, scale, distance)))
