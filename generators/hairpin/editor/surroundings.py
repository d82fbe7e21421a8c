"""The kerbs, and what stands beside the road, as the game will have them."""

import contextlib
from collections.abc import Iterator, Sequence
from itertools import groupby

from hairpin.editor.preview import project_art
from hairpin.editor.request import Answer
from hairpin.errors import HairpinError
from hairpin.game.roadside import roadside_by_segment, scenery_for
from hairpin.track.engine.compiler import Compilation


def surroundings(compilation: Compilation) -> Answer:
    """Runs of one kind on one side, -1 for the left, with their distances round the lap."""
    track, course = compilation.compiled, compilation.road.course
    rows: list[tuple[int, Sequence[str]]] = [
        (side, ["kerb" if has_kerb else "none" for has_kerb in kerbs])
        for side, kerbs in ((-1, track.left_kerbs), (1, track.right_kerbs))
    ]
    with contextlib.suppress(HairpinError):  # The driver's view says what is wrong with its scenery
        left, right = roadside_by_segment(track, scenery_for(track, project_art()))
        rows += [(-1, left), (1, right)]
    step = course.length / track.length
    return {
        "beside": [
            {"kind": kind, "side": side, "start": course.start_line + first * step}
            | {"length": count * step}
            for side, kinds in rows
            for kind, first, count in _runs(kinds)
            if kind != "none"
        ]
    }


def _runs(kinds: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    first = 0
    for kind, run in groupby(kinds):
        count = len(list(run))
        yield kind, first, count
        first += count
