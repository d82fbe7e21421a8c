"""Laying out a routine's code and tables, so that it takes the same cycles wherever it goes."""

from collections.abc import Callable, Iterator, Sequence

from hairpin.tables.registry import get_table
from hairpin.tables.routines.variants import Lookup

_PAGE = 0x100


def lay_out(
    code: str, length: int, tables: Sequence[Lookup], table_source: Callable[[Lookup], str]
) -> Iterator[str]:
    """The pieces of source in order, each after any padding that it needs.

    A branch or an index that crosses a page costs a cycle. So each table goes at its own place in
    a page, and the code within one page: in the first gap that holds it, or else at the end.
    """
    is_placed, offset = False, None
    for table in tables:
        if not is_placed and length <= (table.at - (offset or 0)) % _PAGE:
            yield _within_a_page(length) + code
            is_placed, offset = True, None
        padding = f" SKIP LO({table.at} - P%)\n" if table.at else " ALIGN 256\n"
        yield ("" if offset == table.at else f"{padding}\n") + table_source(table)
        offset = (table.at + len(get_table(table.table, **table.parameters).data)) % _PAGE
    if not is_placed:
        fits = offset is not None and (offset == 0 or offset + length <= _PAGE)
        yield ("" if fits else _within_a_page(length)) + code


def _within_a_page(length: int) -> str:
    return f" IF LO(P%) + {length} > 256 : ALIGN 256 : ENDIF\n\n"
