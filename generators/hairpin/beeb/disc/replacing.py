"""Moving a player's files from an old disc to the one that replaces it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from hairpin.beeb.disc.model import Disc, DiscError, DiscFile


class Carried(NamedTuple):
    """A new disc's first side, with what its game had saved on the old one."""

    disc: Disc
    names: Collection[str] = ()
    """The files of the old disc that are now dealt with."""
    notices: Sequence[str] = ()
    losses: Sequence[str] = ()
    """What could not be kept, and why. The old disc must be rescued if there is any."""
    is_game: bool = False
    """Whether the old disc has saved data so sound that only the game can have made it."""


def with_files(
    sides: Sequence[Disc],
    theirs: Iterable[tuple[int, DiscFile]],
    encode: Callable[[Sequence[Disc]], bytes],
) -> tuple[list[Disc], list[str], list[str]]:
    """Add files to the numbered sides, as far as `encode` can take them.

    Returns the sides, the names of the files added, and why each of the others was not.
    """
    sides, kept, losses = list(sides), [], []
    for number, file in theirs:
        side = sides[number]
        if (namesake := side.find(file.name)) is not None:
            if not namesake.data.startswith(file.data) or namesake.length != file.length:
                losses.append(f"{file.name!r} had changed on the disc, and the build replaces it")
            continue
        fuller = [*sides[:number], side._replace(files=(*side.files, file)), *sides[number + 1 :]]
        try:
            encode(fuller)
        except DiscError as error:
            losses.append(f"{file.name!r} cannot go on the new disc ({error.cause})")
        else:
            sides = fuller
            kept.append(file.name)
    return sides, kept, losses
