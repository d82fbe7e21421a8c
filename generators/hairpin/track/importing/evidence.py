"""Points for and against a loop's being the lap, from the roads and the turnings that it takes."""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from hairpin.track.importing import vocabulary
from hairpin.track.importing.circuits import SHARPEST_TURN
from hairpin.track.importing.drawing import Line
from hairpin.track.importing.network import MapRoad
from hairpin.track.importing.ways import Standing

DECISIVE = 2.0
"""The lead that settles a choice: what a way that carries on has over one that branches off."""

WHOLE = 0.99
"""The share of a loop that a name or a relation needs, to be that of all of it."""

_NAMED_PLACE = 4.0
"""For all of a named or numbered corner or straight."""
_NAMED_COURSE = 1 / 150
"""For each metre that bears the name of a circuit."""
_GRAND_PRIX = 3.0
"""Times as much, if that is the name of its main layout."""
_ONE_NAME = 3.0
"""For a loop that has one name all the way round."""
_ONE_LINE = 0.5
"""For one that a single closed way draws."""
_VARIANT = -3.0
_MINOR = -4.0
_STREET = -0.25
_GAP = -1.0
_SMALL_GAP = 5.0
_UNLIKE = -0.75
"""For each of these that a road's tags do not share with most of the circuit's."""
_LIKENESSES = ("surface", "width", "importance")
_TWO_WAY = -1.5
_TURNING_OFF = -1.0
"""For leaving a way or a name that carries on, or for joining one part of the way along."""
_SWERVES = ((math.radians(60), -1.0), (math.radians(20), -0.5))
"""For turning this much more sharply than another road at the junction does."""


class Evidence:
    """The points of each road and turning in one connected set of roads."""

    def __init__(self, roads: list[MapRoad], standings: dict[Line, Standing]) -> None:
        """`roads` are those that a lap may use, in each direction that it may."""
        self._standings = standings
        self._leaving: dict[int, list[MapRoad]] = defaultdict(list)
        self._arriving: dict[int, list[MapRoad]] = defaultdict(list)
        metres: Counter[Line] = Counter()
        for road in roads:
            self._leaving[road.start].append(road)
            self._arriving[road.end].append(road)
        for road in {road.number: road for road in roads}.values():
            metres.update(road.metres)
        main = {line: length for line, length in metres.items() if standings[line].is_main}
        self._labelled = _totals(
            (label, m) for line, m in main.items() for label in standings[line].labels
        )
        self._usual = {
            key: _majority((line.tags.get(key, ""), m) for line, m in main.items())
            for key in _LIKENESSES
        }
        self._is_one_way = _majority(("yes" * line.is_one_way, m) for line, m in main.items())
        self.road = cache(self._road)
        self.turning = cache(self._turning)

    def circuit(self, roads: list[MapRoad]) -> float:
        """The points of a closed run of roads."""
        turnings = map(self.turning, roads[-1:] + roads[:-1], roads)
        length = sum(road.length for road in roads)
        names = sum((Counter(road.names) for road in roads), Counter[str]())
        is_named = any(
            metres > WHOLE * length and not vocabulary.is_variant_name(name)
            for name, metres in names.items()
        )
        lines = {line for road in roads for line in road.metres}
        is_one_line = len(lines) == 1 and self._standings[lines.pop()].is_main
        points = sum(map(self.road, roads)) + sum(turnings)
        return points + _ONE_NAME * is_named + _ONE_LINE * is_one_line

    def u_turns(self, roads: list[MapRoad]) -> int:
        """How often a closed run of roads doubles back from one way into another."""
        return sum(
            _angle(*pair) > SHARPEST_TURN and self._continuity(*pair) < 2
            for pair in pairwise([roads[-1], *roads])
        )

    def alone(self, road: MapRoad) -> float:
        """The points of a road, with those of the best turnings into it and out of it."""
        into = (
            self.turning(other, road) for other in self._others(self._arriving, road.start, road)
        )
        out = (self.turning(road, other) for other in self._others(self._leaving, road.end, road))
        return self.road(road) + max(into, default=0) + max(out, default=0)

    def _road(self, road: MapRoad) -> float:
        points = _GAP * (road.gap > _SMALL_GAP)
        for line, metres in road.metres.items():
            standing, share = self._standings[line], metres / road.length
            for label in standing.labels:
                if vocabulary.is_course_name(label):
                    weight = _GRAND_PRIX if vocabulary.is_grand_prix_name(label) else 1
                    points += _NAMED_COURSE * weight * metres
                else:
                    points += _NAMED_PLACE * metres / self._labelled[label]
            unlike = sum(
                bool(usual) and line.tags.get(key, "") != usual
                for key, usual in self._usual.items()
            )
            points += share * (
                _VARIANT * standing.is_variant
                + _MINOR * bool(standing.minor)
                + _STREET * standing.is_street
                + _UNLIKE * unlike * (not standing.labels)
                + _TWO_WAY * bool(self._is_one_way and not line.is_one_way and not standing.labels)
            )
        return points

    def _turning(self, before: MapRoad, after: MapRoad) -> float:
        """What counts against one turning is that another at its junction flows better."""
        exits = [(before, road) for road in self._others(self._leaving, before.end, before)]
        entries = [(road, after) for road in self._others(self._arriving, after.start, after)]
        points = 0.0
        for others in exits, entries:
            excess = _angle(before, after) - min(
                (_angle(*pair) for pair in others), default=math.pi
            )
            points += next((cost for angle, cost in _SWERVES if excess > angle), 0.0)
        if any(
            self._continuity(*pair) > self._continuity(before, after) for pair in exits + entries
        ):
            points += _TURNING_OFF
        return points

    @staticmethod
    def _others(roads: dict[int, list[MapRoad]], junction: int, own: MapRoad) -> list[MapRoad]:
        return [road for road in roads[junction] if road is own or road.number != own.number]

    def _continuity(self, before: MapRoad, after: MapRoad) -> int:
        """2 if one way carries on through the junction, and 1 if only its name does."""
        one, other = before.steps[-1].line, after.steps[0].line
        if one is None or other is None or not self._standings[one].is_main:
            return 0
        return (
            2
            if one is other
            else int(bool(one.name) and one.name.casefold() == other.name.casefold())
        )


def _angle(before: MapRoad, after: MapRoad) -> float:
    return abs(cmath.phase(after.bearings[0] / before.bearings[1]))


def _totals(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for key, metres in pairs:
        totals[key] += metres
    return totals


def _majority(pairs: Iterable[tuple[str, float]]) -> str:
    totals = _totals(pairs)
    return next((key for key, metres in totals.items() if metres > sum(totals.values()) / 2), "")
