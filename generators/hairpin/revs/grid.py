"""Where the start line goes in Revs, whose grid is longer than that of Hairpin's own game."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hairpin.revs.layouts.track_file import CAR_COUNT
from hairpin.track.course.geometry import Course
from hairpin.track.model import RADIANS_PER_DEGREE
from hairpin.track.problems import Problem
from hairpin.track.units import SEGMENT_METRES

REVS_GRID_METRES = round(2 * CAR_COUNT * SEGMENT_METRES)
"""The cars stand two segments apart."""
_STRAIGHT_DEGREES = 3
_BENT_DEGREES = 20


class StartLine(NamedTuple):
    """In metres from the start of the first section."""

    distance: float
    moved: int
    """Metres beyond the line that Hairpin's own game uses."""
    warnings: list[Problem]


def place_revs_start_line(course: Course) -> StartLine:
    """Move the line on along its straight, if that brings the whole grid on to it.

    Only a line that the author did not place will go to another straight.
    """
    track = course.track
    if track.revs.fixed_start_line:
        return StartLine(course.start_line, 0, [])
    bends = _grid_bends(course)
    moved = _straightest(bends[: REVS_GRID_METRES + 1])
    if bends[moved] > _STRAIGHT_DEGREES and not bends[moved] <= _BENT_DEGREES < bends[0]:
        moved = 0
    if bends[moved] > _BENT_DEGREES >= bends.min() and track.start_line is None:
        moved = _straightest(bends)
    distance = (course.start_line + moved) % course.length
    return StartLine(distance, moved, list(_warnings(course, bends, moved)))


def _grid_bends(course: Course) -> np.ndarray:
    """The degrees that the grid bends through, with the line moved on by each whole metre."""
    metres = range(-REVS_GRID_METRES, int(course.length))
    headings = np.array([course.pose(course.start_line + along).heading for along in metres])
    grids = np.lib.stride_tricks.sliding_window_view(headings, REVS_GRID_METRES + 1)
    return np.asarray(np.ptp(grids, axis=1) / RADIANS_PER_DEGREE)


def _straightest(bends: np.ndarray) -> int:
    """The first place that is straight, or as straight as any."""
    return 0 if bends[0] <= _STRAIGHT_DEGREES else int((bends <= bends.min() + 0.01).argmax())


def _warnings(course: Course, bends: np.ndarray, moved: int) -> Iterator[Problem]:
    best = (course.start_line + _straightest(bends)) % course.length
    there = course.track.label(course.section_at(best - REVS_GRID_METRES / 2))
    setting = f"`start_line = {math.ceil(best)}`"
    if moved > REVS_GRID_METRES:
        cause = (
            f"the first straight has no room for Revs' {REVS_GRID_METRES} m grid, so the race "
            f"starts on {there}"
        )
        remedy = f"Set {setting} to start there in both games."
    elif bends[moved] > _BENT_DEGREES:
        cause = f"Revs' {REVS_GRID_METRES} m starting grid bends through {bends[moved]:.0f} degrees"
        remedy = (
            f"{setting} would put it on {there}."
            if bends.min() <= _BENT_DEGREES
            else "Make a straight that long, or accept it with `fixed_start_line = true` "
            "under [revs]."
        )
    else:
        return
    yield Problem.at(
        course.track.place, "start_line", "section", cause=cause, remedy=remedy, is_warning=True
    )
