"""`hairpin track check`."""

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import Any

from hairpin.cli import console
from hairpin.cli.track.asking import ask
from hairpin.cli.track.shared import (
    TRACK_HELP,
    add_target,
    examples,
    open_named,
    print_problems,
)
from hairpin.errors import HairpinError
from hairpin.track.course.closure import Adjustment
from hairpin.track.course.geometry import Course
from hairpin.track.engine import report
from hairpin.track.engine.compiler import Compilation
from hairpin.track.importing.questions import QuestionError
from hairpin.track.open import OpenedTrack
from hairpin.track.problems import Problem
from hairpin.track.survey import Survey

_TRIFLES_LISTED = 3


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the action's arguments."""
    parser.add_argument("tracks", nargs="+", metavar="TRACK", help=TRACK_HELP)
    add_target(parser)
    parser.add_argument(
        "--sections",
        action="store_true",
        help="list the sections, with their numbers, distances from the line and heights",
    )
    parser.add_argument(
        "--json", action="store_true", help="print an object, or a list of them for several files"
    )
    parser.epilog = examples(
        "check mine.toml", "check mine.toml --sections", "check mine.toml --target revs --json"
    )
    parser.set_defaults(run=_check)


def _check(arguments: argparse.Namespace) -> int:
    results = [_check_one(name, arguments) for name in arguments.tracks]
    if arguments.json:
        console.print_json(results if len(results) > 1 else results[0])
    return 0 if all(result["ok"] for result in results) else 1


def _check_one(name: str, arguments: argparse.Namespace) -> dict[str, Any]:
    try:
        opened = open_named(name, arguments.target)
    except HairpinError as error:  # It cannot be found or imported, but the rest may be
        if isinstance(error, QuestionError) and not arguments.json:
            ask(error)
            return {"ok": False}
        problem = Problem(error.cause, error.remedy or "", Path(error.file or name), error.line)
        opened = OpenedTrack(Path(name), Survey([problem]), None, ())
    compiled = opened.compiled
    summary = report.summarise(compiled) if isinstance(compiled, Compilation) else None
    findings = _findings(opened.path, opened.survey) | {"notices": opened.import_notices}
    track = opened.survey.track
    rows = report.list_sections(Course(track)) if track else []
    if arguments.sections:
        findings["section_list"] = rows
    if not arguments.json:
        for notice in opened.import_notices:
            console.note(notice)
        _print_findings(Path(name), opened.survey, bool(summary and summary.is_trial_only))
        if summary:
            _print_summary(summary)
        elif compiled:
            print(f"  {compiled.name}: {compiled.describe()}")
            if compiled.hook_reason:
                print(f"  It needs the hook because {compiled.hook_reason}")
        if arguments.sections and rows:
            _print_sections(rows)
    return findings | (asdict(summary) if summary else compiled.summary() if compiled else {})


def _findings(path: Path, found: Survey) -> dict[str, Any]:
    return {
        "file": path,
        "ok": not found.errors,
        "problems": found.problems,
        "gap": found.closure.gap._asdict() if found.closure else None,
        "adjustments": found.closure.adjustments if found.closure else [],
    }


def _print_findings(path: Path, found: Survey, is_trial_only: bool) -> None:
    print_problems(found.problems)
    if count := len(found.errors):
        print(f"{path}: {console.paint(f'{count} problem' + 's' * (count > 1), 'red')}")
    else:
        verdict = "ready for time trials" if is_trial_only else "ready to race"
        print(f"{path}: {console.paint(verdict, 'green')}")
    if found.closure and found.closure.adjustments:
        gap = found.closure.gap
        print("  To close the lap:" if gap.is_rounding else f"  Adjusted to close a gap of {gap}:")
        trifles = [each for each in found.closure.adjustments if each.is_trifling]
        if len(trifles) <= _TRIFLES_LISTED:
            trifles = []
        for adjustment in found.closure.adjustments:
            if adjustment not in trifles:
                print(f"    {adjustment}")
        if trifles:
            print(f"    {_sum_up(trifles)}")


def _sum_up(trifles: list[Adjustment]) -> str:
    """Radii are given as shares, since a gentle bend's can change by many metres unseen."""
    largest: dict[str, float] = {}
    for each in trifles:
        before = each.before or 0.0
        change = abs(each.after - before)
        words = "{:.2f} degrees" if each.key in ("left", "right") else "{:.2f} m"
        if each.key == "radius":
            words, change = "{:.2%} of a radius", change / before
        largest[words] = max(change, largest.get(words, 0.0))
    sizes = ", ".join(words.format(change) for words, change in sorted(largest.items()))
    return f"{len(trifles)} trifling changes, of at most {sizes} (--json lists them)"


def _print_sections(rows: list[report.SectionRow]) -> None:
    def shape(row: report.SectionRow) -> str:
        if row.turn_deg is None:
            return "straight"
        side = "right" if row.turn_deg > 0 else "left"
        return f"{side} {abs(row.turn_deg):g}, radius {row.radius_m:g}"

    print()
    console.print_table(
        ("Section", "Name", "Shape", "at m", "for m", "width m", "height m", "steepest"),
        [
            (
                *(row.number, row.name, shape(row), round(row.at_m), round(row.length_m)),
                f"{row.width_m:.1f}",
                *(f"{row.height_m:.1f}", f"{row.steepest:+.1%}" if row.steepest else ""),
            )
            for row in rows
        ],
    )


def _print_summary(summary: report.Summary) -> None:
    print(
        f"  {summary.name}: {summary.length_m:,.0f} m, {summary.direction}, "
        f"{report.format_hills(summary.height_range_m)}\n"
        f"  Compiled to {summary.segments:,} segments in {summary.engine_sections} sections, "
        f"{summary.compile_rms_m:.2f} m RMS from the line as written\n"
        f"  Estimated lap {report.format_lap_time(summary.lap_time_s)} ({summary.lap_time_s} s), "
        f"from {summary.slowest_mph} to {summary.fastest_mph} mph"
    )
    if summary.braking_points:
        print()
        console.print_table(
            ("Brake for", "at m", "for m", "from mph", "to mph"),
            [list(asdict(point).values()) for point in summary.braking_points],
        )
