"""Deciding whether a file may be replaced, and replacing it."""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hairpin.errors import HairpinError, UsageError
from hairpin.files import LARGEST_FILE, write_together
from hairpin.outputs.journal import Journal, entry
from hairpin.outputs.rescue import Rescue, rescue

_REMEDY = "Write somewhere else, or replace it with --force, which keeps a copy."


class Kind(NamedTuple):
    """What one command writes."""

    name: str
    """Completes "this is not ... that Hairpin wrote"."""


@dataclass(frozen=True)
class Output:
    """A file that a command is to write."""

    path: Path
    kind: Kind
    force: bool = False
    sources: Sequence[Path] = ()
    """What the command reads, and what that was made from."""
    build_folder: Path | None = None
    is_projects_own: bool = False
    """Whether a project, not the command line, names it. Then only a source needs `force`."""

    def check(self, data: bytes | None = None) -> None:
        """Raise unless the file may be written. Before slow work, call it with no `data`."""
        self._needs_rescue(data, Journal(self.build_folder))

    def write(self, data: bytes) -> None:
        """Write the file if the rule allows."""
        write_outputs({self: data})

    def previous(self) -> bytes | None:
        """What would be lost, if anything. Raises if that is a source and there is no `force`.

        Of a file that is larger than any output, it gives only enough to show that.
        """
        if self.path.is_dir():
            raise HairpinError("it is a folder", file=self.path, remedy="Name a file in it.")
        if not self.path.is_file():
            return None
        if not self.force and any(map(self._is, self.sources)):
            raise UsageError("that would overwrite an input", file=self.path, remedy=_REMEDY)
        size = self.path.stat().st_size
        if size > LARGEST_FILE:
            self.admit_stranger()
        with self.path.open("rb") as file:
            return file.read(min(size, LARGEST_FILE) + 1) or None

    def admit_stranger(self, cause: str | None = None) -> None:
        """Raise unless a file that Hairpin did not make may be rescued and replaced."""
        if not (self.force or self.is_projects_own):
            raise HairpinError(
                cause or f"it is there already, and is not {self.kind.name} as Hairpin wrote it",
                file=self.path,
                remedy=_REMEDY,
            )

    def _is(self, other: Path) -> bool:
        return os.path.exists(other) and other.samefile(self.path)

    def _needs_rescue(self, data: bytes | None, journal: Journal) -> bool:
        old = self.previous()
        if old is None or old == data or entry(self.kind.name, old) in journal:
            return False
        self.admit_stranger("it has changed since Hairpin wrote it" * (self._place in journal))
        return True

    @property
    def _place(self) -> bytes:
        return entry("place", self.kind.name, os.path.realpath(self.path))

    def __hash__(self) -> int:
        return hash(self.path)


def write_outputs(files: Mapping[Output, bytes]) -> None:
    """Write every file, or if the rule or the system refuses one, none."""
    journal = Journal(next((output.build_folder for output in files), None))
    strangers = [each.path for each, data in files.items() if each._needs_rescue(data, journal)]
    journal.record(entry(output.kind.name, data) for output, data in files.items())
    with rescuing(strangers):
        write_together({output.path: data for output, data in files.items()})
    journal.record(output._place for output in files)


@contextlib.contextmanager
def rescuing(paths: Sequence[Path], *why: str) -> Iterator[None]:
    """Keep copies of the files that a block replaces. If it refuses, there is no need of them."""
    rescues: list[Rescue] = []
    try:
        rescues.extend(map(rescue, paths))
        yield
    except HairpinError:
        for each in rescues:
            if each.is_intact():
                each.withdraw()
        raise
    for each in rescues:
        each.announce(*why)
