"""Files, and the side of a disc that holds them."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from hairpin.errors import HairpinError

SECTOR_BYTES = 256
TRACK_SECTORS = 10
TRACK_BYTES = TRACK_SECTORS * SECTOR_BYTES
CATALOGUE_SECTORS = 2
MAX_FILES = 31
MAX_NAME = 7
MAX_TITLE = 12

HOST = 0xFF0000
"""OR this into an address to keep a file in the BBC itself when a second processor is fitted."""


class DiscError(HairpinError):
    """A disc cannot be read, or cannot hold what was asked of it."""


class OtherKindError(DiscError):
    """A file is an image of a known kind, which Hairpin does not read."""


def other_kind(kind: str) -> OtherKindError:
    return OtherKindError(
        f"it is {kind}, which Hairpin does not read",
        remedy="Give a single-density DFS image, an ADFS image for the BBC or a UEF tape.",
    )


class BootOption(IntEnum):
    """What SHIFT+BREAK does with `$.!BOOT`."""

    OFF = 0
    LOAD = 1
    RUN = 2
    EXEC = 3


def split_name(name: str) -> tuple[str, str]:
    """Return the directory and leaf of a DFS name; the directory is `$` unless one is given."""
    if len(name) > 2 and name[1] == ".":
        return name[0], name[2:]
    return "$", name


def is_dfs_name(name: str) -> bool:
    """Say whether a name is short enough for a DFS catalogue."""
    return 0 < len(split_name(name)[1]) <= MAX_NAME


def short_name(directory: str, leaf: str) -> str:
    """Join the parts of a name, leaving out the directory where that is safe."""
    return leaf if split_name(leaf) == (directory, leaf) else f"{directory}.{leaf}"


def name_key(name: str) -> bytes:
    """Return a key that is equal for names that DFS takes to be the same."""
    directory, leaf = split_name(name)
    return f"{directory}.{leaf.rstrip(' ')}".encode().upper()


def full_address(address: int) -> int:
    """An address in 32 bits, as ADFS, a tape and a `.inf` hold it."""
    return address | 0xFFFF0000 if address >> 16 in (3, 0xFF) else address


def sectors_for(length: int) -> int:
    """Return how many sectors a file of this many bytes fills."""
    return -(-length // SECTOR_BYTES)


class DiscFile(NamedTuple):
    """One file. Addresses read from a disc come back as its filing system shows them."""

    name: str
    """`GAME`, or `T.GAME` outside directory `$`. On ADFS, `GAMES.OLD.GAME` too."""
    data: bytes
    load: int = 0
    exec: int = 0
    locked: bool = False
    missing: int = 0
    """Bytes that the catalogue promises but a truncated image lacks. They are not in `data`."""

    @property
    def full_name(self) -> str:
        """The name with its directory, even if that is `$`."""
        return ".".join(split_name(self.name))

    @property
    def length(self) -> int:
        """The length in the catalogue."""
        return len(self.data) + self.missing

    @property
    def sectors(self) -> int:
        return sectors_for(self.length)


class Disc(NamedTuple):
    """One side of a disc. Use `_replace` to derive another."""

    files: tuple[DiscFile, ...] = ()
    """In the order in which they lie on the disc, from the outside track inwards."""
    title: str = ""
    boot_option: BootOption = BootOption.OFF
    tracks: int = 80
    cycle: int = 0

    @property
    def free_sectors(self) -> int:
        """Sectors left over once the files are packed together; negative if they do not fit."""
        used = CATALOGUE_SECTORS + sum(file.sectors for file in self.files)
        return self.tracks * TRACK_SECTORS - used

    def find(self, name: str) -> DiscFile | None:
        """Return the file of that name, ignoring case, or None."""
        key = name_key(name)
        return next((file for file in self.files if name_key(file.name) == key), None)

    def file(self, name: str) -> DiscFile:
        """Return the file of that name, which must be there and whole."""
        found = self.find(name)
        if found is None:
            names = ", ".join(file.name for file in self.files) or "no files"
            raise DiscError(f"the disc has no file called {name}; it holds {names}")
        if found.missing:
            raise DiscError(
                f"the image ends {found.missing:,} bytes before the end of {found.name}",
                remedy="Get a complete copy of the image.",
            )
        return found


class Side(NamedTuple):
    """A side of a disc, or a tape, as it was found in an image."""

    disc: Disc
    starts: tuple[int, ...] = ()
    """Each file's first sector. A tape has none."""
    free_bytes: int = 0
    faults: tuple[str, ...] = ()
    """What is wrong with its catalogue or its blocks."""
    has_more: bool = False
    """Whether it holds what a `Disc` cannot, such as an empty directory."""


def placing_faults(files: Sequence[DiscFile], starts: Sequence[int], room: range) -> Iterator[str]:
    """Files that share sectors, or lie outside `room`. They are given in order of their starts."""
    end, holder = 0, ""
    for file, start in zip(files, starts, strict=True):
        if not file.length:
            continue
        if start < room.start or start + file.sectors > room.stop:
            yield f"{file.name} lies outside the sectors that the disc has for files"
        elif start < end:
            yield f"{file.name} and {holder} overlap at sector {start}"
        if start + file.sectors > end:
            end, holder = start + file.sectors, file.name
