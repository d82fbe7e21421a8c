"""The built-in assembler and the beebasm wrapper, behind one interface."""

from hairpin.beeb.assembler.choice import BACK_ENDS, choose_assembler
from hairpin.beeb.assembler.interface import Assembler, Assembly, AssemblyError

__all__ = ["BACK_ENDS", "Assembler", "Assembly", "AssemblyError", "choose_assembler"]
