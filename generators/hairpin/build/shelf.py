"""Keeping what earlier builds made out of sight, until this build has made it again.

So no step, program or Python can read an old copy, and a failure can put everything back.
"""

import contextlib
import os
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path

from hairpin.build.fingerprint import file_digest
from hairpin.build.folder import CACHE_FOLDER, CHECK_ACCESS, BuildFolder
from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.outputs.journal import Journal, entry
from hairpin.outputs.kinds import RAW_FILE
from hairpin.outputs.rescue import Rescue, rescue


class Shelf:
    """Files that have been moved aside. One that is not ours is rescued before it is moved."""

    def __init__(self, folder: BuildFolder) -> None:
        self._folder = folder
        self._root = folder.path.parent
        self._store = folder.path / CACHE_FOLDER / "aside"
        self._journal = Journal(folder.path)
        self._held: dict[Path, Rescue | None] = {}

    def __contains__(self, path: Path) -> bool:
        return path in self._held

    def recover(self) -> None:
        """Put back what was aside when a build was killed outright."""
        for folder, _, names in os.walk(self._store):
            for kept in (Path(folder, name) for name in names):
                path = self._root / kept.relative_to(self._store)
                if not os.path.lexists(path):
                    _move(kept, path)

    def take(self, paths: Iterable[Path]) -> None:
        """Clear the places where files are about to be made."""
        for path in paths:
            if path.is_dir():
                remedy = "A step's `outputs` must list each file."
                raise HairpinError("it is a folder", file=path, remedy=remedy)
            if os.path.lexists(path):
                self.put_back([path])  # Something else has written there meanwhile
                is_strange = path.is_file() and not self._was_made(path)
                # Beside the file, a rescue could pass for a source
                self._held[path] = rescue(path, self._root) if is_strange else None
                try:
                    _move(path, self._aside(path))
                except OSError as error:
                    cause = f"cannot move it into {self._folder.path} while it is made again"
                    raise HairpinError(
                        f"{cause}: {error.strerror}", file=path, remedy=CHECK_ACCESS
                    ) from error

    def settle(self, path: Path) -> bytes:
        """Accept a file that has just been made in place of any old one, and give its digest."""
        contents = file_digest(path)
        if contents is None:
            raise HairpinError("cannot read it", file=path, remedy="Check its permissions.")
        self._folder.note(path, contents, "made")
        self._journal.record([self._entry(path, contents)])
        if path in self._held:
            rescued, old = self._held.pop(path), self._aside(path)
            is_same = file_digest(rescued.copy if rescued else old) == contents
            if not old.is_symlink() and not path.is_symlink():
                _inherit(path, old.stat(), is_same)
            old.unlink()
            if rescued:
                (rescued.withdraw if is_same else rescued.announce)()
        return contents

    def put_back(self, paths: Iterable[Path] | None = None) -> None:
        """Return some files, or all. One whose place has been taken meanwhile gives way."""
        for path in [each for each in (self._held if paths is None else paths) if each in self]:
            rescued, old = self._held[path], self._aside(path)
            if os.path.lexists(old) and not os.path.lexists(path):
                _move(old, path)
            old.unlink(missing_ok=True)
            del self._held[path]
            if rescued:
                (rescued.withdraw if rescued.is_intact() else rescued.announce)()

    def _was_made(self, path: Path) -> bool:
        """The journal knows older versions, and those from another variant's build folder."""
        return (
            self._folder.is_ours(path)
            or self._entry(path, file_digest(path) or b"") in self._journal
            or (path.stat().st_size <= 0x10000 and self._is_built_program(path))
        )

    def _is_built_program(self, path: Path) -> bool:
        place = entry("place", RAW_FILE.name, os.path.realpath(path))
        return place in self._journal and entry(RAW_FILE.name, read_bytes(path)) in self._journal

    def _entry(self, path: Path, contents: bytes) -> bytes:
        return entry("made", path.relative_to(self._root).as_posix(), contents)

    def _aside(self, path: Path) -> Path:
        return self._store / path.relative_to(self._root)


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.unlink(missing_ok=True)
    shutil.move(source, target)


def _inherit(path: Path, old: os.stat_result, is_same: bool) -> None:
    """The old file's permissions, though a program that a step has compiled must stay runnable."""
    mode = stat.S_IMODE(old.st_mode)
    if path.stat().st_mode & stat.S_IXUSR:
        mode |= (mode & 0o444) >> 2
    with contextlib.suppress(OSError):
        if is_same:
            os.utime(path, ns=(old.st_atime_ns, old.st_mtime_ns))
        path.chmod(mode)
