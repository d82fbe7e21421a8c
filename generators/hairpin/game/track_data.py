"""The values that a compiled track puts in each field of `track_layout`."""

from itertools import accumulate, groupby

from hairpin.game.track_layout import (
    BOARD,
    CAR_METRES,
    HEIGHT_DIVISOR,
    KERB_LEFT,
    KERB_RIGHT,
    Values,
    layout_for,
)
from hairpin.track.course.limits import KNOT_SEGMENTS, TOP_SPEED
from hairpin.track.engine.compiled import CompiledTrack
from hairpin.track.units import UNITS_PER_METRE

PASSING_METRES = 2.6
MARGIN_METRES = 1.1
STEERING_SLACK = 12
"""A rival stops steering within 8 of the line it wants, so it must aim further out than that."""

_WIDEST_MAP = 160
"""High bytes. More would leave the scale too coarse a fraction."""
MAP_LINES = 32
MAP_WIDTH_IN_LINES = 40

_NO_END = 0xFFFF
_WORLD = 1 << 24
"""Coordinates wrap at this."""


def track_values(track: CompiledTrack) -> Values:
    """The rows that the track uses. The rest of each column is zero."""
    knots = [_knot(track, first) for first in range(0, track.length, KNOT_SEGMENTS)]
    start = track.start
    closing_x, closing_y, closing_z = track.closing
    header = {
        "trackStart": start.x % _WORLD,
        "trackStartZ": start.z % _WORLD,
        "trackStartY": start.y // HEIGHT_DIVISOR % _WORLD,
        "trackStartHeading": start.heading,
        "trackStartSlope": start.slope // HEIGHT_DIVISOR,
        "trackClosing": closing_x,
        "trackClosingZ": closing_z,
        "trackClosingY": closing_y // HEIGHT_DIVISOR,
        "trackKink": track.sections[0].kink - track.sections[0].turn + track.sections[-1].turn,
        "trackLength": track.length,
        "trackSections": len(track.sections),
        **_clearances(track.half_width),
        **_map_frame(track),
    }
    values = {
        "trackSlopeChange": list(track.slope_changes),
        "knotLine": [line for line, _ in knots],
        "knotSpeed": [speed for _, speed in knots],
        "sectionSize": [section.size for section in track.sections],
        "sectionKink": [section.kink for section in track.sections],
        "sectionTurn": [section.turn for section in track.sections],
        "sectionBiasX": [section.bias_x for section in track.sections],
        "sectionBiasZ": [section.bias_z for section in track.sections],
        **_width_stretches(track),
        **{label: [value] for label, value in header.items()},
    }
    stored = (field.label for part in layout_for(track.is_trial_only) for field in part.fields)
    return {label: values[label] for label in stored if label in values}


def _knot(track: CompiledTrack, first: int) -> tuple[int, int]:
    span = slice(first, first + KNOT_SEGMENTS)
    line = track.racing_line[min(span.stop, track.length) % track.length] + 2 & 0xFC
    # A board in the last knot could share the start line's place in the list of marks.
    board = any(track.boards[span]) and span.stop < track.length
    if board:
        # The race program stands a board on the racing line's side, which is the bend's outside.
        line = max(line, 128) if sum(track.boards[span]) > 0 else min(line, 124)
    line |= KERB_LEFT * any(track.left_kerbs[span]) | KERB_RIGHT * any(track.right_kerbs[span])
    return line, (min(TOP_SPEED, *track.speeds[span]) + 1) // 2 | BOARD * board


def _width_stretches(track: CompiledTrack) -> Values:
    """The last stretch has no end, but the longest lap reaches the span that stands for that."""
    runs = [list(run) for _, run in groupby(track.half_widths or [track.half_width])]
    ends = list(accumulate(map(len, runs)))[:-1]
    lasts = [*(end - 1 for end in ends), _NO_END, _NO_END]
    return {
        "trackWidthLast": [last & 0xFF for last in lasts],
        "trackWidthPage": [last >> 8 for last in lasts],
        "trackHalfWidth": [run[0] for run in (*runs, runs[-1])],
    }


def _clearances(half_width: int) -> dict[str, int]:
    """Rivals keep to the shares of the road that they need where it is narrowest."""

    def in_lines(metres: float) -> int:
        return round(128 * metres * UNITS_PER_METRE / half_width)

    car = in_lines(CAR_METRES)
    passing = max(in_lines(PASSING_METRES), car + STEERING_SLACK)
    return {
        "trackCarWidth": car,
        "trackPassWidth": passing,
        "trackMargin": in_lines(MARGIN_METRES),
    }


def _map_frame(track: CompiledTrack) -> dict[str, int]:
    """Where the live map starts and its scale, in high bytes of the world's coordinates."""
    places = list(track.walk())
    # A long lap's walkers count on from the start's place as the file has it, wrapped.
    xs = [place.x - track.start.x // _WORLD * _WORLD >> 16 for place in places]
    zs = [place.z - track.start.z // _WORLD * _WORLD >> 16 for place in places]
    shift = 0
    while track.is_trial_only and max(max(xs) - min(xs), max(zs) - min(zs)) > _WIDEST_MAP:
        xs, zs, shift = [x >> 1 for x in xs], [z >> 1 for z in zs], shift + 1
    across, down = max(xs) - min(xs) + 2, max(zs) - min(zs) + 2
    scale = min(255, 256 * MAP_WIDTH_IN_LINES // across, 256 * MAP_LINES // down)
    spare_x = max(0, min(256, 256 * MAP_WIDTH_IN_LINES // scale) - across)
    spare_z = max(0, min(256, 256 * MAP_LINES // scale) - down)
    return {
        "trackMapWest": (min(xs) - 1 - spare_x // 2) % 256,
        "trackMapNorth": (max(zs) + 1 + spare_z // 2) % 256,
        "trackMapScale": scale,
        "trackMapShift": shift,
    }
