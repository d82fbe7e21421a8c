"""What the actions of `hairpin track` have in common."""

import argparse
from pathlib import Path
from typing import Any

from hairpin.cli import console
from hairpin.outputs.rule import Kind, Output
from hairpin.targets import TRACK_TARGETS
from hairpin.track.importing import FORMATS
from hairpin.track.open import OpenedTrack, open_track
from hairpin.track.problems import Problem

TRACK_HELP = f"a track's TOML, a bundled name, or a circuit file: {FORMATS}"


def examples(*commands: str) -> str:
    """The end of an action's help."""
    return "examples:\n" + "\n".join(f"  hairpin track {command}" for command in commands)


def add_target(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--target",
        choices=TRACK_TARGETS,
        default="hairpin",
        help="the game to compile for (default: hairpin)",
    )


def open_named(name: str, target: str = "hairpin") -> OpenedTrack[Any]:
    """Open a track from the command line, showing the progress of any import."""
    with console.progress("Opening") as update:
        return open_track(name, TRACK_TARGETS[target](), update)


def output_from(
    opened: OpenedTrack[Any], arguments: argparse.Namespace, kind: Kind, suffix: str
) -> Output:
    """Where to write something made from a track: `-o`, or else the track's name and `suffix`."""
    path = arguments.output or Path(opened.path.stem + suffix)
    sources = [opened.path]
    if (track := opened.survey.track) and track.source:  # The drawing or log behind it
        sources.append(opened.path.parent / track.source.file)
    return Output(path, kind, arguments.force, sources)


def print_problems(problems: list[Problem]) -> None:
    for problem in problems:
        (console.warn if problem.is_warning else console.error)(problem)
