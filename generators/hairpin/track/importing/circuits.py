"""Every way of racing round a road network."""

import math
from collections import defaultdict
from collections.abc import Iterator

from hairpin.errors import HairpinError
from hairpin.track.importing.network import MapRoad

MAX_MOVES = 1_000_000
"""The search is exponential at worst, so a town's streets are refused after this much of it."""

SHARPEST_TURN = math.radians(115)
"""At a junction. Anything sharper doubles back along a link that was built for the other way."""
_SHARPEST = math.cos(SHARPEST_TURN)
_STRAIGHT_ON = math.cos(math.radians(35))


def find_circuits(roads: list[MapRoad], is_strict: bool) -> Iterator[list[MapRoad]]:
    """Yield each closed run of roads. A strict search obeys one-way roads and avoids U-turns.

    A junction is passed twice only by going straight on both times, as a figure of eight does.
    """
    leaving: dict[int, list[MapRoad]] = defaultdict(list)
    usable = [road for road in roads if not (is_strict and road.is_wrong_way)]
    for first in usable:
        leaving[first.start].append(first)
    moves = 0
    for first in usable:
        path, used = [first], {first.number}
        turns: dict[int, list[float]] = defaultdict(list)
        choices = [iter(leaving[first.end])]
        while path:
            moves += 1
            if moves > MAX_MOVES:
                count = len({road.number for road in roads})
                raise HairpinError(
                    f"its {count:,} roads make too many loops to search",
                    remedy="Export only the circuit's own ways.",
                )
            road = next(choices[-1], None)
            if road is None:
                choices.pop()
                last = path.pop()
                used.remove(last.number)
                if path:
                    turns[last.start].pop()
                continue
            turn = (road.bearings[0] / path[-1].bearings[1]).real
            earlier = turns[road.start]
            is_junction = len(path) > 1 or road is not first
            if is_strict and is_junction and turn < _SHARPEST and not _leads(path[-1], road):
                continue
            if earlier and min(turn, *earlier) < _STRAIGHT_ON:
                continue
            if road is first:
                yield list(path)
            elif road.number > first.number and road.number not in used:
                path.append(road)
                used.add(road.number)
                earlier.append(turn)
                choices.append(iter(leaving[road.end]))


def _leads(before: MapRoad, after: MapRoad) -> bool:
    """Whether the map itself sends one road into another, however sharp the turn."""
    is_signed = before.is_one_way and after.is_one_way
    return is_signed or before.steps[-1].line is after.steps[0].line
