"""Rendering and assembling one of a project's own programs."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from jinja2 import StrictUndefined

from hairpin.beeb.assembler.interface import AssemblyError, Saving
from hairpin.beeb.disc.model import is_dfs_name
from hairpin.build.assemble import Program, assemble_changed
from hairpin.build.project import ProgramSource, Project, is_listed
from hairpin.build.settings import BuildSettings
from hairpin.build.source.tree import SourceTree, render_tree
from hairpin.errors import HairpinError


class Symbols:
    """A program's global symbols. It is no dict, whose methods would hide labels like `copy`."""

    def __init__(self, program: Program) -> None:
        self._entry = program.entry
        self._values = {**program.symbols, **program.fractions}

    def __getitem__(self, name: str) -> object:
        unknown = StrictUndefined(f"{self._entry} has no global symbol called {name}")
        return self._values.get(name, unknown)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)


def render_program(
    project: Project, source: ProgramSource, context: Mapping[str, object], settings: BuildSettings
) -> SourceTree:
    """`context` is what only a project's own templates see."""
    try:
        return render_tree(source.entry, context, _with_defines(settings, source))
    except HairpinError as error:
        if error.file is None:
            error.file, error.line = project.file, source.line
        raise


def assemble_program(
    project: Project, source: ProgramSource, tree: SourceTree, settings: BuildSettings
) -> Program:
    """Assemble rendered source, for the disc or for the host as `omit` decides."""
    settings = _with_defines(settings, source)
    names = (*tree.saves, source.save_as)
    saving = Saving(source.save_as, is_loose=any(map(project.is_host_path, names)))

    try:
        program = assemble_changed(tree, settings, source.name, source.name, saving)
    except AssemblyError as error:
        if "DFS" in error.cause + error.detail and not all(map(is_dfs_name, names)):
            error.detail += "\nTo save a file on the host instead, list it under `omit`."
        raise
    for name in program.files if saving.is_loose else ():
        if not is_listed(name, project.omit):
            raise HairpinError(
                f"{source.entry} saves files on the host, so it cannot put {name} on the disc",
                file=project.file,
                line=source.line,
                remedy="List that under `omit` too, and add it with a [[file]].",
            )
    return program


def _with_defines(settings: BuildSettings, source: ProgramSource) -> BuildSettings:
    return replace(settings, defines={**settings.defines, **source.defines})
