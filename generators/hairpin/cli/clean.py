"""`hairpin clean`."""

import argparse
from pathlib import Path

from hairpin.build.folder import BuildFolder
from hairpin.build.shelf import Shelf
from hairpin.targets import load_project


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = (
        "Discs stay, as do the records of their builds and any file that Hairpin did not write.\n\n"
        "examples:\n  hairpin clean"
    )
    add = parser.add_argument
    add("--project", type=Path, default=Path(), metavar="DIR", help="default: this folder")
    add("--variant", metavar="NAME", help="one that has a build folder of its own")
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    folder, count = BuildFolder(load_project(arguments.project, arguments.variant).build_folder), 0
    if folder.path.is_dir():
        with folder.turn():
            Shelf(folder).recover()
            count = folder.clean()
            folder.shorten_list()
    print(f"Deleted {count} {'file' if count == 1 else 'files'} from {folder.path}")
    return 0
