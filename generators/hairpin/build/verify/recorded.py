"""Checking a disc's files and tables against the record of the build that made it."""

import zlib
from collections.abc import Sequence

from hairpin.beeb.disc import Disc, DiscFile
from hairpin.build.record.manifest import Manifest, TableRecord, file_crc
from hairpin.build.record.seal import read_seal, without_seal
from hairpin.tables.check import Check
from hairpin.tables.locate import Finding, Report, examine
from hairpin.tables.registry import get_table
from hairpin.tables.table import Table, TableError

_NOT_COMPARED = Check((), 0, 0, 0, None)


def check_files(disc: Disc, manifest: Manifest, report: Report) -> Report:
    """Every file must be there, and as it was built unless the game saves to it."""
    problems, unknown = [], []
    faulty = {finding.file for finding in report.findings if finding.check.fault}
    for record in manifest.files:
        file, is_sealed = disc.find(record.name), record.name == manifest.sealed_in
        if file is None:
            problems.append(f"the file {record.name} is missing")
        elif record.crc is None:
            problems += [f"{record.name} is locked, so nothing can be saved to it"] * file.locked
        elif file.missing or file.name in faulty:
            continue
        elif is_sealed and read_seal(file) is None:
            problems.append(f"the seal at the end of {record.name} is damaged")
        elif file_crc(without_seal(file) if is_sealed else file) != record.crc:
            problems.append(f"the file {record.name} is not as it was built")
    known = [disc.find(record.name) for record in manifest.files]
    if others := [file.name for file in disc.files if file not in known]:
        unknown.append(f"{', '.join(others)}: not from this build")
    count = sum(record.crc is not None for record in manifest.files)
    checked = f"{count} {'file is as it was' if count == 1 else 'files are as they were'} built"
    return report.adding(problems=problems, checked=[checked], unknown=unknown)


def check_tables(
    disc: Disc, records: Sequence[TableRecord], report: Report, *, is_current: bool = False
) -> Report:
    """Every table must be at its place.

    With `is_current`, the generators at hand are the build's own, so they must still agree.
    """
    by_checksum = []
    for record in records:
        if record.file is None:
            where = "it was assembled, but no file on the disc holds it as it is"
            report = report.adding(unknown=[f"{record.name}: {where}"])
        elif (file := disc.find(record.file)) is None:
            report = report.adding(missing=[record.name])
        else:
            table = _registered(record)
            if table and zlib.crc32(table.data) != record.crc:
                if is_current:
                    stale = f"{record.name} has been changed since the disc was built"
                    report = report.adding(problems=[stale])
                table = None
            by_checksum += [] if table else [record.name]
            report = _check_table(file, record, table, records, report)
    if by_checksum:
        names = ", ".join(dict.fromkeys(by_checksum))
        why = "compared only with the checksum from the build, as the generator is not at hand"
        report = report.adding(unknown=[f"{names}: {why}"])
    return report


def _registered(record: TableRecord) -> Table | None:
    if record.parameters is None:
        return None
    try:
        return get_table(record.name, **record.parameters)
    except (TableError, TypeError):  # A seal may name any parameters at all
        return None


def _check_table(
    file: DiscFile,
    record: TableRecord,
    table: Table | None,
    records: Sequence[TableRecord],
    report: Report,
) -> Report:
    stored = file.data[record.offset :][: record.length]
    lost = record.length - len(stored)
    if table is None:
        layout, entries = "bytes", record.length
        finding = Finding(
            record.name,
            file.name,
            record.offset,
            None,
            layout,
            entries,
            _NOT_COMPARED,
            lost,
            "checksum",
        )
    else:
        high = record.offset + table.size if table.layout == "split" else None
        finding = examine(file.name, file.data, table, table.layout, record.offset, high)
    problems = []
    if not lost and (crc := zlib.crc32(stored)) != record.crc:
        other = next((each.name for each in records if each.crc == crc), None)
        elsewhere = file.data.find(table.data) if table else -1
        if other:
            problems.append(f"{other} is where {record.name} should be")
        elif elsewhere >= 0 and not any(
            r.offset == elsewhere for r in records if r.crc == record.crc
        ):
            problems.append(
                f"{record.name} has moved from &{record.offset:04X} to &{elsewhere:04X}"
            )
        elif not finding.check.fault:
            problems.append(f"{record.name} in {file.name} is not as it was built")
    return report.adding(findings=[finding], problems=problems)
