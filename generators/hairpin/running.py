"""Running what a build made: on its project's machine, and with its programs' names."""

import contextlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from hairpin.beeb.assembler.loadable import Loadable, programs_from_json
from hairpin.beeb.disc import DiscError
from hairpin.beeb.disc.images import read_image
from hairpin.beeb.disc.starting import is_code
from hairpin.beeb.emulator import boot as headless
from hairpin.beeb.emulator.machine import Machine
from hairpin.beeb.emulator.names import Names
from hairpin.beeb.emulator.setup import Setup, Source, several
from hairpin.beeb.symbol_files import PathName, symbols_from
from hairpin.build.contents import BuiltDisc
from hairpin.build.fingerprint import digest
from hairpin.build.project import PROJECT_FILE, Project
from hairpin.build.record.builds import RecordedBuild, builds_of, descriptions_of
from hairpin.build.toml_table import TomlTable
from hairpin.errors import HairpinError, UsageError
from hairpin.files import read_bytes
from hairpin.targets import load_project


def boot(
    disc: BuiltDisc | Source,
    model: str | None = None,
    *,
    roms: Iterable[Source] | Source = (),
    symbols: Mapping[str, int] | PathName | None = None,
    junk: bool = False,
    write_protect: bool = False,
    emulator: str = "jsbeeb",
) -> contextlib.AbstractContextManager[Machine]:
    """A `with` block round a machine that is starting a copy of a disc or a tape, or has a ROM.

    A build, or the path of its output, brings its names and its project's `model` and `roms`.
    `symbols` adds names, and may be the path of a VICE label file. `junk` fills free RAM with
    the same random bytes each time.
    """
    if emulator != "jsbeeb":
        raise UsageError(f"{emulator} cannot run headless", remedy="Use jsbeeb, the default.")
    programs: Mapping[str, Loadable]
    if isinstance(disc, BuiltDisc):
        fitted = (*disc.roms, *several(roms))
        setup = Setup.of(disc.image, model or disc.model, fitted, suffix=disc.path.suffix)
        programs = disc.programs
    elif isinstance(disc, bytes):
        setup, programs = Setup.of(disc, model, roms), {}
    else:
        setup, programs = setup_for(Path(disc), model, roms), programs_for(Path(disc))
    names = Names(programs, symbols_from(symbols or {}))
    return headless.boot(replace(setup, write_protect=write_protect), names=names, junk=junk)


def setup_for(path: Path, model: str | None = None, roms: Iterable[Source] | Source = ()) -> Setup:
    """A file in its machine, ready for jsbeeb."""
    return Setup.of(path, *machine_for(path, model, roms))


def machine_for(
    path: Path, model: str | None = None, roms: Iterable[Source] | Source = ()
) -> tuple[str | None, tuple[Source, ...]]:
    """A file's model and ROMs: its project's, with `model` in place of that and `roms` as well."""
    project = _project_of(path)
    if project is None:
        return model, tuple(several(roms))
    return model or project.model, (*project.roms, *several(roms))


def root_for(path: Path) -> Path:
    """The folder that the paths of an output's source files start from."""
    builds = builds_of(path)
    return builds[0].root if builds else Path()


def programs_for(path: Path) -> dict[str, Loadable]:
    """The programs of the build that wrote a file, the main one first; none for any other file."""
    builds = builds_of(path)
    programs: dict[str, Loadable] = {}
    if builds and _is_from(path, builds[0]):
        for description in descriptions_of(path, builds[0]):
            with contextlib.suppress(ValueError, LookupError, TypeError):
                programs |= programs_from_json(json.loads(description))
    return programs


def _is_from(path: Path, build: RecordedBuild) -> bool:
    """Playing may change a disc's data, but other code means that another disc was put here."""
    if digest(read_bytes(path)).hex() in build.digests.values():  # A ROM
        return True
    try:
        files = read_image(path).files.files
    except DiscError:
        return False
    built = {name.upper(): each for name, each in build.digests.items()}
    ours = [file for file in files if file.name.upper() in built]
    changed = [file for file in ours if digest(file.data).hex() != built[file.name.upper()]]
    return len(changed) < len(ours) and not any(map(is_code, changed))


def _project_of(path: Path) -> Project | None:
    """The project that built a file, or else the one here if the file is its output.

    It is read afresh, so that a change of `model` or `roms` needs no build.
    """
    builds = builds_of(path)
    root = builds[0].root if builds else Path()
    if not (root / PROJECT_FILE).is_file():
        return None
    try:
        variants = TomlTable.read(root / PROJECT_FILE).table("variant").values
        projects = [load_project(root, variant) for variant in (None, *variants)]
    except HairpinError:
        if builds:
            raise
        return None
    makers = (project for project in projects if project.output.resolve() == path.resolve())
    return next(makers, projects[0] if builds else None)
