"""Checking a file as fully as what is known of it allows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hairpin.beeb.disc import Disc
from hairpin.build.record.seal import SEAL_MARK
from hairpin.build.target import Target, Targets
from hairpin.build.verify.layout import check_order, check_sides
from hairpin.build.verify.recorded import check_files, check_tables
from hairpin.build.verify.routines import check_routines
from hairpin.build.verify.subject import Recorded, Subject
from hairpin.tables.locate import Report, search_file
from hairpin.tables.table import Table

_LAUNCH = re.compile(rb'(?:\*RUN |\*BASIC\rCHAIN ")([^\s"]{1,10})"?\r')


def verify(
    subject: Subject, targets: Targets, required: Sequence[Table] = (), loaded: Path | None = None
) -> Report:
    """Check all that can be; or only for `required`, which must all be there.

    `loaded` is the folder of the project whose own tables are registered, if any are.
    """
    report = Report(subject.path, problems=tuple(subject.problems))
    if required:
        return search_file(report, required)
    has_record = any(part.built for part in subject.parts)
    for part in subject.parts:
        found = Report(subject.path)
        if part.built:
            manifest = part.built.manifest
            target = targets.get(manifest.target, Target)
            found = _check_contents(part.built, target.check_disc(part.built, found), loaded)
            if subject.kind == "tape":
                found = check_order(part.sides[0], manifest, found)
            elif subject.kind:
                found = check_sides(part.sides, manifest, target.boot_option, found)
        elif part.sides and (disc := part.sides[0].disc).files:
            found = found.adding(problems=_signs_of_loss(disc, targets))
            names = ", ".join(file.name for file in disc.files)
            found = found.adding(unknown=[f"{names}: not from any known build"] * has_record)
        report = _with_part(report, found, part.is_drive_2)
    return report if has_record else search_file(report)


def _check_contents(built: Recorded, report: Report, loaded: Path | None) -> Report:
    disc, manifest = built.disc, built.manifest
    is_current = bool(loaded and built.root and built.root.resolve() == loaded.resolve())
    report = check_tables(disc, manifest.tables, report.against(built.basis), is_current=is_current)
    report = check_routines(disc, manifest.routines, report)
    return check_files(disc, manifest, report)


def _with_part(report: Report, part: Report, is_drive_2: bool) -> Report:
    where, drive = ("on drive 2, ", ":2.") if is_drive_2 else ("", "")
    report = report.adding(
        findings=(replace(finding, file=drive + finding.file) for finding in part.findings),
        missing=part.missing,
        problems=(where + each for each in part.problems),
        checked=(where + each for each in part.checked),
        unknown=(where + each for each in part.unknown),
    )
    bases = filter(None, (report.basis, part.basis and where + part.basis))
    return replace(report, basis=" and, ".join(bases) or None)


def _signs_of_loss(disc: Disc, targets: Targets) -> Iterator[str]:
    """What a disc with no record shows for itself."""
    if any(file.missing for file in disc.files):
        return
    marks = [SEAL_MARK, *(mark for target in targets.values() for mark in target.sealed_marks)]
    if any(mark in file.data for file in disc.files for mark in marks):
        yield "it is a disc of Hairpin's, but its seal is lost or damaged"
    boot = disc.find("!BOOT")
    launched = _LAUNCH.fullmatch(boot.data) if boot else None
    if launched and not disc.find(name := launched[1].decode("latin-1")):
        yield f"the file {name}, which !BOOT runs, is missing"
