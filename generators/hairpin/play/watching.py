"""How `hairpin build --watch` tells a page, in another process, what became of each build."""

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
        write_atomically(_file(disc), json.dumps(Rebuild(time.time(), error)).encode())


def last_rebuild(disc: Path) -> Rebuild | None:
    """What was last announced of `disc`."""
    try:
        return Rebuild(*json.loads(read_bytes(_file(disc))))
    except (HairpinError, ValueError, TypeError):
        return None


def _file(disc: Path) -> Path:
    name = hashlib.sha256(os.fsencode(disc.resolve())).hexdigest()[:32]
    return user_folder() / "watched" / f"{name}.json"
