"""Changing a whole track at once: its direction, hand, size, hills and start line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar, cast

from hairpin.errors import UsageError
from hairpin.track.course import limits
from hairpin.track.course.closure import close, with_autos_chosen
from hairpin.track.course.geometry import GRID_METRES, Course
from hairpin.track.course.places import find_place
from hairpin.track.course.turns import renumbered
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.writer import rounded
from hairpin.track.model import RADIANS_PER_DEGREE, Origin, Overrides, Track
from hairpin.track.problems import TrackError

SCALES = (0.0001, 1000)

_SAME_METRES = 0.1
_STRAIGHT_GRID = 3.0
"""Degrees."""

Hand = TypeVar("Hand", bound=str | None)


@dataclass(frozen=True, kw_only=True)
class Transform:
    """What to do to a track. It is done in this order."""

    heights: Path | None = None
    """A terrain tile, or a log or a map of the same lap, to take the hills from."""
    columns: tuple[str, ...] = ()
    """What that file's columns hold, if it is a table whose headings do not say."""
    flatten: bool = False
    scale: float = 1.0
    mirror: bool = False
    reverse: bool = False
    start: str | None = None
    """A place as `places.find_place` reads it, on the track that the rest have made."""

    def origins(self, count: int) -> list[int]:
        """For each of the new track's sections, its index in the old."""
        return _backwards(range(count)) if self.reverse else list(range(count))


def transform(document: TrackDocument, changes: Transform) -> list[str]:
    """Change a document, and return notes on anything else that had to change with it."""
    if not SCALES[0] <= changes.scale <= SCALES[1]:
        raise UsageError(f"--scale must be from {SCALES[0]} to {SCALES[1]}, not {changes.scale:g}")
    if changes.flatten and changes.heights:
        raise UsageError("--flatten would undo --heights", remedy="Leave out one of them.")
    written = document.track()
    height_notes: list[str] = []
    if changes.heights:
        from hairpin.track.importing.outside_heights import with_heights_from  # Slow to import

        written, height_notes = with_heights_from(
            written, laid_out(written), changes.heights, changes.columns
        )
    track, notes = _reshaped(written, changes)
    if any(section.auto - {"climb"} for section in written.sections):
        # "auto" stays near its usual sizes, so it may not choose the same lap again.
        fixed, fixed_notes = _reshaped(_without_autos(written), changes)
        if not _is_same_shape(track, fixed):
            track, notes = fixed, fixed_notes
            notes.append('the "auto" lengths and angles became numbers, to keep the lap\'s shape')
    if changes.start is not None:
        track = _with_start(track, changes.start)
    origins = changes.origins(len(track.sections))
    if changes.reverse or changes.start is not None:
        track = renumbered(track, laid_out(track), laid_out(written), origins)
    document.rewrite(track, origins)
    return height_notes + notes


def laid_out(track: Track) -> Course:
    """A track on the ground, as near to closed as it will come."""
    try:
        return Course(close(track).track)
    except TrackError:
        return Course(with_autos_chosen(track))


def _reshaped(track: Track, changes: Transform) -> tuple[Track, list[str]]:
    notes: list[str] = []
    if changes.flatten:
        track = _flattened(track)
    if changes.scale != 1:
        track = _scaled(track, changes.scale, notes)
    if changes.mirror:
        track = _mirrored(track)
    if changes.reverse:
        track = _reversed(track, notes)
    return track, notes


def _without_autos(track: Track) -> Track:
    chosen = rounded(with_autos_chosen(track)).sections
    sections = (
        replace(
            old,
            auto=old.auto & {"climb"},
            **{key: getattr(new, key) for key in old.auto - {"climb"}},
        )
        for old, new in zip(track.sections, chosen, strict=True)
    )
    return replace(track, sections=tuple(sections))


def _is_same_shape(one: Track, other: Track) -> bool:
    pairs = zip(laid_out(one).track.sections, laid_out(other).track.sections, strict=True)
    return all(
        abs(a.length - b.length) < _SAME_METRES and abs(a.radius - b.radius) < _SAME_METRES
        for a, b in pairs
    )


def _flattened(track: Track) -> Track:
    sections = (replace(s, climbs=(), heights=(), auto=s.auto - {"climb"}) for s in track.sections)
    return replace(track, sections=tuple(sections))


def _scaled(track: Track, scale: float, notes: list[str]) -> Track:
    def times(value: float) -> float:
        return round(value * scale, 3) or value * scale

    sections = []
    for section in track.sections:
        signs = section.overrides.signs
        signs = signs and tuple(replace(sign, at=sign.at and times(sign.at)) for sign in signs)
        sections.append(
            replace(
                section,
                straight=section.straight
                if "straight" in section.auto
                else times(section.straight),
                radius=section.radius if "radius" in section.auto else times(section.radius),
                climbs=tuple(map(times, section.climbs)),
                heights=tuple(map(times, section.heights)),
                overrides=replace(section.overrides, signs=signs),
            )
        )
    tight = []
    for index, section in enumerate(sections):
        tightest = limits.tightest_radius(track.width_of(section))
        if section.is_bend and section.radius < tightest and scale < 1:
            sections[index] = replace(section, radius=tightest)
            tight.append(index)
    if tight:
        labels = ", ".join(map(track.label, tight))
        notes.append(f"kept the tightest radius that can be raced in {labels}")
    if track.lap_time:
        notes.append("scaled `lap_time` too, which keeps the average speed")
    if track.revs.qualifying:
        notes.append("removed the qualifying times for Revs, which will be computed")
    line = track.start_line
    if line is None and scale > 1:
        line = laid_out(track).start_line
    if line is not None and line >= GRID_METRES:  # The grid does not shrink
        line = max(times(line), min(GRID_METRES, sections[0].straight))
    elif line is not None:
        line = times(line)
    origin, source = track.origin, track.source
    points = tuple((times(x), times(z)) for x, z in source.points) if source else ()
    return replace(
        track,
        sections=tuple(sections),
        start_line=line,
        lap_time=track.lap_time and times(track.lap_time),
        origin=Origin(times(origin.x), times(origin.z), times(origin.height), origin.heading),
        source=source and replace(source, points=points),
        revs=replace(track.revs, qualifying=()),
    )


def _other(hand: Hand) -> Hand:
    """ "right" for "left" and "left" for "right". Anything else stays as it is."""
    return cast(Hand, "right" if hand == "left" else "left" if hand == "right" else hand)


def _sides_swapped(overrides: Overrides) -> Overrides:
    roadside, signs = overrides.roadside, overrides.signs
    return replace(
        overrides,
        line=tuple(0.0 - offset for offset in overrides.line),
        kerbs=_other(overrides.kerbs),
        roadside=roadside and replace(roadside, left=roadside.right, right=roadside.left),
        signs=signs
        and tuple(replace(s, shows=_other(s.shows), side=_other(s.side)) for s in signs),
    )


def _mirrored(track: Track) -> Track:
    """East for west."""
    origin, source = track.origin, track.source
    return replace(
        track,
        sections=tuple(
            replace(section, angle=0.0 - section.angle, overrides=_sides_swapped(section.overrides))
            for section in track.sections
        ),
        origin=replace(origin, x=0.0 - origin.x, heading=round(-origin.heading % 360, 6)),
        source=source and replace(source, points=tuple((0.0 - x, z) for x, z in source.points)),
    )


def _backwards(indices: Sequence[int]) -> list[int]:
    """The first section is still the first, since it is the pit straight."""
    return [indices[0], *indices[:0:-1]]


def _reversed(track: Track, notes: list[str]) -> Track:
    course, count = laid_out(track), len(track.sections)
    sections = []
    for index in _backwards(range(count)):
        section, following = track.sections[index], track.sections[(index + 1) % count]
        # What was its end is now its start.
        heights = following.heights[:1]
        if len(section.heights) > 1:
            end = round(course.height(course.starts[index + 1]), 2)
            heights = (*(heights or (end,)), *section.heights[:0:-1])
        overrides = _sides_swapped(section.overrides)
        sections.append(
            replace(
                section,
                angle=0.0 - section.angle,
                climbs=tuple(0.0 - climb for climb in reversed(section.climbs)),
                heights=heights,
                overrides=replace(overrides, line=overrides.line[::-1], signs=None),
            )
        )
    if any(section.overrides.signs is not None for section in track.sections):
        notes.append("removed the `signs` for Revs, which faced the other way")
    line = course.start_line
    if _bending(course, line, line + GRID_METRES) > max(
        _STRAIGHT_GRID, _bending(course, line - GRID_METRES, line)
    ):
        line -= GRID_METRES
        notes.append("moved the start line to the other end of the grid, to keep the grid straight")
    x, z, heading = course.joints[1]
    height = course.height(course.starts[1])
    if any(section.heights for section in sections):
        height = track.origin.height
    bearing = round(heading / RADIANS_PER_DEGREE + 180, 3) % 360
    return replace(
        track,
        sections=tuple(sections),
        start_line=round((course.starts[1] - line) % course.length, 2),
        origin=Origin(round(x, 2), round(z, 2), round(height, 2), round(bearing, 3)),
    )


def _bending(course: Course, start: float, end: float) -> float:
    """The degrees between the two most different headings on a stretch of road."""
    headings = [course.pose(start + (end - start) * step / 20).heading for step in range(21)]
    return (max(headings) - min(headings)) / RADIANS_PER_DEGREE


def _with_start(track: Track, where: str) -> Track:
    """A straight gets the line far enough along it for the grid, and a bend at its start."""
    course = laid_out(track)
    found = find_place(course, where)
    if isinstance(found, int):
        line = course.starts[found] + min(GRID_METRES, course.track.sections[found].straight)
    else:
        line = course.start_line + found
    return replace(track, start_line=round(line % course.length, 2))
