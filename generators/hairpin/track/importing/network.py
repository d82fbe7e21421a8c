"""Joining unordered ways into a road network, at shared points and across small gaps."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from scipy.spatial import KDTree

from hairpin.track.importing.drawing import HEIGHT, Line
from hairpin.track.importing.fit.polyline import (
    Complexes,
    Floats,
    as_complex,
    distances_along,
    points_at,
)

_SAME_POINT = 0.02
_TOUCHING = 2.0
"""Metres within which a loose end joins the middle of another line."""
_BEARING_METRES = 8.0

_Key = TypeVar("_Key")


@dataclass(frozen=True)
class MapStep:
    """The way from one point to the next. `line` is None across a gap."""

    line: Line | None
    is_backwards: bool
    copies: tuple[Line, ...] = ()
    """Other lines that are drawn through the same two points."""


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
    def _stretches(self) -> dict[MapStep, float]:
        totals: dict[MapStep, float] = defaultdict(float)
        for step, length in zip(self.steps, self.step_lengths.tolist(), strict=True):
            totals[step] += length
        return totals

    @cached_property
    def metres(self) -> dict[Line, float]:
        """How much of it each line gives."""
        return self._totals(lambda lines: lines[:1])

    @cached_property
    def names(self) -> dict[str, float]:
        """How much of it has each name, counting lines that are drawn over one another."""
        return self._totals(lambda lines: {line.name: None for line in lines if line.name})

    @cached_property
    def relations(self) -> dict[str, float]:
        """How much of it is in each relation."""
        return self._totals(lambda lines: {name: None for ln in lines for name in ln.relations})

    def _totals(self, keys: Callable[[list[Line]], Iterable[_Key]]) -> dict[_Key, float]:
        totals: dict[_Key, float] = {}
        for step, length in self._stretches.items():
            for key in keys([step.line, *step.copies]) if step.line else ():
                totals[key] = totals.get(key, 0) + length
        return totals

    @cached_property
    def metres_as_drawn(self) -> float:
        """Those that go the way their line was drawn, less those that go against it."""
        drawn = ((step, length) for step, length in self._stretches.items() if step.line)
        return sum(-length if step.is_backwards else length for step, length in drawn)

    @cached_property
    def gap(self) -> float:
        """The widest gap that it bridges."""
        return float(self.step_lengths[[step.line is None for step in self.steps]].max(initial=0))

    @cached_property
    def is_one_way(self) -> bool:
        return any(line.is_one_way for line in self.metres)

    @cached_property
    def is_wrong_way(self) -> bool:
        return any(step.is_backwards and step.line and step.line.is_one_way for step in self.steps)

    @cached_property
    def joints(self) -> Complexes:
        """The turn, as a unit vector, wherever one line gives way to another."""
        changes = [one.line is not other.line for one, other in pairwise(self.steps)]
        along = distances_along(self.points)[1:-1][changes]
        before, at, after = (
            as_complex(points_at(self.points, along + way * _BEARING_METRES)) for way in (-1, 0, 1)
        )
        return np.asarray(np.exp(1j * np.angle((after - at) * (at - before).conj())))

    @cached_property
    def bearings(self) -> tuple[complex, complex]:
        """The directions in which it leaves its start and reaches its end, as unit vectors."""
        reach = min(_BEARING_METRES, self.length)
        at = as_complex(points_at(self.points, np.array([0, reach, self.length - reach, np.inf])))
        leaving, arriving = np.exp(1j * np.angle(at[1::2] - at[::2]))
        return complex(leaving), complex(arriving)


class Network:
    """Points, and the steps between them. A step that lines share belongs to the first of them."""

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
        for line, run in zip(lines, np.split(numbers, ends[:-1]), strict=True):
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
        for one, other, step in (here, there, forwards), (there, here, backwards):
            if one != other:
                first = self._steps[one].setdefault(other, step)
                if step.line and first.line is not step.line:
                    self._steps[one][other] = replace(first, copies=(*first.copies, step.line))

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
