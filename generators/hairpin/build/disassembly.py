"""Gathers what is known about a binary (its addresses, symbols and tables) and disassembles it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hairpin.beeb.disassembly.basic_listing import basic_program
from hairpin.beeb.disassembly.disassembler import DataRange, Guide, disassemble, likely_subroutines
from hairpin.beeb.disassembly.listing import ListedBytes, Listing
from hairpin.beeb.disc import Disc, DiscError, DiscFile, read_sides
from hairpin.beeb.disc.catalogue import shown_address
from hairpin.beeb.disc.images import IMAGE_SUFFIXES
from hairpin.beeb.disc.inf import read_loose_file
from hairpin.beeb.symbol_files import symbols_from
from hairpin.build.builder import SYMBOLS_FILE
from hairpin.errors import HairpinError, UsageError
from hairpin.files import read_bytes
from hairpin.tables.finder.search import find_formulas
from hairpin.tables.locate import find_tables
from hairpin.tables.registry import get_table

_ADDRESS_MASK = 0xFFFF
_LARGEST_TEXT = 16_000_000
_USUAL_LOAD = 0x1900
_ROM_LOAD = 0x8000
_ROM_ENTRIES = (_ROM_LOAD, _ROM_LOAD + 3)
_ROUTINE_NAME = re.compile(r"[A-Z][a-z]")  # As in asm/, where data is camelCase
_FIRST_NAMED_ADDRESS = 0x200  # An upper-case constant below this is likelier to be a count
_LEAST_MATCH = 0.8  # The share of a listing's lines that a binary must have to be its program


@dataclass(frozen=True)
class Request:
    """What to disassemble, and any help that the user gave."""

    path: Path
    name: str | None = None
    """The file to take, if `path` is a disc image."""
    load: int | None = None
    entries: Sequence[int | str] = ()
    symbols: Path | None = None
    listing: Path | None = None
    build_folder: Path | None = None
    """Where to look for a listing and symbols that fit, if none are given."""
    guess: bool = True
    """Whether, without a listing, to look for subroutines that no entry leads to."""
    cpu: str = "6502"
    undocumented: bool = False


def disassemble_request(request: Request, notify: Callable[[str], None]) -> str:
    """Return beebasm source for a file. `notify` hears of each thing that was assumed."""
    file = _choose_file(request, notify)
    start = file.load & _ADDRESS_MASK
    listing, known = _find_sources(request, file, notify)
    lines = listing.matching(file.data, start)
    tables = list(_tables(file.data, start))
    basic = basic_program(file.data)
    tables += _found_tables(file.data, start, tables)
    names = listing.names(known) | _address_names(known)
    for table in tables:
        names.setdefault(table.title, table.start)
    entries = [_resolve(entry, names | known, file) for entry in request.entries]
    if lines:
        entries += [line.address for line in lines if line.is_instruction]
    else:
        entries += [address for name, address in known.items() if _ROUTINE_NAME.match(name)]
    entries += _own_entries(file)
    is_data = _covered(tables)
    if not basic and not any(0 <= entry - start < len(file.data) for entry in entries):
        notify(f"{file.name} has no entry point, so its first byte is taken as one")
        entries.append(start)
    if request.guess and not lines:
        entries += [at for at in likely_subroutines(file.data, start) if at not in is_data]
    data = [*tables, *_data_runs(lines, tables)]
    guide = Guide(entries, names, data, request.cpu, request.undocumented)
    if basic is None:
        return disassemble(file, guide)
    program = DataRange(start, basic.length, "BASIC", "The program that is listed above")
    beyond = [entry for entry in entries if entry >= start + basic.length]
    return basic.as_comments() + disassemble(
        file, replace(guide, entries=beyond, data=[program, *data])
    )


def list_basic(request: Request, notify: Callable[[str], None]) -> bytes:
    """Return a BASIC program as text that PUTBASIC reads."""
    file = _choose_file(replace(request, load=_USUAL_LOAD), notify)
    if (basic := basic_program(file.data)) is None:
        raise HairpinError(f"{file.name} is not a BASIC program", remedy="Name an .asm file.")
    if extra := len(file.data) - basic.length:
        notify(f"the {extra:,} bytes after the program are left out; an .asm file has them too")
    return basic.listing.encode("latin-1", "replace")


def _choose_file(request: Request, notify: Callable[[str], None]) -> DiscFile:
    if request.name is not None or request.path.suffix.lower() in IMAGE_SUFFIXES:
        file, has_addresses = _from_disc(request, notify), True
    else:
        file, has_addresses = read_loose_file(request.path, _ADDRESS_MASK + 1)
    load = request.load
    if load is None and not has_addresses:
        load = _ROM_LOAD if _is_rom(file.data) else _USUAL_LOAD
        notify(f"{file.name} has no .inf file, so &{load:04X} is taken as its address; see --load")
    if load is None:
        return file
    load = shown_address(load)
    offset = (file.exec - file.load) & _ADDRESS_MASK
    return file._replace(load=load, exec=load + (offset if offset < len(file.data) else 0))


def _from_disc(request: Request, notify: Callable[[str], None]) -> DiscFile:
    disc = Disc(tuple(file for side in read_sides(request.path) for file in side.files))
    name = request.name
    if name is None:
        if not disc.files:
            raise DiscError("the disc has no files", file=request.path)
        name = max(disc.files, key=lambda file: file.length).name
        notify(f"taking {name}, the largest file on the disc; name another after the image")
    return disc.file(name)


def _is_rom(data: bytes) -> bool:
    """A sideways ROM's eighth byte points at its copyright string."""
    return len(data) > 7 and data.startswith(b"\0(C)", data[7])


def _own_entries(file: DiscFile) -> list[int]:
    if _is_rom(file.data) and file.load & _ADDRESS_MASK == _ROM_LOAD:
        return [entry for entry in _ROM_ENTRIES if file.data[entry - _ROM_LOAD] != 0]
    return [file.exec & _ADDRESS_MASK]


def _find_sources(
    request: Request, file: DiscFile, notify: Callable[[str], None]
) -> tuple[Listing, dict[str, int]]:
    """Return the listing and the global symbols that describe a file; either may be empty."""
    known = {} if request.symbols is None else _read_symbols(request.symbols)
    if request.listing is not None:
        listing = _read_listing(request.listing)
        if not listing.matching(file.data, file.load & _ADDRESS_MASK):
            remedy = "Give the output of `hairpin asm -v` for this program, and check --load."
            raise HairpinError(f"it does not list {file.name}", file=request.listing, remedy=remedy)
        return listing, known
    folder = request.build_folder
    for path in sorted(folder.glob("*.lst")) if folder is not None else ():
        listing = _read_listing(path)
        matched = listing.matching(file.data, file.load & _ADDRESS_MASK)
        if len(matched) > _LEAST_MATCH * len(listing.lines):
            notify(f"using the names in {path}")
            return listing, known or _symbols_beside(path, listing)
    return Listing([], []), known


def _symbols_beside(path: Path, listing: Listing) -> dict[str, int]:
    """Return the build's symbols if they are this program's and not another's."""
    beside = path.with_name(SYMBOLS_FILE)
    symbols = _read_symbols(beside) if beside.is_file() else {}
    agreeing = sum(symbols.get(name) == address for name, address in listing.labels)
    return symbols if 10 * agreeing > len(listing.labels) else {}


def _read_listing(path: Path) -> Listing:
    return Listing.parse(read_bytes(path, _LARGEST_TEXT).decode("latin-1"))


def _read_symbols(path: Path) -> dict[str, int]:
    """Only those that beebasm can spell, which leaves out other scopes' labels."""
    return {name: at for name, at in symbols_from(path).items() if name.isidentifier()}


def _address_names(symbols: dict[str, int]) -> dict[str, int]:
    """Return the symbols that may name addresses, the likeliest first."""
    named = [item for item in symbols.items() if not item[0].startswith("REGION_")]
    ranked = sorted(named, key=lambda item: item[0].isupper())
    return {name: at for name, at in ranked if not name.isupper() or at >= _FIRST_NAMED_ADDRESS}


def _resolve(entry: int | str, names: dict[str, int], file: DiscFile) -> int:
    address = names.get(entry) if isinstance(entry, str) else entry & _ADDRESS_MASK
    if address is None:
        raise UsageError(f"the entry {entry} is neither an address nor a known symbol")
    start = file.load & _ADDRESS_MASK
    if not start <= address < start + len(file.data):
        raise UsageError(
            f"the entry &{address:04X} is outside {file.name}, "
            f"which covers &{start:04X} to &{start + len(file.data) - 1:04X}"
        )
    return address


def _tables(data: bytes, start: int) -> Iterator[DataRange]:
    for finding in find_tables(data):
        length = finding.offset_of(finding.entries) - finding.offset
        about = f"A table of {finding.entries} entries: `{get_table(finding.table).formula}`"
        if wrong := len(finding.check.wrong):
            about += f", of which {wrong} differ from the formula"
        if finding.high_offset is None:
            yield DataRange(start + finding.offset, length, finding.table, about)
        else:
            yield DataRange(start + finding.offset, length, f"{finding.table}Lo", about)
            yield DataRange(start + finding.high_offset, length, f"{finding.table}Hi", about)


def _found_tables(data: bytes, start: int, known: Sequence[DataRange]) -> list[DataRange]:
    ranges = []
    for table in find_formulas(data):
        spans = [range(start + span.start, start + span.stop) for span in table.spans]
        if not all(map(_covered(known).isdisjoint, spans)):
            continue
        about = f"A table of {table.entries} entries: `{table.formula}`"
        if table.odd_entries:
            about += f", of which {len(table.odd_entries)} differ from the formula"
        for span, half in zip(spans, ("Lo", "Hi") if len(spans) > 1 else ("",), strict=True):
            label = f"{table.function}_{spans[0].start:04X}{half}"
            ranges.append(DataRange(span.start, len(span), label, about))
    return ranges


def _covered(ranges: Sequence[DataRange]) -> set[int]:
    return {each.start + offset for each in ranges for offset in range(each.length)}


def _data_runs(lines: Sequence[ListedBytes], tables: Sequence[DataRange]) -> Iterator[DataRange]:
    """Join up the listing's data, leaving out what the tables cover."""
    addresses = {
        line.address + offset
        for line in lines
        if not line.is_instruction
        for offset in range(len(line.data))
    }
    addresses -= _covered(tables)
    for first in sorted(address for address in addresses if address - 1 not in addresses):
        end = first
        while end in addresses:
            end += 1
        yield DataRange(first, end - first)
