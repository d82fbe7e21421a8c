"""Building a project's disc. When nothing has changed, nothing heavy is imported."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hairpin.build.cache import ContentCache
from hairpin.build.contents import BuiltDisc, Contents
from hairpin.build.fingerprint import digest, file_digest
from hairpin.build.project import Project
from hairpin.build.record.manifest import MANIFEST_FILE, TRACKS_FOLDER, path_from
from hairpin.build.write import RAW_SUFFIXES, check_output, deliver
from hairpin.files import write_atomically
from hairpin.locations import ASM_FOLDER

SYMBOLS_FILE = "symbols.json"


def build_project(
    project: Project, progress: Callable[[str], None] = lambda step: None, *, force: bool = False
) -> BuiltDisc:
    """Build a project and write its disc. A failure leaves the last good disc alone."""
    check_output(project, force=force)
    sources = [ASM_FOLDER, *filter(None, [project.overrides]), *project.beebasm, *project.scripts]
    context = (project.assembler, project.defines, project.python)
    cache = ContentCache(project.build_folder, sources, context)

    def compose() -> Contents:
        from hairpin.build.compose import compose_disc

        contents = compose_disc(project, cache, progress, force=force)
        if project.chosen_tracks:
            cache.remove_leftovers(project.build_folder / TRACKS_FOLDER)
        return contents

    key = replace(project, output=Path())
    try:
        contents = cache.remember(f"disc-{project.target.name}", key, compose, project.data_files)
    finally:
        if project.file:
            cache.save_watch_list()
    image, notices, changed = deliver(project, contents, force=force)
    values = {**contents.symbols, **contents.fractions}
    if values:
        symbols = f"{json.dumps(values, indent=1, sort_keys=True)}\n".encode()
        _update(project.build_folder / SYMBOLS_FILE, symbols)
    manifest = contents.manifest
    if project.output.suffix.lower() in RAW_SUFFIXES:
        manifest = manifest.for_raw_file(image)
    manifest = manifest._replace(output=path_from(project.build_folder.parent, project.output))
    _update(project.build_folder / MANIFEST_FILE, manifest.to_json())
    written = replace(contents, image=image, notices=(*contents.notices, *notices))
    return BuiltDisc(
        **vars(written),
        path=project.output,
        changed=changed,
        model=project.model,
        roms=project.roms,
    )


def _update(path: Path, data: bytes) -> None:
    if file_digest(path) != digest(data):
        write_atomically(path, data)
