"""What both back ends offer."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from hairpin.disc import Disc, DiscFile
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
    """The results of one run. All but `warnings` are the same from either back end."""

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

    @property
    def symbols(self) -> dict[str, int | float]:
        """Labels and constants together."""
        return {**self.labels, **self.constants}

    def file(self, name: str) -> DiscFile:
        """Return the saved file of that name."""
        return Disc(self.files).file(name)


class Assembler(Protocol):
    """A back end."""

    @property
    def name(self) -> str:
        """`builtin`, or `beebasm` and its version."""

    def assemble(
        self, source: Path, *, base_dir: Path | None = None, defines: Defines | None = None
    ) -> Assembly:
        """Assemble a file, writing nothing. Raises AssemblyError.

        Paths within the source start from `base_dir`, by default the folder of `source`.
        `defines` are as beebasm's `-D` and `-S`.
        """


def source_name_within(source: Path, folder: Path) -> str:
    """Return the name by which to open a source file when working in a folder."""
    source, folder = source.absolute(), folder.absolute()
    return str(source.relative_to(folder) if source.is_relative_to(folder) else source)
