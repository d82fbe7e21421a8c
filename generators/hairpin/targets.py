"""The targets that there are, and projects that can name any of them.

Each is imported only when it is asked for, so a project with no tracks loads none of the game.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hairpin.build.config import read_project
from hairpin.build.own import OwnTarget
from hairpin.build.project import Project
from hairpin.build.target import Target, TrackSource

if TYPE_CHECKING:
    from hairpin.track.target import TrackTarget


def _game() -> "type[TrackTarget[Any]]":
    from hairpin.game.target import GameTarget

    return GameTarget


def _revs() -> "type[TrackTarget[Any]]":
    from hairpin.revs.target import RevsTarget

    return RevsTarget


TRACK_TARGETS = {"hairpin": _game, "revs": _revs}
"""How to get each target that compiles tracks in a way of its own."""


@dataclass(frozen=True)
class _OwnWithTracks(OwnTarget):
    """Any tracks are compiled for our engine, for the project's templates to use."""

    @classmethod
    def open_track(
        cls, source: TrackSource, progress: Callable[[str], None]
    ) -> tuple[Any, list[str]]:
        return _game().open_track(source, progress)

    @staticmethod
    def for_templates(track: Any) -> Any:
        return _game().for_templates(track)


class _Targets(Mapping[str, type[Target[Any]]]):
    def __getitem__(self, name: str) -> type[Target[Any]]:
        return _OwnWithTracks if name == OwnTarget.name else TRACK_TARGETS[name]()

    def __iter__(self) -> Iterator[str]:
        return iter((*TRACK_TARGETS, OwnTarget.name))

    def __len__(self) -> int:
        return len(TRACK_TARGETS) + 1


TARGETS = _Targets()
"""By name. The first is the default."""


def load_project(folder: Path = Path(), variant: str | None = None) -> Project:
    """The project in a folder, or the bundled disc if it has no `hairpin.toml`."""
    return read_project(folder, TARGETS, variant)
