"""Writes images. The same files always give the same bytes, as beebasm lays them."""

from hairpin.beeb.disc import catalogue
from hairpin.beeb.disc.catalogue import CATALOGUE_BYTES, Entry, Header
from hairpin.beeb.disc.model import (
    CATALOGUE_SECTORS,
    MAX_FILES,
    MAX_NAME,
    MAX_TITLE,
    SECTOR_BYTES,
    TRACK_SECTORS,
    Disc,
    DiscError,
    DiscFile,
    name_key,
    split_name,
)
from hairpin.beeb.disc.sides import interleave

LARGEST_SIDE = 80 * TRACK_SECTORS

_RESERVED = ' .:"#*'


class ImageBuilder:
    """An image that grows a file at a time. It checks only what the format cannot hold."""

    def __init__(self, image: bytearray, sectors: int) -> None:
        self._image = image
        self._sectors = sectors

    @classmethod
    def blank(cls, header: Header) -> "ImageBuilder":
        return cls(catalogue.empty_catalogue(header), header.sectors)

    @classmethod
    def extending(cls, image: bytes, sectors: int) -> "ImageBuilder":
        """Start from a copy of an image, cut off after its last file, to fill up to `sectors`."""
        if len(image) < CATALOGUE_BYTES or image[catalogue.COUNT_AT] % catalogue.RECORD_BYTES:
            raise DiscError("it is not a DFS disc image", remedy="Give a single-sided .ssd file.")
        entries = catalogue.read_entries(image)
        length = max([CATALOGUE_SECTORS, *(entry.end_sector for entry in entries)]) * SECTOR_BYTES
        if len(image) < length:
            raise DiscError(
                f"Disc image is too small. Expected at least {length} bytes, "
                f"but file is {len(image)} bytes."
            )
        return cls(bytearray(image[:length]), sectors)

    def add(self, file: DiscFile) -> None:
        """Lay a file after the last one."""
        entries = catalogue.read_entries(self._image)
        start = len(self._image) // SECTOR_BYTES
        if len(split_name(file.name)[1]) > MAX_NAME:
            raise DiscError(
                "Bad DFS filename",
                remedy=f"Shorten {file.name} to {MAX_NAME} characters, not counting a directory.",
            )
        if len(entries) == MAX_FILES:
            raise DiscError(
                f"Too many files on DFS disc image (max {MAX_FILES})",
                remedy=f"{file.name} is one too many: leave some out, or join them together.",
            )
        if any(name_key(entry.name) == name_key(file.name) for entry in entries):
            raise DiscError(
                "File already exists on DFS disc image",
                remedy=f"Give {file.name} another name; DFS ignores case.",
            )
        if start + file.sectors > self._sectors:
            free = max(self._sectors - start, 0) * SECTOR_BYTES
            raise DiscError(
                "No room on DFS disc image",
                remedy=f"{file.name} needs {file.length:,} bytes, and {free:,} are left after the "
                f"{len(entries)} files before it. Leave something out, or make it smaller.",
            )
        entry = Entry(file.name, file.load, file.exec, file.length, start, file.locked)
        catalogue.insert_entry(self._image, entry)
        self._image += file.data.ljust(file.sectors * SECTOR_BYTES, b"\0")

    def image(self, *, full_length: bool) -> bytes:
        """Return the image: every sector, or only as far as the last one used."""
        length = catalogue.read_header(self._image).sectors * SECTOR_BYTES if full_length else 0
        return bytes(self._image.ljust(length, b"\0"))


def disc_image(disc: Disc, *, full_length: bool = True) -> bytes:
    """Return the SSD image of a disc, with its files packed in order from sector 2.

    A full-length image has 204,800 bytes, or 102,400 for 40 tracks; a short one stops at the
    last sector used. Raises DiscError for anything that DFS could not hold or could not load.
    """
    if disc.tracks not in (40, 80):
        raise DiscError(f"a DFS disc has 40 or 80 tracks, not {disc.tracks}")
    check_title(disc.title)
    sectors = disc.tracks * TRACK_SECTORS
    builder = ImageBuilder.blank(Header(disc.title, disc.cycle, disc.boot_option, sectors))
    for file in disc.files:
        _check_file(file)
        builder.add(file)
    return builder.image(full_length=full_length)


def double_sided_image(front: Disc, back: Disc | None = None) -> bytes:
    """Return the DSD image of drives 0 and 2, whose tracks alternate.

    With no `back`, the second side is formatted and empty.
    """
    back = back or Disc(tracks=front.tracks)
    if back.tracks != front.tracks:
        raise DiscError(f"one side has {front.tracks} tracks, and the other {back.tracks}")
    return interleave(disc_image(front), disc_image(back))


def check_title(title: str) -> None:
    """Raise DiscError unless DFS can store and show a title."""
    if len(title) > MAX_TITLE or not _is_plain_text(title):
        raise DiscError(
            f"{title!r} cannot be a disc title",
            remedy=f"Use at most {MAX_TITLE} characters, without accents.",
        )


def is_loadable_name(name: str) -> bool:
    """Say whether a name is made only of characters that DFS commands accept."""
    directory, leaf = split_name(name)
    return bool(leaf) and _is_plain_text(name) and set(_RESERVED).isdisjoint(directory + leaf)


def _is_plain_text(text: str) -> bool:
    return text.isascii() and text.isprintable()


def _check_file(file: DiscFile) -> None:
    if not is_loadable_name(file.name):
        raise DiscError(
            f"{file.name!r} cannot be a DFS file name",
            remedy=f"Use 1 to {MAX_NAME} characters, without accents, spaces or any of "
            f"{' '.join(_RESERVED.strip())}",
        )
    if file.missing:
        raise DiscError(f"{file.name} lacks its last {file.missing:,} bytes")
    for address in (file.load, file.exec):
        if not (0 <= address <= 0x3FFFF or address >> 16 in (0xFF, 0xFFFF)):
            raise DiscError(f"DFS cannot store the address &{address:X} of {file.name}")
