"""Putting what a player saved into the disc's file."""

from pathlib import Path

from hairpin.errors import HairpinError
from hairpin.files import read_bytes, write_atomically


def keep_saves(disc: Path, before: bytes, played: bytes) -> list[str]:
    """Give the file the changes between two images. Returns notices."""
    if read_bytes(disc) != before:
        raise HairpinError("it has changed since it was booted", file=disc)
    write_atomically(disc, played)
    return []
