"""A circuit's outline: a polygon that grows a corner or two at a time, and never nears itself.

Its first side, which runs north, is the main straight.
"""

import math
from typing import NamedTuple

from hairpin.track.generator.dice import Dice
from hairpin.track.maths.portable import norm, sin_cos
from hairpin.track.model import RADIANS_PER_DEGREE

_GENTLEST_TURN = 18
_SHARPEST_TURN = 166
_TIGHT_BEND = 19.0
"""Every corner must have room for this radius."""
_SHORTEST_SIDE = 45.0
_CLEARANCE = 40.0
_TRIES_PER_CORNER = 60

_COMPASS = [sin_cos(degrees * RADIANS_PER_DEGREE) for degrees in range(360)]
_Vertex = tuple[float, float]


class Side(NamedTuple):
    """A side's length in metres, and the whole degrees of right turn at its end."""

    length: float
    turn: int


def grow_polygon(dice: Dice, corners: int, perimeter: float, main: float) -> list[Side] | None:
    """A clockwise outline whose first side is longer than `main`, or None if it ran out of room."""
    depth = dice.between(0.4, 1.1)
    vertices = [
        (0.0, 0.0),
        (0.0, 1.0),
        (depth * dice.between(0.5, 1.2), dice.between(0.7, 1.6)),
        (depth * dice.between(0.5, 1.2), dice.between(-0.6, 0.3)),
    ]
    for _ in range(_TRIES_PER_CORNER * corners):
        if len(vertices) == corners:
            break
        grown = _with_detour(dice, vertices, corners - len(vertices))
        # Corners still to come will take their share of the perimeter from these sides.
        share = math.sqrt(math.sqrt(len(grown) / corners))
        if _is_roomy(grown, perimeter * share, main):
            vertices = grown
    return _sides(vertices, perimeter) if len(vertices) == corners else None


def _edges(vertices: list[_Vertex]) -> list[tuple[_Vertex, _Vertex]]:
    return list(zip(vertices, vertices[1:] + vertices, strict=False))


def _lengths(vertices: list[_Vertex]) -> list[float]:
    return [norm(x1 - x0, z1 - z0) for (x0, z0), (x1, z1) in _edges(vertices)]


def _with_detour(dice: Dice, vertices: list[_Vertex], most: int) -> list[_Vertex]:
    """Bend one side. The shapes are in that side's lengths, along it and to its right."""
    index = 1 + dice.weighted([length * length for length in _lengths(vertices)[1:]])
    (x0, z0), (x1, z1) = _edges(vertices)[index]
    side = dice.pick((1, 1, -1))
    at = dice.between(0.25, 0.75)
    kind = dice.weighted([4, *([3, 1] if most >= 2 else []), *([4] if most >= 3 else [])])
    if kind == 0:  # A dog-leg
        shape = [(at, dice.between(0.15, 0.7))]
    elif kind == 1:  # Esses
        shape = [(at - 0.12, dice.between(0.08, 0.35)), (at + 0.12, -dice.between(0.05, 0.3))]
    elif kind == 2:  # A loop into the infield, or out of it
        depth = dice.between(0.3, 0.8)
        shape = [(at - 0.12, depth), (at + 0.12, depth * dice.between(0.8, 1.2))]
    else:  # Out to a hairpin and back
        mouth = dice.between(0.1, 0.22)
        tip = (at + dice.between(-0.5, 0.5), dice.between(0.4, 0.9))
        shape = [(at - mouth, 0.05), tip, (at + mouth, 0.05)]
    dx, dz = x1 - x0, z1 - z0
    detour = [(x0 + a * dx + side * b * dz, z0 + a * dz - side * b * dx) for a, b in shape]
    return vertices[: index + 1] + detour + vertices[index + 1 :]


def _is_roomy(vertices: list[_Vertex], perimeter: float, main: float) -> bool:
    """Whether, at the size that gives this perimeter, there is room for the road and its bends."""
    lengths = _lengths(vertices)
    metre = math.fsum(lengths) / perimeter
    if lengths[0] < max(max(lengths[1:]) / 1.2, (main + _SHORTEST_SIDE) * metre):
        return False
    edges = _edges(vertices)
    cuts = []
    for index, (start, end) in enumerate(edges):
        (x0, z0), (x1, z1), (x2, z2) = vertices[index - 1], start, end
        product = (x1 - x0) * (x2 - x1) + (z1 - z0) * (z2 - z1)
        cosine = product / (lengths[index - 1] * lengths[index])
        if not _COMPASS[_SHARPEST_TURN][1] < cosine < _COMPASS[_GENTLEST_TURN][1]:
            return False
        cuts.append(_TIGHT_BEND * math.sqrt((1 - cosine) / (1 + cosine)))
    for length, cut, next_cut in zip(lengths, cuts, cuts[1:] + cuts, strict=False):
        if length < max(_SHORTEST_SIDE, cut + next_cut + _TIGHT_BEND) * metre:
            return False
    return not any(
        _are_near(edges[first], edges[second], _CLEARANCE * metre)
        for second in range(len(edges))
        for first in range(second == len(edges) - 1, second - 1)
    )


def _are_near(first: tuple[_Vertex, _Vertex], second: tuple[_Vertex, _Vertex], gap: float) -> bool:
    straddles = []
    for ((x0, z0), (x1, z1)), ends in ((first, second), (second, first)):
        dx, dz = x1 - x0, z1 - z0
        for x, z in ends:
            along = min(1.0, max(0.0, ((x - x0) * dx + (z - z0) * dz) / (dx * dx + dz * dz)))
            if norm(x0 + along * dx - x, z0 + along * dz - z) < gap:
                return True
        one, other = ((x - x0) * dz - (z - z0) * dx for x, z in ends)
        straddles.append(one * other < 0)
    return all(straddles)


def _sides(vertices: list[_Vertex], perimeter: float) -> list[Side]:
    lengths = _lengths(vertices)
    bearings = [_bearing(x1 - x0, z1 - z0) for (x0, z0), (x1, z1) in _edges(vertices)]
    return [
        Side(length * perimeter / math.fsum(lengths), (after - bearing + 180) % 360 - 180)
        for length, bearing, after in zip(lengths, bearings, bearings[1:] + bearings, strict=False)
    ]


def _bearing(x: float, z: float) -> int:
    """To the nearest degree."""
    alignments = [x * sine + z * cosine for sine, cosine in _COMPASS]
    return alignments.index(max(alignments))
