"""Finding the two edges of a road among a file's laps, and the centre line between them."""

import re
from itertools import combinations

import numpy as np
from scipy.spatial import KDTree

from hairpin.track.importing.drawing import HEIGHT, Line
from hairpin.track.importing.fit.polyline import (
    Complexes,
    Floats,
    as_complex,
    as_rows,
    closed,
    loop_length,
    resample_loop,
    smooth_loop,
)
from hairpin.track.importing.heights import bridged
from hairpin.track.importing.laps import LapLine
from hairpin.track.importing.matching import as_posed_rows, ways_round

WIDEST_ROAD = 30.0
WIDEST_DRAWN_ROAD = 90.0
"""A diagram draws the road far wider than it is."""

_NARROWEST_ROAD = 2.5
_SPACING = 2.0
_LAPS_COMPARED = 6
_LONGEST_COMPARED = 50_000
_SIDE_WORD = re.compile(
    r"(?<![a-z])(left|right|inner|outer|inside|outside|edges?|boundary|kerb|curb)(?![a-z])", re.I
)


def without_side(name: str) -> str:
    """A name less the words that say which edge it is."""
    return " ".join(_SIDE_WORD.sub("", name.replace("_", " ")).split()).strip(" -:,()")


def find_road(laps: dict[Line, LapLine], widest: float) -> tuple[Line, Line, Line] | None:
    """A centre line with widths, then its two edges: the longest laps that run side by side."""
    lengths = {line: loop_length(lap.points) for line, lap in laps.items() if not line.is_pit_lane}
    lines = [line for line, length in lengths.items() if length < _LONGEST_COMPARED]
    longest = sorted(lines, key=lambda line: -lengths[line])[:_LAPS_COMPARED]
    roads = []
    for one, other in combinations((line for line in lines if line in longest), 2):
        is_alike = 0.7 < lengths[one] / lengths[other] < 1 / 0.7
        if is_alike and (found := _between(laps[one].points, laps[other].points, widest)):
            points, widths = found
            centre = Line(
                closed(points),
                without_side(one.name),
                min(one.rank, other.rank),
                width=float(np.median(widths)),
                widths=np.append(widths, widths[0]),
            )
            roads.append((centre, one, other))
    # Where a file draws the centre too, the edges are the pair furthest apart.
    return max(roads, key=lambda road: road[0].width or 0, default=None)


def _between(one: Floats, other: Floats, widest: float) -> tuple[Floats, Floats] | None:
    """Points midway between two laps and the widths there, if neither ever crosses the other."""
    first, second = bridged(one, _SPACING / 4), bridged(other, _SPACING / 4)
    places, others = as_complex(first[::4]), as_complex(second)
    nearest = KDTree(as_rows(others)).query(as_rows(places))[1]
    if np.mean((ways_round(places) / ways_round(others)[nearest]).real) < 0:
        second = second[::-1]
    edges = [(edge, KDTree(_posed(as_complex(edge)))) for edge in (first, second)]
    for attempt in range(3):
        near, far = (edge[tree.query(_posed(places))[1]] for edge, tree in edges)
        across = as_complex(far) - as_complex(near)
        if attempt == 0 and not _is_a_road(across / ways_round(places), widest):
            return None
        middles = smooth_loop((near + far)[:, :HEIGHT] / 2, 1.0)
        if attempt < 2:
            places = as_complex(resample_loop(middles, _SPACING))
    both = np.array([near[:, HEIGHT], far[:, HEIGHT]])
    heights = np.where(np.isnan(both), both[::-1], both).mean(axis=0)
    return np.column_stack([middles, heights]), np.abs(across)


def _posed(places: Complexes) -> Floats:
    return as_posed_rows(places, 2 * ways_round(places))


def _is_a_road(across: Complexes, widest: float) -> bool:
    """`across` leads from one lap to the other, as metres ahead + metres to the left * 1j."""
    sideways = across.imag * np.sign(np.median(across.imag))
    least, usual = np.percentile(sideways, [2, 50])
    most = np.percentile(np.abs(across), 98)
    return bool(_NARROWEST_ROAD < usual < widest and least > usual / 3 and most < 3 * usual)
