"""The operators, and the functions that depend on nothing but their arguments.

A fault raised here has a column relative to where the parser stood when it built the operation.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from hairpin.beeb.assembler.builtin.faults import ILLEGAL_OPERATION, NUMBER_TOO_BIG, Fault
from hairpin.beeb.assembler.builtin.values import (
    FALSE,
    TRUE,
    Value,
    decimal_text,
    hex_text,
    integer,
    leading_number,
    number,
    signed,
    string,
)

_MAX_REPEATED = 0xFFFF  # The longest result of STRING$
_MAX_JOINED = 1 << 18  # Stops a string that doubles for ever


class Operator(NamedTuple):
    precedence: int
    apply: Callable[[Value, Value], Value]


class Function(NamedTuple):
    arity: int
    apply: Callable[..., Value]


def _add(left: Value, right: Value) -> Value:
    if not isinstance(left, bytes):
        return left + number(right)
    joined = left + string(right)
    if len(joined) > _MAX_JOINED:
        raise Fault(f"String longer than {_MAX_JOINED:,} bytes.")
    return joined


def _check_divisor(divisor: float) -> None:
    if divisor == 0:
        raise Fault("Division by zero.", -1)


def _divide(left: Value, right: Value) -> float:
    dividend, divisor = number(left), number(right)
    _check_divisor(divisor)
    return dividend / divisor


def _quotient(left: Value, right: Value) -> float:
    dividend, divisor = integer(left), integer(right)
    _check_divisor(divisor)
    quotient = int(dividend / divisor)
    if quotient != signed(quotient):
        raise Fault(NUMBER_TOO_BIG, -1, "DIV works in signed 32 bits, where &80000000 is negative.")
    return float(quotient)


def _remainder(left: Value, right: Value) -> float:
    dividend, divisor = integer(left), integer(right)
    _check_divisor(divisor)
    return float(int(math.fmod(dividend, divisor)))


def _power(left: Value, right: Value) -> float:
    base, exponent = number(left), number(right)
    try:
        result = math.pow(base, exponent)
    except OverflowError:
        raise Fault(NUMBER_TOO_BIG, -1) from None
    except ValueError:
        raise Fault(ILLEGAL_OPERATION if base else NUMBER_TOO_BIG, -1) from None
    if result == 0 and base != 0 and math.isfinite(base) and math.isfinite(exponent):
        raise Fault(NUMBER_TOO_BIG, -1, "The result is too close to zero to hold.")
    return result


def _shift_left(bits: int, places: int) -> float:
    if abs(places) > 31:
        return 0.0
    return float(signed(bits << places) if places >= 0 else bits >> -places)


def _comparison(less: float, equal: float, greater: float) -> Operator:
    def compare(left: Value, right: Value) -> float:
        is_less = left < string(right) if isinstance(left, bytes) else left < number(right)
        return less if is_less else equal if left == right else greater

    return Operator(4, compare)


OPERATORS = {
    "^": Operator(7, _power),
    "*": Operator(6, lambda a, b: number(a) * number(b)),
    "/": Operator(6, _divide),
    "DIV": Operator(6, _quotient),
    "MOD": Operator(6, _remainder),
    "%": Operator(6, _remainder),
    "<<": Operator(6, lambda a, b: _shift_left(integer(a), integer(b))),
    ">>": Operator(6, lambda a, b: _shift_left(integer(a), -integer(b))),
    "+": Operator(5, _add),
    "-": Operator(5, lambda a, b: number(a) - number(b)),
    "==": _comparison(FALSE, TRUE, FALSE),
    "=": _comparison(FALSE, TRUE, FALSE),
    "<>": _comparison(TRUE, FALSE, TRUE),
    "!=": _comparison(TRUE, FALSE, TRUE),
    "<=": _comparison(TRUE, TRUE, FALSE),
    ">=": _comparison(FALSE, TRUE, TRUE),
    "<": _comparison(TRUE, FALSE, FALSE),
    ">": _comparison(FALSE, FALSE, TRUE),
    "AND": Operator(3, lambda a, b: float(integer(a) & integer(b))),
    "OR": Operator(2, lambda a, b: float(integer(a) | integer(b))),
    "EOR": Operator(2, lambda a, b: float(integer(a) ^ integer(b))),
}


def _real(function: Callable[[float], float]) -> Function:
    def apply(value: Value) -> float:
        try:
            return function(number(value))
        except (ValueError, OverflowError):
            raise Fault(ILLEGAL_OPERATION, -1) from None

    return Function(1, apply)


def _exp(power: float) -> float:
    result = math.exp(power)
    if result == 0 and math.isfinite(power):
        raise OverflowError
    return result


def _within(value: Value, low: int, high: int) -> int:
    whole = integer(value)
    if not low <= whole <= high:
        raise Fault(ILLEGAL_OPERATION, 0, f"{whole} is not between {low} and {high}.")
    return whole


def _code_of_first(value: Value) -> float:
    if not string(value):
        raise Fault(ILLEGAL_OPERATION, 0, "ASC needs a string that is not empty.")
    return float(string(value)[0])


def _middle(value: Value, position: Value, count: Value) -> bytes:
    text = string(value)
    start = _within(position, 1, len(text) + 1) - 1
    return text[start : start + _within(count, 0, 0x7FFFFFFF)]


def _left(value: Value, count: Value) -> bytes:
    text = string(value)
    return text[: _within(count, 0, len(text))]


def _right(value: Value, count: Value) -> bytes:
    text = string(value)
    return text[len(text) - _within(count, 0, len(text)) :]


def _repeat(count: Value, value: Value) -> bytes:
    text = string(value)
    return text * _within(count, 0, _MAX_REPEATED // max(len(text), 1))


FUNCTIONS = {
    "LO": Function(1, lambda x: float(integer(x) & 0xFF)),
    "HI": Function(1, lambda x: float(integer(x) >> 8 & 0xFF)),
    "INT": Function(1, lambda x: float(integer(x))),
    "NOT": Function(1, lambda x: float(~integer(x))),
    "ABS": _real(abs),
    "SGN": _real(lambda x: float((x > 0) - (x < 0))),
    "SQR": _real(math.sqrt),
    "SIN": _real(math.sin),
    "COS": _real(math.cos),
    "TAN": _real(math.tan),
    "ASN": _real(math.asin),
    "ACS": _real(math.acos),
    "ATN": _real(math.atan),
    "RAD": _real(lambda x: x * math.pi / 180.0),  # math.radians rounds differently
    "DEG": _real(lambda x: x * 180.0 / math.pi),
    "LOG": _real(math.log10),
    "LN": _real(math.log),
    "EXP": _real(_exp),
    "VAL": Function(1, lambda s: leading_number(string(s))),
    "STR$": Function(1, lambda x: decimal_text(number(x)).encode()),
    "STR$~": Function(1, lambda x: hex_text(integer(x)).encode()),
    "LEN": Function(1, lambda s: float(len(string(s)))),
    "CHR$": Function(1, lambda x: bytes([_within(x, 0, 255)])),
    "ASC": Function(1, _code_of_first),
    "MID$": Function(3, _middle),
    "LEFT$": Function(2, _left),
    "RIGHT$": Function(2, _right),
    "STRING$": Function(2, _repeat),
    "UPPER$": Function(1, lambda s: string(s).upper()),
    "LOWER$": Function(1, lambda s: string(s).lower()),
}

PREFIXES: dict[str, Callable[[Value], Value]] = {
    "-": lambda x: -number(x),
    "+": lambda x: x,
    "<": FUNCTIONS["LO"].apply,
    ">": FUNCTIONS["HI"].apply,
}
