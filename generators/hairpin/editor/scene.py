"""What the page draws at once: the road, its heights and the grids."""

import math
from itertools import pairwise

from hairpin.editor.edits import chicane_at
from hairpin.editor.lap import course_of
from hairpin.editor.spots import spots_of
from hairpin.revs.grid import REVS_GRID_METRES
from hairpin.revs.limits import MAX_RISE
from hairpin.track.course.geometry import GRID_METRES, Course
from hairpin.track.course.limits import MAX_GRADIENT, PEAK_GRADIENT
from hairpin.track.course.places import APPROACH
from hairpin.track.engine.report import direction_of
from hairpin.track.model import Section, Track
from hairpin.track.units import HEIGHT_UNITS_PER_METRE, SEGMENT_METRES

_REVS_GRADIENT = MAX_RISE / HEIGHT_UNITS_PER_METRE / SEGMENT_METRES
_STEP_METRES = 20.0
_STEP_DEGREES = 6.0
_MOST_POINTS = 8000
_ROUNDING = 0.03
"""Metres by which two of a scene's heights may seem to differ when they do not."""
_GRADIENTS = {
    "hairpin": {"mean": MAX_GRADIENT, "peak": PEAK_GRADIENT},
    "revs": {"mean": _REVS_GRADIENT, "peak": _REVS_GRADIENT},
}


def scene_of(shaped: Track, is_closed: bool) -> dict[str, object]:
    """A track whose shape is settled, as plain data. Distances are from the first section."""
    course = course_of(shaped)
    lines = [_points(course, index) for index in range(len(shaped.sections))]
    heights = [point[2] for line in lines for point in line]
    parts = zip(shaped.sections, course.starts, lines, strict=False)
    return {
        "name": shaped.name,
        "width": shaped.width,
        "length": course.length,
        "startLine": course.start_line,
        "direction": direction_of(shaped),
        "isClosed": is_closed,
        "lowest": min(heights),
        "highest": max(heights),
        "gradients": _GRADIENTS,
        "grids": [
            {"name": "Hairpin's grid", "metres": GRID_METRES},
            {"name": "Revs' grid", "metres": REVS_GRID_METRES},
        ],
        "spots": spots_of(shaped, course),
        "sections": [
            _describe(section)
            | {
                "start": start,
                "width": shaped.width_of(section),
                "points": line,
                "viewpoint": (start - APPROACH * section.is_bend) % course.length,
                "chicane": chicane_at(shaped.sections, index),
                "steepest": max(
                    (abs(b[2] - a[2]) - _ROUNDING) / max(b[3] - a[3], _ROUNDING)
                    for a, b in pairwise(line)
                ),
            }
            for index, (section, start, line) in enumerate(parts)
        ],
    }


def _describe(section: Section) -> dict[str, object]:
    kind = "right" if section.angle > 0 else "left" if section.angle else "straight"
    bend = f"{abs(section.angle):.0f}° {kind}, radius {section.radius:,.0f} m"
    return {
        "name": section.name,
        "kind": kind,
        "detail": bend if section.is_bend else f"{section.length:,.0f} m straight",
        "length": section.length,
        "radius": section.radius,
        "line": section.place.line,
    }


def _points(course: Course, index: int) -> list[tuple[float, ...]]:
    """Along a section: x, z, height and distance."""
    section, start = course.track.sections[index], course.starts[index]
    steps = math.ceil(max(section.length / _STEP_METRES, abs(section.angle) / _STEP_DEGREES))
    steps = min(steps, _MOST_POINTS // len(course.track.sections))
    points: list[tuple[float, ...]] = []
    for along in (section.length * step / steps for step in range(steps + 1)):
        x, z, _ = course.joints[index].advanced(along, section.curvature)
        height = course.height(min(start + along, course.length * 0.9999999))
        points.append((round(x, 2), round(z, 2), round(height, 2), round(start + along, 3)))
    return points
