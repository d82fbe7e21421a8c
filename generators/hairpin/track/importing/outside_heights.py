"""Taking a lap's heights from a terrain tile, or from another file of the same lap."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.course.geometry import Course
from hairpin.track.importing.alignment import overlay
from hairpin.track.importing.anchors import on_the_earth
from hairpin.track.importing.drawing import HEIGHT, Drawing
from hairpin.track.importing.fit.polyline import Floats, loop_length
from hairpin.track.importing.formats.detect import drawing_in, read_file
from hairpin.track.importing.heights import (
    Hills,
    bridged,
    easing_notes,
    find_hills,
    smooth_profile,
    spot_heights,
)
from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.reading import blaming, rank_drawing
from hairpin.track.importing.terrain import Tile, read_tile
from hairpin.track.model import Track

_SPACING = 4.0
_LOOPS_TRIED = 10
_SAME_ROAD = 25.0
"""Metres within which a place on the other lap is the same place."""
_LEAST_SHARED = 0.9
_LEAST_COVERED = 0.9
_TILE_BLUR = 35.0
"""Metres of smoothing for a tile's own errors. Half of its grid is added."""
_SAME_SIZE = 0.05
_ADVICE = "That is for `hairpin track import`; export its track, and give --heights the CSV."


def hills_from(
    even: Floats,
    path: Path,
    columns: tuple[str, ...] = (),
    places: Floats | None = None,
    scale: float = 1.0,
) -> Hills:
    """Smooth heights, out of another file, for a lap's evenly spaced points.

    A tile needs their `places` in degrees, and the `scale` that the lap was given.
    """
    with blaming(path, _ADVICE):
        file = read_file(path)
        if tile := read_tile(file):
            return _from_tile(tile, path.name, loop_length(even) / len(even), places, scale)
        return _from_lap(drawing_in(file, columns), path.name, even)


def _from_tile(tile: Tile, name: str, spacing: float, places: Floats | None, scale: float) -> Hills:
    if places is None:
        raise HairpinError(
            "it is a terrain tile, and the track has no latitudes and longitudes to look up in it",
            remedy="Import a map or a GPS log of the circuit, and give the tile to --heights then.",
        )
    raw = tile.heights_at(places) * scale
    known = np.flatnonzero(np.isfinite(raw))
    if len(known) < _LEAST_COVERED * len(raw):
        longitude, latitude = places[np.isnan(raw).argmax()]
        raise HairpinError(
            f"it has heights for only {len(known) / len(raw):.0%} of the lap: it covers "
            f"{tile.extent}, and has none at {latitude:.3f}, {longitude:.3f}",
            remedy="Download a tile that has the whole circuit, or join two with gdal_merge.",
        )
    raw = np.interp(np.arange(len(raw)), known, raw[known], period=len(raw))
    heights, steepest = smooth_profile(raw, spacing, (_TILE_BLUR + tile.spacing / 2) * scale)
    note = (
        f"took {np.ptp(heights):.0f} m of hills from {name}, smoothed for its {tile.spacing:.0f} m "
        "grid, which misses bridges and cuttings and may count trees and roofs"
    )
    gaps = [f"{name} has no heights for {1 - len(known) / len(raw):.0%} of the lap"]
    return Hills(heights, [note, *gaps * (len(known) < len(raw)), *easing_notes(steepest)])


def _from_lap(drawing: Drawing, name: str, even: Floats) -> Hills:
    # The length is only for a drawing, which is then refused for having no heights.
    loops = rank_drawing(drawing, ImportOptions(length=loop_length(even))).loops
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
        f"took {np.ptp(hills.heights):.0f} m of hills from {name}, whose lap is "
        f"{np.sqrt(np.mean(found.apart**2)):.1f} m RMS from this one"
    ]
    if is_resized:
        notes.append(f"this lap is {found.scale:.3g} times its size, and so are the heights")
    if found.is_ambiguous:
        notes.append("the lap is symmetrical, so check that the hills are the right way round")
    return Hills(
        hills.heights, notes + [f"{name}: {note}" for note in drawing.notes[:10] + hills.notes]
    )


def with_heights_from(
    track: Track, course: Course, path: Path, columns: tuple[str, ...] = ()
) -> tuple[Track, list[str]]:
    """A track with `height` on its sections in place of any hills that it had, and notes."""
    distances = np.linspace(0, course.length, max(8, round(course.length / _SPACING)) + 1)
    even = np.array([course.pose(at)[:2] for at in distances[:-1]])
    heights, notes = hills_from(even, path, columns, *on_the_earth(track.source, even))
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
