"""Building a project's disc. When nothing has changed, nothing heavy is imported."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hairpin.assembler.beebasm import find_beebasm
from hairpin.disc.model import SECTOR_BYTES, TRACK_SECTORS
from hairpin.errors import HairpinError
from hairpin.files import read_bytes, write_atomically
from hairpin.project.cache import ContentCache
from hairpin.project.contents import BuiltDisc, Contents
from hairpin.project.fingerprint import digest, file_digest
from hairpin.project.model import Project
from hairpin.project.tracing import known_reads
from hairpin.render.locations import ASM_FOLDER

SYMBOLS_FILE = "symbols.json"


def build_project(
    project: Project, progress: Callable[[str], None] = lambda step: None
) -> BuiltDisc:
    """Build a project and write its disc. A failure leaves the last good disc alone."""
    _check_output(project)
    cache = ContentCache(project.build_folder, _shared_sources(project))

    def compose() -> Contents:
        from hairpin.project.compose import compose_disc

        return compose_disc(project, cache, progress)

    key = replace(project, output=Path())
    contents = cache.remember(f"disc-{project.target.name}", key, compose, reads=project.data_files)
    previous = read_bytes(project.output) if project.output.is_file() else None
    image, notices = contents.image, list[str]()
    if previous is not None and previous != image:
        image, notices = project.target.carry_over(image, previous)
    if image != previous:
        write_atomically(project.output, image)
    values = {**contents.symbols, **contents.fractions}
    symbols = f"{json.dumps(values, indent=1, sort_keys=True)}\n".encode()
    if values and file_digest(project.build_folder / SYMBOLS_FILE) != digest(symbols):
        write_atomically(project.build_folder / SYMBOLS_FILE, symbols)
    written = replace(contents, image=image, notices=(*contents.notices, *notices))
    return BuiltDisc(**vars(written), path=project.output, changed=image != previous)


def _shared_sources(project: Project) -> list[Path]:
    """The files and folders that any program may depend on."""
    beebasm = None if project.assembler == "builtin" else find_beebasm()
    optional = (project.overrides, beebasm)
    return [
        ASM_FOLDER,
        *(Path(path) for path in optional if path),
        *project.tables,
        *known_reads(project.build_folder),
    ]


def _check_output(project: Project) -> None:
    output = project.output
    remedy = "Name an .ssd file."
    if output.is_dir():
        raise HairpinError("it is a folder", file=output, remedy=remedy)
    if output.suffix.lower() == ".dsd":
        raise HairpinError("the disc has only one side", file=output, remedy=remedy)
    if output.is_file() and output.suffix.lower() != ".ssd":
        size = output.stat().st_size
        if size % (TRACK_SECTORS * SECTOR_BYTES):
            raise HairpinError("it is there already, and is no disc", file=output, remedy=remedy)
