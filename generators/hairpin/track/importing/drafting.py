"""Dressing fitted arcs as a track: start line, names, heights and widths."""

import math
from dataclasses import replace

import numpy as np

from hairpin.track.course.geometry import GRID_METRES
from hairpin.track.file.writer import rounded
from hairpin.track.importing.drawing import HEIGHT
from hairpin.track.importing.fit.arcs import Arcs
from hairpin.track.importing.fit.polyline import Floats, as_complex, smooth_loop
from hairpin.track.importing.fit.sections import as_track
from hairpin.track.importing.grid import place_start_line
from hairpin.track.importing.heights import STEEPEST, capped, spot_heights
from hairpin.track.importing.matching import Matcher
from hairpin.track.importing.naming import name_sections
from hairpin.track.importing.prepared_lap import PreparedLap
from hairpin.track.importing.widths import with_widths
from hairpin.track.model import Track


def draft_track(arcs: Arcs, prepared: PreparedLap, name: str) -> Track:
    """The track as it will be written, beginning with the section that holds the grid."""
    feet = Matcher(arcs).along(as_complex(prepared.even))
    line = start_line(arcs, prepared)
    (first,), _ = arcs.locate(np.array([line - GRID_METRES / 2]))
    shift = arcs.offsets[first]
    arcs = arcs.starting_with(int(first))
    line = float((line - shift) % arcs.length)
    names = name_sections(Matcher(arcs), line, prepared.places)
    profile = _profile(arcs, (feet - shift) % arcs.length, prepared.even[:, HEIGHT])
    is_hilly = bool(np.ptp(prepared.even[:, HEIGHT]))
    bare = as_track(arcs, name)
    sections = tuple(
        replace(section, name=label, heights=spot_heights(profile, start, end) * is_hilly)
        for section, label, start, end in zip(
            bare.sections, names, arcs.offsets, arcs.offsets[1:], strict=False
        )
    )
    if prepared.widths is not None:
        sections = tuple(with_widths(sections, arcs.locate(feet - shift)[0], prepared.widths))
    origin = replace(bare.origin, height=float(profile[1, 0]))
    return rounded(
        replace(
            bare,
            sections=sections,
            width=prepared.width,
            start_line=float(math.ceil(line)),
            origin=origin,
        )
    )


def start_line(arcs: Arcs, prepared: PreparedLap) -> float:
    """How far round the arcs the start line goes."""
    if prepared.start is None:
        return place_start_line(arcs, None)
    around = np.arange(prepared.start - 1, prepared.start + 2) % len(prepared.even)
    wish = float(Matcher(arcs).along(as_complex(prepared.even[around]))[1])
    return wish if prepared.is_start_fixed else place_start_line(arcs, wish)


def _profile(arcs: Arcs, feet: Floats, heights: Floats) -> Floats:
    """A row of distances round the fit and a row of heights, ending where they began."""
    distances = np.linspace(0, arcs.length, len(heights) + 1)
    moved: Floats = np.interp(distances[:-1], feet, heights, period=arcs.length)
    if np.ptp(heights):  # A fit that cuts a corner makes the same climb in less road
        moved = smooth_loop(capped(moved, STEEPEST * distances[1]), 1.0)
    return np.array([distances, np.append(moved, moved[0])])
