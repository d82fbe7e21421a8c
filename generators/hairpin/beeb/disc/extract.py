"""Copies a disc's files to a folder, each with a `.inf` file that holds its DFS details."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hairpin.beeb.disc.inf import inf_bytes, inf_path
from hairpin.beeb.disc.model import Disc, DiscError, DiscFile
from hairpin.outputs.kinds import EXTRACTED_FILE
from hairpin.outputs.rule import Output, write_outputs

DRIVES = (0, 2)
"""The drive numbers of a disc's two sides."""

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
    sides: Sequence[Disc],
    folder: Path,
    *,
    names: Sequence[str] = (),
    force: bool = False,
    sources: Sequence[Path] = (),
) -> list[Extracted]:
    """Write the named files, or all; two sides go in `drive0` and `drive2`.

    A file that the image cuts short is written as far as it goes. Either every file is written
    or none is.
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
        for place, data in ((path, file.data), (inf_path(path), inf_bytes(file))):
            contents[Output(place, EXTRACTED_FILE, force, sources)] = data
    for output, data in contents.items():
        if output.path.is_symlink():
            output.admit_stranger("it is a link, which could lead out of the folder")
        output.check(data)
    for output in contents:
        if output.path.is_symlink():
            output.path.unlink()
    write_outputs(contents)
    return plan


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
