"""`hairpin tables find`."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hairpin.beeb.disc import DiscError, DiscFile
from hairpin.beeb.disc.images import IMAGE_SUFFIXES, read_image
from hairpin.beeb.disc.inf import read_loose_file
from hairpin.beeb.disc.model import OtherKindError
from hairpin.cli import console
from hairpin.text import printable

if TYPE_CHECKING:
    from hairpin.tables.finder.found import FoundTable

_EXAMPLES = """\
examples:
  hairpin tables find elite.ssd
  hairpin tables find game.bin --json
"""
_LOOKED_FOR = (
    "sines, cosines, arctangents, reciprocals, squares, square roots, logarithms and "
    "exponentials of 32 entries or more, as bytes, words or split words"
)
_MOST_SHOWN = 8
_LARGEST_BINARY = 1 << 20


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    parser.epilog = _EXAMPLES
    parser.add_argument("file", type=Path, metavar="FILE", help="a disc, a tape or a binary")
    parser.add_argument("--json", action="store_true", help="report as JSON")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from hairpin.tables.finder.search import find_formulas

    found = []
    with console.progress("Searching") as update:
        for file in _files(arguments.file):
            update(printable(file.name))
            found += [(file, table) for table in find_formulas(file.data)]
    if arguments.json:
        console.print_json({"path": arguments.file, "tables": [_facts(*each) for each in found]})
        return 0
    for file, table in found:
        _print_table(file, table)
    count = f"{len(found) or 'no'} table{'s' * (len(found) != 1)}"
    print(f"Found {count}, looking for {_LOOKED_FOR}.")
    if not found:
        print("A program that is packed or encrypted hides its tables until it has run.")
    return 0


def _files(path: Path) -> list[DiscFile]:
    """A disc's files, or else the one binary."""
    if path.suffix.lower() not in (".bin", ".rom"):
        try:
            image = read_image(path)
        except OtherKindError:
            raise
        except DiscError as error:
            files = []
            if path.suffix.lower() in IMAGE_SUFFIXES:
                console.note(f"{path}: {error.cause}; searching it as one binary")
        else:
            files = list(image.files.files)
            for fault in image.faults:
                console.warn(printable(fault))
        for file in (file for file in files if file.missing):
            console.warn(
                f"the image lacks the last {file.missing:,} bytes of {printable(file.name)}"
            )
        if files:
            return files
    return [read_loose_file(path, _LARGEST_BINARY)[0]._replace(name=path.name)]


def _address(file: DiscFile, offset: int) -> int | None:
    return (file.load + offset) & 0xFFFF if file.load else None


def _facts(file: DiscFile, table: "FoundTable") -> dict[str, object]:
    return {
        "file": file.name,
        "offset": table.offset,
        "high_offset": table.high_offset,
        "address": _address(file, table.offset),
        "entries": table.entries,
        "layout": table.layout,
        "signed": table.parameters["signed"],
        "function": table.function,
        "formula": table.formula,
        "rounding": table.parameters["rounding"],
        "worst_error": round(table.worst_error, 6),
        "exceptions": [each._asdict() for each in table.odd_entries],
        "clamped": table.clamped,
        "parameters": table.parameters,
        "call": table.call,
    }


def _print_table(file: DiscFile, table: "FoundTable") -> None:
    place = f"{printable(file.name)} +&{table.offset:04X}"
    if (address := _address(file, table.offset)) is not None:
        place += f" (loads at &{address:04X})"
    stored = {"bytes": "bytes", "words": "16-bit words", "split": "16-bit entries"}[table.layout]
    if table.high_offset is not None:
        stored += f", split, with the high bytes at +&{table.high_offset:04X}"
    sign = "signed " * table.parameters["signed"]
    print(console.paint(f"{place}: {table.formula}", "bold"))
    print(f"  {table.entries} {sign}{stored}; worst error {table.worst_error:.3f}")
    if table.clamped:
        print(f"  Clamped to fit: {_some([f'entry {entry}' for entry in table.clamped])}")
    odd = [
        f"entry {entry} is {value}, "
        + ("where the formula has no value" if expected is None else f"not {expected}")
        for entry, value, expected in table.odd_entries
    ]
    if odd:
        print(f"  Breaking the pattern: {_some(odd)}")
    print(f"  {{{{ {table.call} }}}}\n")


def _some(items: Sequence[str]) -> str:
    more = f"; and {len(items) - _MOST_SHOWN} more" * (len(items) > _MOST_SHOWN)
    return "; ".join(items[:_MOST_SHOWN]) + more
