"""Reading an image of any kind, which is known by its contents and not by its name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from hairpin.beeb.disc import adfs, tape
from hairpin.beeb.disc.model import Disc, DiscError, Side, other_kind
from hairpin.beeb.disc.reader import read_dfs
from hairpin.files import read_bytes

Kind = Literal["DFS", "ADFS", "tape"]

LARGEST_IMAGE = 1 << 22
"""More bytes than any floppy's image or any tape has."""

IMAGE_SUFFIXES = (".ssd", ".dsd", ".adf", ".adl", ".adm", ".ads", ".uef", ".html")

_OTHER_KINDS = (
    (0, (b"HXCPICFE", b"HXCHFEV3"), "an HFE image of a disc's flux"),
    (0, (b"Formatted Disk Image",), "an FDI image of a disc's flux"),
    (0, (b"IMD 1.",), "an ImageDisk image"),
    (0, (b"EXTENDED CPC DSK", b"MV - CPC"), "a CPC DSK image"),
    (0, (b"Compressed Square Wave",), "a CSW recording of a tape"),
    (8, (b"WAVEfmt",), "a sound recording"),
    (0, (b"PK\x03\x04",), "a zip archive"),
    (0, (b"\x1f\x8b\x08",), "a gzip archive"),
    *((at, (b"Hugo", b"Nick"), "an Archimedes ADFS disc") for at in (0x401, 0x801, 0xC8801)),
    *((at, (b"SBPr",), "an Archimedes ADFS disc") for at in (0x804, 0xC8804)),
    (0, (b"\xfd\xff\xff",), "a Master 512 DOS disc"),
    (0x36, (b"FAT12",), "a DOS disc"),
)
"""Where each has its mark, and the marks."""

_UNMARKED_KINDS = {
    ".sdd": "a double-density DFS disc",
    ".ddd": "a double-density DFS disc",
    ".mmb": "an MMB bundle of discs",
    ".fsd": "an FSD image of a protected disc",
    ".scp": "an SCP image of a disc's flux",
}


class Image(NamedTuple):
    kind: Kind
    sides: Sequence[Side]

    @property
    def files(self) -> Disc:
        """All of its files as those of one disc."""
        return both_sides([side.disc for side in self.sides])

    @property
    def faults(self) -> list[str]:
        return [
            "on drive 2, " * index + fault
            for index, side in enumerate(self.sides)
            for fault in side.faults
        ]


def both_sides(sides: Sequence[Disc]) -> Disc:
    """All of an image's files, with those of drive 2 named as in `:2.GAME`."""
    back = (file._replace(name=f":2.{file.name}") for side in sides[1:] for file in side.files)
    return sides[0]._replace(files=(*sides[0].files, *back))


def kind_of(data: bytes) -> Kind:
    """DFS has no mark, so it is whatever is not marked as something else."""
    if tape.is_tape(data):
        return "tape"
    if adfs.is_adfs(data):
        return "ADFS"
    for at, marks, kind in _OTHER_KINDS:
        # A DFS disc may have any bytes beyond its catalogue
        if data.startswith(marks, at) and (at < 0x200 or not _is_dfs(data)):
            raise other_kind(kind)
    return "DFS"


def _is_dfs(data: bytes) -> bool:
    try:
        return read_dfs(data, "")[0].disc.tracks in (40, 80)
    except DiscError:
        return False


def decode_image(data: bytes, suffix: str = "") -> Image:
    """Read an image's bytes. Its name's suffix settles only what they leave open."""
    suffix = suffix.lower()
    match kind := kind_of(data):
        case "tape":
            return Image(kind, [tape.read_tape(data)])
        case "ADFS":
            return Image(kind, [adfs.read_adfs(data, suffix)])
    if suffix in _UNMARKED_KINDS:
        raise other_kind(_UNMARKED_KINDS[suffix])
    try:
        return Image(kind, read_dfs(data, suffix))
    except DiscError as error:
        if type(error) is DiscError and suffix in IMAGE_SUFFIXES[2:]:
            what = {".uef": "a UEF tape", ".html": "a page"}.get(suffix, "an ADFS disc")
            error.cause = f"it has the name of {what}, but not the mark of one"
        raise


def unwrapped(data: bytes, suffix: str) -> tuple[bytes, str]:
    """The image and the suffix of the disc that a page carries, or else these as they are."""
    if not data.startswith(b"<!doctype html>"):
        return data, suffix
    from hairpin.beeb.disc.page import carried_disc

    return carried_disc(data, LARGEST_IMAGE)


def read_image(path: Path) -> Image:
    """Read a disc's image, a tape or a page. Raises DiscError if the file is none of them."""
    try:
        if path.suffix.lower() == ".mmb":  # It would otherwise be refused for its size alone
            raise other_kind(_UNMARKED_KINDS[".mmb"])
        return decode_image(*unwrapped(read_bytes(path, LARGEST_IMAGE), path.suffix))
    except DiscError as error:
        error.file = path
        raise


def read_sides(path: Path) -> list[Disc]:
    """Every formatted side of an image file."""
    return [side.disc for side in read_image(path).sides]


def read_disc(path: Path) -> Disc:
    """The first side of an image file."""
    return read_sides(path)[0]
