"""Short ways from a track to what it compiles to."""

import tempfile
from pathlib import Path

from hairpin import compile_track, load_track
from hairpin.build.settings import BuildSettings
from hairpin.game.track_source import build_track
from hairpin.revs.compiler import compile_survey_for_revs
from hairpin.track.problems import TrackError
from hairpin.track.survey import survey


def compile_file(path):
    return compile_track(load_track(path))


def compile_for_revs(track):
    found, compiled = compile_survey_for_revs(survey(track))
    if compiled is None:
        raise TrackError(found.errors)
    return compiled


def track_bytes(track):
    """The game's track file alone, for loading straight into a machine at TRACK_START."""
    with tempfile.TemporaryDirectory(prefix="hairpin-") as scratch:
        program = build_track(track, "track", "TRACK", BuildSettings(Path(scratch), "builtin"))
    return program.files["TRACK"].data
