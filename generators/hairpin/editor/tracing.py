"""A picture under the map, and a lap clicked out over it. Neither is part of the track file."""

import math
from dataclasses import dataclass, replace
from typing import Any

from hairpin.errors import HairpinError
from hairpin.track.transform import Transform

Point = tuple[float, float]
"""Metres east and north."""

_MOST_POINTS = 5000
_FURTHEST = 1e9


@dataclass(frozen=True)
class Picture:
    """Where a picture lies on the ground."""

    digest: str
    """What it is kept under."""
    media_type: str
    corners: tuple[Point, ...]
    """Its top left and its bottom right, which have changed sides if it is mirrored."""


@dataclass(frozen=True)
class Tracing:
    """All of the page's work that is not in the file."""

    picture: Picture | None = None
    points: tuple[Point, ...] = ()
    is_fitted: bool = False
    """Whether a track has been made of the points as they are."""

    @classmethod
    def of(cls, values: dict[str, Any]) -> "Tracing":
        """From what `asdict` gives. Raises ValueError, TypeError or KeyError for anything else."""
        picture = values["picture"] and Picture(
            str(values["picture"]["digest"]),
            str(values["picture"]["media_type"]),
            read_points(values["picture"]["corners"]),
        )
        return cls(picture or None, read_points(values["points"]), bool(values["is_fitted"]))

    def scaled(self, east: float, north: float, about: Point = (0.0, 0.0)) -> "Tracing":
        """The picture and the points together."""

        def moved(points: tuple[Point, ...]) -> tuple[Point, ...]:
            a, b = about
            return read_points([(a + (x - a) * east, b + (z - b) * north) for x, z in points])

        picture = self.picture and replace(self.picture, corners=moved(self.picture.corners))
        return replace(self, picture=picture, points=moved(self.points))

    def measured(self, ends: tuple[Point, ...], metres: float) -> "Tracing":
        """At the scale that puts two places so far apart."""
        if metres <= 0 or not math.dist(*ends):
            raise HairpinError("the two places must be some way apart")
        factor = metres / math.dist(*ends)
        return self.scaled(factor, factor, ends[0])

    def following(self, changes: Transform) -> "Tracing":
        """Still under the track, once that has been transformed."""
        moved = self.scaled(-changes.scale if changes.mirror else changes.scale, changes.scale)
        backwards = (*moved.points[:1], *moved.points[:0:-1])
        return replace(moved, points=backwards) if changes.reverse else moved


def read_points(pairs: Any) -> tuple[Point, ...]:
    """Points as the page sends them."""
    points = tuple((float(x), float(z)) for x, z in pairs)
    if len(points) > _MOST_POINTS:
        raise HairpinError(f"a trace has at most {_MOST_POINTS:,} points")
    if not all(math.hypot(*point) < _FURTHEST for point in points):
        raise HairpinError("that is too far from the middle of the map")
    return points
