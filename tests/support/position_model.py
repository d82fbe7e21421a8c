"""Bit-exact models of a car's place on the lap: `asm/race/position/position.asm` and `order.asm`.

`sizes` is always the number of segments in each of a track's sections.
"""

from collections.abc import Sequence
from typing import NamedTuple

MAX_LAP = 255


class Position(NamedTuple):
    """How far a car has gone. Of two positions, the greater leads the race."""

    lap: int
    """0 on the grid."""
    segment: int
    """In the lap."""
    progress: int
    """Through the segment, in 256ths."""
    section: int
    section_segment: int


def step_forward(position: Position, sizes: Sequence[int]) -> Position:
    """The same progress through the next segment."""
    lap, segment, progress, section, section_segment = position
    if section_segment + 1 < sizes[section]:
        return Position(lap, segment + 1, progress, section, section_segment + 1)
    if section + 1 < len(sizes):
        return Position(lap, segment + 1, progress, section + 1, 0)
    return Position(min(lap + 1, MAX_LAP), 0, progress, 0, 0)


def step_back(position: Position, sizes: Sequence[int]) -> Position:
    """The same progress through the previous segment."""
    lap, segment, progress, section, section_segment = position
    if section_segment:
        return Position(lap, segment - 1, progress, section, section_segment - 1)
    if not section:
        lap, segment, section = max(lap - 1, 0), sum(sizes), len(sizes)
    return Position(lap, segment - 1, progress, section - 1, sizes[section - 1] - 1)


def advance(position: Position, speed: int, sizes: Sequence[int]) -> Position:
    """Where one tick at a speed of 0 to 255 takes a rival."""
    carry, progress = divmod(position.progress + speed, 256)
    moved = position._replace(progress=progress)
    return step_forward(moved, sizes) if carry else moved


def gap(behind: Position, ahead: Position, lap_segments: int) -> int:
    """How far one car must go to reach another's place on the road, in 256ths of a segment."""
    difference = 256 * (ahead.segment - behind.segment) + ahead.progress - behind.progress
    return difference + 256 * lap_segments if difference < 0 else difference


def race_order(order: Sequence[int], positions: Sequence[Position]) -> list[int]:
    """Sort cars leader first. Those that are dead level keep their order."""
    return sorted(order, key=lambda car: positions[car], reverse=True)


def track_order(order: Sequence[int], positions: Sequence[Position]) -> list[int]:
    """Sort cars by distance from the start line, whatever their lap."""
    return sorted(order, key=lambda car: (positions[car].segment, positions[car].progress))
