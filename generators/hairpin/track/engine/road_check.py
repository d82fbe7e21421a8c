"""Whether our engine's road can follow the author's closely enough, and its grid is straight."""

import math
from collections.abc import Iterator

from hairpin.track.course import limits
from hairpin.track.course.geometry import GRID_METRES, GRID_SEGMENTS, Course
from hairpin.track.engine.compiled import (
    MAX_LONG_SECTIONS,
    MAX_SECTIONS,
    MAX_SEGMENTS,
    MAX_WIDTH_STRETCHES,
    WIDTH_SPAN,
)
from hairpin.track.engine.plan import segment_count
from hairpin.track.engine.road import Road, build_road
from hairpin.track.model import RADIANS_PER_DEGREE
from hairpin.track.problems import Problem, transform_command
from hairpin.track.survey import Survey, is_too_steep
from hairpin.track.units import SEGMENT_METRES

TRIAL_ONLY = "this circuit is for time trials only"

_HEIGHT_TOLERANCE = 1.0
_WIDTH_TOLERANCE = 1.0
_GRID_DEGREES = 20


def fit_road(found: Survey) -> tuple[Survey, Road | None]:
    """Compile a surveyed track's road, adding the engine's problems. None if there is an error."""
    if found.course is None:
        return found, None
    road = build_road(found.course)
    too_steep = any(map(is_too_steep, found.course.track.sections))
    heights = [] if too_steep else _height_problems(road)
    found = found.with_problems(
        [
            *_plan_problems(road),
            *heights,
            *_width_problems(found.course),
            *_grid_problems(found.course),
        ]
    )
    return found, None if found.errors else road


def _plan_problems(road: Road) -> Iterator[Problem]:
    course, is_trial_only = road.course, road.bare.is_trial_only
    allowed = limits.MAX_TRIAL_COMPILE_RMS if is_trial_only else limits.MAX_COMPILE_RMS
    if road.rms_error > allowed:
        worst = course.section_at_segment(road.worst_segment, road.count)
        yield Problem.at(
            course.track.sections[worst].place,
            cause=f"the engine's {MAX_LONG_SECTIONS if is_trial_only else MAX_SECTIONS} sections "
            f"cannot follow this lap: they are {road.rms_error:.2f} m RMS from it, and "
            f"{max(road.errors):.1f} m here",
            remedy="Use fewer straights and bends.",
        )
    elif is_trial_only:
        yield _trial_only(course)


def _trial_only(course: Course) -> Problem:
    track, count = course.track, len(course.track.sections)
    if segment_count(course.length) <= MAX_SEGMENTS:
        how = f"use fewer than its {count} straights and bends"
    elif count < MAX_SECTIONS:
        scaling = transform_command(track, f"--scale {limits.largest_scale(course.length):g}")
        how = f"shorten it from {course.length:,.0f} m, as {scaling} does"
    else:  # Scaling alone would leave too many sections
        how = f"cut down its {course.length:,.0f} m and {count} straights and bends"
    return Problem.at(
        track.place,
        "section",
        cause=f"{TRIAL_ONLY}: a race can have at most {math.floor(limits.MAX_LAP):,} m and about "
        f"{MAX_SECTIONS} sections",
        remedy=f"To race it, {how}.",
        is_warning=True,
    )


def _height_problems(road: Road) -> list[Problem]:
    course = road.course
    error, distance = max(
        (abs(point.height - course.height(distance)), distance)
        for point, distance in zip(road.centre_line(), course.stations(road.count), strict=True)
    )
    if error <= _HEIGHT_TOLERANCE:
        return []
    cause = f"the slope changes too suddenly here, so the road is {error:.1f} m off its height"
    remedy = "Spread the climb over more of the lap."
    place = course.track.sections[course.section_at(distance)].place
    return [Problem.at(place, "climb", cause=cause, remedy=remedy, is_warning=True)]


def _grid_problems(course: Course) -> Iterator[Problem]:
    headings = [
        course.pose(course.start_line - GRID_METRES * row / GRID_SEGMENTS).heading
        for row in range(GRID_SEGMENTS + 1)
    ]
    degrees = (max(headings) - min(headings)) / RADIANS_PER_DEGREE
    if degrees > _GRID_DEGREES:
        straights = [section.straight for section in course.track.sections]
        if max(straights) > GRID_METRES:
            longest = straights.index(max(straights))
            line = math.ceil(course.starts[longest] + GRID_METRES)
            remedy = f"`start_line = {line}` would put it on {course.track.label(longest)}."
        else:
            remedy = f"It needs {GRID_METRES:g} m of straight road before `start_line`."
        yield Problem.at(
            course.track.place,
            "start_line",
            "section",
            cause=f"the starting grid bends through {degrees:.0f} degrees",
            remedy=remedy,
            is_warning=True,
        )


def _width_problems(course: Course) -> Iterator[Problem]:
    """Warn of the section that comes furthest from its own width."""
    misses = []
    for index, section in enumerate(course.track.sections):
        if section.width and section.length > 2 * WIDTH_SPAN * SEGMENT_METRES:
            width = course.width(course.starts[index] + section.length / 2)
            misses.append((abs(width - section.width), index, width))
    if misses and max(misses)[0] > _WIDTH_TOLERANCE:
        _, index, width = max(misses)
        yield Problem.at(
            course.track.sections[index].place,
            "width",
            cause=f"{course.track.label(index)} comes out {width:.1f} m wide, since the engine "
            f"keeps {MAX_WIDTH_STRETCHES} stretches of different widths in a lap",
            remedy="Give more neighbouring sections the same width.",
            is_warning=True,
        )
