"""A project: everything that decides what goes on one disc."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from hairpin.disc.writer import check_title
from hairpin.errors import HairpinError
from hairpin.render.locations import bundled_tracks

PROJECT_FILE = "hairpin.toml"

HAIRPIN = (sys.executable, "-P", "-m", "hairpin")
"""The command, for a build in a process of its own."""

PROJECTIONS = ("fast", "classic")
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

    title: str = "HAIRPIN"
    output: Path = Path("ssd", "hairpin.ssd")
    tracks: tuple[Path, ...] = ()
    """Track or circuit files, in order. With none, the game has the bundled circuits."""
    tables: tuple[Path, ...] = ()
    """Python files that define custom tables."""
    programs: tuple[str, ...] = ()
    """Entry files under `asm/`. Whatever they save goes on the disc."""
    boot: str | None = None
    """The file that SHIFT+BREAK runs. If there is one, the disc does not hold the game."""
    files: tuple[ExtraFile, ...] = ()
    projection: str = "fast"
    demo: bool = False
    disc_tracks: int = 80
    assembler: str = "auto"
    build_folder: Path = Path("build")
    overrides: Path | None = None
    """The project's own `asm/` folder."""
    file: Path | None = None
    """The `hairpin.toml` that it was read from."""

    def __post_init__(self) -> None:
        check_title(self.title)
        if self.projection not in PROJECTIONS:
            remedy = f"Use {' or '.join(PROJECTIONS)}."
            raise HairpinError(f"no projection is called {self.projection!r}", remedy=remedy)

    @property
    def track_files(self) -> tuple[Path, ...]:
        """The tracks to compile."""
        return self.tracks or (() if self.boot else tuple(bundled_tracks()))

    @property
    def data_files(self) -> tuple[Path, ...]:
        """The tracks and extra files."""
        return (*self.track_files, *(file.path for file in self.files))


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
