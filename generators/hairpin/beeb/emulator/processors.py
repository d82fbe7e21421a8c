"""py65's processors, with the timings of a Model B's 6502 and a Master's 65C12.

An opcode with no cycles is not to be run: py65 would pass over an undocumented one in silence.
"""

from collections.abc import Callable
from typing import Any

from py65.devices import mpu65c02, mpu6502

BRK = 0x00

_DEC_ABSOLUTE, _BRA, _BIT_ABSOLUTE_X, _WAI = 0xCE, 0x80, 0x3C, 0xCB
_SHIFTS_ABSOLUTE_X = (0x1E, 0x3E, 0x5E, 0x7E)
_RMB_AND_SMB = range(0x07, 0x100, 0x10)  # Like WAI, only other makers' 65C02s have these


def _corrected(mpu: Any) -> Any:
    mpu.instruct, mpu.extracycles = list(mpu.instruct), list(mpu.extracycles)
    mpu.cycletime = list(mpu.cycletime)
    mpu.cycletime[_DEC_ABSOLUTE] = 6
    mpu.cycletime[BRK] = 0
    return mpu


def _nmos(memory: list[int]) -> Any:
    return _corrected(mpu6502.MPU(memory=memory))


def _cmos(memory: list[int]) -> Any:
    mpu = _corrected(mpu65c02.MPU(memory=memory))
    mpu.cycletime[_BRA] = 2  # And one more, as for any branch that is taken
    mpu.extracycles[_BIT_ABSOLUTE_X] = 1
    for opcode in _SHIFTS_ABSOLUTE_X:
        mpu.cycletime[opcode], mpu.extracycles[opcode] = 6, 1
    for opcode in (*_RMB_AND_SMB, _WAI):
        mpu.cycletime[opcode] = 0
    for opcode, (mnemonic, _) in enumerate(mpu.disassemble):
        if mnemonic in ("ADC", "SBC"):
            mpu.instruct[opcode] = _with_decimal_flags(mpu.instruct[opcode])
    return mpu


def _with_decimal_flags(instruction: Callable[[Any], None]) -> Callable[[Any], None]:
    """In decimal mode, the 65C02 takes a cycle more to make N and Z true of its result."""

    def run(mpu: Any) -> None:
        instruction(mpu)
        if mpu.p & mpu.DECIMAL:
            mpu.excycles += 1
            mpu.FlagsNZ(mpu.a)

    return run


PROCESSORS = {"6502": _nmos, "65C02": _cmos}
