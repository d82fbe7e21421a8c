"""What every step of a build needs to know, as one small object."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar

from hairpin.beeb.assembler.beebasm import find_beebasm
from hairpin.build.cache import ContentCache
from hairpin.build.folder import LEFT_OUT, BuildFolder
from hairpin.build.probes import Probe
from hairpin.build.source.finding import find_source

T = TypeVar("T")


class Planner(Protocol):
    """What the work of a project's build may ask of its plan."""

    def find(self, name: str, among_saved: bool) -> Path | None:
        """The file that source means by a name. Whatever makes that file is run first."""

    def remember(self, slot: str, key: object, compute: Callable[[], T]) -> T:
        """Return what `compute` gave last time, if nothing that it depends on has changed."""


def real_beebasm(assembler: str) -> list[Path]:
    """The program that a choice of assembler would run, if any, as a source of the results."""
    program = None if assembler == "builtin" else find_beebasm()
    return [Path(program)] if program else []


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
    cache: ContentCache | None = None
    defines: Mapping[str, int | float | str] = field(default_factory=dict)
    """Symbols for every program."""
    names: Mapping[str, object] = field(default_factory=dict)
    """Values and functions for every template."""
    plan: Planner | None = None
    """None for a program that is built on its own."""

    def find(self, name: str, among_saved: bool = True) -> Path | None:
        """The file that source means by a name, which may be one that a program saves."""
        return self.plan.find(name, among_saved) if self.plan else find_source(name, self.overrides)

    def cached(self, slot: str, key: object, compute: Callable[[], T]) -> T:
        """Build a program, unless the cache has it.

        `repr(key)` must cover its own arguments; the cache adds Hairpin's code, the 6502 source,
        custom tables and the assembler. The result must be picklable.
        """
        keeper = self.plan or self.cache
        return keeper.remember(slot, key, compute) if keeper else compute()

    def never_reuse(self) -> None:
        """Have the work in hand done again by the next build, as it may come out differently."""
        if self.cache:
            self.cache.observe(Probe("unknown"))

    def write(self, name: str, data: bytes) -> None:
        """Write a by-product in the build folder, unless a file that is not ours has its name."""
        if not (self.cache or BuildFolder(self.build_folder)).write(name, data):
            self.notify(f"{self.build_folder / name}{LEFT_OUT}")
