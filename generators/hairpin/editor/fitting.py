"""Making straights and bends of a trace's points. It runs in a worker."""

import cmath
import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from hairpin.editor import edits
from hairpin.editor.circuits import proposal, saved
from hairpin.editor.lap import Lap, insist_on_length, lap_of
from hairpin.editor.request import Answer
from hairpin.editor.rewriting import mended_first, rewrite
from hairpin.editor.tracing import Point
from hairpin.errors import HairpinError
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.writer import format_track
from hairpin.track.importing.fit.polyline import simplify_loop
from hairpin.track.importing.options import ImportOptions
from hairpin.track.model import Track

_DEEPEST_CUT = 8.0
"""Metres by which a traced corner's rounding may pass inside the place that was clicked."""
_ARC_STEPS = 8
_WOBBLE = 1 / 1500
"""The share of a lap by which a click may miss its line: two pixels, if the lap fills the map."""
_GENTLEST_BEND = 500.0
"""The radius beyond which a bend that stays within a wobble of its chord was meant as straight."""


def traced(text: str, points: Sequence[Point]) -> Answer:
    """The file with a new lap through some points. All that is not of the lap itself stays."""
    from hairpin.track.importing.importer import import_track

    clicks = [complex(*point) for point in points]
    length = sum(abs(a - b) for a, b in zip(clicks, clicks[1:] + clicks[:1], strict=True))
    insist_on_length(length, "Check the picture's scale, or move the points.")
    wobble = _WOBBLE * length
    line = list(_rounded_off(_without_wobbles(clicks, wobble)))
    rows = "".join(f"{point.real:.3f},{point.imag:.3f}\n" for point in [*line, line[0]])
    old = Lap.read(text)
    options = ImportOptions(
        name="Traced circuit", start=f"{clicks[0].real:.3f},{clicks[0].imag:.3f}", mirror=False
    )
    with saved([("tracing.csv", f"x,y\n{rows}".encode())]) as (path,):
        fitted = replace(import_track(path, options).track, credit="", source=None)
    new = _straightened(fitted, wobble)
    note = f"traced {new.length:,.0f} m. Drag the road to refine it, and the dots below for hills"
    text = _in_place_of(old, new) if old else format_track(new)
    return proposal(text, note) | {"isNewLap": True, "isTraced": True}


def _in_place_of(old: Lap, new: Track) -> str:
    document = TrackDocument(old.text)
    lap = {key: getattr(new, key) for key in ("sections", "origin", "start_line", "source")}
    with mended_first():
        document.rewrite(replace(old.written, **lap), [None] * len(new.sections))
    return document.text


def _without_wobbles(clicks: list[complex], wobble: float) -> list[complex]:
    """Less those that only mark the way along a straight."""
    outline = simplify_loop(np.array([(at.real, at.imag) for at in clicks]), wobble)
    needed = {complex(x, z) for x, z in outline.tolist()}

    def is_in_a_bend(index: int) -> bool:
        back, on = clicks[index] - clicks[index - 1], clicks[index + 1] - clicks[index]
        turn = abs(cmath.phase(on / back)) if back and on else 0.0
        return (abs(back) + abs(on)) / 2 < turn * _GENTLEST_BEND

    count = len(clicks)
    return [at for n, at in enumerate(clicks) if at in needed or is_in_a_bend(n - count)]


def _rounded_off(clicks: list[complex]) -> Iterator[complex]:
    """The polygon with a curve at each corner, as wide as its two sides have room for."""
    corners = [at for at, last in zip(clicks, clicks[-1:] + clicks, strict=False) if at != last]
    for index, corner in enumerate(corners):
        back, on = corners[index - 1] - corner, corners[(index + 1) % len(corners)] - corner
        turn = min(abs(cmath.phase(on / -back)), 3.0)
        reach = min(abs(back) / 2, abs(on) / 2, _DEEPEST_CUT / max(math.tan(turn / 4), 0.001))
        ends = back / abs(back) * reach, on / abs(on) * reach
        weight = math.cos(turn / 2)  # Which makes this rational Bezier curve an arc of a circle
        for t in (step / _ARC_STEPS for step in range(_ARC_STEPS + 1)):
            early, late = (1 - t) ** 2, t**2
            middle = 2 * weight * t * (1 - t)
            yield corner + (early * ends[0] + late * ends[1]) / (early + middle + late)


def _straightened(track: Track, wobble: float) -> Track:
    """The closest fit bows a straight a little, to take some of the turn at its ends."""
    from scipy.spatial import KDTree  # Slow to import

    lap = lap_of(format_track(track))
    fitted = KDTree(_places(lap, 1.0))
    for index in range(len(track.sections)):
        section = lap.written.sections[index]
        bow = section.length * math.radians(abs(section.angle)) / 8
        if section.radius > _GENTLEST_BEND and bow < 2 * wobble:
            with contextlib.suppress(HairpinError):
                tried = lap_of(rewrite(lap, partial(edits.straighten, index=index)).text or "")
                if fitted.query(_places(tried, 10.0))[0].max() < 2 * wobble:
                    lap = tried
    for index in reversed(range(1, len(track.sections))):
        if not any(section.is_bend for section in lap.written.sections[index - 1 : index + 1]):
            lap = lap_of(rewrite(lap, partial(edits.delete, first=index)).text or "")
    return lap.written


def _places(lap: Lap, spacing: float) -> list[tuple[float, float]]:
    course = lap.course
    return [course.pose(at)[:2] for at in course.stations(round(course.length / spacing))]
