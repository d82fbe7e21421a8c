"""A project: everything that decides what goes on one disc."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hairpin.disc.writer import check_title
from hairpin.errors import HairpinError
from hairpin.game.target import GameTarget
from hairpin.project.targets import OPTIONS
from hairpin.render.locations import bundled_tracks
from hairpin.target import Target

PROJECT_FILE = "hairpin.toml"

HAIRPIN = (sys.executable, "-P", "-m", "hairpin")
"""The command, for a build in a process of its own."""

DISC_TRACKS = (40, 80)


@dataclass(frozen=True)
class ExtraFile:
    """A file that is copied onto the disc as it is."""

    path: Path
    name: str
    load: int
    exec: int


@dataclass(frozen=True)
class Project:
    """With no arguments, this is the bundled disc."""

    target: Target[Any] = field(default_factory=GameTarget)
    title: str = GameTarget.default_title
    output: Path = GameTarget.default_output
    tracks: tuple[Path, ...] = ()
    """Track or circuit files, in order. With none, the target chooses."""
    tables: tuple[Path, ...] = ()
    """Python files that define custom tables."""
    programs: tuple[str, ...] = ()
    """Entry files under `asm/`. Whatever they save goes on the disc."""
    boot: str | None = None
    """The file that SHIFT+BREAK runs."""
    files: tuple[ExtraFile, ...] = ()
    disc_tracks: int = 80
    assembler: str = "auto"
    build_folder: Path = Path("build")
    overrides: Path | None = None
    """The project's own `asm/` folder."""
    file: Path | None = None
    """The `hairpin.toml` that it was read from."""
    idle_options: tuple[str, ...] = ()
    """Options that were set, but belong to another target."""

    def __post_init__(self) -> None:
        check_title(self.title)

    def with_options(self, options: Mapping[str, object]) -> "Project":
        """The same project with some of any target's options changed."""
        if unknown := [name for name in options if name not in OPTIONS]:
            remedy = f"Use one of {', '.join(OPTIONS)}."
            raise HairpinError(f"no option is called {unknown[0]!r}", remedy=remedy)
        known = self.target.options()
        idle = (name for name, value in options.items() if value and name not in known)
        return replace(
            self,
            target=replace(self.target, **{n: v for n, v in options.items() if n in known}),
            idle_options=(*self.idle_options, *idle),
        )

    @property
    def track_files(self) -> tuple[Path, ...]:
        """The tracks to compile."""
        return tuple(self.target.choose_tracks(self.tracks))

    @property
    def data_files(self) -> tuple[Path, ...]:
        """The tracks, the extra files and the files that the target reads."""
        return (*self.track_files, *(file.path for file in self.files), *self.target.sources)


def find_track(name: str | os.PathLike[str], folder: Path = Path()) -> Path:
    """The track or circuit file of that name in `folder`, or else the bundled circuit."""
    path = folder / name
    if path.is_file():
        return path
    bundled = {track.stem: track for track in bundled_tracks()}
    if (track := bundled.get(str(name).lower())) is not None:
        return track
    raise HairpinError(
        f"{path} is a folder, not a track" if path.is_dir() else f"there is no track {path}",
        remedy=f"Give a track file, a circuit file or one of {', '.join(bundled)}.",
    )
