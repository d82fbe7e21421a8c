"""The seal: a short form of the manifest, carried at the end of one of the disc's files.

It is one line of text: a mark, a checksum of the rest, and JSON. `asm/common/seal.asm` makes room.
"""

import json
import re
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hairpin.beeb.disc import Disc, DiscFile
from hairpin.beeb.disc.model import SECTOR_BYTES
from hairpin.build.record.manifest import FileRecord, Manifest, TableRecord, TrackRecord

if TYPE_CHECKING:
    from hairpin.build.assemble import Program

SEAL_FILE = "seal.txt"
"""Its copy among the rendered source."""

SEAL_MARK = b"Hairpin seal 1 "
_SEAL = re.compile(re.escape(SEAL_MARK) + rb"([0-9A-F]{8})(\[.*)", re.DOTALL)
_LONGEST = 0x1000
_MOST_TABLE_BYTES = 0x30000
"""Nearly a whole disc. Each table is worked out again, so a seal may ask for no more."""


def sealing_program(programs: Sequence["Program"]) -> "Program | None":
    """The first that makes room for a seal."""
    return next((each for each in programs if {"seal", "SEAL_ROOM"} <= each.symbols.keys()), None)


def add_seal(disc: Disc, manifest: Manifest, program: "Program") -> tuple[Disc, Manifest, bytes]:
    """Seal a disc, in the file that the program has made room in. Returns the seal too."""
    end = program.symbols["seal"]
    for index, file in enumerate(disc.files):
        if file.name in program.files and file.load % 0x10000 + len(file.data) == end:
            spare = (disc.free_sectors + file.sectors) * SECTOR_BYTES - len(file.data)
            seal = _fitting_seal(manifest, min(program.symbols["SEAL_ROOM"], spare))
            sealed = file._replace(data=file.data + seal)
            files = (*disc.files[:index], sealed, *disc.files[index + 1 :])
            return disc._replace(files=files), manifest._replace(sealed_in=file.name), seal
    return disc, manifest, b""


def _fitting_seal(manifest: Manifest, room: int) -> bytes:
    """The last tables are left out if need be; their files' checksums still cover them."""
    tables = [table[:-1] for table in manifest.tables if table.file]
    files = [(file.name, file.crc) for file in manifest.files]
    tracks = [track.file for track in manifest.tracks]
    while True:
        parts = (manifest.target, manifest.track_format, files, tables, tracks)
        text = json.dumps(parts, separators=(",", ":")).encode("ascii")
        seal = b"%s%08X%s" % (SEAL_MARK, zlib.crc32(text), text)
        if len(seal) <= room or not tables:
            return seal
        tables.pop()


def read_seal(file: DiscFile) -> Manifest | None:
    """The manifest that a file carries, if it has a sound seal."""
    found = _SEAL.search(file.data)
    if found is None or len(found[0]) > _LONGEST or int(found[1], 16) != zlib.crc32(found[2]):
        return None
    try:
        return _manifest(json.loads(found[2]))._replace(sealed_in=file.name)
    except (ValueError, RecursionError):
        return None


def _manifest(parts: object) -> Manifest:
    """A seal comes with a stranger's disc, so nothing in it is taken on trust."""
    match parts:
        case [str(target), str(track_format), [*files], [*tables], [*tracks]] if files:
            records = [_table(values) for values in tables]
            is_modest = sum(record.length for record in records) <= _MOST_TABLE_BYTES
            if is_modest and all(isinstance(name, str) and name.isascii() for name in tracks):
                named = [TrackRecord(str(name)) for name in dict.fromkeys(tracks)]
                return Manifest(target, track_format, list(map(_file, files)), records, named)
    raise ValueError


def _file(values: object) -> FileRecord:
    match values:
        case [str(name), int() | None as crc] if name.isascii():
            return FileRecord(name, crc)
    raise ValueError


def _table(values: object) -> TableRecord:
    match values:
        case [str(name), str(file), int(offset), int(length), int(crc), dict() | None as given]:
            size = (given or {}).get("size", 0)
            is_placed = file.isascii() and 0 <= offset < _MOST_TABLE_BYTES and length > 0
            if is_placed and isinstance(size, int) and size <= length:
                return TableRecord(name, file, offset, length, crc, given)
    raise ValueError


def without_seal(file: DiscFile) -> DiscFile:
    """A file as it was assembled."""
    return file._replace(data=file.data.partition(SEAL_MARK)[0])
