"""Compiling a disc's tracks, each only when its file has changed."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from hairpin.project.cache import ContentCache
from hairpin.project.fingerprint import digest
from hairpin.project.opening import open_track
from hairpin.target import Compiled, Target


def compile_tracks(
    paths: Iterable[Path],
    target: type[Target[Compiled]],
    build_folder: Path,
    notify: Callable[[str], None],
    progress: Callable[[str], None],
) -> list[Compiled]:
    """Open each track for a target, and pass on its notices."""

    def compile_one(path: Path) -> tuple[Compiled, list[str]]:
        opened = open_track(path, target, progress)
        return opened.sound(), opened.notices

    cache = ContentCache(build_folder, sources=())
    tracks = []
    for path in paths:
        progress(path.name)
        slot = f"track-{target.name}-{digest(os.fsencode(path)).hex()[:16]}"
        track, notices = cache.remember(slot, path, partial(compile_one, path), [path])
        for notice in notices:
            notify(notice)
        tracks.append(track)
    return tracks
