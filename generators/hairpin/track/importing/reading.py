"""From a file and the options for reading it to the loops that it offers."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from hairpin.errors import HairpinError, UsageError
from hairpin.track.course import limits
from hairpin.track.importing.choosing import Ranking
from hairpin.track.importing.drawing import HEIGHT, Drawing, Line, Rank, Units
from hairpin.track.importing.edges import WIDEST_ROAD
from hairpin.track.importing.formats.detect import read_drawing
from hairpin.track.importing.loops import find_loops
from hairpin.track.importing.options import (
    DIRECTIONS,
    MAX_GAP,
    MIN_BUDGET,
    WIDEST_GAP,
    ImportOptions,
)
from hairpin.track.importing.questions import QuestionError
from hairpin.track.importing.sites import Site, lay_out
from hairpin.track.importing.strokes import likeliest_first, span_of, stands_in, without_frames

_IMPORT_OPTION = re.compile(r"--(?!heights)[a-z]")
_ANSWERING = "Answer with `hairpin track import`, which writes a track to build."
_VAST_GAP = 250.0
"""For a line too wide to race. It is about 1% of such a lap."""
_DRAWN_GAP = 0.04
"""The share of a lap by which a drawing may break its line, as it does at a bridge."""
_ROAD_SPAN = 0.25
"""The least share of a drawing that its road reaches across."""


@contextlib.contextmanager
def blaming(path: Path, advice: str = "") -> Iterator[None]:
    """Name a file in any error. `advice` is added to a remedy that offers an import's option."""
    try:
        yield
    except HairpinError as error:
        error.file = error.file or path
        if advice and isinstance(error, QuestionError):
            error.remedy = f"{error.prompt} {_ANSWERING}"
        elif advice and error.remedy and _IMPORT_OPTION.search(error.remedy):
            error.remedy += f" {advice}"
        raise


def read_loops(path: Path, options: ImportOptions) -> tuple[Drawing, Ranking]:
    """A file's contents, and the loops in it."""
    _check(options)
    drawing = read_drawing(path, options.columns)
    for number, other in enumerate(options.others, 1):
        _add_file(drawing, other, number, options)
    return drawing, rank_drawing(drawing, options)


def rank_drawing(drawing: Drawing, options: ImportOptions) -> Ranking:
    """The loops in what has been read."""
    with drawing.explaining():
        is_drawn = drawing.units is Units.UNKNOWN and drawing.lines
        ranking = (_drawn_loops if is_drawn else _loops)(drawing, options)
    if options.others and not (_joins_files(ranking, len(options.others) + 1) or options.loop):
        raise HairpinError(
            f"it and {', '.join(map(str, options.others))} are not logs of one lap, and not the "
            f"two edges of one road: those are whole laps, up to {WIDEST_ROAD:g} m apart, that "
            "never cross",
            remedy="Import one file alone.",
        )
    return ranking


def _joins_files(ranking: Ranking, count: int) -> bool:
    first = ranking.loops[0]
    return first.is_between_edges or (len(ranking.real) == 1 and first.lap.count >= count)


def _loops(drawing: Drawing, options: ImportOptions) -> Ranking:
    sites = lay_out(drawing, options)
    return find_loops(sites, options.max_gap or _usual_gap(sites[0], options))


def _drawn_loops(drawing: Drawing, options: ImportOptions) -> Ranking:
    """The loops of the likeliest strokes that have one of a fair size."""
    failure: HairpinError | None = None
    tried: list[list[Line]] = []
    whole = span_of(without_frames(drawing.lines))
    for lines in likeliest_first(drawing.lines):
        if lines in tried or span_of(lines) < _ROAD_SPAN * whole:
            continue
        tried.append(lines)
        level = [replace(line, rank=Rank.TRACK) for line in lines]
        try:
            ranking = _loops(replace(drawing, lines=level), options)
        except HairpinError as error:
            failure = failure or error
            continue
        first = ranking.loops[0]
        across = np.hypot(*np.ptp(first.lap.points[:, :HEIGHT], axis=0)) / first.site.frame.scale
        if across >= _ROAD_SPAN * whole and not (
            failure and stands_in(first.metres, across, tried[0])
        ):
            return ranking
    if failure:
        raise failure
    return _loops(drawing, options)


def _usual_gap(site: Site, options: ImportOptions) -> float:
    if site.frame.units is Units.UNKNOWN:
        return _DRAWN_GAP * (options.length or 0)
    places = np.vstack([line.points[:, :HEIGHT] for line in site.lines])
    across = float(np.hypot(*np.ptp(places, axis=0)))
    is_vast = (
        site.frame.units is Units.DEGREES and len(site.lines) == 1 and across > limits.MAX_LAP / 2
    )
    return _VAST_GAP if is_vast else MAX_GAP


def _add_file(drawing: Drawing, path: Path, number: int, options: ImportOptions) -> None:
    with blaming(path):
        other = read_drawing(path, options.columns)
        if other.units is not drawing.units:
            raise HairpinError(
                "its coordinates are not of the same kind as the first file's",
                remedy="Export them all in the same way.",
            )
        for line in other.lines:
            drawing.add(replace(line, file=number))
    drawing.landmarks += other.landmarks
    drawing.notes += [f"{path.name}: {note}" for note in other.notes]


def _check(options: ImportOptions) -> None:
    if options.sections is not None and options.sections < MIN_BUDGET:
        raise UsageError(f"--sections must be at least {MIN_BUDGET}")
    if options.direction not in (None, *DIRECTIONS):
        raise UsageError(
            f"--direction must be {' or '.join(DIRECTIONS)}, not {options.direction!r}"
        )
    if options.flatten and options.heights:
        raise UsageError("--flatten would undo --heights", remedy="Leave out one of them.")
    ranges = {
        "scale": (options.scale, 0.001, 1000, ""),
        "length": (options.length, 200, 1_000_000, " metres"),
        "max-gap": (options.max_gap, 0.01, WIDEST_GAP, " metres"),
        "width": (options.width, limits.MIN_WIDTH, limits.MAX_WIDTH, " metres"),
    }
    for flag, (value, least, most, unit) in ranges.items():
        if value is not None and not least <= value <= most:
            raise UsageError(f"--{flag} must be from {least:g} to {most:,}{unit}, not {value:g}")
