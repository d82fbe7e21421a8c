"""A track in the engine's own integers, and the walk that the 6502 makes along it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hairpin.track.engine.step import step
from hairpin.track.model import DEFAULT_SCENERY, Roadside

MAX_SECTIONS = 80
MAX_SEGMENTS = 2048
MIN_SEGMENTS = 128
MAX_LONG_SECTIONS = 448
MAX_LONG_SEGMENTS = 4608
"""These two are the limits of a circuit that is for time trials only."""
MAX_SECTION_SEGMENTS = 255
SLOPE_SPAN = 8
"""Segments that share one change of slope."""
SLOPE_STEP = 32
"""One unit of slope change, in 256ths of a height unit a segment."""
WIDTH_SPAN = SLOPE_SPAN
"""Segments over which the road eases from one width to another."""
MAX_WIDTH_STRETCHES = 24


@dataclass(frozen=True)
class CompiledSection:
    """A run of segments of equal curvature. All but `size` are signed 16-bit."""

    size: int
    kink: int
    """Added to the heading on entry."""
    turn: int
    """Added to the heading after each segment."""
    bias_x: int
    """Added to each step, in 256ths of a world unit, so that the section ends on the line."""
    bias_z: int


class Cursor(NamedTuple):
    """The centre of the road where a segment starts. Lengths are in 256ths of their unit."""

    x: int
    y: int
    z: int
    heading: int
    """Of the segment that starts here, 0 to 65535."""
    slope: int
    """The rise over the segment that ends here."""


@dataclass(frozen=True)
class CompiledTrack:
    """Everything the engine knows of a circuit. Segment 0 starts on the start line."""

    name: str
    half_width: int
    """In world units, at most 255. If the road's width varies, this is the least."""
    start: Cursor
    sections: tuple[CompiledSection, ...]
    slope_changes: tuple[int, ...]
    """A signed byte for each SLOPE_SPAN segments, in SLOPE_STEPs, added before each of them."""
    closing: tuple[int, int, int]
    """What rounding leaves over in x, y and z (signed 16-bit), added to the lap's last step."""
    racing_line: tuple[int, ...]
    """For each segment: 0 is the right edge, 128 the centre and 255 the left edge."""
    speeds: tuple[int, ...]
    """For each segment, the fastest class's progress along the centre line, in SPEED_UNITs."""
    left_kerbs: tuple[bool, ...]
    right_kerbs: tuple[bool, ...]
    boards: tuple[int, ...]
    """For each segment: 1 for a board that warns of a right bend, -1 of a left bend, else 0."""
    half_widths: tuple[int, ...] = ()
    """If it varies: at the start of each WIDTH_SPAN segments, and then at the start line again."""
    is_trial_only: bool = False
    """Whether it is too long or too intricate to race, and so needs the program for long laps."""
    scenery: str = DEFAULT_SCENERY
    roadside: tuple[tuple[range, Roadside], ...] = ()
    """The segments for which the author has chosen what stands beside the road."""
    scenery_line: int | None = field(default=None, compare=False)
    """Where in its file the scenery is named."""
    place_names: tuple[tuple[int, str], ...] = field(default=(), compare=False)
    """The author's sections in the order driven: each one's first segment and its name."""
    file: Path | None = field(default=None, compare=False)
    """What it was compiled from."""

    @property
    def length(self) -> int:
        """Segments in a lap."""
        return sum(section.size for section in self.sections)

    def half_width_at(self, segment: int) -> int:
        """Where a segment of the lap starts, as FindHalfWidth gives it."""
        if not self.half_widths:
            return self.half_width
        span, within = divmod(segment, WIDTH_SPAN)
        first, last = self.half_widths[span : span + 2]
        return first + (last - first) * within // WIDTH_SPAN

    def walk(self) -> Iterator[Cursor]:
        """Yield the start of every segment, then the end of the last: `start` again."""
        x, y, z, heading, slope = self.start
        heading -= self.sections[0].kink
        segment = 0
        for section in self.sections:
            heading += section.kink
            for _ in range(section.size):
                yield Cursor(x, y, z, heading & 0xFFFF, slope)
                dx, dz = step(heading)
                slope += SLOPE_STEP * self.slope_changes[segment // SLOPE_SPAN]
                x += dx + section.bias_x
                y += slope
                z += dz + section.bias_z
                heading += section.turn
                segment += 1
        last_x, last_y, last_z = self.closing
        heading += self.sections[0].kink
        yield Cursor(x + last_x, y + last_y, z + last_z, heading & 0xFFFF, slope)
