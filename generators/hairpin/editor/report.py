"""What `hairpin track check` has to say of the text, and what the game adds to it, on the map."""

import re
from bisect import bisect_right

from hairpin.build.target import TrackSource
from hairpin.editor.advice import fix_for, sentence
from hairpin.editor.lap import Lap
from hairpin.editor.request import Answer
from hairpin.editor.surroundings import surroundings
from hairpin.game.target import GameTarget
from hairpin.revs.grid import place_revs_start_line
from hairpin.revs.target import RevsTarget
from hairpin.toml import Place
from hairpin.track.engine.compiler import Compilation
from hairpin.track.engine.report import format_lap_time, racing_points
from hairpin.track.open import open_track
from hairpin.track.picture.palette import speed_colour
from hairpin.track.problems import Problem
from hairpin.track.racing.car import MPH
from hairpin.track.survey import Survey

_KEY_SHADES = 7


def check(source: TrackSource, text: str, target: str) -> Answer:
    """The problems for "hairpin" or "revs", the lap time there, and our own racing line."""
    ours = open_track(source, GameTarget)
    found, seconds = ours.survey, ours.compiled.lap_time if ours.compiled else None
    if target == "revs":
        theirs = open_track(source, RevsTarget)
        found, seconds = theirs.survey, theirs.compiled.lap_times[-1] if theirs.compiled else None
    course, lap = ours.survey.course, Lap.read(text)
    problems = sorted(found.problems, key=lambda problem: problem.is_warning)
    return {
        "target": target,
        "problems": [_placed(problem, lap) for problem in problems],
        "revsLineMoved": place_revs_start_line(course).moved if course else 0,
        "notes": _notes(found),
        "lapTime": format_lap_time(seconds) if seconds else None,
        **(_racing_line(ours.compiled) if ours.compiled else {}),
        **(surroundings(ours.compiled) if ours.compiled and target != "revs" else {}),
    }


def _notes(found: Survey) -> list[str]:
    if not found.closure or found.closure.gap.is_rounding:
        return []
    return [f"Small adjustments close a gap of {found.closure.gap}."]


def _placed(problem: Problem, lap: Lap | None) -> Answer:
    section = distance = None
    place = lap.written.place if lap else Place()
    if lap and re.search(r"\bgrid\b|start line", problem.cause):
        distance = lap.course.start_line
    elif lap and problem.line and not problem.cause.startswith("the lap is "):
        places = [each.place for each in lap.written.sections]
        index = bisect_right([each.line or 0 for each in places], problem.line) - 1
        if index >= 0 and problem.line in (places[index].line, *places[index].keys.values()):
            section, place = index, places[index]
            distance = (lap.course.starts[index] + lap.course.starts[index + 1]) / 2
    return {
        "text": sentence(f"{problem.cause.rstrip('.')}. {problem.remedy}"),
        "kind": "warning" if problem.is_warning else "error",
        "line": problem.line,
        "section": section,
        "distance": distance,
        "fix": fix_for(problem, place, section, lap.course.length if lap else 0) or None,
    }


def _racing_line(compilation: Compilation) -> Answer:
    slowest, fastest = min(compilation.speeds), max(compilation.speeds)
    return {
        "line": [
            (round(x, 2), round(z, 2), speed_colour((speed - slowest) / (fastest - slowest or 1)))
            for (x, z), speed in zip(racing_points(compilation), compilation.speeds, strict=True)
        ],
        "speeds": f"{slowest / MPH:.0f} to {fastest / MPH:.0f} mph",
        "shades": [speed_colour(step / (_KEY_SHADES - 1)) for step in range(_KEY_SHADES)],
    }
