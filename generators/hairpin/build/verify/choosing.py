"""Choosing how a file can best be checked."""

import os
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

from hairpin.beeb.disc import Disc, DiscError, DiscFile, read_sides
from hairpin.build.record.manifest import MANIFEST_FILE, Manifest, both_sides, read_manifest
from hairpin.build.record.seal import read_seal
from hairpin.build.verify import unsealed
from hairpin.build.verify.recorded import check_files, check_tables
from hairpin.build.verify.tracks import check_tracks
from hairpin.build.write import RAW_SUFFIXES
from hairpin.files import read_bytes
from hairpin.tables.locate import Report, search_file
from hairpin.tables.table import Table

_DISC_SUFFIXES = (".ssd", ".dsd")
_LAUNCH = re.compile(rb"\*RUN (\w{1,7})\r")
_REMNANTS = (b"Hairpin best laps", b"tracks by Hairpin", b"Hairpin seal")


def verify_file(path: str | os.PathLike[str], required: Sequence[Table] = ()) -> Report:
    """Check a disc or binary as fully as can be; or only for `required`, which must all be there.

    The manifest of the build that wrote it is used if that is in the usual place nearby.
    """
    folders = (*Path(path).resolve().parents[:2], Path())
    return verify_in(Path(path), required, [folder / "build" for folder in folders])


def verify_in(
    path: Path, required: Sequence[Table], build_folders: Sequence[Path], *, is_loaded: bool = False
) -> Report:
    """As `verify_file`. `is_loaded` says that the project's own tables are registered."""
    report = Report(path)
    try:
        sides = read_sides(path)
    except DiscError as error:
        sides = []
        if path.suffix.lower() in _DISC_SUFFIXES and path.stat().st_size:
            report = report.adding(problems=[error.cause])
    report = report.adding(problems=_cuts(sides))
    if required:
        return search_file(report, required)
    disc = both_sides(sides) if sides else Disc()
    seal = next(filter(None, map(read_seal, disc.files)), None)
    for folder in build_folders:
        if built := _as_built(path, disc, seal, folder):
            basis = f"the record of its build in {folder / MANIFEST_FILE}"
            return _against(*built, folder.parent, report.against(basis), is_loaded)
    if seal:
        return _against(disc, seal, None, report.against("its own seal"), False)
    if any(file.missing for file in disc.files):
        return search_file(report)
    if unsealed.is_unsealed_game(disc):
        return unsealed.check_unsealed_game(disc, report.against("what Hairpin 0.1.0 built"))
    if unsealed.is_unsealed_revs(disc):
        return unsealed.check_unsealed_revs(disc, report.against("what Hairpin 0.1.0 built"))
    if any(remnant in file.data for file in disc.files for remnant in _REMNANTS):
        report = report.adding(
            problems=[
                "it is a disc of Hairpin's, but its seal or one of its files is lost or damaged"
            ]
        )
    boot = disc.find("!BOOT")
    launched = _LAUNCH.fullmatch(boot.data) if boot else None
    if launched and not disc.find(name := launched[1].decode()):
        report = report.adding(problems=[f"the file {name}, which !BOOT runs, is missing"])
    return search_file(report)


def _cuts(sides: Sequence[Disc]) -> list[str]:
    """An image may stop after its last file, as beebasm's do, but not before."""
    cut = [file for side in sides for file in side.files if file.missing]
    if not cut:
        return []
    lost = f"{sum(file.missing for file in cut):,} bytes of {', '.join(file.name for file in cut)}"
    return [f"the image is cut short, and lacks {lost}"]


def _as_built(
    path: Path, disc: Disc, seal: Manifest | None, build_folder: Path
) -> tuple[Disc, Manifest] | None:
    """The files to check, and a build's manifest, if they are that build's or a copy."""
    if not (build_folder / MANIFEST_FILE).is_file():
        return None
    manifest = read_manifest(build_folder / MANIFEST_FILE)
    output = build_folder.parent / manifest.output
    is_output = output.resolve() == path.resolve()
    if seal:
        return (disc, manifest) if list(seal.files) == list(manifest.files) else None
    if output.suffix.lower() not in RAW_SUFFIXES:
        if manifest.sealed_in and (
            unsealed.is_unsealed_game(disc) or unsealed.is_unsealed_revs(disc)
        ):
            return None
        names = [record.name for record in manifest.files]
        is_copy = sorted(names) == sorted(file.name for file in disc.files)
        return (disc, manifest) if is_output or is_copy else None
    (record,) = manifest.files
    data = read_bytes(path)
    is_copy = any(zlib.crc32(data[t.offset :][: t.length]) == t.crc for t in manifest.tables)
    if is_output or (is_copy and output.is_file() and output.stat().st_size == len(data)):
        return Disc((DiscFile(record.name, data),)), manifest
    return None


def _against(
    disc: Disc, manifest: Manifest, root: Path | None, report: Report, is_current: bool
) -> Report:
    report = check_tables(disc, manifest.tables, report, is_current=is_current)
    return check_files(disc, manifest, check_tracks(disc, manifest, root, report))
