"""From the author's track to a Revs one, in whichever layout can hold it."""

from dataclasses import dataclass, replace

import numpy as np

from hairpin.revs import drivers, gearbox, limits, notices, scenery, sections, signs
from hairpin.revs.accuracy import Accuracy, measure_accuracy, opening_shifts
from hairpin.revs.grid import place_revs_start_line
from hairpin.revs.guide import DrivingGuide, make_guide
from hairpin.revs.hairpins import CannotOpenError, CentreLine, open_out
from hairpin.revs.layouts import hook_tables, plain_layout
from hairpin.revs.layouts.hook_fit import fit_hook
from hairpin.revs.layouts.hook_tables import HookTables
from hairpin.revs.layouts.track_file import BASE_SPEEDS, CLOCK_TRIM, TrackFile
from hairpin.revs.outline import Outline, ease_gradients, sample_centre, trace_outline
from hairpin.revs.road import Floats, RevsRoad
from hairpin.revs.sections import Division, Stretch
from hairpin.track.course.geometry import Course
from hairpin.track.engine.road import Point
from hairpin.track.file.names import bbc_text, short_names
from hairpin.track.model import RevsSetup
from hairpin.track.problems import Problem, TrackError
from hairpin.track.survey import Survey
from hairpin.track.units import HEIGHT_UNITS_PER_METRE, SEGMENT_METRES, UNITS_PER_METRE

NAME_LENGTH = 32


@dataclass(frozen=True, eq=False)
class RevsTrack:
    """A track that is ready to be written to a file, with all that its author should know."""

    course: Course
    """With the start line where it is in Revs."""
    line_moved: int
    """Metres by which the start line was moved on, to straighten the grid."""
    contents: TrackFile
    stretches: tuple[Stretch, ...]
    tables: HookTables | None
    """None in the plain layout."""
    hook_reason: str
    """Why the plain layout would not do, if it would not."""
    distances: Floats
    """For each segment, the metres round the author's lap from its start line."""
    height_offset: float
    """Metres added to every height, to bring it into the game's range."""
    speed_limits: list[int]
    """For each section, as `drivers.corner_speeds` gives them."""
    lap_times: tuple[float, ...]
    """Estimated seconds for an average computer car of each class."""
    accuracy: Accuracy
    warnings: list[Problem]

    @property
    def name(self) -> str:
        return self.contents.name

    @property
    def road(self) -> RevsRoad:
        return self.contents.road

    @property
    def layout(self) -> str:
        return "plain" if self.tables is None else "hook"

    def centre_line(self) -> list[Point]:
        """The start of each segment as the game builds it, in metres, from the start line."""
        rows = self.road.centre_line() - (0, 0, self.height_offset)
        return [Point(*row) for row in rows.tolist()]

    def section_at(self, segment: int) -> int:
        """The author's section that a segment of the road belongs to."""
        distance = self.distances[segment % self.road.length]
        return self.course.section_at(self.course.start_line + distance)

    def summary(self) -> dict[str, object]:
        """The figures for a report."""
        return {
            "name": self.name,
            "layout": self.layout,
            "hook_reason": self.hook_reason or None,
            "segments": self.road.length,
            "sections": len(self.stretches),
            "vectors": None if self.tables else plain_layout.vector_count(self.stretches),
            "pieces": len(self.tables.piece_sizes) if self.tables else None,
            "rms_error_m": round(self.accuracy.rms, 3),
            "worst_error_m": round(self.accuracy.worst, 3),
            "rms_error_with_opened_bends_m": round(self.accuracy.rms_with_opened, 3),
            "lap_times_s": [round(seconds, 1) for seconds in self.lap_times],
            "class_limits_s": list(self.contents.setup.qualifying),
            "gears": list(self.contents.setup.gears),
            "start_line_m": round(self.course.start_line, 1),
        }

    def describe(self) -> str:
        """The layout and its accuracy, in one line."""
        if self.tables:
            store = f"{len(self.tables.piece_sizes)} of {hook_tables.MAX_PIECES} pieces"
        else:
            store = f"{plain_layout.vector_count(self.stretches)} of {limits.PLAIN_VECTORS} vectors"
        return (
            f"{self.layout} layout, {self.road.length} segments in {len(self.stretches)} sections, "
            f"{store}; {self.accuracy.rms:.2f} m RMS from the centre line, "
            f"{self.accuracy.worst:.1f} m at worst"
            + (f"; start line {self.line_moved} m on, for the grid" if self.line_moved else "")
        )


def compile_survey_for_revs(found: Survey) -> tuple[Survey, RevsTrack | None]:
    """Every error and warning for racing a track in Revs, and the result if there is no error."""
    try:
        compiled = compile_course(found.sound_course())
    except TrackError as error:
        own = [problem for problem in error.problems if problem not in found.problems]
        if found.errors and found.closure:
            closed = found.closure.track
            own += notices.short_lap(closed, closed.length - np.pi * closed.width)  # At worst
        return found.with_problems(own), None
    found = found.with_problems(compiled.warnings)
    return found, replace(compiled, warnings=found.problems)


def compile_course(course: Course) -> RevsTrack:
    """Compile a closed course against this game's own limits, or raise TrackError."""
    if too_long := list(notices.long_lap(course.track)):
        raise TrackError(too_long)
    line = place_revs_start_line(course)
    course = Course(replace(course.track, start_line=line.distance))
    width = min(limits.MAX_WIDTH, max(limits.MIN_WIDTH, course.track.width * UNITS_PER_METRE))
    authored = sample_centre(course)
    opened = _opened(course, authored, width / UNITS_PER_METRE)
    steep = trace_outline(course, opened, width)
    if too_short := list(notices.short_lap(course.track, len(steep) * SEGMENT_METRES)):
        raise TrackError(too_short)
    outline = ease_gradients(steep)
    guide = make_guide(course, outline)
    division, road, tables, hook_reason = _lay_out(course, outline, guide)

    shifts = opening_shifts(authored, opened)
    distances = outline.rolled(division.origin).distances
    accuracy = measure_accuracy(road, distances, authored, shifts)
    problems = [
        *line.warnings,
        *notices.width_changes(course, width / UNITS_PER_METRE),
        *notices.opened_bends(course, shifts, _tightest_radii(width / UNITS_PER_METRE)),
        *notices.eased_gradients(course, steep, outline),
        *notices.rounded_hills(course, outline.rolled(division.origin), road),
        *(notices.refit(course, accuracy) if tables else ()),
    ]
    if not all(problem.is_warning for problem in problems):
        raise TrackError(problem for problem in problems if not problem.is_warning)

    lift = limits.LOWEST_HEIGHT - int(road.heights.min())
    road = replace(road, starts=road.starts + np.array([0, lift, 0, 0, 0]))
    outline, guide = outline.rolled(division.origin), guide.rolled(division.origin)
    stretches = division.stretches
    pace = course.track.revs.pace or BASE_SPEEDS
    speeds = drivers.corner_speeds(stretches, guide, pace)
    setup, lap_times = _set_up(course.track.revs, stretches, speeds)
    placed = signs.put_up_signs(course, outline, road, stretches, speeds)
    contents = TrackFile(
        name=short_names([bbc_text(course.track.name)], NAME_LENGTH)[0],
        road=road,
        driving=drivers.plan_driving(stretches, guide, pace),
        dressing=scenery.dress(road, outline, stretches, guide, speeds, placed.firsts),
        signs=placed.table,
        setup=setup,
        place_names=_place_names(course, outline),
    )
    return RevsTrack(
        course=course,
        line_moved=line.moved,
        contents=contents,
        stretches=stretches,
        tables=tables,
        hook_reason=hook_reason,
        distances=distances,
        height_offset=lift / HEIGHT_UNITS_PER_METRE,
        speed_limits=speeds,
        lap_times=lap_times,
        accuracy=accuracy,
        warnings=problems + placed.warnings,
    )


def _set_up(
    chosen: RevsSetup, stretches: tuple[Stretch, ...], speeds: list[int]
) -> tuple[RevsSetup, tuple[float, ...]]:
    """Compute whatever the author has not chosen, and each class's lap time."""
    pace, trim = chosen.pace or BASE_SPEEDS, chosen.clock_trim or CLOCK_TRIM
    lap_times = tuple(
        drivers.lap_seconds(drivers.flying_lap(stretches, speeds, base), trim) for base in pace
    )
    # The gears are the player's, so they do not depend on how fast the author makes the others.
    best = drivers.flying_lap(stretches, speeds, max(BASE_SPEEDS))
    gears = chosen.gears or gearbox.choose_gears(min(best), max(best))
    power = chosen.power or gearbox.usual_power(gears)
    qualifying = chosen.qualifying or drivers.class_limits(lap_times)
    return RevsSetup(gears, power, pace, qualifying, trim), lap_times


def _place_names(course: Course, outline: Outline) -> list[tuple[int, str]]:
    return [
        (outline.segment_at(start - course.start_line, course.length), section.name)
        for start, section in zip(course.starts, course.track.sections, strict=False)
        if section.name
    ]


def _tightest_radii(width: float) -> tuple[float, float]:
    """Of the centre line in a left and a right bend, in metres."""
    return limits.MIN_LEFT_EDGE_METRES + width / 2, limits.MIN_RIGHT_EDGE_METRES + width / 2


def _opened(course: Course, authored: CentreLine, width: float) -> CentreLine:
    radii = _tightest_radii(width)
    try:
        return open_out(authored, *radii)
    except CannotOpenError as error:
        distance = error.sample * course.length / len(authored.points)
        raise TrackError([notices.no_room_to_open(course, distance, radii)]) from error


def _lay_out(
    course: Course, outline: Outline, guide: DrivingGuide
) -> tuple[Division, RevsRoad, HookTables | None, str]:
    """Use the plain layout if it will do, as that leaves the game unpatched."""
    marks = signs.written_sign_segments(course, outline)
    try:
        division = sections.divide_by_shape(outline).split_between(marks, limits.PLAIN_SECTIONS)
        return division, plain_layout.fit_plain(outline.rolled(division.origin), division), None, ""
    except plain_layout.DoesNotFitError as reason:
        division = sections.divide_by_driving(outline, guide, hook_tables.MAX_SECTIONS)
        division = division.split_between(marks, hook_tables.MAX_SECTIONS)
        tables, road = fit_hook(outline.rolled(division.origin), division)
        return division, road, tables, str(reason)
