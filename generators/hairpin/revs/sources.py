"""From a file that the user names to a track compiled for Revs."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hairpin.revs.compiler import RevsTrack, survey_for_revs
from hairpin.track.engine.check import Survey, survey_file
from hairpin.track.importers import SUFFIXES
from hairpin.track.model import Track
from hairpin.track.problems import TrackError


def survey_revs_file(path: Path) -> tuple[Survey, RevsTrack | None]:
    """Check a track's TOML, or any circuit file that can be imported, against Revs' limits."""
    compiled = None

    def judge(track: Track) -> Survey:
        nonlocal compiled
        found, compiled = survey_for_revs(track)
        return found

    if path.suffix.lower() in SUFFIXES:
        from hairpin.track.importers.importer import import_track

        found = judge(import_track(path).track)
        found = replace(found, problems=[replace(each, file=path) for each in found.problems])
    else:
        found = survey_file(path, judge)
    return found, None if found.errors else compiled


def compile_file(path: Path, notify: Callable[[str], None]) -> RevsTrack:
    """Compile a file, passing on any adjustments and warnings, or raise TrackError."""
    found, compiled = survey_revs_file(path)
    if compiled is None:
        raise TrackError(found.errors)
    for notice in found.notices():
        notify(notice)
    return compiled
