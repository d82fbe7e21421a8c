"""The build cache. It compares contents, never times, so it cannot go stale."""

import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from hairpin.files import write_atomically
from hairpin.project.fingerprint import code_digest, digest, file_digest, snapshot

T = TypeVar("T")

CACHE_FOLDER = ".cache"

_Written = dict[str, bytes]
_SEAL_BYTES = len(digest(b""))


class ContentCache:
    """Keeps the latest result of each build step, a file to a step.

    A result is reused if the step's key, Hairpin's code and every file in or below `sources`
    are as they were, and the files that the step wrote in the build folder are still intact.
    """

    def __init__(self, build_folder: Path, sources: Iterable[Path]) -> None:
        self._folder = build_folder / CACHE_FOLDER
        self._sources = list(sources)
        self._digests = snapshot(self._sources)
        self._running: list[_Written] = []

    def depend_on(self, path: Path) -> None:
        """Add a source that has come to light during the build."""
        self._sources.append(path)
        self._digests.setdefault(str(path), file_digest(path))

    def wrote(self, path: Path, data: bytes) -> None:
        """Note a file that belongs to the results now being computed."""
        self._note({str(path): digest(data)})

    def remember(
        self, slot: str, key: object, compute: Callable[[], T], reads: Iterable[Path] = ()
    ) -> T:
        """Return the step's last result if it still holds, or else run it.

        `reads` are files that this step alone depends on.
        """
        entry = self._folder / slot
        read = snapshot(reads)
        if payload := self._load(entry, (key, read)):
            value: T
            written, value = pickle.loads(payload)
            if all(file_digest(Path(path)) == held for path, held in written.items()):
                self._note(written)
                return value
        self._running.append({})
        try:
            value = compute()
        finally:
            written = self._running.pop()
        # A file saved during the step may or may not be in its result.
        if snapshot(self._sources) == self._digests and snapshot(map(Path, read)) == read:
            payload = pickle.dumps((written, value))
            write_atomically(entry, self._seal((key, read), payload) + payload)
        return value

    def _note(self, written: _Written) -> None:
        for step in self._running:
            step.update(written)

    def _seal(self, key: object, payload: bytes) -> bytes:
        """One digest over the inputs and the result, so that damage to the file is a miss too."""
        inputs = repr((code_digest(), sorted(self._digests.items()), key))
        return digest(inputs.encode("utf-8", "surrogatepass") + payload)

    def _load(self, entry: Path, key: object) -> bytes | None:
        try:
            data = entry.read_bytes()
        except OSError:
            return None
        seal, payload = data[:_SEAL_BYTES], data[_SEAL_BYTES:]
        return payload if seal == self._seal(key, payload) else None
