"""Digests of what Hairpin has written, by which it knows its own output again.

They are of contents, so an output is still known once it has been moved or copied. Losing the
journal loses nothing else: at worst a command asks for `--force`, or keeps a copy.
"""

import contextlib
import hashlib
import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from hairpin.errors import HairpinError
from hairpin.files import write_atomically

_NAME = "outputs.txt"
_MOST_ENTRIES = 20_000


def user_folder() -> Path:
    """Where Hairpin keeps what it remembers between commands. `HAIRPIN_STATE` moves it."""
    if setting := os.environ.get("HAIRPIN_STATE"):
        return Path(setting)
    import platformdirs

    return platformdirs.user_state_path("hairpin", appauthor=False)


def entry(*parts: str | bytes) -> bytes:
    """The line of the journal that stands for some facts."""
    digest = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else os.fsencode(part)
        digest.update(b"%d:" % len(data) + data)
    return digest.hexdigest()[:24].encode()


class Journal:
    """The user's journal, and with `build_folder` the copy that travels with a project."""

    def __init__(self, build_folder: Path | None = None) -> None:
        self._paths = [
            user_folder() / _NAME,
            *([build_folder / ".cache" / _NAME] if build_folder else []),
        ]

    @cached_property
    def _entries(self) -> dict[Path, set[bytes]]:
        return {path: set(_read(path)) for path in self._paths}

    def __contains__(self, line: bytes) -> bool:
        return any(line in lines for lines in self._entries.values())

    def record(self, lines: Iterable[bytes]) -> None:
        """Add entries. Appending lets several commands do so at once."""
        wanted = set(lines)
        for path, known in self._entries.items():
            if not (new := wanted - known):
                continue
            known |= new
            with contextlib.suppress(OSError, HairpinError):  # A read-only home stops nothing
                if len(known) > _MOST_ENTRIES:
                    new = wanted
                    write_atomically(path, _text(_read(path)[-_MOST_ENTRIES // 2 :]))
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("ab") as file:
                    file.write(_text(sorted(new)))


def _read(path: Path) -> list[bytes]:
    try:
        return path.read_bytes().split()
    except OSError:
        return []


def _text(lines: Iterable[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)
