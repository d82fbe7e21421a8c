"""Joining unordered ways into a road network, at shared points and across small gaps."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from hairpin.track.importing.drawing import HEIGHT, Line
from hairpin.track.importing.fit.polyline import Floats, as_complex, distances_along, points_at

_SAME_POINT = 0.02
_TOUCHING = 2.0
"""Metres within which a loose end joins the middle of another line."""
_BEARING_METRES = 8.0


@dataclass(frozen=True)
class MapStep:
    """The way from one point to the next. `line` is None across a gap."""

    line: Line | None
    is_backwards: bool


@dataclass(frozen=True, eq=False)
class MapRoad:
    """A run from one junction to the next, in one direction. Its reverse has the same `number`."""

    number: int
    start: int
    end: int
    points: Floats
    steps: list[MapStep]

    @cached_property
    def step_lengths(self) -> Floats:
        return np.diff(distances_along(self.points))

    @cached_property
    def length(self) -> float:
        return float(self.step_lengths.sum())

    @cached_property
    def is_wrong_way(self) -> bool:
        return any(step.is_backwards and step.line and step.line.is_one_way for step in self.steps)

    @cached_property
    def bearings(self) -> tuple[complex, complex]:
        """The directions in which it leaves its start and reaches its end, as unit vectors."""
        reach = min(_BEARING_METRES, self.length)
        at = as_complex(points_at(self.points, np.array([0, reach, self.length - reach, np.inf])))
        leaving, arriving = np.exp(1j * np.angle(at[1::2] - at[::2]))
        return complex(leaving), complex(arriving)


class Network:
    """Points, and the steps between them. Where two lines share a step, it is kept once."""

    def __init__(self, lines: list[Line], max_gap: float) -> None:
        points = np.vstack([line.points for line in lines])
        _, firsts, numbers = np.unique(
            np.round(as_complex(points) / _SAME_POINT), return_index=True, return_inverse=True
        )
        # Numbered in the file's order, so that a loop starts where the file does.
        self._points = points[np.sort(firsts)]
        numbers = np.argsort(np.argsort(firsts))[numbers]
        self._steps: dict[int, dict[int, MapStep]] = defaultdict(dict)
        ends = np.cumsum([len(line.points) for line in lines])
        runs = zip(lines, np.split(numbers, ends[:-1]), strict=True)
        for line, run in sorted(runs, key=lambda pair: pair[0].is_pit_lane):
            steps = MapStep(line, False), MapStep(line, True)
            for here, there in pairwise(run.tolist()):
                self._join(here, there, *steps)
        self._bridge(max_gap)
        self.gap = self._narrowest_gap()
        """The least distance between two loose ends, if there are any."""
        self._prune()

    def roads(self) -> list[MapRoad]:
        """Every run between junctions, both ways. A plain loop starts and ends at one point."""
        roads: list[MapRoad] = []
        junctions = {point for point, steps in self._steps.items() if len(steps) > 2}
        walked: set[tuple[int, int]] = set()
        for start in sorted(self._steps, key=lambda point: (point not in junctions, point)):
            for following in self._steps[start]:
                if (start, following) in walked:
                    continue
                run = [start, following]
                while run[-1] != start and run[-1] not in junctions:
                    run.append(next(point for point in self._steps[run[-1]] if point != run[-2]))
                number = len(roads) // 2
                for way in (run, run[::-1]):
                    walked.update(pairwise(way))
                    steps = [self._steps[here][there] for here, there in pairwise(way)]
                    roads.append(MapRoad(number, way[0], way[-1], self._points[way], steps))
        return roads

    def _join(self, here: int, there: int, forwards: MapStep, backwards: MapStep) -> None:
        if here != there and there not in self._steps[here]:
            self._steps[here][there], self._steps[there][here] = forwards, backwards

    def _loose_ends(self) -> list[int]:
        return [point for point, steps in self._steps.items() if len(steps) == 1]

    def _bridge(self, max_gap: float) -> None:
        """Join loose ends in pairs, best matched first, and any left over to what they touch."""
        places, loose = as_complex(self._points), self._loose_ends()
        if not loose:
            return
        across = MapStep(None, False)
        outwards = {end: places[end] - places[next(iter(self._steps[end]))] for end in loose}
        spots = self._points[loose, :HEIGHT]
        gaps, others = KDTree(spots).query(spots, k=6, distance_upper_bound=max_gap)
        pairs = []
        for row, column in np.argwhere(np.isfinite(gaps)):
            gap, here, there = gaps[row, column], loose[row], loose[others[row, column]]
            # 0 if the road carries straight on, and 2 if the ends lie side by side.
            swerve = 1 + np.cos(np.angle(outwards[here] / outwards[there]))
            if gap < _TOUCHING:
                pairs.append((gap, here, there))
            elif swerve < 1.5:
                pairs.append((gap + max_gap * swerve, here, there))
        for _, here, there in sorted(pairs):
            if len(self._steps[here]) == len(self._steps[there]) == 1:
                self._join(here, there, across, across)
        tree = KDTree(self._points[:, :HEIGHT])
        for end in self._loose_ends():
            apart, near = tree.query(self._points[end, :HEIGHT], 8, distance_upper_bound=_TOUCHING)
            own = next(iter(self._steps[end].values())).line
            for other in near[np.isfinite(apart)].tolist():
                steps = self._steps.get(other, {}).values()
                if steps and all(step.line is not own for step in steps):
                    self._join(end, other, across, across)
                    break

    def _narrowest_gap(self) -> float | None:
        loose = self._loose_ends()
        if len(loose) < 2:
            return None
        spots = self._points[loose, :HEIGHT]
        return float(KDTree(spots).query(spots, k=2)[0][:, 1].min())

    def _prune(self) -> None:
        """Remove dead ends, which no lap can use."""
        loose = self._loose_ends()
        while loose:
            end = loose.pop()
            for other in self._steps.pop(end, {}):
                del self._steps[other][end]
                if len(self._steps[other]) <= 1:
                    loose.append(other)
