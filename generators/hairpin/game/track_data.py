"""A compiled track as the file that the race program reads. `race/track_file.asm` is its map."""

from collections.abc import Iterable

from hairpin.maths.units import UNITS_PER_METRE
from hairpin.track.course.limits import KNOT_SEGMENTS, TOP_SPEED
from hairpin.track.engine.compiled import MAX_SECTIONS, MAX_SEGMENTS, SLOPE_SPAN, CompiledTrack

KERB_LEFT, KERB_RIGHT = 1, 2
BOARD = 0x80

CAR_METRES = 1.8
PASSING_METRES = 2.6
MARGIN_METRES = 1.1
STEERING_SLACK = 12
"""A rival stops steering within 8 of the line it wants, so it must aim further out than that."""

MAP_LINES = 32
MAP_WIDTH_IN_LINES = 40


def pack_track(track: CompiledTrack) -> bytes:
    """The track file, which loads at TRACK_ADDRESS."""
    knots = [_knot(track, first) for first in range(0, track.length, KNOT_SEGMENTS)]
    parts = [
        _column(track.slope_changes, MAX_SEGMENTS // SLOPE_SPAN),
        _column((line for line, _ in knots), MAX_SEGMENTS // KNOT_SEGMENTS),
        _column((speed for _, speed in knots), MAX_SEGMENTS // KNOT_SEGMENTS),
        _column((section.size for section in track.sections), MAX_SECTIONS),
    ]
    for field in ("kink", "turn", "bias_x", "bias_z"):
        words = [getattr(section, field) for section in track.sections]
        parts += [_column((word >> shift for word in words), MAX_SECTIONS) for shift in (0, 8)]
    start = track.start
    closing_x, closing_y, closing_z = track.closing
    parts += [
        _numbers(3, start.x, start.z, start.y),
        _numbers(2, start.heading, start.slope, closing_x, closing_z, closing_y, track.length),
        _numbers(1, len(track.sections)),
        _widths(track.half_width),
        _map_frame(track),
    ]
    return b"".join(parts)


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


def _widths(half_width: int) -> bytes:
    def in_lines(metres: float) -> int:
        return round(128 * metres * UNITS_PER_METRE / half_width)

    sighted_width = round(2 * half_width * 240 / 256)
    car = in_lines(CAR_METRES)
    passing = max(in_lines(PASSING_METRES), car + STEERING_SLACK)
    return _numbers(2, round(half_width * 256 / 240), sighted_width) + _numbers(
        1, round(32768 / sighted_width), car, passing, in_lines(MARGIN_METRES)
    )


def _map_frame(track: CompiledTrack) -> bytes:
    """Where the live map starts and its scale, in high bytes of the world's coordinates."""
    places = list(track.walk())
    xs, zs = [place.x >> 16 for place in places], [place.z >> 16 for place in places]
    across, down = max(xs) - min(xs) + 2, max(zs) - min(zs) + 2
    scale = min(255, 256 * MAP_WIDTH_IN_LINES // across, 256 * MAP_LINES // down)
    spare_x = max(0, min(256, 256 * MAP_WIDTH_IN_LINES // scale) - across)
    spare_z = max(0, min(256, 256 * MAP_LINES // scale) - down)
    return _numbers(1, min(xs) - 1 - spare_x // 2, max(zs) + 1 + spare_z // 2, scale)


def _column(values: Iterable[int], size: int) -> bytes:
    return bytes(value & 0xFF for value in values).ljust(size, b"\0")


def _numbers(size: int, *values: int) -> bytes:
    return b"".join((value % 256**size).to_bytes(size, "little") for value in values)
