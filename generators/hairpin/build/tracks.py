"""Compiling a disc's tracks, each only when its file has changed."""

import os
from collections.abc import Callable, Iterable
from functools import partial

from hairpin.build.cache import ContentCache
from hairpin.build.fingerprint import digest
from hairpin.build.target import Compiled, Target, TrackSource


def compile_tracks(
    sources: Iterable[TrackSource],
    target: type[Target[Compiled]],
    cache: ContentCache,
    progress: Callable[[str], None],
) -> list[Compiled]:
    """Open each track for a target, and pass on its notices."""

    def compile_one(source: TrackSource) -> Compiled:
        track, notices = target.open_track(source, progress)
        for notice in notices:
            cache.notify(notice)
        return track

    tracks = []
    for source in sources:
        path = source.path
        progress(path.name)
        slot = f"track-{target.name}-{digest(os.fsencode(path)).hex()[:16]}"
        tracks.append(
            cache.remember(slot, source, partial(compile_one, source), source.files, alone=True)
        )
    return tracks
