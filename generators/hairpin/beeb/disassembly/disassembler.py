"""Turns a binary into beebasm source with dasmos, and proves that the source gives it back."""

import contextlib
import re
import tempfile
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from dasmos import Align, Disassembler
from dasmos.cpu import Cpu, Opcode
from dasmos.exceptions import DasmosError

from hairpin.beeb.assembler.builtin.backend import Builtin
from hairpin.beeb.assembler.builtin.opcodes import CMOS, RELATIVE, instruction_set
from hairpin.beeb.assembler.builtin.symbols import BUILT_IN
from hairpin.beeb.assembler.interface import AssemblyError
from hairpin.beeb.disassembly.undocumented import UNDOCUMENTED, LenientCpu, spelt
from hairpin.beeb.disc import DiscFile
from hairpin.beeb.disc.model import MAX_NAME
from hairpin.errors import HairpinError

_MEMORY = 0x10000
_ENVIRONMENTS = ("acorn_mos", "acorn_model_b_hardware")
_SAFE_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_RESERVED_NAMES = {*BUILT_IN, "a", "A"}
_PAGE_END_JUMP = b"\x6c\xff"
_BRANCHES = {modes[RELATIVE] for modes in instruction_set(CMOS).values() if RELATIVE in modes}
_CALL = re.compile(rb"\x20(?=(..))", re.DOTALL)
_LENGTHS = {
    opcode: 1 + mode.operand_bytes
    for mnemonic, modes in instruction_set(0).items()
    for mode, opcode in modes.items()
    if mnemonic != "BRK"  # Or every run of zeros would be code
}
_EXITS = {opcode for name in ("RTS", "JMP") for opcode in instruction_set(0)[name].values()}
_SHORTEST_ROUTINE = 4
_SAVE = re.compile(r"^save .*\n?", re.MULTILINE)


@dataclass(frozen=True)
class DataRange:
    """Bytes that are not code, with a heading if they are a known table."""

    start: int
    length: int
    title: str = ""
    description: str = ""


@dataclass(frozen=True)
class Guide:
    """What is known about a binary. Only what can be reached from an entry is taken as code."""

    entries: Sequence[int] = ()
    names: Mapping[str, int] = field(default_factory=dict)
    """Where an address has several, the first is used."""
    data: Sequence[DataRange] = ()
    """Where these overlap, the first is used."""
    cpu: str = "6502"
    undocumented: bool = False
    """Whether to follow the code through the 6502's undocumented opcodes."""


def disassemble(file: DiscFile, guide: Guide) -> str:
    """Return source that assembles to the file, with its load and execution addresses."""
    start = file.load % _MEMORY
    if not file.data:
        raise HairpinError("there is nothing in it to disassemble", file=file.name)
    if start + len(file.data) > _MEMORY:
        raise HairpinError(
            f"its {len(file.data):,} bytes do not fit in memory from &{start:04X}",
            file=file.name,
            remedy="Give a lower address with --load, or split the file.",
        )
    # Names can clash with one another or with dasmos's own, so give them up if need be.
    attempts = ((guide, _ENVIRONMENTS), (guide, ()), (replace(guide, names={}), ()))
    with tempfile.TemporaryDirectory(prefix="hairpin-") as scratch:
        binary, source = Path(scratch, "binary"), Path(scratch, "source.asm")
        binary.write_bytes(file.data)
        for attempt, environments in attempts:
            with contextlib.suppress(DasmosError, AssemblyError):
                text = _render(binary, start, file.data, attempt, environments)
                text = _with_save(text, file, start)
                source.write_text(text, encoding="utf-8")
                if Builtin().assemble(source).files[0].data == file.data:
                    return text
    raise HairpinError(
        "dasmos gave no source that assembles back to the same bytes",
        file=file.name,
        remedy="Check the load address and the entry points.",
    )


def likely_subroutines(data: bytes, start: int) -> list[int]:
    """Guess at entries: the targets of anything like a JSR, if they read as a run of 6502."""
    targets = {int.from_bytes(found[1], "little") for found in _CALL.finditer(data)}
    return [target for target in sorted(targets) if _reads_as_code(data, target - start)]


def _reads_as_code(data: bytes, at: int) -> bool:
    count = 0
    while 0 <= at < len(data) and data[at] in _LENGTHS:
        count += 1
        if data[at] in _EXITS:
            return count >= _SHORTEST_ROUTINE
        at += _LENGTHS[data[at]]
    return False


def _render(
    binary: Path, start: int, data: bytes, guide: Guide, environments: Sequence[str]
) -> str:
    inside = range(start, start + len(data))

    def guided(cpu: str | Cpu) -> Disassembler:
        tracer = Disassembler.create(cpu=cpu)
        tracer.load(binary, start)
        _add_names(tracer, guide.names, inside)
        for environment in environments:
            tracer.use_environment(environment)
        for run in (*guide.data, *_unwritable(data, start)):
            with contextlib.suppress(DasmosError):  # An earlier range has some of these bytes
                tracer.byte(run.start, run.length)
            if run.title:
                tracer.banner(run.start, title=run.title, description=run.description)
        for entry in guide.entries:
            if entry in inside:
                tracer.entry(entry)
        return tracer

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tracer = guided(guide.cpu)
        if guide.undocumented:
            _add_undocumented(tracer, guided(LenientCpu()), data, start)
        return str(tracer.disassemble().render("beebasm"))


def _add_undocumented(tracer: Disassembler, scout: Disassembler, data: bytes, start: int) -> None:
    """Make each that `scout` reaches a line of bytes with its name, and go on after it."""
    scout.disassemble()
    kinds: Any = scout.classifications
    for at, opcode in enumerate(data):
        if opcode not in UNDOCUMENTED:
            continue
        length, text = spelt(data, at)
        if isinstance(kinds.get_classification(start + at), Opcode):
            tracer.byte(start + at, length)
            tracer.comment(start + at, text, align=Align.INLINE)
            if at + length < len(data):
                tracer.entry(start + at + length)


def _unwritable(data: bytes, start: int) -> Iterator[DataRange]:
    """Find what would decode as `JMP (&xxFF)` or as a branch round the end of memory.

    beebasm refuses both, so their opcodes have to stay as data.
    """
    for at, opcode in enumerate(data[:-1]):
        target = start + at + 2 + int.from_bytes(data[at + 1 : at + 2], signed=True)
        wraps = opcode in _BRANCHES and not 0 <= target < _MEMORY
        if wraps or data.startswith(_PAGE_END_JUMP, at):
            yield DataRange(start + at, 1)


def _add_names(tracer: Disassembler, names: Mapping[str, int], inside: range) -> None:
    named = set()
    for name, address in names.items():
        usable = _SAFE_NAME.fullmatch(name) and name not in _RESERVED_NAMES
        if usable and address not in named and 0 <= address < _MEMORY:
            named.add(address)
            add = tracer.label if address in inside else tracer.optional_label
            add(address, name)


def _with_save(text: str, file: DiscFile, start: int) -> str:
    """Replace dasmos's SAVE with one that has a name and both addresses."""
    name = re.sub(r"[^A-Za-z0-9!_-]", "", file.name.removeprefix("$.").replace(".", "_"))
    end = start + len(file.data)
    addresses = ", ".join(f"&{address:04X}" for address in (start, end, file.exec, file.load))
    return f'{_SAVE.sub("", text).rstrip()}\n\nsave "{name[:MAX_NAME] or "CODE"}", {addresses}\n'
