"""From a file and the options for reading it to the loops that it offers."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hairpin.errors import HairpinError, UsageError
from hairpin.track.course import limits
from hairpin.track.importing.drawing import HEIGHT, Drawing, Units
from hairpin.track.importing.edges import WIDEST_ROAD
from hairpin.track.importing.formats.detect import read_drawing
from hairpin.track.importing.loops import SourceLoop, find_loops
from hairpin.track.importing.options import MAX_GAP, MIN_BUDGET, WIDEST_GAP, ImportOptions
from hairpin.track.importing.sites import Site, lay_out

_IMPORT_OPTION = re.compile(r"--(?!heights)[a-z]")
_VAST_GAP = 250.0
"""For a line too wide to race. It is about 1% of such a lap."""
_DRAWN_GAP = 0.04
"""The share of a lap by which a drawing may break its line, as it does at a bridge."""


@contextlib.contextmanager
def blaming(path: Path, advice: str = "") -> Iterator[None]:
    """Name a file in any error. `advice` is added to a remedy that offers an import's option."""
    try:
        yield
    except HairpinError as error:
        error.file = error.file or path
        if advice and error.remedy and _IMPORT_OPTION.search(error.remedy):
            error.remedy += f" {advice}"
        raise


def read_loops(path: Path, options: ImportOptions) -> tuple[Drawing, list[SourceLoop]]:
    """A file's contents, and the loops in it, best first."""
    _check(options)
    drawing = read_drawing(path, options.columns)
    for other in options.others:
        drawing = _with_other_edge(drawing, other, options)
    with drawing.explaining():
        sites = lay_out(drawing, options)
        loops = find_loops(sites, options.max_gap or _usual_gap(sites[0], options))
    if options.others:
        loops = [loop for loop in loops if loop.is_between_edges]
        if not loops:
            raise HairpinError(
                f"it and {options.others[0]} are not the two edges of one road: they must be "
                f"whole laps, up to {WIDEST_ROAD:g} m apart, that never cross",
                remedy="Import one file alone.",
            )
    return drawing, loops


def _usual_gap(site: Site, options: ImportOptions) -> float:
    if site.frame.units is Units.UNKNOWN:
        return _DRAWN_GAP * (options.length or 0)
    places = np.vstack([line.points[:, :HEIGHT] for line in site.lines])
    across = float(np.hypot(*np.ptp(places, axis=0)))
    is_vast = (
        site.frame.units is Units.DEGREES and len(site.lines) == 1 and across > limits.MAX_LAP / 2
    )
    return _VAST_GAP if is_vast else MAX_GAP


def _with_other_edge(drawing: Drawing, path: Path, options: ImportOptions) -> Drawing:
    with blaming(path):
        other = read_drawing(path, options.columns)
        if other.units is not drawing.units:
            raise HairpinError(
                "its coordinates are not of the same kind as the first file's",
                remedy="Export both edges in the same way.",
            )
        for line in other.lines:
            drawing.add(line)
    drawing.landmarks += other.landmarks
    drawing.notes += other.notes
    return drawing


def _check(options: ImportOptions) -> None:
    if options.sections is not None and options.sections < MIN_BUDGET:
        raise UsageError(f"--sections must be at least {MIN_BUDGET}")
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
