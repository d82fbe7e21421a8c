"""Drives the player's car along the middle of the road, at a pace that leaves grip to spare."""

import math

import numpy as np

from hairpin.beeb.emulator.machine import Machine
from hairpin.revs.guide import SPEED_UNITS
from hairpin.revs.play import session
from hairpin.revs.play.session import GameState
from hairpin.revs.road import Floats, RevsRoad, lengths_of, running_total, wrapped
from hairpin.track.units import SEGMENT_UNITS

# Lengths are in world units, and time is in frames.
_TOP_SPEED = 190.0
_CORNERING = 3.4
_BRAKING = 2.0
_NEAREST_AIM, _AIM_FRAMES = 190.0, 4.5
_LOCK_PER_CURVATURE = 130.0
_CHANGE_UP_REVS, _CHANGE_DOWN_REVS = 88, 52
_FOLLOWING_SEGMENTS = 10
_SEARCH = np.arange(-6, 7)


class Autopilot:
    """Call `drive` once a frame. It knows the road from our model, not from the game."""

    def __init__(
        self, machine: Machine, road: RevsRoad, frame: GameState, *, backwards: bool = False
    ) -> None:
        self._road = road
        self._machine = machine
        self._order = np.arange(road.length)[:: -1 if backwards else 1]
        self._points = road.middle[self._order]
        self._steps = np.roll(self._points, -1, axis=0) - self._points
        self._along = running_total(lengths_of(self._steps))
        self._speeds = _safe_speeds(self._steps)
        self._index = int(self._order[frame.segments(road)[frame.player]])
        self._keys: set[str] = set()
        self.travelled = 0
        """Segments, in the direction of travel."""
        self.off_centre = 0.0
        self.following = _FOLLOWING_SEGMENTS
        """Segments to leave to the car ahead."""

    @property
    def segment(self) -> int:
        """The segment that the car is really in."""
        return int(self._order[self._index])

    def drive(self, frame: GameState) -> None:
        """Set the controls for the coming frame."""
        place, distance = self._locate(frame)
        session.steer(self._machine, self._lock(frame, place, distance))
        keys = {*session.HOLD_WHEEL, *self._pedals_and_gears(frame)}
        self._machine.key_up(*sorted(self._keys - keys))
        self._machine.key_down(*sorted(keys - self._keys))
        self._keys = keys

    def _locate(self, frame: GameState) -> tuple[Floats, float]:
        """The car's unwrapped place, and its distance round the lap."""
        near = np.rint(self._points[self._index]).astype(np.int64)
        place = (near + wrapped(np.array([frame.x, frame.z]) - near)).astype(float)
        indices = (self._index + _SEARCH) % len(self._points)
        offsets, steps = place - self._points[indices], self._steps[indices]
        shares = np.clip((offsets * steps).sum(axis=1) / (steps**2).sum(axis=1), 0, 1)
        misses = lengths_of(offsets - shares[:, None] * steps)
        best = int(misses.argmin())
        self.travelled += int(_SEARCH[best])
        self._index, self.off_centre = int(indices[best]), float(misses[best])
        return place, self._along[self._index] + shares[best] * math.hypot(*steps[best])

    def _lock(self, frame: GameState, place: Floats, distance: float) -> float:
        """Pure pursuit of a point on the road ahead."""
        aim = distance + max(_NEAREST_AIM, _AIM_FRAMES * frame.speed)
        x, z = (
            np.interp(aim, self._along[:-1], axis, period=self._along[-1]) - here
            for axis, here in zip(self._points.T, place, strict=True)
        )
        curvature = 2 * math.sin(math.atan2(x, z) - frame.heading) / math.hypot(x, z)
        return _LOCK_PER_CURVATURE * curvature

    def _pedals_and_gears(self, frame: GameState) -> list[str]:
        if not frame.engine_on:
            in_gear = frame.gear != session.NEUTRAL
            return self._change(session.GEAR_DOWN) if in_gear else [session.STARTER]
        if frame.held_by_lights:
            return []
        ahead = self._speeds.take(self._index + np.arange(3), mode="wrap")
        wanted = min(float(ahead.min()), self._speed_in_traffic(frame))
        if frame.speed < wanted:
            pedals = [session.THROTTLE]
        else:
            pedals = [session.BRAKE] if frame.speed > wanted + 2 * _BRAKING else []
        if frame.gear == session.NEUTRAL or (
            frame.revs > _CHANGE_UP_REVS and frame.gear < session.TOP_GEAR and frame.speed > 40
        ):
            return pedals + self._change(session.GEAR_UP)
        if frame.revs < _CHANGE_DOWN_REVS and frame.gear > session.FIRST_GEAR:
            return pedals + self._change(session.GEAR_DOWN)
        return pedals

    def _speed_in_traffic(self, frame: GameState) -> float:
        """Follow the car ahead, as contact would say nothing about the track."""
        gaps = (frame.segments(self._road) - self.segment) % self._road.length
        room = SEGMENT_UNITS * (gaps - self.following)
        theirs = frame.cars.speeds * SEGMENT_UNITS / SPEED_UNITS
        squares = np.delete(theirs**2 + 2 * _BRAKING * room, frame.player)
        return math.sqrt(max(0, squares.min())) if frame.is_race else _TOP_SPEED

    def _change(self, key: str) -> list[str]:
        """The gear lever must be let go between changes."""
        return [] if self._keys & {session.GEAR_UP, session.GEAR_DOWN} else [key]


def _safe_speeds(steps: Floats) -> Floats:
    """For each segment, a speed that its bend and all that follows will allow."""
    lengths = lengths_of(steps)
    headings = np.arctan2(*steps.T)
    turns = (np.roll(headings, -2) - np.roll(headings, 2) + np.pi) % math.tau - np.pi
    spans = sum(np.roll(lengths, shift) for shift in range(-1, 3))
    speeds = np.minimum(_TOP_SPEED, np.sqrt(_CORNERING * spans / (np.abs(turns) + 1e-9)))
    for index in 2 * list(reversed(range(len(speeds)))):
        onward = speeds[(index + 1) % len(speeds)]
        speeds[index] = min(speeds[index], math.sqrt(onward**2 + 2 * _BRAKING * lengths[index]))
    return np.asarray(speeds)
