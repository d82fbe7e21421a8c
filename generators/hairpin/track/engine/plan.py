"""Following the author's centre line with the engine's sections of whole segments.

The author's joints seldom fall between segments, and a section's turn is a whole number, so
sections are cut afresh: first at the joints, then wherever one more helps most.
"""

import math
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from hairpin.track.course.geometry import Course
from hairpin.track.engine.compiled import MAX_SECTION_SEGMENTS, MAX_SECTIONS, CompiledSection
from hairpin.track.engine.step import step
from hairpin.track.maths.portable import sin_cos
from hairpin.track.units import FULL_TURN, SEGMENT_METRES, UNITS_PER_METRE

FINE_PER_METRE = 256 * UNITS_PER_METRE
"""The walk keeps x and z in 256ths of a world unit."""

_HEADING_PER_RADIAN = FULL_TURN / (2 * math.pi)
_GOOD_RMS = 0.025
_GOOD_WORST = 0.15
_SAG_SHARE = 0.5
"""This leaves a segment's ends as far outside a bend as its middle is inside."""
_SPARE_CUTS = 12
"""How far past the limit to go on cutting, so that weak cuts can give way to better ones."""


class Plan(NamedTuple):
    """A lap seen from above, in the engine's integers."""

    x: int
    z: int
    heading: int
    sections: tuple[CompiledSection, ...]
    closing: tuple[int, int]


class _Arc(NamedTuple):
    """The best single section between two cuts."""

    heading: int
    turn: int
    dx: int
    """The sum of its steps, before any bias."""
    dz: int
    errors: tuple[float, ...]
    cost: float


def segment_count(length: float) -> int:
    """How many segments a lap of so many metres has."""
    return round(length / SEGMENT_METRES)


def fit_plan(course: Course) -> Plan:
    """Compile a closed course's shape."""
    fitter = _Fitter(course)
    cuts = fitter.relaxed(fitter.merged(fitter.first_cuts(), 2 * MAX_SECTIONS))
    cuts = fitter.split(cuts, max(len(cuts), MAX_SECTIONS) + _SPARE_CUTS)
    return fitter.assemble(fitter.relaxed(fitter.merged(cuts, MAX_SECTIONS)))


class _Fitter:
    """Chooses cuts: the segments at which sections start, with the lap's length last."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._count = segment_count(course.length)
        halves = course.stations(2 * self._count)
        poses = [course.pose(distance) for distance in (*halves, halves[0] + course.length)]
        self._points = [aim(course, distance) for distance in halves[::2]]
        self._points.append(self._points[0])
        self._directions = [sin_cos(pose.heading) for pose in poses[::2]]
        # A chord points along the mean of the headings that it spans (Simpson's rule).
        self._chords = [
            (start.heading + 4 * middle.heading + end.heading) / 6 * _HEADING_PER_RADIAN
            for start, middle, end in zip(poses[::2], poses[1::2], poses[2::2], strict=False)
        ]
        self._arc = cache(self._fit_arc)

    def first_cuts(self) -> list[int]:
        course, sections = self._course, self._course.track.sections
        joints = {
            round((start - course.start_line) / course.length * self._count) % self._count
            for index, start in enumerate(course.starts[:-1])
            if sections[index].curvature != sections[index - 1].curvature
        }
        cuts = []
        for first, last in pairwise(sorted({0, *joints, self._count})):
            parts = -(-(last - first) // MAX_SECTION_SEGMENTS)
            cuts += [first + (last - first) * part // parts for part in range(parts)]
        return [*cuts, self._count]

    def relaxed(self, cuts: list[int]) -> list[int]:
        """Slide each cut along for as long as that helps."""
        cuts = list(cuts)
        for index in range(1, len(cuts) - 1):
            first, cut, last = cuts[index - 1 : index + 2]
            for way in (-1, 1):
                while self._cost(first, cut + way, last) < self._cost(first, cut, last):
                    cut += way
            cuts[index] = cut
        return cuts

    def split(self, cuts: list[int], most: int) -> list[int]:
        """Add the most useful cuts until the fit is good."""
        cuts = list(cuts)
        while len(cuts) <= most:
            spans = list(pairwise(cuts))
            if self._cost(*cuts) <= _GOOD_RMS * _GOOD_RMS * self._count:
                spans = [span for span in spans if max(self._arc(*span).errors) > _GOOD_WORST]
            if not spans:
                break
            first, last = max(spans, key=lambda span: self._arc(*span).cost)
            errors = self._arc(first, last).errors
            candidates = (first + 1 + errors.index(max(errors)), (first + last) // 2)
            best = min(
                (*candidates, first + 1, last - 1), key=lambda cut: self._cost(first, cut, last)
            )
            cuts = sorted([*cuts, self.relaxed([first, best, last])[1]])
        return cuts

    def merged(self, cuts: list[int], most: int) -> list[int]:
        """Remove the least useful cuts until there are no more than `most` sections."""
        cuts = list(cuts)

        @cache
        def loss(first: int, cut: int, last: int) -> float:
            return self._cost(first, last) - self._cost(first, cut, last)

        while len(cuts) - 1 > most:
            losses = list(map(loss, cuts, cuts[1:], cuts[2:]))
            del cuts[1 + losses.index(min(losses))]
        return cuts

    def assemble(self, cuts: list[int]) -> Plan:
        """Each bias also makes up for what rounding left over from the one before."""
        spans = list(pairwise(cuts))
        arcs = [self._arc(*span) for span in spans]
        x, z = self._points[0]
        heading = arcs[-1].heading + arcs[-1].turn * (cuts[-1] - cuts[-2])
        sections = []
        for (first, last), arc in zip(spans, arcs, strict=True):
            size = last - first
            bias_x = round((self._points[last][0] - x - arc.dx) / size)
            bias_z = round((self._points[last][1] - z - arc.dz) / size)
            kink = (arc.heading - heading + FULL_TURN // 2) % FULL_TURN - FULL_TURN // 2
            sections.append(CompiledSection(size, kink, arc.turn, bias_x, bias_z))
            x += arc.dx + bias_x * size
            z += arc.dz + bias_z * size
            heading = arc.heading + arc.turn * size
        start_x, start_z = self._points[0]
        return Plan(
            start_x,
            start_z,
            arcs[0].heading % FULL_TURN,
            tuple(sections),
            (start_x - x, start_z - z),
        )

    def _cost(self, *cuts: int) -> float:
        if not all(0 < last - first <= MAX_SECTION_SEGMENTS for first, last in pairwise(cuts)):
            return math.inf
        return math.fsum(self._arc(*span).cost for span in pairwise(cuts))

    def _fit_arc(self, first: int, last: int) -> _Arc:
        size = last - first
        heading, turn = _fit_headings(self._chords[first:last])
        dx = dz = 0
        walked = []
        for index in range(size):
            step_x, step_z = step(heading + turn * index)
            dx += step_x
            dz += step_z
            walked.append((dx, dz))
        start_x, start_z = self._points[first]
        bias_x = (self._points[last][0] - start_x - dx) / size
        bias_z = (self._points[last][1] - start_z - dz) / size
        errors = []
        for steps, (x, z) in enumerate(walked, 1):
            target_x, target_z = self._points[first + steps]
            sine, cosine = self._directions[first + steps]
            east = start_x + x + bias_x * steps - target_x
            north = start_z + z + bias_z * steps - target_z
            errors.append(abs(east * cosine - north * sine) / FINE_PER_METRE)
        return _Arc(heading, turn, dx, dz, tuple(errors), math.fsum([e * e for e in errors]))


def aim(course: Course, distance: float) -> tuple[int, int]:
    """Where a segment should start: just outside a bend, since its middle will cut inside."""
    before, after = (course.pose(distance + side * SEGMENT_METRES / 2) for side in (-1, 1))
    sag = (after.heading - before.heading) * SEGMENT_METRES / 8
    x, z = course.pose(distance).beside(-_SAG_SHARE * sag)
    return round(x * FINE_PER_METRE), round(z * FINE_PER_METRE)


def _fit_headings(chords: list[float]) -> tuple[int, int]:
    """The first heading and the turn of a line fitted through the chords' headings.

    The ends are pinned to the author's line, so an error of heading matters less near them.
    """
    size = len(chords)
    middle = (size - 1) / 2
    levers = [(i - middle) * (i + 0.5) * (size - i - 0.5) for i in range(size)]
    spread = math.fsum([lever * i for i, lever in enumerate(levers)])
    moment = math.fsum([lever * chord for lever, chord in zip(levers, chords, strict=True)])
    turn = round(moment / spread) if size > 1 else 0
    return round(math.fsum(chords) / size - turn * middle), turn
