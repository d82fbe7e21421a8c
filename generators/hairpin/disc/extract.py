"""Copies a disc's files to a folder, each with a `.inf` file that holds its DFS details."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hairpin.disc.catalogue import shown_address
from hairpin.disc.model import HOST, Disc, DiscError, DiscFile
from hairpin.files import read_bytes, write_atomically

DRIVES = (0, 2)
"""The drive numbers of a disc's two sides."""

_LOCKED_ACCESS = 0x08
_UNSAFE = re.compile(r'[^ -~]|[/\\:*?"<>|%]|^[. ]|[. ]$')
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM\d|LPT\d|CONIN\$|CONOUT\$) *(\.|$)", re.IGNORECASE)


class Extracted(NamedTuple):
    file: DiscFile
    path: Path


def host_name(name: str) -> str:
    """Return a name that is one harmless path component everywhere, escaping as URLs do."""
    safe = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name)
    return f"%{ord(safe[0]):02X}{safe[1:]}" if _DEVICE.match(safe) else safe or "%"


def extract(
    sides: Sequence[Disc], folder: Path, *, names: Sequence[str] = (), overwrite: bool = False
) -> list[Extracted]:
    """Write the named files, or all; two sides go in `drive0` and `drive2`.

    A file that the image cuts short is written as far as it goes. Nothing is written if that
    would replace a different file, unless `overwrite` is set.
    """
    for name in names:
        if not any(side.find(name) for side in sides):
            held = ", ".join(file.name for side in sides for file in side.files) or "no files"
            raise DiscError(f"the disc has no file called {name}; it holds {held}")
    plan = []
    for drive, side in zip(DRIVES, sides, strict=False):
        chosen = [side.find(name) for name in names]
        placed = _place(side, folder / f"drive{drive}" if len(sides) > 1 else folder)
        plan += [item for item in placed if not names or item.file in chosen]
    contents = {}
    for file, path in plan:
        contents[path] = file.data
        contents[_inf_path(path)] = _inf_text(file).encode("latin-1")
    for path, data in contents.items():
        in_the_way = path.is_symlink() or (path.exists() and read_bytes(path) != data)
        if in_the_way and not overwrite:
            remedy = "Choose another folder with -o, or replace it with --force."
            raise DiscError("a different file is already there", file=path, remedy=remedy)
    for path, data in contents.items():
        if path.is_symlink():  # It could lead out of the folder
            path.unlink()
        write_atomically(path, data)
    return plan


def read_loose_file(path: Path) -> tuple[DiscFile, bool]:
    """Read a host file, and say whether a `.inf` file beside it gave its addresses."""
    from oaknut.file import parse_inf_line

    file = DiscFile(path.name, read_bytes(path))
    for inf in (_inf_path(path), path.with_name(f"{path.name}.INF")):
        parsed = parse_inf_line(read_bytes(inf).decode("latin-1")) if inf.is_file() else None
        if parsed is not None:
            meta = parsed[1]
            load, exec_ = (shown_address(at or 0) for at in (meta.load_address, meta.exec_address))
            return file._replace(load=load, exec=exec_), True
    return file, False


def _place(side: Disc, folder: Path) -> list[Extracted]:
    """Give each file a path that no other file or `.inf` has, even ignoring case."""
    taken: set[str] = set()
    placed = []
    for file in side.files:
        name = host_name(file.name)
        while not taken.isdisjoint(claims := {name.lower(), f"{name}.inf".lower()}):
            name += "_"
        taken |= claims
        placed.append(Extracted(file, folder / name))
    return placed


def _inf_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.inf")


def _inf_text(file: DiscFile) -> str:
    from oaknut.file import format_trad_inf_line

    load, exec_ = (at | 0xFFFF0000 if at >= HOST else at for at in (file.load, file.exec))
    access = _LOCKED_ACCESS if file.locked else 0
    line = format_trad_inf_line(
        file.full_name, load, exec_, len(file.data), access, encoding="latin-1"
    )
    return f"{line}\n"
