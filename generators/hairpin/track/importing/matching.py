"""Finding the place on a fitted lap that answers to a place on the source."""

import numpy as np
from scipy.spatial import KDTree

from hairpin.track.importing.fit.arcs import Arcs
from hairpin.track.importing.fit.polyline import Complexes, Floats, as_rows

_METRES_PER_RADIAN = 10.0
"""How much a difference of direction counts, so that a crossing road is not taken for a match."""


class Matcher:
    """Looks up distances round a fitted lap."""

    def __init__(self, arcs: Arcs) -> None:
        self.arcs = arcs
        self._distances = np.arange(0, arcs.length, 1.0)
        self._places, headings = arcs.poses(*arcs.locate(self._distances))
        self._ways = np.exp(1j * headings)

    def nearest(self, places: Complexes) -> tuple[Floats, Floats]:
        """The distance round the lap to the point nearest each place, and how far off it is."""
        apart, index = KDTree(as_rows(self._places)).query(as_rows(places))
        return self._distances[index], apart

    def along(self, lap: Complexes) -> Floats:
        """The distance round the fit to each point of a source lap that runs the same way."""
        tree = KDTree(as_posed_rows(self._places, self._ways))
        return np.asarray(self._distances[tree.query(as_posed_rows(lap, ways_round(lap)))[1]])


def ways_round(lap: Complexes, reach: int = 1) -> Complexes:
    """The direction at each point of a loop as a unit vector, judged `reach` points each way."""
    return np.asarray(np.exp(1j * np.angle(np.roll(lap, -reach) - np.roll(lap, reach))))


def as_posed_rows(places: Complexes, ways: Complexes) -> Floats:
    """Rows whose nearness takes in direction as well as place."""
    return np.hstack([as_rows(places), as_rows(_METRES_PER_RADIAN * ways)])
