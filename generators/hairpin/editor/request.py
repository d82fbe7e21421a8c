"""What the page sends."""

from dataclasses import dataclass
from typing import Any

from hairpin.track.file.reader import MAX_NUMBER

Answer = dict[str, Any]


@dataclass(frozen=True)
class Request:
    """A request's values, and any files that came with it, one after another.

    Asking for a value that is missing or senseless raises one of Python's own errors.
    """

    values: dict[str, Any]
    body: bytes = b""

    def text(self, name: str) -> str:
        return str(self.values[name])

    def number(self, name: str) -> float:
        if not abs(value := float(self.values[name])) <= MAX_NUMBER:
            raise ValueError(name)
        return value

    def index(self, name: str = "section") -> int:
        if (index := int(self.values[name])) < 0:
            raise ValueError(name)
        return index

    def files(self) -> list[tuple[str, bytes]]:
        """Each with its name."""
        files, start = [], 0
        for name, size in self.values["files"]:
            files.append((str(name), self.body[start : start + size]))
            start += size
        return files
