"""What both back ends offer."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from hairpin.beeb.disc import Disc, DiscFile
from hairpin.errors import HairpinError

Defines = Mapping[str, int | float | str]

_MAX_DEBUGGER_NAME = 63  # BeebEm's limit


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


class SourceMap(NamedTuple):
    """What a debugger needs, which only the built-in assembler can tell."""

    labels: list[tuple[str, int]]
    """Every label. A local one has a dotted path, as in `Routine.loop`."""
    lines: list[tuple[int, bytes, str, int]]
    """The address, contents, file and line of each run of bytes, in source order."""

    def debugger_labels(self) -> str:
        """The labels in VICE's format, which BeebEm reads."""
        return "".join(
            f"al {address:04X} .{name[-_MAX_DEBUGGER_NAME:]}\n"
            for name, address in self.labels
            if address <= 0xFFFF
        )


class Loadable(NamedTuple):
    """A program as it was assembled, wherever its files load it and whether or not it is saved."""

    symbols: dict[str, int]
    labels: dict[str, int]
    """The global symbols that are labels, in order of address."""
    pieces: list[tuple[int, bytes]]
    """Runs of bytes and their addresses. Where they overlap, the later was assembled later."""


class Assembly(NamedTuple):
    """The results of one run. All but the last two are the same from either back end."""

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

    @property
    def symbols(self) -> dict[str, int | float]:
        """Labels and constants together."""
        return {**self.labels, **self.constants}

    def loadable(self) -> Loadable:
        """Without a source map, the files' load addresses are taken to be where they belong."""
        pieces: list[tuple[int, bytearray]] = []
        runs = self.source_map.lines if self.source_map else ()
        for address, data, _, _ in runs:
            if pieces and address == pieces[-1][0] + len(pieces[-1][1]):
                pieces[-1][1].extend(data)
            else:
                pieces.append((address, bytearray(data)))
        whole = {name: value for name, value in self.symbols.items() if isinstance(value, int)}
        if self.source_map is None:
            return Loadable(whole, self.labels, [(f.load & 0xFFFF, f.data) for f in self.files])
        return Loadable(whole, self.labels, [(at, bytes(data)) for at, data in pieces])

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
