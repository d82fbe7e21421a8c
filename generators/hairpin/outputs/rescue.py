"""Keeping a copy of a file that is about to be replaced, and saying so."""

import contextlib
import filecmp
import hashlib
import itertools
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from hairpin.errors import HairpinError

RESCUED = "-rescued"
"""How the name of a folder of rescued files ends."""
RECORD_FOLDER = ".record"
"""What every build folder has in it."""

_listener: ContextVar[Callable[[str], None]] = ContextVar(
    "listener", default=lambda notice: print(notice, file=sys.stderr)
)


@contextlib.contextmanager
def rescues_told_to(listener: Callable[[str], None]) -> Iterator[None]:
    """Send word of each rescue somewhere other than standard error."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


class Rescue(NamedTuple):
    """A copy that has been made. Announce it once the file is replaced, or else withdraw it."""

    path: Path
    copy: Path
    is_new: bool

    def announce(self, why: str = "was not as Hairpin wrote it") -> None:
        _listener.get()(f"{self.path} {why}; the old file is kept as {self.copy}")

    def is_intact(self) -> bool:
        """Whether the file is still as it was."""
        return self.path.is_file() and filecmp.cmp(self.path, self.copy, shallow=False)

    def withdraw(self) -> None:
        if self.is_new:
            with contextlib.suppress(OSError):
                self.copy.unlink()
                self.copy.parent.rmdir()
                self.copy.parent.parent.rmdir()


def rescue(path: Path, folder: Path | None = None) -> Rescue:
    """Copy a file to `NAME-rescued` in a folder, which by default is its own.

    The copy is filed under its digest, so the same bytes are kept once, and none replaces another.
    """
    home = (folder or outside_builds(path.parent)) / f"{path.stem[:200]}{RESCUED}"
    try:
        with path.open("rb") as file:
            mark = hashlib.file_digest(file, "sha256").hexdigest()[:8]
        for number in itertools.count():
            copy = home / (f"{mark}-{number}" if number else mark) / path.name
            if not os.path.lexists(copy):
                break
            if not copy.is_symlink() and filecmp.cmp(path, copy, shallow=False):
                return Rescue(path, copy, is_new=False)
        _copy(made := Rescue(path, copy, is_new=True))
    except OSError as error:
        raise HairpinError(
            f"cannot keep a copy of it in {home}, so it is left as it is: {error.strerror}",
            file=path,
            remedy="Move it away yourself, or write somewhere else.",
        ) from error
    return made


def _copy(made: Rescue) -> None:
    try:
        made.copy.parent.mkdir(parents=True, exist_ok=True)
        made.copy.touch(0o600)  # Private until it has the file's own permissions
        shutil.copy2(made.path, made.copy)
    except BaseException:
        made.withdraw()
        raise


def outside_builds(folder: Path) -> Path:
    """People delete build folders whole, so nothing is rescued into one."""
    whole = Path(os.path.abspath(folder))
    for each in reversed((whole, *whole.parents)):
        if (each / RECORD_FOLDER).is_dir() or each == Path("build").absolute():
            return each.parent if folder.is_absolute() else Path(os.path.relpath(each.parent))
    return folder
