"""Directives that put bytes in memory."""

import functools

from hairpin.beeb.assembler.builtin import faults
from hairpin.beeb.assembler.builtin.arguments import (
    Argument,
    Arguments,
    Parser,
    parse_arguments,
    with_arguments,
)
from hairpin.beeb.assembler.builtin.diagnostics import foreign_text_warning
from hairpin.beeb.assembler.builtin.faults import Fault
from hairpin.beeb.assembler.builtin.instructions import parse_instruction
from hairpin.beeb.assembler.builtin.scanner import Scanner
from hairpin.beeb.assembler.builtin.state import Action, State
from hairpin.beeb.assembler.builtin.values import decimal_text, integer, number

_FIRST_MAPPED, _LAST_MAPPED = 0x20, 0x7E


def _parse_values(scanner: Scanner, width: int) -> Action:
    arguments = parse_arguments(scanner)
    if not arguments:
        raise Fault(faults.EMPTY_EXPRESSION, scanner.at)

    def run(state: State) -> None:
        for argument in arguments:
            value = state.resolve(argument.expression, sets_size=width == 1)
            if width == 1 and isinstance(value, bytes):
                _put_string(state, value, argument)
            else:
                real = 0.0 if value is None else number(value, argument.start)
                _put_number(state, real, width, argument)
        state.budget.steps += len(arguments) - 1

    return run


def _put_number(state: State, value: float, width: int, argument: Argument) -> None:
    size = 1 << 8 * width
    whole = integer(value, argument.end)
    # Only bytes are checked before wrapping to 32 bits: EQUW &FFFF1900 is a common idiom.
    if (value if width == 1 else whole) >= size:
        column = argument.end if width == 1 else argument.start
        hint = f"The value is {decimal_text(value)}, and the most that fits is {size - 1}."
        state.report(Fault(faults.NUMBER_TOO_BIG, column, hint))
    elif value <= -size:
        hint = f"The value is {decimal_text(value)}; only its low {8 * width} bits are kept."
        state.warn("Number too negative to fit.", hint, argument.start)
    data = (whole % size).to_bytes(width, "little")
    if state.may_list and state.is_listing():
        state.transcript.code(state.memory.pc, data)
    state.emit(data, argument.end)


def _put_string(state: State, text: bytes, argument: Argument) -> None:
    for run in sorted(state.foreign_text):
        if run in text:
            state.warn(*foreign_text_warning(run), argument.start)
    data = text.translate(state.character_map)
    if state.is_listing():
        state.transcript.long_data(state.memory.pc, data)
    state.emit(data, argument.end)


def _map_characters(state: State, arguments: Arguments) -> None:
    first = last = arguments.integer(_FIRST_MAPPED, _LAST_MAPPED)
    code = arguments.integer(0, 0xFF)
    if arguments.more():
        last, code = code, arguments.integer(0, 0xFF)
    arguments.finish()
    if not first <= last <= _LAST_MAPPED:
        raise Fault(faults.OUT_OF_RANGE, arguments.end)
    if code + last - first > 0xFF:
        state.warn("The mapped codes pass 255 and wrap round to 0.")
    for offset in range(last - first + 1):
        state.character_map[first + offset] = (code + offset) & 0xFF


def _assemble_string(state: State, arguments: Arguments) -> None:
    text = arguments.string().decode("latin-1")
    arguments.finish()
    try:
        action = parse_instruction(Scanner(text), state.cpu)
        if action is None:
            raise Fault("Expected an assembly language instruction.")
        action(state)
    except Fault as fault:
        fault.column = arguments.column
        raise


PARSERS: dict[str, Parser] = {
    "EQUB": functools.partial(_parse_values, width=1),
    "EQUS": functools.partial(_parse_values, width=1),
    "EQUW": functools.partial(_parse_values, width=2),
    "EQUD": functools.partial(_parse_values, width=4),
    "MAPCHAR": with_arguments(_map_characters),
    "ASM": with_arguments(_assemble_string),
}
