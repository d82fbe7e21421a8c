"""Closing a lap: choosing the values marked "auto", then taking up any small gap that is left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import NamedTuple

from hairpin.track.course.gap import (
    SHORTEST_AUTO_STRAIGHT,
    Gap,
    measure_gap,
    nearest_turn,
    open_lap,
    total_turn,
    wide_gaps,
)
from hairpin.track.course.geometry import Course
from hairpin.track.course.hills import has_heights, height_problems, with_climbs_for_heights
from hairpin.track.course.limits import MIN_RADIUS, tightest_radius
from hairpin.track.maths.portable import dot, norm, solve_positive_definite
from hairpin.track.model import RADIANS_PER_DEGREE, Section, Track
from hairpin.track.problems import TrackError

_SMALLEST_AUTO_ANGLE = 0.5
_METRES_PER_DEGREE = 4.0
"""How the solver weighs an error of heading against one of position."""
_CLOSED = 1e-7
_ITERATIONS = 60
_TRIFLING_METRES = 1.0
_TRIFLING_DEGREES = 0.5
_TRIFLING_CLIMB = 0.25
_TRIFLING_SHARE = 0.01
_MANY_FREEDOMS = 200
"""More than any lap needs: the engine has 80 sections, and each has at most two."""


@dataclass(frozen=True)
class Adjustment:
    """One value that differs from the file. `before` is None if the file said "auto"."""

    section: str
    line: int | None
    key: str
    before: float | None
    after: float

    @property
    def is_trifling(self) -> bool:
        """Whether it is a change to a written value that nobody would see."""
        if self.before is None:
            return False
        change = abs(self.after - self.before)
        if self.key == "climb":
            return change < _TRIFLING_CLIMB
        least = _TRIFLING_DEGREES if self.key in ("left", "right") else _TRIFLING_METRES
        return change < max(least, _TRIFLING_SHARE * self.before)

    def __str__(self) -> str:
        before = "auto" if self.before is None else f"{self.before:g}"
        return f"{self.section}: {self.key} {before} -> {self.after:.2f}"


@dataclass(frozen=True)
class Closure:
    """A track that ends where it starts, and what it took."""

    track: Track
    gap: Gap
    """What was left for small adjustments, after the "auto" values were chosen."""
    adjustments: tuple[Adjustment, ...]


def close(track: Track) -> Closure:
    """Make a lap close in position, heading and height, or raise TrackError with the gap."""
    shaped = _choose_shape(track)
    chosen = _choose_climbs(shaped)
    gap = measure_gap(chosen)
    heights = list(height_problems(shaped))
    if problems := heights + wide_gaps(chosen, gap._replace(height=0) if heights else gap):
        raise TrackError(problems)
    closed = _solve(chosen, _small_freedoms(chosen), nearest_turn(chosen))
    if not measure_gap(closed)._replace(height=0).is_rounding:
        raise TrackError([open_lap(chosen, gap)])
    closed = _level(closed, gap.height)
    if has_heights(track):  # The climbs that they became are not changes to the file
        written = zip(track.sections, chosen.sections, strict=True)
        track = replace(track, sections=tuple(replace(a, climbs=b.climbs) for a, b in written))
    return Closure(closed, gap, _differences(track, chosen if gap.is_rounding else closed))


def with_autos_chosen(track: Track) -> Track:
    """Choose the values marked "auto", to leave as small a gap as they can.

    Any heights become climbs.
    """
    return _choose_climbs(_choose_shape(track))


class _Freedom(NamedTuple):
    """A size that the solver may change: a length, a radius, or an angle less its sign."""

    section: int
    key: str
    scale: float
    """A change of this much costs the same as for any other freedom."""
    least: float


def _choose_shape(track: Track) -> Track:
    kinds = {
        "straight": (100.0, SHORTEST_AUTO_STRAIGHT),
        "radius": (25.0, MIN_RADIUS),
        "angle": (15.0, _SMALLEST_AUTO_ANGLE),
    }
    freedoms = [
        _Freedom(
            index,
            key,
            scale,
            tightest_radius(track.width_of(section)) if key == "radius" else least,
        )
        for index, section in enumerate(track.sections)
        for key, (scale, least) in kinds.items()
        if key in section.auto
    ]
    if not freedoms:
        return track
    turns = [nearest_turn(track)]
    if any(freedom.key == "angle" for freedom in freedoms):
        turns = [360, -360, 0] if total_turn(track) >= 0 else [-360, 360, 0]
    attempts = []
    for turn in turns:
        attempt = _solve(track, freedoms, turn)
        attempts.append((round(_miss(measure_gap(attempt))), attempt))
        if not attempts[-1][0]:
            break
    return min(attempts, key=itemgetter(0))[1]


def _miss(gap: Gap) -> float:
    return norm(gap.metres, gap.degrees * _METRES_PER_DEGREE)


def _small_freedoms(track: Track) -> list[_Freedom]:
    """Everything may give a little, in proportion to its size."""
    freedoms = []
    for index, section in enumerate(track.sections):
        if section.is_bend:
            angle, radius = abs(section.angle), section.radius
            least_radius = min(radius, max(radius / 2, tightest_radius(track.width_of(section))))
            freedoms.append(_Freedom(index, "angle", min(angle, 60) / 3, angle / 2))
            freedoms.append(_Freedom(index, "radius", radius / 2, least_radius))
        else:
            freedoms.append(_Freedom(index, "straight", section.straight, section.straight / 2))
    return freedoms


def _solve(track: Track, freedoms: Sequence[_Freedom], turn: int) -> Track:
    """Gauss-Newton, each step the smallest that would close the lap. It may fall short."""
    for _ in range(_ITERATIONS if len(freedoms) <= _MANY_FREEDOMS else _ITERATIONS // 3):
        course = Course(track)
        first, last = course.joints[0], course.joints[-1]
        miss = (
            first.x - last.x,
            first.z - last.z,
            (turn - total_turn(track)) * _METRES_PER_DEGREE,
        )
        if max(map(abs, miss)) < _CLOSED:
            break
        sections = list(track.sections)
        for freedom, change in _step(course, freedoms, miss).items():
            sections[freedom.section] = _resized(sections[freedom.section], freedom, change)
        if tuple(sections) == track.sections:
            break
        track = replace(track, sections=tuple(sections))
    return track


def _step(
    course: Course, freedoms: Sequence[_Freedom], miss: Sequence[float]
) -> dict[_Freedom, float]:
    effects = {freedom: _effect(course, freedom) for freedom in freedoms}
    at_least = {f for f in freedoms if _size(course.track.sections[f.section], f) <= f.least}
    while effects:
        rows = list(zip(*effects.values(), strict=True))
        normal = [[dot(row, other) for other in rows] for row in rows]
        for index in range(3):
            normal[index][index] += 1e-3  # Too few freedoms make it singular
        pull = solve_positive_definite(normal, miss)
        steps = {freedom: dot(effect, pull) for freedom, effect in effects.items()}
        stuck = [freedom for freedom, step in steps.items() if step < 0 and freedom in at_least]
        if not stuck:
            # Only angles act non-linearly, so only they need short steps.
            stride = max([1.0, *(abs(step) for f, step in steps.items() if f.key == "angle")])
            return {freedom: step * freedom.scale / stride for freedom, step in steps.items()}
        # Holding one may free the others, but looking again each time costs n squared.
        for freedom in stuck if len(freedoms) > _MANY_FREEDOMS else stuck[:1]:
            del effects[freedom]
    return {}


def _effect(course: Course, freedom: _Freedom) -> tuple[float, float, float]:
    """How the lap's end moves and turns for one `scale` of a freedom."""
    section = course.track.sections[freedom.section]
    start, end = course.joints[freedom.section : freedom.section + 2]
    if freedom.key != "angle":
        share = freedom.scale / _size(section, freedom)
        return (end.x - start.x) * share, (end.z - start.z) * share, 0.0
    # All that follows the bend swings about its centre.
    centre_x, centre_z = end.beside(1 / section.curvature)
    last = course.joints[-1]
    degrees = math.copysign(freedom.scale, section.angle)
    swing = degrees * RADIANS_PER_DEGREE
    return (last.z - centre_z) * swing, (centre_x - last.x) * swing, degrees * _METRES_PER_DEGREE


def _size(section: Section, freedom: _Freedom) -> float:
    return abs(float(getattr(section, freedom.key)))


def _resized(section: Section, freedom: _Freedom, change: float) -> Section:
    size = max(freedom.least, _size(section, freedom) + change)
    if freedom.key == "angle":
        return replace(section, angle=math.copysign(size, section.angle))
    if freedom.key == "radius":
        return replace(section, radius=size)
    return replace(section, straight=size)


def _choose_climbs(track: Track) -> Track:
    if has_heights(track):
        return with_climbs_for_heights(track)
    weights = [section.length * ("climb" in section.auto) for section in track.sections]
    return _lowered(track, weights, measure_gap(track).height) if any(weights) else track


def _level(track: Track, excess: float) -> Track:
    """Lose `excess` metres: on the hills if they can hide it, so that the level stays level."""
    if not excess:
        return track
    hills = [math.fsum(map(abs, section.climbs)) for section in track.sections]
    if abs(excess) <= math.fsum(hills) / 4:
        return _lowered(track, hills, excess)
    return _lowered(track, [section.length for section in track.sections], excess)


def _lowered(track: Track, weights: Sequence[float], excess: float) -> Track:
    total = math.fsum(weights)
    sections = []
    for section, weight in zip(track.sections, weights, strict=True):
        climbs = section.climbs or (0.0,)
        drop = excess * weight / total / len(climbs)
        sections.append(
            replace(section, climbs=tuple(climb - drop for climb in climbs)) if drop else section
        )
    return replace(track, sections=tuple(sections))


def _differences(written: Track, closed: Track) -> tuple[Adjustment, ...]:
    found = []
    for index, (before, after) in enumerate(zip(written.sections, closed.sections, strict=True)):
        side = "right" if before.angle > 0 else "left"
        for field, key, old, new in (
            ("straight", "straight", before.straight, after.straight),
            ("angle", side, abs(before.angle), abs(after.angle)),
            ("radius", "radius", before.radius, after.radius),
            ("climb", "climb", before.climb, after.climb),
        ):
            if field in before.auto or abs(new - old) >= 0.005:
                was = None if field in before.auto else old
                found.append(
                    Adjustment(written.label(index), before.place.line_of(key), key, was, new)
                )
    return tuple(found)
