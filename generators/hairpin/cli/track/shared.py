"""What the actions of `hairpin track` have in common."""

import argparse
from pathlib import Path
from typing import Any

from hairpin.cli import console
from hairpin.errors import UsageError
from hairpin.project.opening import OpenedTrack, open_track
from hairpin.project.targets import TARGETS
from hairpin.track.problems import Problem

TRACK_HELP = "a track's TOML, a circuit file (GPX, GeoJSON, KML, CSV) or a bundled name"


def examples(*commands: str) -> str:
    """The end of an action's help."""
    return "examples:\n" + "\n".join(f"  hairpin track {command}" for command in commands)


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")


def add_target(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--target",
        choices=("hairpin", "revs"),
        default="hairpin",
        help="the game to compile for (default: hairpin)",
    )


def open_named(name: str, target: str = "hairpin") -> OpenedTrack[Any]:
    """Open a track from the command line, showing the progress of any import."""
    with console.progress("Opening") as update:
        return open_track(name, TARGETS[target], update)


def output_path(named: Path | None, source: Path, suffix: str) -> Path:
    """Where to write something made from a track."""
    path = named or Path(source.stem + suffix)
    if path.suffix.lower() == ".toml" or path.resolve() == source.resolve():
        raise UsageError("that would overwrite a track", file=path, remedy=f"Name a {suffix} file.")
    return path


def print_problems(problems: list[Problem]) -> None:
    for problem in problems:
        (console.warn if problem.is_warning else console.error)(problem)
