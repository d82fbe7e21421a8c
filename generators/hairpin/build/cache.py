"""The build cache. It compares contents, never times."""

import contextlib
import json
import os
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from hairpin.build.fingerprint import code_digest, digest, file_digest, files_under
from hairpin.build.probes import Probe
from hairpin.files import write_atomically

T = TypeVar("T")

CACHE_FOLDER = ".cache"

_WATCH_LIST = "watched.json"
_SEAL_BYTES = len(digest(b""))


@dataclass
class _Record:
    """What a piece of work looked at, wrote and said."""

    seen: dict[Probe, object] = field(default_factory=dict)
    made: dict[Probe, object] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    def add(self, other: "_Record") -> None:
        self.seen = other.seen | self.seen
        self.made |= other.made
        self.notices += other.notices

    def inputs(self) -> dict[Probe, object]:
        return {probe: answer for probe, answer in self.seen.items() if probe not in self.made}


class ContentCache:
    """Keeps the latest result of each piece of work, a file to a slot.

    A result is reused if its key and Hairpin's code are as they were, every probe made on the
    way gives the same answer, and the files that it wrote are intact. `sources` and `context`
    count towards every result that is not marked `alone`.
    """

    def __init__(self, build_folder: Path, sources: Iterable[Path], context: object = None) -> None:
        self._folder = build_folder / CACHE_FOLDER
        self._sources = [Probe("tree", str(path)) for path in sources]
        self._context = context
        self._shared = _Record()
        self._running = [_Record()]

    @property
    def notices(self) -> list[str]:
        """Everything given to `notify`, by reused work too."""
        return list(dict.fromkeys(self._running[0].notices))

    def notify(self, notice: str) -> None:
        """Note a message for the user, to be repeated whenever this work is reused."""
        self._note(_Record(notices=[notice]))

    def observe(self, probe: Probe, *, shared: bool = False) -> object:
        """Make the work in hand depend on a probe, or if `shared` all later work too."""
        answer = probe.look()
        self._note(_Record({probe: answer}))
        if shared:
            self._shared.seen.setdefault(probe, answer)
        return answer

    def wrote(self, path: Path, data: bytes) -> None:
        """Note a file that belongs to the results now being computed."""
        self._note(_Record(made={Probe("file", str(path)): digest(data)}))

    def remember(
        self,
        slot: str,
        key: object,
        compute: Callable[[], T],
        reads: Iterable[Path] = (),
        *,
        alone: bool = False,
    ) -> T:
        """Return the slot's last result if it still holds, or else compute it.

        `reads` are files that the work is known to depend on.
        """
        entry = self._folder / slot
        probes = [*(Probe("file", str(path)) for path in reads), *([] if alone else self._sources)]
        key = (key, probes, None if alone else self._context)
        if payload := self._load(entry, key):
            record: _Record
            record, pickled = pickle.loads(payload)
            if _still_so(record.seen | record.made):
                self._note(record)
                value: T = pickle.loads(pickled)
                return value
        record = _Record()
        self._running.append(record)
        try:
            for probe in probes:
                self.observe(probe)
            value = compute()
        finally:
            self._running.pop()
        if not alone:
            record.add(self._shared)
        if _still_so(record.inputs()):  # A file saved meanwhile may or may not be in the result
            payload = pickle.dumps((record, pickle.dumps(value)))
            write_atomically(entry, self._seal(key, payload) + payload)
        return value

    def remove_leftovers(self, folder: Path) -> None:
        """Delete the files below a folder that this build has neither written nor reused."""
        for path in files_under([folder]):
            if Probe("file", str(path)) not in self._running[0].made and path.suffix != ".tmp":
                with contextlib.suppress(OSError):
                    path.unlink()

    def save_watch_list(self) -> None:
        """Leave word of what this build looked at, even if it failed."""
        path = self._folder / _WATCH_LIST
        listed = json.dumps([list(self._running[0].inputs()), list(self._running[0].made)]).encode()
        if file_digest(path) != digest(listed):
            write_atomically(path, listed)

    def _note(self, more: _Record) -> None:
        for record in self._running:
            record.add(more)

    def _seal(self, key: object, payload: bytes) -> bytes:
        """One digest over the inputs and the result, so that damage to the file is a miss too.

        It covers the place, as a copied project's probes would still look at the original.
        """
        place = os.path.realpath(self._folder), os.getcwd()
        return digest(ascii((code_digest(), place, key)).encode() + payload)

    def _load(self, entry: Path, key: object) -> bytes | None:
        try:
            data = entry.read_bytes()
        except OSError:
            return None
        seal, payload = data[:_SEAL_BYTES], data[_SEAL_BYTES:]
        return payload if seal == self._seal(key, payload) else None


def watch_list(build_folder: Path) -> tuple[list[Probe], list[Probe]]:
    """What the last build looked at, and what it wrote."""
    try:
        seen, made = json.loads((build_folder / CACHE_FOLDER / _WATCH_LIST).read_bytes())
        return [Probe(*each) for each in seen], [Probe(*each) for each in made]
    except (OSError, ValueError, TypeError):
        return [], []


def _still_so(answers: dict[Probe, object]) -> bool:
    return all(probe.look() == answer for probe, answer in answers.items())
