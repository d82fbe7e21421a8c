"""A track file's text, with the lap that it makes on the ground."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from hairpin.errors import HairpinError
from hairpin.track.course.closure import close, with_autos_chosen
from hairpin.track.course.gap import Gap
from hairpin.track.course.geometry import Course
from hairpin.track.course.limits import MAX_TRIAL_LAP, MIN_LAP
from hairpin.track.file.reader import read_leniently
from hairpin.track.model import Section, Track
from hairpin.track.problems import TrackError

SHAPE = ("straight", "angle", "radius")


@dataclass(frozen=True)
class Lap:
    """What an edit starts from."""

    text: str
    written: Track
    shaped: Track
    """The same with every length, angle and radius as it is on the ground."""
    gap: Gap | None
    """What small adjustments closed. None if the lap is open."""

    @staticmethod
    @lru_cache(4)
    def read(text: str) -> "Lap | None":
        """None if the text has mistakes that leave the lap's shape unknown."""
        try:
            written, _, has_whole_lap = read_leniently(text.encode(errors="replace"), None)
        except TrackError:
            return None
        if not has_whole_lap:
            return None
        # Hills that do not add up are no reason to treat the lap as open.
        level = [replace(s, climbs=(), heights=()) for s in written.sections]
        chosen = with_autos_chosen(replace(written, sections=tuple(level)))
        try:
            closure = close(without_autos(chosen))
        except TrackError:
            return Lap(text, written, _with_shapes(written, chosen), None)
        ground = chosen if closure.gap.is_rounding else closure.track
        return Lap(text, written, _with_shapes(written, ground), closure.gap)

    @cached_property
    def course(self) -> Course:
        return course_of(self.shaped)


def lap_of(text: str) -> Lap:
    """The lap that a text makes, for an edit that cannot do without one."""
    if (lap := Lap.read(text)) is None:
        raise HairpinError("the file must be mended first")
    return lap


def insist_on_length(metres: float, remedy: str) -> None:
    """Refuse to make a lap that no game could use."""
    if not MIN_LAP <= metres <= MAX_TRIAL_LAP:
        raise HairpinError(
            f"that lap would be {round(metres, 1):,g} m long, and must be from "
            f"{math.ceil(MIN_LAP):,} to {math.floor(MAX_TRIAL_LAP):,} m",
            remedy=remedy,
        )


def course_of(shaped: Track) -> Course:
    """Lay out a track whose shape is settled, with its hills."""
    return Course(with_autos_chosen(without_autos(shaped)))


def without_autos(track: Track) -> Track:
    """With the present values in place of every "auto" length, angle and radius."""
    sections = (replace(s, auto=s.auto.difference(SHAPE)) if s.auto else s for s in track.sections)
    return replace(track, sections=tuple(sections))


def _shaped_like(section: Section, model: Section) -> Section:
    return replace(section, straight=model.straight, angle=model.angle, radius=model.radius)


def _with_shapes(track: Track, model: Track) -> Track:
    return replace(track, sections=tuple(map(_shaped_like, track.sections, model.sections)))
