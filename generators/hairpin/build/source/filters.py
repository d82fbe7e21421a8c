"""What templates can call to turn data into beebasm source."""

from collections.abc import Callable, Iterable, Iterator
from typing import SupportsInt

from hairpin.build.regions import declare_region
from hairpin.errors import HairpinError
from hairpin.locations import shared_figures
from hairpin.text import without_accents


def bbc_text(value: object) -> str:
    """The nearest text in printable ASCII: accents go, and anything else unknown becomes `?`."""
    letters = without_accents(str(value)).replace("£", "`")  # The BBC's code for a pound sign
    return "".join(c if " " <= c <= "~" else " " if c.isspace() else "?" for c in letters)


def text(value: object) -> str:
    """A quoted beebasm string that nothing in `value` can break out of."""
    return '"' + bbc_text(value).replace('"', '""') + '"'


def _whole(value: SupportsInt) -> int:
    """Jinja's `round` and `/` give floats, so one with no fraction will do."""
    number = int(value)
    if number != value:
        raise HairpinError(f"{value!r} is not a whole number", remedy="Use `round` or `int`.")
    return number


def hexadecimal(value: SupportsInt, digits: int = 2) -> str:
    """A number as `&7F`."""
    number = _whole(value)
    return f"{'-' if number < 0 else ''}&{abs(number):0{digits}X}"


def _unsigned(values: Iterable[SupportsInt], bits: int) -> Iterator[int]:
    for position, value in enumerate(values):
        number = _whole(value)
        if not -(1 << bits - 1) <= number < 1 << bits:
            raise HairpinError(f"item {position} is {number}, which does not fit in {bits} bits")
        yield number % (1 << bits)


def as_bytes(values: Iterable[SupportsInt]) -> bytes:
    """Numbers from -128 to 255, as bytes."""
    return bytes(_unsigned(values, 8))


def _data_lines(directive: str, bits: int, values: Iterable[SupportsInt], per_line: int) -> str:
    items = [hexadecimal(number, bits // 4) for number in _unsigned(values, bits)]
    return "\n".join(
        f" {directive} {', '.join(items[start : start + per_line])}"
        for start in range(0, len(items), per_line)
    )


def byte_lines(values: Iterable[SupportsInt], per_line: int = 8) -> str:
    """EQUB lines for numbers from -128 to 255."""
    return _data_lines("EQUB", 8, values, per_line)


def word_lines(values: Iterable[SupportsInt], per_line: int = 8) -> str:
    """EQUW lines for numbers from -32768 to 65535."""
    return _data_lines("EQUW", 16, values, per_line)


def _byte_at(shift: int, value: SupportsInt | Iterable[SupportsInt]) -> int | list[int]:
    if isinstance(value, Iterable):
        return [_whole(item) >> shift & 0xFF for item in value]
    return _whole(value) >> shift & 0xFF


def lo(value: SupportsInt | Iterable[SupportsInt]) -> int | list[int]:
    """Bits 0 to 7 of a number, or of each number in a list."""
    return _byte_at(0, value)


def hi(value: SupportsInt | Iterable[SupportsInt]) -> int | list[int]:
    """Bits 8 to 15 of a number, or of each number in a list."""
    return _byte_at(8, value)


FILTERS: dict[str, Callable[..., object]] = {
    "bytes": byte_lines,
    "words": word_lines,
    "lo": lo,
    "hi": hi,
    "hex": hexadecimal,
    "text": text,
    "printable": bbc_text,
}

GLOBALS: dict[str, object] = {"region": declare_region, "hairpin_figures": shared_figures()}
