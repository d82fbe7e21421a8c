"""The record of each output's builds, which is found from the output's place.

The build folder has a file for each output, with a line of JSON for each build, newest first.
For an output that lies outside its project, the user's folder says which build folder that is.
"""

import contextlib
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hairpin.beeb.assembler.interface import Defines
from hairpin.beeb.disc import Disc
from hairpin.beeb.disc.images import both_sides
from hairpin.build.fingerprint import digest
from hairpin.build.project import PROJECT_FILE, Project
from hairpin.build.record.manifest import Manifest, manifest_from, path_from
from hairpin.errors import HairpinError
from hairpin.files import read_bytes, write_atomically
from hairpin.outputs.journal import entry, user_folder
from hairpin.outputs.rescue import RECORD_FOLDER
from hairpin.outputs.turns import place_name

DESCRIPTION_SUFFIX = ".debug.json"

_DESCRIBED = ".programs"
_MOST_BUILDS = 100


class RecordedBuild(NamedTuple):
    """One build of one output."""

    manifest: Manifest
    build_folder: Path
    programs: Sequence[str]
    """Their names in the build folder, with the one that the disc is about first."""
    title: str
    digests: Mapping[str, str]
    """Of each file as it was built, by its name in the manifest."""
    variant: str | None
    defines: Defines
    """Those from the command line."""

    @property
    def root(self) -> Path:
        """The project's folder."""
        return self.build_folder.parent


def record_build(
    project: Project, manifest: Manifest, sides: Sequence[Disc], programs: Sequence[str]
) -> None:
    """Put a build at the head of its output's record."""
    digests = {file.name: digest(file.data).hex() for file in both_sides(sides).files}
    choices = project.variant, dict(project.given_defines)
    build = [manifest.to_document(), programs, sides[0].title, digests, *choices]
    line, path = json.dumps(build).encode(), _record(project.build_folder, project.output)
    lines = _lines(path)
    with contextlib.suppress(HairpinError):  # The output is written, and the journal knows it
        if lines[:1] != [line]:
            earlier = [each for each in lines if each != line][: _MOST_BUILDS - 1]
            write_atomically(path, b"\n".join([line, *earlier]))
        # Another variant, or a build that fails, will overwrite these in the build folder.
        files = (project.build_folder / f"{name}{DESCRIPTION_SUFFIX}" for name in programs)
        described = [text for file in files for text in _lines(file)]
        if _lines(path.with_suffix(_DESCRIBED)) != described:
            write_atomically(path.with_suffix(_DESCRIBED), b"\n".join(described))
        place = os.fsencode(project.build_folder.resolve())
        is_outside = Path(manifest.output).is_absolute()
        if is_outside and _lines(_pointer(project.output)) != [place]:
            write_atomically(_pointer(project.output), place)


def builds_of(output: Path) -> list[RecordedBuild]:
    """The builds that wrote at a place, newest first."""
    paths = (_record(folder, output) for folder in _build_folders(output))
    return [build for path in _newest_first(paths) for build in _read(path)]


def descriptions_of(output: Path, newest: RecordedBuild) -> list[bytes]:
    """What an output's newest build wrote of each program for a debugger."""
    return _lines(_record(newest.build_folder, output).with_suffix(_DESCRIBED))


def builds_near(place: Path, *build_folders: Path) -> list[RecordedBuild]:
    """Those of every output of the projects round a place, which may hold a copy of one."""
    folders = dict.fromkeys((*(each.resolve() for each in build_folders), *_build_folders(place)))
    paths = (path for folder in folders for path in (folder / RECORD_FOLDER).glob("*.jsonl"))
    return [build for path in _newest_first(paths) for build in _read(path)]


def _build_folders(output: Path) -> list[Path]:
    folders = [Path(os.fsdecode(line)) for line in _lines(_pointer(output))]
    for root in (*output.resolve().parents, *output.absolute().parents):
        with contextlib.suppress(OSError):
            folders += root.iterdir() if (root / PROJECT_FILE).is_file() else [root / "build"]
    found = (folder.parent.resolve() / folder.name for folder in folders)
    return [folder for folder in dict.fromkeys(found) if os.path.isdir(folder / RECORD_FOLDER)]


def _newest_first(paths: Iterator[Path]) -> list[Path]:
    return sorted(filter(os.path.isfile, paths), key=os.path.getmtime, reverse=True)


def _record(build_folder: Path, output: Path) -> Path:
    name = entry(path_from(build_folder.parent, output)).decode()
    return build_folder / RECORD_FOLDER / f"{name}.jsonl"


def _pointer(output: Path) -> Path:
    return user_folder() / "places" / place_name(output)


def _lines(path: Path) -> list[bytes]:
    try:
        return read_bytes(path).splitlines()
    except HairpinError:
        return []


def _read(path: Path) -> Iterator[RecordedBuild]:
    for line in _lines(path):
        with contextlib.suppress(ValueError, TypeError, RecursionError):
            document, programs, title, digests, variant, defines = json.loads(line)
            manifest = manifest_from(document)
            yield RecordedBuild(
                manifest, path.parents[1], programs, title, dict(digests), variant, dict(defines)
            )
