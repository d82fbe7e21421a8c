"""Builds the front end, !BOOT and MENU, for a list of circuits."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from typing import NamedTuple

from hairpin.beeb.disc.model import MAX_FILES
from hairpin.build.assemble import Program, build_program
from hairpin.build.settings import BuildSettings
from hairpin.build.source.finding import find_source
from hairpin.errors import HairpinError
from hairpin.game import drivers, ghost_file, menu_map, packing, records
from hairpin.game.ghost_file import GHOST_SPAN, GhostSlot
from hairpin.game.menu_art import read_picture
from hairpin.game.records import BestLap, Times
from hairpin.track.engine.compiled import MAX_SECTIONS, MAX_SEGMENTS, CompiledTrack
from hairpin.track.engine.compiler import profile_lap_time
from hairpin.track.file.names import bbc_text, short_names
from hairpin.track.units import SEGMENT_METRES

PROGRAMS = ("RACE", "TRIAL", "LONG")
"""The race programs that the menu can load."""

GAME_FILES = ("!BOOT", "MENU", records.FILE_NAME, "RACE")
"""The least that a disc holds besides its circuits, in the order in which they are first needed."""
MAX_CIRCUITS = MAX_FILES - len(GAME_FILES)

_TITLE_PICTURE = "menu/art/title.txt"
_TITLE_ROWS = 11
_LIST_WIDTH = 13
_RACE_KM = MAX_SEGMENTS * SEGMENT_METRES // 100 / 10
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
    is_trial_only: bool
    ghost_pairs: int
    """The size of a ghost here, in pairs of bytes."""


class DiscPlan(NamedTuple):
    """What the menus must know of the rest of the disc."""

    pages: Mapping[str, int]
    """For each of PROGRAMS that it has: how many it fills or, if packed, how many lie below it."""
    is_packed: bool
    has_ghosts: bool
    first_mode: str | None
    """DEMO or PRACTICE, if !BOOT goes straight to that on the first circuit."""
    first_program: str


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
        fingerprint=records.fingerprint(shape),
        length=round(track.length * SEGMENT_METRES / 10),
        ideal_lap=min(round(100 * seconds), _LONGEST_IDEAL_LAP),
        map=menu_map.encode_map(track),
        is_trial_only=track.is_trial_only,
        ghost_pairs=-(-track.length // GHOST_SPAN),
    )


def blank_times(circuits: Sequence[Circuit]) -> Times:
    """The best laps of a disc that has never been played."""
    return Times(
        tuple(BestLap(c.name, c.fingerprint, is_trial_only=c.is_trial_only) for c in circuits)
    )


def blank_ghosts(circuits: Sequence[Circuit]) -> list[GhostSlot]:
    """The ghosts of a disc that has never been played."""
    return [
        GhostSlot(circuit.fingerprint, bytes(2 * circuit.ghost_pairs))
        for circuit in circuits
        if not circuit.is_trial_only
    ]


def build_menu(circuits: Sequence[Circuit], plan: DiscPlan, settings: BuildSettings) -> Program:
    """Assemble the front end. Circuits for time trials only must come last."""
    picture = find_source(_TITLE_PICTURE, settings.overrides)
    if picture is None:
        raise HairpinError(f"asm/{_TITLE_PICTURE} is missing", remedy="Install Hairpin again.")
    context = {
        "first_mode": plan.first_mode,
        "plan": plan,
        "program_names": PROGRAMS,
        "packed_track": packing.TRACK_ADDRESS,
        "ghost_file": ghost_file,
        "ghost_offsets": ghost_file.slot_offsets(blank_ghosts(circuits)),
        "ghosts_size": len(ghost_file.pack_ghosts(blank_ghosts(circuits))),
        "race_limits": f"{_RACE_KM} km and {MAX_SECTIONS} sections",
        "circuits": circuits,
        "list_names": [
            records.teletext(name, _LIST_WIDTH)
            for name in short_names([circuit.name for circuit in circuits], _LIST_WIDTH)
        ],
        "list_width": _LIST_WIDTH,
        "title_rows": _TITLE_ROWS,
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
