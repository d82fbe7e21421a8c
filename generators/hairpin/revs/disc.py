"""A bootable disc of our tracks, with the user's own game or without it."""

import hashlib
import pickle
import string
from collections.abc import Sequence
from functools import partial

from hairpin.beeb.disc import HOST, BootOption, Disc, DiscFile, disc_image
from hairpin.build.assemble import Program, build_program
from hairpin.build.settings import BuildSettings
from hairpin.revs.compiler import NAME_LENGTH, RevsTrack
from hairpin.revs.layouts.track_source import assemble_track
from hairpin.revs.menu import DEFAULT_TITLE, GAME_FILE, LOADER_FILE, MAX_TRACKS
from hairpin.revs.release import GAME_ADDRESS, GAME_BYTES, KNOWN_SUMS, Game
from hairpin.track.file.names import bbc_text, dfs_names, short_names, source_names

MENU_KEYS = (string.digits[1:] + string.ascii_uppercase)[:MAX_TRACKS]
_FIRST_ROW = 3


def revs_disc_image(
    tracks: Sequence[RevsTrack], game: Game | None, settings: BuildSettings
) -> bytes:
    """The image of a disc, for an emulator."""
    return disc_image(lay_out_disc(tracks, game, settings)[0])


def lay_out_disc(
    tracks: Sequence[RevsTrack], game: Game | None, settings: BuildSettings
) -> tuple[Disc, list[Program]]:
    """A disc that boots to the game's first menu, by way of ours if there is a choice.

    With no `game`, the loader asks the player for theirs.
    """
    names = dfs_names((track.name for track in tracks), reserved=(GAME_FILE, LOADER_FILE))
    programs = [_loader(tracks, names, game is None, settings), *_tracks(tracks, names, settings)]
    files = [
        DiscFile("!BOOT", f"*RUN {LOADER_FILE}\r".encode("ascii")),
        *(file for program in programs for file in program.files.values()),
    ]
    if game:
        files.append(DiscFile(GAME_FILE, game.program, HOST | GAME_ADDRESS, HOST | GAME_ADDRESS))
    return Disc(tuple(files), DEFAULT_TITLE, BootOption.EXEC), programs


def _tracks(
    tracks: Sequence[RevsTrack], file_names: Sequence[str], settings: BuildSettings
) -> list[Program]:
    """Only those that have changed are assembled."""
    written = (track.course.track for track in tracks)
    names = source_names(each.place.file.stem if each.place.file else each.name for each in written)
    programs = []
    for track, name, file_name in zip(tracks, names, file_names, strict=True):
        parts = (track.contents, track.tables or track.stretches, name, file_name)
        key = hashlib.sha256(pickle.dumps(parts)).hexdigest()  # An array's repr leaves most out
        assemble = partial(assemble_track, *parts, settings)
        programs.append(settings.cached(f"revs-track-{name}", key, assemble))
    return programs


def _loader(
    tracks: Sequence[RevsTrack],
    file_names: Sequence[str],
    tracks_only: bool,
    settings: BuildSettings,
) -> Program:
    spacing = 2 if len(tracks) <= MAX_TRACKS // 2 else 1
    titles = short_names([bbc_text(track.course.track.name) for track in tracks], NAME_LENGTH)
    context = {
        "tracks": [
            {"name": title, "file": name, "key": MENU_KEYS[n], "row": _FIRST_ROW + spacing * n}
            for n, (title, name) in enumerate(zip(titles, file_names, strict=True))
        ],
        "loader_file": LOADER_FILE,
        "tracks_only": tracks_only,
        "game_file": GAME_FILE,
        "game_address": GAME_ADDRESS,
        "game_bytes": GAME_BYTES,
        "known_builds": KNOWN_SUMS,
    }
    return build_program("revs/loader.asm", context, settings, name="revs-loader")
