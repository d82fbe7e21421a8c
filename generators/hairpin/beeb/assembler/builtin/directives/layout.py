"""Directives that say where code goes, and for which processor."""

from hairpin.beeb.assembler.builtin import faults
from hairpin.beeb.assembler.builtin.arguments import (
    Arguments,
    Parser,
    parse_only_argument,
    with_arguments,
)
from hairpin.beeb.assembler.builtin.faults import Fault, LayoutFault
from hairpin.beeb.assembler.builtin.memory import SIZE
from hairpin.beeb.assembler.builtin.opcodes import CMOS
from hairpin.beeb.assembler.builtin.scanner import Scanner
from hairpin.beeb.assembler.builtin.state import Action, State
from hairpin.beeb.assembler.builtin.values import integer

_TOP = SIZE - 1
_CLEARED_A_STEP = 1024


def _org(state: State, arguments: Arguments) -> None:
    address = arguments.integer(0, _TOP)
    arguments.finish()
    state.memory.pc = address


def _cpu(state: State, arguments: Arguments) -> None:
    cpu = arguments.integer(0, CMOS)
    arguments.finish()
    state.set_cpu(cpu)


def _guard(state: State, arguments: Arguments) -> None:
    address = arguments.integer(0, _TOP)
    arguments.finish()
    state.memory.guard(address)


def _clear(state: State, arguments: Arguments) -> None:
    start = arguments.integer(0, _TOP)
    end = arguments.integer(start, SIZE)
    arguments.finish()
    state.budget.spend((end - start) // _CLEARED_A_STEP)
    state.memory.clear(start, end)


def _copy_block(state: State, arguments: Arguments) -> None:
    start, end, target = (arguments.integer(0, _TOP) for _ in range(3))
    arguments.finish()
    if end < start:
        state.warn("COPYBLOCK copies nothing, because its end is before its start.")
    state.budget.spend(max(end - start, 0))
    copy = state.memory.move if state.final else state.memory.reserve_copy
    copy(start, end, target, arguments.end)


def _pad(state: State, count: int, column: int) -> None:
    state.budget.spend_on_bytes(min(count, SIZE))
    state.emit(bytes(min(count, SIZE + 1)), column)


def _skip_to(state: State, arguments: Arguments) -> None:
    address = arguments.integer(0, SIZE)
    arguments.finish()
    count = address - state.memory.pc
    if count < 0:
        hint = f"The code has already reached &{state.memory.pc:04X}, {-count} bytes past it."
        raise LayoutFault("Attempted to skip backwards to an address.", arguments.column, hint)
    _pad(state, count, arguments.end)


def _parse_skip(scanner: Scanner) -> Action:
    expression, start, end = parse_only_argument(scanner)

    def run(state: State) -> None:
        count = integer(expression(state), end)
        if count < 0:
            raise Fault(faults.NEGATIVE, start, f"The value is {count}.")
        if state.is_listing():
            state.transcript.skip(state.memory.pc)
        _pad(state, count, end)

    return run


def _parse_align(scanner: Scanner) -> Action:
    expression, start, end = parse_only_argument(scanner)

    def run(state: State) -> None:
        boundary = integer(expression(state), end)
        if boundary < 1 or boundary.bit_count() != 1:
            raise Fault("Bad alignment.", start, f"{boundary} is not a power of two.")
        _pad(state, -state.memory.pc % boundary, end)

    return run


PARSERS: dict[str, Parser] = {
    "ORG": with_arguments(_org),
    "CPU": with_arguments(_cpu),
    "GUARD": with_arguments(_guard),
    "CLEAR": with_arguments(_clear),
    "COPYBLOCK": with_arguments(_copy_block),
    "SKIPTO": with_arguments(_skip_to),
    "SKIP": _parse_skip,
    "ALIGN": _parse_align,
}
