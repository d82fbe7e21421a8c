"""The build cache. It compares contents, never times."""

import os
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from hairpin.build.fingerprint import code_digest, digest
from hairpin.build.folder import CACHE_FOLDER, BuildFolder
from hairpin.build.probes import Probe

T = TypeVar("T")

_SEAL_BYTES = len(digest(b""))


@dataclass
class _Record:
    """What a piece of work looked at and wrote."""

    seen: dict[Probe, object] = field(default_factory=dict)
    made: dict[Probe, object] = field(default_factory=dict)

    def add(self, other: "_Record") -> None:
        self.seen = other.seen | self.seen
        self.made |= other.made

    def inputs(self) -> dict[Probe, object]:
        return {probe: answer for probe, answer in self.seen.items() if probe not in self.made}


class ContentCache:
    """Keeps the latest result of each piece of work, a file to a slot.

    A result is reused if its key and Hairpin's code are as they were, every probe made on the
    way gives the same answer, and the files that it wrote are intact. `sources` count towards
    every result that is not marked `alone`.
    """

    def __init__(self, build_folder: Path, sources: Iterable[Path]) -> None:
        self.folder = BuildFolder(build_folder)
        self._sources = [Probe("tree", str(path)) for path in sources]
        self._running = [_Record()]

    def has_written(self, path: Path) -> bool:
        """Whether a file has been written or reused so far."""
        return Probe("file", str(path)) in self._running[0].made

    def observe(self, probe: Probe) -> object:
        """Make the work in hand depend on a probe."""
        answer = probe.look()
        self._note(_Record({probe: answer}))
        return answer

    def observe_all_so_far(self) -> None:
        """Make the work in hand depend on all that was done before it began."""
        self._note(self._running[0])

    def wrote(self, path: Path, contents: bytes) -> None:
        """Note a file, by its digest, that belongs to the results now being computed."""
        self._note(_Record(made={Probe("file", str(path)): contents}))

    def write(self, name: str, data: bytes) -> bool:
        """Write a by-product of the work in hand, unless another file is in its way."""
        path = self.folder.path / name
        if is_written := self.folder.write(name, data):
            self.wrote(path, digest(data))
        else:  # A link or a folder has no contents by which to tell that it has gone
            is_plain = path.is_file() and not path.is_symlink()
            self.observe(Probe("file", str(path)) if is_plain else Probe("unknown"))
        return is_written

    def remember(
        self,
        slot: str,
        key: object,
        compute: Callable[[], T],
        reads: Iterable[Path | Probe] = (),
        *,
        alone: bool = False,
    ) -> T:
        """Return the slot's last result if it still holds, or else compute it.

        `reads` are what the work is known to depend on.
        """
        probes = [each if isinstance(each, Probe) else Probe("file", str(each)) for each in reads]
        probes += [] if alone else self._sources
        key = (key, probes)
        if payload := self._load(slot, key):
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
        if _still_so(record.inputs()):  # A file saved meanwhile may or may not be in the result
            payload = pickle.dumps((record, pickle.dumps(value)))
            self.folder.write_in_cache(slot, self._seal(key, payload) + payload)
        return value

    def _note(self, more: _Record) -> None:
        for record in self._running:
            record.add(more)

    def _seal(self, key: object, payload: bytes) -> bytes:
        """One digest over the inputs and the result, so that damage to the file is a miss too.

        It covers the place, as a copied project's probes would still look at the original.
        """
        place = os.path.realpath(self.folder.path), os.getcwd()
        return digest(ascii((code_digest(), place, key)).encode() + payload)

    def _load(self, slot: str, key: object) -> bytes | None:
        try:
            data = (self.folder.path / CACHE_FOLDER / slot).read_bytes()
        except OSError:
            return None
        seal, payload = data[:_SEAL_BYTES], data[_SEAL_BYTES:]
        return payload if seal == self._seal(key, payload) else None


def _still_so(answers: dict[Probe, object]) -> bool:
    return all(probe.look() == answer for probe, answer in answers.items())
