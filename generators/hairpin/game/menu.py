"""Builds the front end, !BOOT and MENU, for a list of circuits."""

import zlib
from collections.abc import Sequence
from dataclasses import astuple
from typing import NamedTuple

from hairpin.disc.model import MAX_FILES
from hairpin.errors import HairpinError
from hairpin.game import drivers, menu_map, records
from hairpin.game.menu_art import read_picture
from hairpin.game.records import BestLap, Times
from hairpin.maths.units import SEGMENT_METRES
from hairpin.render.finding import find_source
from hairpin.render.program import Program, build_program
from hairpin.render.settings import BuildSettings
from hairpin.track.engine.compiled import CompiledTrack
from hairpin.track.engine.compiler import profile_lap_time
from hairpin.track.file.names import bbc_text, short_names

GAME_FILES = ("!BOOT", "MENU", records.FILE_NAME, "RACE")
"""What every disc holds besides its circuits, in the order in which they are first needed."""
MAX_CIRCUITS = MAX_FILES - len(GAME_FILES)

_TITLE_PICTURE = "menu/art/title.txt"
_TITLE_ROWS = 11
_LIST_WIDTH = 13
_LONGEST_IDEAL_LAP = 45000
"""In hundredths of a second: short enough for the slowest rival's time to fit in 16 bits."""


class Circuit(NamedTuple):
    """What the menus show of a track."""

    name: str
    fingerprint: int
    length: int
    """In tens of metres."""
    ideal_lap: int
    """In hundredths of a second."""
    map: bytes


def describe_circuit(track: CompiledTrack) -> Circuit:
    """Measure and draw a track for the menus."""
    seconds = profile_lap_time(track.speeds)
    shape = (
        track.half_widths or track.half_width,
        [astuple(section) for section in track.sections],
        track.slope_changes,
    )
    return Circuit(
        name=short_names([bbc_text(track.name)], records.NAME_LENGTH)[0],
        fingerprint=zlib.crc32(repr(shape).encode("ascii")),
        length=round(track.length * SEGMENT_METRES / 10),
        ideal_lap=min(round(100 * seconds), _LONGEST_IDEAL_LAP),
        map=menu_map.encode_map(track),
    )


def blank_times(circuits: Sequence[Circuit]) -> Times:
    """The best laps of a disc that has never been played."""
    return Times(tuple(BestLap(circuit.name, circuit.fingerprint) for circuit in circuits))


def build_menu(
    circuits: Sequence[Circuit], first_mode: str | None, settings: BuildSettings
) -> Program:
    """Assemble the front end.

    With a `first_mode`, "DEMO" or "PRACTICE", !BOOT goes straight to that on the first circuit.
    """
    picture = find_source(_TITLE_PICTURE, settings.overrides)
    if picture is None:
        raise HairpinError(f"asm/{_TITLE_PICTURE} is missing", remedy="Install Hairpin again.")
    context = {
        "first_mode": first_mode,
        "circuits": circuits,
        "list_names": [
            records.teletext(name, _LIST_WIDTH)
            for name in short_names([circuit.name for circuit in circuits], _LIST_WIDTH)
        ],
        "max_circuits": MAX_CIRCUITS,
        "blank_times": records.pack_entries(blank_times(circuits)),
        "title_picture": read_picture(picture, _TITLE_ROWS),
        "names": drivers.NAMES,
        "name_length": drivers.NAME_LENGTH,
        "classes": drivers.CLASSES,
        "maps": menu_map,
        "records": records,
    }
    return build_program("menu/main.asm", context, settings, name="menu")
