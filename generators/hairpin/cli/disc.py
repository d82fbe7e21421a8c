"""`hairpin disc`: list or extract the files of a disc's image or a tape."""

import argparse
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from hairpin.beeb.disc import DiscFile
from hairpin.beeb.disc.extract import DRIVES, extract
from hairpin.beeb.disc.images import Image, Kind, read_image
from hairpin.beeb.disc.model import Side
from hairpin.cli import console
from hairpin.cli.options import add_force
from hairpin.text import printable

_EXAMPLES = """\
examples:
  hairpin disc list ssd/hairpin.ssd
  hairpin disc list games.dsd --json
  hairpin disc list game.uef
  hairpin disc extract ssd/hairpin.ssd -o files
  hairpin disc extract game.ssd '!BOOT' GAME
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="show the catalogue", epilog=_EXAMPLES)
    copying = actions.add_parser(
        "extract", help="copy files out, with .inf files", epilog=_EXAMPLES
    )
    for action in (listing, copying):
        action.add_argument("image", type=Path, metavar="IMAGE", help="DFS, ADFS or a UEF tape")
        action.add_argument("--json", action="store_true", help="report as JSON")
    copying.add_argument(
        "names", nargs="*", metavar="NAME", help="the files to take (default: all)"
    )
    copying.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FOLDER",
        help="default: a folder named after the image",
    )
    add_force(copying)
    listing.set_defaults(run=_list)
    copying.set_defaults(run=_extract)


def _list(arguments: argparse.Namespace) -> int:
    image = read_image(arguments.image)
    sides = list(zip(DRIVES, image.sides, strict=False))
    if arguments.json:
        console.print_json({"kind": image.kind, "sides": [_side_report(*each) for each in sides]})
    else:
        for drive, side in sides:
            _print_side(image.kind, drive, side)
    _warn(image, image.files.files)
    return 0


def _extract(arguments: argparse.Namespace) -> int:
    path: Path = arguments.image
    folder = arguments.output or Path(path.stem if path.suffix else f"{path.name}-files")
    image = read_image(path)
    sides = [side.disc for side in image.sides]
    written = extract(sides, folder, names=arguments.names, force=arguments.force, sources=[path])
    if arguments.json:
        console.print_json([{**_file_report(file), "path": path} for file, path in written])
    else:
        print(f"Wrote {len(written)} {'file' if len(written) == 1 else 'files'} to {folder}")
    _warn(image, [file for file, _ in written])
    has_lost_blocks = image.kind == "tape" and bool(image.faults)
    return int(has_lost_blocks or any(file.missing for file, _ in written))


def _print_side(kind: Kind, drive: int, side: Side) -> None:
    disc = side.disc
    digits = 6 if kind == "DFS" else 8
    columns: dict[str, Sequence[object]] = {
        "Name": [printable(f.name if kind == "tape" else f.full_name) for f in disc.files],
        "Load": [f"&{file.load:0{digits}X}" for file in disc.files],
        "Exec": [f"&{file.exec:0{digits}X}" for file in disc.files],
        "Bytes": [file.length for file in disc.files],
        "Sector": [f"&{start:03X}" for start in side.starts],
        "Locked": ["L" * file.locked for file in disc.files],
    }
    if kind == "tape":
        print("A tape")
        del columns["Sector"]
    else:
        size = f"{disc.tracks} tracks" if kind == "DFS" else f"ADFS, {disc.tracks * 4:,}K"
        print(
            "\n" * bool(drive) + f'Drive {drive}: "{printable(disc.title)}", {size}, boot option '
            f"{disc.boot_option.value} ({disc.boot_option.name}), {side.free_bytes:,} bytes free"
        )
    console.print_table(list(columns), list(zip(*columns.values(), strict=True)))


def _side_report(drive: int, side: Side) -> dict[str, object]:
    return {
        "drive": drive,
        "title": side.disc.title,
        "tracks": side.disc.tracks,
        "boot_option": side.disc.boot_option.value,
        "cycle": side.disc.cycle,
        "free_bytes": side.free_bytes,
        "faults": side.faults,
        "files": [
            {**_file_report(file), "start_sector": start}
            for file, start in zip_longest(side.disc.files, side.starts)
        ],
    }


def _file_report(file: DiscFile) -> dict[str, object]:
    return {
        "name": file.full_name,
        "load": file.load,
        "exec": file.exec,
        "length": file.length,
        "locked": file.locked,
        "missing_bytes": file.missing,
    }


def _warn(image: Image, files: Sequence[DiscFile]) -> None:
    for fault in image.faults:
        console.warn(printable(fault))
    for file in files:
        if file.missing:
            name = printable(file.name if file.name.startswith(":2.") else file.full_name)
            console.warn(f"the image is cut short: {name} lacks its last {file.missing:,} bytes")
