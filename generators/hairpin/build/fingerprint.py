"""Digests of everything that a build's results depend on."""

import contextlib
import hashlib
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from hairpin.locations import PACKAGE_FOLDER

_LARGEST_DIGESTED = 1 << 26


def digest(data: bytes) -> bytes:
    """A digest of some bytes."""
    return hashlib.sha256(data).digest()


def file_digest(path: str | Path) -> bytes | None:
    """A digest of a file's contents, or None if it cannot be read.

    One that is too large for Hairpin itself ever to take is known by its size and time.
    """
    try:
        if not stat.S_ISREG((status := os.stat(path)).st_mode):
            return None
        if status.st_size > _LARGEST_DIGESTED:
            return digest(b"huge %d %d" % (status.st_size, status.st_mtime_ns))
        with open(path, "rb", buffering=0) as file:
            return digest(file.readall())
    except (OSError, ValueError):
        return None


def files_under(paths: Iterable[Path]) -> Iterator[Path]:
    """Each path, or for a folder every file below it, in a fixed order."""
    return map(Path, _names_under(paths))


def _names_under(paths: Iterable[Path]) -> Iterator[str]:
    """As text, since making a Path for each would take longer than reading the file."""
    for path in paths:
        if not path.is_dir():
            yield str(path)
        for folder, folders, names in os.walk(path, followlinks=True):
            folders[:] = sorted(set(folders) - {"__pycache__", ".git"})
            yield from (folder + os.sep + name for name in sorted(names))


def snapshot(paths: Iterable[Path]) -> dict[str, bytes | None]:
    """The digest of every file in or below `paths`."""
    return {name: file_digest(name) for name in _names_under(paths)}


@cache
def code_digest() -> bytes:
    """Hairpin's code, Python's version and the installed libraries' versions.

    It is taken once, since a process goes on running the code that it first loaded.
    """
    libraries: list[str] = []
    for folder in sys.path:
        with contextlib.suppress(OSError):
            libraries += (name for name in os.listdir(folder) if name.endswith(".dist-info"))
    return digest(repr((snapshot([PACKAGE_FOLDER]), sys.version, sorted(libraries))).encode())
