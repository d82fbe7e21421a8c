"""A table as the contents of a file."""

from pathlib import Path

from hairpin.tables.source import as_source
from hairpin.tables.table import Table

FORMATS = ("raw", "asm", "csv")

_BY_SUFFIX = {".asm": "asm", ".6502": "asm", ".s": "asm", ".inc": "asm", ".csv": "csv"}


def format_for(path: Path) -> str:
    """The format that a file's name suggests."""
    return _BY_SUFFIX.get(path.suffix.lower(), "raw")


def export(table: Table, file_format: str, label: str | None = None) -> bytes:
    """A table as raw bytes, beebasm source or CSV."""
    if file_format == "raw":
        return table.data
    return (as_source(table, label) if file_format == "asm" else _as_csv(table)).encode("ascii")


def _as_csv(table: Table) -> str:
    rows = [
        f"{index},{value},{exact:z.6f},{value - exact:z.6f}\n"
        for index, (value, exact) in enumerate(zip(table.values, table.exact, strict=True))
    ]
    return "index,value,exact,error\n" + "".join(rows)
