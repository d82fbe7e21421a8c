"""Plays the real game in an emulator: its menus, its controls and its state.

Addresses are the same in all four releases.
"""

from typing import NamedTuple

import numpy as np

from hairpin.beeb.emulator.machine import FIELD, SECOND, Machine, NotReachedError
from hairpin.revs import game_memory
from hairpin.revs.game_memory import BUFFER_SEGMENTS, FRONT_OBJECT
from hairpin.revs.layouts.track_file import CAR_COUNT, RECORD_BYTES
from hairpin.revs.road import Integers, RevsRoad

FRAME_TOP = 0x1701
"""The driving loop passes here once for each picture."""
FIRST_MENU = "COMPETITION"
FULL_LOCK = 145 * 256
NEUTRAL, FIRST_GEAR, TOP_GEAR = 1, 2, 6
STARTER, THROTTLE, BRAKE, GEAR_UP, GEAR_DOWN = "T", "S", "A", "Q", "TAB"
HOLD_WHEEL = ("L", ";")
"""With both steering keys down, the game leaves the wheel where `steer` puts it."""

_LONGEST_FRAME = 10 * SECOND
"""A crash pauses the game for about three."""
_WINGS = "40\n40\n "
_FIRST_POINT_BESIDE = 18
_HEADING, _STEERING_LOW, _STEERING_HIGH = 0x0A, 0x62A2, 0x62A5
_GRASS = 0xFF
_LAPS, _SPEEDS, _PLACES = 0x04B4, 0x0150, 0x0178
_BEST_MINUTES, _BEST_SECONDS, _BEST_HUNDREDTHS = 0x06D0, 0x06B8, 0x06A0
_BUFFER_LOW, _BUFFER_HIGH = 0x0900, 0x0A00
_BYTES = {
    "heading_low": _HEADING,
    "heading_high": _HEADING + 1,
    "x_low": 0x6280,
    "x_high": 0x6283,
    "z_low": 0x6282,
    "z_high": 0x6285,
    "speed_low": 0x2E,
    "speed_high": 0x63,
    "front_slot": game_memory.FRONT_SLOT,
    "horizon_point": game_memory.HORIZON_POINT,
    "facing": game_memory.FACING,
    "revs": 0x3C,
    "gear": 0x40,
    "engine": 0x61,
    "race": 0x6C,
    "lights": 0x6D,
    "player": 0x6F,
    "left_surface": 0x713D,
    "right_surface": 0x7205,
}
_CAR_TABLES = (game_memory.OBJECT_SECTIONS, game_memory.OBJECT_OFFSETS, _LAPS, _SPEEDS, _PLACES)
_EACH_FRAME = (*_BYTES.values(), *(t + car for t in _CAR_TABLES for car in range(FRONT_OBJECT + 1)))


class Cars(NamedTuple):
    """A value for each car, the player's included."""

    sections: Integers
    offsets: Integers
    """Segments into the section."""
    crossings: Integers
    """Of the start line. The first comes just after the start of a race."""
    speeds: Integers
    places: Integers


class GameState(NamedTuple):
    """The game's state as it starts on a picture. Lengths are in world units."""

    cycle: int
    x: int
    z: int
    heading: float
    """Radians clockwise from +z."""
    speed: float
    """Units a frame."""
    revs: int
    gear: int
    engine_on: bool
    is_race: bool
    held_by_lights: bool
    facing_backwards: bool
    drew_road: bool
    """False if the last picture's horizon was a point beside the car, which leaves no road."""
    on_grass: bool
    """Whether the last picture has grass at either of the two places that the tyres feel."""
    player: int
    cars: Cars
    front: tuple[int, int]
    """The section of the furthest segment in the buffer, and its place in that section."""
    front_slot: int

    def segments(self, road: RevsRoad) -> Integers:
        """The segment that the game takes each car to be in."""
        return road.firsts[self.cars.sections] + self.cars.offsets


def start_practice(machine: Machine) -> None:
    """From booting, or the game's first menu, to the first frame of practice."""
    _answer(machine, FIRST_MENU, "1 ")
    _leave_the_pits(machine)


def start_race(machine: Machine) -> None:
    """From booting, or the game's first menu, to the back of a five-lap Novice race's grid."""
    _answer(machine, FIRST_MENU, "2 ")
    _answer(machine, "CLASS OF RACE", "1 ")
    _answer(machine, "DURATION", "1 ")
    _answer(machine, "NAME OF DRIVER", "A\n")
    _leave_the_pits(machine)
    machine.press("SHIFT", "F7", hold=15 * FIELD)  # Retire from qualifying without a time
    _answer(machine, "ENTER ANOTHER", "2 ", limit=120 * SECOND)
    _answer(machine, "STANDARD OF RACE", " ")
    _answer(machine, "GRID", " ")
    _answer(machine, "NUMBER OF LAPS", "1 ")
    _answer(machine, "DRIVER", " ")
    _leave_the_pits(machine)


def _answer(machine: Machine, prompt: str, keys: str, limit: int = 30 * SECOND) -> None:
    machine.run_to_text(prompt, limit)
    machine.run(15 * FIELD)  # The rest of the page must be printed before a key counts.
    machine.type(keys)


def _leave_the_pits(machine: Machine) -> None:
    _answer(machine, "WING SETTINGS", _WINGS)
    machine.run_to(FRAME_TOP)


def next_frame(machine: Machine) -> GameState:
    """Run to the top of the driving loop."""
    hits = machine.trace([FRAME_TOP], _LONGEST_FRAME, peek=_EACH_FRAME, max_hits=1)
    if not hits:
        raise NotReachedError(f"the game has stopped drawing, and is at &{machine.pc:04X}")
    memory = hits[0].memory
    byte = dict(zip(_BYTES, memory, strict=False))
    tables = np.array(list(memory[len(_BYTES) :])).reshape(len(_CAR_TABLES), -1)
    tables[0] //= RECORD_BYTES

    def word(name: str) -> int:
        return byte[f"{name}_high"] << 8 | byte[f"{name}_low"]

    return GameState(
        cycle=hits[0].cycle,
        x=word("x"),
        z=word("z"),
        heading=word("heading") * 2 * np.pi / 0x10000,
        speed=word("speed") / 128,
        revs=byte["revs"],
        gear=byte["gear"],
        engine_on=byte["engine"] != 0,
        is_race=byte["race"] >= 0x80,
        held_by_lights=byte["lights"] >= 0x80,
        facing_backwards=byte["facing"] >= 0x80,
        drew_road=byte["horizon_point"] < _FIRST_POINT_BESIDE,
        on_grass=_GRASS in (byte["left_surface"], byte["right_surface"]),
        player=byte["player"],
        cars=Cars(*tables[:, :CAR_COUNT]),
        front=(int(tables[0, FRONT_OBJECT]), int(tables[1, FRONT_OBJECT])),
        front_slot=byte["front_slot"] // 3,
    )


def segment_buffer(machine: Machine, frame: GameState) -> Integers:
    """The buffer from its front, in rows as in `RevsRoad.edges`, as unsigned 16-bit numbers."""
    low, high = (
        np.array(list(machine.peek(page, 6 * BUFFER_SEGMENTS)))
        for page in (_BUFFER_LOW, _BUFFER_HIGH)
    )
    right, left = (high << 8 | low).reshape(2, BUFFER_SEGMENTS, 3)
    return np.asarray(
        np.hstack([right, left[:, ::2]])[frame.front_slot - np.arange(BUFFER_SEGMENTS)]
    )


def best_laps(machine: Machine) -> list[float]:
    """Each car's best lap in seconds. One with no lap yet has ten minutes or so."""
    columns = (machine.peek(t, CAR_COUNT) for t in (_BEST_MINUTES, _BEST_SECONDS, _BEST_HUNDREDTHS))
    digits = ([int(f"{byte:x}") for byte in time] for time in zip(*columns, strict=True))
    return [60 * minutes + seconds + hundredths / 100 for minutes, seconds, hundredths in digits]


def steer(machine: Machine, lock: float) -> None:
    """Set the wheel as a joystick would, from -1 (full left) to 1."""
    amount = round(min(1.0, abs(lock)) * FULL_LOCK)
    machine.poke(_STEERING_LOW, bytes([amount & 0xFE | (lock < 0)]))
    machine.poke(_STEERING_HIGH, bytes([amount >> 8]))


def turn_round(machine: Machine) -> None:
    """Spin the player's standing car to face the other way."""
    machine.poke(_HEADING + 1, bytes([machine.byte(_HEADING + 1) ^ 0x80]))


def hold_back_rivals(machine: Machine, frame: GameState, speed: int) -> None:
    """Slow each computer car that is going faster than `speed`, in the units of `Cars.speeds`."""
    for car in np.flatnonzero(frame.cars.speeds > speed).tolist():
        if car != frame.player:
            machine.poke(_SPEEDS + car, bytes([speed]))
