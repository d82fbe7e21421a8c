"""Where the library's routines ended up: in a program's memory, and then on the disc."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile
from typing import TYPE_CHECKING, NamedTuple

from hairpin.beeb.assembler.interface import AssemblyError
from hairpin.beeb.assembler.loadable import Label, SourceMap
from hairpin.beeb.disc import DiscFile
from hairpin.errors import HairpinError

if TYPE_CHECKING:
    from hairpin.tables.routines.source import EmittedRoutine

_JSR, _JMP = 0x20, 0x4C
_OWN_COPY = "Give it share=false, for a copy of its own."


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
    emitted: Sequence["EmittedRoutine"],
    symbols: Mapping[str, int],
    source_map: SourceMap,
    saved: Sequence[DiscFile],
) -> Iterator[AssembledRoutine]:
    """Each copy of each routine that no IF left out. One that cannot work there is an error."""
    for index, routine in enumerate(emitted):
        label = routine.label
        if any(each[:2] == routine[:2] and each.names == routine.names for each in emitted[:index]):
            continue  # The same code again, and every copy has been found
        for seen in _surroundings(routine, symbols, source_map):
            pieces = _pieces(routine, seen)
            is_alternative = sum(each.label == label for each in emitted) > 1
            holders = [file for file in saved if pieces and pieces[0][1] in file.data]
            if not pieces or (is_alternative and not holders):
                continue
            for file in holders if routine.is_sharing else ():
                if not all(data in file.data for _, data in pieces):
                    raise HairpinError(
                        f"{label} shares a table with another routine, but {file.name} is saved "
                        "without that table",
                        remedy=_OWN_COPY,
                    )
            work = seen[f"{label}_work"]
            _require_room(routine, work, source_map.labels)
            init = seen[f"{label}Init"] if routine.variant.has_init else None
            yield AssembledRoutine(label, routine.variant.key, init, work, pieces)


def unshared_table(emitted: Sequence["EmittedRoutine"], error: AssemblyError) -> AssemblyError:
    """The same error in plainer words, if it is that a routine cannot see a table it shares."""
    line = error.detail.partition("\n")[0] if error.cause.startswith("Symbol not defined") else ""
    for routine in emitted:
        for name in (routine.names[table.alias] for table in routine.variant.tables):
            if routine.is_sharing and not name.startswith(f"{routine.label}_") and name in line:
                cause = (
                    f"a routine shares the table {name}, which is inside other braces or in an "
                    f"IF that was not taken. {_OWN_COPY}"
                )
                file = str(error.file) if error.file else None
                return AssemblyError(cause, file=file, line=error.line)
    return error


def _surroundings(
    routine: "EmittedRoutine", symbols: Mapping[str, int], source_map: SourceMap
) -> Iterator[Mapping[str, int]]:
    """The symbols that each copy can see: the global ones, and those of any braces round it."""
    yield symbols
    label, work = routine.label, f"{routine.label}_work"
    for entry in (each for each in source_map.labels if each.name.endswith(f".{label}")):
        seen = dict(symbols)
        for each in sorted(source_map.labels, key=lambda each: each.name.count(".")):
            scope, _, name = each.name.rpartition(".")
            if f"{entry.name}.".startswith(f"{scope}."):
                seen[name] = each.address
        seen[label] = entry.address
        # The map has no constants, so read its zero page from the operands that depend on it.
        at_0, at_1 = (_pieces(routine, seen | {work: trial}) for trial in (0, 1))
        if at_0:
            code = at_0[0][1]
            ours = b"".join(span.data for span in source_map.spans[entry.next_span :][: len(code)])
            moved = (c - a for a, b, c in zip(code, at_1[0][1], ours, strict=False) if a != b)
            seen[work] = next(moved, seen.get(routine.work, 0))
            is_possible = 0 <= seen[work] <= 0x100 - routine.variant.work_bytes
            if is_possible and ours.startswith(_pieces(routine, seen)[0][1]):  # Not a namesake
                yield seen


def _require_room(routine: "EmittedRoutine", work: int, labels: Sequence[Label]) -> None:
    """A variant that a larger budget chose may need more than was reserved for a smaller one."""
    size = routine.variant.work_bytes
    if f"{routine.label}_work" not in routine.names.values():
        return  # It has none, or the program names each byte
    onwards = dropwhile(
        lambda each: (each.name.rpartition(".")[2], each.address) != (routine.work, work), labels
    )
    following = next((each for each in onwards if each.address != work), None)
    if following and work < following.address < work + size:
        raise HairpinError(
            f"{routine.label} needs {size} bytes of zero page from {routine.work}, and would "
            f"write over {following.name}, which is {following.address - work} on",
            remedy=f'Reserve {size} bytes, or give work="{routine.work} + 0" if that is meant.',
        )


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
        if 0 <= (offset := address - file.load % 0x10000) < len(file.data)
        and (offset + len(data) <= len(file.data) or _is_cut_short(data, file, offset, saved))
    ]
    in_place = [(file, at) for file, at in by_address if file.data.startswith(data, at)]
    copies = [(file, file.data.find(data)) for file in saved if data in file.data]
    for holder, offset in in_place or copies or by_address:
        for file in files:
            if (start := file.data.find(holder.data)) >= 0:
                return address, len(data), file.name, start + offset
    return None


def _is_cut_short(data: bytes, file: DiscFile, offset: int, saved: Sequence[DiscFile]) -> bool:
    """Whether a file ends part of the way through some bytes, and no other carries on from it."""
    end = file.load % 0x10000 + len(file.data)
    is_continued = any(each.load % 0x10000 == end for each in saved)
    return data.startswith(file.data[offset:]) and not is_continued
