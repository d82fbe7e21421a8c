"""`hairpin tables verify`."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path

from hairpin.build.asking import running_python
from hairpin.build.project import Project
from hairpin.build.record.builds import builds_near
from hairpin.build.verify.checking import verify
from hairpin.build.verify.subject import Subject, open_subject
from hairpin.cli import console
from hairpin.errors import HairpinError
from hairpin.tables.locate import Finding, Report
from hairpin.tables.registry import get_table, tables_from
from hairpin.tables.table import Table, TableError
from hairpin.targets import TARGETS, load_project
from hairpin.text import printable

_MOST_WRONG_SHOWN = 16
_MOST_CAUSES_SHOWN = 6


def run_verify(
    arguments: argparse.Namespace, project: Project, named_table: Callable[[str], Table]
) -> int:
    """Verify a file, or the project's output, and print the report."""
    subject = open_subject(arguments.file or _built_disc(project), project.build_folder)
    ours = _as_built(project, subject) if _concerns(project, subject, arguments.table) else None
    with running_python(ours) if ours else nullcontext(), tables_from(arguments.load):
        required = [named_table(name) for name in dict.fromkeys(arguments.table)]
        report = verify(subject, TARGETS, required, ours.folder if ours else None)
    if arguments.json:
        console.print_json(_report_facts(report))
    else:
        _print_report(report)
    if not report.ok:
        raise _failure(report)
    return 0


def _concerns(project: Project, subject: Subject, table_names: Sequence[str]) -> bool:
    """Whether the file is in the project or from it, or a table is named that may be its own."""
    try:
        for name in table_names:
            get_table(name)
    except TableError:
        return True
    folder = project.folder.resolve()
    roots = [part.built.root for part in subject.parts if part.built and part.built.root]
    return subject.path.resolve().is_relative_to(folder) or folder in map(Path.resolve, roots)


def _as_built(project: Project, subject: Subject) -> Project | None:
    """With the variant and the defines that built the file. None if that variant has gone."""
    builds = (part.built.build for part in subject.parts if part.built and part.built.build)
    build = next((each for each in builds if each.root.resolve() == project.folder.resolve()), None)
    if build is None:
        return project
    try:
        variant = load_project(project.folder, build.variant) if build.variant else project
    except HairpinError:
        return None
    return variant.with_defines(build.defines)


def _built_disc(project: Project) -> Path:
    """The project's usual output, or if there is none, whatever the last build wrote."""
    builds = builds_near(project.output, project.build_folder)
    ours = (each for each in builds if each.root == project.folder.resolve())
    last = next((project.folder / each.manifest.output for each in ours), project.output)
    if not project.output.exists():
        if last.is_file():
            return last
        remedy = "Run `hairpin build` first, or name a disc or binary."
        raise HairpinError("the disc has not been built", file=project.output, remedy=remedy)
    if last.resolve() != project.output.resolve():
        console.note(f"checking {project.output}; the last build wrote {last}, which you can name")
    return project.output


def _report_facts(report: Report) -> dict[str, object]:
    facts = asdict(report)
    for finding in facts["findings"]:
        finding.update(finding.pop("check"))
    return {"ok": report.ok, "tables": facts.pop("findings"), **facts}


def _print_report(report: Report) -> None:
    if report.findings:
        headings = ("Table", "File", "Offset", "Entries", "Wrong", "Worst error", "Mean error")
        console.print_table(headings, [_row(finding) for finding in report.findings])
    for finding in report.findings:
        _print_wrong_entries(finding)
    if report.ok:
        print(console.paint(_verdict(report), "green" if report.basis else "bold"))
        for line in report.checked:
            print(f"  {printable(line)}")
    if report.unknown:
        print("Not known:", *(f"  {printable(line)}" for line in report.unknown), sep="\n")


def _verdict(report: Report) -> str:
    count = len(report.findings)
    tables = "1 table" if count == 1 else f"{count} tables"
    if report.basis is None:
        agree = "agrees" if count == 1 else "agree"
        is_exact = all(each.method != "generator" for each in report.findings)
        maths = "exact maths" if is_exact else "what Python gives"
        return f"A search found {tables}, which {agree} with {maths}. Nothing else was checked."
    are = "is right and in its place" if count == 1 else "are right and in their places"
    return f"Verified against {report.basis}:" + f"\n  {tables} {are}" * bool(count)


def _row(finding: Finding) -> tuple[object, ...]:
    half = {"low": " (low bytes)", "high": " (high bytes)"}.get(finding.layout, "")
    offsets = (f"&{at:04X}" for at in (finding.offset, finding.high_offset) if at is not None)
    check = finding.check
    figures = (len(check.wrong), f"{check.worst_error:.3f}", f"{check.mean_error:.3f}")
    if finding.method != "reference":
        figures = (len(check.wrong), "", f"by {finding.method}")
    return (
        finding.table + half,
        printable(finding.file),
        ", ".join(offsets),
        finding.entries,
        *figures,
    )


def _print_wrong_entries(finding: Finding) -> None:
    wrong = finding.check.wrong
    if wrong:
        print(f"\n{finding.table} in {printable(finding.file)}:")
    for entry in wrong[:_MOST_WRONG_SHOWN]:
        print(f"  &{finding.offset_of(entry.index):04X}: {entry}")
    if len(wrong) > _MOST_WRONG_SHOWN:
        print(f"  and {len(wrong) - _MOST_WRONG_SHOWN} more, which --json lists")
    for statement in finding.check.broken:
        print(f"  It is not true of {finding.table} that {statement}")
    if finding.check.other_rounding:
        print(f"  All the entries would be right with --rounding {finding.check.other_rounding}")


def _failure(report: Report) -> HairpinError:
    """Why a report is not `ok`."""
    if not (causes := report.faults):
        return HairpinError(
            "found no known table",
            file=report.path,
            remedy="`hairpin tables find` names the formulas of unknown tables. For another size "
            "or scale, add --table NAME and its parameters; for your own table, --load its file.",
        )
    more = len(causes) - _MOST_CAUSES_SHOWN
    cause = "; ".join(causes[:_MOST_CAUSES_SHOWN]) + f"; and {more} more" * (more > 0)
    remedy = "Build it again, or get another copy." if report.basis else None
    against = f" (checked against {report.basis})" if report.basis else ""
    return HairpinError(printable(cause) + against, file=report.path, remedy=remedy)
