"""`hairpin track`: make, check, draw and export tracks."""

import argparse
import importlib

from hairpin.cli.track.shared import examples

# Each action's summary, and its module here, which has a `configure(parser)` as a command does.
_ACTIONS = {
    "new": ("new", "write a commented track to start from"),
    "generate": ("generate", "invent a circuit from a seed"),
    "import": ("importing", "fit a track to a map, a drawing or a GPS log"),
    "edit": ("edit", "edit a track in your browser, with the driver's view"),
    "check": ("check", "list a track's problems, or its figures"),
    "show": ("show", "draw a track as PNG or SVG"),
    "view": ("view", "picture a place, or every corner, from the driver's seat"),
    "transform": ("transform", "reverse, mirror, scale, flatten or give hills to a track"),
    "export": ("export", "write the centre line as compiled, as CSV"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = examples(
        "new mine.toml",
        "generate --seed 7 -o seven.toml",
        "import lap.gpx -o lap.toml",
        "edit mine.toml",
        "check mine.toml",
        "show mine.toml -o mine.png",
    )
    commands = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, (module, summary) in _ACTIONS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        action = commands.add_parser(name, help=summary, description=description)
        importlib.import_module(f"{__name__}.{module}").configure(action)
