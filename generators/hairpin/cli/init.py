"""`hairpin init`."""

import argparse
from pathlib import Path

from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.scaffold import EXAMPLES, create_project

_EXAMPLES = """\
examples:
  hairpin init mygame                     the racer, with a track and a table of your own
  hairpin init mine --example blank       the smallest program that boots
  hairpin init mydemo --example plasma    a program that is not the racer
  hairpin init myshow --example picture   a packed PNG, a step and a BASIC loader
  hairpin init mygun --example turret     arctangent, distance and multiply, a line each
"""


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = _EXAMPLES
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if it is not there")
    parser.add_argument("--example", choices=EXAMPLES, default="game", help="default: game")
    add_force(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder
    paths = create_project(folder, arguments.example, force=arguments.force)
    print(console.paint(f"Started a project in {folder.resolve()}", "green"))
    for path in paths:
        print(f"  {path.relative_to(folder)}")
    print("In that folder, `hairpin build` makes the disc and `hairpin run` starts it.")
    return 0
