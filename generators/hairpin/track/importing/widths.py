"""Keeping a source's widths, where they vary along the lap."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from hairpin.track.course import limits
from hairpin.track.course.widths import fewer_stretches
from hairpin.track.engine.compiled import MAX_WIDTH_STRETCHES
from hairpin.track.importing.drawing import HEIGHT
from hairpin.track.importing.fit.polyline import (
    Floats,
    as_complex,
    closed,
    distances_along,
    points_at,
)
from hairpin.track.importing.matching import as_posed_rows, ways_round
from hairpin.track.importing.source_loop import SourceLoop
from hairpin.track.model import Section

_SPACING = 2.0
_ALL_ALIKE = 1.0
"""Metres. Widths that differ by less than this are not worth keeping."""


def widths_along(loop: SourceLoop, even: Floats) -> Floats | None:
    """The source's width at each of a lap's points, if it gives one for most of the lap."""
    if not loop.width:
        return None
    rows = []
    for line in loop.metres:
        given = (
            np.full(len(line.points), line.width or np.nan) if line.widths is None else line.widths
        )
        points = np.column_stack([line.points[:, :HEIGHT], np.where(given > 0, given, np.nan)])
        rows.append(points_at(points, np.arange(0, distances_along(points)[-1], _SPACING)))
    # Doubled angles tell a crossing road apart, whichever way each line was drawn.
    source, places = np.vstack(rows), as_complex(even)
    tree = KDTree(as_posed_rows(as_complex(source), ways_round(as_complex(source)) ** 2))
    widths = source[tree.query(as_posed_rows(places, ways_round(places) ** 2))[1], HEIGHT]
    known = np.isfinite(widths)
    if not known.any():
        return None
    along = distances_along(closed(even))
    return np.asarray(np.interp(along[:-1], along[:-1][known], widths[known], period=along[-1]))


def with_widths(sections: Sequence[Section], index: np.ndarray, widths: Floats) -> list[Section]:
    """Give each section the usual width of the points that `index` puts in it."""
    wanted = []
    for number, section in enumerate(sections):
        own = widths[np.abs(index - number) <= np.abs(index - number).min()]
        widest = limits.widest_road(section.radius) - 0.2 if section.is_bend else np.inf
        width = min(float(np.median(own)), widest, limits.MAX_WIDTH)
        wanted.append(round(max(width, limits.MIN_WIDTH), 1))
    if np.ptp(wanted) < _ALL_ALIKE:
        return list(sections)
    # The start line divides one stretch, and the lap's two ends are not merged here.
    lengths = [section.length for section in sections]
    kept = fewer_stretches(wanted, lengths, MAX_WIDTH_STRETCHES - 2)
    return [
        replace(
            section,
            width=width
            if not section.is_bend or width < limits.widest_road(section.radius) - 0.1
            else own,
        )
        for section, width, own in zip(sections, kept, wanted, strict=True)
    ]
