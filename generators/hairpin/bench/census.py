"""What a picture ought to hold, worked out from the track and the cars, and what it does hold.

A thing is due if its middle is in the view's 56 degrees, within the engine's draw distance and
not behind a crest. It is drawn if the sprite list has that car, or that shape at that place.
Distances are along the track, and only pictures that face along it are counted.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from hairpin.bench.moment import VIEW_PIXELS, Moment
from hairpin.game.graphics.scenery import KINDS
from hairpin.game.roadside import roadside_by_segment, scenery_for
from hairpin.track.course.limits import KNOT_SEGMENTS
from hairpin.track.engine.compiled import CompiledTrack
from hairpin.track.units import SEGMENT_METRES

NEAR_METRES = 30
FEWEST_CARS = 6
_ALONGSIDE = 0.6
"""Segments within which a car is beside the player, and not in front."""
_LEVEL = 0.05
"""Segments within which either of two cars may count as the nearer."""
_LAG_PIXELS = 28
"""How far scenery may be from its true place, as one projection serves up to four pictures."""
_SCENERY_REACH = range(2, 32)
_CAR_LINES = 46
"""The height of a car one segment away."""
_UNDER_THE_BEAM = 4
"""Segments within which it is above the view."""
_ON_THE_EDGE = 0x80


@dataclass(frozen=True)
class Census:
    """Totals over some pictures."""

    pictures: int = 0
    cars_due: int = 0
    cars_drawn: int = 0
    near_cars_due: int = 0
    """Those that must be drawn: within NEAR_METRES, or with fewer than FEWEST_CARS nearer."""
    near_cars_drawn: int = 0
    scenery_due: int = 0
    """With the gantry's posts and beam, and without what the Smooth view turns to posts."""
    scenery_drawn: int = 0

    def __add__(self, other: "Census") -> "Census":
        return Census(**{name: count + vars(other)[name] for name, count in vars(self).items()})

    @property
    def missing(self) -> int:
        return self.near_cars_due - self.near_cars_drawn + self.scenery_due - self.scenery_drawn


class _Sprite(NamedTuple):
    shape: int
    pixel: int
    look: int


class CensusTaker:
    def __init__(self, track: CompiledTrack, *, is_smooth: bool) -> None:
        self._track, self._is_smooth = track, is_smooth
        self._scenery = scenery_for(track)
        self._left, self._right = roadside_by_segment(track, self._scenery)

    def count(self, now: Moment) -> Census:
        if now.byte("backwards"):
            return Census()
        sprites = [
            _Sprite(
                now.byte("spriteShape", index),
                now.byte("spriteX", index) - now.symbols["VIEW_LEFT"],
                now.byte("spriteLook", index),
            )
            for index in range(now.byte("spriteCount"))
        ]
        return Census(pictures=1) + _count_cars(now, sprites) + self._count_scenery(now, sprites)

    def _count_scenery(self, now: Moment, sprites: list[_Sprite]) -> Census:
        found = []
        for ahead in _SCENERY_REACH:
            for shape, line in self._standing(now, (now.segment(0) + ahead) % now.lap):
                pixel = now.pixel(now.point(ahead, line))
                if 0 <= pixel < VIEW_PIXELS and ahead < now.byte("viewReach"):
                    found.append(
                        any(
                            s.shape == shape and abs(s.pixel - pixel) < _LAG_PIXELS for s in sprites
                        )
                    )
        return Census(scenery_due=len(found), scenery_drawn=sum(found))

    def _standing(self, now: Moment, segment: int) -> list[tuple[int, float]]:
        """The shapes at a segment, and their racing lines."""
        if segment == 0:
            post, beam = now.symbols["SHAPE_GANTRY_POST"], now.symbols["SHAPE_GANTRY_BEAM"]
            ahead = -now.segment(0) % now.lap
            is_faced = all(0 <= now.pixel(now.point(ahead, x)) < VIEW_PIXELS for x in (0, 256))
            return [(post, 0), (post, 256), *[(beam, 128)] * (is_faced and ahead > _UNDER_THE_BEAM)]
        if now.lap - segment < KNOT_SEGMENTS:
            return []  # A knot has room for one thing, and the gantry takes this one's.
        knot, within = divmod(segment, KNOT_SEGMENTS)
        is_left = knot % 2
        kind = KINDS.index((self._left if is_left else self._right)[segment])
        if within or self._track.boards[segment] or self._is_smooth or kind <= KINDS.index("posts"):
            return []
        first = self._scenery.first_records[kind]
        halvings = self._scenery.records[first].style
        back = 0 if halvings == _ON_THE_EDGE else 256 >> halvings
        shape = now.symbols["IS_SHAPE"] + now.symbols["FIRST_SCENERY"] + first
        return [(shape, 256 + back if is_left else -back)]


class _Rival(NamedTuple):
    gap: float
    car: int
    is_due: bool


def _count_cars(now: Moment, sprites: list[_Sprite]) -> Census:
    rivals = list(_rivals_ahead(now))
    on_road, car_bits = now.symbols["ON_ROAD"], now.symbols["MIRRORED"] - 1
    cars = {sprite.look & car_bits for sprite in sprites if sprite.look & on_road}
    drawn = {rival for rival in rivals if rival.car in cars}
    due = [rival for rival in rivals if rival.is_due]
    near = [
        rival
        for rival in due
        if rival.gap * SEGMENT_METRES <= NEAR_METRES
        or sum(other.gap < rival.gap + _LEVEL for other in drawn - {rival}) < FEWEST_CARS
    ]
    return Census(0, len(due), len(drawn & {*due}), len(near), len(drawn & {*near}))


def _rivals_ahead(now: Moment) -> Iterator[_Rival]:
    crests = _crests(now)
    for gap, car in now.rivals():
        ahead = gap + now.here
        if gap > 0 and ahead < now.byte("viewReach") - 2:
            point = now.point(ahead, now.byte("carRacingLine", car))
            pixel, crest = now.pixel(point), crests[int(ahead)]
            is_hidden = point.pitch < crest and point.pitch + _CAR_LINES / ahead < crest + 1
            is_due = gap > _ALONGSIDE and 0 <= pixel < VIEW_PIXELS and not is_hidden
            yield _Rival(gap, car, is_due)


def _crests(now: Moment) -> list[float]:
    """For each segment ahead, the highest pitch of the road that is nearer."""
    pitches = (now.corner(ahead).pitch for ahead in range(2, now.byte("viewReach")))
    return [-math.inf] * 2 + list(accumulate(pitches, max, initial=-math.inf))
