"""What an author is told when Revs cannot take a track just as it was written."""

import math
from collections.abc import Iterator

import numpy as np

from hairpin.revs import limits
from hairpin.revs.accuracy import Accuracy
from hairpin.revs.hairpins import SLACK
from hairpin.revs.layouts import hook_tables
from hairpin.revs.outline import Outline
from hairpin.revs.road import Floats, RevsRoad
from hairpin.track.course.geometry import Course
from hairpin.track.model import Track
from hairpin.track.problems import Problem, transform_command
from hairpin.track.units import HEIGHT_UNITS_PER_METRE, SEGMENT_METRES

_NOTICEABLE_METRES = 0.25
_BEND_REACH_METRES = 20


def _section_at(course: Course, distance: float) -> int:
    """The section at some distance from the start line."""
    return course.section_at(course.start_line + distance)


def short_lap(track: Track, edge_length: float) -> Iterator[Problem]:
    """An error if the lap, whose right edge is `edge_length` metres, would hang a race."""
    segments = round(edge_length / SEGMENT_METRES)
    if segments < limits.MIN_SEGMENTS:
        missing = (limits.MIN_SEGMENTS - segments + 1) * SEGMENT_METRES
        scale = math.ceil(100 * (1 + missing / track.length)) / 100
        yield Problem.at(
            track.place,
            "section",
            cause=f"the lap is too short for Revs, which would hang: it has {segments} segments "
            f"({track.length:,.0f} m) and needs {limits.MIN_SEGMENTS}",
            remedy=f"Add {math.ceil(missing)} m, or enlarge it with "
            f"{transform_command(track, f'--scale {scale:g}')}.",
        )


def long_lap(track: Track) -> Iterator[Problem]:
    """An error if the lap is longer than the hook's tables can describe."""
    if track.length > limits.MAX_LAP_METRES:
        scale = math.floor(100 * limits.MAX_LAP_METRES / track.length) / 100
        shrink = transform_command(track, f"--scale {scale:g}")
        yield Problem.at(
            track.place,
            "section",
            cause=f"the lap is too long for Revs: it is {track.length:,.0f} m, and the most is "
            f"{limits.MAX_LAP_METRES:,} m",
            remedy=f"Shorten it, or shrink it with {shrink}.",
        )


def no_room_to_open(course: Course, distance: float, radii: tuple[float, float]) -> Problem:
    """A bend is too tight, and the road around it cannot make up for a wider one."""
    index = _section_at(course, distance)
    section = course.track.sections[index]
    return Problem.at(
        section.place,
        "radius",
        cause=f"{course.track.label(index)} is too tight for Revs, with no room to open it out",
        remedy=f"Give it a radius of at least {math.ceil(radii[section.angle > 0])} m.",
    )


def width_changes(course: Course, width: float) -> Iterator[Problem]:
    """Warnings if the road was made `width` metres wide all round, to suit the game."""
    track = course.track
    widths = [track.width_of(section) for section in track.sections]
    if max(abs(own - track.width) for own in widths) > _NOTICEABLE_METRES:
        index = max(range(len(widths)), key=lambda index: abs(widths[index] - track.width))
        yield Problem.at(
            track.sections[index].place,
            "width",
            cause=f"a road in Revs has one width, so {track.label(index)} is {width:.1f} m wide, "
            f"not {widths[index]:g} m, and so is the rest of the lap",
            remedy="The `width` at the top of the file chooses it.",
            is_warning=True,
        )
    if abs(width - course.track.width) > _NOTICEABLE_METRES:
        yield Problem.at(
            course.track.place,
            "width",
            cause=f"Revs cannot take a road {course.track.width:g} m wide, so it is {width:.1f} m",
            remedy="Set `width` to that to race the same road in both games.",
            is_warning=True,
        )


def opened_bends(course: Course, shifts: Floats, radii: tuple[float, float]) -> Iterator[Problem]:
    """A warning for each bend that was opened out, given how far the lap's samples moved."""
    distances = course.start_line + np.linspace(0, course.length, len(shifts), endpoint=False)
    for index, section in enumerate(course.track.sections):
        tightest = radii[section.angle > 0]
        if not section.is_bend or section.radius * SLACK >= tightest:
            continue
        past_start = (distances - course.starts[index] + _BEND_REACH_METRES) % course.length
        moved = shifts[past_start <= section.length + 2 * _BEND_REACH_METRES].max()
        if moved:
            yield Problem.at(
                section.place,
                "radius",
                cause=f"{course.track.label(index)} is too tight for Revs, so its radius was "
                f"opened from {section.radius:.1f} to {tightest:.1f} m, moving the road by "
                f"{moved:.1f} m",
                remedy=f"Give it a radius of {math.ceil(tightest)} m to choose the shape yourself.",
                is_warning=True,
            )


def eased_gradients(course: Course, steep: Outline, eased: Outline) -> Iterator[Problem]:
    """A warning if the hills had to be made gentler."""
    change = np.abs(steep.heights - eased.heights).max() / HEIGHT_UNITS_PER_METRE
    if change > _NOTICEABLE_METRES:
        index = _section_at(course, steep.distances[np.abs(steep.rises - eased.rises).argmax()])
        most = limits.MAX_RISE / HEIGHT_UNITS_PER_METRE / SEGMENT_METRES
        yield Problem.at(
            course.track.sections[index].place,
            "climb",
            "height",
            cause=f"{course.track.label(index)} has a steeper or more sudden slope than Revs "
            f"can draw ({most:.1%}), so the hills were eased, changing heights by up to "
            f"{change:.1f} m",
            remedy="Spread the climbs over more of the lap to choose the profile yourself.",
            is_warning=True,
        )


def rounded_hills(course: Course, outline: Outline, road: RevsRoad) -> Iterator[Problem]:
    """A warning if the hook's gradients are too far apart to follow the hills."""
    misses = (road.heights - outline.heights) / HEIGHT_UNITS_PER_METRE
    misses = np.abs(misses - misses.mean())
    if misses.max() > limits.NOTABLE_HEIGHT_METRES:
        index = _section_at(course, outline.distances[misses.argmax()])
        yield Problem.at(
            course.track.sections[index].place,
            "climb",
            "height",
            cause=f"Revs keeps at most {hook_tables.MAX_SLOPES} gradients for a lap, so the hills "
            f"were smoothed, changing heights by up to {misses.max():.1f} m at "
            f"{course.track.label(index)}",
            remedy="Make the crests and dips there longer, or the lap shorter.",
            is_warning=True,
        )


def refit(course: Course, accuracy: Accuracy) -> Iterator[Problem]:
    """A warning if the road is a poor likeness of the author's, or an error if it is none."""
    if accuracy.rms > limits.NOTABLE_RMS_METRES or accuracy.worst > limits.MAX_ERROR_METRES:
        index = _section_at(course, accuracy.worst_distance)
        yield Problem.at(
            course.track.sections[index].place,
            cause=f"the lap has more bends than Revs' {hook_tables.MAX_PIECES} pieces can follow: "
            f"the refit is {accuracy.rms:.1f} m RMS from it, and {accuracy.worst:.1f} m at "
            f"{course.track.label(index)}",
            remedy="Use fewer bends, starting there.",
            is_warning=accuracy.worst <= limits.MAX_ERROR_METRES,
        )
