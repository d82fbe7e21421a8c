"""Discs whose race is a stand-in, and a player who works their menus."""

import contextlib
import functools
import tempfile
from dataclasses import replace
from pathlib import Path

from hairpin.beeb.disc import disc_image, parse_image
from hairpin.beeb.emulator.machine import SECOND
from hairpin.build.assemble import build_program
from hairpin.build.settings import BuildSettings
from hairpin.game.disc import DiscOptions, assemble_disc, build_game_disc
from hairpin.game.ghost_file import read_ghosts
from hairpin.game.records import NO_TIME, BestLap, pack_times, read_times
from hairpin.locations import TRACKS_FOLDER
from support.compiling import compile_file
from support.emulators import booted
from support.race import circuit as race_circuit

DATA = Path(__file__).parent.parent / "game" / "data"
FIRST_MENU = "Watch a race"


@functools.cache
def circuit(stem):
    return compile_file(TRACKS_FOLDER / f"{stem}.toml")


def variations(count):
    """Circuits that differ in name and shape, without the cost of compiling each."""
    return [
        replace(circuit("kestrel-ridge"), name=f"Circuit {n}", half_width=100 + n)
        for n in range(1, count + 1)
    ]


def stand_in_disc(tracks, programs=("RACE",), **options):
    """The stand-in takes each of the programs' names. TRIAL is left out if there is no room."""
    with tempfile.TemporaryDirectory() as folder:
        settings = BuildSettings(Path(folder), "builtin", DATA, options.pop("notify", print))
        race = build_program("wrecker.asm", {}, settings)
        named = {
            name: replace(
                race,
                files={name: race.files["RACE"]._replace(name=name)},
                symbols=race.symbols | {"HAS_GHOST": name == "TRIAL"},
            )
            for name in programs
        }
        trial = named.pop("TRIAL", None)
        first, *others = named.values()
        return assemble_disc(first, tracks, DiscOptions(**options), settings, others, trial)


@functools.cache
def trial_disc():
    return stand_in_disc([circuit("silverstone"), circuit("kestrel-ridge")], ("RACE", "TRIAL"))


@functools.cache
def two_circuit_disc():
    return stand_in_disc([circuit("silverstone"), circuit("kestrel-ridge")])


def with_files(image, *added, without=None, **changes):
    (disc,) = parse_image(image)
    kept = [file for file in disc.files if file.name != without]
    return disc_image(disc._replace(files=(*kept, *added), **changes))


def saved(image):
    return read_times(parse_image(image)[0])


def with_saved(image, **changes):
    """The image as if it had been played."""
    times = saved(image)._replace(**changes)
    return image.replace(parse_image(image)[0].file("TIMES").data, pack_times(times))


def with_laps(image, laps, set_aside=()):
    circuits = zip(saved(image).circuits, laps, strict=True)
    return with_saved(
        image,
        circuits=tuple(entry._replace(hundredths=lap) for entry, lap in circuits),
        set_aside=tuple(BestLap(f"Old {n}", n, lap) for n, lap in enumerate(set_aside)),
    )


def saved_laps(image):
    laps = saved(image).circuits + saved(image).set_aside
    return {lap.name: lap.hundredths for lap in laps if lap.hundredths != NO_TIME}


def saved_ghosts(image):
    """Those that are not blank, by their circuits' names."""
    names = {lap.fingerprint: lap.name for lap in saved(image).circuits + saved(image).set_aside}
    return {names[shape]: data for shape, data in read_ghosts(parse_image(image)[0]) if any(data)}


def table(screen):
    """The names and last columns of a page's table, in order of place."""
    lines = screen.splitlines()[7:17]
    cells = [line[:20] for line in lines] + [line[20:] for line in lines]
    assert [int(cell[:3]) for cell in cells] == list(range(1, 21))
    return [(cell[4:11].strip(), cell[11:].strip()) for cell in cells]


class Player:
    def __init__(self, bbc, game):
        self.bbc = bbc
        self.symbols = game.menu.symbols
        self._finish = game.race.symbols.get("Finish")

    def wait(self, until="PollKey"):
        """Run until the menu is waiting for a key, and return the screen."""
        self.bbc.run_to(self.symbols[until])
        return self.bbc.screen_text()

    def press(self, *keys):
        for key in keys:
            self.bbc.press(key, hold=SECOND // 25)
        return self.wait()

    def start(self, key="RETURN"):
        """Press the key that starts a session, and run until the race is called."""
        self.bbc.press(key, hold=SECOND // 25)
        self.bbc.run_to(self.symbols["CallRace"])

    def finish(
        self,
        place=None,
        lap=None,
        outcome="FINISHED",
        times=None,
        laps_down=(),
        ghost=b"",
        until="PollKey",
    ):
        """Make the stand-in race end like this, and return the next screen.

        `times` are those of the first places, and `laps_down` those of the places that follow.
        """
        self.bbc.run_to(self._finish)
        if place is not None:
            order = list(range(1, 20))
            order.insert(place - 1, 0)
            self.write("sessionOrder", bytes(order))
        if times is None:
            times = range(30000, 32000, 100) if outcome == "FINISHED" else ()
        order = self.read("sessionOrder", 20)
        by_car = dict(zip(order, [*times, *laps_down], strict=False))
        values = [by_car.get(car, 1) for car in range(20)]
        for shift, name in ((0, "TimeLo"), (8, "TimeMid"), (16, "TimeHi")):
            self.write(f"result{name}", bytes(value >> shift & 0xFF for value in values))
        self.write("resultLapsDown", bytes(value & 0xFF for value in values))
        self.write("resultFinishers", bytes([len(times)]))
        self.write("resultFastestLap", (8765 if times else NO_TIME).to_bytes(2, "little"))
        self.write("resultFastestCar", bytes([3]))
        if lap is not None:
            self.write("sessionBestLap", lap.to_bytes(3, "little"))
        self.write("ghostData", ghost)
        self.write("resultNewGhost", b"\xff" if ghost else b"\0")
        self.write("sessionOutcome", bytes([self.symbols[f"OUTCOME_{outcome}"]]))
        return self.wait(until)

    def loaded(self):
        """The name of the race program that has just been loaded."""
        return bytes(self.read("programName", 5)).decode().strip()

    def read(self, name, length=1):
        return list(self.bbc.peek(self.symbols[name], length))

    def write(self, name, data):
        self.bbc.poke(self.symbols[name], data)


@contextlib.contextmanager
def playing(game, model="b", *, image=None, **options):
    """A player at the first menu, on a machine that started with junk in its memory."""
    with booted(image or game.image, model, junk=True, **options) as bbc:
        player = Player(bbc, game)
        assert FIRST_MENU in player.wait()
        yield player


@functools.cache
def real_disc():
    """With all three of the real race programs."""
    tracks = [circuit("silverstone"), race_circuit("winding")]
    with tempfile.TemporaryDirectory() as folder:
        return build_game_disc(tracks, DiscOptions(), BuildSettings(Path(folder)))


def check_every_program(player, game):
    """From the first menu: each arrives whole, draws at its rate, and gives the machine back."""
    bbc = player.bbc
    player.wait()
    programs = {name: program for program in game.programs for name in program.files}
    for name, keys, rate in (
        ("RACE", "5", 15),  # The grid, with all its cars and stands, is the slowest scene.
        ("TRIAL", "2 RETURN RETURN", 24),
        ("LONG", "ESCAPE DOWN RETURN RETURN", 24),
    ):
        program = programs[name]
        *before, last = keys.split()
        player.press(*before)
        player.start(last)
        file = program.files[name]
        assert bbc.peek(program.symbols["RACE_ADDRESS"], len(file.data)) == file.data
        bbc.run(2 * SECOND)
        shown = bbc.word(program.symbols["frameCount"])
        bbc.run(SECOND)
        assert bbc.word(program.symbols["frameCount"]) - shown >= rate
        bbc.press("ESCAPE")
        assert "selects" in player.wait()
