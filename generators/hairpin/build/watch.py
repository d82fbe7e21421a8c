"""Rebuilding whenever a source is saved."""

import contextlib
import os
import stat
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NoReturn

from hairpin.beeb.emulator import b2
from hairpin.build.cache import watch_list
from hairpin.build.fingerprint import file_digest, files_under
from hairpin.build.project import HAIRPIN, Project
from hairpin.errors import HairpinError
from hairpin.locations import ASM_FOLDER

_POLL_SECONDS = 0.15

_Stamps = dict[Path, tuple[int, int, int]]


class Outcome(Enum):
    """How one rebuild ended."""

    FAILED = auto()
    BUILT = auto()
    RELOADED = auto()
    """A running b2 took the new disc."""


def watch(
    project: Project,
    reload: Callable[[], Project],
    command: Sequence[str],
    report: Callable[[Outcome], None],
) -> NoReturn:
    """Run a `hairpin` command that builds the project, now and after every change.

    `reload` reads the project afresh. While it fails, the last good project is watched, and the
    command is run all the same so that the user sees the error.
    """
    built = seen = in_b2 = None
    while True:
        with contextlib.suppress(HairpinError):
            project = reload()
        latest = _stamps(_inputs(project))
        # Editors save in several steps, so wait until two looks agree.
        if latest == seen and latest != built:
            started = time.time_ns()
            succeeded = _succeeds(command)
            built = _as_built(latest, list(_inputs(project)), started)
            if not succeeded:
                report(Outcome.FAILED)
            elif (disc := file_digest(project.output)) != in_b2 and b2.reload(project.output):
                in_b2 = disc
                report(Outcome.RELOADED)
            else:
                report(Outcome.BUILT)
        seen = latest
        time.sleep(_POLL_SECONDS)


def _succeeds(command: Sequence[str]) -> bool:
    """A fresh process starts from the files alone, whatever a project's Python did last time."""
    return subprocess.run([*HAIRPIN, *command], check=False).returncode == 0


def _as_built(before: _Stamps, inputs: list[Path], started: int) -> _Stamps:
    """A build may come upon new inputs. It has seen those that are older than itself."""
    older = {path: stamp for path, stamp in _stamps(inputs).items() if stamp[0] < started}
    return older | {path: before[path] for path in inputs if path in before}


def _inputs(project: Project) -> Iterable[Path]:
    seen, made = watch_list(project.build_folder)
    paths = [*files_under([ASM_FOLDER, *filter(None, [project.overrides])])]
    paths += (*filter(None, [project.file]), *project.scripts)
    with contextlib.suppress(HairpinError):
        paths += project.data_files
    paths += (path for probe in seen for path in probe.watched())
    outputs = [*(Path(probe.path) for probe in made), project.output]
    outputs += (project.folder / name for name in project.step_outputs)
    ignored = {os.path.abspath(path) for path in outputs}
    return (
        path
        for path in paths
        if os.path.abspath(path) not in ignored and not _is_editor_scratch(path.name)
    )


def _is_editor_scratch(name: str) -> bool:
    return name.startswith((".", "#")) or name.endswith("~")


def _stamps(paths: Iterable[Path]) -> _Stamps:
    stamps = {}
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            continue
        is_folder = stat.S_ISDIR(status.st_mode)  # Its time changes with any scratch file in it
        stamps[path] = (
            (0, 0, 0) if is_folder else (status.st_mtime_ns, status.st_size, status.st_ino)
        )
    return stamps
