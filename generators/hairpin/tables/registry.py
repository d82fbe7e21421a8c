"""Tables by name: the built-in ones, and those that users register."""

import importlib
import runpy
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from hairpin.errors import HairpinError, users_line
from hairpin.files import read_bytes
from hairpin.locations import TABLE_MODULES
from hairpin.tables.builtin import BUILT_IN
from hairpin.tables.families import FAMILIES, family_table
from hairpin.tables.modules import importing_from
from hairpin.tables.table import Table, TableError
from hairpin.text import did_you_mean

_tables = {table.name: table for table in BUILT_IN}
"""Those of general use, and those that users register."""


def _special_tables() -> dict[str, Table]:
    """Those that serve one routine or program only, which are loaded when they are asked for."""
    modules = map(importlib.import_module, ("hairpin.tables.routines.tables", *TABLE_MODULES))
    return {table.name: table for module in modules for table in module.TABLES}


def register_table(table: Table) -> Table:
    """Make a table known by its name to templates and to every `hairpin tables` command.

    Registering a name again replaces the table, unless it is a built-in one.
    """
    if not isinstance(table, Table):
        raise TableError(f"cannot register {table!r}", remedy="Pass a hairpin.Table.")
    if any(table.name == other.name for other in BUILT_IN):
        raise TableError(f"{table.name} is a built-in table", remedy="Choose another name.")
    _tables[table.name] = table
    return table


def all_tables() -> list[Table]:
    """Every known table, the built-in ones first."""
    return list(({table.name: table for table in BUILT_IN} | _special_tables() | _tables).values())


def searchable_tables() -> list[Table]:
    """The tables that are worth looking for in any binary."""
    return list(_tables.values())


def get_table(name: str, **parameters: Any) -> Table:
    """The table of that name, with any of its size, scale, rounding and layout changed."""
    if name in FAMILIES and name not in _tables:
        return family_table(name, **parameters)
    known = _tables if name in _tables else _special_tables() | _tables
    if name not in known:
        remedy = did_you_mean(str(name), (*known, *FAMILIES))
        raise TableError(
            f"there is no table called '{name}'",
            remedy=remedy or f"Choose from {', '.join(known)}.",
        )
    return known[name].with_parameters(**parameters)


@contextmanager
def tables_from(paths: Iterable[Path]) -> Iterator[dict[Path, dict[str, Any]]]:
    """Run Python files and give each one's globals. Their tables last until the block ends."""
    before = dict(_tables)
    try:
        with ExitStack() as stack:
            namespaces = {}
            for path in paths:
                stack.enter_context(importing_from(path.resolve().parent))
                namespaces[path] = _run(path)
            yield namespaces
    finally:
        _tables.clear()
        _tables.update(before)


def _run(path: Path) -> dict[str, Any]:
    read_bytes(path)  # For the usual message if it is missing, or a folder.
    try:
        return runpy.run_path(str(path))
    except SyntaxError as error:
        raise TableError(
            error.msg, file=error.filename or path, line=error.lineno, remedy="Correct the Python."
        ) from error
    except Exception as error:
        if isinstance(error, TableError) and error.line is not None:
            raise
        file, line = users_line(error) or (path, None)
        cause = (
            str(error) if isinstance(error, HairpinError) else f"{type(error).__name__}: {error}"
        )
        raise TableError(cause, file=file, line=line) from error
