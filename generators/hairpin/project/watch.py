"""Rebuilding whenever a source is saved."""

import contextlib
import os
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NoReturn

from hairpin.emulator import b2
from hairpin.errors import HairpinError
from hairpin.project.fingerprint import file_digest, files_under
from hairpin.project.model import HAIRPIN, Project
from hairpin.project.tracing import known_reads
from hairpin.render.locations import ASM_FOLDER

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
            built = latest
            if not _succeeds(command):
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


def _inputs(project: Project) -> Iterable[Path]:
    folders = [ASM_FOLDER, *filter(None, [project.overrides])]
    yield from (path for path in files_under(folders) if not _is_editor_scratch(path.name))
    yield from filter(None, [project.file])
    yield from (*project.data_files, *project.tables, *known_reads(project.build_folder))


def _is_editor_scratch(name: str) -> bool:
    return name.startswith((".", "#")) or name.endswith("~")


def _stamps(paths: Iterable[Path]) -> _Stamps:
    stamps = {}
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            continue
        stamps[path] = (status.st_mtime_ns, status.st_size, status.st_ino)
    return stamps
