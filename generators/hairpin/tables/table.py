"""What a table is: a function, how it is rounded, and how its entries become bytes."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Self, SupportsFloat

from hairpin.errors import HairpinError, users_line

MAX_SIZE = 0x8000
PARAMETERS = ("size", "scale", "rounding", "layout", "signed")

ROUNDINGS: dict[str, Callable[[float], int]] = {
    "nearest": lambda value: math.floor(value + 0.5),
    "floor": math.floor,
    "ceiling": math.ceil,
    "truncate": math.trunc,
}

LAYOUTS = {
    "bytes": "one byte an entry",
    "split": "all the low bytes, then all the high bytes",
    "words": "two bytes an entry, low byte first",
    "low": "the low byte of each 16-bit entry",
    "high": "the high byte of each 16-bit entry",
}

LABEL = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")

# Doubles put 120 sin 30 just under 60, by an amount that depends on the platform. Dropping the
# last few digits first makes floors and ties come out as they do in exact maths.
_TRUSTED_DECIMALS = 9

Function = Callable[[int, int], SupportsFloat]


class TableError(HairpinError):
    """A table is unknown, or cannot be made as described."""


@dataclass(frozen=True)
class Table:
    """A lookup table whose entry `i` is `scale * generator(i, size)`, rounded.

    `reference` computes the same function another way, and is what stored bytes are checked
    against. An entry must equal the rounded reference, unless the table is an approximation
    and says by `tolerance` how far off it may be. `rotate` turns each stored byte right by
    that many bits.

    A table that is a design choice, and so has no second way to be worked out, may have
    `properties`: each a statement, and a function that says whether it is true of some entries.
    One with neither can only be compared with its own generator.
    """

    name: str
    generator: Function
    _: KW_ONLY
    formula: str = "f(i)"
    reference: Function | None = None
    properties: Mapping[str, Callable[[Sequence[int]], object]] = field(
        default_factory=dict, hash=False
    )
    size: int = 256
    summary: str = ""
    units: str = ""
    scale: float = 1
    rounding: str = "nearest"
    layout: str = "bytes"
    signed: bool = False
    rotate: int = 0
    tolerance: float | None = None

    def __post_init__(self) -> None:
        require_label(self.name)
        if not _is_number(self.size, Integral) or not 2 <= self.size <= MAX_SIZE:
            raise self._invalid("size", f"a whole number from 2 to {MAX_SIZE}")
        if not _is_number(self.scale, Real) or self.scale == 0:
            raise self._invalid("scale", "a number of ordinary size, other than 0")
        if self.rounding not in ROUNDINGS:
            raise self._invalid("rounding", f"one of {', '.join(ROUNDINGS)}")
        if self.layout not in LAYOUTS:
            raise self._invalid("layout", f"one of {', '.join(LAYOUTS)}")
        if self.rotate not in range(8):
            raise self._invalid("rotate", "0 to 7 bits")
        if self.tolerance is not None and not (
            _is_number(self.tolerance, Real) and self.tolerance >= 0
        ):
            raise self._invalid("tolerance", "a number, 0 or more")

    def with_parameters(self, **parameters: Any) -> Self:
        """The same function at another size, scale, rounding, layout or signedness."""
        for name in parameters:
            if name not in PARAMETERS:
                raise TableError(
                    f"table {self.name} has no parameter '{name}'",
                    remedy=f"Choose from {', '.join(PARAMETERS)}.",
                )
        return replace(self, **parameters) if parameters else self

    @property
    def bits(self) -> int:
        """The width of an entry."""
        return 8 if self.layout == "bytes" else 16

    @property
    def method(self) -> str:
        """The best that its entries can be compared with."""
        return "reference" if self.reference else "properties" if self.properties else "generator"

    @property
    def limits(self) -> tuple[int, int]:
        """The least and the greatest entry that can be stored."""
        least = -(1 << self.bits - 1) if self.signed else 0
        return least, least + (1 << self.bits) - 1

    @property
    def full_formula(self) -> str:
        """The formula with its parameters filled in, such as `round(256 * atan(i / 256))`."""
        text, *terms = re.sub(r"\bsize\b", str(self.size), self.formula).partition(", where ")
        if self.scale != 1:
            text = f"{self.scale:.12g} * ({text})"
        if self.reference is None:
            return text
        return f"{'round' if self.rounding == 'nearest' else self.rounding}({text}){''.join(terms)}"

    @property
    def error_bound(self) -> float:
        """The most by which an entry may differ from exact maths."""
        if self.tolerance is not None:
            return self.tolerance
        least, greatest = self.limits
        clamped = max(least - min(self.exact), max(self.exact) - greatest)
        return max(0.5 if self.rounding == "nearest" else 1.0, clamped)

    @cached_property
    def values(self) -> tuple[int, ...]:
        """The generated entries. One that is a single step out of range is clamped."""
        unrounded = self._evaluate(self.generator, "generator")
        least, greatest = self.limits
        for i, value in enumerate(map(self._round, unrounded)):
            if value < least - (1 if self.signed else 0) or value > greatest + 1:
                raise self._overflow(i, value)
        return tuple(map(self.quantise, unrounded))

    @cached_property
    def exact(self) -> tuple[float, ...]:
        """The unrounded entries according to the reference, which owes the generator nothing.

        A table without one has only the generator's.
        """
        if self.reference is None:
            return self._evaluate(self.generator, "generator")
        return self._evaluate(self.reference, "reference")

    @property
    def data(self) -> bytes:
        """The table as it is stored."""
        return self.encode(self.values)

    def quantise(self, value: float) -> int:
        """Round and clamp a value as an entry is."""
        least, greatest = self.limits
        return max(least, min(greatest, self._round(value)))

    def encode(self, values: Sequence[int]) -> bytes:
        """Lay entries out as bytes."""
        low = bytes(value & 0xFF for value in values)
        high = bytes(value >> 8 & 0xFF for value in values)
        if self.layout == "words":
            data = bytes(byte for pair in zip(low, high, strict=True) for byte in pair)
        else:
            data = {"split": low + high, "high": high}.get(self.layout, low)
        return _rotate_right(data, self.rotate)

    def decode(self, data: bytes) -> tuple[int, ...]:
        """Read entries back. Where only half of each is stored, the other half is taken as true."""
        data = _rotate_right(data, -self.rotate % 8)
        low: Sequence[int]
        high: Sequence[int]
        match self.layout:
            case "bytes":
                low, high = data, bytes(self.size)
            case "split":
                low, high = data[: self.size], data[self.size :]
            case "words":
                low, high = data[::2], data[1::2]
            case "low":
                low, high = data, [self.quantise(value) >> 8 & 0xFF for value in self.exact]
            case _:
                low, high = [self.quantise(value) & 0xFF for value in self.exact], data
        least = self.limits[0]
        return tuple(
            (256 * upper + lower - least) % (1 << self.bits) + least
            for lower, upper in zip(low, high, strict=True)
        )

    def _round(self, value: float) -> int:
        return ROUNDINGS[self.rounding](round(value, _TRUSTED_DECIMALS))

    def _evaluate(self, function: Function, role: str) -> tuple[float, ...]:
        results = []
        for i in range(self.size):
            try:
                result = self.scale * float(function(i, self.size))
                if not math.isfinite(result):
                    raise ArithmeticError(f"the result is {result}")
            except Exception as error:  # A user's function can raise anything.
                file, line = users_line(error) or (None, None)
                raise TableError(
                    f"the {role} of table {self.name} fails at entry {i}: "
                    f"{type(error).__name__}: {error}",
                    file=file,
                    line=line,
                    remedy="It must take (i, size) and return a finite number.",
                ) from error
            results.append(result)
        return tuple(results)

    def _invalid(self, key: str, wanted: str) -> TableError:
        return TableError(
            f"table {self.name} cannot have {key} {getattr(self, key)!r}",
            remedy=f"Give {wanted}.",
        )

    def _overflow(self, index: int, value: int) -> TableError:
        if value < 0 and not self.signed:
            remedy = "Make the table signed."
        elif self.bits == 8:
            remedy = "Use a smaller scale, or the 16-bit layout 'split' or 'words'."
        else:
            remedy = "Use a smaller scale or size."
        least, greatest = self.limits
        return TableError(
            f"entry {index} of table {self.name} is {value:.12g}, outside {least} to {greatest}",
            remedy=remedy,
        )


def require_label(name: str) -> None:
    """Refuse a name that could not be a label in assembler source."""
    if not isinstance(name, str) or not LABEL.fullmatch(name):
        raise TableError(
            f"{name!r} cannot name a table",
            remedy="Use letters, digits and underscores, and do not start with a digit.",
        )


def _is_number(value: Any, kind: type) -> bool:
    """Whether a value is of that kind of number, and finite."""
    is_of_kind = isinstance(value, kind)
    return is_of_kind and bool(abs(value) < 1e300)


def _rotate_right(data: bytes, bits: int) -> bytes:
    return bytes((byte * 0x101 >> bits) & 0xFF for byte in data)
