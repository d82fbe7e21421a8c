"""What both back ends offer."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from hairpin.beeb.assembler.builtin.source import Location
from hairpin.beeb.assembler.loadable import Label, Loadable, SourceMap, Span
from hairpin.beeb.disc import Disc, DiscFile
from hairpin.errors import HairpinError

Defines = Mapping[str, int | float | str]


class AssemblyError(HairpinError):
    """The source does not assemble. File, line and cause are those of the first error."""

    def __init__(
        self, cause: str, *, file: str | None = None, line: int | None = None, detail: str = ""
    ) -> None:
        super().__init__(cause, file=file, line=line)
        self.detail = detail
        """What follows the first line: source, caret, call stack and any further errors."""

    def __str__(self) -> str:
        return f"{super().__str__()}\n{self.detail}".rstrip()


class Assembly(NamedTuple):
    """The results of one run. All but the last three are the same from either back end."""

    files: tuple[DiscFile, ...]
    """Everything written by SAVE, PUTFILE, PUTTEXT and PUTBASIC, in source order."""
    labels: dict[str, int]
    """Global labels, in order of address."""
    constants: dict[str, int | float]
    """Global numeric constants, in order of name. Whole numbers are ints."""
    printed: str
    """The output of PRINT."""
    listing: str
    """The text of `beebasm -v`."""
    warnings: tuple[str, ...] = ()
    source_map: SourceMap | None = None
    is_repeatable: bool = False
    """Whether it is known that neither TIME$ nor an unseeded RND was used."""

    @property
    def symbols(self) -> dict[str, int | float]:
        """Labels and constants together."""
        return {**self.labels, **self.constants}

    def loadable(self) -> Loadable:
        """Without a source map, the files' load addresses are taken to be where they belong."""
        whole = {name: value for name, value in self.symbols.items() if isinstance(value, int)}
        if self.source_map:
            return Loadable(whole, self.labels, self.source_map)
        spans = [Span(file.load & 0xFFFF, file.data, False, ()) for file in self.files if file.data]
        labels = [Label(name, at, len(spans), Location("", 0)) for name, at in self.labels.items()]
        return Loadable(whole, self.labels, SourceMap(labels, spans))

    def file(self, name: str) -> DiscFile:
        """Return the saved file of that name."""
        return Disc(self.files).file(name)


class Saving(NamedTuple):
    """What SAVE does."""

    default_name: str | None = None
    """For a SAVE that gives none, as beebasm's `-o`."""
    is_loose: bool = False
    """As beebasm without `-do`: names are paths on the host, with no addresses, and the PUT
    directives do nothing. A real beebasm writes those files, into folders that must be there."""


TO_DISC = Saving()


class Assembler(Protocol):
    """A back end."""

    @property
    def name(self) -> str:
        """`builtin`, or `beebasm` and its version."""

    def assemble(
        self,
        source: Path,
        *,
        base_dir: Path | None = None,
        defines: Defines | None = None,
        saving: Saving = TO_DISC,
    ) -> Assembly:
        """Assemble a file, writing nothing. Raises AssemblyError.

        Paths within the source start from `base_dir`, by default the folder of `source`.
        `defines` are as beebasm's `-D` and `-S`.
        """


def source_name_within(source: Path, folder: Path) -> str:
    """Return the name by which to open a source file when working in a folder."""
    source, folder = source.absolute(), folder.absolute()
    return str(source.relative_to(folder) if source.is_relative_to(folder) else source)
