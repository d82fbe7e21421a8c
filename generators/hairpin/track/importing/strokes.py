"""Telling a drawing's road from its border, its key and its old layouts, by how each is stroked."""

from collections.abc import Iterator

import numpy as np

from hairpin.track.importing.drawing import HEIGHT, Line, Rank
from hairpin.track.importing.fit.polyline import distances_along, resample_loop

_AS_THICK = 0.8
_MOST_THICKNESSES = 12
_ON_THE_FRAME = 0.9
"""A frame has this share of its length along its own bounding box."""
_FRAME_SLACK = 0.004
_CURVED = 4
_WINDING = 1.5


def likeliest_first(lines: list[Line]) -> Iterator[list[Line]]:
    """Sets of lines that might be the road, to be tried in turn.

    Strokes come thickest first, each thickness alone and then with those above it. After them come
    filled shapes, and last of all dashes, frames and whatever is hidden.
    """
    unframed = without_frames(lines)
    plain = [line for line in unframed if line.rank is not Rank.UNLIKELY]
    waiting = sorted((ln for ln in plain if ln.rank is Rank.TRACK), key=lambda ln: -ln.stroke)
    thicker: set[Line] = set()
    for _ in range(_MOST_THICKNESSES):
        if not waiting:
            break
        alike = {line for line in waiting if line.stroke >= _AS_THICK * waiting[0].stroke}
        waiting = waiting[len(alike) :]
        yield [line for line in lines if line in alike]
        if thicker:
            yield [line for line in lines if line in alike or line in thicker]
        thicker |= alike
    if filled := [line for line in plain if line.rank is Rank.POSSIBLE]:
        yield filled
    yield unframed
    yield lines


def without_frames(lines: list[Line]) -> list[Line]:
    """All but borders and boxes, unless there is nothing else."""
    return [line for line in lines if not _is_frame(line)] or lines


def stands_in(loop: dict[Line, float], span: float, thickest: list[Line]) -> bool:
    """Whether a loop of thinner lines would be passed off for a road that merely fails to close."""
    bent = [line for line in thickest if len(line.points) > _CURVED]  # As no rule or arrow is
    road = span_of(thickest)
    is_road = sum(distances_along(line.points)[-1] for line in bent) > _WINDING * road
    thinnest = min(line.stroke for line in thickest)
    along_it = sum(metres for line, metres in loop.items() if line.stroke >= thinnest)
    return bool(is_road and span < _WINDING * road and along_it < sum(loop.values()) / 2)


def span_of(lines: list[Line]) -> float:
    """The distance across some lines, from corner to corner."""
    return float(np.hypot(*np.ptp(np.vstack([line.points[:, :HEIGHT] for line in lines]), axis=0)))


def _is_frame(line: Line) -> bool:
    """Whether it is an upright rectangle, as a border or the box round a key is."""
    points = line.points[:, :HEIGHT]
    size = np.ptp(points, axis=0)
    if (
        len(points) < 4
        or not size.min() > 0
        or np.abs(points[0] - points[-1]).max() > size.min() / 50
    ):
        return False
    even = resample_loop(points, float(size.sum()) / 100)
    inset = np.minimum(even - points.min(axis=0), points.max(axis=0) - even).min(axis=1)
    return bool(np.mean(inset < _FRAME_SLACK * size.min()) > _ON_THE_FRAME)
