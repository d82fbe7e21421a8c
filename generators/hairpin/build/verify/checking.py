"""Checking a file as fully as what is known of it allows."""

import re
from collections.abc import Iterator, Sequence

from hairpin.beeb.disc import Disc
from hairpin.build.record.seal import SEAL_MARK
from hairpin.build.target import Target, Targets
from hairpin.build.verify.recorded import check_boot, check_files, check_tables
from hairpin.build.verify.routines import check_routines
from hairpin.build.verify.subject import Subject
from hairpin.tables.locate import Report, search_file
from hairpin.tables.table import Table

_LAUNCH = re.compile(rb'(?:\*RUN |\*BASIC\rCHAIN ")([^\s"]{1,10})"?\r')


def verify(
    subject: Subject,
    targets: Targets,
    required: Sequence[Table] = (),
    *,
    is_current: bool = False,
) -> Report:
    """Check all that can be; or only for `required`, which must all be there.

    `is_current` says that the tables of the project that built it are registered.
    """
    report, built = Report(subject.path, problems=tuple(subject.problems)), subject.built
    if required:
        return search_file(report, required)
    if built is None:
        disc = subject.image.files if subject.image else Disc()
        return search_file(report.adding(problems=_signs_of_loss(disc, targets)))
    manifest, target = built.manifest, targets.get(built.manifest.target, Target)
    report = report.against(built.basis)
    report = check_tables(built.disc, manifest.tables, report, is_current=is_current)
    report = check_routines(built.disc, manifest.routines, report)
    report = check_files(built.disc, manifest, target.check_disc(built, report))
    if subject.image and subject.image.kind != "tape":
        report = check_boot(built.disc, target.boot_option, report)
        report = report.adding(checked=["its catalogue is sound, and no files overlap"])
    return report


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
