"""The choice between the two back ends."""

from collections.abc import Callable

from hairpin.beeb.assembler.interface import Assembler
from hairpin.errors import HairpinError, UsageError

BACK_ENDS = ("auto", "builtin", "beebasm")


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
        from hairpin.beeb.assembler.beebasm import Beebasm, find_beebasm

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
    from hairpin.beeb.assembler.builtin.backend import Builtin

    return Builtin()
