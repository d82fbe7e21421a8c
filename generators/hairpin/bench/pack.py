"""The first 30 seconds from last place: the frame rate, with a count of what was drawn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from hairpin.beeb.emulator.boot import boot
from hairpin.beeb.emulator.machine import SECOND, Machine
from hairpin.bench.census import Census, CensusTaker
from hairpin.bench.frames import FrameRate, frame_rate
from hairpin.bench.key_driver import KeyDriver
from hairpin.bench.moment import Moment
from hairpin.build.settings import BuildSettings
from hairpin.game.disc import DiscOptions, assemble_disc
from hairpin.game.race import build_race
from hairpin.track.engine.compiled import CompiledTrack

PACK_SECONDS = 30
_BLANK_PICTURES = 2
"""The loop starts this many before one has been shown for its whole time."""


class Drive(NamedTuple):
    name: str
    mode: str
    is_smooth: bool = False


DEMO, SMOOTH = Drive("demo", "DEMO"), Drive("Smooth", "DEMO", is_smooth=True)
KEYS, ALONE = Drive("keys", "RACE"), Drive("alone", "PRACTICE")
DRIVES = (DEMO, KEYS, SMOOTH, ALONE)
"""The autopilot drives the demos, and a KeyDriver the others."""


@dataclass(frozen=True)
class PackFigures:
    circuit: str
    drive: str
    rate: FrameRate
    census: Census
    place: int
    """At the end."""
    percent_on_grass: float


def measure_packs(
    tracks: Sequence[CompiledTrack],
    settings: BuildSettings,
    *,
    drives: Sequence[Drive] = DRIVES,
    projection: str = "fast",
    seconds: float = PACK_SECONDS,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[PackFigures]:
    """Boot a demo disc of each track for each drive, and watch from when the grid appears."""
    race = build_race(projection, settings)
    options = DiscOptions(projection=projection, demo=True)
    figures: list[PackFigures] = []
    for track, drive in product(tracks, drives):
        progress(len(figures), len(tracks) * len(drives))
        with boot(assemble_disc(race, [track], options, settings).image) as bbc:
            bbc.run_to(race.symbols["StartRace"])
            figures.append(watch_pack(bbc, race.symbols, track, drive, seconds))
    return figures


def watch_pack(
    bbc: Machine, symbols: Mapping[str, int], track: CompiledTrack, drive: Drive, seconds: float
) -> PackFigures:
    """From a demo disc at StartRace: change the session to suit, and look at every picture."""
    bbc.poke(symbols["sessionMode"], bytes([symbols[f"MODE_{drive.mode}"]]))
    if drive.is_smooth:
        bbc.poke(symbols["sessionScenery"], bytes(1))
    start = bbc.run_to(symbols["RaceLoop"])
    driver = KeyDriver(bbc, track, bbc.peek(symbols["aimGain"], 32))
    taker = CensusTaker(track, is_smooth=drive.is_smooth)
    census, fields, on_grass, place = Census(), [], 0, 0
    # By this phase the scene is listed, and the picture before it has just been shown.
    while bbc.run_to(symbols["phaseDashboard"], SECOND) - start < seconds * SECOND:
        now = Moment(bbc, symbols, track.length)
        if drive.mode != "DEMO":
            driver.drive(now)
        census += taker.count(now)
        fields.append(now.byte("frameFields"))
        on_grass += bool(now.byte("onGrass"))
        place = now.byte("playerPlace") + 1
    rate = frame_rate(fields[_BLANK_PICTURES:])
    return PackFigures(track.name, drive.name, rate, census, place, 100 * on_grass / len(fields))
