"""Replacing a built disc without losing what a player has saved on it.

The journal holds a digest of each file of each disc that has been built, with the disc's title.
A disc is Hairpin's if it has such a file, or a catalogue as it was built, and its other files
are the player's.
"""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from hairpin.beeb.disc.catalogue import CATALOGUE_BYTES
from hairpin.beeb.disc.extract import extract
from hairpin.beeb.disc.model import MAX_FILES, Disc, DiscError, DiscFile, name_key
from hairpin.beeb.disc.reader import parse_image
from hairpin.beeb.disc.sides import interleave, separate
from hairpin.beeb.disc.writer import disc_image, is_loadable_name
from hairpin.files import write_atomically
from hairpin.outputs.journal import Journal, entry
from hairpin.outputs.rule import Output


class Replacement(NamedTuple):
    """A disc as it was written."""

    image: bytes
    notices: list[str]
    changed: bool


class Keeper(Protocol):
    """What a kind of disc knows of its own files."""

    def files_built(self, old: Disc, new: Disc) -> Sequence[DiscFile]:
        """The files that a build put on `old`, by their look; none on a stranger's disc."""

    def carry_over(self, image: bytes, previous: bytes) -> tuple[bytes, list[str]]:
        """Copy what the player saved within those files, with notices of any loss."""


def replace_disc(output: Output, built: bytes, keeper: Keeper) -> Replacement:
    """Write a built image, which is double-sided if the output's name ends in `.dsd`."""
    journal = Journal(output.build_folder)
    sides = _side_images(built, output.path)
    new = _parsed(sides)
    notices: list[str] = []
    previous = output.previous()
    if previous is not None and previous != built:
        old_sides = _side_images(previous, output.path)
        old = _parsed(old_sides)
        known = [f for side in old for f in side.files if _entry(output, old, f) in journal]
        is_journalled = entry(output.kind.name, previous[:CATALOGUE_BYTES]) in journal or any(
            name_key(file.name) != name_key("!BOOT") for file in known
        )
        recognised = keeper.files_built(old[0], new[0]) if old else ()
        if is_journalled or recognised:
            sides[0], notices = keeper.carry_over(sides[0], old_sides[0])
            for number, side in enumerate(old):
                theirs = [file for file in side.files if file not in (*known, *recognised)]
                sides[number], more = _with_files(sides[number], theirs, output, is_journalled)
                notices += more
        elif not output.force:
            raise output.refusal()
    image = interleave(*sides) if len(sides) > 1 else sides[0]
    if image != previous:
        write_atomically(output.path, image)
    files = (_entry(output, new, file) for side in new for file in side.files)
    journal.record([*files, entry(output.kind.name, built[:CATALOGUE_BYTES])])
    return Replacement(image, notices, changed=image != previous)


def _side_images(image: bytes, path: Path) -> list[bytes]:
    return separate(image) if path.suffix.lower() == ".dsd" else [image]


def _parsed(images: Sequence[bytes]) -> list[Disc]:
    """The sides, as far as the first that is not formatted."""
    sides = []
    with contextlib.suppress(DiscError):
        for image in images:
            sides.append(parse_image(image)[0])
    return sides


def _entry(output: Output, sides: Sequence[Disc], file: DiscFile) -> bytes:
    return entry(output.kind.name, sides[0].title, name_key(file.name), file.data)


def _with_files(
    image: bytes, theirs: Sequence[DiscFile], output: Output, is_journalled: bool
) -> tuple[bytes, list[str]]:
    """Add the player's files to one side. Those that cannot go on it are kept in a folder."""
    side = parse_image(image)[0]
    kept: list[str] = []
    left: list[tuple[DiscFile, str]] = []
    for file in theirs:
        if (namesake := side.find(file.name)) is not None:
            # With no journal, a player's change cannot be told from a change of source.
            if is_journalled and namesake.data != file.data:
                left.append((file, "was saved on the disc, and the build has replaced it"))
        elif file.missing or not is_loadable_name(file.name):
            left.append((file, "is cut short or oddly named, so it is not on the new disc"))
        elif len(side.files) >= MAX_FILES or file.sectors > side.free_sectors:
            left.append((file, "does not fit on the new disc"))
        else:
            side = side._replace(files=(*side.files, file))
            kept.append(file.name)
    notices = _rescue(output, left)
    if not kept:
        return image, notices
    notice = f"kept {', '.join(kept)} from the old disc; for a clean one, delete it and build again"
    return disc_image(side), [*notices, notice]


def _rescue(output: Output, left: Sequence[tuple[DiscFile, str]]) -> list[str]:
    notices = []
    for file, reason in left:
        unique = entry(file.name, file.data).decode()[:8]  # So that no rescue replaces another
        folder = output.path.with_name(f"{output.path.stem}-rescued") / unique
        (saved,) = extract([Disc((file,))], folder, force=True)
        notices.append(f"{file.name!r} {reason}; the old one is in {saved.path}")
    return notices
