"""What can stop a track from racing in any game, or spoil it, found in one pass."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from hairpin.errors import Caution
from hairpin.track.course import limits
from hairpin.track.course.clearance import close_encounters
from hairpin.track.course.closure import Closure, close, with_autos_chosen
from hairpin.track.course.geometry import Course
from hairpin.track.engine.compiled import MAX_LONG_SEGMENTS, MIN_SEGMENTS
from hairpin.track.engine.plan import segment_count
from hairpin.track.file.reader import read_leniently, read_track_file
from hairpin.track.model import DEFAULT_WIDTH, Section, Track
from hairpin.track.problems import Problem, TrackError, transform_command
from hairpin.track.racing import car
from hairpin.track.units import SEGMENT_METRES

_LAP_AVERAGES_MPH = (20, 200)


@dataclass(frozen=True)
class Survey:
    """What checking found. The parts that it could not reach are None."""

    problems: list[Problem]
    closure: Closure | None = None
    course: Course | None = None
    track: Track | None = None
    """The lap, as near to closed as it would come."""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.is_warning]

    def with_problems(self, more: Iterable[Problem]) -> "Survey":
        """The same, with a target's own problems among the rest."""
        return replace(self, problems=_in_order([*self.problems, *more]))

    def sound_course(self) -> Course:
        """The course, or TrackError if it cannot be raced."""
        if self.errors or self.course is None:
            raise TrackError(self.errors)
        return self.course

    def notices(self) -> list[str]:
        """What someone who builds a sound track should hear: adjustments and warnings."""
        notices: list[str] = [Caution(problem) for problem in self.problems]
        if self.closure and not self.closure.gap.is_rounding:
            track = self.closure.track
            notices.append(
                f"{track.place.file or track.name}: closed a gap of {self.closure.gap}, by "
                "small adjustments that `hairpin track check` lists"
            )
        return notices


def survey_file(path: Path) -> Survey:
    """Check a track file, as far past any mistakes as makes sense."""
    try:
        return survey_data(read_track_file(path), path)
    except TrackError as error:
        return Survey(error.problems)


def survey_data(data: bytes, path: Path) -> Survey:
    """The same for a file's contents."""
    try:
        track, problems, has_whole_lap = read_leniently(data, path)
    except TrackError as error:
        return Survey(error.problems)
    if not has_whole_lap:
        return Survey(_in_order(problems + value_problems(track)))
    found = survey(track)
    return replace(found, problems=_in_order(problems + found.problems))


def survey(track: Track) -> Survey:
    """Close a track, and check all that holds for every target."""
    try:
        closure = close(track)
    except TrackError as error:
        problems = _in_order(value_problems(track) + error.problems)
        return Survey(problems, track=with_autos_chosen(track))
    closed = closure.track
    problems = value_problems(track, closed) + list(_lap_problems(closed))
    course = None
    if MIN_SEGMENTS <= segment_count(closed.length) <= MAX_LONG_SEGMENTS and not any(
        section.is_bend and section.radius < limits.MIN_RADIUS for section in closed.sections
    ):
        course = Course(closed)
        problems += _overlaps(course)
    return Survey(_in_order(problems), closure, course, closed)


def _in_order(problems: list[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.line or 0)


def value_problems(track: Track, closed: Track | None = None) -> list[Problem]:
    """Problems with single values. Those left to "auto" are judged only once they are chosen."""
    problems = []
    given = [(track.place, track.width), *((s.place, s.width) for s in track.sections)]
    for place, width in given:
        if width and _usable_width(width) != width:
            cause = f"the road is {width:g} m wide"
            remedy = f"Make it from {limits.MIN_WIDTH:g} to {limits.MAX_WIDTH:g} m."
            problems.append(Problem.at(place, "width", cause=cause, remedy=remedy))
    for index, section in enumerate(track.sections):
        width = _usable_width(track.width_of(section))
        if section.auto and closed:
            section = closed.sections[index]
        for key, cause, remedy in _section_faults(section, width, bool(closed or not section.auto)):
            problems.append(Problem.at(section.place, key, cause=cause, remedy=remedy))
    return problems


def _usable_width(width: float) -> float:
    """A width to judge the rest by, so that a wrong one is reported only once."""
    return width if limits.MIN_WIDTH <= width <= limits.MAX_WIDTH else DEFAULT_WIDTH


def is_too_steep(section: Section) -> bool:
    return section.gradient > limits.MAX_GRADIENT + 1e-9


def _section_faults(
    section: Section, width: float, has_length: bool
) -> Iterator[tuple[str, str, str]]:
    """Each as its key, its cause and its remedy."""
    tightest = limits.tightest_radius(width)
    if section.is_bend and section.radius < tightest:
        yield (
            "radius",
            f"a radius of {section.radius:g} m is too tight"
            + (f" for a road {width:g} m wide" if tightest > limits.MIN_RADIUS else ""),
            f"Make it at least {tightest:g} m.",
        )
    if has_length and is_too_steep(section):
        most = limits.MAX_GRADIENT * section.length / len(section.climbs)
        yield (
            "climb",
            f"the gradient is {section.gradient:.1%}, and the limit is {limits.MAX_GRADIENT:.0%}",
            'Share it with more sections that have `climb = "auto"`.'
            if "climb" in section.auto
            else f"Climb or fall at most {math.floor(most * 10) / 10:g} m here, or make it longer.",
        )
    overrides = section.overrides
    reach = limits.LINE_REACH * width / 2
    if any(abs(offset) > reach for offset in overrides.line):
        yield (
            "line",
            "this racing line would put cars off the road",
            f"Keep within {math.floor(reach * 10) / 10:g} m of the centre.",
        )
    slowest, fastest = limits.SPEEDS_MPH
    if overrides.speed_mph is not None and not slowest <= overrides.speed_mph <= fastest:
        cause = f"cars cannot race at {overrides.speed_mph:g} mph"
        yield "speed_mph", cause, f"Make it from {slowest} to {fastest}."
    nearest, furthest = limits.BRAKING
    if overrides.braking is not None and not SEGMENT_METRES <= overrides.braking <= furthest:
        cause = f"braking cannot start {overrides.braking:g} m before the section"
        yield "braking", cause, f"Make it from {nearest} to {furthest} m."
    if overrides.boards and not section.is_bend:
        yield "boards", "boards warn of a bend, and this is a straight", "Move the key to the bend."


def _lap_problems(track: Track) -> Iterator[Problem]:
    length, place = track.length, track.place
    cause = f"the lap is {length:,.0f} m long, and must be from "
    cause += f"{math.ceil(limits.MIN_LAP):,} to {math.floor(limits.MAX_LAP):,} m"
    cause += f" ({math.floor(limits.MAX_TRIAL_LAP):,} m for time trials only)"
    if not MIN_SEGMENTS <= segment_count(length) <= MAX_LONG_SEGMENTS:
        is_long = length > limits.MAX_LAP
        scale = limits.largest_scale(length, limits.MAX_TRIAL_LAP)
        scale = scale if is_long else limits.smallest_scale(length)
        remedy = f"{transform_command(track, f'--scale {scale:g}')} makes it fit"
        remedy += " a time trial." if is_long else "."
        yield Problem.at(place, "section", cause=cause, remedy=remedy)
    if track.start_line is not None and not 0 <= track.start_line <= length * 1.01:
        cause = f"the start line, at {track.start_line:g} m, is not on the lap"
        yield Problem.at(place, "start_line", cause=cause, remedy=f"Make it 0 to {length:.0f} m.")
    longest, shortest = (length / (mph * car.MPH) for mph in _LAP_AVERAGES_MPH)
    if track.lap_time is not None and not shortest <= track.lap_time <= longest:
        cause = f"cars cannot lap in {track.lap_time:g} s"
        remedy = f"Make it from {math.ceil(shortest)} to {math.floor(longest)} s."
        yield Problem.at(place, "lap_time", cause=cause, remedy=remedy)


def _overlaps(course: Course) -> Iterator[Problem]:
    track = course.track
    count = segment_count(course.length)
    points = [course.pose(distance) for distance in course.stations(count)]
    widths = [_usable_width(course.width(distance)) for distance in course.stations(count)]
    nearest: dict[tuple[int, ...], bool] = {}
    for metres, *segments, is_crossing in close_encounters(points, SEGMENT_METRES, max(widths)):
        if metres >= (widths[segments[0]] + widths[segments[1]]) / 2:
            continue
        sections = sorted(course.section_at_segment(at, count) for at in segments)
        nearest.setdefault(tuple(sections), is_crossing)
    for (first, second), is_crossing in nearest.items():
        verb = "crosses" if is_crossing else "overlaps"
        other = "itself" if first == second else track.label(first)
        yield Problem.at(
            track.sections[second].place,
            cause=f"{track.label(second)} {verb} {other}",
            remedy="Cars pass straight through; move the two apart if you did not mean it.",
            is_warning=True,
        )
