"""Reading a Revs track file of ours back from a disc."""

from pathlib import Path

import numpy as np

from hairpin.errors import HairpinError
from hairpin.revs.layouts.decoder import decode
from hairpin.revs.target import RevsTarget
from hairpin.track.open import open_track


def track_fault(data: bytes, source: Path | None) -> str | None:
    """What is wrong with its road: it must close, and be what its source compiles to."""
    try:
        road = decode(data).road
    except HairpinError as error:
        return error.cause
    if road.largest_gap:
        return "its lap does not close"
    if source is None:
        return None
    wanted = open_track(source, RevsTarget).sound().road
    is_same = road.sizes == wanted.sizes and np.array_equal(road.vectors, wanted.vectors)
    return None if is_same else f"the road is not what {source.name} now gives"
