"""From the author's track to the engine's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hairpin.track.course.closure import close
from hairpin.track.course.geometry import Course
from hairpin.track.course.limits import KNOT_SEGMENTS, TOP_SPEED
from hairpin.track.engine.compiled import CompiledTrack
from hairpin.track.engine.road import Point, Road, build_road
from hairpin.track.engine.road_check import fit_road
from hairpin.track.model import DEFAULT_SCENERY, Track
from hairpin.track.problems import Problem, TrackError
from hairpin.track.racing.racing_line import RacingLine, find_racing_line
from hairpin.track.racing.roadside import chosen_roadside, place_boards, place_kerbs
from hairpin.track.racing.speeds import BrakingZone, braking_zones, speed_profile
from hairpin.track.survey import Survey, survey
from hairpin.track.units import SEGMENT_METRES, SPEED_UNIT


@dataclass(frozen=True)
class Compilation:
    """A compiled track, with the workings that reports and pictures show."""

    compiled: CompiledTrack
    road: Road
    line: RacingLine
    speeds: list[float]
    """Metres a second along the racing line, for each segment."""
    zones: list[BrakingZone]

    @property
    def lap_time(self) -> float:
        """Seconds for a flying lap in the fastest class."""
        return profile_lap_time(self.compiled.speeds)


def compile_survey(found: Survey) -> tuple[Survey, Compilation | None]:
    """Compile a surveyed track, adding the engine's problems. None if there is an error."""
    found, road = fit_road(found)
    return found, compile_road(road) if road else None


def find_problems(track: Track) -> list[Problem]:
    """Every error and warning for our engine."""
    return fit_road(survey(track))[0].problems


def sound_road(track: Track) -> Road:
    """A track's road, or TrackError with all that is wrong with it."""
    found, road = fit_road(survey(track))
    if road is None:
        raise TrackError(found.errors)
    return road


def compile_track(track: Track) -> CompiledTrack:
    """Compile a track, or raise TrackError with all that is wrong with it."""
    return compile_road(sound_road(track)).compiled


def centre_line(track: Track) -> list[Point]:
    """The start of each segment as the 6502 finds it, without checking the engine's limits."""
    return build_road(Course(close(track).track)).centre_line()


def compile_road(road: Road) -> Compilation:
    """Add all that the cars need to a road that has passed its checks."""
    course, count = road.course, road.count
    track = course.track
    line = find_racing_line(course, count)
    speeds = speed_profile(course, line)
    zones = braking_zones(speeds, line)
    # Cars count their progress along the centre line, which is not the way that they go.
    progress = [
        speed * SEGMENT_METRES / length / SPEED_UNIT
        for speed, length in zip(speeds, line.lengths, strict=True)
    ]
    pace = profile_lap_time(progress) / track.lap_time if track.lap_time else 1.0
    compiled = replace(
        road.bare,
        racing_line=tuple(
            round(128 - 256 * offset / course.width(distance))
            for offset, distance in zip(line.offsets, course.stations(count), strict=True)
        ),
        speeds=tuple(max(1, min(TOP_SPEED, round(rate * pace))) for rate in progress),
        left_kerbs=place_kerbs(course, line, "left"),
        right_kerbs=place_kerbs(course, line, "right"),
        boards=place_boards(course, count, zones),
        scenery=track.scenery or DEFAULT_SCENERY,
        roadside=chosen_roadside(course, count),
        scenery_line=track.place.keys.get("scenery"),
    )
    return Compilation(compiled, road, line, [speed * pace for speed in speeds], zones)


def profile_lap_time(speeds: Sequence[float]) -> float:
    """Between two knots, the engine's cars keep to the lowest speed there."""
    spans = [speeds[i : i + KNOT_SEGMENTS] for i in range(0, len(speeds), KNOT_SEGMENTS)]
    return math.fsum(len(span) / min(span) for span in spans) * SEGMENT_METRES / SPEED_UNIT
