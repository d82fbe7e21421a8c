"""What every step of a build needs to know, as one small object."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar

from hairpin.build.source.finding import find_source
from hairpin.files import write_atomically

T = TypeVar("T")


class Cache(Protocol):
    """Keeps the results of build steps from one build to the next."""

    def remember(self, slot: str, key: object, compute: Callable[[], T]) -> T:
        """Return what `compute` gave last time if `key` and the sources are unchanged."""

    def wrote(self, path: Path, data: bytes) -> None:
        """Note a file that belongs to the results now being computed."""


def _ignore(message: str) -> None:
    """Drop a notice that nobody is listening for."""


@dataclass(frozen=True)
class BuildSettings:
    """Where to build, and with what."""

    build_folder: Path = Path("build")
    assembler: str = "auto"
    """`auto`, `builtin` or `beebasm`."""
    overrides: Path | None = None
    """A project's `asm/` folder. A file there takes the place of the bundled one."""
    notify: Callable[[str], None] = _ignore
    """Called with each notice for the user."""
    cache: Cache | None = None
    defines: Mapping[str, int | float | str] = field(default_factory=dict)
    """Symbols for every program."""
    names: Mapping[str, object] = field(default_factory=dict)
    """Values and functions for every template."""
    finder: Callable[[str, bool], Path | None] | None = None
    """A project's search for a file by name, which goes beyond `asm/`."""

    def find(self, name: str, among_saved: bool = True) -> Path | None:
        """The file that source means by a name, which may be one that a program saves."""
        return self.finder(name, among_saved) if self.finder else find_source(name, self.overrides)

    def cached(self, slot: str, key: object, compute: Callable[[], T]) -> T:
        """Run a step, unless the cache has its result.

        `repr(key)` must cover the step's own arguments; the cache adds Hairpin's code, the
        6502 source, custom tables and the assembler. The result must be picklable.
        """
        return compute() if self.cache is None else self.cache.remember(slot, key, compute)

    def write(self, name: str, data: bytes) -> None:
        """Write a file in the build folder."""
        path = self.build_folder / name
        write_atomically(path, data)
        if self.cache is not None:
            self.cache.wrote(path, data)
