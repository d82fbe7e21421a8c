"""The `hairpin` command. Only the module of the command that was asked for is imported."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from hairpin.errors import HairpinError

# Each has a module of that name beside this one, whose `configure(parser)` adds the arguments
# and sets the default `run`: a function from the parsed arguments to an exit code.
COMMANDS = {
    "build": "build a bootable disc from tracks",
    "run": "open a disc in an emulator",
    "track": "make, check, draw and export tracks",
    "tables": "list, plot, write and verify tables",
    "revs": "put new tracks on your own copy of Revs",
    "asm": "assemble beebasm source",
    "disasm": "disassemble a binary",
    "disc": "list or extract a disc image's files",
    "bench": "measure routines, frame rate and build time",
    "init": "start a project of your own",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="hairpin")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if words[:1] == [name]:
            importlib.import_module(f"hairpin.cli.{name}").configure(command)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments))
    except HairpinError as error:
        print(f"error: {error}", file=sys.stderr)
        return error.exit_code
