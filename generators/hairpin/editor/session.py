"""The file that is being edited: its history, and keeping it in step with the disc.

Every change is saved as it is made. Each names the revision that it was made on, and one that was
made on any other is refused, so that nothing is overwritten that its author has not seen.
"""

import difflib
import os
import secrets
from dataclasses import replace
from pathlib import Path

from hairpin.editor.advice import Notice
from hairpin.editor.keeping import Keeping
from hairpin.editor.lap import Lap
from hairpin.editor.tracing import Tracing
from hairpin.editor.version import Change, Origins, Version, identified
from hairpin.errors import HairpinError
from hairpin.files import decode_text, write_atomically
from hairpin.toml import MAX_BYTES
from hairpin.track.file.reader import read_track_file

_MOST_UNDONE = 1000
_DISPLACED = (
    "Another program changed the file while changes made here could not be saved. "
    "This is its version, and Undo brings back yours."
)


class StaleError(HairpinError):
    """A change was made on a revision that is no longer the file's."""

    def __init__(self) -> None:
        super().__init__("the track changed elsewhere just then, so that was not done")


class Session:
    """One track file. Its methods are for one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.keeping = Keeping(path)
        self.run = secrets.token_hex(4)
        """Tells this run of the command from any other."""
        self.count = 0
        """Goes up whenever there is something new for the page to show."""
        self.save_fault = ""
        self.past: list[Version] = []
        self.future: list[Version] = []
        self._on_disc = read_track_file(path)
        self._dismissed: set[str] = set()
        self._kept = self.keeping.load()
        self.now = Version(b"", "", "utf-8", {}, *self._kept)
        self.first = self._of_data(self._on_disc)
        self.lap = Lap.read(self.first.text)
        self.now = self.first

    @property
    def notices(self) -> tuple[Notice, ...]:
        """Those that have not been dealt with."""
        return tuple(notice for notice in self.now.notices if notice.id not in self._dismissed)

    def insist_on(self, revision: str) -> None:
        """Raise StaleError unless this is the revision, or just its file's part, as of now."""
        self.refresh()
        if revision not in (self.now.revision, self.now.revision.partition("-")[0]):
            raise StaleError

    def change(self, change: Change) -> None:
        """Make a change and save it."""
        new = self.now if change.text is None else self._of_text(change.text, change.origins)
        new = replace(new, tracing=change.tracing or new.tracing)
        is_a_step = new.revision != self.now.revision
        if is_a_step:
            self._remember(self.now)
        texts = {notice.text for notice in change.notices}
        is_same_lap = not new.sections or not new.sections.keys().isdisjoint(self.now.sections)
        earlier = (notice for notice in self.notices if is_same_lap and notice.text not in texts)
        self._go_to(replace(new if is_a_step else self.now, notices=(*earlier, *change.notices)))

    def shelve(self, text: str) -> None:
        """Leave the file as it is, with a text that lost to it as the next to undo to."""
        self._remember(self._of_text(text, None))
        self.count += 1

    def dismiss(self, notice: str) -> None:
        self._dismissed.add(notice)
        self.save()

    def revert(self) -> None:
        """Go back to the file as it was opened, and to the tracing with it if there was one."""
        tracing = self.now.tracing if self.first.tracing == Tracing() else self.first.tracing
        first = replace(self.first, tracing=tracing)
        if first.revision != self.now.revision:
            self._remember(self.now)
            self._go_to(first)

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def refresh(self) -> None:
        """Take up a change that another program has made."""
        data = self._read()
        if data is None or data == self._on_disc:
            return
        theirs = self._of_data(data)
        if self.now.data not in (self._on_disc, data):
            theirs = replace(theirs, notices=(*theirs.notices, Notice.of(_DISPLACED, "warning")))
        if data != self.now.data:
            self._remember(self.now)
        self._on_disc = data
        self._go_to(theirs)

    def save(self) -> None:
        """Write the file, unless that would lose another program's change."""
        data = self._read()
        self.count += 1
        try:
            if data not in (None, self._on_disc, self.now.data):
                raise HairpinError("another program changed it too")
            if data != self.now.data:
                if data is not None and not os.access(self.path, os.W_OK):
                    raise HairpinError("it is read-only")
                write_atomically(self.path, self.now.data)
            self._on_disc = self.now.data
            if (work := (self.now.tracing, self.notices)) != self._kept:
                self.keeping.store(*work)
                self._kept = work
            self.save_fault = ""
        except HairpinError as error:
            self.save_fault = error.cause

    def unsaved(self) -> str:
        """As the editor stops: nothing if the file has all the work, or else what it lacks."""
        if self.now.data != self._on_disc or self._read() is None:
            self.save()
        if self.now.data == self._on_disc:
            return ""
        old, new = decode_text(self._on_disc).text.splitlines(), self.now.text.splitlines()
        name = self.path.name
        return "\n".join(difflib.unified_diff(old, new, name, name, lineterm=""))

    def _step(self, source: list[Version], other: list[Version]) -> None:
        if source:
            other.append(self.now)
            self._go_to(source.pop())

    def _remember(self, version: Version) -> None:
        self.past = [*self.past[-_MOST_UNDONE:], version]
        self.future = []

    def _go_to(self, version: Version) -> None:
        self.now, self.lap = version, Lap.read(version.text)
        self.save()

    def _read(self) -> bytes | None:
        """None while the file is missing, as it is for a moment when some editors save it."""
        try:
            return read_track_file(self.path)
        except HairpinError:
            return None

    def _of_text(self, text: str, origins: Origins | None) -> Version:
        """In the file's own encoding, if that can hold it."""
        if text == self.now.text:
            return self.now
        try:
            encoding, data = self.now.encoding, text.encode(self.now.encoding)
        except UnicodeEncodeError:
            encoding, data = "utf-8", text.encode(errors="replace")
        if len(data) > MAX_BYTES:
            raise HairpinError(f"a track file holds at most {MAX_BYTES:,} bytes")
        return self._version(data, text, encoding, origins)

    def _of_data(self, data: bytes) -> Version:
        text, encoding = decode_text(data)
        if len(data) > MAX_BYTES or "\0" in text:
            raise HairpinError(
                "it is too large for a track file, or is not text",
                file=self.path,
                remedy="For a map or a log, use `hairpin track import`.",
            )
        return self._version(data, text, encoding, None)

    def _version(self, data: bytes, text: str, encoding: str, origins: Origins | None) -> Version:
        lap, sections = Lap.read(text), self.now.sections
        if lap:
            sections = identified(lap.written.sections, sections, origins)
        return replace(self.now, data=data, text=text, encoding=encoding, sections=sections)
