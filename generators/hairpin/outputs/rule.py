"""Deciding whether a file may be replaced, and replacing it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hairpin.errors import HairpinError, UsageError
from hairpin.files import read_bytes, write_together
from hairpin.outputs.journal import Journal, entry

_REMEDY = "Write somewhere else, or replace it with --force."
_LARGEST = 1 << 28
"""No output comes near this many bytes, so a larger file is refused unread."""


class Kind(NamedTuple):
    """What one command writes."""

    name: str
    """Completes "this is not ... that Hairpin wrote"."""
    recognise: Callable[[bytes], bool] = lambda data: False
    """Whether a file that is in no journal, as from 0.1.0 or another computer, is one of these."""


@dataclass(frozen=True)
class Output:
    """A file that a command is to write."""

    path: Path
    kind: Kind
    force: bool = False
    sources: Sequence[Path] = ()
    """What the command reads, and what that was made from."""
    build_folder: Path | None = None

    def check(self, data: bytes | None = None) -> None:
        """Raise unless the file may be written. Before slow work, call it with no `data`."""
        self._check(data, Journal(self.build_folder))

    def write(self, data: bytes) -> None:
        """Write the file if the rule allows."""
        write_outputs({self: data})

    def previous(self) -> bytes | None:
        """What would be lost, if anything. Raises if that is a source and there is no `force`."""
        if self.path.is_dir():
            raise HairpinError("it is a folder", file=self.path, remedy="Name a file in it.")
        if not self.path.is_file():
            return None
        if not self.force and any(s.exists() and s.samefile(self.path) for s in self.sources):
            raise UsageError("that would overwrite an input", file=self.path, remedy=_REMEDY)
        if self.path.stat().st_size > _LARGEST:
            if self.force:
                return None
            raise self.refusal()
        return read_bytes(self.path) or None

    def refusal(self, cause: str | None = None) -> HairpinError:
        """The error for a file that needs `--force`."""
        return HairpinError(
            cause or f"it is there already, and is not {self.kind.name} as Hairpin wrote it",
            file=self.path,
            remedy=_REMEDY,
        )

    def _check(self, data: bytes | None, journal: Journal) -> None:
        old = self.previous()
        if old is None or old == data or self.force or entry(self.kind.name, old) in journal:
            return
        if self._place in journal:
            raise self.refusal("it has changed since Hairpin wrote it")
        if not self.kind.recognise(old):
            raise self.refusal()

    @property
    def _place(self) -> bytes:
        return entry("place", self.kind.name, os.path.realpath(self.path))

    def __hash__(self) -> int:
        return hash(self.path)


def write_outputs(files: Mapping[Output, bytes]) -> None:
    """Write every file, or if the rule or the system refuses one, none."""
    journal = Journal(next((output.build_folder for output in files), None))
    for output, data in files.items():
        output._check(data, journal)
    write_together({output.path: data for output, data in files.items()})
    journal.record(
        line
        for output, data in files.items()
        for line in (entry(output.kind.name, data), output._place)
    )
