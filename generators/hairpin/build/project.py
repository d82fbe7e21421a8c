"""A project: everything that decides what goes on one disc."""

import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any

from hairpin.beeb.assembler.interface import Defines
from hairpin.beeb.disc import BootOption
from hairpin.beeb.disc.model import is_dfs_name
from hairpin.beeb.disc.writer import check_title
from hairpin.build.defines import checked_define
from hairpin.build.folder import SAVED_FOLDER
from hairpin.build.target import Target, Targets, TrackSource, all_options
from hairpin.errors import HairpinError
from hairpin.locations import bundled_tracks

PROJECT_FILE = "hairpin.toml"

HAIRPIN = (sys.executable, "-P", "-m", "hairpin")
"""The command, for a build in a process of its own."""

DISC_TRACKS = (40, 80)


@dataclass(frozen=True)
class ExtraFile:
    """A file that is copied onto the disc as it is. What is None comes from its `.inf`, if any."""

    path: Path
    name: str | None = None
    load: int | None = None
    exec: int | None = None
    locked: bool | None = None


@dataclass(frozen=True)
class ProgramSource:
    """One run of the assembler."""

    entry: str
    name: str
    """Of its folder in `build/`. No two programs share one."""
    save_as: str
    """The name for a SAVE that gives none."""
    defines: Defines
    """On top of the project's."""
    line: int | None = None

    def is_called(self, name: str) -> bool:
        return name.removesuffix(".j2") in (self.entry.removesuffix(".j2"), self.name, self.save_as)


@dataclass(frozen=True)
class Step:
    """A command. Its paths start from the project's folder."""

    run: tuple[str, ...]
    inputs: tuple[str, ...]
    """Files, folders and glob patterns."""
    outputs: tuple[str, ...]
    line: int | None = None

    @property
    def arguments(self) -> list[str]:
        """What in the command may name a file: each word, and the value in `--name=value`."""
        return [*self.run, *filter(None, (word.partition("=")[2] for word in self.run))]


@dataclass(frozen=True)
class Project:
    """As `hairpin.toml` and the command line have it."""

    target: Target[Any]
    title: str = Target.default_title
    output: Path = Target.default_output
    is_output_named: bool = False
    """Whether the command line chose it. Then to replace a stranger's file takes `--force`."""
    tracks: tuple[TrackSource, ...] = ()
    """Track or circuit files, in order. With none, the target chooses."""
    tables: tuple[Path, ...] = ()
    """Python files that define custom tables."""
    python: tuple[Path, ...] = ()
    """Python files whose public names every template has."""
    programs: tuple[ProgramSource, ...] = ()
    steps: tuple[Step, ...] = ()
    defines: Defines = field(default_factory=dict)
    omit: tuple[str, ...] = ()
    """Patterns for the saved files that stay off the disc."""
    lock: tuple[str, ...] = ()
    second_side: tuple[str, ...] = ()
    boot: str | None = None
    """The file that SHIFT+BREAK runs."""
    boot_option: BootOption | None = None
    files: tuple[ExtraFile, ...] = ()
    order: tuple[str, ...] = ()
    """Patterns for the files that come first on the disc."""
    cycle: int = 0
    """The catalogue's cycle number, as its byte holds it."""
    model: str | None = None
    """The machine to run the disc on."""
    roms: tuple[Path, ...] = ()
    disc_tracks: int = 80
    assembler: str = "auto"
    build_folder: Path = Path("build")
    overrides: Path | None = None
    """The project's own `asm/` folder."""
    file: Path | None = None
    """The `hairpin.toml` that it was read from."""
    variant: str | None = None
    given_defines: Defines = field(default_factory=dict)
    """Those of `defines` that came from the command line."""
    idle_options: tuple[str, ...] = ()
    """Options that were set, but belong to another target."""

    def __post_init__(self) -> None:
        check_title(self.title)

    def with_options(self, options: Mapping[str, object], targets: Targets) -> "Project":
        """The same project with some of any target's options changed."""
        known = self.target.options()
        for name in options:
            if name not in known and name not in all_options(targets):
                remedy = f"Use one of {', '.join(all_options(targets))}."
                raise HairpinError(f"no option is called {name!r}", remedy=remedy)
        idle = (name for name, value in options.items() if value and name not in known)
        return replace(
            self,
            target=replace(self.target, **{n: v for n, v in options.items() if n in known}),
            idle_options=(*self.idle_options, *idle),
        )

    def with_defines(self, defines: Defines) -> "Project":
        """The same project with symbols that win over any in `hairpin.toml`."""
        checked = {name: checked_define(name, value) for name, value in defines.items()}
        return replace(
            self,
            defines={**self.defines, **checked},
            given_defines={**self.given_defines, **checked},
            programs=tuple(replace(p, defines={**p.defines, **checked}) for p in self.programs),
        )

    @property
    def folder(self) -> Path:
        return self.build_folder.parent

    @property
    def saved_prefix(self) -> str:
        """How the path of each file that a program saves begins, from the project's folder."""
        return f"{self.build_folder.name}/{SAVED_FOLDER}"

    def is_host_path(self, name: str) -> bool:
        """Whether a program that saves this name means a path on the host, not a DFS file."""
        paths = (each for each in self.omit if "/" in each or "." in each or not is_dfs_name(each))
        return not is_dfs_name(name) and is_listed(name, paths)

    @property
    def is_tape(self) -> bool:
        """A tape has other files than a disc. All other outputs differ only in encoding."""
        return self.output.suffix.lower() == ".uef"

    @property
    def scripts(self) -> tuple[Path, ...]:
        """All of its own Python, in the order in which it runs."""
        return tuple(dict.fromkeys((*self.tables, *self.python)))

    @cached_property
    def step_outputs(self) -> dict[str, Step]:
        """The step that makes each file."""
        return {name: step for step in self.steps for name in step.outputs}

    def program(self, name: str) -> ProgramSource:
        """The one of its programs that a template means by a name."""
        sources = [each for each in self.programs if each.is_called(name)]
        if len(sources) != 1:
            known = ", ".join(each.entry for each in self.programs)
            cause = f"{'more than one' if sources else 'none'} of the `programs` is {name}"
            raise HairpinError(cause, remedy=f"Name one of {known}, or give its `save_as`.")
        return sources[0]

    def outputs_of(self, step: Step) -> list[Path]:
        return [self.folder / name for name in step.outputs]

    @property
    def chosen_tracks(self) -> tuple[TrackSource, ...]:
        """The tracks to compile."""
        return tuple(self.target.choose_tracks(self.tracks))

    @property
    def data_files(self) -> tuple[Path, ...]:
        """The tracks, the extra files and the files that steps and the target read."""
        return (
            *(path for track in self.chosen_tracks for path in track.files),
            *(file.path for file in self.files),
            *(self.folder / name for step in self.steps for name in step.inputs),
            *self.target.sources,
        )


def is_listed(name: str, patterns: Iterable[str]) -> bool:
    """Whether a file's name matches any of some patterns, in either case."""
    name = name.upper().removeprefix("$.")
    wanted = (pattern.upper().removeprefix("$.") for pattern in patterns)
    return any(name == pattern or fnmatchcase(name, pattern) for pattern in wanted)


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
