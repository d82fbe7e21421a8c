"""What `hairpin track check` has to say of the text, placed on the map."""

import re
from bisect import bisect_right
from pathlib import Path

from hairpin.game.target import GameTarget
from hairpin.revs.grid import place_revs_start_line
from hairpin.revs.target import RevsTarget
from hairpin.track.course.geometry import Course
from hairpin.track.engine.compiler import Compilation
from hairpin.track.engine.report import format_lap_time, racing_points
from hairpin.track.picture.palette import speed_colour
from hairpin.track.problems import Problem
from hairpin.track.racing.car import MPH
from hairpin.track.survey import Survey, survey_data

_KEY_SHADES = 7


def check(data: bytes, name: str, target: str) -> dict[str, object]:
    """The problems for "hairpin" or "revs", the lap time there, and our own racing line."""
    surveyed = survey_data(data, Path(name))
    found, ours = GameTarget.compile(surveyed)
    seconds = ours.lap_time if ours else None
    if target == "revs":
        found, theirs = RevsTarget.compile(surveyed)
        seconds = theirs.lap_times[-1] if theirs else None
    course = Course(found.track) if found.track else None
    problems = sorted(found.problems, key=lambda problem: problem.is_warning)
    return {
        "target": target,
        "problems": [_placed(problem, course) for problem in problems],
        "verdict": "" if problems else f"Ready to race in {target.capitalize()}.",
        "revsLineMoved": place_revs_start_line(surveyed.course).moved if surveyed.course else 0,
        "notes": _notes(found),
        "lapTime": format_lap_time(seconds) if seconds else None,
        **(_racing_line(ours) if ours else {}),
    }


def _notes(found: Survey) -> list[str]:
    if not found.closure or found.closure.gap.is_rounding:
        return []
    return [f"Small adjustments close a gap of {found.closure.gap}."]


def _placed(problem: Problem, course: Course | None) -> dict[str, object]:
    section = distance = None
    if course and re.search(r"\bgrid\b|start line", problem.cause):
        distance = course.start_line
    elif course and problem.line and not problem.cause.startswith("the lap is "):
        places = [each.place for each in course.track.sections]
        index = bisect_right([place.line or 0 for place in places], problem.line) - 1
        if index >= 0 and problem.line in (places[index].line, *places[index].keys.values()):
            section, distance = index, (course.starts[index] + course.starts[index + 1]) / 2
    return {
        "text": f"{problem.cause[:1].upper()}{problem.cause[1:].rstrip('.')}. {problem.remedy}",
        "kind": "warning" if problem.is_warning else "error",
        "line": problem.line,
        "section": section,
        "distance": distance,
        "isGap": problem.cause.startswith("the lap does not close"),
    }


def _racing_line(compilation: Compilation) -> dict[str, object]:
    slowest, fastest = min(compilation.speeds), max(compilation.speeds)
    return {
        "line": [
            (round(x, 2), round(z, 2), speed_colour((speed - slowest) / (fastest - slowest or 1)))
            for (x, z), speed in zip(racing_points(compilation), compilation.speeds, strict=True)
        ],
        "speeds": f"{slowest / MPH:.0f} to {fastest / MPH:.0f} mph",
        "shades": [speed_colour(step / (_KEY_SHADES - 1)) for step in range(_KEY_SHADES)],
    }
