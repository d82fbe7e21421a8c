"""The layout of the game's track file, declared once for Python and the 6502.

`race/track_file.asm.j2` turns it into the race's symbols, `race/track.asm.j2` fills it in, and
verification reads a file back through it.
"""

import zlib
from collections.abc import Iterator
from typing import NamedTuple, get_args

from hairpin.track.course.limits import KNOT_SEGMENTS
from hairpin.track.engine.compiled import (
    MAX_LONG_SECTIONS,
    MAX_LONG_SEGMENTS,
    MAX_SECTIONS,
    MAX_SEGMENTS,
    MAX_WIDTH_STRETCHES,
    SLOPE_SPAN,
    SLOPE_STEP,
    WIDTH_SPAN,
)
from hairpin.track.model import RoadsideKind
from hairpin.track.units import UNITS_PER_METRE

KERB_LEFT, KERB_RIGHT = 1, 2
BOARD = 0x80

HEIGHT_DIVISOR = 2
"""A compiled track's heights and slopes are divided by this, so that steep ones fit a word."""
WIDTH_ROWS = MAX_WIDTH_STRETCHES + 1
"""One more, for the last stretch to ease to."""
CAR_METRES = 1.8
CAR_LINES = round(CAR_METRES * UNITS_PER_METRE * 2 * 240 / 256)
"""Twice a car's width as the race sights it, which it scales to the width of the road."""

MAX_STRETCHES = 48
STRETCH_SPAN = 2 * KNOT_SEGMENTS
LONG_STRETCH_SPAN = 4 * STRETCH_SPAN
"""So that a byte can count those of the longest lap."""
HORIZON_POINTS = 128
SCENERY_RECORDS = 32
ROADSIDE_KINDS = len(get_args(RoadsideKind))


class Field(NamedTuple):
    """A value that each row of a part has."""

    label: str
    meaning: str
    size: int = 1
    """In bytes. Only a part with a single row may have more than two."""
    signed: bool = False
    flags: tuple[tuple[str, int], ...] = ()
    """The names of bits that are added to the value."""


class Part(NamedTuple):
    """Rows of like values. Each byte of each field is a column, so that X can index the rows."""

    name: str
    summary: str
    rows: int
    """How many there is room for."""
    fields: tuple[Field, ...]
    span: int = 0
    """Segments for each row, if the rows are evenly spaced round the lap."""

    def columns(self, field: Field) -> list[str]:
        """The label of each of a field's columns, low byte first. A lone row needs one."""
        if field.size == 1 or self.rows == 1:
            return [field.label]
        return [f"{field.label}Lo", f"{field.label}Hi"]


Layout = tuple[Part, ...]
Values = dict[str, list[int]]
"""A track file's contents: for each field's label, its value in each row."""

_HORIZON = Part(
    "horizon",
    "The horizon, which repeats four times round the circle",
    HORIZON_POINTS // 2,
    (Field("trackHorizon", "Two heights less one, in lines: the first + 16 * the second"),),
)

_SHAPES = Part(
    "shape",
    "The scenery's shapes, in the form that race/graphics.asm describes",
    SCENERY_RECORDS,
    (
        Field("trackRectX0", "One side, or a square's width"),
        Field("trackRectX1", "The other side, or a square's height"),
        Field("trackRectRows", "Bottom and top, or the grid's size"),
        Field("trackRectStyle", "Ink and manner, or the distance from the road"),
    ),
)

_STRETCHES = Part(
    "stretch",
    "What stands beside each stretch of the lap",
    MAX_STRETCHES,
    (
        Field("trackStretchLast", f"Its last segment, divided by {STRETCH_SPAN}"),
        Field("trackStretchLook", "32 * left kind + 4 * right kind + its boards' sharpness"),
    ),
)

_WIDTHS = Part(
    "width",
    "The road's width, which eases to the next row's in the last span of each stretch",
    WIDTH_ROWS,
    (
        Field("trackWidthLast", f"Its last segment, divided by {WIDTH_SPAN}"),
        Field("trackHalfWidth", "Half the width, in units"),
    ),
)

_KINDS = Part(
    "kind",
    f"Kinds: {' '.join(get_args(RoadsideKind))}",
    ROADSIDE_KINDS,
    (Field("trackKindShape", "Its shape's first row"),),
)

_COLOURS = Part(
    "colours",
    "The scenery as a whole",
    1,
    (
        Field("trackSky", "The sky's physical colour"),
        Field("trackGround", "The ground's"),
        Field("trackHorizonInk", "The horizon's screen byte"),
        Field("trackHorizonLines", "Its greatest height"),
    ),
)

_SLOPES = Part(
    "slope",
    f"Hills: one row for each {SLOPE_SPAN} segments",
    MAX_SEGMENTS // SLOPE_SPAN,
    (Field("trackSlopeChange", "Added to the slope, in 8ths of a height unit", signed=True),),
    SLOPE_SPAN,
)

_KNOTS = Part(
    "knot",
    f"Racing line, speeds and roadside: a knot is {KNOT_SEGMENTS} segments",
    MAX_SEGMENTS // KNOT_SEGMENTS,
    (
        Field(
            "knotLine",
            "The line at its end: 0 is the right edge, 252 the left",
            flags=(("KERB_LEFT", KERB_LEFT), ("KERB_RIGHT", KERB_RIGHT)),
        ),
        Field("knotSpeed", "Half the speed, in mph", flags=(("KNOT_BOARD", BOARD),)),
    ),
    KNOT_SEGMENTS,
)

_SECTIONS = Part(
    "section",
    "The plan: runs of equal curvature, with 65,536 to the circle",
    MAX_SECTIONS,
    (
        Field("sectionSize", "In segments"),
        Field("sectionKink", "Added to the heading on entry", 2, signed=True),
        Field("sectionTurn", "Added to the heading after each segment", 2, signed=True),
        Field("sectionBiasX", "Added to each step east, in 256ths of a unit", 2, signed=True),
        Field("sectionBiasZ", "Added to each step north", 2, signed=True),
    ),
)

_HEADER = Part(
    "header",
    "The lap as a whole",
    1,
    (
        Field("trackStart", "A walker at the start line: x in 256ths of a unit", 3),
        Field("trackStartZ", "Its z", 3),
        Field("trackStartY", "Its height, in 128ths", 3),
        Field("trackStartHeading", "Its heading", 2),
        Field("trackStartSlope", "Its slope, likewise", 2, signed=True),
        Field("trackClosing", "Added to the lap's last step: x", 2, signed=True),
        Field("trackClosingZ", "And z", 2, signed=True),
        Field("trackClosingY", "And height", 2, signed=True),
        Field("trackLength", "Segments in a lap", 2),
        Field("trackSections", "Sections in a lap"),
        Field("trackCarWidth", "A car's width, in 256ths of the narrowest road's"),
        Field("trackPassWidth", "Between cars that pass, likewise"),
        Field("trackMargin", "Between a rival's middle and the edge"),
        Field("trackMapWest", "The high byte of x at the map's left"),
        Field("trackMapNorth", "The high byte of z at its top"),
        Field("trackMapScale", "The map's lines for 65536 units"),
    ),
)

SCENERY: Layout = (_HORIZON, _SHAPES, _STRETCHES, _WIDTHS, _KINDS, _COLOURS)
"""The race copies these elsewhere as it starts, and then draws over them."""

LAYOUT: Layout = (*SCENERY, _SECTIONS, _HEADER, _SLOPES, _KNOTS)
"""A file ends at its last knot, so the unused rows of the last column are not in it."""

_LONG_HEADER = _HEADER._replace(
    fields=(
        *(f._replace(size=2) if f.label == "trackSections" else f for f in _HEADER.fields),
        Field("trackKink", "Added to the heading at the start line", 2, signed=True),
        Field("trackMapShift", "How often x and z are halved for the map"),
    )
)
_LONG_SECTIONS = _SECTIONS._replace(
    rows=MAX_LONG_SECTIONS,
    fields=(
        Field("sectionSize", "In segments"),
        Field("sectionTurn", "Added to the heading before each segment", 2, signed=True),
    ),
)
_LONG_STRETCHES = _STRETCHES._replace(
    fields=(
        Field("trackStretchLast", f"Its last segment, divided by {LONG_STRETCH_SPAN}"),
        *_STRETCHES.fields[1:],
    )
)
_LONG_WIDTHS = _WIDTHS._replace(
    fields=(*_WIDTHS.fields, Field("trackWidthPage", "The high byte of trackWidthLast"))
)

LONG_LAYOUT: Layout = (
    _KNOTS._replace(rows=MAX_LONG_SEGMENTS // KNOT_SEGMENTS),
    *({_STRETCHES: _LONG_STRETCHES, _WIDTHS: _LONG_WIDTHS}.get(part, part) for part in SCENERY),
    _LONG_SECTIONS,
    _LONG_HEADER,
    _SLOPES._replace(rows=MAX_LONG_SEGMENTS // SLOPE_SPAN),
)
"""For a circuit that is for time trials only. Its knots are copied elsewhere too."""


def layout_for(is_trial_only: bool) -> Layout:
    return LONG_LAYOUT if is_trial_only else LAYOUT


def layout_of(data: bytes) -> Layout:
    """The layout of a track file, which its length shows."""
    return layout_for(len(data) > file_size(LAYOUT))


def placed_fields(layout: Layout) -> Iterator[tuple[Part, Field, int]]:
    """Each field, with its offset in the file."""
    offset = 0
    for part in layout:
        for field in part.fields:
            yield part, field, offset
            offset += field.size * part.rows


def file_size(layout: Layout) -> int:
    return sum(field.size * part.rows for part, field, _ in placed_fields(layout))


def format_name() -> str:
    """A name that changes whenever a track file's bytes come to mean something else."""
    fields = [
        (f.label, f.size, f.signed, part.rows, part.span)
        for part, f, _ in placed_fields((*LAYOUT, *LONG_LAYOUT))
    ]
    return f"{zlib.crc32(repr((fields, SLOPE_STEP, HEIGHT_DIVISOR)).encode()):08X}"


def read_values(layout: Layout, data: bytes) -> Values:
    """Every row of a track file, used or not."""
    return {
        field.label: [
            int.from_bytes(
                data[offset + row :: part.rows][: field.size], "little", signed=field.signed
            )
            for row in range(part.rows)
        ]
        for part, field, offset in placed_fields(layout)
    }
