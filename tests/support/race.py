"""The race program, circuits at the limits of what it accepts, and its state by name."""

import math
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from hairpin.beeb.emulator.cpu import Cpu
from hairpin.build.settings import BuildSettings
from hairpin.game.drivers import CLASSES
from hairpin.game.models.fixed_point import signed_word
from hairpin.game.race import build_race
from hairpin.locations import TRACKS_FOLDER
from hairpin.track.course import limits
from hairpin.track.engine.compiler import compile_track
from hairpin.track.model import Section, Track
from hairpin.track.units import FULL_TURN, UNITS_PER_METRE
from support.compiling import compile_file
from support.laps import lap, oval

CARS = 20
PLAYER = 0
TICKS_A_SECOND = 25


def _chicanes(width):
    """Bends as tight as the width allows, both ways and back to back."""
    radius = limits.tightest_radius(width)
    wiggle = [Section(angle=angle, radius=radius) for angle in (-90.0, 180.0, -90.0)]
    side = (Section(straight=190.0), *wiggle, Section(straight=50.0))
    turn = Section(angle=90.0, radius=radius)
    half = (*side, turn, Section(straight=45.0), turn)
    return lap(*half, *half, width=width)


def _hills():
    rise = 100 * limits.MAX_GRADIENT * 0.65  # The steepest part is half as much again as the mean.
    return lap(
        Section(straight=130.0),
        Section(straight=200.0, climbs=(rise, -rise)),
        Section(angle=-180.0, radius=32.0, climbs=(rise,)),
        Section(straight=330.0, climbs=(-1.1 * rise, 1.1 * rise, -rise)),
        Section(angle=-180.0, radius=32.0),
    )


def _waisted():
    """From the widest road to the narrowest and back, on straights and in a bend."""
    wide, narrow = limits.MAX_WIDTH, limits.MIN_WIDTH
    return lap(
        Section(straight=150.0),
        Section(straight=110.0, width=narrow),
        Section(angle=180.0, radius=45.0, width=wide),
        Section(straight=140.0, width=wide),
        Section(straight=120.0, width=8.0),
        Section(angle=180.0, radius=45.0),
    )


def _winding(wiggles, straight):
    """Two long sides of esses, with hills and changes of width. It has 8 sections a wiggle."""
    side = [Section(straight=200.0)]
    for index in range(wiggles):
        radius, rise = 30.0 + 7 * (index % 5), straight / 12 * (1 if index < wiggles / 2 else -1)
        side += [Section(angle=angle, radius=radius) for angle in (-40.0, 80.0, -40.0)]
        side.append(Section(straight=straight, climbs=(rise,), width=9.0 + 3 * (index // 9 % 2)))
    side.append(Section(angle=180.0, radius=90.0))
    return lap(*side, *side)


_INVENTED = {
    "oval": lambda: oval(straight=200.0, radius=35.0, width=13.0),
    "runway": lambda: oval(straight=4400.0, radius=90.0, width=13.0),
    "narrowest": lambda: _chicanes(limits.MIN_WIDTH),
    "widest": lambda: _chicanes(limits.MAX_WIDTH),
    "steepest": _hills,
    "waisted": _waisted,
    "winding": lambda: _winding(34, 20.0),
    "epic": lambda: _winding(42, 116.0),
}
EXTREME_CIRCUITS = ("narrowest", "widest", "steepest", "waisted", "runway")


def long(*values):
    """Parameters that are left out of the default run."""
    return [pytest.param(value, marks=pytest.mark.long) for value in values]


@cache
def circuit(name):
    """One of the circuits above, a bundled one or a Track, compiled."""
    if isinstance(name, Track):
        return compile_track(name)
    if name in _INVENTED:
        return compile_track(_INVENTED[name]())
    return compile_file(TRACKS_FOLDER / f"{name}.toml")


def race_program(projection="fast", without=(), program="RACE", overrides=None):
    return _race_program(projection, without, program, overrides)


@cache
def _race_program(projection, without, program, overrides):
    with tempfile.TemporaryDirectory() as folder:
        settings = BuildSettings(Path(folder), overrides=overrides)
        return build_race(projection, settings, program=program, without=without)


class Session(NamedTuple):
    """What the front end tells the race program."""

    mode: str = "PRACTICE"
    laps: int = 3
    automatic: bool = True
    joystick: bool = False
    wings: tuple[int, int] = (20, 20)
    paces: tuple[int, ...] = CLASSES[0].paces
    grid: tuple[int, ...] = (*range(1, CARS), PLAYER)
    practice_at: int = 0xFFFF
    assist: bool = False
    seed: int = 0
    record: int = 0xFFFF
    scenery: bool | None = None
    """The View setting. By default a race shows everything, and TRIAL is fast."""
    shows_ghost: bool = False
    ghost: bytes = b""

    def stores(self, symbols):
        """The bytes to put at each address."""
        fields = {
            "sessionMode": [symbols[f"MODE_{self.mode}"]],
            "sessionLaps": [self.laps],
            "sessionAutoGears": [255 * self.automatic],
            "sessionJoystick": [255 * self.joystick],
            "sessionMute": [0],
            "sessionAssist": [255 * self.assist],
            "sessionSeed": [self.seed],
            "sessionFrontWing": self.wings,
            "sessionRecord": self.record.to_bytes(2, "little"),
            "sessionScenery": [
                255 * (not symbols["HAS_FIFTY"] if self.scenery is None else self.scenery)
            ],
            "sessionGhost": [255 * self.shows_ghost],
            "ghostData": self.ghost,
            "sessionPace": self.paces,
            "sessionOrder": self.grid,
            "practiceStart": self.practice_at.to_bytes(2, "little"),
        }
        return [(symbols[name], bytes(values)) for name, values in fields.items() if values]


class ExactRoad:
    """A compiled track in exact maths. Points on the ground are x + zi, in world units."""

    def __init__(self, track):
        self.track = track
        cursors = list(track.walk())[:-1]
        self.centres = [complex(cursor.x, cursor.z) / 256 for cursor in cursors]
        self.heights = [cursor.y / 256 for cursor in cursors]
        # A segment is a chord of its section's arc, whose tangent is half a turn behind it.
        turns = [section.turn for section in track.sections for _ in range(section.size)]
        self.headings = [at.heading - turn / 2 for at, turn in zip(cursors, turns, strict=True)]

    def heading(self, segment):
        return self.headings[segment % len(self.headings)]

    def tangent(self, segment):
        angle = self.heading(segment) / FULL_TURN * math.tau
        return complex(math.sin(angle), math.cos(angle))

    def centre(self, segment):
        return self.centres[segment % len(self.centres)]

    def height(self, place):
        segment, share = divmod(place, 1)
        here, there = (self.heights[(int(segment) + i) % len(self.heights)] for i in (0, 1))
        return here + share * (there - here)

    def point(self, place, line=128):
        """Where a car is at a fractional segment and a racing line."""
        segment, share = divmod(place, 1)
        left = 1j * (line - 128) / 128
        here, there = (
            self.centre(s)
            + left * self.track.half_width_at(s % len(self.centres)) * self.tangent(s)
            for s in (int(segment), int(segment) + 1)
        )
        return here + share * (there - here)


def bearing(offset):
    """Of a line on the ground, in 65,536ths of a circle clockwise from north."""
    return math.atan2(offset.real, offset.imag) / math.tau * FULL_TURN


def wrapped(offset):
    """The world wraps at 16 bits, so only differences of place mean anything."""
    return complex(signed_word(offset.real), signed_word(offset.imag))


def metres(offset):
    return abs(wrapped(offset)) / UNITS_PER_METRE


class RaceState(Cpu):
    """The race program's memory, whether live in py65 or copied from an emulator."""

    def __init__(self, symbols, track):
        super().__init__(symbols, fill=0xA5)
        self.track = track

    def __getitem__(self, name):
        return self.peek(name)

    def array(self, name, length=CARS):
        return [self.peek(name, index) for index in range(length)]

    def segment(self, car=PLAYER):
        return self.peek("objectSegmentLo", car) | self.peek("objectSegmentHi", car) << 8

    def place(self, car=PLAYER):
        """Segments from the start line."""
        return self.segment(car) + self.peek("carProgress", car) / 256

    def raced(self, car=PLAYER):
        """Segments since the start, and so negative on the grid."""
        return (self.peek("carLap", car) - 1) * self.track.length + self.place(car)

    def gap(self, car, other):
        """Segments by which `other` is ahead of `car` on the road, the shorter way round."""
        half = self.track.length / 2
        return (self.place(other) - self.place(car) + half) % self.track.length - half

    @property
    def camera(self):
        return complex(self.peek("cameraX", size=2), self.peek("cameraZ", size=2))

    @property
    def heading(self):
        return self.peek("heading", size=2)

    @property
    def speed(self):
        """In mph, and negative in reverse."""
        return self.peek("forwardSpeed", size=2, signed=True) / 128
