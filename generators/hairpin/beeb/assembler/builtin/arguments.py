"""The comma-separated arguments of a directive, some of them optional or told apart by type."""

import os
from collections.abc import Callable
from typing import NamedTuple

from hairpin.beeb.assembler.builtin import faults
from hairpin.beeb.assembler.builtin.expression import Expression, parse_expression
from hairpin.beeb.assembler.builtin.faults import Fault, Undefined
from hairpin.beeb.assembler.builtin.scanner import Scanner
from hairpin.beeb.assembler.builtin.state import Action, State
from hairpin.beeb.assembler.builtin.values import Value, integer, number, string

Parser = Callable[[Scanner], Action]
"""Reads what follows a directive's keyword."""

_MAX_FILE_ADDRESS = 0xFFFFFF


class Argument(NamedTuple):
    expression: Expression
    start: int
    end: int


def parse_arguments(scanner: Scanner) -> list[Argument]:
    """Read to the end of the statement."""
    arguments: list[Argument] = []
    while scanner.accept(",") if arguments else scanner.peek():
        scanner.peek()
        start = scanner.at
        arguments.append(Argument(parse_expression(scanner), start, scanner.at))
    return arguments


def parse_only_argument(scanner: Scanner) -> Argument:
    start = scanner.at
    expression = parse_expression(scanner)
    scanner.refuse_comma()
    return Argument(expression, start, scanner.at)


class Arguments:
    """Hands out a statement's arguments in order, evaluating each one once."""

    def __init__(self, state: State, arguments: list[Argument], end: int) -> None:
        self._state = state
        self._arguments = arguments
        self._taken = 0
        self._next: Value | Undefined | None = None
        self.end = end
        self.column = end
        """Where the argument last asked for starts."""

    def more(self) -> bool:
        return self._taken < len(self._arguments)

    def number(self) -> float:
        return number(self._take(), self.column)

    def integer(self, low: int, high: int) -> int:
        value = integer(self.number(), self.column)
        if not low <= value <= high:
            hint = f"{value} is not between {low} and {high}."
            if high == _MAX_FILE_ADDRESS and value >> 16 == -1:
                hint = f"Write &FF{value & 0xFFFF:04X}: addresses here stop at &FFFFFF."
            raise Fault(faults.OUT_OF_RANGE, self.column, hint)
        return value

    def file_address(self, default: int | None = None, *, allow_forward: bool = True) -> int:
        """Return a load or execution address."""
        if default is not None and not self.more():
            return default
        if allow_forward and not self._state.final and isinstance(self._peek(), Undefined):
            self._advance()
            return 0
        return self.integer(0, _MAX_FILE_ADDRESS)

    def string(self) -> bytes:
        return string(self._take(), self.column)

    def optional_string(self) -> bytes | None:
        """Return the next argument if it is a string; otherwise leave it."""
        return self.string() if self.more() and isinstance(self._peek(), bytes) else None

    def finish(self) -> None:
        """Check that no argument is left over."""
        if self._next is not None:
            raise Fault(faults.TYPE_MISMATCH, self._arguments[self._taken].end)
        if self.more():
            column = self._arguments[self._taken - 1].end
            raise Fault(faults.BAD_EXPRESSION, column, "There are too many arguments.")

    def _peek(self) -> Value | Undefined:
        if not self.more():
            raise Fault(faults.EMPTY_EXPRESSION, self.end, "An argument is missing.")
        argument = self._arguments[self._taken]
        self.column = argument.start
        if self._next is None:
            try:
                self._next = argument.expression(self._state)
            except Undefined as undefined:
                self._next = undefined
        return self._next

    def _advance(self) -> None:
        self._next = None
        self._taken += 1

    def _take(self) -> Value:
        value = self._peek()
        if isinstance(value, Undefined):
            raise value
        self._advance()
        return value


def with_arguments(run: Callable[[State, Arguments], None]) -> Parser:
    """Make the parser for a directive that reads its arguments as it runs."""

    def parse(scanner: Scanner) -> Action:
        arguments = parse_arguments(scanner)
        end = scanner.at
        return lambda state: run(state, Arguments(state, arguments, end))

    return parse


def file_name(text: bytes) -> str:
    """Return the host's name for a file that the source names."""
    try:
        return os.fsdecode(text)
    except UnicodeError:  # Windows, with source in an 8-bit encoding
        return text.decode("latin-1")
