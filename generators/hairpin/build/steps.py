"""Running a project's step: a command with declared inputs and outputs."""

import contextlib
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from hairpin.build.project import Project, Step
from hairpin.errors import HairpinError
from hairpin.files import read_bytes, write_atomically

_LINES_SHOWN = 40


class StepError(HairpinError):
    """A step failed. What it printed follows the message."""

    def __init__(
        self, project: Project, step: Step, cause: str, remedy: str = "", said: str = ""
    ) -> None:
        super().__init__(
            f"{describe(step)} {cause}", file=project.file, line=step.line, remedy=remedy
        )
        self.said = "\n".join(said.splitlines()[-_LINES_SHOWN:])

    def __str__(self) -> str:
        return f"{super().__str__()}\n{self.said}".rstrip()


def describe(step: Step) -> str:
    """A step, for a message."""
    command = " ".join(shlex.join(step.run).split())
    return f"the step `{command if len(command) <= 60 else command[:57] + '...'}`"


def run_step(project: Project, step: Step) -> str:
    """Run a step and return what it printed. If it fails, its outputs are left as they were."""
    program, *arguments = step.run
    if program == "python":
        program = sys.executable
    elif "/" in program:
        program = os.path.abspath(project.folder / program)
    with _replacing([project.folder / name for name in step.outputs]):
        try:
            done = subprocess.run(
                [program, *arguments],
                cwd=project.folder,
                env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # It is checked by time alone
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                check=False,
            )
        except OSError as error:
            remedy = "The first item of `run` is a program on the PATH, or a path to one."
            raise StepError(project, step, f"cannot start: {error.strerror}", remedy) from error
        if code := done.returncode:
            how = f"with exit code {code}" if code > 0 else f"on signal {-code}"
            raise StepError(project, step, f"failed {how}", said=done.stdout)
        if unwritten := [name for name in step.outputs if not (project.folder / name).is_file()]:
            remedy = "Correct the command, or its `outputs`."
            raise StepError(project, step, f"did not write {unwritten[0]}", remedy, done.stdout)
    return done.stdout


@contextlib.contextmanager
def _replacing(paths: Sequence[Path]) -> Iterator[None]:
    """Take old outputs away, so that none passes for new, and put them back after a failure."""
    for path in paths:
        if path.is_dir():
            raise HairpinError("it is a folder", file=path, remedy="List each file in `outputs`.")
    old = {path: (read_bytes(path), path.stat().st_mode) for path in paths if path.is_file()}
    try:
        for path in paths:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
        yield
    except BaseException:
        for path in paths:
            with contextlib.suppress(OSError):
                path.unlink()
        for path, (data, mode) in old.items():
            write_atomically(path, data)
            path.chmod(mode)
        raise


def steps_before_programs(project: Project) -> list[Step]:
    """The steps that need nothing from a program, directly or through other steps."""
    early = list(project.steps)
    late_outputs: list[str] = []
    while late := [
        step
        for step in early
        for pattern in (*step.inputs, *step.run)
        if may_be_saved(pattern, project) or any(path_matches(n, pattern) for n in late_outputs)
    ]:
        early = [step for step in early if step not in late]
        late_outputs += (name for step in late for name in step.outputs)
    return early


def may_be_saved(pattern: str, project: Project) -> bool:
    """Whether a step's input could be a file that a program saves."""
    return (
        f"{pattern}/".startswith(project.saved_prefix)
        or project.is_host_path(pattern)
        or any(project.is_host_path(each) and path_matches(each, pattern) for each in project.omit)
    )


def path_matches(path: str, pattern: str) -> bool:
    """Whether a glob would find a path that may not be there yet, or a folder above it."""

    def matches(parts: list[str], wanted: list[str]) -> bool:
        if not wanted or not parts:
            return not wanted and (not parts or not is_pattern(pattern))
        if wanted[0] == "**":
            return len(wanted) == 1 or any(
                matches(parts[n:], wanted[1:]) for n in range(len(parts))
            )
        return fnmatchcase(parts[0], wanted[0]) and matches(parts[1:], wanted[1:])

    return path == pattern or matches(path.split("/"), pattern.split("/"))


def is_pattern(text: str) -> bool:
    """Whether a path has wildcards."""
    return not {*"*?["}.isdisjoint(text)
