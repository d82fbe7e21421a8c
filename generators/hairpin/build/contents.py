"""The results of a build."""

from dataclasses import dataclass
from pathlib import Path

from hairpin.beeb.assembler.loadable import Loadable
from hairpin.beeb.disc import Disc
from hairpin.build.deferred import Deferred
from hairpin.build.record.manifest import Manifest
from hairpin.build.regions import Region


@dataclass(frozen=True)
class Contents:
    """What a project's sources give."""

    sides: tuple[Disc, ...]
    """As built. There is a second if the project puts files on drive 2."""
    manifest: Manifest
    tracks: tuple[str, ...]
    """The tracks' names, in order."""
    symbols: dict[str, int]
    """Global labels and whole constants of the program that the disc is about."""
    fractions: dict[str, float]
    """Its other constants."""
    labels: dict[str, int]
    """The symbols that are labels, in order of address."""
    descriptions: dict[str, Deferred[Loadable]]
    """Each program as it was assembled, that one first."""
    regions: dict[str, tuple[Region, ...]]
    """Each program's memory."""
    output: str
    """What the project's own programs PRINTed as they were assembled."""
    assembler: str
    notices: tuple[str, ...]
    """Warnings and adjustments that the user should hear of."""
    facts: dict[str, object]
    """What the target has to report."""
    remarks: tuple[str, ...]
    """The same for people, a line each."""

    @property
    def programs(self) -> dict[str, Loadable]:
        return {name: each.value for name, each in self.descriptions.items()}


@dataclass(frozen=True)
class BuiltDisc(Contents):
    """A disc as it was written, with what the player had saved carried over."""

    image: bytes
    path: Path
    free_bytes: int | None
    """On its first side, if it is a disc."""
    changed: bool
    """False if the file already held this image."""
    model: str | None
    """The machine that the project names."""
    roms: tuple[Path, ...]
