"""The one way to open a track that a user names: its TOML, a circuit file or a bundled name."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic

from hairpin.build.project import find_track
from hairpin.build.target import Compiled, Target
from hairpin.track.file.reader import load_track
from hairpin.track.importing import is_circuit_file
from hairpin.track.model import Track
from hairpin.track.problems import TrackError
from hairpin.track.survey import Survey, survey, survey_file

_Progress = Callable[[str], None]


@dataclass(frozen=True)
class OpenedTrack(Generic[Compiled]):
    """A track, checked and compiled for a target."""

    path: Path
    survey: Survey
    compiled: Compiled | None
    """None if the survey has errors."""
    import_notices: tuple[str, ...]
    """What importing it had to say, if it is a circuit file."""

    @property
    def notices(self) -> list[str]:
        """All that someone who uses a sound track should hear."""
        return [*self.import_notices, *self.survey.notices()]

    def sound(self, notify: Callable[[str], None] = lambda notice: None) -> Compiled:
        """Pass on the notices and return the compiled track, or raise TrackError."""
        if self.compiled is None:
            raise TrackError(self.survey.errors)
        for notice in self.notices:
            notify(notice)
        return self.compiled


def open_track(
    name: str | os.PathLike[str],
    target: type[Target[Compiled]],
    progress: _Progress = lambda step: None,
) -> OpenedTrack[Compiled]:
    """Find, read or import, check and compile a track. Mistakes in it go in the survey."""
    path = find_track(name)
    notices: tuple[str, ...] = ()
    if is_circuit_file(path):
        track, notices = _import(path, progress)
        found = survey(track)
    else:
        found = survey_file(path)
    found, compiled = target.compile(found)
    problems = [replace(problem, file=problem.file or path) for problem in found.problems]
    return OpenedTrack(path, replace(found, problems=problems), compiled, notices)


def read_track(
    name: str | os.PathLike[str], progress: _Progress = lambda step: None
) -> tuple[Track, tuple[str, ...]]:
    """A track as written or imported, neither closed nor checked, and the import's notices."""
    path = find_track(name)
    return _import(path, progress) if is_circuit_file(path) else (load_track(path), ())


def _import(path: Path, progress: _Progress) -> tuple[Track, tuple[str, ...]]:
    from hairpin.track.engine.compiler import find_problems
    from hairpin.track.importing.importer import import_track

    imported = import_track(
        path, progress=lambda done, total: progress(f"fitting {path.name}, {done / total:.0%}")
    )
    fit = (
        f"imported, {imported.deviation.rms:.2f} m RMS from the source; "
        "`hairpin track import` takes any option named below, and gives a track that you can edit"
    )
    # The importer warns of these too, but the survey will say them for the right target.
    checked = set(map(str, find_problems(imported.track)))
    said = (fit, *imported.notes, *(each for each in imported.warnings if each not in checked))
    return imported.track, tuple(f"{path}: {notice}" for notice in said)
