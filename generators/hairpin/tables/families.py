"""Tables of the common functions, with any constants: `scale * f(start + step * i) + offset`.

These are what `hairpin tables find` names, so that whatever it finds can be made again.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from hairpin.tables.table import PARAMETERS, Table, TableError

CONSTANTS = ("scale", "start", "step", "offset")

_UNITS = {"": 1.0, " / pi": 1 / math.pi, " * ln(2)": math.log(2), " / ln(2)": 1 / math.log(2)}
_LARGEST_DENOMINATOR = 1 << 16


class Family(NamedTuple):
    """One function, worked out twice: with the C library, and with mpmath (given as `mp`)."""

    summary: str
    text: str
    generator: Callable[[float], float]
    reference: Callable[[Any, Any], Any]
    is_defined: Callable[[float], bool] = lambda x: True


FAMILIES = {
    "sin": Family(
        "Sine, of degrees",
        "sin({} degrees)",
        lambda x: math.sin(math.radians(x % 360)),
        lambda mp, x: mp.sinpi(x / 180),
    ),
    "cos": Family(
        "Cosine, of degrees",
        "cos({} degrees)",
        lambda x: math.cos(math.radians(x % 360)),
        lambda mp, x: mp.cospi(x / 180),
    ),
    "atan": Family("Arctangent, in radians", "atan({})", math.atan, lambda mp, x: mp.atan(x)),
    "reciprocal": Family(
        "Reciprocal", "1 / ({})", lambda x: 1 / x, lambda mp, x: mp.power(x, -1), lambda x: x != 0
    ),
    "square": Family("Square", "({})^2", lambda x: x * x, lambda mp, x: mp.power(x, 2)),
    "sqrt": Family(
        "Square root", "sqrt({})", math.sqrt, lambda mp, x: mp.sqrt(x), lambda x: x >= 0
    ),
    "log2": Family("Logarithm", "log2({})", math.log2, lambda mp, x: mp.log(x, 2), lambda x: x > 0),
    "exp2": Family("Exponential", "2^({})", math.exp2, lambda mp, x: mp.power(2, x)),
}


def family_table(
    name: str,
    *,
    start: float = 0,
    step: float = 1,
    offset: float = 0,
    exceptions: Mapping[int, int] | None = None,
    **parameters: Any,
) -> Table:
    """A table of one of FAMILIES. Entries that are out of range are clamped.

    `exceptions` gives the entries that do not follow the formula, or where it has no value.
    """
    for key in parameters.keys() - PARAMETERS:
        remedy = f"Choose from {', '.join(dict.fromkeys((*PARAMETERS, *CONSTANTS)))} or exceptions."
        raise TableError(f"table {name} has no parameter '{key}'", remedy=remedy)
    family = FAMILIES[name]
    bare = Table(name=name, formula="", generator=max, reference=max, **{"size": 256, **parameters})
    for key, value in (("start", start), ("step", step), ("offset", offset)):
        if not isinstance(value, Real) or not math.isfinite(value):
            raise TableError(f"table {name} cannot have {key} {value!r}", remedy="Give a number.")
    fixed = _checked_exceptions(exceptions or {}, bare)
    least, greatest = bare.limits

    def entries(function: Callable[[float], Any]) -> Callable[[int, int], float]:
        def entry(i: int, size: int) -> float:
            if i in fixed:
                return fixed[i]
            x = round(start + step * i, 12)
            if not family.is_defined(x):
                remedy = f"Give it one, as in exceptions={{{i}: 0}}, or change `start`."
                raise TableError(f"{family.text.format(f'{x:g}')} has no value", remedy=remedy)
            return float(min(max(bare.scale * function(x) + offset, least), greatest))

        return entry

    def by_mpmath(x: float) -> Any:
        import mpmath

        return family.reference(mpmath, mpmath.mpf(x))

    formula = formula_text(name, bare.scale, start, step, offset)
    if fixed:
        formula += f", where {len(fixed)} of the entries are given"
    return replace(
        bare,
        summary=family.summary,
        formula=formula,
        scale=1,
        generator=entries(family.generator),
        reference=entries(by_mpmath),
    )


def _checked_exceptions(exceptions: Mapping[int, int], table: Table) -> dict[int, int]:
    least, greatest = table.limits
    try:
        fixed = {int(index): value for index, value in exceptions.items()}  # JSON's keys are text
        if all(0 <= i < table.size and v in range(least, greatest + 1) for i, v in fixed.items()):
            return fixed
    except (AttributeError, TypeError, ValueError):
        pass
    raise TableError(
        f"table {table.name} cannot have exceptions {exceptions!r}",
        remedy=f"Map entries from 0 to {table.size - 1} to values from {least} to {greatest}.",
    )


def formula_text(name: str, scale: float, start: float, step: float, offset: float) -> str:
    """A formula as a person would write it, such as `128 / pi * atan(i / 32)`."""
    x = _times(step, "i")
    if start:
        x = _plus(_constant(start), x)
    if name == "reciprocal":
        text = f"{_constant(scale)} / ({x})"
    else:
        text = _times(scale, FAMILIES[name].text.format(x))
    text = re.sub(r"(?<![\w^])\(i\)", "i", text)
    return _plus(text, _constant(offset)) if offset else text


def as_fraction(value: float) -> Fraction | None:
    """The simple fraction that a float stands for, if there is one."""
    fraction = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    is_simple = abs(fraction.numerator) * fraction.denominator < 1e10 or fraction.denominator == 1
    return fraction if is_simple and math.isclose(fraction, value, rel_tol=2e-14) else None


def _parts(value: float) -> tuple[str, int, str]:
    """A number as its numerator, its denominator and what follows those."""
    decimal = f"{value:.10g}"
    for unit, size in _UNITS.items():
        if (fraction := as_fraction(value / size)) is not None:
            is_decimal = float(decimal) == value and len(decimal) < len(str(fraction)) + 1
            if unit or abs(fraction.numerator) == 1 or not is_decimal:
                return str(fraction.numerator), fraction.denominator, unit
            break
    return decimal, 1, ""


def _constant(value: float) -> str:
    numerator, denominator, unit = _parts(value)
    return f"{numerator}{f' / {denominator}' * (denominator > 1)}{unit}"


def _times(value: float, text: str) -> str:
    numerator, denominator, unit = _parts(value)
    factor = {"1": "", "-1": "-"}.get(numerator + unit, f"{numerator}{unit} * ")
    return f"{factor}{text}{f' / {denominator}' * (denominator > 1)}"


def _plus(left: str, right: str) -> str:
    return f"{left} - {right[1:]}" if right.startswith("-") else f"{left} + {right}"
