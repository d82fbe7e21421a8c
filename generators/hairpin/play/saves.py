"""Putting what a player saved into the disc's file."""

import stat
from pathlib import Path

from hairpin.errors import HairpinError


def is_read_only(disc: Path) -> bool:
    return disc.exists() and not disc.stat().st_mode & stat.S_IWUSR


def keep_saves(disc: Path, before: bytes, played: bytes) -> list[str]:
    """Give the file the changes between two images, whatever was built since. Returns notices."""
    from hairpin.build.merging import merge_saves
    from hairpin.game.target import GameTarget

    if is_read_only(disc):
        raise HairpinError("it is read-only", file=disc, remedy="Make it writable.")
    return merge_saves(disc, before, played, GameTarget())
