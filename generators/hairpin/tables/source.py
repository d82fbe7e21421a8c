"""Tables as beebasm source, under a banner that says how they were made."""

import textwrap
from collections.abc import Iterator, Sequence

from hairpin.tables.table import LAYOUTS, Table, require_label

_COLUMNS = 80
_PER_LINE = 8


def as_source(table: Table, label: str | None = None) -> str:
    """A table as source, labelled with its own name unless given another.

    Split layouts add `Lo` and `Hi` to the label.
    """
    label = table.name if label is None else label
    require_label(label)
    lines = list(_banner(table, label))
    data = table.data
    match table.layout:
        case "split":
            lines += _block(f"{label}Lo", "EQUB", data[: table.size])
            lines += _block(f"{label}Hi", "EQUB", data[table.size :])
        case "low" | "high":
            lines += _block(first_label(table, label), "EQUB", data)
        case "words":
            words = [low + 256 * high for low, high in zip(data[::2], data[1::2], strict=True)]
            lines += _block(label, "EQUW", words)
        case _:
            lines += _block(label, "EQUB", data)
    return "\n".join(lines) + "\n"


def first_label(table: Table, label: str) -> str:
    """The label that `as_source` gives a table's first byte."""
    return label + {"split": "Lo", "low": "Lo", "high": "Hi"}.get(table.layout, "")


def describe(table: Table) -> dict[str, str]:
    """What a reader needs to know of a table, by heading."""
    stored = LAYOUTS[table.layout]
    if table.signed:
        stored += ", two's complement"
    if table.rotate:
        stored += f", rotated right by {table.rotate} bits"
    facts = {
        "Formula": table.full_formula,
        "Units": table.units,
        "Entries": f"{table.size}, from {min(table.values)} to {max(table.values)}",
        "Stored": stored,
        "Holds": "; ".join(table.properties),
    }
    return {heading: text for heading, text in facts.items() if text}


def _banner(table: Table, label: str) -> Iterator[str]:
    yield "\\ ".ljust(_COLUMNS, "*")
    yield from banner_field("Name", label)
    yield from banner_field("Type", "Variable")
    yield from banner_field("Category", "Maths")
    yield from banner_field("Summary", table.summary)
    yield "\\ ".ljust(_COLUMNS, "-")
    yield from banner_field("Generator", f"{table.name} (hairpin tables show {table.name})")
    for heading, text in describe(table).items():
        yield from banner_field(heading, text)
    yield "\\ ".ljust(_COLUMNS, "*")


def banner_field(heading: str, text: str) -> list[str]:
    """Lines of comment. Wrapping turns line breaks into spaces, so no text can become code."""
    plain = " ".join(text.split()).encode("ascii", "replace").decode("ascii")
    return textwrap.wrap(
        plain, _COLUMNS, initial_indent=f"\\ {heading:>10}: ", subsequent_indent="\\" + " " * 13
    )


def _block(label: str, directive: str, items: Sequence[int]) -> Iterator[str]:
    digits = 5 if directive == "EQUW" else 3
    width = (digits + 2) * _PER_LINE
    yield ""
    yield f".{label}"
    for start in range(0, len(items), _PER_LINE):
        row = ", ".join(f"{item:{digits}}" for item in items[start : start + _PER_LINE])
        yield f" {directive} {row:{width}}\\ {start}"
