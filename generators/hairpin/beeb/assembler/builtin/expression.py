"""Parses an expression once into a closure, which is then run on each pass and iteration."""

import functools
import re
from collections.abc import Callable, Sequence

from hairpin.beeb.assembler.builtin import faults
from hairpin.beeb.assembler.builtin.environment import Environment
from hairpin.beeb.assembler.builtin.faults import Fault, Undefined
from hairpin.beeb.assembler.builtin.operations import FUNCTIONS, OPERATORS, PREFIXES
from hairpin.beeb.assembler.builtin.scanner import NUMBER_STARTS, Scanner
from hairpin.beeb.assembler.builtin.values import Value, number, string
from hairpin.text import closest

Expression = Callable[[Environment], Value]

_MAX_PENDING = 32  # Operators and brackets that may wait for their operands at one time
_TOO_COMPLEX = "Expression too complex."
_MISSING_VALUE = "Missing value in expression."
_PARAMETER_COUNT = "Wrong number of parameters."
_DEFAULT_TIME_FORMAT = b"%a,%d %b %Y.%H:%M:%S"
_EVAL_STEPS = 10

_OPERATOR = re.compile("|".join(map(re.escape, OPERATORS)), re.IGNORECASE | re.ASCII)
_NOT_ASCII = re.compile(rb"[\x80-\xff]+")
_OPERAND_FOLLOWERS = ("", ",", ")", "]")


def parse_expression(scanner: Scanner, *, before_bracket: bool = False) -> Expression:
    """Read up to the end of the statement or a comma, or if allowed an unmatched bracket."""
    if scanner.peek() in ("", ","):
        raise Fault(faults.EMPTY_EXPRESSION, scanner.at)
    expression = _operations(scanner, 0, 0)
    if scanner.peek() in (")", "]") and not before_bracket:
        raise Fault(faults.MISMATCHED_PARENTHESES, scanner.at)
    return expression


def _operations(scanner: Scanner, above: int, pending: int) -> Expression:
    """Read operands joined by operators whose precedence is higher than `above`."""
    first = _operand(scanner, pending)
    steps = []
    while scanner.peek() not in _OPERAND_FOLLOWERS:
        found = _OPERATOR.match(scanner.text, scanner.at)
        if found is None:
            raise Fault(faults.BAD_EXPRESSION, scanner.at, _misplaced_operand_hint(scanner))
        operator = OPERATORS[found[0].upper()]
        if operator.precedence <= above:
            break
        scanner.at = found.end()
        right = _operations(scanner, operator.precedence, pending + 1)
        steps.append((operator.apply, right, _result_column(scanner)))
    if not steps:
        return first

    def evaluate(environment: Environment) -> Value:
        value = first(environment)
        for apply, operand, column in steps:
            other = operand(environment)
            try:
                value = apply(value, other)
            except Fault as fault:
                fault.column += column
                raise
        return value

    return evaluate


def _result_column(scanner: Scanner) -> int:
    """Return where beebasm puts the caret for a failed operation: after the token that follows."""
    if scanner.peek() in (")", "]"):
        return scanner.at + 1
    found = _OPERATOR.match(scanner.text, scanner.at)
    return found.end() if found else scanner.at


def _misplaced_operand_hint(scanner: Scanner) -> str | None:
    before = scanner.text[: scanner.at]
    if re.search(r"(?<![\w&$])0$", before) and scanner.peek() in "xX":
        return "Hexadecimal starts with & or $, not 0x."
    word = re.search(r"[A-Za-z]+\$?(?= *$)", before[-40:])
    if word and word[0].upper() in FUNCTIONS.keys() | _IMPURE_FUNCTIONS.keys():
        return f"A function's bracket must touch its name: {word[0]}(...)."
    return {"&": "Write AND for a bitwise and.", "|": "Write OR for a bitwise or."}.get(
        scanner.peek()
    )


def _operand(scanner: Scanner, pending: int) -> Expression:
    character = scanner.peek()
    start = scanner.at
    if pending > _MAX_PENDING:
        raise Fault(_TOO_COMPLEX, start)
    if character in NUMBER_STARTS:
        return _constant(scanner.number())
    if (name := scanner.name()) is not None:
        return _named(scanner, name, start, pending)
    if character in PREFIXES:
        scanner.at += 1
        if character in "<>" and scanner.peek() in ("-", "+"):
            raise Fault(_MISSING_VALUE, scanner.at + 1, f"Put brackets after the {character}.")
        operand = _operand(scanner, pending + 1)
        return _call(PREFIXES[character], [operand], _result_column(scanner))
    if character in ("(", "["):
        return _bracketed(scanner, 1, pending + 1)[0]
    if character == '"':
        return _string_literal(scanner.string())
    if character == "'":
        return _constant(scanner.character())
    if scanner.accept("*"):
        return lambda environment: float(environment.memory.pc)
    raise Fault(_MISSING_VALUE if character in ("", ",") else faults.BAD_EXPRESSION, start)


def _bracketed(scanner: Scanner, count: int, pending: int) -> list[Expression]:
    """Read an opening bracket, `count` expressions and a closing bracket of either shape."""
    items = []
    for remaining in reversed(range(count)):
        scanner.at += 1
        if scanner.peek() == ",":
            raise Fault(faults.BAD_EXPRESSION, scanner.at)
        if scanner.peek():
            items.append(_operations(scanner, 0, pending))
        if not scanner.peek():
            raise Fault(faults.MISMATCHED_PARENTHESES, scanner.at)
        if (scanner.peek() == ",") != (remaining > 0):
            raise Fault(_PARAMETER_COUNT, scanner.at)
    scanner.at += 1
    return items


def _named(scanner: Scanner, name: str, start: int, pending: int) -> Expression:
    if scanner.text.startswith(("(", "~("), scanner.at):
        keyword = scanner.text[start : scanner.text.index("(", start)].upper()
        if keyword in FUNCTIONS or keyword in _IMPURE_FUNCTIONS:
            scanner.at = start + len(keyword)
            return _function(scanner, keyword, pending + 2)
        guess = closest(name, [*FUNCTIONS, *_IMPURE_FUNCTIONS])
        hint = f"{name} is not a function." + (f" Did you mean {guess}?" if guess else "")
        raise Fault(faults.NOT_DEFINED, start, hint)
    if name == "TIME$":
        return lambda environment: environment.time_text(_DEFAULT_TIME_FORMAT)
    if name == "P%":
        return _program_counter

    def look_up(environment: Environment) -> Value:
        for scope in environment.symbols.chain:
            if name in scope:
                return scope[name]
        raise Undefined(name, start)

    return look_up


def _program_counter(environment: Environment) -> Value:
    """P% is the current address, unless an inner scope has a symbol of that name."""
    for scope in environment.symbols.chain[:-1]:
        if "P%" in scope:
            return scope["P%"]
    return float(environment.memory.pc)


def _constant(value: Value) -> Expression:
    return lambda _: value


def _string_literal(text: bytes) -> Expression:
    if text.isascii():
        return _constant(text)
    runs = _NOT_ASCII.findall(text)

    def evaluate(environment: Environment) -> Value:
        environment.foreign_text.update(runs)
        return text

    return evaluate


def _function(scanner: Scanner, keyword: str, pending: int) -> Expression:
    if keyword in FUNCTIONS:
        arity, apply = FUNCTIONS[keyword]
        return _call(apply, _bracketed(scanner, arity, pending), _result_column(scanner))
    (argument,) = _bracketed(scanner, 1, pending)
    impure, column = _IMPURE_FUNCTIONS[keyword], _result_column(scanner)

    def evaluate(environment: Environment) -> Value:
        value = argument(environment)
        try:
            return impure(environment, value)
        except Fault as fault:
            fault.column += column
            raise

    return evaluate


def _call(apply: Callable[..., Value], arguments: Sequence[Expression], column: int) -> Expression:
    def evaluate(environment: Environment) -> Value:
        values = [argument(environment) for argument in arguments]
        try:
            return apply(*values)
        except Fault as fault:
            fault.column += column
            raise

    return evaluate


@functools.lru_cache(maxsize=1024)
def _parse_string(text: bytes) -> Expression:
    return parse_expression(Scanner(text.decode("latin-1")))


def _eval(environment: Environment, value: Value) -> Value:
    text = string(value)
    environment.budget.spend(_EVAL_STEPS + len(text))
    try:
        return _parse_string(text)(environment)
    except RecursionError:
        raise Fault(_TOO_COMPLEX, 0, "EVAL calls itself without end.") from None
    except Fault as fault:
        fault.column = -1  # Its own column is within the string, not the statement
        raise


_IMPURE_FUNCTIONS: dict[str, Callable[[Environment, Value], Value]] = {
    "RND": lambda environment, limit: environment.draw(number(limit)),
    "TIME$": lambda environment, pattern: environment.time_text(string(pattern)),
    "EVAL": _eval,
}
