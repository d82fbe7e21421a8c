"""Importing a file from start to finish."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from hairpin.track.course import limits
from hairpin.track.course.geometry import Course
from hairpin.track.engine.compiled import MAX_SECTIONS
from hairpin.track.engine.compiler import find_problems
from hairpin.track.engine.report import direction_of
from hairpin.track.engine.road_check import TRIAL_ONLY
from hairpin.track.importing import notices
from hairpin.track.importing.anchors import anchored
from hairpin.track.importing.choosing import Ranking, drawn_scale
from hairpin.track.importing.chosen_lap import ChosenLap, choose_lap
from hairpin.track.importing.describing import describe_loops
from hairpin.track.importing.drawing import HEIGHT, Units
from hairpin.track.importing.edges import without_side
from hairpin.track.importing.fit.deviation import Deviation
from hairpin.track.importing.fit.polyline import loop_length, simplify_loop
from hairpin.track.importing.naming import tidy, track_name
from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.outside_heights import hills_from
from hairpin.track.importing.prepared_lap import PreparedLap, prepare
from hairpin.track.importing.reading import blaming, read_loops
from hairpin.track.importing.selection import Candidate, Progress, select_fit, select_long_fit
from hairpin.track.importing.source_loop import SourceLoop
from hairpin.track.model import Source, Track

_AMPLE_SECTIONS = 48
_NEARLY_FULL = 0.75 * MAX_SECTIONS
_SPARE = 1.001
_POOR_WORST = 3.0
_OUTLINE_ERROR = 0.04
_LONGEST_CREDIT = 400


@dataclass(frozen=True)
class LoopSummary:
    """One of the laps that a file offers."""

    number: int
    length: float
    description: str


@dataclass(frozen=True, kw_only=True)
class Imported:
    """A track that passes its checks, and what its author should know about it."""

    track: Track
    deviation: Deviation
    """Of the line as compiled for the 6502 from the source."""
    worst_near: str
    direction: str
    """"clockwise", "anticlockwise" or "figure of eight"."""
    is_direction_known: bool
    """Whether the source says which way it is raced, rather than merely being drawn one way."""
    may_be_mirrored: bool
    """Whether the source has bare x and y, whose axes some simulators have the other way round."""
    loops: list[LoopSummary]
    """The likeliest of the file's."""
    loop: int
    """The number of the loop that was used."""
    loop_count: int
    notes: list[str]
    warnings: list[str]
    comment: str
    """For the head of the file."""
    chosen: str
    """Which of the file's layouts this is, and why. Empty if it has only one."""

    @property
    def summary(self) -> str:
        """What was imported, in a line."""
        fit = f"{self.deviation.rms:.2f} m RMS from the source"
        lap = f"imported {self.track.name}: {self.track.length:,.0f} m, {self.direction}, {fit}"
        return f"{lap}; {self.chosen}" if self.chosen else lap


def import_track(
    path: Path, options: ImportOptions | None = None, progress: Progress | None = None
) -> Imported:
    """Fit a track to a file of any importable format. `progress` gets work done and its total.

    Without `options`, advice about them also names the command that takes them.
    """
    advice = "" if options else "That is for `hairpin track import`, which writes a track to build."
    options = options or ImportOptions()
    with blaming(path, advice):
        chosen = choose_lap(path, options)
        drawing, loop = chosen.drawing, chosen.loop
        prepared = prepare_lap(chosen, options)
        name = tidy(options.name or "") or track_name(path, loop.name, drawing.name)
        if loop.is_between_edges and not options.name:
            name = without_side(name) or track_name(path.with_stem(without_side(path.stem) or "_"))
        is_long = options.trial or loop_length(prepared.outline) > limits.MAX_LAP
        select = select_long_fit if is_long else select_fit
        fit = select(prepared, name, options.sections, progress or (lambda done, total: None))
    file = tidy(path.name, 200)
    credit = tidy(options.credit or drawing.credit, _LONGEST_CREDIT)
    outline = np.round(simplify_loop(prepared.outline, _OUTLINE_ERROR), 2)
    source = Source(file, tuple(map(tuple, outline.tolist())))
    track = replace(
        fit.track,
        credit=f"{credit} ({file})" if credit else f"Fitted to {file}",
        source=anchored(source, loop.site.frame, prepared.scale),
    )
    near = _name_near(track, *fit.deviation.worst_at)
    direction = direction_of(track)
    return Imported(
        track=track,
        deviation=fit.deviation,
        worst_near=near,
        direction=direction,
        is_direction_known=bool(loop.is_directed or loop.lap.count > 1 or options.direction),
        may_be_mirrored=drawing.units is Units.METRES
        and options.mirror is None
        and not (drawing.mirror_evidence or drawing.is_mirrored is None),
        loops=_summaries(chosen.ranking, options, max(chosen.ranking.shown, 1)),
        loop=chosen.number,
        loop_count=len(chosen.ranking.loops),
        chosen=chosen.description,
        notes=[
            *drawing.notes[:10],
            *chosen.notes,
            *notices.lap_notes(loop, prepared.scale),
            *([] if options.width else notices.width_notes(loop, track)),
            *prepared.size_notes,
            *prepared.notes,
            *notices.name_notes(track, prepared),
            *notices.start_notes(track, prepared),
        ],
        warnings=_warnings(track, fit, near, prepared, options),
        comment=_comment(track, direction, fit.deviation, loop, prepared),
    )


def prepare_lap(chosen: ChosenLap, options: ImportOptions) -> PreparedLap:
    """The lap as it is to be fitted, with any heights from another file."""
    loop = chosen.loop
    prepared = prepare(loop, replace(options, reverse=options.reverse != chosen.is_backwards))
    if not options.heights:
        return prepared
    frame, scale = loop.site.frame, prepared.scale
    places = frame.in_degrees(prepared.even / scale) if frame.units is Units.DEGREES else None
    heights, notes = hills_from(prepared.even, options.heights, places=places, scale=scale)
    return replace(
        prepared, even=np.column_stack([prepared.even[:, :HEIGHT], heights]), notes=notes
    )


def list_loops(path: Path, options: ImportOptions) -> list[LoopSummary]:
    """The laps that a file offers, best first."""
    with blaming(path):
        ranking = read_loops(path, options)[1]
        return _summaries(ranking, options, len(ranking.loops))


def _summaries(ranking: Ranking, options: ImportOptions, count: int) -> list[LoopSummary]:
    loops, scale = ranking.loops[:count], drawn_scale(ranking, options)
    return [
        LoopSummary(number, round(loop.length * scale, 1), words)
        for number, (loop, words) in enumerate(zip(loops, describe_loops(loops), strict=True), 1)
    ]


def _name_near(track: Track, x: float, z: float) -> str:
    course = Course(track)
    middles = {
        section.name or track.label(index): course.pose(start + section.length / 2)
        for index, (section, start) in enumerate(zip(track.sections, course.starts, strict=False))
        if section.name or index == 0
    }
    return min(middles, key=lambda name: math.hypot(middles[name].x - x, middles[name].z - z))


def _warnings(
    track: Track, fit: Candidate, near: str, prepared: PreparedLap, options: ImportOptions
) -> list[str]:
    warnings = []
    for problem in find_problems(track):
        if problem.cause.startswith(TRIAL_ONLY):  # There is no file yet to transform
            problem = replace(problem, remedy=_how_to_race(track, prepared, options))
        warnings.append(str(problem))
    is_cramped = options.sections and options.sections < _AMPLE_SECTIONS
    if fit.false_crossing is not None:
        remedy = "Allow more --sections." if is_cramped else "Make room with a larger --scale."
        place = _name_near(track, fit.false_crossing.real, fit.false_crossing.imag)
        warnings.append(f"the road crosses itself near {place}, and the source does not. {remedy}")
    if fit.deviation.worst > _POOR_WORST + 3 * prepared.noise:
        remedy = (
            "Allow more --sections."
            if is_cramped
            else f"If it is tighter than the engine's {limits.tightest_radius(track.width):g} m "
            "radius there, enlarge it with --scale."
        )
        if len(track.sections) >= _NEARLY_FULL and not fit.is_trial_only:
            remedy += " For time trials only, --trial allows more sections."
        cause = f"the road is {fit.deviation.worst:.1f} m from the source near {near}"
        warnings.append(f"{cause}. {remedy}")
    return warnings


def _how_to_race(track: Track, prepared: PreparedLap, options: ImportOptions) -> str:
    length = loop_length(prepared.outline)
    ways = ["without --trial"] * options.trial
    if length > limits.MAX_LAP:
        ways.append(f"with --scale {limits.largest_scale(length * _SPARE / options.scale):g}")
    loss = f", at the cost of corners: it needs {len(track.sections)} sections"
    return (
        f"To race it, import it {' and '.join(ways)}{loss * (len(track.sections) > MAX_SECTIONS)}."
    )


def _comment(
    track: Track, direction: str, fit: Deviation, loop: SourceLoop, prepared: PreparedLap
) -> str:
    lines = [
        f"{track.name}: {track.length:,.0f} m, {direction}. Made by `hairpin track import`.",
        f"As imported and compiled, it was {fit.rms:.2f} m RMS from its source, and "
        f"{fit.worst:.1f} m at worst.",
    ]
    frame = loop.site.frame
    if frame.units is Units.DEGREES:
        longitude, latitude = frame.origin
        lines.append(f"x and z are metres east and north of {latitude:.7f}, {longitude:.7f}.")
    if frame.units is not Units.UNKNOWN and (scale := prepared.scale * frame.scale) != 1:
        lines.append(f"Its scale is {scale:.4g}.")
    if frame.is_mirrored:
        lines.append("It is mirrored, north for south.")
    return "\n".join(lines)
