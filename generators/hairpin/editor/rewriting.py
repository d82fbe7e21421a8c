"""Writing an edit into the text, changing as few lines as give the lap that was asked for."""

import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from hairpin.editor.edits import Edited
from hairpin.editor.lap import SHAPE, Lap, without_autos
from hairpin.editor.reshape import GENTLE_RADIUS
from hairpin.editor.version import Change
from hairpin.errors import HairpinError
from hairpin.track.course.geometry import Course
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.reader import MAX_WRITTEN_SECTIONS
from hairpin.track.model import Origin, Section, Track
from hairpin.track.problems import TrackError

_PLACES = {"straight": 2, "angle": 3, "radius": 2}
_FAITHFUL = 0.5
"""Metres by which any joint may differ, once written, from where the edit put it."""


def rewrite(lap: Lap, edit: Callable[[Lap], Edited]) -> Change:
    """Make an edit. What the file left to the compiler is written out only if it would move."""
    notes = []
    for pinned in (None, _with_autos_pinned, _with_adjustments_pinned):
        if pinned:
            text, note = pinned(lap)
            if text == lap.text:
                continue
            lap = Lap.read(text) or lap
            notes.append(note)
        track, select = edit(lap)
        if len(track.sections) > MAX_WRITTEN_SECTIONS:
            raise HairpinError(f"a track has at most {MAX_WRITTEN_SECTIONS:,} sections")
        change = Change(_written(lap, track), _origins(lap, track), select=select)
        result = Lap.read(change.text)
        if _is_faithful(result, track):
            break
    if result is None or (lap.gap is not None and result.gap is None):
        raise HairpinError("that would leave the lap open", remedy="Mend the file's errors first.")
    return replace(change, note=" ".join(notes))


@contextlib.contextmanager
def mended_first() -> Iterator[None]:
    """Say that a mistake in the file is what stands in an edit's way."""
    try:
        yield
    except TrackError as error:
        cause = f"line {error.line} must be mended first: {error.cause}"
        raise HairpinError(cause, remedy=error.remedy) from error


def _with_autos_pinned(lap: Lap) -> tuple[str, str]:
    sections = (
        replace(
            old, **{key: round(getattr(new, key), _PLACES[key]) for key in SHAPE if key in old.auto}
        )
        for old, new in zip(lap.written.sections, lap.shaped.sections, strict=True)
    )
    track = without_autos(replace(lap.written, sections=tuple(sections)))
    note = 'The "auto" lengths and angles are now numbers, so that the rest of the lap stays put.'
    return _text_of(lap, track, list(range(len(track.sections)))), note


def _with_adjustments_pinned(lap: Lap) -> tuple[str, str]:
    text = _written(replace(lap, shaped=lap.written), lap.shaped)
    return (
        text,
        "The small adjustments that closed the lap are now in the file, so that it stays put.",
    )


def _origins(lap: Lap, track: Track) -> list[int | None]:
    indices = {id(section.place): index for index, section in enumerate(lap.shaped.sections)}
    return [indices.get(id(section.place)) for section in track.sections]


def _written(lap: Lap, track: Track) -> str:
    origins = _origins(lap, track)
    sections = []
    turn_lost = 0.0
    for section, index in zip(track.sections, origins, strict=True):
        old = None if index is None else lap.written.sections[index]
        wanted = section if index is None else _unadjusted(section, lap, index)
        sections.append(_rounded(wanted, old, turn_lost))
        if wanted.angle != (old.angle if old else 0) and "angle" not in wanted.auto:
            turn_lost += wanted.angle - sections[-1].angle
    was, origin = lap.written.origin, track.origin
    if math.dist((was.x, was.z, was.heading), (origin.x, origin.z, origin.heading)) > 0.001:
        x, z, heading = round(origin.x, 2), round(origin.z, 2), round(origin.heading % 360, 3)
        was = Origin(x, z, was.height, heading)
    return _text_of(lap, replace(track, sections=tuple(sections), origin=was), origins)


def _unadjusted(section: Section, lap: Lap, index: int) -> Section:
    """A section as the file must give it, if closing the lap adjusts it as it did before."""
    ground, written = lap.shaped.sections[index], lap.written.sections[index]
    if math.copysign(section.is_bend, section.angle) != math.copysign(ground.is_bend, ground.angle):
        return replace(section, auto=section.auto.difference(SHAPE))
    sizes = {}
    for key in SHAPE:
        size, change = getattr(written, key), getattr(section, key) - getattr(ground, key)
        if key in section.auto:
            sizes[key] = size
        elif key not in ground.auto and (size + change) * size > 0:
            sizes[key] = size + change
    return replace(section, **sizes)


def _rounded(section: Section, old: Section | None, turn_lost: float) -> Section:
    """Values that have changed, to a centimetre or a thousandth of a degree."""

    def near(key: str, size: float) -> float:
        if old and abs(size - getattr(old, key)) < 0.1 ** _PLACES[key] / 2:
            return float(getattr(old, key))
        rounded = round(size, _PLACES[key])
        return rounded if rounded * size > 0 else size

    angle, radius = section.angle, near("radius", section.radius)
    if angle and not (old and abs(angle - old.angle) < 1e-9):
        angle = near("angle", angle + turn_lost if abs(angle) > 1 else angle)
        if radius > GENTLE_RADIUS:  # Where the angle's last digit is worth centimetres of road
            radius = near("radius", section.radius * section.angle / angle)
    return replace(section, straight=near("straight", section.straight), angle=angle, radius=radius)


def _text_of(lap: Lap, track: Track, origins: list[int | None]) -> str:
    document = TrackDocument(lap.text)
    with mended_first():
        document.rewrite(track, origins)
    return document.text


def _is_faithful(result: Lap | None, wanted: Track) -> bool:
    if result is None:
        return False
    pairs = zip(Course(result.shaped).joints, Course(wanted).joints, strict=True)
    return all(math.dist(one[:2], other[:2]) < _FAITHFUL for one, other in pairs)
