"""What both back ends offer, and the choice between them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from hairpin.disc import Disc, DiscFile
from hairpin.errors import HairpinError, UsageError

BACK_ENDS = ("auto", "builtin", "beebasm")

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


def choose_assembler(
    choice: str = "auto", *, notify: Callable[[str], object] | None = None
) -> Assembler:
    """Return the back end named by one of BACK_ENDS.

    `auto` takes beebasm from `BEEBASM` or the PATH, and otherwise the built-in assembler. It
    tells `notify` if it passes over a beebasm that is too old or does not run.
    """
    if choice not in BACK_ENDS:
        raise UsageError(f"no assembler is called {choice!r}", remedy=f"Use one of {BACK_ENDS}.")
    if choice != "builtin":
        from hairpin.assembler.beebasm import Beebasm, find_beebasm

        program = find_beebasm()
        if program is not None:
            try:
                return Beebasm(program)
            except HairpinError as error:
                if choice == "beebasm":
                    raise
                if notify is not None:
                    notify(f"{error.file}: {error.cause}; using the built-in assembler")
        elif choice == "beebasm":
            raise HairpinError(
                "beebasm is not on the PATH",
                remedy="Set BEEBASM to the program's path, or use --assembler builtin.",
            )
    from hairpin.assembler.builtin.backend import Builtin

    return Builtin()
