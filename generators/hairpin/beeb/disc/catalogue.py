"""The layout of a DFS catalogue: two sectors, each of a header and 31 eight-byte records.

The first sector has the names and the second the numbers, both with the highest file first.
"""

import struct
from typing import NamedTuple

from hairpin.beeb.disc.model import (
    CATALOGUE_SECTORS,
    HOST,
    MAX_NAME,
    MAX_TITLE,
    SECTOR_BYTES,
    sectors_for,
    short_name,
    split_name,
)

CATALOGUE_BYTES = CATALOGUE_SECTORS * SECTOR_BYTES
RECORD_BYTES = 8
CYCLE_AT = 0x104
COUNT_AT = 0x105  # Holds eight times the number of files
OPTIONS_AT = 0x106  # The boot option in bits 4 and 5, over the top bits of the sector count
SECTORS_AT = 0x107
LOCK_BIT = 0x80  # In the directory's byte

# The low bits of load, exec and length; two more bits of each and of the start; the start.
_NUMBERS = struct.Struct("<HHHBB")


class Entry(NamedTuple):
    """What the catalogue says of one file."""

    name: str
    load: int
    exec: int
    length: int
    start_sector: int
    locked: bool

    @property
    def end_sector(self) -> int:
        return self.start_sector + sectors_for(self.length)


class Header(NamedTuple):
    """What the catalogue says of the whole side."""

    title: str
    cycle: int
    boot_option: int
    sectors: int


def empty_catalogue(header: Header) -> bytearray:
    """Return a catalogue with no files."""
    catalogue = bytearray(CATALOGUE_BYTES)
    title = header.title.encode("latin-1").ljust(MAX_TITLE, b"\0")
    catalogue[:RECORD_BYTES] = title[:RECORD_BYTES]
    catalogue[SECTOR_BYTES:CYCLE_AT] = title[RECORD_BYTES:]
    catalogue[CYCLE_AT] = header.cycle & 0xFF
    catalogue[OPTIONS_AT] = header.boot_option << 4 | header.sectors >> 8
    catalogue[SECTORS_AT] = header.sectors & 0xFF
    return catalogue


def read_header(catalogue: bytes | bytearray) -> Header:
    title = catalogue[:RECORD_BYTES] + catalogue[SECTOR_BYTES:CYCLE_AT]
    return Header(
        title.partition(b"\0")[0].decode("latin-1").rstrip(" "),
        catalogue[CYCLE_AT],
        catalogue[OPTIONS_AT] >> 4 & 3,
        (catalogue[OPTIONS_AT] & 3) << 8 | catalogue[SECTORS_AT],
    )


def read_entries(catalogue: bytes | bytearray) -> list[Entry]:
    """Return the entries in the catalogue's own order."""
    entries = []
    for at in range(RECORD_BYTES, catalogue[COUNT_AT] + 1, RECORD_BYTES):
        text = bytes(byte & 0x7F for byte in catalogue[at : at + RECORD_BYTES]).decode("ascii")
        directory, leaf = text[MAX_NAME], text[:MAX_NAME].rstrip(" ")
        load, exec_, length, high, start = _NUMBERS.unpack_from(catalogue, SECTOR_BYTES + at)
        entries.append(
            Entry(
                name=short_name(directory, leaf),
                load=shown_address((high >> 2 & 3) << 16 | load),
                exec=shown_address((high >> 6) << 16 | exec_),
                length=(high >> 4 & 3) << 16 | length,
                start_sector=(high & 3) << 8 | start,
                locked=bool(catalogue[at + MAX_NAME] & LOCK_BIT),
            )
        )
    return entries


def insert_entry(catalogue: bytearray, entry: Entry) -> None:
    """Put an entry at the head of a catalogue that has room for it."""
    directory, leaf = split_name(entry.name)
    name = bytearray((leaf.ljust(MAX_NAME) + directory).encode("latin-1"))
    if entry.locked:
        name[MAX_NAME] |= LOCK_BIT
    high = (
        (entry.exec >> 16 & 3) << 6
        | (entry.length >> 16 & 3) << 4
        | (entry.load >> 16 & 3) << 2
        | entry.start_sector >> 8
    )
    words = (value & 0xFFFF for value in (entry.load, entry.exec, entry.length))
    numbers = _NUMBERS.pack(*words, high, entry.start_sector & 0xFF)
    used = catalogue[COUNT_AT]
    for first, record in ((RECORD_BYTES, bytes(name)), (SECTOR_BYTES + RECORD_BYTES, numbers)):
        catalogue[first : first + used + RECORD_BYTES] = record + catalogue[first : first + used]
    catalogue[COUNT_AT] += RECORD_BYTES


def shown_address(address: int) -> int:
    """Cut an address to the 18 bits that DFS keeps, and spell a host address as &FFxxxx."""
    address &= 0x3FFFF
    return address | HOST if address >> 16 == 3 else address
