"""A table that has been found, as it is reported."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from hairpin.tables.families import as_fraction, formula_text
from hairpin.tables.finder.curves import SHAPES
from hairpin.tables.finder.naming import Named
from hairpin.tables.finder.scan import Floats, Series
from hairpin.tables.table import ROUNDINGS

_DEFAULTS = {"scale": 1, "start": 0, "step": 1, "offset": 0}
_DEFAULTS_ALSO = {"rounding": "nearest", "layout": "bytes", "signed": False, "exceptions": {}}


class OddEntry(NamedTuple):
    """An entry that breaks the pattern."""

    entry: int
    stored: int
    expected: int | None
    """None where the formula has no value, as with 1 / 0."""


@dataclass(frozen=True)
class FoundTable:
    """`table(function, **parameters)` gives its bytes again, odd entries and all."""

    offset: int
    high_offset: int | None
    """Where the high bytes of a split table are."""
    function: str
    parameters: dict[str, Any]
    worst_error: float
    """Against exact maths, of the entries that follow the pattern."""
    odd_entries: tuple[OddEntry, ...]
    clamped: tuple[int, ...]
    """The entries that would be out of range, and so hold the nearest value that is not."""

    @property
    def entries(self) -> int:
        return int(self.parameters["size"])

    @property
    def layout(self) -> str:
        return str(self.parameters["layout"])

    @property
    def formula(self) -> str:
        """Such as `round(128 / pi * atan(i / 32))`."""
        rounding = self.parameters["rounding"].replace("nearest", "round")
        constants = (self.parameters[name] for name in _DEFAULTS)
        return f"{rounding}({formula_text(self.function, *constants)})"

    @property
    def call(self) -> str:
        """What to write in a template to make it again."""
        defaults = _DEFAULTS | _DEFAULTS_ALSO
        given = [(k, v) for k, v in self.parameters.items() if v != defaults.get(k)]
        return f'table("{self.function}", {", ".join(f"{k}={_literal(v)}" for k, v in given)})'

    @property
    def spans(self) -> list[range]:
        """The bytes that it fills."""
        length = self.entries * (2 if self.layout == "words" else 1)
        return [range(at, at + length) for at in (self.offset, self.high_offset) if at is not None]


def describe(series: Series, named: Named) -> FoundTable:
    """Put a result in terms of the file, and of `table`'s parameters."""
    reading, family = named.reading, named.curve.family
    scale, offset, step, shift = named.curve.constants.tolist()
    start = step * (shift + reading.first_x)
    if family == "exp2" and start != round(start):
        scale, start = scale * 2**start, 0
    if family in ("sin", "cos") and (quarters := round(start / 90)):
        start, quarters = start - 90 * quarters, quarters + (family == "cos")
        family, scale = ("sin", "cos")[quarters % 2], scale * (-1) ** (quarters // 2 % 2)
        start = round(start, 10)
    constants = dict(zip(_DEFAULTS, map(_tidied, (scale, start, step, offset)), strict=True))
    x: Floats = np.round(
        constants["start"] + constants["step"] * np.arange(len(reading.stored), dtype=float), 12
    )
    exact = constants["scale"] * SHAPES[family].function(x) + constants["offset"]
    least = -series.modulus // 2 if reading.signed else 0
    clamped = np.where(
        np.isfinite(exact), np.clip(exact, least, least + series.modulus - 1), np.nan
    )
    to_whole = ROUNDINGS[reading.rounding]
    expected = [None if math.isnan(v) else to_whole(round(v, 9)) for v in clamped.tolist()]
    stored = reading.stored.astype(int).tolist()
    odd = [
        OddEntry(i, *pair)
        for i, pair in enumerate(zip(stored, expected, strict=True))
        if pair[0] != pair[1]
    ]
    errors = np.abs(reading.stored - np.where(np.abs(exact - clamped) <= 1, exact, clamped))
    first = series.stride * reading.entries.start
    return FoundTable(
        offset=series.low + first,
        high_offset=series.high + first if series.high is not None and series.stride == 1 else None,
        function=family,
        parameters={
            "size": len(stored),
            **constants,
            "rounding": reading.rounding,
            "layout": series.layout,
            "signed": reading.signed,
            "exceptions": {each.entry: each.stored for each in odd},
        },
        worst_error=float(np.delete(errors, [each.entry for each in odd]).max(initial=0)),
        odd_entries=tuple(odd),
        clamped=tuple(
            i
            for i in np.flatnonzero(np.abs(exact - clamped) > 0.5).tolist()
            if stored[i] == expected[i]
        ),
    )


def _tidied(value: float) -> float:
    """Without the last bit or two of error that arithmetic leaves."""
    fraction = as_fraction(value)
    if fraction is None:
        return (
            short if math.isclose(short := float(f"{value:.12g}"), value, rel_tol=1e-15) else value
        )
    return fraction.numerator if fraction.denominator == 1 else float(fraction)


def _literal(value: object) -> str:
    """A value as both Jinja and Python read it."""
    if isinstance(value, float) and (fraction := as_fraction(value)) is not None:
        return min(repr(value), str(fraction), key=len)
    return f'"{value}"' if isinstance(value, str) else repr(value)
