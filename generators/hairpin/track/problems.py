"""What can be wrong with a track, gathered so that all of it is reported at once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hairpin.errors import HairpinError
from hairpin.toml import Place
from hairpin.track.model import Track


@dataclass(frozen=True)
class Problem:
    """One fault, with its remedy. A warning does not stop a build."""

    cause: str
    remedy: str
    file: Path | None = None
    line: int | None = None
    is_warning: bool = False

    @classmethod
    def at(
        cls, place: Place, *keys: str, cause: str, remedy: str, is_warning: bool = False
    ) -> "Problem":
        """A problem with the first of `keys` that a table has, or else with the table."""
        return cls(cause, remedy, place.file, place.line_of(*keys), is_warning)

    def __str__(self) -> str:
        return str(HairpinError(self.cause, file=self.file, line=self.line, remedy=self.remedy))


class TrackError(HairpinError):
    """One or more problems, which print a line each."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line or 0)
        first = self.problems[0]
        super().__init__(first.cause, file=first.file, line=first.line, remedy=first.remedy)

    def messages(self) -> list[str]:
        return [str(problem) for problem in self.problems]

    def __str__(self) -> str:
        return "\n".join(self.messages())


def transform_command(track: Track, options: str) -> str:
    """For a remedy: the command, in backquotes, that writes a changed copy of a track's file."""
    file = track.place.file or Path("TRACK.toml")
    source, copy = (
        name if re.fullmatch(r"[\w./:+-]+", name) else f'"{name}"'
        for name in (file.as_posix(), f"{file.stem}-2.toml")
    )
    return f"`hairpin track transform {source} {options} -o {copy}`"
