"""The chosen lap as it is to be raced: its direction, size, width, heights and start."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from hairpin.errors import UsageError
from hairpin.track.course import limits
from hairpin.track.importing.cleaning import without_knots
from hairpin.track.importing.drawing import HEIGHT, Units
from hairpin.track.importing.fit.polyline import (
    Complexes,
    Floats,
    as_complex,
    closed,
    distances_along,
    loop_length,
    points_at,
)
from hairpin.track.importing.heights import Hills, bridged, find_hills
from hairpin.track.importing.naming import START_NAME, telling_landmarks
from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.rounding import scatter_of
from hairpin.track.importing.sizes import check_length
from hairpin.track.importing.source_loop import SourceLoop
from hairpin.track.importing.widths import widths_along
from hairpin.track.model import DEFAULT_WIDTH

_SPACING = 4.0
_NEAR_THE_LAP = 200.0
_NARROWED_TO = 8.0
"""The least width that a road is given to keep it clear of its neighbour."""


@dataclass(frozen=True, eq=False)
class PreparedLap:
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
    start_guess: str = ""
    """In words, where `start` is, if it is only a guess."""
    size_notes: tuple[str, ...] = ()
    widths: Floats | None = None
    """The road's at each row of `even`, if the source gives them."""


def prepare(loop: SourceLoop, options: ImportOptions) -> PreparedLap:
    """Apply the options to a loop, or refuse it if the engine cannot hold it."""
    site = loop.site
    if options.length:
        scale = options.scale * options.length / loop.length
    else:
        scale = options.scale / site.frame.scale
    size_notes = check_length(loop.length * scale, site, options)
    points = without_knots(loop.lap.points * scale) / scale
    if options.reverse:
        points = np.roll(points[::-1], 1, axis=0)
    even = bridged(points, _SPACING / scale) * scale
    spacing = loop_length(points) * scale / len(even)
    if options.flatten:
        hills = Hills(np.zeros(len(even)), [])
    else:
        agreement = loop.lap.height_agreement
        hills = find_hills(even[:, HEIGHT], spacing, agreement, is_driven=loop.is_driven)
    even[:, HEIGHT] = hills.heights
    places = [(name, at * scale) for name, at in _places(loop)]
    has_widths = not options.width and site.frame.units is not Units.UNKNOWN
    start: int | None
    if options.start is None:
        start, basis = _natural_start(loop, even, places, scale)
    else:
        start, basis = _chosen_start(options.start, loop, even, places, scale), ""
    return PreparedLap(
        outline=points[:, :HEIGHT] * scale,
        even=even,
        scale=scale,
        width=options.width or _width(loop, even, spacing),
        noise=max(loop.lap.noise, scatter_of(site.grid)) * scale,
        places=places,
        start=start,
        is_start_fixed=options.start is not None,
        notes=hills.notes,
        size_notes=tuple(size_notes),
        start_guess=basis,
        widths=widths_along(loop, even / scale) if has_widths else None,
    )


def _places(loop: SourceLoop) -> list[tuple[str, Complexes]]:
    stretches: dict[str, list[Complexes]] = {}
    for line in loop.metres:
        if line.name and loop.names[line.name] < loop.length / 3:
            along = np.arange(0, distances_along(line.points)[-1], _SPACING)
            stretches.setdefault(line.name, []).append(as_complex(points_at(line.points, along)))
    places = [(name, np.concatenate(runs)) for name, runs in stretches.items()]
    marks = telling_landmarks(loop.site.landmarks)
    places += [(mark.name, np.array([complex(mark.x, mark.z)])) for mark in marks]
    return sorted(places, key=lambda place: len(place[1]))


def _nearest(even: Floats, place: complex) -> tuple[int, float]:
    apart = np.abs(as_complex(even) - place)
    return int(apart.argmin()), float(apart.min())


def _natural_start(
    loop: SourceLoop, even: Floats, places: list[tuple[str, Complexes]], scale: float
) -> tuple[int | None, str]:
    """Where the file marks the start, else beside its pit lane, else its own first point.

    With it comes what the guess is, in words, unless the file marks it.
    """
    wishes = [(at[len(at) // 2], "") for name, at in places if START_NAME.search(name)]
    pits = [line.points for line in loop.site.lines if line.is_pit_lane]
    if pits:
        along, lane = max(((distances_along(p), p) for p in pits), key=lambda pair: pair[0][-1])
        middle = as_complex(points_at(lane, along[-1:] / 2))[0] * scale
        wishes.append((middle, "beside the pit lane"))
    for wish, basis in wishes:
        row, apart = _nearest(even, wish)
        if apart < _NEAR_THE_LAP / 2:
            return row, basis
    if loop.lap.is_cut or loop.site.frame.units is Units.UNKNOWN:
        return None, ""
    return 0, "near the file's first point"


def _chosen_start(
    text: str, loop: SourceLoop, even: Floats, places: list[tuple[str, Complexes]], scale: float
) -> int:
    try:
        numbers = [float(word) for word in text.removesuffix("m").split(",")]
    except ValueError:
        numbers = []
    length, frame = loop.length * scale, loop.site.frame
    order = "latitude,longitude" if frame.units is Units.DEGREES else "x,y"
    if len(numbers) == 1:
        if not abs(numbers[0]) <= length:
            raise UsageError(
                f"--start {text} is not on a lap of {length:,.0f} m",
                remedy=f"Make it from 0 to {math.floor(length)}.",
            )
        return round(numbers[0] / length * len(even)) % len(even)
    if len(numbers) == 2:
        x, z = numbers[::-1] if frame.units is Units.DEGREES else numbers
        z = -z if frame.units is Units.UNKNOWN else z
        place = as_complex(frame.flatten(np.array([[x, z]])))[0] * scale
    else:
        named = [at for name, at in places if text.casefold() == name.casefold()]
        named = named or [at for name, at in places if text.casefold() in name.casefold()]
        if not named:
            near = (n for n, at in places if _nearest(even, at[len(at) // 2])[1] < _NEAR_THE_LAP)
            known = ", ".join(sorted(set(near))[:30])
            raise UsageError(
                f"nothing on the lap is called {text!r}",
                remedy=f"Give --start metres or a place as {order}"
                + (f", or one of these names: {known}." if known else "."),
            )
        place = named[-1][len(named[-1]) // 2]
    row, apart = _nearest(even, place)
    if not apart < _NEAR_THE_LAP:
        raise UsageError(
            f"--start {text} is {apart:,.0f} m from the lap",
            remedy=f"Give a place on it as {order}, or metres as one number.",
        )
    return row


def _width(loop: SourceLoop, even: Floats, spacing: float) -> float:
    """The source's own, or else the default narrowed to keep a compact circuit's roads apart."""
    if loop.width and loop.site.frame.units is not Units.UNKNOWN:
        return round(min(max(loop.width, limits.MIN_WIDTH), limits.MAX_WIDTH), 1)
    places = as_complex(even)
    ways = np.exp(1j * np.angle(np.diff(as_complex(closed(even)))))
    one, other = KDTree(even[:, :HEIGHT]).query_pairs(DEFAULT_WIDTH + 1, output_type="ndarray").T
    is_elsewhere = np.minimum(other - one, len(even) - other + one) * spacing > 2 * DEFAULT_WIDTH
    is_alongside = np.abs((ways[one] / ways[other]).real) > 0.9
    gaps = np.abs(places[one] - places[other])[is_elsewhere & is_alongside]
    return max(_NARROWED_TO, float(math.floor(gaps.min(initial=DEFAULT_WIDTH + 1) - 1)))
