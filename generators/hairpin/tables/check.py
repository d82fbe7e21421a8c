"""Comparing a table's entries with exact maths."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from hairpin.tables.table import ROUNDINGS, Table


@dataclass(frozen=True)
class WrongEntry:
    """An entry that is not what the reference says it should be."""

    index: int
    stored: int
    expected: int
    exact: float


@dataclass(frozen=True)
class Check:
    """How entries compare with the reference. Errors are absolute, in the table's own units."""

    wrong: tuple[WrongEntry, ...]
    worst_error: float
    mean_error: float
    error_bound: float
    other_rounding: str | None
    """If there are wrong entries, a rounding under which there would be none."""


def errors_of(table: Table, values: Sequence[int]) -> list[float]:
    """Each entry less its exact value."""
    return [value - exact for value, exact in zip(values, table.exact, strict=True)]


def check_values(table: Table, values: Sequence[int]) -> Check:
    """Check entries against the table's reference. The generator plays no part."""
    sizes = [abs(error) for error in errors_of(table, values)]
    wrong = _wrong_entries(table, values)
    fitting = (
        rounding
        for rounding in ROUNDINGS
        if not _wrong_entries(table.with_parameters(rounding=rounding), values)
    )
    other_rounding = next(fitting, None) if wrong else None
    return Check(wrong, max(sizes), fmean(sizes), table.error_bound, other_rounding)


def _wrong_entries(table: Table, values: Sequence[int]) -> tuple[WrongEntry, ...]:
    wrong = []
    for index, (stored, exact) in enumerate(zip(values, table.exact, strict=True)):
        expected = table.quantise(exact)
        if stored != expected and abs(stored - exact) > (table.tolerance or 0):
            wrong.append(WrongEntry(index, stored, expected, exact))
    return tuple(wrong)
