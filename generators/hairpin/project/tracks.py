"""Compiling a disc's tracks, each only when its file has changed."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from hairpin.project.cache import ContentCache
from hairpin.project.fingerprint import digest
from hairpin.track.engine.compiled import CompiledTrack
from hairpin.track.engine.compiler import compile_file, compile_track
from hairpin.track.importers import SUFFIXES


def compile_tracks(
    paths: Iterable[Path],
    build_folder: Path,
    notify: Callable[[str], None],
    progress: Callable[[str], None],
) -> list[CompiledTrack]:
    """Compile track files, importing any circuit files among them."""
    cache = ContentCache(build_folder, sources=())
    tracks = []
    for path in paths:
        progress(path.name)
        slot = f"track-{digest(os.fsencode(path)).hex()[:16]}"
        track, notices = cache.remember(slot, path, partial(_compile, path, progress), [path])
        for notice in notices:
            notify(notice)
        tracks.append(track)
    return tracks


def _compile(path: Path, progress: Callable[[str], None]) -> tuple[CompiledTrack, list[str]]:
    notices: list[str] = []
    if path.suffix.lower() not in SUFFIXES:
        return compile_file(path, notices.append), notices
    from hairpin.track.importers.importer import import_track

    imported = import_track(
        path, progress=lambda done, total: progress(f"fitting {path.name}, {done / total:.0%}")
    )
    fit = (
        f"imported, {imported.deviation.rms:.2f} m RMS from the source; "
        "`hairpin track import` gives a track that you can edit"
    )
    notices += (f"{path}: {notice}" for notice in (fit, *imported.notes, *imported.warnings))
    return compile_track(imported.track), notices
