"""The one way to open a track: its TOML as a file or as text, a circuit file or a bundled name."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic

from hairpin.build.project import find_track
from hairpin.build.target import Compiled, TrackSource
from hairpin.errors import Caution, HairpinError
from hairpin.track.file.reader import load_track, parse_track
from hairpin.track.importing import is_circuit_file
from hairpin.track.model import Track
from hairpin.track.problems import TrackError
from hairpin.track.survey import Survey, survey, survey_data, survey_file
from hairpin.track.target import TrackTarget

_Name = str | os.PathLike[str] | TrackSource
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
    name: _Name,
    target: type[TrackTarget[Compiled]],
    progress: _Progress = lambda step: None,
) -> OpenedTrack[Compiled]:
    """Find, read or import, check and compile a track. Mistakes in it go in the survey."""
    source = _source(name)
    path = source.path
    notices: tuple[str, ...] = ()
    if _is_imported(source):
        track, notices = _import(source, progress)
        found = survey(track)
    else:
        found = survey_file(path) if source.text is None else survey_data(source.text, path)
    found, compiled = target.compile(found)
    problems = [replace(problem, file=problem.file or path) for problem in found.problems]
    return OpenedTrack(path, replace(found, problems=problems), compiled, notices)


def read_track(
    name: _Name, progress: _Progress = lambda step: None
) -> tuple[Track, tuple[str, ...]]:
    """A track as written or imported, neither closed nor checked, and the import's notices."""
    source = _source(name)
    if _is_imported(source):
        return _import(source, progress)
    path = source.path
    return load_track(path) if source.text is None else parse_track(source.text, path), ()


def _source(name: _Name) -> TrackSource:
    return name if isinstance(name, TrackSource) else TrackSource(find_track(name))


def _is_imported(source: TrackSource) -> bool:
    is_circuit = source.text is None and is_circuit_file(source.path)
    if source.answers and not is_circuit:
        cause = f"`{next(iter(source.answers))}` is for importing, and this is a track already"
        raise HairpinError(cause, file=source.path, remedy="List it in `tracks` by name alone.")
    return is_circuit


def _import(source: TrackSource, progress: _Progress) -> tuple[Track, tuple[str, ...]]:
    from hairpin.track.engine.compiler import find_problems
    from hairpin.track.importing.importer import import_track
    from hairpin.track.importing.options import as_keys, options_from
    from hairpin.track.importing.questions import QuestionError

    path = source.path
    try:
        imported = import_track(
            path,
            options_from(source.answers, source.folder or Path()) if source.answers else None,
            lambda done, total: progress(f"fitting {path.name}, {done / total:.0%}"),
        )
    except HairpinError as error:
        error.file = error.file or path
        if isinstance(error, QuestionError) and source.folder:
            error.spell = as_keys
            error.remedy = f'{error.prompt} Answer in `tracks`, as {{ source = "...", KEY = ... }}.'
        raise
    notices = [f"{path}: {notice}" for notice in (imported.summary, *imported.notes)]
    # The importer warns of these too, but the survey will say them for the right target.
    checked = set(map(str, find_problems(imported.track)))
    notices += [Caution(f"{path}: {each}") for each in imported.warnings if each not in checked]
    if any(" --" in notice for notice in notices):
        taker = "its entry in `tracks`, as keys" if source.folder else "`hairpin track import`"
        notices.append(f"{path}: the options named here are for {taker}")
    return imported.track, tuple(notices)
