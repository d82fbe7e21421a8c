"""The NMOS 6502's undocumented opcodes. beebasm has no names for them, so they stay as bytes."""

from typing import Any

from dasmos.cpu import FlowControl, Opcode
from dasmos.ext.cpus.cpu6502.cpu import AddressingMode, Nmos6502Cpu, Operation

from hairpin.beeb.assembler.builtin import opcodes

_BY_MODE = {
    opcodes.IMPLIED: "NOP1A NOP3A NOP5A NOP7A NOPDA NOPFA",
    opcodes.IMMEDIATE: "ANC0B ANC2B ALR4B ARR6B ANE8B LXAAB SBXCB SBCEB NOP80 NOP82 NOP89 NOPC2 "
    "NOPE2",
    opcodes.ZERO_PAGE: "SLO07 RLA27 SRE47 RRA67 SAX87 LAXA7 DCPC7 ISCE7 NOP04 NOP44 NOP64",
    opcodes.ZERO_PAGE_X: "SLO17 RLA37 SRE57 RRA77 DCPD7 ISCF7 NOP14 NOP34 NOP54 NOP74 NOPD4 NOPF4",
    opcodes.ZERO_PAGE_Y: "SAX97 LAXB7",
    opcodes.ABSOLUTE: "SLO0F RLA2F SRE4F RRA6F SAX8F LAXAF DCPCF ISCEF NOP0C",
    opcodes.ABSOLUTE_X: "SLO1F RLA3F SRE5F RRA7F DCPDF ISCFF SHY9C NOP1C NOP3C NOP5C NOP7C NOPDC "
    "NOPFC",
    opcodes.ABSOLUTE_Y: "SLO1B RLA3B SRE5B RRA7B TAS9B LASBB DCPDB ISCFB SHX9E SHA9F LAXBF",
    opcodes.INDIRECT_X: "SLO03 RLA23 SRE43 RRA63 SAX83 LAXA3 DCPC3 ISCE3",
    opcodes.INDIRECT_Y: "SLO13 RLA33 SRE53 RRA73 SHA93 LAXB3 DCPD3 ISCF3",
}

UNDOCUMENTED = {
    int(entry[3:], 16): (entry[:3], mode)
    for mode, entries in _BY_MODE.items()
    for entry in entries.split()
}
"""Each one's usual name and its mode. The twelve that halt the processor lead nowhere."""

_OF_LENGTH: Any = (AddressingMode.IMPLIED, AddressingMode.IMMEDIATE, AddressingMode.ABSOLUTE)


class LenientCpu(Nmos6502Cpu):
    """For tracing alone: it steps over each as a NOP of the same length."""

    def opcodes(self) -> dict[int, Opcode]:
        return super().opcodes() | {
            opcode: Opcode(Operation.NOP, _OF_LENGTH[mode.operand_bytes], FlowControl.SEQUENTIAL)
            for opcode, (_, mode) in UNDOCUMENTED.items()
        }


def spelt(code: bytes, at: int) -> tuple[int, str]:
    """The length of the undocumented instruction at an offset, and its text."""
    mnemonic, mode = UNDOCUMENTED[code[at]]
    operand = int.from_bytes(code[at + 1 : at + 1 + mode.operand_bytes], "little")
    return 1 + mode.operand_bytes, (mnemonic + mode.spelling.format(operand)).lower()
