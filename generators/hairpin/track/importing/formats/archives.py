"""Getting at a file that is gzipped or zipped, and at the files that it links to."""

import gzip
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.track.importing import SUFFIXES, limits

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_TILES = {".hgt", ".tif", ".tiff"}
_ELEVATION = re.compile(r"_d[est]m\.tiff?$", re.IGNORECASE)
"""How providers name the heights, among the masks and previews that they zip with them."""
_UNLIKELY_MEMBERS = {".gz", ".txt", ".xml", ".zip"}
"""A spreadsheet is a zip of XML files, and many a zip has a read-me."""


@dataclass(frozen=True)
class Unpacked:
    """A file's bytes, once unpacked."""

    name: str
    """Its path within its archive, or within the folder of the file that the user named."""
    data: bytes
    fetch: Callable[[str], bytes | None]
    """Gives another file of that archive or folder."""
    is_cut_off: bool = False

    def linked(self, link: str) -> "Unpacked | None":
        """The file that a relative link leads to, if it is in the same archive or folder."""
        name = posixpath.normpath(posixpath.join(posixpath.dirname(self.name), link))
        is_outside = name.startswith(("/", "../")) or ":" in name
        data = None if is_outside else self.fetch(name)
        return None if data is None else _unpack(Unpacked(name, data, self.fetch))


def unpack(data: bytes, path: Path) -> Unpacked:
    """What a file holds. From a zip, that is its main KML file or its only circuit file."""
    return _unpack(Unpacked(path.name, data, partial(_file_in, path.parent)))


def _unpack(file: Unpacked) -> Unpacked:
    if file.data.startswith(_GZIP):
        file = _gunzip(file)
    if not file.data.startswith(_ZIP):
        return file
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except _ZIP_FAULTS as error:
        raise _damaged(error) from error
    name = _main_member(archive.namelist())
    return Unpacked(name, _member_of(archive, name) or b"", partial(_member_of, archive))


def _gunzip(file: Unpacked) -> Unpacked:
    data, is_cut_off = bytearray(), False
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(file.data)) as stream:
            while piece := stream.read1(1 << 20):
                data += piece
                limits.refuse_beyond(len(data), limits.MAX_BYTES, "bytes once unzipped")
    except EOFError:
        is_cut_off = True
    except (OSError, zlib.error) as error:
        raise _damaged(error) from error
    return Unpacked(file.name.lower().removesuffix(".gz"), bytes(data), file.fetch, is_cut_off)


def _main_member(names: list[str]) -> str:
    suffixes = {
        name: PurePosixPath(name).suffix.lower() for name in names if "__MACOSX" not in name
    }
    if len(tiles := list(filter(_ELEVATION.search, suffixes))) == 1:
        return tiles[0]
    if kml := [name for name, suffix in suffixes.items() if suffix == ".kml"]:
        return min(kml, key=lambda name: (name.lower() != "doc.kml", name.count("/")))
    likely = [name for name, suffix in suffixes.items() if suffix in SUFFIXES - _UNLIKELY_MEMBERS]
    likely = likely or [name for name, suffix in suffixes.items() if suffix in _TILES]
    if len(likely) != 1:
        raise HairpinError(
            f"it is a zip archive with {len(likely) or 'no'} circuit files in it",
            remedy="Unzip it and import one file, or save a spreadsheet as CSV.",
        )
    return likely[0]


def _member_of(archive: zipfile.ZipFile, name: str) -> bytes | None:
    if name not in archive.namelist():
        return None
    member = archive.getinfo(name)
    limits.refuse_beyond(member.file_size, limits.MAX_BYTES, "bytes once unzipped")
    try:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("it must use the usual compression, deflate")
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # Never more than it owns up to
    except _ZIP_FAULTS as error:
        raise _damaged(error) from error


def _file_in(folder: Path, name: str) -> bytes | None:
    try:
        path = (folder / name).resolve()
        if not (path.is_relative_to(folder.resolve()) and path.is_file()):
            return None
    except (OSError, ValueError, RuntimeError):
        return None
    limits.refuse_beyond(path.stat().st_size, limits.MAX_BYTES, "bytes")
    return read_bytes(path, limits.MAX_BYTES)


def _damaged(error: Exception) -> HairpinError:
    return HairpinError(
        f"it cannot be unzipped ({error})", remedy="Export it again, or without compression."
    )
