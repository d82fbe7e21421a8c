"""Everything that the value of an expression can depend on."""

import os
import time
from typing import NamedTuple

from hairpin.beeb.assembler.builtin.budget import Budget
from hairpin.beeb.assembler.builtin.faults import ILLEGAL_OPERATION, Fault
from hairpin.beeb.assembler.builtin.memory import Memory
from hairpin.beeb.assembler.builtin.symbols import Symbols
from hairpin.beeb.assembler.builtin.values import integer
from hairpin.errors import HairpinError

_LEHMER_MODULUS = 2**31 - 1
_LEHMER_MULTIPLIER = 48271
_DISCARDED_DRAWS = 5
_MAX_TIME_TEXT = 255


class Clock(NamedTuple):
    """The one moment that TIME$ shows and that seeds RND."""

    seconds: int
    fields: time.struct_time

    @classmethod
    def read(cls) -> "Clock":
        """Return SOURCE_DATE_EPOCH in UTC if it is set, and otherwise the local time."""
        epoch = os.environ.get("SOURCE_DATE_EPOCH")
        if not epoch:
            now = int(time.time())
            return cls(now, time.localtime(now))
        try:
            return cls(int(epoch), time.gmtime(int(epoch)))
        except (ValueError, OverflowError, OSError):
            raise HairpinError(
                f"SOURCE_DATE_EPOCH is {epoch!r}", remedy="Set it to whole seconds since 1970."
            ) from None

    def format(self, pattern: bytes) -> bytes:
        try:
            text = time.strftime(os.fsdecode(pattern.partition(b"\0")[0]), self.fields)
        except (ValueError, OverflowError):
            raise Fault(ILLEGAL_OPERATION, 0, "TIME$ takes a format for C's strftime.") from None
        result = os.fsencode(text)
        if not 0 < len(result) <= _MAX_TIME_TEXT:
            raise Fault("TIME$() result too big.")
        return result


class Random:
    """The generator behind RND."""

    def __init__(self, seed: int) -> None:
        self._state = (seed & 0xFFFFFFFF) % _LEHMER_MODULUS or 1
        for _ in range(_DISCARDED_DRAWS):
            self._fraction()

    def draw(self, limit: float) -> float:
        """Return a fraction for a limit of 1, and otherwise a whole number below the limit."""
        if limit < 1:
            raise Fault(ILLEGAL_OPERATION, -1, "RND takes 1 or more.")
        return self._fraction() if limit == 1 else float(integer(self._fraction() * limit))

    def _fraction(self) -> float:
        self._state = self._state * _LEHMER_MULTIPLIER % _LEHMER_MODULUS
        return (self._state - 1) / (_LEHMER_MODULUS - 1)


class Environment:
    def __init__(self, symbols: Symbols, budget: Budget) -> None:
        self.symbols = symbols
        self.budget = budget
        self.memory = Memory()
        self.clock = Clock.read()
        self.has_read_clock = False
        """Whether TIME$ has been used, or RND before any RANDOMIZE."""
        self.random: Random | None = None
        """None until it is seeded."""
        self.foreign_text: set[bytes] = set()
        """Runs of bytes outside ASCII met in string literals, as opposed to made by CHR$."""

    def time_text(self, pattern: bytes) -> bytes:
        self.has_read_clock = True
        return self.clock.format(pattern)

    def draw(self, limit: float) -> float:
        if self.random is None:
            self.has_read_clock = True
            self.random = Random(self.clock.seconds)
        return self.random.draw(limit)
