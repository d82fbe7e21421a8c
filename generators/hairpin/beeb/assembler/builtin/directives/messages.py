"""Directives that report on the assembly, or steer it without making code."""

import os
from collections.abc import Callable

from hairpin.beeb.assembler.builtin import faults
from hairpin.beeb.assembler.builtin.arguments import (
    Arguments,
    Parser,
    file_name,
    parse_arguments,
    parse_only_argument,
    with_arguments,
)
from hairpin.beeb.assembler.builtin.environment import Random
from hairpin.beeb.assembler.builtin.expression import parse_expression
from hairpin.beeb.assembler.builtin.faults import Fatal, Fault, LayoutFault
from hairpin.beeb.assembler.builtin.frames import Frame
from hairpin.beeb.assembler.builtin.scanner import Scanner
from hairpin.beeb.assembler.builtin.source import readable
from hairpin.beeb.assembler.builtin.state import Action, State
from hairpin.beeb.assembler.builtin.values import integer, string

_Item = Callable[[State], str | float | int]


def _places(state: State, frames: list[Frame]) -> str:
    text = "\n".join(frame.location().format(state.settings.visual_c) for frame in frames)
    return os.fsencode(text).decode("latin-1")


_PRINT_KEYWORDS: dict[str, _Item] = {
    "FILELINE$": lambda state: _places(state, [state.frame]),
    "CALLSTACK$": lambda state: _places(state, state.frames[::-1]),
}


def _parse_print_item(scanner: Scanner) -> _Item:
    for keyword, item in _PRINT_KEYWORDS.items():
        if scanner.text.startswith(keyword, scanner.at):
            scanner.at += len(keyword)
            return item
    in_hex = scanner.accept("~")
    expression = parse_expression(scanner)
    end = scanner.at

    def evaluate(state: State) -> str | float | int:
        value = state.resolve(expression)
        if value is None:
            return ""
        if in_hex:
            return integer(value, end)
        return value.decode("latin-1") if isinstance(value, bytes) else value

    return evaluate


def _parse_print(scanner: Scanner) -> Action:
    items = []
    while scanner.peek():
        if not scanner.accept(","):
            items.append(_parse_print_item(scanner))

    def run(state: State) -> None:
        values = [item(state) for item in items]
        state.budget.spend_on_bytes(sum(len(item) for item in values if isinstance(item, str)))
        if state.final:
            state.transcript.print(values)

    return run


def _parse_assert(scanner: Scanner) -> Action:
    conditions = parse_arguments(scanner)
    if not conditions:
        raise Fault(faults.EMPTY_EXPRESSION, scanner.at)

    def run(state: State) -> None:
        for expression, start, end in conditions:
            value = state.resolve(expression)
            if value is not None and not integer(value, end) and state.final:
                state.report(LayoutFault("Assertion failed.", start))

    return run


def _parse_error(scanner: Scanner) -> Action:
    start = scanner.at
    expression = parse_expression(scanner)
    end = scanner.at
    scanner.expect_end()

    def run(state: State) -> None:
        raise Fatal(readable(string(expression(state), end).decode("latin-1")), start)

    return run


def _parse_randomize(scanner: Scanner) -> Action:
    expression, _, end = parse_only_argument(scanner)

    def run(state: State) -> None:
        seed = state.resolve(expression)
        state.random = Random(0 if seed is None else integer(seed, end))

    return run


def _source_line(state: State, arguments: Arguments) -> None:
    line = arguments.integer(0, 0x7FFFFFFF)
    name = arguments.optional_string()
    arguments.finish()
    frame = state.frame
    statement = frame.statement
    if statement.line_text[statement.column + len(statement.text) :].strip(" "):
        raise Fault("SOURCELINE must be the final statement on a line.", arguments.end)
    frame.line_offset = line - (statement.line + 1)
    if name is not None:
        frame.file = file_name(name)


PARSERS: dict[str, Parser] = {
    "PRINT": _parse_print,
    "ASSERT": _parse_assert,
    "ERROR": _parse_error,
    "RANDOMIZE": _parse_randomize,
    "SOURCELINE": with_arguments(_source_line),
}
