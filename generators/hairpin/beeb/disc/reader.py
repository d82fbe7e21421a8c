"""Reads single- and double-sided images of any length, Acorn or Watford.

A file that the image cuts short is marked as such, never filled out with zeros. That, and
taking the geometry from the catalogue rather than the length, is why oaknut-dfs does not do
this job; the tests check the two against each other.
"""

import contextlib
from pathlib import Path

from hairpin.beeb.disc import catalogue
from hairpin.beeb.disc.catalogue import CATALOGUE_BYTES, Entry
from hairpin.beeb.disc.model import (
    CATALOGUE_SECTORS,
    SECTOR_BYTES,
    TRACK_BYTES,
    TRACK_SECTORS,
    BootOption,
    Disc,
    DiscError,
    DiscFile,
)
from hairpin.beeb.disc.sides import separate
from hairpin.files import LARGEST_FILE, read_bytes

LARGEST_IMAGE = 1 << 20
"""More bytes than any DFS image has."""

_MOST_SECTORS = 1023
_USUAL_SECTORS = (400, 800)
_UNUSED_OPTION_BITS = 0xC0
_WATFORD_MARK = b"\xaa" * 8  # Opens a second catalogue, in sectors 2 and 3


def read_disc(path: Path) -> Disc:
    """Read the first side of an image file."""
    return read_sides(path)[0]


def read_sides(path: Path, most: int = LARGEST_FILE) -> list[Disc]:
    """Read every formatted side of an image file, which may have `most` bytes."""
    image = read_bytes(path, most)
    try:
        return parse_image(image, double_sided=_is_double_sided(path.suffix.lower(), image))
    except DiscError as error:
        error.file = path
        raise


def parse_image(image: bytes, *, double_sided: bool = False) -> list[Disc]:
    """Return the formatted sides of an image. Raises DiscError if it is not a DFS disc."""
    if not double_sided:
        return [_parse_side(image)]
    front, back = separate(image)
    sides = [_parse_side(front)]
    with contextlib.suppress(DiscError):  # The second side need not be formatted
        sides.append(_parse_side(back))
    return sides


def _is_double_sided(suffix: str, image: bytes) -> bool:
    """Go by the name, unless the image is too long for one side and has a second catalogue."""
    if suffix == ".dsd":
        return True
    first, *second = parse_image(image[: 2 * TRACK_BYTES], double_sided=True)
    may_be = suffix != ".ssd" or len(image) > first.tracks * TRACK_BYTES
    return may_be and any(side.tracks == first.tracks for side in second)


def _parse_side(side: bytes) -> Disc:
    if len(side) < CATALOGUE_BYTES:
        raise _not_dfs(f"it has {len(side)} bytes, and a catalogue alone takes {CATALOGUE_BYTES}")
    header = catalogue.read_header(side)
    entries = _entries(side)
    has_plain_names = bool(entries) and all(entry.name.isprintable() for entry in entries)
    if header.sectors not in _USUAL_SECTORS and not has_plain_names:
        raise _not_dfs(f"its catalogue claims {header.sectors} sectors")
    rest = side[CATALOGUE_BYTES : 2 * CATALOGUE_BYTES]
    sector_2_is_free = all(entry.start_sector != CATALOGUE_SECTORS for entry in entries)
    if rest.startswith(_WATFORD_MARK) and len(rest) == CATALOGUE_BYTES and sector_2_is_free:
        entries = _entries(rest) + entries
    entries.reverse()  # An empty file shares its sector with the next; keep the two in order
    entries.sort(key=lambda entry: entry.start_sector)
    return Disc(
        files=tuple(_file(side, entry) for entry in entries),
        title=header.title,
        boot_option=BootOption(header.boot_option),
        tracks=-(-header.sectors // TRACK_SECTORS),
        cycle=header.cycle,
    )


def _entries(sectors: bytes) -> list[Entry]:
    if sectors[catalogue.COUNT_AT] % catalogue.RECORD_BYTES:
        raise _not_dfs("its catalogue has an impossible count of files")
    entries = catalogue.read_entries(sectors)
    # Copy protection may plant a few impossible entries, but not a majority.
    impossible = sum(
        entry.length > 0
        and (entry.start_sector < CATALOGUE_SECTORS or entry.end_sector > _MOST_SECTORS)
        for entry in entries
    )
    if sectors[catalogue.OPTIONS_AT] & _UNUSED_OPTION_BITS or 2 * impossible > len(entries):
        raise _not_dfs("its first two sectors make no sense as a catalogue")
    return entries


def _file(side: bytes, entry: Entry) -> DiscFile:
    start = entry.start_sector * SECTOR_BYTES
    data = side[start : start + entry.length]
    missing = entry.length - len(data)
    return DiscFile(entry.name, data, entry.load, entry.exec, entry.locked, missing)


def _not_dfs(reason: str) -> DiscError:
    return DiscError(
        f"not a DFS disc image: {reason}",
        remedy="Give an .ssd or .dsd file; unpack it first if it is in an archive.",
    )
