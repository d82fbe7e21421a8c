"""The file that is being edited: its history, and keeping it in step with the disc.

Every change is saved as it is made, so there is no work to lose and no second file to keep it in.
"""

import difflib
import os
from pathlib import Path

from hairpin.editor.lap import Lap
from hairpin.errors import HairpinError
from hairpin.files import decode_text, write_atomically
from hairpin.toml import MAX_BYTES
from hairpin.track.file.reader import read_track_file

_MOST_UNDONE = 1000


class Session:
    """One track file. Its methods are for one thread at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.revision = 0
        """Goes up whenever there is something new for the page to show."""
        self.is_in_conflict = False
        """Whether the file has changed on disc while there was a change here to save."""
        self.save_fault = ""
        self.past: list[str] = []
        self.future: list[str] = []
        self._on_disc = read_track_file(path)
        self.first_text = self._saved_text = self._decoded(self._on_disc)
        self._show(self.first_text)
        self._is_typing = False

    @property
    def data(self) -> bytes:
        """The text as it is saved, in the file's own encoding if that can hold it."""
        try:
            return self.text.encode(self._encoding)
        except UnicodeEncodeError:
            return self.text.encode(errors="replace")

    def change(self, text: str, *, is_typing: bool = False) -> None:
        """Make a change and save it. A spell of typing is undone all at once."""
        if len(text.encode(errors="replace")) > MAX_BYTES:
            raise HairpinError(f"a track file holds at most {MAX_BYTES:,} bytes")
        if text != self.text:
            if not (is_typing and self._is_typing):
                self._remember(self.text)
            self._show(text)
            self._is_typing = is_typing
        self.save()

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def refresh(self) -> None:
        """Take up a change that another program has made."""
        data = self._read()
        if data is None or data == self._on_disc or self.is_in_conflict:
            return
        if self.text != self._saved_text:
            self.save()  # Which finds the conflict
        else:
            self._adopt(data)

    def save(self) -> None:
        """Write the file, unless that would lose another program's change."""
        data = self._read()
        self.revision += 1
        self.is_in_conflict = data not in (None, self._on_disc, self.data)
        if self.is_in_conflict:
            return
        try:
            if data is None or self.text != self._saved_text:
                if data is not None and not os.access(self.path, os.W_OK):
                    raise HairpinError("it is read-only")
                write_atomically(self.path, self.data)
                self._on_disc = self.data
            self._saved_text, self.save_fault = self.text, ""
        except HairpinError as error:
            self.save_fault = error.cause

    def resolve(self, *, keep_file: bool) -> None:
        """End a conflict. The version that loses is the next to undo to."""
        data = self._read()
        self.is_in_conflict = False
        if data is not None and keep_file:
            self._adopt(data)
            return
        if data is not None:
            self._saved_text = decode_text(data).text
            self._remember(self._saved_text)
            self._on_disc = data
        self.save()

    def unsaved(self) -> str:
        """As the editor stops: nothing if the file has all the work, or else what it lacks."""
        if self.text != self._saved_text or self._read() is None:
            self.save()
        if self.text == self._saved_text:
            return ""
        lines = (text.splitlines() for text in (self._saved_text, self.text))
        name = self.path.name
        return "\n".join(difflib.unified_diff(next(lines), next(lines), name, name, lineterm=""))

    def _adopt(self, data: bytes) -> None:
        text = self._decoded(data)
        self._remember(self.text)
        self._on_disc, self._saved_text, self.save_fault = data, text, ""
        self._show(text)

    def _step(self, source: list[str], other: list[str]) -> None:
        if source:
            other.append(self.text)
            self._show(source.pop())
            self.save()

    def _remember(self, text: str) -> None:
        self.past = [*self.past[-_MOST_UNDONE:], text]
        self.future = []

    def _show(self, text: str) -> None:
        self.text = text
        self.lap = Lap.read(text)
        self.revision += 1
        self._is_typing = False

    def _read(self) -> bytes | None:
        """None while the file is missing, as it is for a moment when some editors save it."""
        try:
            return read_track_file(self.path)
        except HairpinError:
            return None

    def _decoded(self, data: bytes) -> str:
        text, encoding = decode_text(data)
        if len(data) > MAX_BYTES or "\0" in text:
            raise HairpinError(
                "it is too large for a track file, or is not text",
                file=self.path,
                remedy="For a map or a log, use `hairpin track import`.",
            )
        self._encoding = encoding
        return text
