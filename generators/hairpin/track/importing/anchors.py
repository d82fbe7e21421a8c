"""Where on the Earth an imported track is.

A track file gives the degrees of a few of its source's points. Those points are scaled and
mirrored with the track, so the two together place it, whatever has been done to it since.
"""

from dataclasses import replace

import numpy as np

from hairpin.track.importing.drawing import Units
from hairpin.track.importing.fit.polyline import Floats, loop_length
from hairpin.track.importing.sites import LocalGrid
from hairpin.track.model import Source

_ANCHORS = 6


def anchored(source: Source, frame: LocalGrid, scale: float) -> Source:
    """With its `degrees`, if its file had any."""
    if frame.units is not Units.DEGREES:
        return source
    degrees = frame.in_degrees(_spread(source, _ANCHORS) / scale)[:, ::-1].round(7)
    return replace(source, degrees=tuple(map(tuple, degrees.tolist())))


def on_the_earth(source: Source | None, points: Floats) -> tuple[Floats | None, float]:
    """The longitudes and latitudes of a track's points if they are known, and the track's scale."""
    if not (source and source.degrees and source.points):
        return None, 1.0
    latitude, longitude = source.degrees[0]
    frame = LocalGrid(Units.DEGREES, (longitude, latitude))
    ours, real = _spread(source, len(source.degrees)), np.array(source.degrees)[:, ::-1]
    if np.abs(real[:, 1]).max() > 90:
        return None, 1.0
    real = frame.flatten(real)
    matrix, _, rank, _ = np.linalg.lstsq(np.insert(ours, 2, 1, axis=1), real, rcond=None)
    if rank < len(matrix) or not loop_length(real):
        return None, 1.0
    return frame.in_degrees(points @ matrix[:2] + matrix[2]), loop_length(ours) / loop_length(real)


def _spread(source: Source, count: int) -> Floats:
    return np.array([source.points[index * len(source.points) // count] for index in range(count)])
