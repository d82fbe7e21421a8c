"""Where the library's routines ended up: in a program's memory, and then on the disc."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hairpin.beeb.disc import DiscFile
from hairpin.errors import HairpinError

if TYPE_CHECKING:
    from hairpin.tables.routines.source import EmittedRoutine

_JSR, _JMP = 0x20, 0x4C


class AssembledRoutine(NamedTuple):
    label: str
    variant: str
    """Such as `sqrt/loop`."""
    init: int | None
    work: int
    pieces: Sequence[tuple[int, bytes]]
    """The address and bytes of its code, and then of its tables."""


class RoutineRecord(NamedTuple):
    label: str
    variant: str
    init: int | None
    work: int
    pieces: Sequence[tuple[int, int, str, int]]
    """The address, length, file and offset of each. Empty unless the disc holds all as they are."""


def assembled_routines(
    emitted: Sequence["EmittedRoutine"], symbols: Mapping[str, int], saved: Sequence[DiscFile]
) -> Iterator[AssembledRoutine]:
    """Those whose labels are global, and that no IF left out."""
    for routine in emitted:
        label = routine.label
        pieces = _pieces(routine, symbols)
        is_alternative = sum(each.label == label for each in emitted) > 1
        holders = [file for file in saved if pieces and pieces[0][1] in file.data]
        if not pieces or (is_alternative and not holders):
            continue
        for file in holders if routine.is_sharing else ():
            if not all(data in file.data for _, data in pieces):
                raise HairpinError(
                    f"{label} shares a table with an earlier routine, but {file.name} is saved "
                    "without that table",
                    remedy="Give it share=false, for a copy of its own.",
                )
        init = symbols[f"{label}Init"] if routine.variant.has_init else None
        yield AssembledRoutine(label, routine.variant.key, init, symbols[f"{label}_work"], pieces)


def uncalled_inits(routines: Sequence[AssembledRoutine], saved: Sequence[DiscFile]) -> list[str]:
    """A notice for each routine whose setting up is the target of no JSR or JMP."""
    return [
        f"nothing here calls {each.label}Init, and {each.label} is wrong until it has been called"
        for each in routines
        if each.init is not None
        and not any(
            bytes([opcode, each.init & 0xFF, each.init >> 8]) in file.data
            for opcode in (_JSR, _JMP)
            for file in saved
        )
    ]


def _pieces(routine: "EmittedRoutine", symbols: Mapping[str, int]) -> list[tuple[int, bytes]]:
    from hairpin.tables.registry import get_table
    from hairpin.tables.routines.code import code_at

    tables: dict[str, bytes] = {}
    for lookup in routine.variant.tables:
        table, name = get_table(lookup.table, **lookup.parameters), routine.names[lookup.alias]
        halves = {f"{name}Lo": table.data[: table.size], f"{name}Hi": table.data[table.size :]}
        tables |= halves if table.layout == "split" else {name: table.data}
    variables = [routine.names[name] for name, _ in routine.variant.work_names]
    needed = {*tables, *(re.split(r"\W", each)[0] for each in variables)}
    if not symbols.keys() >= {routine.label, f"{routine.label}_work", *needed}:
        return []
    entry = symbols[routine.label]
    code = code_at(entry, routine.code, {name: symbols[name] for name in needed})
    return [(entry, code), *((symbols[name], data) for name, data in tables.items())]


def routine_records(
    routines: Sequence[AssembledRoutine], saved: Sequence[DiscFile], files: Sequence[DiscFile]
) -> Iterator[RoutineRecord]:
    """`saved` are the program's own files, which the disc's `files` may hold inside others."""
    for routine in routines:
        places = [_place(address, data, saved, files) for address, data in routine.pieces]
        pieces = [place for place in places if place]
        yield RoutineRecord(*routine[:-1], pieces if len(pieces) == len(places) else [])


def _place(
    address: int, data: bytes, saved: Sequence[DiscFile], files: Sequence[DiscFile]
) -> tuple[int, int, str, int] | None:
    """Code can be saved to load elsewhere, so go by its bytes, and failing those by its address."""
    by_address = [
        (file, offset)
        for file in saved
        if 0 <= (offset := address - file.load % 0x10000) <= len(file.data) - len(data)
    ]
    in_place = [(file, at) for file, at in by_address if file.data.startswith(data, at)]
    copies = [(file, file.data.find(data)) for file in saved if data in file.data]
    for holder, offset in in_place or copies or by_address:
        for file in files:
            if (start := file.data.find(holder.data)) >= 0:
                return address, len(data), file.name, start + offset
    return None
