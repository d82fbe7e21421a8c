"""A bare 6502 and 64K of RAM, for calling one routine at a time and counting its cycles."""

import functools
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hairpin.beeb.assembler.loadable import Loadable
from hairpin.beeb.emulator.labels import LabelIndex
from hairpin.beeb.emulator.names import Address, Names
from hairpin.beeb.emulator.processors import BRK, PROCESSORS
from hairpin.errors import HairpinError

_JSR_CYCLES = 6
_RETURN_ADDRESS = 0xFFF0
_OPERATING_SYSTEM = 0xC000
_CARRY, _ZERO, _DECIMAL, _ALWAYS_SET, _OVERFLOW, _NEGATIVE = 0x01, 0x02, 0x08, 0x30, 0x40, 0x80


class RunawayError(HairpinError):
    """A routine did not return."""


class Call(NamedTuple):
    """The registers and flags as a routine left them."""

    a: int
    x: int
    y: int
    carry: bool
    zero: bool
    negative: bool
    overflow: bool
    decimal: bool
    cycles: int
    """Counting the JSR and the RTS."""


class Cpu:
    """Wherever an address is wanted, a symbol will do, or a local label or line of `programs`.

    `cpu[where]` is the byte there. Memory keeps its contents from one call to the next.
    """

    def __init__(
        self,
        symbols: Mapping[str, int] | None = None,
        fill: int = 0,
        *,
        labels: Mapping[str, int] | None = None,
        programs: Mapping[str, Loadable] | None = None,
        processor: str = "6502",
    ) -> None:
        if processor.upper() not in PROCESSORS:
            raise HairpinError(f"there is no {processor}", remedy="Use 6502 or 65C02.")
        self.symbols = dict(symbols or {})
        self._names = Names(programs, self.symbols)
        self._rivals = functools.cache(self._names.rivals)
        self.memory = [fill] * 0x10000
        self._labels = self.symbols if labels is None else labels
        self._mpu = PROCESSORS[processor.upper()](memory=self.memory)

    def address(self, where: Address) -> int:
        """The number that an address or a symbol stands for."""
        if not isinstance(where, str):
            return where
        if where in self.symbols:
            return self.symbols[where]
        return self._names.find(where)[0].address

    def read(self, where: Address, length: int) -> bytes:
        """Copy bytes out of memory."""
        return bytes(self.memory[self._span(where, length)])

    def load(self, where: Address, data: bytes | Iterable[int]) -> None:
        """Copy bytes into memory. Only the low 16 bits of a DFS load address count."""
        data = bytes(data)
        self.memory[self._span(where, len(data))] = data

    def peek(self, where: Address, index: int = 0, *, size: int = 1, signed: bool = False) -> int:
        """The little-endian number of `size` bytes at `where + index`."""
        return int.from_bytes(self.read(self.address(where) + index, size), "little", signed=signed)

    def poke(self, where: Address, value: int, index: int = 0, *, size: int = 1) -> None:
        """Store the low `size` bytes of a number, which may be negative, at `where + index`."""
        self.load(self.address(where) + index, (value % 256**size).to_bytes(size, "little"))

    def __getitem__(self, where: Address) -> int:
        return self.peek(where)

    def __setitem__(self, where: Address, value: int) -> None:
        self.poke(where, _byte(where, value))

    def call(
        self,
        routine: Address,
        *,
        a: int = 0,
        x: int = 0,
        y: int = 0,
        carry: bool = False,
        decimal: bool = False,
        limit: int = 1_000_000,
    ) -> Call:
        """Run a subroutine to its RTS. It is an error to take more than `limit` cycles."""
        for rival in self._rivals(routine) if isinstance(routine, str) else ():
            if self.read(routine, len(rival)) == rival:
                raise HairpinError(
                    f"{routine} is not in memory: another overlay has its address",
                    remedy="Give `load_cpu` the `file` that holds it, or put it there with `load`.",
                )
        mpu, memory, costs = self._mpu, self.memory, self._mpu.cycletime
        instructions, may_cross = mpu.instruct, mpu.extracycles
        mpu.a, mpu.x, mpu.y, mpu.sp = _byte("a", a), _byte("x", x), _byte("y", y), 0xFF
        mpu.p = _ALWAYS_SET | _CARRY * bool(carry) | _DECIMAL * bool(decimal)
        mpu.stPushWord(_RETURN_ADDRESS - 1)
        mpu.excycles = 0
        pc, cycles = self.address(routine) & 0xFFFF, _JSR_CYCLES
        while pc != _RETURN_ADDRESS:  # py65's own step, without its overheads
            opcode = memory[pc]
            if cycles + mpu.excycles > limit or not costs[opcode]:
                raise self._stuck(routine, pc, limit)
            mpu.pc = pc + 1
            mpu.addcycles = may_cross[opcode]
            instructions[opcode](mpu)
            cycles += costs[opcode]
            pc = mpu.pc & 0xFFFF
        flags = (bool(mpu.p & flag) for flag in (_CARRY, _ZERO, _NEGATIVE, _OVERFLOW, _DECIMAL))
        return Call._make((mpu.a, mpu.x, mpu.y, *flags, cycles + mpu.excycles))

    def _span(self, where: Address, length: int) -> slice:
        start = self.address(where) & 0xFFFF
        if not 0 <= length <= len(self.memory) - start:
            raise HairpinError(f"{length} bytes do not fit at &{start:04X}")
        return slice(start, start + length)

    def _stuck(self, routine: Address, pc: int, limit: int) -> RunawayError:
        index, opcode = LabelIndex(self._labels), self.memory[pc]
        name = routine if isinstance(routine, str) else index.place(routine & 0xFFFF)
        if self._mpu.cycletime[opcode]:
            cause = f"{name} is still running at {index.place(pc)} after {limit:,} cycles"
            return RunawayError(cause, remedy="If it needs longer, raise `limit`.")
        if pc >= _OPERATING_SYSTEM and opcode == BRK:
            return RunawayError(
                f"{name} called &{pc:04X}, and a bare 6502 has no operating system",
                remedy=f"Put an RTS there with cpu[0x{pc:04X}] = 0x60, or test it in `boot`.",
            )
        what = f"the undocumented opcode &{opcode:02X}" if opcode else "BRK, or empty memory,"
        return RunawayError(f"{name} ran into {what} at {index.place(pc)}")

    @property
    def a(self) -> int:
        return int(self._mpu.a)

    @property
    def x(self) -> int:
        return int(self._mpu.x)

    @property
    def y(self) -> int:
        return int(self._mpu.y)

    @property
    def carry(self) -> bool:
        return bool(self._mpu.p & _CARRY)

    @property
    def zero(self) -> bool:
        return bool(self._mpu.p & _ZERO)

    @property
    def negative(self) -> bool:
        return bool(self._mpu.p & _NEGATIVE)


def _byte(name: Address, value: int) -> int:
    if not -128 <= value <= 255:
        raise HairpinError(f"{name} holds one byte, so it cannot be {value}")
    return int(value) & 0xFF
