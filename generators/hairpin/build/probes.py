"""Questions about the file system, whose answers say whether a result is still good."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from hairpin.build.fingerprint import digest, file_digest, files_under, snapshot


class Probe(NamedTuple):
    """One thing that a build looked at."""

    kind: Literal["file", "tree", "names", "presence", "glob", "unknown"]
    """A file's contents; those of every file below a folder; the names in a folder; whether a
    path is there; the files that match a pattern; or something that cannot be looked at again."""
    path: str
    pattern: str = ""

    def look(self) -> object:
        """The answer now."""
        path = Path(self.path)
        match self.kind:
            case "file":
                return file_digest(path)
            case "tree":
                return digest(ascii(snapshot([path])).encode())
            case "names":
                return _names(path)
            case "presence":
                return os.path.exists(path), os.path.isdir(path)
            case "glob":
                return matching_files(path, self.pattern)
            case "unknown":
                return os.urandom(16)

    def watched(self) -> Iterable[Path]:
        """The paths that change when the answer does."""
        path = Path(self.path)
        match self.kind:
            case "file":
                return [path]
            case "tree":
                return files_under([path])
            case "names":
                return [path / name for name in _names(path) or ()]
            case "presence":
                return [] if os.path.isdir(path) else [path]
            case "glob":
                return [path / name for name in matching_files(path, self.pattern)]
            case "unknown":
                return []


def matching_files(folder: Path, pattern: str) -> list[str]:
    """The files that match a pattern, by their paths from `folder`."""
    names = glob.glob(pattern, root_dir=folder, recursive=True)
    paths = (Path(name) for name in names if os.path.isfile(folder / name))
    return sorted(path.as_posix() for path in paths if "__pycache__" not in path.parts)


def _names(folder: Path) -> list[str] | None:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return None
