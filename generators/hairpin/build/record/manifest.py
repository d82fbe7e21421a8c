"""The record of what a build put on a disc, and where: `build/manifest.json`."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hairpin.beeb.disc import DiscFile
from hairpin.beeb.disc.model import Side, name_key
from hairpin.build.record.routines import RoutineRecord, routine_records
from hairpin.errors import HairpinError
from hairpin.files import read_bytes

if TYPE_CHECKING:
    from hairpin.build.assemble import Program
    from hairpin.build.source.emitting import EmittedTable
    from hairpin.build.target import Layout

MANIFEST_FILE = "manifest.json"
TRACKS_FOLDER = "tracks"

_FORMAT = 1
_ADDRESS_BITS = 0x3FFFF
"""As many as a catalogue holds."""


class FileRecord(NamedTuple):
    name: str
    crc: int | None
    """See `file_crc`. None for a file that the game saves to."""
    start_sector: int | None = None
    """None in a seal, and where the output has no sectors."""


class TableRecord(NamedTuple):
    name: str
    file: str | None
    """None if it was assembled, but no file on the disc holds it as it is."""
    offset: int
    length: int
    crc: int
    parameters: Mapping[str, Any] | None = None
    """None if the registry does not know the table."""
    label: str = ""


class TrackRecord(NamedTuple):
    file: str
    name: str = ""
    offset: int = 0
    source: str | None = None
    """Its track file or circuit file, from the folder that holds the build folder."""


class Manifest(NamedTuple):
    target: str
    track_format: str
    files: Sequence[FileRecord]
    tables: Sequence[TableRecord]
    tracks: Sequence[TrackRecord]
    sealed_in: str | None = None
    output: str = ""
    """The file that the build wrote, likewise."""
    routines: Sequence[RoutineRecord] = ()
    boot_options: Sequence[int] = ()
    """Each side's. A seal has none."""

    def placed(self, sides: Sequence[Side]) -> "Manifest":
        """With the sector at which each file starts in an image."""
        starts = {
            (number, name_key(file.name)): start
            for number, side in enumerate(sides)
            for file, start in zip(side.disc.files, side.starts, strict=False)
        }
        files = [each._replace(start_sector=starts.get(file_key(each.name))) for each in self.files]
        return self._replace(files=files)

    def for_raw_file(self, data: bytes) -> "Manifest":
        """The manifest of a build whose output is its one file besides !BOOT, with no addresses."""
        name = next(file.name for file in self.files if name_key(file.name) != name_key("!BOOT"))
        return self._replace(files=[FileRecord(name, file_crc(DiscFile(name, data)))])

    def to_document(self) -> dict[str, Any]:
        document = {"format": _FORMAT, **self._asdict()}
        for key in ("files", "tables", "tracks", "routines"):
            document[key] = [record._asdict() for record in getattr(self, key)]
        return document

    def to_json(self) -> bytes:
        return f"{json.dumps(self.to_document(), indent=1)}\n".encode()


def manifest_from(document: Any) -> Manifest:
    """The reverse of `to_document`. Raises ValueError."""
    try:
        if document.pop("format") != _FORMAT:
            raise ValueError("another format")
        for key, record in (
            ("files", FileRecord),
            ("tables", TableRecord),
            ("tracks", TrackRecord),
            ("routines", RoutineRecord),
        ):
            document[key] = [record(**values) for values in document.get(key, ())]
        return Manifest(**document)
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError from error


def read_manifest(path: Path) -> Manifest:
    try:
        return manifest_from(json.loads(read_bytes(path)))
    except ValueError as error:
        cause = "it is not a manifest that this release wrote"
        raise HairpinError(cause, file=path, remedy="Run `hairpin build` again.") from error


def file_key(name: str) -> tuple[int, bytes]:
    """The side of a file that a manifest names, and its name as DFS compares it."""
    return int(name.startswith(":2.")), name_key(name.removeprefix(":2."))


def path_from(root: Path, path: Path) -> str:
    """A path as a manifest holds it: relative if it is in the project, so that both can move."""
    root, path = root.resolve(), path.resolve()
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def file_crc(file: DiscFile) -> int:
    """A checksum of a file's bytes and of its addresses."""
    addresses = b"%X %X " % (file.load & _ADDRESS_BITS, file.exec & _ADDRESS_BITS)
    return zlib.crc32(addresses + file.data)


def make_manifest(
    target: str,
    layout: "Layout",
    programs: Sequence["Program"],
    tracks: Sequence[tuple[str, str]],
) -> Manifest:
    """Describe a disc, given every program that was assembled, and each track's name and source."""
    files = layout.disc.files
    track_files = [name for each in programs if each.folder == TRACKS_FOLDER for name in each.files]
    return Manifest(
        target,
        layout.track_format,
        [FileRecord(f.name, None if f.name in layout.saved_to else file_crc(f)) for f in files],
        [record for program in programs for record in _table_records(program, files)],
        [
            TrackRecord(file, name, 0, source)
            for file, (name, source) in zip(track_files, tracks, strict=False)
        ],
        routines=[
            record
            for each in programs
            for record in routine_records(each.routines, list(each.files.values()), files)
        ],
    )


def _table_records(program: "Program", files: Sequence[DiscFile]) -> Iterator[TableRecord]:
    taken: set[tuple[str, int]] = set()
    # Those whose address is known choose first among identical copies.
    for table in sorted(program.tables, key=lambda table: table.label not in program.symbols):
        address = program.symbols.get(table.label)
        places = []
        if found := _saved_place(table, address, program, taken):
            saved, offset = found
            taken.add((saved.name, offset))
            places = _disc_places(table, saved, offset, files)
        elif address is None:
            continue  # It is in a branch that was not assembled
        for name, offset in places or [(None, 0)]:
            parameters = table.parameters if table.is_registered else None
            crc = zlib.crc32(table.data)
            yield TableRecord(
                table.name, name, offset, len(table.data), crc, parameters, table.label
            )


def _saved_place(
    table: "EmittedTable", address: int | None, program: "Program", taken: set[tuple[str, int]]
) -> tuple[DiscFile, int] | None:
    """The saved file that holds a table, and where.

    Its address is not enough, as code can be copied or saved to load elsewhere. If no file has
    its bytes, the address says where they should have been.
    """
    saved = program.files.values()
    by_address = [
        (file, offset)
        for file in saved
        if address is not None and 0 <= (offset := address - file.load % 0x10000) < len(file.data)
    ]
    copies = [
        (file, offset)
        for file in saved
        for offset in _offsets(table.data, file.data)
        if (file.name, offset) not in taken
    ]
    return next(
        iter([place for place in copies if place in by_address] or copies or by_address), None
    )


def _disc_places(
    table: "EmittedTable", saved: DiscFile, offset: int, files: Sequence[DiscFile]
) -> list[tuple[str | None, int]]:
    """Where a saved file's table is on the disc, which may hold that file inside others."""
    whole: list[tuple[str | None, int]] = [
        (file.name, start + offset) for file in files for start in _offsets(saved.data, file.data)
    ]
    return whole or [(file.name, at) for file in files for at in _offsets(table.data, file.data)]


def _offsets(part: bytes, data: bytes) -> Iterator[int]:
    offset = data.find(part)
    while offset >= 0:
        yield offset
        offset = data.find(part, offset + 1)
