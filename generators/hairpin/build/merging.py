"""Putting what a player has saved in an emulator into the disc's file."""

import contextlib
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hairpin.beeb.disc import Disc, DiscError, DiscFile
from hairpin.beeb.disc.model import name_key
from hairpin.beeb.disc.replacing import with_files
from hairpin.build.folder import BuildFolder
from hairpin.build.media import FORMATS, Format
from hairpin.build.record.builds import builds_of
from hairpin.build.target import Target
from hairpin.build.write import sides_in
from hairpin.errors import HairpinError
from hairpin.files import read_bytes, write_atomically
from hairpin.outputs.rescue import outside_builds, rescue
from hairpin.outputs.turns import turn_at

_CATALOGUE = 512  # Bytes. A filing system counts each of its saves in these


def merge_saves(path: Path, booted: bytes, played: bytes, target: Target[Any]) -> list[str]:
    """Give the file at `path` the changes from the image that was booted to the one as played.

    The file may have been rebuilt or saved to since. Then `target` merges its game's saved data,
    and if any other change cannot be made, the played image is rescued. Returns notices.
    Damage that the playing did to the catalogue is an error, and never reaches the file.
    """
    if played == booted:
        return []
    suffix = path.suffix.lower()
    if (fault := _damage(played, suffix)) and not _damage(booted, suffix):
        cause = f"the disc as played is damaged ({fault}), so the file is left as it was"
        raise HairpinError(cause, file=path)
    with contextlib.ExitStack() as turns:
        for build in builds_of(path)[:1]:
            turns.enter_context(BuildFolder(build.build_folder).turn())
        turns.enter_context(turn_at(path))
        current = read_bytes(path) if path.exists() else booted
        if current in (booted, played):
            write_atomically(path, played)
            return []
        now, was, got = (
            [side.disc for side in sides_in(image, suffix)] for image in (current, booted, played)
        )
        notices: list[str] = []
        losses = ["the disc has changed too much since it was booted"]
        if (form := FORMATS.get(suffix)) and 0 < len(was) == len(got) == len(now) <= form.sides:
            with contextlib.suppress(DiscError):
                merged, notices, more = _merged(now, was, got, form, target)
                if merged != now:
                    write_atomically(path, form.encode(form.filled(merged)))
                losses = more
            if was == got and booted[:_CATALOGUE] == played[:_CATALOGUE]:
                losses = ["sectors outside its files were written"]
        if losses:
            notices.append(
                f"{'; and '.join(losses)}; it is kept as played in {_keep(path, played)}"
            )
        return notices


def _damage(image: bytes, suffix: str) -> str | None:
    sides = sides_in(image, suffix)
    faults = (fault for side in sides for fault in side.faults)
    return next(faults, None) if sides else "it has no catalogue"


def _merged(
    now: Sequence[Disc], was: Sequence[Disc], got: Sequence[Disc], form: Format, target: Target[Any]
) -> tuple[list[Disc], list[str], list[str]]:
    """Each file that the player changed goes in, unless it has changed in `now` too."""
    changes = {
        (number, name_key(file.name)): (before.find(file.name), after.find(file.name))
        for number, (before, after) in enumerate(zip(was, got, strict=True))
        for file in (*before.files, *after.files)
        if before.find(file.name) != after.find(file.name)
    }
    sides, notices, losses = list(now), [], []
    carried = target.carry_over(now[0], got[0])
    if any(now[0].find(name) != was[0].find(name) for name in carried.names):
        saves = [changes.pop((0, name_key(name)), None) for name in carried.names]
        if any(saves):
            sides[0], notices, losses = carried.disc, [*carried.notices], [*carried.losses]
    for number, (before_side, side) in enumerate(zip(was, got, strict=True)):
        if side.title != before_side.title:
            sides[number] = sides[number]._replace(title=side.title)
        if side.boot_option != before_side.boot_option:
            sides[number] = sides[number]._replace(boot_option=side.boot_option)
    added: list[tuple[int, DiscFile]] = []
    for (number, key), (before, after) in changes.items():
        side = sides[number]
        there = next((file for file in side.files if name_key(file.name) == key), None)
        if there is not None and there == before:
            files = (after if file is there else file for file in side.files)
            sides[number] = side._replace(files=tuple(filter(None, files)))
        elif after is not None:
            added.append((number, after))
    sides, _, unkept = with_files(sides, added, lambda each: form.encode(form.filled(each)))
    return sides, notices, losses + unkept


def _keep(path: Path, played: bytes) -> Path:
    with tempfile.TemporaryDirectory(prefix="hairpin-") as scratch:
        write_atomically(copy := Path(scratch, path.name), played)
        copy.chmod(path.stat().st_mode)
        return rescue(copy, outside_builds(path.parent)).copy
