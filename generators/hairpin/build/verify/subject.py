"""Opening a file that is to be verified, and finding the record of what it should hold."""

import contextlib
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hairpin.beeb.disc import Disc, DiscError, DiscFile
from hairpin.beeb.disc.images import IMAGE_SUFFIXES, LARGEST_IMAGE, Image, read_image
from hairpin.beeb.disc.model import OtherKindError
from hairpin.build.record.manifest import MANIFEST_FILE, Manifest, read_manifest
from hairpin.build.record.seal import read_seal
from hairpin.build.write import RAW_SUFFIXES
from hairpin.errors import HairpinError
from hairpin.files import read_bytes


class Recorded(NamedTuple):
    """Files, and the record of the build that made them."""

    disc: Disc
    manifest: Manifest
    basis: str
    """Where the record is, in words."""
    root: Path | None = None
    """The project's folder. A seal does not say."""


class Subject(NamedTuple):
    """A file to verify."""

    path: Path
    image: Image | None
    """None for a binary."""
    problems: Sequence[str]
    """What is wrong with it as an image."""
    built: Recorded | None


def open_subject(path: Path) -> Subject:
    """Read a file. This runs none of a project's Python."""
    try:
        image = read_image(path)
    except OtherKindError:
        raise
    except DiscError as error:
        is_broken = path.suffix.lower() in IMAGE_SUFFIXES and path.stat().st_size > 0
        return Subject(path, None, [error.cause] * is_broken, _recorded(path, Disc()))
    return Subject(path, image, [*_cuts(image.files), *image.faults], _recorded(path, image.files))


def _cuts(disc: Disc) -> list[str]:
    """An image may stop after its last file, as beebasm's do, but not before."""
    cut = [file for file in disc.files if file.missing]
    if not cut:
        return []
    lost = f"{sum(file.missing for file in cut):,} bytes of {', '.join(file.name for file in cut)}"
    return [f"the image is cut short, and lacks {lost}"]


def _recorded(path: Path, disc: Disc) -> Recorded | None:
    seal = next(filter(None, map(read_seal, disc.files)), None)
    for root in (*path.resolve().parents, Path()):
        file = root / "build" / MANIFEST_FILE
        with contextlib.suppress(HairpinError):  # Another tool's, if it is there at all
            manifest = read_manifest(file)
            if files := _as_built(path, disc, seal, manifest, root):
                return Recorded(files, manifest, f"the record of its build in {file}", root)
    return seal and Recorded(disc, seal, "its own seal")


def _as_built(
    path: Path, disc: Disc, seal: Manifest | None, manifest: Manifest, root: Path
) -> Disc | None:
    """The files to check, if they are that build's or a copy."""
    output = root / manifest.output
    is_output = output.resolve() == path.resolve()
    if seal:
        return disc if [f[:2] for f in seal.files] == [f[:2] for f in manifest.files] else None
    if output.suffix.lower() not in RAW_SUFFIXES:
        names = [record.name for record in manifest.files]
        is_copy = sorted(names) == sorted(file.name for file in disc.files)
        return disc if is_output or is_copy else None
    (record,) = manifest.files
    data = read_bytes(path, LARGEST_IMAGE)
    is_copy = any(zlib.crc32(data[t.offset :][: t.length]) == t.crc for t in manifest.tables)
    if is_output or (is_copy and output.is_file() and output.stat().st_size == len(data)):
        return Disc((DiscFile(record.name, data),))
    return None
