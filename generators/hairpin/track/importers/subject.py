"""The chosen lap as it is to be raced: its direction, size, width, heights and start."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from hairpin.errors import HairpinError, UsageError
from hairpin.track.course import limits
from hairpin.track.fit.polyline import (
    Complexes,
    Floats,
    as_complex,
    closed,
    distances_along,
    loop_length,
    points_at,
)
from hairpin.track.importers.cleaning import without_knots
from hairpin.track.importers.drawing import HEIGHT, Units
from hairpin.track.importers.heights import STEEPEST, bridged, smooth_profile
from hairpin.track.importers.loops import Loop
from hairpin.track.importers.naming import START_NAME
from hairpin.track.importers.options import ImportOptions
from hairpin.track.model import DEFAULT_WIDTH

_SPACING = 4.0
_SLACK = 0.002
"""The share by which a fit may be longer or shorter than its source."""
_NEAR_THE_LAP = 200.0
_NARROWED_TO = 8.0
"""The least width that a road is given to keep it clear of its neighbour."""


@dataclass(frozen=True, eq=False)
class Subject:
    """What is to be fitted, in metres and at its final scale."""

    outline: Floats
    even: Floats
    """The same lap at even spacing, with smooth heights."""
    scale: float
    width: float
    noise: float
    places: list[tuple[str, Complexes]]
    """Names, each for a point or for points along a stretch."""
    start: int | None
    """The row of `even` where the start line is wanted."""
    is_start_fixed: bool
    notes: list[str]


def prepare(loop: Loop, options: ImportOptions) -> Subject:
    """Apply the options to a loop, or refuse it if the engine cannot hold it."""
    scale = options.scale * (options.length / loop.length if options.length else 1.0)
    _check_length(loop.length * scale, options.scale)
    points = without_knots(loop.lap.points * scale) / scale
    if options.reverse:
        points = np.roll(points[::-1], 1, axis=0)
    even = bridged(points, _SPACING / scale) * scale
    spacing = loop_length(points) * scale / len(even)
    even[:, HEIGHT], steepest = smooth_profile(even[:, HEIGHT], spacing)
    notes = []
    if steepest > STEEPEST:
        notes.append(f"gradients of up to {steepest:.0%} were eased to {STEEPEST:.0%}")
    places = [(name, at * scale) for name, at in _places(loop)]
    if options.start is None:
        start = _natural_start(loop, even, places, scale)
    else:
        start = _chosen_start(options.start, loop, even, places, scale)
    return Subject(
        outline=points[:, :HEIGHT] * scale,
        even=even,
        scale=scale,
        width=options.width or _width(loop, even, spacing),
        noise=loop.lap.noise * scale,
        places=places,
        start=start,
        is_start_fixed=options.start is not None,
        notes=notes,
    )


def _check_length(length: float, scale: float) -> None:
    cause = f"the lap is {length:,.0f} m long, and the engine's "
    if length > limits.MAX_LAP * (1 - _SLACK / 2):
        fitting = limits.MAX_LAP * (1 - _SLACK) / length * scale
        places = 2 - math.floor(math.log10(fitting))
        raise HairpinError(
            f"{cause}longest is {math.floor(limits.MAX_LAP):,} m",
            remedy=f"It fits with --scale {math.floor(fitting * 10**places) / 10**places:g}.",
        )
    if length < limits.MIN_LAP * 1.01:
        fitting = limits.MIN_LAP * 1.02 / length * scale
        raise HairpinError(
            f"{cause}shortest is {math.ceil(limits.MIN_LAP):,} m",
            remedy=f"It fits with --scale {math.ceil(fitting * 100) / 100:g} or more.",
        )


def _places(loop: Loop) -> list[tuple[str, Complexes]]:
    stretches: dict[str, list[Complexes]] = {}
    for line in loop.metres:
        if line.name and loop.names[line.name] < loop.length / 3:
            along = np.arange(0, distances_along(line.points)[-1], _SPACING)
            stretches.setdefault(line.name, []).append(as_complex(points_at(line.points, along)))
    places = [(name, np.concatenate(runs)) for name, runs in stretches.items()]
    marks = loop.site.landmarks
    if len(marks) > 200:  # A logger that names every point is not naming corners
        marks = []
    places += [(mark.name, np.array([complex(mark.x, mark.z)])) for mark in marks]
    return sorted(places, key=lambda place: len(place[1]))


def _nearest(even: Floats, place: complex) -> tuple[int, float]:
    apart = np.abs(as_complex(even) - place)
    return int(apart.argmin()), float(apart.min())


def _natural_start(
    loop: Loop, even: Floats, places: list[tuple[str, Complexes]], scale: float
) -> int | None:
    """Where the file marks the start, else beside its pit lane, else its own first point."""
    wishes = [at[len(at) // 2] for name, at in places if START_NAME.search(name)]
    pits = [line.points for line in loop.site.lines if line.is_pit_lane]
    if pits:
        along, lane = max(((distances_along(p), p) for p in pits), key=lambda pair: pair[0][-1])
        wishes.append(as_complex(points_at(lane, along[-1:] / 2))[0] * scale)
    for wish in wishes:
        row, apart = _nearest(even, wish)
        if apart < _NEAR_THE_LAP / 2:
            return row
    return None if loop.lap.is_cut or loop.site.frame.units is Units.UNKNOWN else 0


def _chosen_start(
    text: str, loop: Loop, even: Floats, places: list[tuple[str, Complexes]], scale: float
) -> int:
    try:
        numbers = [float(word) for word in text.removesuffix("m").split(",")]
    except ValueError:
        numbers = []
    length, frame = loop.length * scale, loop.site.frame
    if len(numbers) == 1:
        if not abs(numbers[0]) <= length:
            raise UsageError(f"--start {text} is not on a lap of {length:,.0f} m")
        return round(numbers[0] / length * len(even)) % len(even)
    if len(numbers) == 2:
        x, z = numbers[::-1] if frame.units is Units.DEGREES else numbers
        z = -z if frame.units is Units.UNKNOWN else z
        place = as_complex(frame.flatten(np.array([[x, z]])))[0] * scale
    else:
        named = [at for name, at in places if text.casefold() in name.casefold()]
        if not named:
            known = ", ".join(sorted({name for name, _ in places})[:30]) or "it has none"
            raise UsageError(
                f"nothing on the lap is called {text!r}",
                remedy=f"Give --start metres, a place such as 52.07,-1.02, or a name ({known}).",
            )
        place = named[-1][len(named[-1]) // 2]
    row, apart = _nearest(even, place)
    if not apart < _NEAR_THE_LAP:
        order = "latitude,longitude" if frame.units is Units.DEGREES else "x,y"
        raise UsageError(
            f"--start {text} is {apart:,.0f} m from the lap",
            remedy=f"Give a place on it as {order}, or metres as one number.",
        )
    return row


def _width(loop: Loop, even: Floats, spacing: float) -> float:
    """The source's own, or else the default narrowed to keep a compact circuit's roads apart."""
    if loop.width:
        return round(min(max(loop.width, limits.MIN_WIDTH), limits.MAX_WIDTH, 16.0), 1)
    places = as_complex(even)
    ways = np.exp(1j * np.angle(np.diff(as_complex(closed(even)))))
    one, other = KDTree(even[:, :HEIGHT]).query_pairs(DEFAULT_WIDTH + 1, output_type="ndarray").T
    is_elsewhere = np.minimum(other - one, len(even) - other + one) * spacing > 2 * DEFAULT_WIDTH
    is_alongside = np.abs((ways[one] / ways[other]).real) > 0.9
    gaps = np.abs(places[one] - places[other])[is_elsewhere & is_alongside]
    return max(_NARROWED_TO, float(math.floor(gaps.min(initial=DEFAULT_WIDTH + 1) - 1)))
