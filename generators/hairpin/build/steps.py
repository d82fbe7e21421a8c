"""Running a project's step: a command with declared inputs and outputs."""

import contextlib
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from hairpin.build.probes import Probe
from hairpin.build.project import Project, Step
from hairpin.build.saved import saved_name
from hairpin.build.shelf import Shelf
from hairpin.errors import HairpinError
from hairpin.outputs.turns import TURNS, turns_held

_LINES_SHOWN = 40
_SECONDS_TO_STOP = 1
_PYTHON = re.compile(r"py(thon[\d.]*)?(\.exe)?")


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


def step_reads(project: Project, step: Step) -> list[Probe]:
    """What a step may depend on, beyond the files that it names."""
    reads = [Probe("environment")]
    if (program := step.run[0]) != "python" and "/" not in program:
        reads.append(Probe("command", program))
    if _PYTHON.fullmatch(Path(program).name) or any(word.endswith(".py") for word in step.run):
        reads.append(Probe("python", str(project.folder), json.dumps([*project.step_outputs])))
        modules = (project.folder / name for name in project.step_outputs if name.endswith(".py"))
        reads += (
            Probe("file", str(path))
            for path in modules
            if path.is_file() and path not in project.outputs_of(step)
        )
    return reads


def run_step(project: Project, step: Step, shelf: Shelf) -> str:
    """Run a step and return what it printed. If it fails, its outputs are left as they were."""
    paths = project.outputs_of(step)
    shelf.take(paths)  # So that no old one passes for new
    try:
        for path in paths:
            path.parent.mkdir(parents=True, exist_ok=True)
        code, said = _run(project, step)
        if code:
            how = f"with exit code {code}" if code > 0 else f"on signal {-code}"
            raise StepError(project, step, f"failed {how}", said=said)
        if unwritten := [name for name in step.outputs if not (project.folder / name).is_file()]:
            remedy = "Correct the command, or its `outputs`."
            raise StepError(project, step, f"did not write {unwritten[0]}", remedy, said)
    except BaseException:
        for path in paths:
            with contextlib.suppress(OSError):
                path.unlink()
        shelf.put_back(paths)
        raise
    return said


def _run(project: Project, step: Step) -> tuple[int, str]:
    program, *arguments = step.run
    if program == "python":
        program = sys.executable
    elif "/" in program:
        program = os.path.abspath(project.folder / program)
    try:
        process = subprocess.Popen(
            [program, *arguments],
            cwd=project.folder,
            # Bytecode is checked by time alone
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", TURNS: turns_held()},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        remedy = "The first item of `run` is a program on the PATH, or a path to one."
        raise StepError(project, step, f"cannot start: {error.strerror}", remedy) from error
    with process:
        try:
            said = process.stdout.read() if process.stdout else ""
            return process.wait(), said
        finally:
            if process.returncode != 0:
                _stop(process)


def _stop(process: "subprocess.Popen[str]") -> None:
    """Stop a step and all that it started, so that nothing writes its outputs later."""
    if sys.platform == "win32":
        command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
        subprocess.run(command, capture_output=True, check=False)
    else:
        for number in (signal.SIGTERM, signal.SIGKILL):
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                os.killpg(process.pid, number)
                process.wait(_SECONDS_TO_STOP)
    process.wait()


def steps_before_programs(project: Project) -> list[Step]:
    """The steps that need nothing from a program, directly or through other steps."""
    early = list(project.steps)
    late_outputs: list[str] = []
    while late := [
        step
        for step in early
        for pattern in (*step.inputs, *step.arguments)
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


def is_saved_at(project: Project, pattern: str, name: str) -> bool:
    """Whether a pattern would find a file that a program saves under some name."""
    paths = [project.saved_prefix + saved_name(name), *[name] * project.is_host_path(name)]
    return any(path_matches(path, pattern) for path in paths)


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
