"""Reads single- and double-sided DFS images of any length, Acorn or Watford.

A file that the image cuts short is marked as such, never filled out with zeros. That, and
taking the geometry from the catalogue rather than the length, is why oaknut-dfs does not do
this job; the tests check the two against each other.
"""

import contextlib
from collections.abc import Iterator, Sequence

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
    Side,
    name_key,
    other_kind,
    placing_faults,
)
from hairpin.beeb.disc.sides import separate

_MOST_SECTORS = 1023
_USUAL_SECTORS = (400, 800)
_UNUSED_OPTION_BITS = 0xC0
_ELEVENTH_BIT, _HIERARCHICAL_BIT = 0x04, 0x08  # Of the options
_DOUBLE_DENSITY_SECTORS = (40 * 16, 40 * 18, 80 * 16, 80 * 18)
_OPUS_TABLE_AT = 16 * SECTOR_BYTES  # A mark, the disc's sectors, and the sectors in a track
_OPUS_TABLES = [b"\x20%s\x12" % (tracks * 18).to_bytes(2, "big") for tracks in (35, 40, 80)]
_WATFORD_MARK = b"\xaa" * 8  # Opens a second catalogue, in sectors 2 and 3


def parse_image(image: bytes, *, double_sided: bool = False) -> list[Disc]:
    """Return the formatted sides of an image. Raises DiscError if it is not a DFS disc."""
    return [side.disc for side in _parse_sides(separate(image) if double_sided else [image])]


def read_dfs(image: bytes, suffix: str) -> list[Side]:
    """Read an image whose name may not say truly how many sides it has, or how they lie."""
    if suffix == ".dsd":
        return _parse_sides(separate(image))
    first = _parse_side(image)
    length = first.disc.tracks * TRACK_BYTES
    if suffix != ".ssd" or len(image) > length:
        for halves in (separate(image), [image[:length], image[length:]]):
            with contextlib.suppress(DiscError):
                if _parse_side(halves[1]).disc.tracks == first.disc.tracks:
                    return _parse_sides(halves)
    return [first]


def _parse_sides(images: Sequence[bytes]) -> list[Side]:
    sides = [_parse_side(images[0])]
    with contextlib.suppress(DiscError):  # The second side need not be formatted
        sides += map(_parse_side, images[1:])
    return sides


def _parse_side(side: bytes) -> Side:
    if len(side) < CATALOGUE_BYTES:
        raise _not_dfs(f"it has {len(side)} bytes, and a catalogue alone takes {CATALOGUE_BYTES}")
    header = catalogue.read_header(side)
    if _is_double_density(side, header.sectors):
        raise other_kind("a double-density DFS disc")
    entries = _entries(side)
    has_plain_names = bool(entries) and all(entry.name.isprintable() for entry in entries)
    if header.sectors not in _USUAL_SECTORS and not has_plain_names:
        raise _not_dfs(f"its catalogue claims {header.sectors} sectors")
    if side[catalogue.OPTIONS_AT] & _HIERARCHICAL_BIT:
        raise other_kind("an HDFS disc")
    faults = list(_catalogue_faults(entries))
    faults += ["its catalogue claims 0 sectors, so nothing can be saved"] * (not header.sectors)
    rest = side[CATALOGUE_BYTES : 2 * CATALOGUE_BYTES]
    sector_2_is_free = all(entry.start_sector != CATALOGUE_SECTORS for entry in entries)
    if rest.startswith(_WATFORD_MARK) and len(rest) == CATALOGUE_BYTES and sector_2_is_free:
        entries = _entries(rest) + entries
    entries.reverse()  # An empty file shares its sector with the next; keep the two in order
    entries.sort(key=lambda entry: entry.start_sector)
    disc = Disc(
        files=tuple(_file(side, entry) for entry in entries),
        title=header.title,
        boot_option=BootOption(header.boot_option),
        tracks=-(-header.sectors // TRACK_SECTORS),
        cycle=header.cycle,
    )
    starts = tuple(entry.start_sector for entry in entries)
    room = range(CATALOGUE_SECTORS, header.sectors or _MOST_SECTORS)  # Some tools leave it at 0
    placing = placing_faults(disc.files, starts, room)
    return Side(disc, starts, max(disc.free_sectors, 0) * SECTOR_BYTES, (*placing, *faults))


def _is_double_density(side: bytes, sectors: int) -> bool:
    """Each maker laid out double density in its own way. All but Opus count in eleven bits."""
    sectors += bool(side[catalogue.OPTIONS_AT] & _ELEVENTH_BIT) << 10
    is_opus = side[_OPUS_TABLE_AT:][:4] in _OPUS_TABLES
    if side[catalogue.COUNT_AT] % catalogue.RECORD_BYTES:
        return False
    has_names = all(entry.name.isprintable() for entry in catalogue.read_entries(side))
    return has_names and (is_opus or sectors in _DOUBLE_DENSITY_SECTORS)


def _catalogue_faults(entries: Sequence[Entry]) -> Iterator[str]:
    """DFS finds room by the gaps between neighbours, so it trusts them to be in order."""
    starts = [entry.start_sector for entry in entries if entry.length]
    if starts != sorted(starts, reverse=True):
        yield "its catalogue is out of order, so that saving a file could overwrite another"
    names = [name_key(entry.name) for entry in entries]
    for index, entry in enumerate(entries):
        if entry.length and names.index(names[index]) < index:
            yield f"its catalogue has {entry.name} twice"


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
        remedy="Check that it is the right file, and that it is whole.",
    )
