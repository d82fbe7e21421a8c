"""Render a program's templates, assemble them, and check its memory."""

import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from hairpin.assembler import Assembler, Assembly, AssemblyError, choose_assembler
from hairpin.disc import DiscFile
from hairpin.errors import HairpinError
from hairpin.files import write_atomically
from hairpin.render.regions import Region, read_regions, region_symbol
from hairpin.render.settings import BuildSettings
from hairpin.render.sources import SourceTree, render_tree

_PLACE = re.compile(r"^(\s*)(.+?):(\d+)(?=:|$)", re.MULTILINE)
_MAYBE_OVERRUN = re.compile("guard|existing code|assertion|backwards", re.IGNORECASE)
_LAYOUT_CHECK = re.compile(rb"^[ \t]*(?:GUARD|ASSERT)\b.*", re.IGNORECASE | re.MULTILINE)
_ORIGIN = re.compile(rb"^[ \t]*(?:ORG|SKIPTO)\b", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Program:
    """An assembled program."""

    name: str
    folder: str
    """Where its rendered source is, in the build folder."""
    entry: str
    """The file to assemble, from that folder."""
    files: dict[str, DiscFile]
    """What it saves, by name, in source order."""
    symbols: dict[str, int]
    """Global labels and whole-number constants."""
    fractions: dict[str, float]
    """The other global constants."""
    regions: tuple[Region, ...]
    listing: str
    output: str
    """What it PRINTs."""


def build_program(
    entry: str,
    context: Mapping[str, object],
    settings: BuildSettings,
    *,
    name: str | None = None,
    given: Mapping[str, bytes] | None = None,
    written_as: str | None = None,
) -> Program:
    """Build the program that starts at `entry`, a path under `asm/`.

    The rendered source goes in a folder called `name` in the build folder, with the listing
    beside it. `given` holds files made in Python for the source to INCBIN. Every error points
    at the file and line that a person wrote.

    A template that makes several programs gives each a path in the build folder, `written_as`,
    in place of a name.
    """
    tree = render_tree(entry, context, settings.overrides, given)
    folder = name = name or PurePosixPath(entry).parts[0].partition(".")[0]
    if written_as:
        folder, _, new_entry = written_as.rpartition("/")
        name = written_as.removesuffix(".asm")
        tree.rename_entry(new_entry)
    for path, data in tree.files.items():
        settings.write(f"{folder}/{path}", data)
    assembler = choose_assembler(settings.assembler, notify=settings.notify)
    try:
        assembly = _assemble(tree, assembler)
    except AssemblyError as error:
        if _MAYBE_OVERRUN.search(error.cause):
            _check_for_hidden_overrun(tree, assembler)
        raise _relocated(error, tree) from error
    for warning in assembly.warnings:
        settings.notify(_relocate_places(warning, tree))
    settings.write(f"{name}.lst", assembly.listing.encode("utf-8", "replace"))
    symbols = _whole_symbols(assembly)
    return Program(
        name=name,
        folder=folder,
        entry=tree.entry,
        files={file.name: file for file in assembly.files},
        symbols=symbols,
        fractions={key: value for key, value in assembly.constants.items() if key not in symbols},
        regions=_checked_regions(symbols, tree),
        listing=assembly.listing,
        output=assembly.printed,
    )


def _assemble(tree: SourceTree, assembler: Assembler) -> Assembly:
    """Assemble a private copy, which neither old files nor another build can get into."""
    with tempfile.TemporaryDirectory(prefix="hairpin-") as scratch:
        for path, data in tree.files.items():
            write_atomically(Path(scratch, path), data)
        return assembler.assemble(Path(scratch, tree.entry), base_dir=Path(scratch))


def _whole_symbols(assembly: Assembly) -> dict[str, int]:
    return {name: value for name, value in assembly.symbols.items() if isinstance(value, int)}


def _checked_regions(symbols: Mapping[str, int], tree: SourceTree) -> tuple[Region, ...]:
    regions = read_regions(symbols)
    if overruns := [region for region in regions if region.free < 0]:
        origin = tree.first_mention(region_symbol(overruns[0].name, "END"))
        raise HairpinError(
            "; ".join(
                f"region '{region.name}' overruns by {-region.free:,} "
                f"{'byte' if region.free == -1 else 'bytes'}: it reaches &{region.end:04X} "
                f"and must end by &{region.limit:04X}"
                for region in overruns
            ),
            file=origin.file if origin else None,
            line=origin.line if origin else None,
            remedy="Make its contents smaller, or move some to a region with room.",
        )
    return regions


def _check_for_hidden_overrun(tree: SourceTree, assembler: Assembler) -> None:
    """Measure the regions with the layout checks off: a guard stops at the first byte over."""
    relaxed = {
        path: _ORIGIN.sub(b"CLEAR 0, &FFFF : ORG", _LAYOUT_CHECK.sub(b"", tree.files[path]))
        for path in tree.origins
    }
    try:
        assembly = _assemble(replace(tree, files=tree.files | relaxed), assembler)
    except AssemblyError:
        return
    _checked_regions(_whole_symbols(assembly), tree)


def _relocated(error: AssemblyError, tree: SourceTree) -> AssemblyError:
    if named_at := tree.missing.get(str(error.file)):
        cause = f"there is no {error.file} or {error.file}.j2 under asm/"
        return AssemblyError(cause, file=str(named_at.file), line=named_at.line)
    origin = tree.origin(str(error.file), error.line or 1)
    if origin is None:
        return error
    return AssemblyError(
        error.cause,
        file=str(origin.file),
        line=origin.line if error.line else None,
        detail=_relocate_places(error.detail, tree),
    )


def _relocate_places(message: str, tree: SourceTree) -> str:
    """Rewrite each `file:line` that starts a line, as in a call stack."""

    def relocate(place: re.Match[str]) -> str:
        origin = tree.origin(place[2], int(place[3]))
        return f"{place[1]}{origin.file}:{origin.line}" if origin else place[0]

    return _PLACE.sub(relocate, message)
