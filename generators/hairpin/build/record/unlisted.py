"""What release 0.2.0 wrote in a build folder, which had no list of files.

Its cache holds their digests. The entries are pickles, which are read here as plain data.
"""

import contextlib
import io
import json
import pickle
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from hairpin.build.fingerprint import digest, file_digest
from hairpin.errors import HairpinError
from hairpin.files import read_bytes

_SEAL_BYTES = 32
_MANIFEST_KEYS = {"format", "target", "track_format", "files", "tables", "tracks", "sealed_in"}


class _Data:
    """Stands in for every class: it keeps its arguments and its state, and does nothing."""

    arguments: tuple[Any, ...]

    def __new__(cls, *arguments: object) -> "_Data":
        made = super().__new__(cls)
        made.arguments = arguments
        return made


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        return _Data


def written_earlier(folder: Path, cache: Path) -> Iterator[tuple[Path, bool, bytes]]:
    """Each file, whether a step or a program made it, and the digest that it was written with."""
    for entry in sorted(cache.iterdir(), key=lambda path: path.name.startswith("step-")):
        with contextlib.suppress(Exception):  # Whatever is wrong with it, it proves nothing
            data = read_bytes(entry)
            record, result = _Reader(io.BytesIO(data[_SEAL_BYTES:])).load()
            for probe, contents in record.made.items():
                if path := _place(folder.parent, probe.arguments[1], contents):
                    is_saved = folder / "saved" in path.parents or folder not in path.parents
                    yield path, is_saved or entry.name.startswith("step-"), contents
            yield entry, False, digest(data)
            if entry.name.startswith("disc-"):
                disc = _Reader(io.BytesIO(result)).load()
                symbols = json.dumps(disc.symbols | disc.fractions, indent=1, sort_keys=True)
                yield folder / "symbols.json", False, digest(f"{symbols}\n".encode())
    with contextlib.suppress(HairpinError, ValueError, TypeError):
        data = read_bytes(manifest := folder / "manifest.json")
        if set(json.loads(data)) == {*_MANIFEST_KEYS, "output"}:
            yield manifest, False, digest(data)
        data = read_bytes(watched := cache / "watched.json")
        if [type(each) for each in json.loads(data)] == [list, list]:
            yield watched, False, digest(data)


def _place(root: Path, written: str, contents: bytes) -> Path | None:
    """The path was from wherever the build was run, and the project may have moved since."""
    parts = PureWindowsPath(written).parts
    ends = (parts[start:] for start in range(bool(PureWindowsPath(written).anchor), len(parts)))
    paths = (root.joinpath(*end) for end in ends if ".." not in end)
    return next((path for path in paths if file_digest(path) == contents), None)
