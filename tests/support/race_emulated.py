"""The race on a real disc in an emulator: starting it, driving it and reading its screen."""

import contextlib
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from hairpin.beeb.emulator.machine import FIELD, SECOND
from hairpin.build.settings import BuildSettings
from hairpin.game.disc import DiscOptions, assemble_disc
from hairpin.game.models.fixed_point import signed_word
from support.emulators import booted
from support.race import ExactRoad, RaceState, bearing, circuit, race_program, wrapped
from support.race_screen import read_news, read_text

THROTTLE, BRAKE, LEFT, RIGHT = "S", "A", "L", ";"
COLOURS = {
    (0, 0, 0): ".",
    (255, 0, 0): "R",
    (255, 255, 255): "W",
    (0, 255, 0): "G",
    (0, 0, 255): "B",
    (0, 255, 255): "C",
    (255, 255, 0): "Y",
    (255, 0, 255): "M",
}


@cache
def game_disc(name, projection="fast", demo=True, without=()):
    options = DiscOptions(projection=projection, demo=demo)
    with tempfile.TemporaryDirectory() as folder:
        settings = BuildSettings(Path(folder))
        race = race_program(projection, without)
        return assemble_disc(race, [circuit(name)], options, settings).image


@contextlib.contextmanager
def emulated_race(name, session=None, projection="fast", model="b", without=()):
    """Boot a demo disc as far as its first picture, changing the session if one is given."""
    disc = game_disc(name, projection, without=without)
    with booted(disc, model, junk=True) as bbc:
        race = EmulatedRace(bbc, name, projection, without)
        race.start(session)
        yield race


class EmulatedRace:
    def __init__(self, bbc, name, projection="fast", without=()):
        self.bbc = bbc
        self.symbols = race_program(projection, without).symbols
        self.road = ExactRoad(circuit(name))
        self._held = set()
        self._state = RaceState(self.symbols, self.road.track)

    def start(self, session=None):
        """Wait for the front end to launch a race, and for that to set itself up."""
        self.run_to("StartRace", 30)
        for address, data in session.stores(self.symbols) if session else ():
            self.bbc.poke(address, data)
        self.run_to("RaceLoop", 10)

    def set_countdown(self, ticks):
        """Until it runs out, nothing moves."""
        self.bbc.poke(self.symbols["countdown"], bytes([ticks]))

    def run(self, seconds):
        self.bbc.run(round(seconds * SECOND))

    def run_to(self, label, seconds=1):
        return self.bbc.run_to(self.symbols[label], round(seconds * SECOND))

    def __getitem__(self, name):
        return self.bbc.byte(self.symbols[name])

    def word(self, name):
        return self.bbc.word(self.symbols[name])

    def state(self):
        """A copy of all memory, between one tick and the next."""
        self.run_to("phaseErase")
        state = RaceState(self.symbols, self.road.track)
        state.load(0, self.bbc.peek(0, 0x8000))
        return state

    def clear_roadside(self):
        """Take away the scenery, boards and gantry that are in the ring now."""
        self.bbc.poke(self.symbols["markKind"], bytes(self.symbols["MARK_BUCKETS"]))

    def hold(self, *keys):
        """Have exactly these keys down."""
        self.bbc.key_up(*self._held - set(keys))
        self.bbc.key_down(*set(keys) - self._held)
        self._held = set(keys)

    def drive(self, seconds, *, mph=60, line=128, way=1):
        """Follow the road by the keyboard, as a person might. A `way` of -1 is the wrong way."""
        state = self._state
        cars = self.symbols["objTrackSection"]
        for _ in range(round(seconds * SECOND / (4 * FIELD))):
            state.load(0, self.bbc.peek(0, 0x100))
            state.load(cars, self.bbc.peek(cars, 0x200))
            place = state.place()
            aim = self.road.point(place + way * (1.5 + state["mph"] / 24), line)
            error = signed_word(bearing(wrapped(aim - state.camera)) - state.heading)
            error -= 2 * state.peek("spin", size=2, signed=True)
            coming = [int(place + way * step) % self.road.track.length for step in range(5)]
            safe = 0.7 * min(self.road.track.speeds[segment] for segment in coming)
            wish = 15 if abs(error) > 8000 else min(mph, safe)
            keys = [THROTTLE] if state.speed < wish else [BRAKE] if state.speed > wish + 4 else []
            if abs(error) > 400:
                keys.append(RIGHT if error > 0 else LEFT)
            self.hold(*keys)
            self.bbc.run(4 * FIELD)
        self.hold()

    def screen(self):
        """The whole screen as letters for colours, a MODE 5 pixel each, top line first."""
        pixels = np.asarray(self.bbc.screenshot(raw=True))[:, 2::4]
        letters = np.full(pixels.shape[:2], "?")
        for colour, letter in COLOURS.items():
            letters[(pixels == colour).all(axis=2)] = letter
        return letters

    def dashboard(self):
        """Its four rows of writing, read from the screen with the game's font."""
        ink = ~np.isin(self.screen(), [".", "R"])
        rows = sum(self.symbols[name] for name in ("SKY_ROWS", "VIEW_ROWS", "TEXT_ROW"))
        return "\n".join(read_text(ink[y + 1 : y + 7]) for y in range(8 * rows, 8 * rows + 32, 8))

    def news(self):
        """What the banner in the sky says."""
        return read_news(self.view(), self.symbols)

    def view(self):
        """The part of `screen` that shows the road, bottom line first."""
        top = 8 * self.symbols["SKY_ROWS"]
        return self.screen()[top : top + self.symbols["VIEW_LINES"]][::-1]
