"""What an import had to guess, leave out or change, in words for its user."""

import math

from hairpin.track.course import limits
from hairpin.track.course.geometry import Course
from hairpin.track.importing.drawing import HEIGHT, Units
from hairpin.track.importing.naming import START_NAME, section_name
from hairpin.track.importing.prepared_lap import PreparedLap
from hairpin.track.importing.source_loop import SourceLoop
from hairpin.track.model import Track

_NOTABLE_GAP = 10.0
_NOTABLE_GRID = 1.0
_START_KEPT = 160.0
"""Metres within which the start line counts as being where the file has it."""
_NAMES_LISTED = 8


def lap_notes(loop: SourceLoop, scale: float) -> list[str]:
    """How the lap was got out of the file. `scale` is what its metres are multiplied by."""
    notes = []
    if loop.is_between_edges:
        notes.append("took two lines for the road's edges, and fitted the line midway between them")
    if loop.lap.count > 1:
        used = "their median" if loop.lap.count > 2 else "the second"
        notes.append(f"found {loop.lap.count} whole laps, and used {used}")
    elif loop.lap.is_cut and len(loop.metres) == 1:
        notes.append("found one whole lap, and left out what came before and after it")
    if loop.is_driven:
        notes.append(
            "this is the line that was driven, not the road's centre, so its bends are gentler "
            "than the real ones"
        )
    if (grid := loop.site.grid * scale) > _NOTABLE_GRID:
        notes.append(
            f"its coordinates are rounded to about {grid:.2g} m, so the steps that this leaves "
            "were smoothed over; export it with more precision to keep small bends"
        )
    if loop.lap.gap > _NOTABLE_GAP:
        notes.append(f"bridged a gap of {loop.lap.gap:,.0f} m with a straight line")
    if loop.detour:
        notes.append(f"this loop takes the {loop.detour}")
    return notes


def width_notes(loop: SourceLoop, track: Track) -> list[str]:
    """Say so if the source's width is more or less than the engine allows."""
    width = loop.width
    if not width or loop.site.frame.units is Units.UNKNOWN:
        return []
    if limits.MIN_WIDTH <= width <= limits.MAX_WIDTH:
        return []
    return [
        f"its road is {width:.1f} m wide, and the nearest that can be raced is {track.width:g} m"
    ]


def start_notes(track: Track, prepared: PreparedLap) -> list[str]:
    """Say so unless the start line is where the user or the file put it."""
    if prepared.is_start_fixed:
        return []
    course = Course(track)
    x, z, _ = course.pose(course.start_line)
    place = "where the grid is straightest"
    if prepared.start is not None:
        if math.dist((x, z), prepared.even[prepared.start, :HEIGHT]) < _START_KEPT:
            place = prepared.start_guess
        elif not prepared.start_guess:
            place += ", as the file's own has no straight behind it"
    return [f"the start line is a guess, {place}; --start WHERE moves it"] if place else []


def name_notes(track: Track, prepared: PreparedLap) -> list[str]:
    """List the waypoints whose names found no section."""
    used = {section.name for section in track.sections}
    names = dict.fromkeys(section_name(name) for name, at in prepared.places if len(at) == 1)
    lost = [name for name in names if name and name not in used and not START_NAME.search(name)]
    if not lost:
        return []
    listed = ", ".join(lost[:_NAMES_LISTED]) + ", ..." * (len(lost) > _NAMES_LISTED)
    return [f"left out names that are far from the road, or share a section: {listed}"]
