"""Roads that leave a better one, run beside it and join it again, and so make no new layout."""

import heapq
from collections import defaultdict

import numpy as np
from scipy.spatial import KDTree

from hairpin.track.importing.drawing import HEIGHT, Line
from hairpin.track.importing.evidence import DECISIVE, Evidence
from hairpin.track.importing.fit.polyline import Floats, points_at
from hairpin.track.importing.network import MapRoad
from hairpin.track.importing.ways import Standing

_SAME_TARMAC = 6.0
"""Metres within which one line only draws another's road again."""
_LONGEST_LAY_BY = 500.0
_SAVING = 1.3
"""A road that saves more than this is a short cut, and makes a layout of its own."""
_MOST_FORKS = 8
"""Each doubles the layouts, so beyond this many the least likely are taken for lay-bys."""


def without_doubles(roads: list[MapRoad], evidence: Evidence) -> list[MapRoad]:
    """Of two roads that are drawn along the same tarmac, keep the better."""
    forks = _Forks(roads)
    for road in sorted(roads, key=evidence.alone):
        if twin := forks.twin(road):
            tree = KDTree(np.vstack([_every_metre(each) for each in twin]))
            if tree.query(_every_metre(road))[0].max() < _SAME_TARMAC:
                forks.closed.add(road.number)
    return [road for road in roads if road.number not in forks.closed]


def find_lay_bys(
    roads: list[MapRoad], evidence: Evidence, standings: dict[Line, Standing]
) -> set[int]:
    """The numbers of short roads with no name, where the way beside them is clearly the better."""

    def is_bare(line: Line) -> bool:
        return not (line.name or line.relations or standings[line].labels)

    forks = _Forks(roads)
    bare = {
        road.number: road
        for road in roads
        if road.length < _LONGEST_LAY_BY and all(map(is_bare, road.metres)) and forks.twin(road)
    }
    for passed, road in enumerate(sorted(bare.values(), key=evidence.alone)):
        is_one_too_many = len(bare) - passed > 2 * _MOST_FORKS or (
            len(bare) - passed > _MOST_FORKS and evidence.alone(road) < 0
        )
        if (is_one_too_many or evidence.alone(road) <= -DECISIVE) and forks.twin(road):
            forks.closed.add(road.number)
    return forks.closed


class _Forks:
    def __init__(self, roads: list[MapRoad]) -> None:
        self.closed: set[int] = set()
        self._leaving: dict[int, list[MapRoad]] = defaultdict(list)
        for road in roads:
            self._leaving[road.start].append(road)

    def twin(self, road: MapRoad) -> list[MapRoad]:
        """The shortest other way between a road's ends, if that is of much the same length."""
        reached: set[int] = set()
        routes: list[list[MapRoad]] = [[]]
        waiting = [(0.0, road.start, 0)]
        while waiting and waiting[0][0] < _SAVING * road.length:
            length, junction, index = heapq.heappop(waiting)
            if junction == road.end:
                return routes[index] if length > road.length / 3 else []
            if junction not in reached:
                reached.add(junction)
                for other in self._leaving[junction]:
                    if other.number != road.number and other.number not in self.closed:
                        heapq.heappush(waiting, (length + other.length, other.end, len(routes)))
                        routes.append([*routes[index], other])
        return []


def _every_metre(road: MapRoad) -> Floats:
    return points_at(road.points[:, :HEIGHT], np.linspace(0, road.length, int(road.length) + 2))
