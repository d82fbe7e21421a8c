"""Running a project's steps and programs in the order that their inputs demand.

Nobody declares that order. Each is started in turn, and one that asks for a file or a symbol
has whatever makes it run first.
"""

import contextlib
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from jinja2 import StrictUndefined

from hairpin.beeb.assembler.interface import AssemblyError, Saving
from hairpin.beeb.disc.model import is_dfs_name
from hairpin.build.assemble import Program, assemble_tree
from hairpin.build.cache import ContentCache
from hairpin.build.fingerprint import digest, file_digest
from hairpin.build.probes import Probe
from hairpin.build.project import ProgramSource, Project, Step, is_listed
from hairpin.build.saved import SavedFiles, same_file, saved_name
from hairpin.build.settings import BuildSettings
from hairpin.build.source.finding import CycleError, find_in
from hairpin.build.source.tree import SourceTree, render_tree
from hairpin.build.steps import (
    StepError,
    describe,
    is_pattern,
    may_be_saved,
    path_matches,
    run_step,
    steps_before_programs,
)
from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.locations import ASM_FOLDER

_Job = Step | ProgramSource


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


class Workshop:
    """One build's steps and own programs."""

    def __init__(
        self, project: Project, cache: ContentCache, progress: Callable[[str], None], *, force: bool
    ) -> None:
        self.saved = SavedFiles(project, cache, force=force)
        self.printed: list[str] = []
        """What the steps printed."""
        self.context: dict[str, object] = {"symbols": self._symbols}
        """What only the project's own templates see."""
        self.settings = BuildSettings(
            project.build_folder,
            project.assembler,
            project.overrides,
            cache.notify,
            cache,
            project.defines,
            finder=self._find if project.file else None,
        )
        self._project = project
        self._cache = cache
        self._progress = progress
        self._started: list[_Job] = []
        self._steps_run: list[Step] = []
        self._found: dict[str, Path] = {}
        self._trees: dict[str, SourceTree] = {}
        self._programs: dict[str, Program] = {}

    def run_first_steps(self) -> None:
        """Run the steps that need no program, for the project's Python to find their outputs."""
        for step in steps_before_programs(self._project):
            self._run(step)

    def finish(self) -> list[Program]:
        """Do all that is left, and return the programs as the project lists them."""
        programs = [self._assemble(source) for source in self._project.programs]
        for step in self._project.steps:
            self._run(step)
        for name, path in self._found.items():
            saved = self.saved.find(name)
            if saved and file_digest(saved) != file_digest(path):
                self._cache.notify(
                    f"{path} is used in place of the {name} that a program saves; "
                    "delete it if it is left from an earlier build"
                )
        return programs

    def make(self, path: Path) -> None:
        """Bring a file up to date, if a step or a program makes it."""
        path, folder = (Path(os.path.abspath(each)) for each in (path, self._project.folder))
        if not path.is_relative_to(folder):
            return
        name = path.relative_to(folder).as_posix()
        if step := self._project.step_outputs.get(name):
            self._run(step)
        elif name.startswith(self._project.saved_prefix):
            wanted = name.removeprefix(self._project.saved_prefix)
            if not self._have_saved(wanted, lambda each: saved_name(each) == wanted):
                self.saved.remove_others()
        elif self._project.is_host_path(name):
            self._have_saved(name, lambda each: each == name)

    # Finding files

    def _find(self, name: str, among_saved: bool) -> Path | None:
        project = self._project
        path = find_in(filter(None, (project.overrides, ASM_FOLDER)), name, self._is_there)
        path = path or find_in([project.folder], name, self._is_there)
        if path is None and among_saved and is_dfs_name(name):
            self._have_saved(name, lambda each: same_file(each, name))
            if path := self.saved.find(name):
                self._cache.observe(Probe("file", str(path)))
        elif path is not None and among_saved:
            self._found[name] = path
        return path

    def _is_there(self, path: Path) -> bool:
        if path.is_relative_to(ASM_FOLDER):
            return path.is_file()
        self.make(path)
        return self._cache.observe(Probe("file", str(path))) is not None

    def _have_saved(self, wanted: str, matches: Callable[[str], bool], every: bool = False) -> bool:
        """Assemble the first program, or every one, that saves a matching name."""
        named, possible, unknown = [], [], None
        for source in self._project.programs:
            if source in self._started[-1:] and source.name not in self._trees:
                continue
            try:
                tree = self._render(source)
            except CycleError as error:
                unknown = error
                continue
            if any(map(matches, (*tree.saves, *[source.save_as] * tree.may_save_more))):
                named.append(source)
            elif tree.may_save_more and source not in self._started[-1:]:
                possible.append(source)
        found, cycle = False, None
        for source in (*named, *possible):
            try:
                found |= any(map(matches, self._assemble(source).files))
            except CycleError as error:
                cycle, unknown = (error, unknown) if source in named else (cycle, error)
            if found and not every:
                break
        if cycle and (every or not found):
            raise cycle
        if unknown and not found and not every:
            raise CycleError(
                f"{wanted} is not there, or else is saved too late, as {unknown.cause}",
                file=unknown.file,
                line=unknown.line,
                remedy=unknown.remedy,
            )
        return found

    def _symbols(self, entry: str) -> Symbols:
        sources = [each for each in self._project.programs if each.is_called(str(entry))]
        if len(sources) != 1:
            known = ", ".join(each.entry for each in self._project.programs)
            cause = f"{'more than one' if sources else 'none'} of the `programs` is {entry}"
            raise HairpinError(cause, remedy=f"Name one of {known}, or give its `save_as`.")
        return Symbols(self._assemble(sources[0]))

    # Steps

    def _run(self, step: Step) -> None:
        if step in self._steps_run:
            return
        project = self._project
        with self._doing(step):
            inputs = sorted({name for each in step.inputs for name in self._inputs(step, each)})
            inputs += [word for word in step.run if self._is_argument_file(step, word)]
            self._progress(describe(step))

            def run() -> str:
                printed = run_step(project, step)
                for path in (project.folder / name for name in step.outputs):
                    self._cache.wrote(path, read_bytes(path))
                return printed

            slot = f"step-{digest(ascii(step.outputs or step.run).encode()).hex()[:16]}"
            reads = [project.folder / name for name in inputs]
            self.printed.append(self._cache.remember(slot, step.run, run, reads, alone=True))
        self._steps_run.append(step)

    def _is_argument_file(self, step: Step, word: str) -> bool:
        """A file in the command, such as its script, is an input whether or not it is declared."""
        name = os.path.normpath(word).replace(os.sep, "/")
        if name in step.outputs or len(word) > 255:
            return False
        self.make(self._project.folder / name)
        return os.path.isfile(self._project.folder / name)

    def _inputs(self, step: Step, pattern: str) -> list[str]:
        """The files that one of a step's `inputs` stands for, each up to date."""
        project = self._project
        path = project.folder / pattern
        if not is_pattern(pattern) or os.path.isfile(path):
            self.make(path)
            if self._cache.observe(Probe("file", str(path))) is not None:
                return [pattern]
        for name, other in project.step_outputs.items():
            if other is not step and path_matches(name, pattern):
                self._run(other)
        if may_be_saved(pattern, project):

            def matches(name: str) -> bool:
                paths = [
                    project.saved_prefix + saved_name(name),
                    *[name] * project.is_host_path(name),
                ]
                return any(path_matches(path, pattern) for path in paths)

            self._have_saved(pattern, matches, every=True)
            self.saved.remove_others()
        if not is_pattern(pattern) and not os.path.isdir(path):
            remedy = "Correct its `inputs`, or add the step or program that makes it."
            raise StepError(project, step, f"needs {pattern}, which is not there", remedy)
        glob = pattern if is_pattern(pattern) else os.path.normpath(f"{pattern}/**")
        names = self._cache.observe(Probe("glob", str(project.folder), glob))
        assert isinstance(names, list)
        return [name for name in names if name not in step.outputs]

    # Programs

    def _render(self, source: ProgramSource) -> SourceTree:
        if source.name in self._trees:
            return self._trees[source.name]
        with self._doing(source):
            try:
                tree = render_tree(source.entry, self.context, self._settings_for(source))
            except HairpinError as error:
                if error.file is None:
                    error.file, error.line = self._project.file, source.line
                raise
        if not tree.is_held_up:
            self._trees[source.name] = tree
        return tree

    def _assemble(self, source: ProgramSource) -> Program:
        if source.name not in self._programs:
            tree = self._render(source)
            with self._doing(source):
                tree.add_data()
                self._progress(source.entry)
                program = self._assembled(source, tree)
            self._check_loose(source, program)
            self.saved.add(program)
            self._programs[source.name] = program
        return self._programs[source.name]

    def _assembled(self, source: ProgramSource, tree: SourceTree) -> Program:
        settings = self._settings_for(source)
        names = (*tree.saves, source.save_as)
        saving = Saving(source.save_as, is_loose=any(map(self._project.is_host_path, names)))

        def assemble() -> Program:
            try:
                return assemble_tree(tree, settings, source.name, source.name, saving)
            except AssemblyError as error:
                if "DFS" in error.cause + error.detail and not all(map(is_dfs_name, names)):
                    error.detail += "\nTo save a file on the host instead, list it under `omit`."
                raise

        if tree.may_read_more or tree.is_held_up:
            return assemble()
        key = (tree.fingerprint(), settings.defines, saving, settings.assembler)
        slot, reads = f"program-{source.name}", self._project.beebasm
        return self._cache.remember(slot, key, assemble, reads, alone=True)

    def _check_loose(self, source: ProgramSource, program: Program) -> None:
        for name in program.files if program.saving.is_loose else ():
            if not is_listed(name, self._project.omit):
                raise HairpinError(
                    f"{source.entry} saves files on the host, so it cannot put {name} on the disc",
                    file=self._project.file,
                    line=source.line,
                    remedy="List that under `omit` too, and add it with a [[file]].",
                )

    def _settings_for(self, source: ProgramSource) -> BuildSettings:
        return replace(self.settings, defines={**self.settings.defines, **source.defines})

    @contextlib.contextmanager
    def _doing(self, job: _Job) -> Iterator[None]:
        if job in self._started:
            chain = [*self._started[self._started.index(job) :], job]
            first, *rest = (describe(j) if isinstance(j, Step) else j.entry for j in chain)
            raise CycleError(
                f"there is a cycle: {first} needs {', which needs '.join(rest)}",
                file=self._project.file,
                line=job.line,
                remedy="Move what they share into a file or a program of its own.",
            )
        self._started.append(job)
        try:
            yield
        finally:
            self._started.pop()
