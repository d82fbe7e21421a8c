"""Verifying what is the game's own on a disc: its tracks, and the files that it saves to."""

import re
from collections.abc import Iterator
from pathlib import Path

from hairpin.beeb.disc import Disc
from hairpin.build.verify.subject import Recorded
from hairpin.build.verify.tracks import check_tracks
from hairpin.errors import HairpinError
from hairpin.game import ghost_file, packing, records, track_layout
from hairpin.game.drivers import CLASSES
from hairpin.game.track_checker import track_fault
from hairpin.tables.locate import Report

_TIMES_HEADER = re.compile(rb"Hairpin best laps, format \d\r(.{4})", re.DOTALL)
"""It ends with the number of circuits and a signature of their shapes. MENU has a copy."""


def check_game_disc(built: Recorded, report: Report) -> Report:
    saved = [record.name for record in built.manifest.files if record.crc is None]
    report = report.adding(
        problems=_saving_faults(built.disc, ghost_file.FILE_NAME in saved),
        checked=[f"the game can save to {' and '.join(saved)}"],
    )
    plain = track_layout.format_name()
    if built.manifest.track_format == plain:
        return check_tracks(built, report, track_fault)
    if built.manifest.track_format == plain + packing.PACKED:
        return check_tracks(built, report, _packed_track_fault)
    why = "they are laid out as in another release, so only their checksums were compared"
    return report.adding(unknown=[f"the tracks: {why}"])


def _packed_track_fault(data: bytes, source: Path | None) -> str | None:
    try:
        track = packing.unpacked(data)
    except HairpinError as error:
        return error.cause
    return track_fault(track, source)


def _saving_faults(disc: Disc, has_ghosts: bool) -> Iterator[str]:
    """A file that is missing is reported with the others."""
    file, times = disc.find(records.FILE_NAME), records.read_times(disc)
    if file is None:
        return
    header = _circuits_in(file.data)
    if times is None or header != _circuits_in(records.pack_entries(times)):
        yield f"{file.name} is damaged, and is not a table of best laps"
        return
    menu = disc.find("MENU")
    if menu and _circuits_in(menu.data) not in (header, None):
        yield f"{file.name} is another disc's, so nothing can be saved to it"
        return
    raced = [circuit.fingerprint for circuit in times.circuits if not circuit.is_trial_only]
    if times.season.rounds_raced > len(raced) or times.season.racing_class >= len(CLASSES):
        yield f"{file.name} is damaged: its season is not one that this disc can have"
    if has_ghosts and (file := disc.find(ghost_file.FILE_NAME)):
        slots = ghost_file.read_ghosts(disc)
        if slots is None or len(file.data) >= ghost_file.MOST_BYTES:
            yield f"{file.name} is damaged, and is not a file of ghosts"
        elif [slot.fingerprint for slot in slots[: len(raced)]] != raced:
            yield f"{file.name} is another disc's, so no ghost can be saved to it"


def _circuits_in(data: bytes) -> bytes | None:
    found = _TIMES_HEADER.search(data)
    return found[1] if found else None
