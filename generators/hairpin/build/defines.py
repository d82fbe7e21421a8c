"""Symbols that are given to the assembler from outside the source."""

import re

from hairpin.errors import HairpinError

_TRUE = -1
_BUILT_IN = ("PI", "TRUE", "FALSE", "CPU")
_BASES = {"&": 16, "$": 16, "0x": 16, "%": 2}
_BASED = re.compile(r"(-?)(&|\$|0x|%)([\da-f]+)", re.IGNORECASE)
_DECIMAL = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
_LARGEST = 1e308


def checked_define(name: str, value: object) -> int | float | str:
    """A value as the assembler takes it: true is beebasm's TRUE, which is -1."""
    if not (name.isascii() and name.isidentifier()) or name in _BUILT_IN:
        remedy = f"Use letters, digits and _, and not {', '.join(_BUILT_IN)}."
        raise HairpinError(f"{name!r} cannot be the name of a symbol", remedy=remedy)
    if isinstance(value, bool):
        return _TRUE * value
    if isinstance(value, int | float) and abs(value) < _LARGEST:
        return value
    if isinstance(value, str) and value.isascii() and value.isprintable():
        return value
    remedy = "Give a number, true, false or plain ASCII text."
    raise HairpinError(f"{name} cannot be {value!r}", remedy=remedy)


def parse_define(word: str) -> tuple[str, int | float | str]:
    """Read `NAME=VALUE`, or `NAME` for true. What is no number is text, as is "8" in quotes."""
    name, equals, text = word.partition("=")
    value: object = text
    if not equals or text.upper() in ("TRUE", "FALSE"):
        value = text.upper() != "FALSE"
    elif based := _BASED.fullmatch(text):
        try:
            value = int(based[1] + based[3], _BASES[based[2].lower()])
        except ValueError:
            raise HairpinError(f"{text} is not a binary number") from None
    elif _DECIMAL.fullmatch(text):
        value = int(number) if (number := float(text)).is_integer() else number
    elif len(text) > 1 and text[0] == text[-1] == '"':
        value = text[1:-1]
    return name, checked_define(name, value)
