"""Reads single- and double-sided images of any length, Acorn or Watford.

A file that the image cuts short is marked as such, never filled out with zeros.
"""

from pathlib import Path

from hairpin.disc import catalogue
from hairpin.disc.catalogue import CATALOGUE_BYTES, Entry
from hairpin.disc.model import (
    CATALOGUE_SECTORS,
    SECTOR_BYTES,
    TRACK_SECTORS,
    BootOption,
    Disc,
    DiscError,
    DiscFile,
)
from hairpin.files import read_bytes

TRACK_BYTES = TRACK_SECTORS * SECTOR_BYTES
_WATFORD_MARK = b"\xaa" * 8  # Opens a second catalogue, in sectors 2 and 3


def read_disc(path: Path) -> Disc:
    """Read the first side of an image file."""
    return read_sides(path)[0]


def read_sides(path: Path) -> list[Disc]:
    """Read every formatted side of an image file, which is double-sided if it is named `.dsd`."""
    image = read_bytes(path)
    try:
        return parse_image(image, double_sided=path.suffix.lower() == ".dsd")
    except DiscError as error:
        error.file = path
        raise


def parse_image(image: bytes, *, double_sided: bool = False) -> list[Disc]:
    """Return the formatted sides of an image. Raises DiscError if it is not a DFS disc."""
    if not double_sided:
        return [_parse_side(image)]
    tracks = [image[at : at + TRACK_BYTES] for at in range(0, len(image), TRACK_BYTES)]
    first, second = b"".join(tracks[0::2]), b"".join(tracks[1::2])
    unformatted = len(set(second[:CATALOGUE_BYTES])) <= 1
    return [_parse_side(side) for side in ([first] if unformatted else [first, second])]


def _parse_side(side: bytes) -> Disc:
    if len(side) < CATALOGUE_BYTES:
        raise _not_dfs(f"it has {len(side)} bytes, and a catalogue alone takes {CATALOGUE_BYTES}")
    header = catalogue.read_header(side)
    if header.sectors < CATALOGUE_SECTORS:
        raise _not_dfs(f"its catalogue claims {header.sectors} sectors")
    entries = _entries(side)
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
    return catalogue.read_entries(sectors)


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
