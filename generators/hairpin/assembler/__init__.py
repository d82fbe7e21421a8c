"""The built-in assembler and the beebasm wrapper, behind one interface."""

from hairpin.assembler.interface import (
    BACK_ENDS,
    Assembler,
    Assembly,
    AssemblyError,
    choose_assembler,
)

__all__ = ["BACK_ENDS", "Assembler", "Assembly", "AssemblyError", "choose_assembler"]
