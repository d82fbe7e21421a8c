"""A bare 6502 and 64K of RAM, for calling one routine at a time and counting its cycles."""

from collections.abc import Mapping

from py65.devices.mpu6502 import MPU

from hairpin.errors import HairpinError

_DEC_ABSOLUTE = 0xCE
_JSR_CYCLES = 6
_RETURN_ADDRESS = 0xFFF0

Address = int | str


class RunawayError(HairpinError):
    """A routine did not return."""


class Cpu:
    """Wherever an address is wanted, the name of one of `symbols` will do."""

    def __init__(self, symbols: Mapping[str, int] | None = None, fill: int = 0) -> None:
        self.symbols = dict(symbols or {})
        self.memory = [fill] * 0x10000
        self._mpu = MPU(memory=self.memory)
        self._mpu.cycletime = list(MPU.cycletime)
        self._mpu.cycletime[_DEC_ABSOLUTE] = 6  # py65 counts 3.

    def address(self, where: Address) -> int:
        """The number that an address or a symbol stands for."""
        return self.symbols[where] if isinstance(where, str) else where

    def load(self, where: Address, data: bytes) -> None:
        """Copy bytes into memory. Only the low 16 bits of a DFS load address count."""
        start = self.address(where) & 0xFFFF
        if start + len(data) > len(self.memory):
            raise ValueError(f"{len(data)} bytes do not fit at &{start:04X}")
        self.memory[start : start + len(data)] = data

    def peek(self, where: Address, index: int = 0, *, size: int = 1, signed: bool = False) -> int:
        """The little-endian number of `size` bytes at `where + index`."""
        start = self.address(where) + index
        return int.from_bytes(self.memory[start : start + size], "little", signed=signed)

    def poke(self, where: Address, value: int, index: int = 0, *, size: int = 1) -> None:
        """Store the low `size` bytes of a number, which may be negative, at `where + index`."""
        self.load(self.address(where) + index, (value % 256**size).to_bytes(size, "little"))

    def call(
        self,
        routine: Address,
        *,
        a: int = 0,
        x: int = 0,
        y: int = 0,
        carry: bool = False,
        limit: int = 1_000_000,
    ) -> int:
        """Run a subroutine to its RTS, and return the cycles taken, counting the JSR and RTS."""
        mpu = self._mpu
        mpu.a, mpu.x, mpu.y, mpu.sp = a, x, y, 0xFF
        mpu.p = mpu.UNUSED | mpu.BREAK | (mpu.CARRY if carry else 0)
        mpu.stPushWord(_RETURN_ADDRESS - 1)
        mpu.pc = self.address(routine)
        mpu.processorCycles = _JSR_CYCLES
        while mpu.pc != _RETURN_ADDRESS:
            if mpu.processorCycles > limit:
                raise RunawayError(f"{routine} is at &{mpu.pc:04X} after {limit} cycles")
            mpu.step()
        return int(mpu.processorCycles)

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
        return bool(self._mpu.p & MPU.CARRY)

    @property
    def zero(self) -> bool:
        return bool(self._mpu.p & MPU.ZERO)

    @property
    def negative(self) -> bool:
        return bool(self._mpu.p & MPU.NEGATIVE)
