"""Finding tables in a disc image or a raw binary, and checking them against exact maths."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from hairpin.beeb.disc import DiscError, read_sides
from hairpin.files import read_bytes
from hairpin.tables.check import Check, check_values
from hairpin.tables.registry import searchable_tables
from hairpin.tables.search import USUAL_DAMAGE, find_patterns
from hairpin.tables.table import Table

_HEAVY_DAMAGE = 2 / 3
"""Allowed in a table that is known to be there."""


@dataclass(frozen=True)
class Finding:
    """One copy of a table."""

    table: str
    file: str
    """Its name on the disc, or the name of the raw binary."""
    offset: int
    high_offset: int | None
    """Where the high bytes start, if they are stored apart from the low ones."""
    layout: str
    entries: int
    check: Check
    missing_bytes: int
    """How many of its bytes would lie beyond the end of the file."""
    method: str = "reference"
    """What it was compared with: `reference`, `properties`, its own `generator` or a `checksum`."""

    def offset_of(self, index: int) -> int:
        """Where in the file an entry, or its low byte, is."""
        return self.offset + index * (2 if self.layout == "words" else 1)


@dataclass(frozen=True)
class Report:
    """What was checked in a file, what is wrong, and what could not be known."""

    path: Path
    findings: tuple[Finding, ...] = ()
    missing: tuple[str, ...] = ()
    """Tables that had to be there, and were absent or too damaged to recognise."""
    problems: tuple[str, ...] = ()
    """All else that is wrong, besides these and the findings' entries."""
    basis: str | None = None
    """The record of what should be there. None if there is none, so tables were searched for."""
    checked: tuple[str, ...] = ()
    """What else is true of the file, if it is `ok`."""
    unknown: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether there was something to check, and nothing was wrong or missing."""
        return bool(self.findings or self.basis) and not self.faults

    @property
    def faults(self) -> list[str]:
        """Everything that is wrong, in words."""
        faults = [f"in {f.table}, {f.check.fault}" for f in self.findings if f.check.fault]
        faults += [
            f"{f.file} ends {f.missing_bytes} bytes before {f.table} does"
            for f in self.findings
            if f.missing_bytes
        ]
        if self.missing:
            faults.append(f"missing, or too damaged to recognise: {', '.join(self.missing)}")
        return [*self.problems, *faults]

    def adding(self, **more: Iterable[object]) -> "Report":
        """A report with more in some of its tuples."""
        longer: dict[str, Any] = {key: (*getattr(self, key), *each) for key, each in more.items()}
        report = replace(self, **longer)
        unproved = (
            f"whether the generator of {each.table} is right, as it has no second formula"
            for each in report.findings
            if each.method == "generator"
        )
        return replace(report, unknown=tuple(dict.fromkeys((*report.unknown, *unproved))))

    def against(self, basis: str) -> "Report":
        return replace(self, basis=basis)


class _Binary(NamedTuple):
    name: str
    data: bytes


def search_file(report: Report, required: Sequence[Table] = ()) -> Report:
    """Check every known table that a file holds; or only `required`, which must all be there."""
    tables = required or searchable_tables()
    report = report.adding(findings=_find(report.path, tables, USUAL_DAMAGE))
    unknown = [
        "whether it should hold other tables, or holds some too damaged to recognise",
        f"anything of tables that were not looked for; those that were are "
        f"{', '.join(table.name for table in tables)}",
    ]
    return _insist(report, required).adding(unknown=unknown)


def find_tables(data: bytes) -> list[Finding]:
    """Check every known table that some bytes hold in full."""
    findings = _search(_Binary("", data), searchable_tables(), USUAL_DAMAGE)
    return [finding for finding in findings if not finding.missing_bytes]


def _insist(report: Report, required: Sequence[Table]) -> Report:
    """Look harder for each required table that was not found whole."""
    lost = _lost(required, report.findings)
    if not lost:
        return report
    names = {table.name for table in lost}
    kept = tuple(finding for finding in report.findings if finding.table not in names)
    findings = kept + _find(report.path, lost, _HEAVY_DAMAGE)
    missing = tuple(table.name for table in _lost(lost, findings))
    return replace(report, findings=findings, missing=missing)


def _lost(required: Sequence[Table], findings: Sequence[Finding]) -> list[Table]:
    def is_whole(finding: Finding, table: Table) -> bool:
        return finding.table == table.name and finding.layout in (table.layout, "split", "words")

    return [table for table in required if not any(is_whole(f, table) for f in findings)]


def _find(path: Path, tables: Sequence[Table], damage: float) -> tuple[Finding, ...]:
    """Search a disc's files. If they hold nothing, or it is no disc, search it as raw bytes."""
    for binaries in (_disc_files(path), [_Binary(path.name, read_bytes(path))]):
        findings = [finding for binary in binaries for finding in _search(binary, tables, damage)]
        if findings:
            return tuple(findings)
    return ()


def _disc_files(path: Path) -> list[_Binary]:
    try:
        sides = read_sides(path)
    except DiscError:
        return []
    return [
        _Binary(f"{drive}{file.name}", file.data)
        for drive, side in zip(("", ":2."), sides, strict=False)
        for file in side.files
    ]


def _search(binary: _Binary, tables: Sequence[Table], damage: float) -> list[Finding]:
    patterns = [pattern for table in tables for pattern in _patterns(table).values()]
    offsets = find_patterns(binary.data, patterns, damage)
    findings = []
    for table in tables:
        copies = {layout: offsets[pattern] for layout, pattern in _patterns(table).items()}
        for layout, offset, high_offset in _placements(table, copies):
            finding = examine(*binary, table, layout, offset, high_offset)
            is_exact = not finding.check.wrong and not finding.missing_bytes
            # High bytes alone are a coarse curve, like too many others unless they match exactly.
            if layout != "high" or table.layout == "high" or is_exact:
                findings.append(finding)
    return sorted(findings, key=lambda finding: finding.offset)


def _patterns(table: Table) -> dict[str, bytes]:
    """The runs of bytes to look for. A 16-bit table may be interleaved, or in halves anywhere."""
    layouts = ("low", "high", "words") if table.layout in ("split", "words") else (table.layout,)
    return {layout: replace(table, layout=layout).encode(table.values) for layout in layouts}


def _placements(
    table: Table, copies: dict[str, list[int]]
) -> Iterator[tuple[str, int, int | None]]:
    """Each copy's layout and offsets, with every low half joined to the nearest high half."""
    lows, highs = list(copies.get("low", ())), list(copies.get("high", ()))
    while lows and highs:
        low = lows.pop(0)
        high = min(highs, key=lambda offset: abs(offset - low - table.size))
        highs.remove(high)
        yield "split", low, high
    for layout, offsets in {**copies, "low": lows, "high": highs}.items():
        for offset in offsets:
            yield layout, offset, None


def examine(
    file: str, binary: bytes, table: Table, layout: str, offset: int, high_offset: int | None
) -> Finding:
    """Check the bytes at a place in a file as a table."""
    stored = table if layout == table.layout else replace(table, layout=layout)
    length = table.size * (2 if layout == "words" else 1)
    starts = (offset,) if high_offset is None else (offset, high_offset)
    runs = [binary[start : start + length] for start in starts]
    # Bytes that are cut off are counted, not judged, so the reference stands in for them.
    right = stored.encode([table.quantise(exact) for exact in table.exact])
    data = b"".join(run + right[i * length :][len(run) : length] for i, run in enumerate(runs))
    check = check_values(table, stored.decode(data))
    missing = len(data) - sum(map(len, runs))
    return Finding(
        table.name, file, offset, high_offset, layout, table.size, check, missing, table.method
    )
