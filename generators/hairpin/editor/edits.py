"""What each gesture does to a lap. All of them leave it closed, and the rest of it in place.

A section of the result is known for an old one by its `place`, which a new section does not have.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from hairpin.editor import reshape
from hairpin.editor.lap import Lap, course_of
from hairpin.editor.reshape import Alteration, Placement, Pull, rejoin, travel
from hairpin.errors import HairpinError
from hairpin.toml import Place
from hairpin.track.course.gap import nearest_turn, total_turn
from hairpin.track.course.geometry import Course
from hairpin.track.course.hills import has_heights
from hairpin.track.course.limits import tightest_radius
from hairpin.track.course.turns import renumbered
from hairpin.track.file.document import TrackDocument
from hairpin.track.model import Overrides, Section, Track

_NEW_BEND = Section(angle=30.0, radius=80.0)
_NEW_STRAIGHT = Section(straight=30.0)
_CHICANE_DEGREES = 35.0
_CHICANE_RADIUS = 22.0
_CHICANE_LINK = 30.0
"""The longest straight between the bends of a chicane."""
_CHICANE_LENGTH = 200.0
_SAME_GRADIENT = 0.02
_SAME_LINE = 0.25
"""Metres by which the start line may slip before the file is made to say where it is."""


class Edited(NamedTuple):
    """A lap after an edit."""

    track: Track
    select: int | None = None
    """The section that the author will want to work on next."""


def pull(lap: Lap, index: int, share: float, east: float, north: float) -> Edited:
    """Move a point of the road. A straight moves bodily, and keeps its bearing."""
    is_straight = not lap.shaped.sections[index].is_bend
    tug = Pull(index, share, complex(north, east), is_parallel=is_straight)
    return Edited(_rejoined(lap, Alteration(lap.shaped, index, pull=tug), 1), index)


def resize(lap: Lap, index: int, key: str, value: float) -> Edited:
    """Give a section an exact "straight", "radius" or "angle", which is positive to the right."""
    old, written = lap.shaped.sections[index], lap.written.sections[index]
    tightest = tightest_radius(lap.written.width_of(written))
    if key == "radius" and value < tightest:
        raise HairpinError("that radius is too tight", remedy=f"Make it {tightest:g} m or more.")
    # The lap's small adjustments are taken off again as the file is written.
    adjustment = 0.0 if key in old.auto else getattr(old, key) - getattr(written, key)
    size: dict[str, Any] = {key: value + adjustment}
    new = replace(old, auto=old.auto - {key}, **size)
    kept = [key, "angle"] if key == "radius" else [key, "radius"]
    track = _with_sections(lap.shaped, index, 1, [new])
    try:
        change = Alteration(track, index, held=frozenset((index, each) for each in kept))
        return Edited(_rejoined(lap, change, 1), index)
    except HairpinError:
        if lap.gap is not None:
            raise
        return Edited(track, index)  # An open lap may be mended a number at a time


def split(lap: Lap, distance: float) -> Edited:
    """Make two sections of one, with no change to the road."""
    index, share = _locate(lap, distance)
    parts = [_part(lap, index, 0, share), _part(lap, index, share, 1)]
    if min(part.length for part in parts) < reshape.SHORTEST:
        raise HairpinError("that is too near the end of a section to split it")
    return Edited(_with_sections(lap.shaped, index, 1, parts), index + 1)


def add_bend(lap: Lap, distance: float) -> Edited:
    """A gentle bend that bows the road outwards, ready to be dragged."""
    angle = math.copysign(_NEW_BEND.angle, total_turn(lap.shaped))
    return _insert(lap, distance, [replace(_NEW_BEND, angle=angle)])


def add_straight(lap: Lap, distance: float) -> Edited:
    return _insert(lap, distance, [_NEW_STRAIGHT])


def add_chicane(lap: Lap, distance: float) -> Edited:
    """Three bends that leave the road on the line that it had."""
    angle = math.copysign(_CHICANE_DEGREES, total_turn(lap.shaped))
    bends = [Section(angle=angle * turns, radius=_CHICANE_RADIUS) for turns in (1, -2, 1)]
    return _insert(lap, distance, bends)


def delete(lap: Lap, first: int, count: int = 1) -> Edited:
    """Take out a straight, or put one in place of some bends. Halves of a split are joined.

    The sections to each side take over its length and its climb, and keep all else that they have.
    """
    sections = lap.shaped.sections
    if len(sections) - count < 2:
        raise HairpinError("a lap needs what is left of this one")
    start, end = first, first + count
    gone = sections[start:end]
    beside = [index for index in (first - 1, end) if 0 <= index < len(sections)]
    twins = [
        index
        for index in beside
        if count == 1 and math.isclose(sections[index].curvature, gone[0].curvature, abs_tol=1e-7)
    ]
    if twins:
        heirs, twin = twins[:1], sections[twins[0]]
        straight, angle = twin.straight + gone[0].straight, twin.angle + gone[0].angle
        new = [replace(twin, straight=straight, angle=angle)]
    elif any(section.is_bend for section in gone):
        heirs = [index for index in beside if not sections[index].is_bend]
        run = sections[min([start, *heirs]) : max([end - 1, *heirs]) + 1]
        new = [sections[index] for index in heirs] or [Section(straight=1, width=gone[0].width)]
        if len(heirs) == 2 and _is_continuation(lap, *heirs):
            new = [_inheriting(lap, new[0], range(end, end + 1))]
        stretch = abs(travel(run).at) / sum(section.straight for section in new)
        new = [replace(section, straight=section.straight * stretch) for section in new]
    else:
        heirs = beside[:1]
        new = [sections[heirs[0]]]
    start, end = min([start, *heirs]), max([end - 1, *heirs]) + 1
    new[0] = _inheriting(lap, new[0], range(first, first + count))
    track = _with_sections(lap.shaped, start, end - start, new)
    return Edited(_rejoined(lap, Alteration(track, start, len(new)), end - start), start)


def _is_continuation(lap: Lap, first: int, second: int) -> bool:
    """Whether a straight has nothing of its own that would be lost by joining it to another."""
    one, other = lap.shaped.sections[first], lap.shaped.sections[second]
    return (
        not (
            other.name
            or other.heights
            or other.climbs[1:]
            or one.climbs[1:]
            or "climb" in other.auto
        )
        and (other.width, other.overrides) == (one.width, _continued(one.overrides))
        and abs(one.climb / one.length - other.climb / other.length) < _SAME_GRADIENT
        and not TrackDocument(lap.text).has_comments(second)
    )


def _inheriting(lap: Lap, heir: Section, gone: range) -> Section:
    """A section with the climb of some others added to its own, so that the hills still add up."""
    if "climb" in heir.auto or (has_heights(lap.written) and not heir.climbs):
        return heir  # Its climb is whatever the rest of the lap leaves for it
    if not heir.climbs and any("climb" in lap.shaped.sections[index].auto for index in gone):
        return replace(heir, auto=heir.auto | {"climb"})
    climb = math.fsum(lap.course.track.sections[index].climb for index in gone)
    climbs = heir.climbs or (0.0,)
    share = round(climb / len(climbs), 2)
    shares = [*[share] * (len(climbs) - 1), climb - share * (len(climbs) - 1)]
    climbs = tuple(round(own + extra, 2) for own, extra in zip(climbs, shares, strict=True))
    return replace(heir, climbs=climbs if any(climbs) else ()) if climb else heir


def straighten(lap: Lap, index: int) -> Edited:
    """Make a gentle bend a straight. The bends to each side take over its turn."""
    old = lap.shaped.sections[index]
    new = replace(old, straight=old.length, angle=0.0, radius=0.0)
    return Edited(_rejoined(lap, Alteration(_with_sections(lap.shaped, index, 1, [new]), index), 1))


def chicane_at(sections: Sequence[Section], index: int) -> tuple[int, int] | None:
    """The first and the count of the shortest run round a bend that swerves and goes on its way."""
    for count in range(2, 8) if _is_sharp(sections[index]) else ():
        for first in range(max(0, index - count + 1), min(index, len(sections) - count) + 1):
            run = sections[first : first + count]
            if not (_is_sharp(run[0]) and _is_sharp(run[-1])):
                continue
            swerve = sum(abs(section.angle) for section in run)
            if (
                swerve > _CHICANE_DEGREES
                and abs(sum(section.angle for section in run)) < swerve / 4
                and sum(section.length for section in run) < _CHICANE_LENGTH
                and max(section.straight for section in run) < _CHICANE_LINK
            ):
                return first, count
    return None


def _is_sharp(section: Section) -> bool:
    return 0 < section.radius < _CHICANE_LENGTH


def move_start(lap: Lap, distance: float) -> Edited:
    """To the nearest metre."""
    return put_start(lap, round(distance % lap.course.length))


def put_start(lap: Lap, distance: float) -> Edited:
    """Names such as `Turn 3` go on counting from the start line."""
    track = replace(lap.shaped, start_line=distance)
    same = range(len(track.sections))
    return Edited(renumbered(track, course_of(track), lap.course, same))


def close_lap(lap: Lap) -> Edited:
    """Close a gap that is too wide for small adjustments."""
    turn = total_turn(lap.shaped)
    circle = nearest_turn(lap.shaped) or math.copysign(360, turn) * (abs(turn) > 90)
    if track := reshape.close_anyhow(lap.shaped, math.radians(circle)):
        return Edited(track)
    raise HairpinError("these sections cannot make a lap", remedy="Add some bends in the TOML.")


def _locate(lap: Lap, distance: float) -> tuple[int, float]:
    """The section at a distance, and the share of it that lies behind."""
    index = lap.course.section_at(distance)
    along = distance % lap.course.length - lap.course.starts[index]
    return index, along / lap.shaped.sections[index].length


def _part(lap: Lap, index: int, start: float, end: float) -> Section:
    """The part of a section between two shares of it, with the hills that it has there."""
    section = lap.shaped.sections[index]
    count = max(1, round(max(len(section.climbs), len(section.heights)) * (end - start)))
    shares = [start + (end - start) * step / count for step in range(count + 1)]
    first = lap.course.starts[index]
    levels = [round(lap.course.height(first + section.length * at * 0.999999), 2) for at in shares]
    part = replace(
        section,
        straight=section.straight * (end - start),
        angle=section.angle * (end - start),
        climbs=tuple(round(b - a, 2) for a, b in pairwise(levels)) if section.climbs else (),
        heights=tuple(levels[:-1]) if section.heights[1:] else () if start else section.heights,
    )
    if not start:
        return part
    overrides = _continued(part.overrides)
    return replace(part, name="", auto=part.auto & {"climb"}, overrides=overrides, place=Place())


def _continued(overrides: Overrides) -> Overrides:
    """Those that hold all along a section, and so for the second half of a split."""
    return replace(overrides, line=(), braking=None, boards=None, signs=None)


def _insert(lap: Lap, distance: float, new: list[Section]) -> Edited:
    index, share = _locate(lap, distance)
    host = lap.shaped.sections[index]
    # A straight gives up the room that they need. A bend keeps all its turn.
    room = 0.0 if host.is_bend else min(0.8, abs(travel(new).at) / host.length)
    start = min(max(share - room / 2, 0.1), 0.9 - room)
    parts = [_part(lap, index, 0, start), *new, _part(lap, index, start + room, 1)]
    if lost := round(host.climb - parts[0].climb - parts[-1].climb, 2):
        metres = sum(section.length for section in new)
        parts[1:-1] = [replace(s, climbs=(round(lost * s.length / metres, 2),)) for s in new]
    parts[1:-1] = [replace(section, width=host.width) for section in parts[1:-1]]
    places = range(index + 1, index + 1 + len(new))
    held = frozenset((place, key) for place in places for key in ("straight", "angle", "radius"))
    change = Alteration(_with_sections(lap.shaped, index, 1, parts), index, len(parts), held)
    return Edited(_rejoined(lap, change, 1), places[len(new) // 2])


def _with_sections(track: Track, first: int, count: int, new: Sequence[Section]) -> Track:
    return replace(
        track, sections=(*track.sections[:first], *new, *track.sections[first + count :])
    )


def _rejoined(lap: Lap, change: Alteration, replaced: int) -> Track:
    """Fit a change, which takes the place of `replaced` sections, into the rest of the lap."""
    first, last = change.first, change.first + replaced
    start, end = (Placement.of(lap.course.joints[index]) for index in (first, last))
    if lap.gap is not None:  # Take up what rounding has left, so that it never adds up
        slip = travel([*lap.shaped.sections[last:], *lap.shaped.sections[:last]])
        end = end.then(Placement(slip.at, math.remainder(slip.heading, math.tau)).inverse())
    track = rejoin(change, start, end)
    if track is None:
        raise HairpinError(
            "the sections near it cannot give that much",
            remedy="Go less far, or split a straight or add a bend near it first.",
        )
    return _with_start_kept(lap, track)


def _with_start_kept(lap: Lap, track: Track) -> Track:
    """With the start line as near as it can be to where it was on the ground."""
    old, new = lap.course, Course(track)
    line = Placement.of(old.pose(old.start_line))
    places = []
    for section, start, joint in zip(track.sections, new.starts, new.joints, strict=False):
        seen = Placement.of(joint).inverse().then(line)
        if math.cos(seen.heading) > -0.5 or section.is_bend:
            along = _nearest_along(section, seen.at)
            pose = joint.advanced(along, section.curvature)
            # The bearing tells the two roads apart where a figure of eight crosses.
            askew = 1 - math.cos(pose.heading - line.heading)
            places.append((abs(Placement.of(pose).at - line.at) + 20 * askew, start + along))
    distance = min(places, default=(0.0, old.start_line))[1]
    if abs(distance - new.start_line) < _SAME_LINE:
        return track
    return replace(track, start_line=round(distance, 1))


def _nearest_along(section: Section, point: complex) -> float:
    """Metres along a section, which starts at 0 heading north, to its nearest to a point."""
    if not section.is_bend:
        return min(max(point.real, 0.0), section.length)
    middle = section.length / 2
    turn = cmath.phase(
        (1 + 1j * section.curvature * point) / cmath.rect(1, middle * section.curvature)
    )
    return min(max(middle + turn / section.curvature, 0.0), section.length)
