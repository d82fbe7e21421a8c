"""Rebuilding whenever a source is saved."""

import contextlib
import os
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NoReturn

import watchfiles

from hairpin.build.folder import BuildFolder
from hairpin.build.project import HAIRPIN, Project
from hairpin.build.stopping import stopping_tidily
from hairpin.errors import HairpinError
from hairpin.locations import ASM_FOLDER
from hairpin.outputs.rescue import RESCUED

_MOST_REPEATS = 3
"""A file that changes during this many builds in a row is being written by them."""
_QUIET_MS = 250
_is_no_scratch = watchfiles.DefaultFilter(
    ignore_dirs=(),
    ignore_entity_patterns=(*watchfiles.DefaultFilter.ignore_entity_patterns, r"^#|\.tmp$|^4913$"),
)


def watch(
    reload: Callable[[], Project],
    command: Sequence[str],
    report: Callable[[Project, str | None], None],
) -> NoReturn:
    """Run a `hairpin` command that builds a project, now and after every change.

    `report` is given the project after each build, with the error if it failed. `reload` reads the
    project afresh. While that fails, the last good one is watched, and the build shows the error.
    """
    project, places = reload(), None
    repeats: Counter[Path] = Counter()
    with stopping_tidily():
        while True:
            with contextlib.suppress(HairpinError):
                project = reload()
            if places != _places(project):
                batches = _batches(places := _places(project))
                next(batches)  # Watching starts here, so that a save during the build is seen
            failure = _build(command)
            during = _sources_among(next(batches), project)
            repeats = Counter({path: repeats[path] + 1 for path in during})
            report(project, failure)
            if all(count >= _MOST_REPEATS for count in repeats.values()):
                while not _sources_among(next(batches), project):
                    pass
    raise AssertionError


def _build(command: Sequence[str]) -> str | None:
    """A fresh process starts from the files alone, whatever a project's Python did last time."""
    with tempfile.TemporaryDirectory(prefix="hairpin-") as scratch:
        failure = Path(scratch, "failure")
        words = [command[0], f"--failure-file={failure}", *command[1:]]
        with subprocess.Popen([*HAIRPIN, *words]) as build:
            try:
                build.wait()
            finally:
                build.terminate()  # Gently, so that it stops its step and puts things back
                build.wait()
        if build.returncode == 0:
            return None
        return failure.read_text("utf-8") if failure.exists() else "the build failed"


def _named_sources(project: Project) -> list[Path]:
    paths = list(project.scripts)
    with contextlib.suppress(HairpinError):
        paths += project.data_files
    return [path.resolve() for path in paths]


def _trees(project: Project) -> list[Path]:
    return [ASM_FOLDER, *[project.folder.resolve()] * bool(project.file)]


def _places(project: Project) -> tuple[list[Path], list[Path]]:
    """The folders to watch whole, and those to watch for one file that lies elsewhere."""
    trees = _trees(project)
    outside = [p for p in _named_sources(project) if not any(map(p.is_relative_to, trees))]
    trees += filter(Path.is_dir, outside)
    return trees, sorted({path.parent for path in outside if path.parent.is_dir()})


def _batches(places: tuple[list[Path], list[Path]]) -> Iterator[set[Path]]:
    """The paths that change, a few at a time, and none at all after a quiet spell."""
    watchers = [
        watchfiles.watch(
            *folders,
            watch_filter=_is_no_scratch,
            recursive=is_whole,
            rust_timeout=_QUIET_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        for folders, is_whole in zip(places, (True, False), strict=True)
        if folders
    ]
    for batches in zip(*watchers, strict=False):
        yield {Path(path) for batch in batches for _, path in batch}


def _sources_among(paths: Iterable[Path], project: Project) -> set[Path]:
    """Leave out what builds write, and what is in a hidden folder unless the project names it."""
    root, named = project.folder.resolve(), _named_sources(project)
    folder = BuildFolder(root / project.build_folder.name)
    output = project.output.resolve()
    outputs = [output, Path(f"{output}.inf"), *(root / name for name in project.step_outputs)]
    outputs += folder.listed("made")

    def is_source(path: Path) -> bool:
        if any(each.is_relative_to(path) for each in outputs):  # Or a folder that holds one
            return False
        if any(map(path.is_relative_to, named)):
            return True
        tree = next(filter(path.is_relative_to, _trees(project)), None)
        if tree is None or (path.is_relative_to(folder.path) and not os.path.isfile(path)):
            return False
        parts = path.relative_to(tree).parts
        folders = parts if path.is_dir() else parts[:-1]
        if any(each.startswith((".", "__pycache__")) for each in folders):
            return False
        is_ours = path.is_relative_to(folder.path) and folder.lists(path)
        return not is_ours and not any(each.endswith(RESCUED) for each in parts)

    return set(filter(is_source, paths))
