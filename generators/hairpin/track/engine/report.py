"""A compiled track's figures, for people and for other programs."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from hairpin.track.course.geometry import Course
from hairpin.track.course.places import from_line
from hairpin.track.engine.compiler import Compilation
from hairpin.track.model import Track
from hairpin.track.racing.car import MPH
from hairpin.track.racing.roadside import braked_bend
from hairpin.track.units import FULL_TURN

if TYPE_CHECKING:
    from hairpin.track.importing.fit.deviation import Deviation


@dataclass(frozen=True)
class BrakingPoint:
    """Where the fastest class brakes for a corner."""

    corner: str
    at_m: int
    """From the start line."""
    length_m: int
    from_mph: int
    to_mph: int


@dataclass(frozen=True)
class Summary:
    """What `hairpin track check` says of a sound track."""

    name: str
    length_m: float
    direction: str
    is_trial_only: bool
    segments: int
    engine_sections: int
    height_range_m: float
    compile_rms_m: float
    compile_worst_m: float
    lap_time_s: float
    slowest_mph: int
    fastest_mph: int
    braking_points: list[BrakingPoint]


def summarise(compilation: Compilation) -> Summary:
    """Measure a compiled track."""
    road, speeds = compilation.road, compilation.speeds
    track = road.course.track
    heights = [point.height for point in road.centre_line()]
    run = road.course.length / road.count
    return Summary(
        name=track.name,
        length_m=round(road.course.length, 1),
        direction=direction_of(track),
        is_trial_only=compilation.compiled.is_trial_only,
        segments=road.count,
        engine_sections=len(compilation.compiled.sections),
        height_range_m=round(max(heights) - min(heights), 1),
        compile_rms_m=round(road.rms_error, 3),
        compile_worst_m=round(max(road.errors), 3),
        lap_time_s=round(compilation.lap_time, 1),
        slowest_mph=round(min(speeds) / MPH),
        fastest_mph=round(max(speeds) / MPH),
        braking_points=[
            BrakingPoint(
                corner=_corner_name(track, braked_bend(road.course, road.count, zone)),
                at_m=round(zone.start * run),
                length_m=round((zone.apex - zone.start) % road.count * run),
                from_mph=round(speeds[zone.start] / MPH),
                to_mph=round(speeds[zone.apex] / MPH),
            )
            for zone in compilation.zones
        ],
    )


@dataclass(frozen=True)
class SectionRow:
    """One section of a lap as it closes. What does not apply to a straight is None."""

    number: int
    name: str
    line: int | None
    """Where the file has it."""
    at_m: float
    """From the start line to its start."""
    length_m: float
    turn_deg: float | None
    """Positive to the right."""
    radius_m: float | None
    height_m: float
    """At its start."""
    width_m: float
    """At its middle."""
    steepest: float
    """Its gradient where that is greatest, as a share. Negative is downhill."""


def list_sections(course: Course) -> list[SectionRow]:
    """Every section, in the file's order."""
    rows = []
    for index, (section, start) in enumerate(
        zip(course.track.sections, course.starts, strict=False)
    ):
        heights = [course.height(start + section.length * step / 16) for step in range(17)]
        rise = max((after - before for before, after in pairwise(heights)), key=abs)
        rows.append(
            SectionRow(
                number=index + 1,
                name=section.name,
                line=section.place.line,
                at_m=round(from_line(course, index), 1),
                length_m=round(section.length, 1),
                turn_deg=round(section.angle, 1) if section.is_bend else None,
                radius_m=round(section.radius, 1) if section.is_bend else None,
                height_m=round(heights[0], 1) + 0.0,
                width_m=round(course.width(start + section.length / 2), 1),
                steepest=round(rise * 16 / section.length, 3) + 0.0,
            )
        )
    return rows


def _corner_name(track: Track, index: int) -> str:
    """A corner of several arcs may have its name on only the first of them."""
    sections = track.sections
    for earlier in range(index, -1, -1):
        if sections[earlier].angle * sections[index].angle <= 0:
            break
        if sections[earlier].name:
            return sections[earlier].name
    return track.label(index)


def direction_of(track: Track) -> str:
    """Which way a closed lap runs, in words."""
    turns = round(math.fsum(section.angle for section in track.sections) / 360)
    return "clockwise" if turns > 0 else "anticlockwise" if turns < 0 else "figure of eight"


def format_hills(metres: float) -> str:
    """The height from a lap's lowest point to its highest, in words."""
    return f"{metres:.0f} m of hills" if metres >= 1 else "flat"


def format_lap_time(seconds: float) -> str:
    """As minutes, seconds and tenths."""
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def racing_points(compilation: Compilation) -> list[tuple[float, float]]:
    """The racing line as x and z, one point a segment."""
    course = compilation.road.course
    distances = course.stations(compilation.road.count)
    return [
        course.pose(distance).beside(offset)
        for distance, offset in zip(distances, compilation.line.offsets, strict=True)
    ]


def deviation_from(
    source: Sequence[Sequence[float]], line: Sequence[Sequence[float]]
) -> "Deviation":
    """How far a line of x and z strays from the one that it should follow."""
    import numpy as np

    from hairpin.track.importing.fit.deviation import measure_deviation

    return measure_deviation(np.array(source)[:, :2], np.array(line)[:, :2])


def centre_line_columns(points: Sequence[Sequence[float]]) -> dict[str, Iterable[str]]:
    """The three columns that every export starts with."""
    return {
        heading: [f"{round(point[axis], 3) + 0.0:.3f}" for point in points]
        for axis, heading in enumerate(("x_m", "z_m", "height_m"))
    }


def segment_columns(compilation: Compilation) -> dict[str, Iterable[str]]:
    """All that is known of each segment, as compiled."""
    compiled, road = compilation.compiled, compilation.road
    widths = [road.course.width(distance) for distance in road.course.stations(road.count)]
    braking = {
        (zone.start + along) % road.count
        for zone in compilation.zones
        for along in range((zone.apex - zone.start) % road.count)
    }
    segments = range(road.count)
    return centre_line_columns(road.centre_line()) | {
        "heading_deg": [f"{at.heading * 360 / FULL_TURN:.3f}" for at in compiled.walk()][:-1],
        "section": [str(road.course.section_at_segment(i, road.count) + 1) for i in segments],
        "line_m": [
            f"{(128 - line) * width / 256:.2f}"
            for line, width in zip(compiled.racing_line, widths, strict=True)
        ],
        "speed_mph": [f"{speed / MPH:.1f}" for speed in compilation.speeds],
        "braking": [str(int(segment in braking)) for segment in segments],
        "left_kerb": [str(int(kerb)) for kerb in compiled.left_kerbs],
        "right_kerb": [str(int(kerb)) for kerb in compiled.right_kerbs],
        "board": map(str, compiled.boards),
        "width_m": [f"{width:.2f}" for width in widths],
    }


def format_csv(columns: Mapping[str, Iterable[str]]) -> str:
    """A heading row, then a row for each segment. Every cell is a number, so none is quoted."""
    rows = [tuple(columns), *zip(*columns.values(), strict=True)]
    return "".join(",".join(row) + "\n" for row in rows)
