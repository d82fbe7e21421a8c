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
    cache: ContentCache,
    progress: Callable[[str], None],
) -> list[Compiled]:
    """Open each track for a target, and pass on its notices."""

    def compile_one(path: Path) -> Compiled:
        return open_track(path, target, progress).sound(cache.notify)

    tracks = []
    for path in paths:
        progress(path.name)
        slot = f"track-{target.name}-{digest(os.fsencode(path)).hex()[:16]}"
        tracks.append(cache.remember(slot, path, partial(compile_one, path), [path], alone=True))
    return tracks
