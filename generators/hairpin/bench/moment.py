"""A race as it stands when a picture has just been listed, in floating point."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from hairpin.beeb.emulator.machine import Machine
from hairpin.game.models.fixed_point import signed_word
from hairpin.track.units import FULL_TURN

VIEW_PIXELS = 160
_PIXEL = FULL_TURN / 1024
_RAM = 0x8000


class Point(NamedTuple):
    """From the camera, in world units."""

    x: float
    z: float
    y: float

    def towards(self, other: "Point", share: float) -> "Point":
        return Point(*(a + share * (b - a) for a, b in zip(self, other, strict=True)))

    @property
    def pitch(self) -> float:
        """In lines above the horizontal."""
        return 32 * self.y / max(1.0, math.hypot(self.x, self.z))


class Moment:
    """A copy of the race's variables. Places ahead are in segments from the start of the
    player's, and places across are racing lines, which may lie beyond either edge."""

    def __init__(self, bbc: Machine, symbols: Mapping[str, int], lap: int) -> None:
        self.symbols, self.lap = symbols, lap
        self._memory = bytearray(_RAM)
        for start, end in ((0, symbols["RACE_ADDRESS"]), (symbols["outerLeft"], _RAM)):
            self._memory[start:end] = bbc.peek(start, end - start)
        self._axes = [
            (symbols[f"point{axis}Lo"], symbols[f"point{axis}Hi"], self.word(f"camera{axis}"))
            for axis in "XZY"
        ]

    def byte(self, name: str, index: int = 0) -> int:
        return self._memory[self.symbols[name] + index]

    def word(self, name: str) -> int:
        return self.byte(name) | self.byte(name, 1) << 8

    def segment(self, car: int) -> int:
        return self.byte("objectSegmentLo", car) | self.byte("objectSegmentHi", car) << 8

    @property
    def here(self) -> float:
        return self.byte("carProgress") / 256

    def rivals(self) -> list[tuple[float, int]]:
        """Each one's segments ahead of the player, the shorter way round, and its car, in order."""

        def gap(car: int) -> float:
            ahead = self.segment(car) + self.byte("carProgress", car) / 256
            return (ahead - self.segment(0) - self.here + self.lap / 2) % self.lap - self.lap / 2

        return sorted((gap(car), car) for car in range(1, self.byte("lastCar") + 1))

    def slot(self, ahead: int) -> int:
        return (self.byte("playerSlot") + ahead) % self.symbols["RING_SLOTS"]

    def corner(self, ahead: int, *, is_left: bool = False) -> Point:
        """A point on the edge of the road."""
        slot = self.slot(ahead)
        index = slot + is_left * self.symbols["LEFT_EDGE"]
        return Point(*map(self._offset, self._axes, (index, index, slot)))

    def _offset(self, axis: tuple[int, int, int], index: int) -> int:
        low, high, camera = axis
        return signed_word((self._memory[low + index] | self._memory[high + index] << 8) - camera)

    def point(self, ahead: float, line: float) -> Point:
        near, far = (
            self.corner(whole).towards(self.corner(whole, is_left=True), line / 256)
            for whole in (math.floor(ahead), math.floor(ahead) + 1)
        )
        return near.towards(far, ahead % 1)

    def angle(self, point: Point) -> int:
        """To the right of the heading, in 65,536ths of a circle."""
        yaw = round(math.atan2(point.x, point.z) / math.tau * FULL_TURN)
        return signed_word(yaw - self.word("heading"))

    def pixel(self, point: Point) -> float:
        return VIEW_PIXELS / 2 + self.angle(point) / _PIXEL
