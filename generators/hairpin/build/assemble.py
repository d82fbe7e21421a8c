"""Render a program's templates, assemble them, and check its memory."""

import re
import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from hairpin.beeb.assembler import Assembler, Assembly, AssemblyError, choose_assembler
from hairpin.beeb.assembler.builtin.backend import Builtin
from hairpin.beeb.assembler.interface import TO_DISC, Defines, Saving
from hairpin.beeb.assembler.loadable import Loadable
from hairpin.beeb.disassembly.timing import timed_listing
from hairpin.beeb.disc import DiscFile
from hairpin.build.debugging import describe_program
from hairpin.build.deferred import Deferred
from hairpin.build.record.routines import (
    AssembledRoutine,
    assembled_routines,
    uncalled_inits,
    unshared_table,
)
from hairpin.build.regions import Region, read_regions, region_symbol
from hairpin.build.settings import BuildSettings, real_beebasm
from hairpin.build.source.emitting import EmittedTable
from hairpin.build.source.tree import SourceTree, plain_path, render_tree
from hairpin.errors import HairpinError
from hairpin.files import write_atomically

_PLACE = re.compile(r"^(\s*)(.+?):(\d+)(?=:|$)", re.MULTILINE)
_MAYBE_OVERRUN = re.compile("guard|existing code|assertion|backwards", re.IGNORECASE)
_LAYOUT_CHECK = re.compile(rb"^[ \t]*(?:GUARD|ASSERT)\b.*", re.IGNORECASE | re.MULTILINE)
_ORIGIN = re.compile(rb"^[ \t]*(?:ORG|SKIPTO)\b", re.IGNORECASE | re.MULTILINE)


class OverrunError(HairpinError):
    """A program is too big for one of its regions."""


@dataclass(frozen=True)
class Program:
    """An assembled program."""

    name: str
    folder: str
    """Where its rendered source is, in the build folder."""
    entry: str
    """The file to assemble, from that folder."""
    defines: Defines
    saving: Saving
    files: dict[str, DiscFile]
    """What it saves, by name, in source order."""
    symbols: dict[str, int]
    """Global labels and whole-number constants."""
    fractions: dict[str, float]
    """The other global constants."""
    regions: tuple[Region, ...]
    tables: tuple[EmittedTable, ...]
    routines: tuple[AssembledRoutine, ...]
    labels: dict[str, int]
    """The symbols that are labels, in order of address."""
    description: Deferred[Loadable] = field(compare=False)
    listing: str
    output: str
    """What it PRINTs."""

    @property
    def loadable(self) -> Loadable:
        return self.description.value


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
    tree = render_tree(entry, context, settings, given)
    tree.add_data()
    folder = name = name or PurePosixPath(entry).parts[0].partition(".")[0]
    if written_as:
        folder, _, new_entry = written_as.rpartition("/")
        name = written_as.removesuffix(".asm")
        tree.rename_entry(new_entry)
    # Source that may use a project's Python is rendered on every build
    return (assemble_changed if settings.names else assemble_tree)(tree, settings, name, folder)


def assemble_changed(
    tree: SourceTree, settings: BuildSettings, name: str, folder: str, saving: Saving = TO_DISC
) -> Program:
    """Assemble rendered source, unless the cache has the result for the same text."""
    if settings.cache is None or tree.may_read_more or tree.is_held_up:
        return assemble_tree(tree, settings, name, folder, saving)

    def assemble() -> tuple[Program, list[str]]:
        notices: list[str] = []
        noting = replace(settings, notify=notices.append)
        return assemble_tree(tree, noting, name, folder, saving), notices

    key = (tree.fingerprint(), tree.tables, settings.defines, saving, settings.assembler)
    reads = real_beebasm(settings.assembler)
    program, notices = settings.cache.remember(f"program-{name}", key, assemble, reads, alone=True)
    for notice in notices:
        settings.notify(notice)
    return program


def assemble_tree(
    tree: SourceTree, settings: BuildSettings, name: str, folder: str, saving: Saving = TO_DISC
) -> Program:
    """Assemble rendered source, and leave it in the build folder whether or not that works."""
    try:
        assembly = _assemble(tree, settings, saving)
    except AssemblyError as error:
        if _MAYBE_OVERRUN.search(error.cause):
            _check_for_hidden_overrun(tree, settings, saving)
        raise _relocated(unshared_table(tree.routines, error), tree) from error
    finally:
        for path, data in tree.files.items():
            settings.write(f"{folder}/{path}", data)
    if not assembly.is_repeatable:
        settings.never_reuse()
    for warning in assembly.warnings:
        settings.notify(_relocate_places(warning, tree))
    spans = assembly.source_map.spans if assembly.source_map else ()
    timed = timed_listing(assembly.listing, spans)
    settings.write(f"{name}.lst", timed.encode("utf-8", "replace"))
    loadable = describe_program(name, assembly, tree, settings)
    symbols = _whole_symbols(assembly)
    routines = tuple(
        assembled_routines(tree.routines, symbols, loadable.source_map, assembly.files)
    )
    for notice in uncalled_inits(routines, assembly.files):
        settings.notify(f"{tree.entry}: {notice}")
    return Program(
        name=name,
        folder=folder,
        entry=tree.entry,
        defines=dict(settings.defines),
        saving=saving,
        files={file.name: file for file in assembly.files},
        symbols=symbols,
        fractions={key: value for key, value in assembly.constants.items() if key not in symbols},
        regions=_checked_regions(symbols, tree),
        tables=tuple(tree.tables),
        labels=loadable.labels,
        description=Deferred(loadable),
        routines=routines,
        listing=assembly.listing,
        output=assembly.printed,
    )


def _assemble(tree: SourceTree, settings: BuildSettings, saving: Saving) -> Assembly:
    """The built-in assembler always goes first: only it can map lines and tell computed paths."""
    chosen = choose_assembler(settings.assembler, notify=settings.notify)
    try:
        ours = _assemble_built_in(tree.entry, tree.supply, settings, saving)
    except AssemblyError as error:
        if isinstance(chosen, Builtin) or saving.is_loose:
            raise
        try:
            return _assemble_copy(tree, chosen, settings, saving)
        except AssemblyError as theirs_failed:  # Ours says more about the same fault
            raise (error if theirs_failed.cause == error.cause else theirs_failed) from None
    saved = [
        plain_path(file.name, tree.origin(tree.entry, 1)) for file in ours.files if saving.is_loose
    ]
    if isinstance(chosen, Builtin):
        return ours
    theirs = _assemble_copy(tree, chosen, settings, saving, saved)
    return theirs._replace(
        warnings=ours.warnings, source_map=ours.source_map, is_repeatable=ours.is_repeatable
    )


def _assemble_built_in(
    entry: str, supply: Callable[[str], bytes], settings: BuildSettings, saving: Saving
) -> Assembly:
    project = settings.build_folder.parent  # Only for hints about a name that is nearly right
    return Builtin(supply).assemble(
        project / entry, base_dir=project, defines=settings.defines, saving=saving
    )


def _assemble_copy(
    tree: SourceTree,
    assembler: Assembler,
    settings: BuildSettings,
    saving: Saving,
    loose_paths: Iterable[str] = (),
) -> Assembly:
    """Assemble a private copy, which neither old files nor another build can get into."""
    with tempfile.TemporaryDirectory(prefix="hairpin-") as scratch:
        for path, data in (dict.fromkeys(loose_paths, b"") | tree.files).items():
            write_atomically(Path(scratch, path), data)
        return assembler.assemble(
            Path(scratch, tree.entry),
            base_dir=Path(scratch),
            defines=settings.defines,
            saving=saving,
        )


def _whole_symbols(assembly: Assembly) -> dict[str, int]:
    return {name: value for name, value in assembly.symbols.items() if isinstance(value, int)}


def _checked_regions(symbols: Mapping[str, int], tree: SourceTree) -> tuple[Region, ...]:
    regions = read_regions(symbols)
    if overruns := [region for region in regions if region.free < 0]:
        origin = tree.first_mention(region_symbol(overruns[0].name, "END"))
        raise OverrunError(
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


def _check_for_hidden_overrun(tree: SourceTree, settings: BuildSettings, saving: Saving) -> None:
    """Measure the regions with the layout checks off: a guard stops at the first byte over."""
    relaxed = {
        path: _ORIGIN.sub(b"CLEAR 0, &FFFF : ORG", _LAYOUT_CHECK.sub(b"", tree.files[path]))
        for path in tree.origins
    }

    def supply(name: str) -> bytes:
        return relaxed[name] if name in relaxed else tree.supply(name)

    try:
        assembly = _assemble_built_in(tree.entry, supply, settings, saving)
    except AssemblyError:
        return
    _checked_regions(_whole_symbols(assembly), tree)


def _relocated(error: AssemblyError, tree: SourceTree) -> AssemblyError:
    if named_at := tree.missing.get(str(error.file)):
        cause = f"there is no {error.file} or {error.file}.j2 in asm/ or the project's folder"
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
