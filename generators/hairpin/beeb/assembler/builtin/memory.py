"""The 64K that code is assembled into, and what is known about each byte of it."""

import re

from hairpin.beeb.assembler.builtin.faults import LayoutFault

SIZE = 0x10000

# Bits of a byte's state in the current pass.
_USED = 1
_GUARDED = 2
_STALE = 4  # It still holds what the first pass left there

# Bits that last from one pass to the next. A byte is compared only if it is exactly _OPCODE.
_OPCODE = 1
_CLEARED = 2

_FEW_BYTES = 4  # Up to here a loop is quicker than slices
_BLOCKED = re.compile(rb"[^\x00\x04]")
_GUARD = re.compile(rb"[\x02\x03\x06\x07]")
_STALE_RUN = re.compile(rb"\x04+")
_USED_TO_STALE = bytes(_STALE if state & _USED else 0 for state in range(256))
_OUT_OF_MEMORY = "Out of memory."


class Memory:
    __slots__ = ("_kinds", "_states", "contents", "pc")

    def __init__(self) -> None:
        self.contents = bytearray(SIZE)
        self.pc = 0
        self._states = bytearray(SIZE)
        self._kinds = bytearray(SIZE)

    def begin_second_pass(self) -> None:
        """Keep the bytes, but free them and drop all guards."""
        self.pc = 0
        self._states = self._states.translate(_USED_TO_STALE)

    def put(self, data: bytes, column: int) -> None:
        """Write at the program counter and advance it."""
        pc, states, contents = self.pc, self._states, self.contents
        end = pc + len(data)
        if end > SIZE:
            self._refuse(pc, end, column)
        if end - pc > _FEW_BYTES:
            if _BLOCKED.search(states, pc, end):
                self._refuse(pc, end, column)
            contents[pc:end] = data
            states[pc:end] = bytes([_USED]) * (end - pc)
        else:
            for byte in data:
                if states[pc] & (_USED | _GUARDED):
                    self._refuse(pc, end, column)
                contents[pc] = byte
                states[pc] = _USED
                pc += 1
        self.pc = end

    def mark_opcode(self, opcode: int) -> bool:
        """Note that an opcode goes here; return False if another one was here before."""
        pc = self.pc
        if pc >= SIZE:
            return True
        differs = self._kinds[pc] == _OPCODE and self.contents[pc] != opcode
        self._kinds[pc] |= _OPCODE
        return not differs

    def guard(self, address: int) -> None:
        self._states[address] |= _GUARDED

    def clear(self, start: int, end: int) -> None:
        """Zero a range and free it for other code, whose opcodes then go unchecked."""
        self.contents[start:end] = self._states[start:end] = bytes(end - start)
        self._kinds[start:end] = bytes([_CLEARED]) * (end - start)

    def reserve_copy(self, start: int, end: int, target: int, column: int) -> None:
        """Mark a copy's target as used: all that COPYBLOCK does on the first pass."""
        self._check_target(target, target + end - start, column)
        states = self._states
        for offset in range(end - start):
            if states[start + offset] & _USED:
                states[target + offset] = _USED

    def move(self, start: int, end: int, target: int, column: int) -> None:
        """Copy a range with all that is known of it, and free the original."""
        if end <= start or start == target:
            return
        source, destination = slice(start, end), slice(target, target + end - start)
        self._check_target(destination.start, destination.stop, column)
        states = self._states[source]
        self._states[source] = bytes(end - start)
        self._states[destination] = states
        self.contents[destination] = self.contents[source]
        self._kinds[destination] = self._kinds[source]

    def first_stale(self, start: int, end: int) -> int | None:
        """Return an address in a range that this pass has yet to write, but the first did."""
        for run in _STALE_RUN.finditer(self._states, start, end):
            if left_over := self.contents[run.start() : run.end()].lstrip(b"\0"):
                return run.end() - len(left_over)
        return None

    def any_used(self) -> bool:
        return _USED in self._states or (_USED | _GUARDED) in self._states

    def _check_target(self, start: int, end: int, column: int) -> None:
        if end > SIZE:
            raise LayoutFault(_OUT_OF_MEMORY, column)
        if end > start and (guard := _GUARD.search(self._states, start, end)):
            raise _guard_hit(guard.start(), column)

    def _refuse(self, start: int, end: int, column: int) -> None:
        blocked = _BLOCKED.search(self._states, start, end)
        self.pc = min(end, SIZE)
        if blocked is None:
            raise LayoutFault(_OUT_OF_MEMORY, column, "The code runs past &FFFF.")
        address = blocked.start()
        if self._states[address] & _GUARDED:
            raise _guard_hit(address, column)
        raise LayoutFault(
            "Trying to assemble over existing code.",
            column,
            f"&{address:04X} is already in use. CLEAR frees a range for reuse.",
        )


def _guard_hit(address: int, column: int) -> LayoutFault:
    return LayoutFault("Guard point hit.", column, f"The guard is at &{address:04X}.")
