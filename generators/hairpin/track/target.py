"""What the targets that compile tracks have in common. It imports nothing heavy until asked."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hairpin.build.target import Compiled, Target, TrackSource
from hairpin.errors import Caution

if TYPE_CHECKING:
    from hairpin.track.survey import Survey


@dataclass(frozen=True)
class TrackTarget(Target[Compiled]):
    """A target that opens track files and circuit files."""

    @staticmethod
    @abstractmethod
    def compile(found: "Survey") -> "tuple[Survey, Compiled | None]":
        """Compile a surveyed track, adding this target's problems. None if there is an error."""

    @classmethod
    def open_track(
        cls, source: TrackSource, progress: Callable[[str], None]
    ) -> tuple[Compiled, list[str]]:
        from hairpin.track.open import open_track

        opened = open_track(source, cls, progress)
        compiled, notices = opened.sound(), opened.notices
        if opened.survey.track and opened.survey.track.is_from_revs:
            cause = "it came out of Revs, whose circuits are copyright, so do not share this disc"
            notices.append(Caution(f"{opened.path}: {cause}"))
        return compiled, notices
