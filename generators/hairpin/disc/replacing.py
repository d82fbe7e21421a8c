"""Replacing a built disc without losing what a player has saved on it.

The journal holds a digest of each file of each disc that has been built, with the disc's title.
A disc is Hairpin's if it has such a file, and its other files are the player's.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from hairpin.disc.model import MAX_FILES, Disc, DiscError, DiscFile, name_key
from hairpin.disc.reader import parse_image
from hairpin.disc.writer import disc_image, double_sided_image, is_loadable_name
from hairpin.files import write_atomically
from hairpin.outputs.journal import Journal, entry
from hairpin.outputs.rule import Output


class Replacement(NamedTuple):
    """A disc as it was written."""

    image: bytes
    notices: list[str]
    changed: bool


def replace_disc(
    output: Output,
    built: bytes,
    *,
    is_built: Callable[[DiscFile], bool] = lambda file: False,
    carry_over: Callable[[bytes, bytes], tuple[bytes, list[str]]] | None = None,
) -> Replacement:
    """Write a built image, double-sided if the output's name ends in `.dsd`.

    `output.kind` recognises a disc that is in no journal, and `is_built` the files that a build
    may put on one. `carry_over(image, previous)` moves the player's data from within such files.
    """
    journal = Journal(output.build_folder)
    sides = _sides(built, output.path)
    lines = [_entry(output, sides, file) for side in sides for file in side.files]
    image, notices = built, list[str]()
    previous = output.previous()
    if previous is not None and previous != built:
        old = _sides(previous, output.path)
        known = [f for side in old for f in side.files if _entry(output, old, f) in journal]
        is_ours = any(name_key(file.name) != name_key("!BOOT") for file in known)
        if (
            is_ours
            or entry(output.kind.name, previous) in journal
            or output.kind.recognise(previous)
        ):
            if carry_over:
                image, notices = carry_over(image, previous)
            theirs = [
                side._replace(
                    files=tuple(f for f in side.files if f not in known and not is_built(f))
                )
                for side in old
            ]
            image, more = _with_files(output, image, theirs, is_journalled=is_ours)
            notices += more if image != previous else []
        elif not output.force:
            raise output.refusal()
    if image != previous:
        write_atomically(output.path, image)
    journal.record([*lines, entry(output.kind.name, built)])
    return Replacement(image, notices, changed=image != previous)


def _sides(image: bytes, path: Path) -> list[Disc]:
    try:
        return parse_image(image, double_sided=path.suffix.lower() == ".dsd")
    except DiscError:
        return []


def _entry(output: Output, sides: Sequence[Disc], file: DiscFile) -> bytes:
    return entry(output.kind.name, sides[0].title, name_key(file.name), file.data)


def _with_files(
    output: Output, image: bytes, theirs: Sequence[Disc], *, is_journalled: bool
) -> tuple[bytes, list[str]]:
    """Add the player's files to each side. Those that cannot go on it are kept in a folder."""
    sides = _sides(image, output.path)
    kept: list[str] = []
    left: list[tuple[DiscFile, str]] = []
    for number, old in enumerate(theirs):
        for file in old.files:
            side = sides[number]
            if (namesake := side.find(file.name)) is not None:
                # With no journal, a player's change cannot be told from a change of source.
                if is_journalled and namesake.data != file.data:
                    left.append((file, "was changed on the disc, and the build has replaced it"))
            elif file.missing or not is_loadable_name(file.name):
                left.append((file, "is damaged, so it is not on the new disc"))
            elif len(side.files) >= MAX_FILES or file.sectors > side.free_sectors:
                left.append((file, "does not fit on the new disc"))
            else:
                sides[number] = side._replace(files=(*side.files, file))
                kept.append(file.name)
    notices = _rescue(output, left)
    if not kept:
        return image, notices
    notices.append(f"kept {', '.join(kept)} from the old disc; delete the disc to start afresh")
    return double_sided_image(*sides) if len(sides) > 1 else disc_image(sides[0]), notices


def _rescue(output: Output, left: Sequence[tuple[DiscFile, str]]) -> list[str]:
    from hairpin.disc.extract import extract

    notices = []
    for file, reason in left:
        unique = entry(file.name, file.data).decode()[:8]  # So that no rescue replaces another
        folder = output.path.with_name(f"{output.path.stem}-rescued") / unique
        (saved,) = extract([Disc((file,))], folder, force=True)
        notices.append(f"{file.name!r} {reason}; the old one is in {saved.path}")
    return notices
