"""Digests of everything that a build's results depend on."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from hairpin.locations import PACKAGE_FOLDER

_LARGEST_DIGESTED = 1 << 28


def digest(data: bytes) -> bytes:
    """A digest of some bytes."""
    return hashlib.sha256(data).digest()


def file_digest(path: Path) -> bytes | None:
    """A digest of a file's contents, or None if it cannot be read.

    One that is too large for Hairpin itself ever to take is known by its size and time.
    """
    try:
        if not path.is_file():
            return None
        if (status := path.stat()).st_size > _LARGEST_DIGESTED:
            return digest(b"huge %d %d" % (status.st_size, status.st_mtime_ns))
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return None


def files_under(paths: Iterable[Path]) -> Iterator[Path]:
    """Each path, or for a folder every file below it, in a fixed order."""
    for path in paths:
        if not path.is_dir():
            yield path
        for folder, folders, names in os.walk(path, followlinks=True):
            folders[:] = sorted(set(folders) - {"__pycache__", ".git"})
            yield from (Path(folder, name) for name in sorted(names))


def snapshot(paths: Iterable[Path]) -> dict[str, bytes | None]:
    """The digest of every file in or below `paths`."""
    return {str(path): file_digest(path) for path in files_under(paths)}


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
