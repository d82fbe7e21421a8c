"""Putting an assembly, a build or a disc's files into a bare 6502."""

import os
from collections.abc import Mapping
from pathlib import Path

from hairpin.beeb.assembler import Assembly, choose_assembler
from hairpin.beeb.assembler.loadable import Loadable, SourceMap
from hairpin.beeb.disc import Disc, parse_image, read_disc
from hairpin.beeb.disc.images import IMAGE_SUFFIXES
from hairpin.beeb.emulator.cpu import Cpu
from hairpin.beeb.symbol_files import PathName, symbols_from
from hairpin.build.contents import BuiltDisc
from hairpin.errors import HairpinError

_MEMORY = 0x10000


def load_cpu(
    assembly_or_disc: Assembly | BuiltDisc | bytes | str | os.PathLike[str],
    *,
    program: str | None = None,
    file: str | None = None,
    symbols: Mapping[str, int] | PathName | None = None,
    processor: str | None = None,
) -> Cpu:
    """A 6502 with a program in memory, ready to have its routines called.

    The program's bytes are where they were assembled, so its labels hold even if it loads
    elsewhere. Of a built disc, `program` chooses another than the main one. `file` is put at its
    load address as well, as for an overlay or some data; of a disc image, only that is loaded.
    The processor is a 6502, unless the disc was built for a Master.
    """
    source = assembly_or_disc
    if isinstance(source, str | os.PathLike) and Path(source).suffix.lower() not in IMAGE_SUFFIXES:
        source = choose_assembler("builtin").assemble(Path(source))
    if isinstance(source, BuiltDisc):
        loadable = _chosen(source, program)
        files = read_disc(source.path) if file else Disc()
        processor = processor or ("65C02" if source.model == "master" else None)
    elif program is not None:
        raise HairpinError("`program` chooses among those of a built disc", remedy="Use `file`.")
    elif isinstance(source, Assembly):
        loadable, files = source.loadable(), Disc(source.files)
    else:
        files = parse_image(source)[0] if isinstance(source, bytes) else read_disc(Path(source))
        loadable, file = Loadable({}, {}, SourceMap([], [])), file or _only_program(files)
    labels = {**loadable.labels, **symbols_from(symbols or {})}
    cpu = Cpu(
        loadable.symbols | labels,
        labels=labels,
        programs={program or "": loadable},
        processor=processor or "6502",
    )
    for address, data in loadable.pieces:
        cpu.load(address, data[: _MEMORY - address])
    if file:
        cpu.load(files.file(file).load, files.file(file).data)
    return cpu


def _chosen(disc: BuiltDisc, program: str | None) -> Loadable:
    """A program goes by its source's name; the game's disc puts `extra-` before a project's."""
    stem = (program or next(iter(disc.programs), "")).partition(".")[0].replace("/", "-")
    for name in (stem, f"extra-{stem}"):
        if name in disc.programs:
            return disc.programs[name]
    names = ", ".join(name.removeprefix("extra-") for name in disc.programs) or "none"
    raise HairpinError(f"the build has no program called {stem}; it has {names}")


def _only_program(disc: Disc) -> str:
    names = [each.name for each in disc.files if each.load & 0xFFFF]
    if len(names) != 1:
        cause = f"the disc has {len(names)} files with a load address"
        raise HairpinError(cause, remedy=f"Choose one with `file`: {', '.join(names)}.")
    return names[0]
