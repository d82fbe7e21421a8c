"""Compiling a disc's tracks, each only when its file has changed."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from hairpin.build.cache import ContentCache
from hairpin.build.fingerprint import digest
from hairpin.build.target import Compiled, Target
from hairpin.track.open import open_track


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
