"""Word about a disc from one process to another.

`hairpin build --watch` tells a page what became of each build, and a desktop emulator's keeper
tells the user's next command what became of a save.
"""

import contextlib
import hashlib
import json
import os
import time
from pathlib import Path
from typing import NamedTuple

from hairpin.errors import HairpinError
from hairpin.files import read_bytes, write_atomically
from hairpin.outputs.journal import user_folder


class Rebuild(NamedTuple):
    """When a build ended, and what it said if it failed."""

    time: float
    error: str | None


def announce(disc: Path, error: str | None) -> None:
    """Say that `disc` has just been built, or has failed to be."""
    with contextlib.suppress(HairpinError):  # The build matters more than the page
        write_atomically(_file("watched", disc), json.dumps(Rebuild(time.time(), error)).encode())


def last_rebuild(disc: Path) -> Rebuild | None:
    """What was last announced of `disc`."""
    try:
        return Rebuild(*json.loads(read_bytes(_file("watched", disc))))
    except (HairpinError, ValueError, TypeError):
        return None


def leave_word(disc: Path, notice: str) -> None:
    """Keep a notice for the next command that runs or builds `disc`."""
    with contextlib.suppress(HairpinError):
        write_atomically(_file("untold", disc), json.dumps([*take_word(disc), notice]).encode())


def take_word(disc: Path) -> list[str]:
    """The notices that were left for `disc`. Each is given once."""
    try:
        notices = list(json.loads(read_bytes(file := _file("untold", disc))))
        file.unlink()
    except (HairpinError, OSError, ValueError, TypeError):
        return []
    return notices


def _file(kind: str, disc: Path) -> Path:
    name = hashlib.sha256(os.fsencode(disc.resolve())).hexdigest()[:32]
    return user_folder() / kind / f"{name}.json"
