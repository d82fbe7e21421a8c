"""The build folder, and its list of the files that builds have written.

A file is ours only while it has a digest from that list. Each is listed before it is written, so
a build that is killed leaves none unaccounted for.
"""

import contextlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

from hairpin.build.fingerprint import digest, file_digest
from hairpin.errors import HairpinError
from hairpin.files import write_atomically
from hairpin.outputs.rescue import RECORD_FOLDER
from hairpin.outputs.turns import holding, turn_at

CACHE_FOLDER = ".cache"
SAVED_FOLDER = "saved/"
LEFT_OUT = " is not Hairpin's, so it stays, and the build's file of that name is left out"
CHECK_ACCESS = "Check the folders' permissions, and close any program that has the file open."

_LINE = re.compile(r"^([0-9a-f]{64}) (by-product|made) (\S+)$", re.MULTILINE)
_LEADS_OUT = re.compile(r"^([/\\]|.:)|(^|[/\\])\.\.([/\\]|$)|\0")

Role = Literal["by-product", "made"]
"""Either something that Hairpin leaves for people, or what a project's step or program makes."""


class _Line(NamedTuple):
    name: str
    """From the project's folder."""
    role: Role
    digest: str


class BuildFolder:
    """Writes and deletes files, but only those that are provably ours."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._root = path.parent
        self._list = path / RECORD_FOLDER / "written.txt"
        self._has_grown = False

    @contextlib.contextmanager
    def turn(self, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Wait for any other build in the project's folder, and keep the next one waiting.

        Variants may have build folders of their own, and other users a state folder of their own.
        """
        with turn_at(self._root, waiting), holding(self._list.with_name("lock"), waiting):
            yield

    def write(self, name: str, data: bytes) -> bool:
        """Write a by-product, unless something that is not ours is in its way."""
        path = self.path / name
        found = file_digest(path)
        if self._is_linked(path) or any(p.is_file() for p in self._folders_of(path)):
            return False
        if found != digest(data) and os.path.lexists(path) and not self._has(path, found):
            return False
        self.note(path, digest(data), "made" if name.startswith(SAVED_FOLDER) else "by-product")
        if found != digest(data):
            write_atomically(path, data)
        return True

    def write_in_cache(self, name: str, data: bytes) -> Path:
        """Write a file that only Hairpin has a use for."""
        self.note(path := self.path / CACHE_FOLDER / name, digest(data))
        write_atomically(path, data)
        return path

    def note(self, path: Path, contents: bytes, role: Role = "by-product") -> None:
        """List a file as ours, by the digest of its contents."""
        line = _Line(self._name(path), role, contents.hex())
        known = self._lines.setdefault(line.name, [])
        if known[-1:] != [line]:
            known.append(line)
            self._append([line])

    def is_ours(self, path: Path) -> bool:
        """Whether a file is as a build left it, and is not reached through a link."""
        return self.lists(path) and not self._is_linked(path) and self._has(path, file_digest(path))

    def lists(self, path: Path) -> bool:
        """Whether a build has written at a path, whatever is there now."""
        return self._name(path) in self._lines

    def listed(self, role: Role) -> list[Path]:
        return [self._root / name for name, lines in self._lines.items() if lines[-1].role == role]

    def remove(self, paths: Iterable[Path]) -> int:
        """Delete those that are ours, and any folder of ours that this empties. Counts them."""
        ours = list(filter(self.is_ours, paths))
        for path in ours:
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                cause = f"cannot delete it: {error.strerror}"
                raise HairpinError(cause, file=path, remedy=CHECK_ACCESS) from error
            with contextlib.suppress(OSError):
                for folder in self._folders_of(path):
                    folder.rmdir()
        return len(ours)

    def clean(self) -> int:
        """Delete all that is ours in the folder. The records stay, as the discs do."""
        paths = (*self.listed("by-product"), *self.listed("made"))
        return self.remove(path for path in paths if path.is_relative_to(self.path))

    def shorten_list(self) -> None:
        """Forget all but the latest digests. Only the holder of the turn may do this."""
        if self._has_grown:
            lines = [
                line
                for name, known in self._lines.items()
                for line in known[-2:]
                if os.path.lexists(self._root / name)
            ]
            with contextlib.suppress(HairpinError):
                write_atomically(self._list, _text(lines))

    @cached_property
    def _lines(self) -> dict[str, list[_Line]]:
        lines: list[_Line] = []
        if self._list.is_file():
            for contents, role, name in _LINE.findall(self._list.read_text("ascii", "replace")):
                lines.append(_Line(unquote(name, errors="surrogateescape"), role, contents))
        elif (self.path / CACHE_FOLDER).is_dir():
            from hairpin.build.record.unlisted import written_earlier

            found = written_earlier(self.path, self.path / CACHE_FOLDER)
            lines = [
                _Line(self._name(path), "made" if is_made else "by-product", contents.hex())
                for path, is_made, contents in found
            ]
            self._append(lines)
        by_name: dict[str, list[_Line]] = {}
        for line in lines:
            if not _LEADS_OUT.search(line.name):  # The list may have come with a stranger's project
                by_name.setdefault(line.name, []).append(line)
        return by_name

    def _append(self, lines: Iterable[_Line]) -> None:
        self._has_grown = True
        try:
            self._list.parent.mkdir(parents=True, exist_ok=True)
            with self._list.open("ab") as file:
                file.write(_text(lines))
        except OSError as error:
            remedy = "Check the folder's permissions and free space, or set `build_folder`."
            cause = f"cannot write in it: {error.strerror}"
            raise HairpinError(cause, file=self.path, remedy=remedy) from error

    def _has(self, path: Path, contents: bytes | None) -> bool:
        known = self._lines.get(self._name(path), ())
        return contents is not None and any(line.digest == contents.hex() for line in known)

    def _name(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix()

    def _folders_of(self, path: Path) -> list[Path]:
        """Those between a file and the build folder or the project's, innermost first."""
        top = self.path if path.is_relative_to(self.path) else self._root
        return list(path.parents[: len(path.parts) - len(top.parts) - 1])

    def _is_linked(self, path: Path) -> bool:
        return any(map(os.path.islink, (path, *self._folders_of(path))))


def _text(lines: Iterable[_Line]) -> bytes:
    """Each line starts with its break, so that one which was cut short spoils no other."""
    texts = (f"\n{line.digest} {line.role} {quote(os.fsencode(line.name))}" for line in lines)
    return "".join(texts).encode()
