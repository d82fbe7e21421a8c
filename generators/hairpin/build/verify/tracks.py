"""Checking a disc's tracks: that each closes, and is what its source compiles to."""

from collections.abc import Callable
from pathlib import Path

from hairpin.build.verify.subject import Recorded
from hairpin.tables.locate import Report


def check_tracks(
    built: Recorded, report: Report, fault_in: Callable[[bytes, Path | None], str | None]
) -> Report:
    """`fault_in` is a target's. It is given a track's bytes, and its source if that is at hand."""
    tracks, matched = built.manifest.tracks, 0
    if not tracks:
        return report
    for record in tracks:
        source = built.root / record.source if built.root and record.source else None
        if source and not source.is_file():
            source = None
        matched += source is not None
        if (file := built.disc.find(record.file)) and (fault := fault_in(file.data, source)):
            report = report.adding(problems=[f"in the track {record.file}, {fault}"])
    closes = "1 track closes" if len(tracks) == 1 else f"{len(tracks)} tracks close"
    matches = "1 matches its source" if matched == 1 else f"{matched} match their sources"
    return report.adding(
        checked=[f"{closes}, and {matches}" if matched else closes],
        unknown=["whether the tracks match their sources, which are not at hand"]
        * (matched < len(tracks)),
    )
