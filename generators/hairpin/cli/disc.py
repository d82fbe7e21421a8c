"""`hairpin disc`: list or extract the files of a DFS image."""

import argparse
from pathlib import Path

from hairpin.beeb.disc import Disc, DiscFile, read_sides
from hairpin.beeb.disc.extract import DRIVES, extract
from hairpin.beeb.disc.model import SECTOR_BYTES
from hairpin.cli import console
from hairpin.cli.options import add_force

_EXAMPLES = """\
examples:
  hairpin disc list ssd/hairpin.ssd
  hairpin disc list games.dsd --json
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
        action.add_argument("image", type=Path, metavar="SSD", help="an .ssd or .dsd image")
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
    sides = list(zip(DRIVES, read_sides(arguments.image), strict=False))
    if arguments.json:
        console.print_json({"sides": [_side_report(drive, side) for drive, side in sides]})
    for drive, side in sides:
        if not arguments.json:
            _print_side(drive, side)
        for file in side.files:
            _warn_if_cut_short(file)
    return 0


def _extract(arguments: argparse.Namespace) -> int:
    image: Path = arguments.image
    folder = arguments.output or Path(image.stem if image.suffix else f"{image.name}-files")
    written = extract(
        read_sides(image), folder, names=arguments.names, force=arguments.force, sources=[image]
    )
    if arguments.json:
        console.print_json([{**_file_report(file), "path": path} for file, path in written])
    else:
        print(f"Wrote {len(written)} {'file' if len(written) == 1 else 'files'} to {folder}")
    for file, _ in written:
        _warn_if_cut_short(file)
    return int(any(file.missing for file, _ in written))


def _printable(text: str) -> str:
    """Keep control codes in a name or title from acting on the terminal."""
    return "".join(c if " " <= c <= "~" else f"\\x{ord(c):02x}" for c in text)


def _free_bytes(side: Disc) -> int:
    return max(side.free_sectors, 0) * SECTOR_BYTES


def _print_side(drive: int, side: Disc) -> None:
    if drive:
        print()
    print(
        f'Drive {drive}: "{_printable(side.title)}", {side.tracks} tracks, boot option '
        f"{side.boot_option.value} ({side.boot_option.name}), {_free_bytes(side):,} bytes free"
    )
    rows = [
        (_printable(f.full_name), f"&{f.load:06X}", f"&{f.exec:06X}", f.length, "L" * f.locked)
        for f in side.files
    ]
    console.print_table(("Name", "Load", "Exec", "Bytes", "Locked"), rows)


def _side_report(drive: int, side: Disc) -> dict[str, object]:
    return {
        "drive": drive,
        "title": side.title,
        "tracks": side.tracks,
        "boot_option": side.boot_option.value,
        "cycle": side.cycle,
        "free_bytes": _free_bytes(side),
        "files": [_file_report(file) for file in side.files],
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


def _warn_if_cut_short(file: DiscFile) -> None:
    if file.missing:
        name = _printable(file.full_name)
        console.warn(f"the image is cut short: {name} lacks its last {file.missing:,} bytes")
