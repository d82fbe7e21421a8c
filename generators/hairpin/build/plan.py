"""The order of a build: nothing else starts a step, a program or a project's Python.

Nobody declares that order. Each job is started in turn, and one that asks for a file or a symbol
has whatever makes it run first. An unchanged build makes a plan too, so heavy imports wait.
"""

import contextlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from hairpin.build import steps
from hairpin.build.cache import ContentCache
from hairpin.build.finder import ProjectFiles
from hairpin.build.fingerprint import digest
from hairpin.build.probes import Probe
from hairpin.build.project import ProgramSource, Project, Step
from hairpin.build.saved import SavedFiles, same_file, saved_name
from hairpin.build.scripts import public_names, supplying
from hairpin.build.settings import BuildSettings
from hairpin.build.shelf import Shelf
from hairpin.build.source.finding import TEMPLATE_SUFFIX, CycleError
from hairpin.errors import HairpinError
from hairpin.files import read_bytes

if TYPE_CHECKING:
    from hairpin.build.assemble import Program
    from hairpin.build.source.tree import SourceTree

T = TypeVar("T")
_Job = Step | ProgramSource


class Plan:
    """One build's tracks, steps, programs and Python."""

    def __init__(
        self, project: Project, cache: ContentCache, progress: Callable[[str], None]
    ) -> None:
        self.project = project
        self.cache = cache
        self.progress = progress
        self.notices: list[str] = []
        self.printed: list[str] = []
        """What the steps printed."""
        self._names: dict[str, object] = {}
        self._tables: list[str] = []
        self.settings = BuildSettings(
            project.build_folder,
            project.assembler,
            project.overrides,
            self.notices.append,
            cache,
            project.defines,
            self._names,
            self,
        )
        self._shelf = Shelf(cache.folder)
        self.saved = SavedFiles(project, cache, self._shelf)
        self._started: list[_Job] = []
        self._steps_run: list[Step] = []
        self._trees: dict[str, SourceTree] = {}
        self._programs: dict[str, Program] = {}
        self._read: dict[str, list[str]] = {}
        self._is_python_starting = False
        self._files = ProjectFiles(self)

    def carry_out(self, slot: str, compose: Callable[["Plan"], T]) -> T:
        """Run the project's Python, and then `compose` unless its last result still holds."""

        def composed() -> T:
            self.cache.observe_all_so_far()
            with self.afresh():
                result = compose(self)
            folder = self.cache.folder
            old = filterfalse(self.cache.has_written, folder.listed("made"))
            folder.remove(path for path in old if path.is_relative_to(folder.path))
            return result

        with supplying(self), contextlib.ExitStack() as stack:
            if self.project.scripts:
                with self.afresh():
                    self.start_python(stack, self.make)
            anywhere = replace(self.project, output=Path(), is_output_named=False, variant=None)
            key = anywhere, self.project.is_tape, self._context
            return self.cache.remember(slot, key, composed, self.project.data_files)

    def finish(self) -> "list[Program]":
        """Do all that is left, and return the programs as the project lists them."""
        programs = [self._assemble(source) for source in self.project.programs]
        for step in self.project.steps:
            self._run(step)
        self._files.check_no_leftover_was_read()
        return programs

    @cached_property
    def tracks(self) -> list[Any]:
        """The tracks as the target compiles them, each only when its files have changed."""
        target, tracks = self.project.target, []
        for source in self.project.chosen_tracks:
            for path in source.files:
                self.make(path)
            self.progress(source.path.name)
            slot = f"track-{target.name}-{_short((source.path, source.answers))}"
            compile_it = partial(target.open_track, source, self.progress)
            track, notices = self.cache.remember(slot, source, compile_it, source.files, alone=True)
            tracks.append(track)
            self.notices += notices
        return tracks

    def remember(self, slot: str, key: object, compute: Callable[[], T]) -> T:
        """Build one of the target's programs, unless nothing that it depends on has changed."""

        def with_notices() -> tuple[T, list[str]]:
            count = len(self.notices)
            program = compute()
            self._observe_tables(program)
            return program, self.notices[count:]

        key = key, self._context, [file.name for file in self.saved.files]
        program, notices = self.cache.remember(slot, key, with_notices)
        self.notices += notices
        return program

    @property
    def _context(self) -> object:
        return self.project.assembler, self.project.defines, sorted(self._names), self._tables

    @contextlib.contextmanager
    def afresh(self) -> Iterator[None]:
        """Show a block what a clean build would have at its start, and what has been made since.

        The steps that need no program run first, so that the project's Python finds their outputs.
        """
        self._shelf.recover()
        folder = self.cache.folder
        old = [path for path in folder.listed("made") if folder.is_ours(path)]
        old += (self.project.folder / name for name in self.project.step_outputs)
        try:
            self._shelf.take(filterfalse(self.cache.has_written, old))
            for step in steps.steps_before_programs(self.project):
                self._run(step)
            yield
        except HairpinError as error:
            for path in filter(self._shelf.__contains__, self._files.absent):
                error.add_note(
                    f"{path} does not count, as nothing makes it any more; "
                    "to keep it as a source, give it another name, or delete the build folder"
                )
            raise
        finally:
            self._shelf.put_back()

    # The project's Python

    def start_python(self, stack: contextlib.ExitStack, make: Callable[[Path], None]) -> None:
        """Run each file, once `make` has seen to it. Its tables last as long as `stack`."""
        from hairpin.tables.registry import searchable_tables, tables_from

        ours = {table.name for table in searchable_tables()}
        self._is_python_starting = True
        for path in self.project.scripts:
            make(path)
            namespace = stack.enter_context(tables_from([path]))[path]
            if path in self.project.python:
                self._names |= public_names(namespace, path)
            self._tables = sorted({table.name for table in searchable_tables()} - ours)
        self._is_python_starting = False
        early, self._trees = self._trees, {}
        for source in (each for each in self.project.programs if each.name in self._programs):
            # It was rendered without some of the names and tables, which must not have mattered
            if not self._render(source).files.items() <= early[source.name].files.items():
                raise self._cycle(source, "the project's Python", source.entry, "that Python")

    def read_saved(self, name: str) -> bytes:
        self.have_saved(name, partial(same_file, name))
        if (saved := self.saved.find(name)) is None:
            names = ", ".join(each.entry for each in self.project.programs) or "none"
            raise HairpinError(f"no program saves {name}", remedy=f"The `programs` are: {names}.")
        return saved.data

    def read_made(self, path: Path) -> bytes:
        folder = self.project.folder
        self.make(place := folder / os.path.relpath(folder / path, folder))
        if not self.cache.has_written(place):
            remedy = "Give it as in a step's `outputs`, from the project's folder."
            raise HairpinError(f"no step or program makes {path}", remedy=remedy)
        return read_bytes(place)

    def _observe_tables(self, program: object) -> None:
        """A project's table can be asked for its bytes, whatever it read to get them."""
        for table in getattr(program, "tables", ()):
            if table.is_registered and table.name in self._tables:
                self.cache.observe(Probe("table", table.name, json.dumps(table.parameters)))

    # Finding files

    def make(self, path: Path) -> None:
        """Bring a file up to date, if a step or a program makes it."""
        project = self.project
        path, folder = (Path(os.path.abspath(each)) for each in (path, project.folder))
        if not path.is_relative_to(folder):
            return
        name = path.relative_to(folder).as_posix()
        if step := project.step_outputs.get(name):
            self._run(step)
        elif name.startswith(project.saved_prefix):
            wanted = name.removeprefix(project.saved_prefix)
            self.have_saved(name, lambda each: saved_name(each) == wanted)
            self._check_in_place([project.folder / name])
        elif project.is_host_path(name):
            is_template = name.endswith(TEMPLATE_SUFFIX)  # Each name is tried as one too
            is_there = any(os.path.isfile(f"{path}{end}") for end in ("", TEMPLATE_SUFFIX))
            is_saved = self.have_saved(name, name.__eq__, is_there=is_there or is_template)
            if not is_saved and os.path.isfile(path):
                self._files.note_source(name, project.folder / name)

    def find(self, name: str, among_saved: bool) -> Path | None:
        return self._files.find(name, among_saved)

    def has_read(self, program: str, name: str) -> bool:
        """Whether one of the project's programs read a file of some name."""
        return any(same_file(each, name) for each in self._read[program])

    def _check_in_place(self, paths: Iterable[Path]) -> None:
        """Whoever names a saved file by its path must not get another."""
        displaced = {self.saved.place_of(each.name): each for each in self.saved.files}
        for path in paths:
            if (saved := displaced.get(path)) and saved.path != path:
                cause = f"it is not Hairpin's, and is in the way of the {saved.name} that is wanted"
                raise HairpinError(cause, file=path, remedy="Move it, or set `build_folder`.")

    def have_saved(
        self,
        wanted: str,
        matches: Callable[[str], bool],
        *,
        is_there: bool = False,
        every: bool = False,
    ) -> bool:
        """Assemble the first program, or every one, that saves a matching name.

        A program that computes its names is tried only for want of any file at all. One that is
        waiting on the job in hand cannot be asked, which matters only if no other has the file.
        """
        named, possible, doubts = self._savers(matches)
        found = False
        for source in (*named, *(() if is_there else possible)):
            try:
                found |= any(map(matches, self._assemble(source).files))
            except CycleError as error:
                if source in named and (every or source is named[-1]):
                    raise
                doubts.append(error)
            if found and not every:
                return True
        if doubts and not (found or is_there or every):
            raise CycleError(
                f"{wanted} is not there, or else is saved too late, as {doubts[0].cause}",
                file=doubts[0].file,
                line=doubts[0].line,
                remedy=doubts[0].remedy,
            )
        return found

    def _savers(
        self, matches: Callable[[str], bool]
    ) -> tuple[list[ProgramSource], list[ProgramSource], list[HairpinError]]:
        """The programs that spell out such a name, those that may, and why others cannot say."""
        named, possible, doubts = [], [], []
        for source in self.project.programs:
            is_asking = source in self._started[-1:]
            if is_asking and source.name not in self._trees:
                continue
            try:
                tree = self._render(source)
            except HairpinError as error:
                if not (isinstance(error, CycleError) or self._is_python_starting):
                    raise
                doubts.append(error)
                continue
            if any(map(matches, (*tree.saves, *[source.save_as] * tree.may_save_more))):
                named.append(source)
            elif tree.may_save_more and not is_asking:
                possible.append(source)
        return named, possible, doubts

    # Steps

    def _run(self, step: Step) -> None:
        if step in self._steps_run:
            return
        project, outputs = self.project, self.project.outputs_of(step)

        def run() -> str:
            printed = steps.run_step(project, step, self._shelf)
            for path in outputs:
                self.cache.wrote(path, self._shelf.settle(path))
            return printed

        with self._doing(step):
            names = sorted({name for each in step.inputs for name in self._inputs(step, each)})
            names += [word for word in step.arguments if self._is_argument_file(step, word)]
            inputs = [project.folder / name for name in names]
            self._check_in_place(inputs)
            self.progress(steps.describe(step))
            self._shelf.put_back(outputs)
            slot, key = f"step-{_short(step.outputs or step.run)}", step.run
            reads: list[Path | Probe] = [*inputs, *steps.step_reads(project, step)]
            self.printed.append(self.cache.remember(slot, key, run, reads, alone=True))
        self._steps_run.append(step)

    def _is_argument_file(self, step: Step, word: str) -> bool:
        """A file in the command, such as its script, is an input whether or not it is declared."""
        name = os.path.normpath(word).replace(os.sep, "/")
        if name in step.outputs or len(word) > 255:
            return False
        return self._files.is_there(self.project.folder / name)

    def _inputs(self, step: Step, pattern: str) -> list[str]:
        """The files that one of a step's `inputs` stands for, each up to date."""
        project, path = self.project, self.project.folder / pattern
        is_plain = not steps.is_pattern(pattern)
        if (is_plain or os.path.isfile(path)) and self._files.is_there(path):
            if not pattern.startswith(project.saved_prefix) or self.cache.has_written(path):
                return [pattern]
            remedy = "Correct its `inputs`, or keep that file somewhere else."
            raise steps.StepError(project, step, f"needs {pattern}, which no program saves", remedy)
        for name, other in project.step_outputs.items():
            if other is not step and steps.path_matches(name, pattern):
                self._run(other)
        if steps.may_be_saved(pattern, project):
            self.have_saved(pattern, partial(steps.is_saved_at, project, pattern), every=True)
        if is_plain and not os.path.isdir(path):
            remedy = "Correct its `inputs`, or add the step or program that makes it."
            raise steps.StepError(project, step, f"needs {pattern}, which is not there", remedy)
        glob = os.path.normpath(f"{pattern}/**") if is_plain else pattern
        names = self.cache.observe(Probe("glob", str(project.folder), glob))
        assert isinstance(names, list)
        return [name for name in names if name not in step.outputs]

    # Programs

    def _render(self, source: ProgramSource) -> "SourceTree":
        from hairpin.build.programs import Symbols, render_program

        if source.name in self._trees:
            return self._trees[source.name]
        context = {
            "tracks": list(map(self.project.target.for_templates, self.tracks)),
            "symbols": lambda entry: Symbols(self._assemble(self.project.program(str(entry)))),
        }
        with self._doing(source):
            tree = render_program(self.project, source, context, self.settings)
        if not tree.is_held_up:
            self._trees[source.name] = tree
        return tree

    def _assemble(self, source: ProgramSource) -> "Program":
        from hairpin.build.programs import assemble_program

        if source.name not in self._programs:
            tree = self._render(source)
            with self._doing(source):
                tree.add_data()
                self.progress(source.entry)
                program = assemble_program(self.project, source, tree, self.settings)
            self._observe_tables(program)
            self.saved.add(program, self.settings)
            self._programs[source.name], self._trees[source.name] = program, tree
            self._read[source.name] = list(tree.files)
        return self._programs[source.name]

    @contextlib.contextmanager
    def _doing(self, job: _Job) -> Iterator[None]:
        if job in self._started:
            chain = [*self._started[self._started.index(job) :], job]
            names = (steps.describe(j) if isinstance(j, Step) else j.entry for j in chain)
            raise self._cycle(job, *names)
        self._started.append(job)
        try:
            yield
        finally:
            self._started.pop()

    def _cycle(self, job: _Job, first: str, *rest: str) -> CycleError:
        return CycleError(
            f"there is a cycle: {first} needs {', which needs '.join(rest)}",
            file=self.project.file,
            line=job.line,
            remedy="Move what they share into a file or a program of its own.",
        )


def _short(value: object) -> str:
    return digest(ascii(value).encode()).hex()[:16]
