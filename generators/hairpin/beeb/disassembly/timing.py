"""Adds what tight code needs to a listing: cycles, and where a page boundary costs one more."""

import functools
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence

from hairpin.beeb.assembler.builtin.opcodes import CMOS, RELATIVE, instruction_set
from hairpin.beeb.assembler.loadable import Span
from hairpin.beeb.disassembly.listing import INSTRUCTION, LINE

_NOTE_COLUMN = 38
_PAGE = 256
_BRK_CYCLES = 7
_ALWAYS = instruction_set(CMOS)["BRA"][RELATIVE]
_BRANCHES = {modes[RELATIVE] for modes in instruction_set(CMOS).values() if RELATIVE in modes}


def timed_listing(listing: str, spans: Iterable[Span]) -> str:
    """beebasm's listing, with a comment on each instruction and on each table that crosses a page.

    `spans` tell what a listing does not: the length of long data, and which CPU was chosen.
    """
    lines = listing.split("\n")
    notes: dict[int, str] = {}
    label: int | None = None  # The line of the label whose data is being listed
    data = range(0)
    for index, span in _listed(lines, spans):
        if span is None:
            label, data = index, range(0)
        elif span.is_code:
            label, notes[index] = None, _cycles(span)
        elif label is None or (data and data.stop != span.address):
            label = None
        else:
            data = range(data.start if data else span.address, span.address + len(span.data))
            # A table that starts a page can be indexed a page at a time, at no cost.
            if data.start % _PAGE and (boundary := (data.start | 0xFF) + 1) in data:
                notes[label] = f"the table crosses a page at &{boundary:04X}"
    for index, note in notes.items():
        lines[index] = f"{lines[index].rstrip():{_NOTE_COLUMN - 1}} \\ {note}"
    return "\n".join(lines)


def _listed(lines: Sequence[str], spans: Iterable[Span]) -> Iterator[tuple[int, Span | None]]:
    """The index of each line of bytes, with their span, and of each label, with None."""
    waiting: dict[tuple[int, int], deque[Span]] = defaultdict(deque)
    for span in spans:
        waiting[span.address, span.data[0]].append(span)
    for index, line in enumerate(lines):
        if (found := LINE.fullmatch(line.rstrip())) is None:
            continue
        if found["label"]:
            yield index, None
            continue
        address, data = int(found["address"], 16), bytes.fromhex(found["data"] or "")
        if queue := waiting.get((address, data[0] if data else 0)):  # A SKIP shows no bytes
            if data or not queue[0].is_code:
                yield index, queue.popleft()
        elif data:
            yield index, Span(address, data, bool(INSTRUCTION.match(found["text"])), ())


def _cycles(span: Span) -> str:
    opcode = span.data[0]
    cycles, may_cross = _timings(span.is_cmos)[opcode]
    if not cycles and not span.is_cmos:  # With no span, only its opcode shows that it is a 65C02's
        cycles, may_cross = _timings(True)[opcode]
    if opcode in _BRANCHES:
        after = span.address + len(span.data)
        target = after + int.from_bytes(span.data[1:], signed=True)
        crosses = after // _PAGE != target // _PAGE
        text = f"{cycles}/" * (opcode != _ALWAYS) + str(cycles + 1 + crosses)
        return f"{text}, the branch crosses a page" if crosses else text
    starts_a_page = len(span.data) == 3 and span.data[1] == 0
    return f"{cycles}-{cycles + 1}" if may_cross and not starts_a_page else str(cycles)


@functools.cache
def _timings(is_cmos: bool) -> list[tuple[int, bool]]:
    """Each opcode's least cycles, and whether an index that crosses a page adds one."""
    from hairpin.beeb.emulator.processors import BRK, PROCESSORS

    mpu = PROCESSORS["65C02" if is_cmos else "6502"]([0] * 0x10000)
    timings = list(zip(mpu.cycletime, map(bool, mpu.extracycles), strict=True))
    timings[BRK] = _BRK_CYCLES, False
    return timings
