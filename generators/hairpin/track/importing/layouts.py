"""Every layout of the circuits in a road network, each with the evidence for it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise

import numpy as np

from hairpin.track.importing import vocabulary
from hairpin.track.importing.circuits import find_circuits
from hairpin.track.importing.drawing import Line
from hairpin.track.importing.evidence import WHOLE, Evidence
from hairpin.track.importing.fit.polyline import as_complex, closed
from hairpin.track.importing.forks import find_lay_bys, without_doubles
from hairpin.track.importing.laps import SHORTEST_LAP, LapLine
from hairpin.track.importing.network import MapRoad
from hairpin.track.importing.rounding import without_stairs
from hairpin.track.importing.sites import Site
from hairpin.track.importing.source_loop import SourceLoop
from hairpin.track.importing.terraces import without_terraces
from hairpin.track.importing.ways import Standing

_MOST_DETOURS = 100
_DOUBLING_BACK = math.cos(math.radians(140))
_RELATION = 100.0
"""Points for being what a relation says that the circuit is, which outweighs all else."""
_PART_RELATION = 10.0

_Found = tuple[SourceLoop, list[MapRoad]]


def find_layouts(
    site: Site, roads: list[MapRoad], standings: dict[Line, Standing]
) -> Iterator[SourceLoop]:
    """The real layouts, none left out, and then each circuit's best with each detour."""
    for joined in _connected(roads):
        asides = {
            road.number: why
            for road in joined
            for line in road.metres
            if (why := standings[line].aside)
        }
        open_roads = [road for road in joined if road.number not in asides]
        best: list[list[MapRoad]] = []
        for venue in _connected(open_roads):
            found = _layouts(site, venue, standings, asides)
            yield from (loop for loop, _ in found)
            if real := [pair for pair in found if not pair[0].detour]:
                best.append(max(real, key=lambda pair: (pair[0].points, pair[0].length))[1])
        yield from _detours(site, joined, best, asides, standings)


def _connected(roads: list[MapRoad]) -> Iterator[list[MapRoad]]:
    leaving: dict[int, list[MapRoad]] = defaultdict(list)
    for road in roads:
        leaving[road.start].append(road)
    while leaving:
        group = leaving.pop(next(iter(leaving)))
        for road in group:  # Which grows as it is read
            group += leaving.pop(road.end, [])
        yield sorted(group, key=lambda road: road.number)


def _layouts(
    site: Site, roads: list[MapRoad], standings: dict[Line, Standing], asides: dict[int, str]
) -> list[_Found]:
    """The loops of one circuit. Its lay-bys are added to `asides`."""
    for is_strict in (True, False):
        usable = [road for road in roads if not (is_strict and road.is_wrong_way)]
        evidence = Evidence(usable, standings)
        usable = without_doubles(usable, evidence)
        lay_bys = find_lay_bys(usable, evidence, standings)
        usable = [road for road in usable if road.number not in lay_bys]
        evidence = Evidence(usable, standings)
        found = []
        for circuit in _circuits(usable, is_strict):
            loop = _loop(site, circuit, standings, is_strict)
            points = loop.points + evidence.circuit(circuit)
            found.append((replace(loop, venue=roads[0], points=points), circuit))
        if found:
            asides |= dict.fromkeys(lay_bys, "lay-by")
            return _without_u_turns(found, evidence)
    return []


def _without_u_turns(found: list[_Found], evidence: Evidence) -> list[_Found]:
    """A short cut may turn sharply, but a loop that doubles back to take in more is no layout."""
    counts = [evidence.u_turns(circuit) for _, circuit in found]
    fewest = min(counts)
    plain = (loop for (loop, _), count in zip(found, counts, strict=True) if count == fewest)
    longest = max(plain, key=lambda loop: (loop.points, loop.length)).length
    return [
        (
            replace(loop, detour="U-turn") if count > fewest and loop.length > longest else loop,
            roads,
        )
        for (loop, roads), count in zip(found, counts, strict=True)
    ]


def _detours(
    site: Site,
    roads: list[MapRoad],
    best: list[list[MapRoad]],
    asides: dict[int, str],
    standings: dict[Line, Standing],
) -> Iterator[SourceLoop]:
    """Loops that are never chosen unless they are asked for."""
    kept = {road.number for circuit in best for road in circuit}
    # A pit lane may be several roads.
    for group in _connected([road for road in roads if road.number in asides]):
        numbers, why = {road.number for road in group}, asides[group[0].number]
        usable = [
            road for road in roads if road.number in numbers or not kept or road.number in kept
        ]
        for is_strict in (True,) if kept else (True, False):
            circuits = islice(_circuits(usable, is_strict), _MOST_DETOURS)
            found = [each for each in circuits if any(road.number in numbers for road in each)]
            yield from (
                replace(_loop(site, each, standings, is_strict), detour=why) for each in found
            )
            if found:
                break


def _circuits(roads: list[MapRoad], is_strict: bool) -> Iterator[list[MapRoad]]:
    """A two-way circuit is found in both directions, and kept in the one that it is drawn in."""
    for circuit in find_circuits(roads, is_strict):
        is_directed = is_strict and any(road.is_one_way for road in circuit)
        is_forwards = is_directed or sum(road.metres_as_drawn for road in circuit) >= 0
        if is_forwards and sum(road.length for road in circuit) >= SHORTEST_LAP:
            yield circuit


def _loop(
    site: Site, circuit: list[MapRoad], standings: dict[Line, Standing], is_strict: bool
) -> SourceLoop:
    """A loop, with only the points that relations give it."""
    metres: Counter[Line] = Counter()
    titles: Counter[str] = Counter()
    relations: Counter[str] = Counter()
    for road in circuit:
        metres.update(road.metres)
        titles.update(road.names)
        relations.update(road.relations)
    drawn = metres.total()
    minor = sum(length for line, length in metres.items() if standings[line].minor) > drawn / 2
    whole = [name for name, length in (relations | titles).items() if length > WHOLE * drawn]
    main = {name: m for name, m in relations.items() if not vocabulary.is_variant_name(name)}
    # A relation that takes a road of some other layout contradicts the map.
    is_consistent = not any(
        standings[line].is_variant and vocabulary.is_course_name(line.name) for line in metres
    )
    vouching = [name for name in whole if name in main and is_consistent]
    points = _PART_RELATION * max(main.values(), default=0) / drawn
    if vouching:
        points = _RELATION * (1 + any(map(vocabulary.is_grand_prix_name, vouching)))
    return SourceLoop(
        site,
        partial(_draw, site, circuit, list(metres)),
        sum(road.length for road in circuit),
        dict(metres),
        is_directed=is_strict and any(road.is_one_way for road in circuit),
        points=points,
        detour="way back beside the way out" * _doubles_back(circuit),
        minor=max((standings[line].minor for line in metres), default="") * minor,
        title=next(iter(vouching + whole), ""),
        is_relation=bool(vouching),
    )


def _doubles_back(circuit: list[MapRoad]) -> bool:
    """Whether it turns round twice between ways, as it would into a pit lane that has no name."""
    turns = [turn for road in circuit for turn in road.joints]
    turns += [b.bearings[0] / a.bearings[1] for a, b in pairwise([circuit[-1], *circuit])]
    is_mapped = any(line.is_mapped for road in circuit for line in road.metres)
    return is_mapped and len([turn for turn in turns if turn.real < _DOUBLING_BACK]) > 1


def _draw(site: Site, circuit: list[MapRoad], lines: list[Line]) -> LapLine:
    points = np.vstack([road.points[:-1] for road in circuit])
    # Start at the first point of the earliest line, which is where a single outline starts.
    starts = as_complex(np.array([line.points[0] for line in lines]))
    earliest = np.abs(starts[:, None] - as_complex(site.lines[0].points[:1])).argmin()
    points = np.roll(points, -np.abs(as_complex(points) - starts[earliest]).argmin(), axis=0)
    if len(lines) > 1 or lines[0].is_mapped:
        points = without_terraces(without_stairs(closed(points), site.grid))[:-1]
    return LapLine(points, is_cut=len(lines) > 1, gap=max(road.gap for road in circuit))
