"""Predicts where the unpatched game's view of a road would fail, facing either way.

The game projects points along each edge from far to near. The nearest one places the player on
the road.
"""

import numpy as np

from hairpin.revs.road import RevsRoad, lengths_of

_SCAN = (32, 19, 13, 10)
"""How many segments ahead each of the furthest points is."""
_DISTANCE_MARGIN = 130
"""The game only approximates distances. This passes a half turn of 28 segments, but not of 26."""


def folds_back(road: RevsRoad) -> bool:
    """Whether the search for the player could give up early, as the points stop getting closer."""
    places = np.stack([road.right, road.middle, road.left])
    for edge, way in ((road.right, 1), (road.left, -1)):
        scanned = np.stack([np.roll(edge, -way * ahead, 0) for ahead in _SCAN])
        distances = lengths_of(scanned[:, None] - places)
        if (np.diff(distances, axis=0) > -_DISTANCE_MARGIN).any():
            return True
    return False
