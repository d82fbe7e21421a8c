"""A whole new lap, from a dropped file or from clicks on a picture. All of it runs in a worker."""

import cmath
import contextlib
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from hairpin.editor import workers
from hairpin.editor.forms import parse_number
from hairpin.editor.lap import Lap
from hairpin.editor.rewriting import Rewritten
from hairpin.errors import HairpinError
from hairpin.files import write_atomically
from hairpin.track.course.limits import MAX_TRIAL_LAP, MIN_LAP
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.writer import format_track
from hairpin.track.importing.options import ImportOptions
from hairpin.track.transform import Transform, transform

_NUMBERS = ("length", "scale", "max_gap")
_FLAG = re.compile(r"--(length|scale|max-gap|loop|start|columns|reverse|mirror)\b")
_DEEPEST_CUT = 8.0
"""Metres by which a traced corner's rounding may pass inside the place that was clicked."""
_ARC_STEPS = 8
_LOOPS_NAMED = 6


def imported(text: str, data: bytes, values: dict[str, str]) -> Rewritten:
    """The track that `hairpin track import` makes of a file, with the dialog's options."""
    from hairpin.track.importing.importer import import_track

    numbers = {name: parse_number(values[name], "m") for name in _NUMBERS if values.get(name)}
    options = ImportOptions(
        length=numbers.get("length"),
        scale=numbers.get("scale", 1.0),
        max_gap=numbers.get("max_gap"),
        loop=values.get("loop") or None,
        start=values.get("start") or None,
        columns=tuple(filter(None, values.get("columns", "").split(","))),
        reverse="reverse" in values,
        mirror="mirror" in values,
    )
    with _saved(values["file"], data) as path:
        result = import_track(path, options)
    notes = [f"imported, {result.deviation.rms:.2f} m RMS from the source", *result.notes]
    if len(result.loops) > 1:
        loops = (f"{loop.number} ({loop.length:,.0f} m)" for loop in result.loops[:_LOOPS_NAMED])
        notes.append(f"used loop {result.loop}; --loop chooses among {', '.join(loops)}")
    return Rewritten(
        format_track(result.track, result.comment), note=sentences(notes + result.warnings)
    )


def with_heights(text: str, data: bytes, values: dict[str, str]) -> Rewritten:
    """The same track with the hills of a log of its lap."""
    document = TrackDocument(text)
    with _saved(values["file"], data) as path:
        notes = transform(document, Transform(heights=path))
    return Rewritten(document.text, note=sentences(notes))


def traced(text: str, clicks: list[complex]) -> Rewritten:
    """Straights and bends through some clicks, each east + north * 1j. The name stays."""
    from hairpin.track.importing.importer import import_track

    points = list(_rounded_off(clicks))
    length = sum(abs(a - b) for a, b in zip(points, points[1:] + points[:1], strict=True))
    if not MIN_LAP <= length <= MAX_TRIAL_LAP:
        raise HairpinError(
            f"that lap is {length:,.0f} m long, and must be from {math.ceil(MIN_LAP):,} to "
            f"{math.floor(MAX_TRIAL_LAP):,} m",
            remedy="Check the picture's scale, or move the points.",
        )
    rows = "".join(f"{point.real:.3f},{point.imag:.3f}\n" for point in [*points, points[0]])
    lap = Lap.read(text)
    options = ImportOptions(
        name=lap.written.name if lap else "Traced circuit",
        start=f"{clicks[0].real:.3f},{clicks[0].imag:.3f}",
    )
    with _saved("tracing.csv", f"x,y\n{rows}".encode()) as path:
        result = import_track(path, options)
    track = replace(result.track, credit="", source=None)
    note = (
        f"Traced {track.length:,.0f} m. Drag the road to refine it, and the dots below for hills."
    )
    return Rewritten(format_track(track, "Traced in `hairpin track edit`."), note=note)


def sentences(notes: Iterable[str]) -> str:
    """Notes for the page, a line each."""
    return "\n".join(_in_dialog_terms(f"{n[:1].upper()}{n[1:].rstrip('.')}.") for n in notes)


def _in_dialog_terms(text: str) -> str:
    """The importer advises flags, and the dialog has a field for each."""
    return _FLAG.sub(lambda flag: f"“{flag[1].replace('-', ' ').capitalize()}”", text)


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


@contextlib.contextmanager
def _saved(name: str, data: bytes) -> Iterator[Path]:
    """An upload, alone in a scratch folder, under as much of its name as is safe."""
    plain = re.sub(r"[^\w .()-]", "_", name)[-100:].strip(". ") or "upload"
    path = workers.scratch() / "uploads" / plain
    write_atomically(path, data)
    try:
        yield path
    except HairpinError as error:
        message = str(error).replace(str(path), plain)
        raise HairpinError(_in_dialog_terms(message)) from error
    finally:
        path.unlink()
