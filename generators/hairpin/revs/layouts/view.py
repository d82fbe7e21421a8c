"""Predicts where the unpatched game's view of a road would fail, facing either way.

The game projects points along each edge from far to near. The nearest one places the player on
the road, and the highest one is the horizon.
"""

import numpy as np

from hairpin.revs.road import RevsRoad, lengths_of

_SCAN = (32, 19, 13, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, -1)
"""How many segments ahead each point is."""
_SPARSE_POINTS = 4
_POINTS_BESIDE = 3
_DISTANCE_MARGIN = 130
"""The game only approximates distances. This passes a half turn of 28 segments, but not of 26."""

_EYE_HEIGHT = 172
_LINES_PER_SLOPE = 32
_PITCH_PER_RISE = 94 / 256
_HORIZON_DROP = 18
"""Screen lines below level that the sky's colours can follow the horizon to."""


def folds_back(road: RevsRoad) -> bool:
    """Whether the search for the player could give up early, as the points stop getting closer."""
    places = np.stack([road.right, road.middle, road.left])
    for edge, way in ((road.right, 1), (road.left, -1)):
        scanned = np.stack([np.roll(edge, -way * ahead, 0) for ahead in _SCAN[:_SPARSE_POINTS]])
        distances = lengths_of(scanned[:, None] - places)
        if (np.diff(distances, axis=0) > -_DISTANCE_MARGIN).any():
            return True
    return False


def loses_horizon(road: RevsRoad) -> bool:
    """Whether a crest would sink the horizon too far, or a point beside the car would become it."""
    edges = np.stack([road.right, road.left])
    for way in (1, -1):
        rises = np.roll(road.heights, -way) - road.heights
        eyes = road.heights + rises / 2 + _EYE_HEIGHT
        places = (road.middle + np.roll(road.middle, -way, axis=0)) / 2
        slopes = [
            (np.roll(road.heights, -way * ahead) - eyes)
            / lengths_of(np.roll(edges, -way * ahead, axis=1) - places)
            for ahead in _SCAN
        ]
        lines = _LINES_PER_SLOPE * np.max(slopes, axis=1) - _PITCH_PER_RISE * rises
        horizon, beside = lines[:-_POINTS_BESIDE].max(axis=0), lines[-_POINTS_BESIDE:].max(axis=0)
        if (horizon < -_HORIZON_DROP).any() or (beside >= horizon).any():
            return True
    return False
