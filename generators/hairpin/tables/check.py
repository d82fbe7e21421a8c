"""Comparing a table's entries with exact maths."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from hairpin.tables.table import ROUNDINGS, Table, TableError


@dataclass(frozen=True)
class WrongEntry:
    """An entry that is not what the reference says it should be."""

    index: int
    stored: int
    expected: int
    exact: float

    def __str__(self) -> str:
        return (
            f"entry {self.index} is {self.stored}, not {self.expected} (exactly {self.exact:z.3f})"
        )


@dataclass(frozen=True)
class Check:
    """How entries compare with the reference. Errors are absolute, in the table's own units."""

    wrong: tuple[WrongEntry, ...]
    worst_error: float
    mean_error: float
    error_bound: float
    other_rounding: str | None
    """If there are wrong entries, a rounding under which there would be none."""
    broken: tuple[str, ...] = ()
    """The table's stated properties that are not true of the entries."""

    @property
    def fault(self) -> str | None:
        """The first thing that is wrong, in words."""
        if self.wrong:
            return str(self.wrong[0])
        return f"it is not true that {self.broken[0]}" if self.broken else None


def errors_of(table: Table, values: Sequence[int]) -> list[float]:
    """Each entry less its exact value."""
    return [value - exact for value, exact in zip(values, table.exact, strict=True)]


def check_values(table: Table, values: Sequence[int]) -> Check:
    """Check entries against the table's reference, if it has one, and its properties."""
    sizes = [abs(error) for error in errors_of(table, values)]
    wrong = _wrong_entries(table, values)
    fitting = (
        rounding
        for rounding in ROUNDINGS
        if not _wrong_entries(table.with_parameters(rounding=rounding), values)
    )
    other_rounding = next(fitting, None) if wrong else None
    broken = tuple(each for each in table.properties if not _holds(table, each, values))
    return Check(wrong, max(sizes), fmean(sizes), table.error_bound, other_rounding, broken)


def require_sound(table: Table) -> None:
    """Refuse a table whose generator disagrees with its reference or its properties."""
    check = check_values(table, table.values)
    if check.wrong:
        raise TableError(
            f"the generator of table {table.name} disagrees with its reference: {check.fault}",
            remedy="Correct whichever is wrong, or give an approximation a `tolerance`.",
        )
    if check.broken:
        raise TableError(f"in table {table.name}, {check.fault}", remedy="Correct its generator.")


def _holds(table: Table, statement: str, values: Sequence[int]) -> bool:
    try:
        return bool(table.properties[statement](values))
    except Exception as error:  # A user's function can raise anything.
        raise TableError(
            f"the property '{statement}' of table {table.name} fails: "
            f"{type(error).__name__}: {error}",
            remedy="It must take the entries and return whether it is true of them.",
        ) from error


def _wrong_entries(table: Table, values: Sequence[int]) -> tuple[WrongEntry, ...]:
    wrong = []
    for index, (stored, exact) in enumerate(zip(values, table.exact, strict=True)):
        expected = table.quantise(exact)
        if stored != expected and abs(stored - exact) > (table.tolerance or 0):
            wrong.append(WrongEntry(index, stored, expected, exact))
    return tuple(wrong)
