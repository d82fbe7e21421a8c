"""Taking a lap's heights from another file of the same lap, such as a log."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.course.geometry import Course
from hairpin.track.importing.alignment import overlay
from hairpin.track.importing.drawing import HEIGHT
from hairpin.track.importing.fit.polyline import Floats, loop_length
from hairpin.track.importing.heights import Hills, bridged, find_hills, spot_heights
from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.reading import blaming, read_loops
from hairpin.track.model import Track

_SPACING = 4.0
_LOOPS_TRIED = 10
_SAME_ROAD = 25.0
"""Metres within which a place on the other lap is the same place."""
_LEAST_SHARED = 0.9
_SAME_SIZE = 0.05
_ADVICE = "That is for `hairpin track import`; export its track, and give --heights the CSV."


def hills_from(even: Floats, path: Path, columns: tuple[str, ...] = ()) -> Hills:
    """Smooth heights, out of another file, for a lap's evenly spaced points."""
    with blaming(path, _ADVICE):
        # The length is only for a drawing, which is then refused for having no heights.
        drawing, loops = read_loops(path, ImportOptions(length=loop_length(even), columns=columns))
        laps = [(loop, bridged(loop.lap.points, _SPACING / 2)) for loop in loops[:_LOOPS_TRIED]]
        laps = [(loop, lap) for loop, lap in laps if np.ptp(lap[:, HEIGHT]) > 0]
        if not laps:
            raise HairpinError(
                "it has no heights, or they are all the same",
                remedy="Give --heights a log or a map that has them.",
            )
        found, loop, lap = min(
            ((overlay(even, lap), loop, lap) for loop, lap in laps),
            key=lambda each: each[0].apart.mean(),
        )
        shared = found.apart < _SAME_ROAD * min(1, found.scale)
        if shared.mean() < _LEAST_SHARED:
            raise HairpinError(
                f"it is not the same lap: at best, only {shared.mean():.0%} of the track lies "
                f"within {_SAME_ROAD * min(1, found.scale):.0f} m of it",
                remedy="Give --heights a log of this layout of the circuit.",
            )
    is_resized = abs(found.scale - 1) > _SAME_SIZE
    known, every = np.flatnonzero(shared), np.arange(len(even))
    raw = np.interp(every, known, lap[found.rows[known], HEIGHT], period=len(even))
    hills = find_hills(
        raw * (found.scale if is_resized else 1),
        loop_length(even) / len(even),
        loop.lap.height_agreement,
        is_driven=loop.is_driven,
    )
    notes = [
        f"took {np.ptp(hills.heights):.0f} m of hills from {path.name}, whose lap is "
        f"{np.sqrt(np.mean(found.apart**2)):.1f} m RMS from this one"
    ]
    if is_resized:
        notes.append(f"this lap is {found.scale:.3g} times its size, and so are the heights")
    if found.is_ambiguous:
        notes.append("the lap is symmetrical, so check that the hills are the right way round")
    return Hills(
        hills.heights, notes + [f"{path.name}: {note}" for note in drawing.notes[:10] + hills.notes]
    )


def with_heights_from(
    track: Track, course: Course, path: Path, columns: tuple[str, ...] = ()
) -> tuple[Track, list[str]]:
    """A track with `height` on its sections in place of any hills that it had, and notes."""
    distances = np.linspace(0, course.length, max(8, round(course.length / _SPACING)) + 1)
    heights, notes = hills_from(
        np.array([course.pose(at)[:2] for at in distances[:-1]]), path, columns
    )
    profile = np.array([distances, np.append(heights, heights[0])])
    is_hilly = bool(np.ptp(heights))
    sections = (
        replace(
            section,
            heights=tuple(round(h, 2) for h in spot_heights(profile, start, end)) * is_hilly,
            climbs=(),
            auto=section.auto - {"climb"},
        )
        for section, start, end in zip(
            track.sections, course.starts, course.starts[1:], strict=False
        )
    )
    return replace(track, sections=tuple(sections)), notes
