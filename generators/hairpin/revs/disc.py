"""A bootable disc of the user's own game and our tracks."""

import string
from collections.abc import Sequence
from functools import cache

from hairpin.disc import HOST, BootOption, Disc, DiscFile, disc_image
from hairpin.render.program import Program, build_program
from hairpin.render.settings import BuildSettings
from hairpin.revs.compiler import RevsTrack
from hairpin.revs.layouts.hook_layout import assemble_hook, encode_hook
from hairpin.revs.layouts.plain_layout import encode_plain
from hairpin.revs.layouts.track_file import LOAD_ADDRESS
from hairpin.revs.release import GAME_ADDRESS, Game
from hairpin.revs.target import MAX_TRACKS, RevsTarget
from hairpin.track.file.names import dfs_names

MENU_KEYS = (string.digits[1:] + string.ascii_uppercase)[:MAX_TRACKS]
GAME_FILE = "REVS2"
_LOADER_FILE = "MENU"
_FIRST_ROW = 3


def track_files(tracks: Sequence[RevsTrack], settings: BuildSettings) -> list[bytes]:
    """Each track as the game loads it."""
    hook = cache(lambda: assemble_hook(settings))
    return [
        encode_hook(track.contents, track.tables, hook())
        if track.tables
        else encode_plain(track.contents, track.stretches)
        for track in tracks
    ]


def build_disc(tracks: Sequence[RevsTrack], game: Game, settings: BuildSettings) -> bytes:
    """The image of a disc, for an emulator."""
    return disc_image(lay_out_disc(tracks, game, settings)[0])


def lay_out_disc(
    tracks: Sequence[RevsTrack], game: Game, settings: BuildSettings
) -> tuple[Disc, list[Program]]:
    """A disc that boots to the game's first menu, by way of ours if there is a choice."""
    names = dfs_names((track.name for track in tracks), reserved=(GAME_FILE, _LOADER_FILE))
    spacing = 2 if len(tracks) <= MAX_TRACKS // 2 else 1
    entries = [
        {"name": track.name, "file": name, "key": key, "row": _FIRST_ROW + spacing * index}
        for index, (track, name, key) in enumerate(zip(tracks, names, MENU_KEYS, strict=False))
    ]
    context = {"tracks": entries, "game_file": GAME_FILE, "loader_file": _LOADER_FILE}
    loader = build_program("revs/loader.asm", context, settings, name="revs-loader")
    files = (
        DiscFile("!BOOT", f"*RUN {_LOADER_FILE}\r".encode("ascii")),
        loader.files[_LOADER_FILE],
        *(
            DiscFile(name, data, HOST | LOAD_ADDRESS, HOST | LOAD_ADDRESS)
            for name, data in zip(names, track_files(tracks, settings), strict=True)
        ),
        DiscFile(GAME_FILE, game.program, HOST | GAME_ADDRESS, HOST | GAME_ADDRESS),
    )
    return Disc(files, RevsTarget.default_title, BootOption.EXEC), [loader]
