"""`hairpin track new`."""

import argparse
from pathlib import Path

from hairpin.cli.options import add_force
from hairpin.cli.track.shared import (
    examples,
)
from hairpin.errors import UsageError
from hairpin.outputs.kinds import NEW_TRACK
from hairpin.outputs.rule import Output
from hairpin.track.file.starter import starter_text


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    parser.add_argument("file", type=Path, metavar="FILE", help="the TOML file to write")
    parser.add_argument("--name", help="the circuit's name (default: from the file's)")
    add_force(parser)
    parser.epilog = examples("new mine.toml", 'new park.toml --name "Crystal Palace"')
    parser.set_defaults(run=_new)


def title_for(path: Path) -> str:
    """A new circuit's name, from its file's."""
    words = path.stem.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


def _new(arguments: argparse.Namespace) -> int:
    if not arguments.file.name:
        raise UsageError("that is a folder", file=arguments.file, remedy="Name a .toml file.")
    path = arguments.file if arguments.file.suffix else Path(f"{arguments.file}.toml")
    name = arguments.name or title_for(path)
    Output(path, NEW_TRACK, arguments.force).write(starter_text(name).encode(errors="replace"))
    print(f"Wrote {path}. Edit it, and see it with `hairpin track show`.")
    return 0
