"""The language's two types, doubles and byte strings, and C's conversions between them."""

import re

from hairpin.beeb.assembler.builtin.faults import TYPE_MISMATCH, Fault

Value = float | bytes

TRUE = -1.0
FALSE = 0.0

_C_NUMBER = re.compile(
    rb"\s*(?:(?P<hex>[-+]?0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[-+]?\d+)?)"
    rb"|[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf|nan))",
    re.IGNORECASE,
)


def number(value: Value, column: int = 0) -> float:
    if isinstance(value, bytes):
        raise Fault(TYPE_MISMATCH, column, "A number is needed here, not a string.")
    return value


def string(value: Value, column: int = 0) -> bytes:
    if not isinstance(value, bytes):
        raise Fault(TYPE_MISMATCH, column, "A string is needed here, not a number.")
    return value


def integer(value: Value, column: int = 0) -> int:
    """Truncate towards zero to a signed 32-bit integer; the unsigned range wraps round."""
    if isinstance(value, float) and -2147483648.0 <= value <= 2147483647.0:
        return int(value)
    if 0.0 < number(value, column) <= 4294967295.0:
        return signed(int(value))
    raise Fault("Number out of range for a 32-bit integer.", column)


def signed(bits: int) -> int:
    """Read the low 32 bits as a signed integer."""
    return ((bits + 0x80000000) & 0xFFFFFFFF) - 0x80000000


def is_whole(value: float) -> bool:
    """Say whether a number is one that PRINT shows in full."""
    return abs(value) < 4294967296.0 and value.is_integer()


def decimal_text(value: float) -> str:
    return str(int(value)) if is_whole(value) else f"{value:g}"


def hex_text(value: int) -> str:
    return f"{value & 0xFFFFFFFF:X}"


def leading_number(text: bytes) -> float:
    """Return the number that a string starts with, or 0, as C's strtod does."""
    found = _C_NUMBER.match(text)
    if found is None:
        return 0.0
    if not found["hex"]:
        return float(found[0])
    try:
        return float.fromhex(found["hex"].decode())
    except OverflowError:
        return float("-inf" if found["hex"].startswith(b"-") else "inf")
