"""Opening a file that is to be verified, and finding the record of what it should hold."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hairpin.beeb.disc import Disc, DiscError, DiscFile
from hairpin.beeb.disc.images import IMAGE_SUFFIXES, LARGEST_IMAGE, Image, Kind, read_image
from hairpin.beeb.disc.model import OtherKindError, Side
from hairpin.build.media import RAW_SUFFIXES
from hairpin.build.record.builds import RecordedBuild, builds_near, builds_of
from hairpin.build.record.manifest import Manifest, file_crc
from hairpin.build.record.seal import read_seal, without_seal
from hairpin.files import read_bytes

_Builds = Sequence[RecordedBuild]
"""Newest first."""


class Recorded(NamedTuple):
    """Files, and the record of the build that made them."""

    disc: Disc
    manifest: Manifest
    basis: str
    """Where the record is, in words."""
    build: RecordedBuild | None = None
    """A seal has none."""

    @property
    def root(self) -> Path | None:
        """The project's folder."""
        return self.build.root if self.build else None


class Part(NamedTuple):
    """The sides that one build made, or that no known build did."""

    sides: Sequence[Side]
    """A binary has none."""
    built: Recorded | None
    is_drive_2: bool = False


class Subject(NamedTuple):
    """A file to verify."""

    path: Path
    kind: Kind | None
    """None for a binary."""
    problems: Sequence[str]
    """What is wrong with it as an image."""
    parts: Sequence[Part]


def open_subject(path: Path, build_folder: Path = Path("build")) -> Subject:
    """Read a file, which may be a copy of something that was built in `build_folder`.

    This runs none of a project's Python.
    """
    own, near = builds_of(path), builds_near(path, build_folder)
    problems = []
    if not (own and _is_raw(own[0])):
        try:
            image = read_image(path)
        except DiscError as error:
            # A binary may start with any bytes at all, even the mark of an image
            if isinstance(error, OtherKindError) and path.suffix.lower() not in RAW_SUFFIXES:
                raise
            is_broken = path.suffix.lower() in IMAGE_SUFFIXES and path.stat().st_size > 0
            problems = [error.cause] * is_broken
        else:
            problems = [*_cuts(image.files), *image.faults]
            return Subject(path, image.kind, problems, list(_parts(image, own, near)))
    built = _recorded_binary(read_bytes(path, LARGEST_IMAGE), own, near)
    return Subject(path, None, problems, [Part((), built)])


def _cuts(disc: Disc) -> list[str]:
    """An image may stop after its last file, as beebasm's do, but not before."""
    cut = [file for file in disc.files if file.missing]
    if not cut:
        return []
    lost = f"{sum(file.missing for file in cut):,} bytes of {', '.join(file.name for file in cut)}"
    return [f"the image is cut short, and lacks {lost}"]


def _parts(image: Image, own: _Builds, near: _Builds) -> Iterator[Part]:
    """A DSD may be one build's, or have two builds put back to back."""
    front, *backs = image.sides
    built = _recorded(image.files, own, near)
    if built and any(record.name.startswith(":2.") for record in built.manifest.files):
        yield Part(image.sides, built)
        return
    yield Part([front], built and built._replace(disc=front.disc))
    for back in backs:
        if back.disc.files:
            yield Part([back], _recorded(back.disc, (), near), is_drive_2=True)


def _recorded(disc: Disc, own: _Builds, near: _Builds) -> Recorded | None:
    """A seal says which build a disc is from. Without one, it is the build that it is most like."""
    seals = (read_seal(file) for file in disc.files if not file.name.startswith(":2."))
    if seal := next(filter(None, seals), None):
        listed = [record[:2] for record in seal.files]
        same = (b for b in (*own, *near) if [record[:2] for record in b.manifest.files] == listed)
        build = next(same, None)
        return _from(build, disc, own) if build else Recorded(disc, seal, "its own seal")
    copied = [build for build in near if not _is_raw(build) and _is_copy(disc, build.manifest)]
    build = max(own or copied, key=lambda each: _likeness(disc, each.manifest), default=None)
    return build and _from(build, disc, own)


def _recorded_binary(data: bytes, own: _Builds, near: _Builds) -> Recorded | None:
    """A copy is whole, or has the output's length and one of its tables."""

    def as_file(build: RecordedBuild) -> Disc:
        return Disc((DiscFile(build.manifest.files[0].name, data),))

    def likeness(build: RecordedBuild) -> tuple[int, int]:
        return _likeness(as_file(build), build.manifest)

    def is_copy(build: RecordedBuild) -> bool:
        output, (wrong, tables) = build.root / build.manifest.output, likeness(build)
        return not wrong or (tables > 0 and output.is_file() and output.stat().st_size == len(data))

    raw = [build for build in own or near if _is_raw(build) and (own or is_copy(build))]
    build = max(raw, key=likeness, default=None)
    return build and _from(build, as_file(build), own)


def _from(build: RecordedBuild, disc: Disc, own: _Builds) -> Recorded:
    which = "an earlier build" if build in own[1:] else "the build"
    basis = f"the record of {which} of {build.manifest.output} in {build.build_folder}"
    return Recorded(disc, build.manifest, basis, build)


def _is_raw(build: RecordedBuild) -> bool:
    return build.manifest.output.lower().endswith(RAW_SUFFIXES)


def _intact(disc: Disc, manifest: Manifest) -> list[str]:
    files = ((record, disc.find(record.name)) for record in manifest.files)
    return [
        record.name
        for record, file in files
        if file and record.crc in (None, file_crc(without_seal(file)))
    ]


def _likeness(disc: Disc, manifest: Manifest) -> tuple[int, int]:
    """Less one for each file that is not as recorded, and then the tables that are."""
    tables = sum(
        zlib.crc32(file.data[table.offset :][: table.length]) == table.crc
        for table in manifest.tables
        if table.file and (file := disc.find(table.file))
    )
    return len(_intact(disc, manifest)) - len(manifest.files), tables


def _is_copy(disc: Disc, manifest: Manifest) -> bool:
    """Most of its files are intact; or all are there, and one file or one table is intact.

    A !BOOT is too common to count.
    """
    names = [record.name for record in manifest.files if record.name.upper() != "!BOOT"]
    intact = sum(name in names for name in _intact(disc, manifest))
    has_all = all(map(disc.find, names))
    return 2 * intact > len(names) or (has_all and intact + _likeness(disc, manifest)[1] > 0)
