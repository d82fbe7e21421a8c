"""Checking a disc's tracks: that each closes, and is what its source compiles to."""

from collections.abc import Callable
from pathlib import Path

from hairpin.beeb.disc import Disc
from hairpin.build.record.manifest import Manifest
from hairpin.errors import HairpinError
from hairpin.game import track_layout
from hairpin.game.target import PACKED, GameTarget
from hairpin.game.track_checker import closure_fault, difference
from hairpin.tables.locate import Report


def check_tracks(disc: Disc, manifest: Manifest, root: Path | None, report: Report) -> Report:
    """`root` is the folder that the manifest's paths start from."""
    if not manifest.tracks:
        return report
    check: Callable[[bytes, Path | None], str | None] = revs_track_fault
    if manifest.target != "revs":
        if manifest.track_format != track_layout.format_name():
            is_packed = manifest.track_format == PACKED
            how = "packed" if is_packed else "laid out as in another release"
            why = f"they are {how}, so only their checksums were compared"
            return report.adding(unknown=[f"the tracks: {why}"])
        check = _game_track_fault
    matched = 0
    for record in manifest.tracks:
        source = root / record.source if root and record.source else None
        if source and not source.is_file():
            source = None
        matched += source is not None
        if (file := disc.find(record.file)) and (fault := check(file.data, source)):
            report = report.adding(problems=[f"in the track {record.file}, {fault}"])
    count = len(manifest.tracks)
    closes = "1 track closes" if count == 1 else f"{count} tracks close"
    matches = "1 matches its source" if matched == 1 else f"{matched} match their sources"
    return report.adding(
        checked=[f"{closes}, and {matches}" if matched else closes],
        unknown=["whether the tracks match their sources, which are not at hand"]
        * (matched < count),
    )


def _game_track_fault(data: bytes, source: Path | None) -> str | None:
    from hairpin.track.engine.compiled import SLOPE_SPAN, SLOPE_STEP

    values = track_layout.read_values(track_layout.layout_of(data), data)
    slope_step = SLOPE_STEP // track_layout.HEIGHT_DIVISOR
    if (fault := closure_fault(values, SLOPE_SPAN, slope_step)) or source is None:
        return fault
    from hairpin.game.track_data import track_values
    from hairpin.track.open import open_track

    fault = difference(values, track_values(open_track(source, GameTarget).sound().compiled))
    return fault and f"{fault} as {source.name} now gives"


def revs_track_fault(data: bytes, source: Path | None = None) -> str | None:
    """What is wrong with the road in a Revs track file of ours."""
    import numpy as np

    from hairpin.revs.layouts.decoder import decode

    try:
        road = decode(data).road
    except HairpinError as error:
        return error.cause
    if road.largest_gap:
        return "its lap does not close"
    if source is None:
        return None
    from hairpin.revs.target import RevsTarget
    from hairpin.track.open import open_track

    wanted = open_track(source, RevsTarget).sound().road
    is_same = road.sizes == wanted.sizes and np.array_equal(road.vectors, wanted.vectors)
    return None if is_same else f"the road is not what {source.name} now gives"
