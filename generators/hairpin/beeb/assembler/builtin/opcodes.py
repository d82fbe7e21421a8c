"""The 6502's and 65C02's opcodes, by mnemonic and addressing mode."""

import functools
from typing import NamedTuple

CMOS = 1
"""The value of CPU that adds the 65C02's instructions."""


class Mode(NamedTuple):
    operand_bytes: int
    spelling: str
    """How the listing shows the operand."""


IMPLIED = Mode(0, "")
ACCUMULATOR = Mode(0, " A")
IMMEDIATE = Mode(1, " #&{:02X}")
ZERO_PAGE = Mode(1, " &{:02X}")
ZERO_PAGE_X = Mode(1, " &{:02X},X")
ZERO_PAGE_Y = Mode(1, " &{:02X},Y")
ABSOLUTE = Mode(2, " &{:04X}")
ABSOLUTE_X = Mode(2, " &{:04X},X")
ABSOLUTE_Y = Mode(2, " &{:04X},Y")
INDIRECT = Mode(1, " (&{:02X})")
INDIRECT_X = Mode(1, " (&{:02X},X)")
INDIRECT_Y = Mode(1, " (&{:02X}),Y")
VECTOR = Mode(2, " (&{:04X})")
VECTOR_X = Mode(2, " (&{:04X},X)")
RELATIVE = Mode(1, " &{:04X}")

_NMOS = {
    IMPLIED: "BRK00 PHP08 CLC18 PLP28 SEC38 RTI40 PHA48 CLI58 RTS60 PLA68 SEI78 DEY88 TXA8A "
    "TYA98 TXS9A TAYA8 TAXAA CLVB8 TSXBA INYC8 DEXCA CLDD8 INXE8 NOPEA SEDF8",
    ACCUMULATOR: "ASL0A ROL2A LSR4A ROR6A",
    IMMEDIATE: "ORA09 AND29 EOR49 ADC69 LDYA0 LDXA2 LDAA9 CPYC0 CMPC9 CPXE0 SBCE9",
    ZERO_PAGE: "ORA05 ASL06 BIT24 AND25 ROL26 EOR45 LSR46 ADC65 ROR66 STY84 STA85 STX86 LDYA4 "
    "LDAA5 LDXA6 CPYC4 CMPC5 DECC6 CPXE4 SBCE5 INCE6",
    ZERO_PAGE_X: "ORA15 ASL16 AND35 ROL36 EOR55 LSR56 ADC75 ROR76 STY94 STA95 LDYB4 LDAB5 CMPD5 "
    "DECD6 SBCF5 INCF6",
    ZERO_PAGE_Y: "STX96 LDXB6",
    ABSOLUTE: "ORA0D ASL0E JSR20 BIT2C AND2D ROL2E JMP4C EOR4D LSR4E ADC6D ROR6E STY8C STA8D "
    "STX8E LDYAC LDAAD LDXAE CPYCC CMPCD DECCE CPXEC SBCED INCEE",
    ABSOLUTE_X: "ORA1D ASL1E AND3D ROL3E EOR5D LSR5E ADC7D ROR7E STA9D LDYBC LDABD CMPDD DECDE "
    "SBCFD INCFE",
    ABSOLUTE_Y: "ORA19 AND39 EOR59 ADC79 STA99 LDAB9 LDXBE CMPD9 SBCF9",
    INDIRECT_X: "ORA01 AND21 EOR41 ADC61 STA81 LDAA1 CMPC1 SBCE1",
    INDIRECT_Y: "ORA11 AND31 EOR51 ADC71 STA91 LDAB1 CMPD1 SBCF1",
    VECTOR: "JMP6C",
    RELATIVE: "BPL10 BMI30 BVC50 BVS70 BCC90 BCSB0 BNED0 BEQF0",
}
_CMOS_EXTRAS = {
    IMPLIED: "INA1A DEA3A PHY5A PLY7A PHXDA PLXFA",
    ACCUMULATOR: "INC1A DEC3A",
    IMMEDIATE: "BIT89",
    ZERO_PAGE: "TSB04 TRB14 STZ64 CLR64",
    ZERO_PAGE_X: "BIT34 STZ74 CLR74",
    ABSOLUTE: "TSB0C TRB1C STZ9C CLR9C",
    ABSOLUTE_X: "BIT3C STZ9E CLR9E",
    INDIRECT: "ORA12 AND32 EOR52 ADC72 STA92 LDAB2 CMPD2 SBCF2",
    VECTOR_X: "JMP7C",
    RELATIVE: "BRA80",
}


@functools.cache
def instruction_set(cpu: int) -> dict[str, dict[Mode, int]]:
    """Return the opcode of each mode of each mnemonic."""
    instructions: dict[str, dict[Mode, int]] = {}
    for table in (_NMOS, _CMOS_EXTRAS) if cpu == CMOS else (_NMOS,):
        for mode, entries in table.items():
            for entry in entries.split():
                instructions.setdefault(entry[:3], {})[mode] = int(entry[3:], 16)
    return instructions
