"""Large sprites: shapes of rectangles, as the records that `race/view/shapes.asm` draws from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from hairpin.game.graphics.pixels import INKS, LINES_PER_METRE, PIXELS_PER_METRE, SIZE_STEPS

SIDE = 0x80
LAST, THIN, FLUSH = 0x80, 0x20, 0x40
INSET = THIN
MANNERS = {"": 0, "thin": THIN, "flush": FLUSH, "inset": FLUSH | INSET}
REAR_HALF, FRONT_HALF, FRONT_GRID = 7, 3, 16
MAX_ROWS = 8
MAGNIFIED = 4
"""What stands beside the road is given this many times its scale, so that it can be large."""

BOARDS = ("board_fast", "board", "board_hairpin")
"""From the gentlest bend to the sharpest."""
_BESIDE = ("barrier", "gantry_post", *BOARDS)
_BACKS = {1: 0, 0.5: 1, 0.25: 2, 0.125: 3, 0.0625: 4, 0: 0x80}
"""Distances from the road, in road widths, and the halvings that give them, or bit 7 for none."""
_USUAL_BACK = 0.125

Drawing = Mapping[str, Any]
"""A shape as its file has it."""


class Record(NamedTuple):
    """A rectangle. The record that heads a shape has its units, size and distance back instead."""

    x0: int
    x1: int
    rows: int
    style: int


class Shapes(NamedTuple):
    first_records: dict[str, int]
    records: list[Record]
    constants: dict[str, int]


def make_shapes(drawings: Mapping[str, Drawing], *, with_cars: bool = True) -> Shapes:
    """The race's own shapes. The 6502 tells marks apart by their order, so they come last."""
    others = [name for name in drawings if name not in _BESIDE and (with_cars or name != "car")]
    firsts: dict[str, int] = {}
    records: list[Record] = []
    for name in (*others, *_BESIDE):
        firsts[name] = len(records)
        head, *parts = shape_records(name, drawings[name], beside=name in _BESIDE)
        if name == "barrier":  # Its size across is half a panel's span, in pixels.
            head = head._replace(x0=256 // SIZE_STEPS // max(head.rows & 0xF, 1))
        records += [head, *parts]
    constants = {
        "FIRST_SCENERY": len(records),
        "FRONT_GRID": FRONT_GRID,
        "FRONT_HALF": _front_half(records[firsts["car"] + 1 :]) if with_cars else 0,
        "BODY_INK": list(INKS).index("body"),
        "TRIM_INK": list(INKS).index("trim"),
        "RECT_SIDE": SIDE,
        "RECT_LAST": LAST,
        "RECT_THIN": THIN,
        "RECT_FLUSH": FLUSH,
        "RECT_INSET": INSET,
    }
    return Shapes(firsts, records, constants)


def _front_half(parts: Sequence[Record]) -> int:
    """The columns each side of the nose that the shape with these first rectangles uses."""
    side = takewhile(lambda part: part.x0 & SIDE, parts)
    columns = (x & ~SIDE for part in side for x in (part.x0, part.x1))
    return max(((x - FRONT_GRID) // 2 for x in columns if x >= FRONT_GRID), default=0)


def shape_records(name: str, drawing: Drawing, *, beside: bool) -> list[Record]:
    """A shape's own record, and then its rectangles'."""
    across, up = (256 * metres / (MAGNIFIED if beside else 1) for metres in drawing["square"])
    unit_x, unit_y = round(across * PIXELS_PER_METRE), round(up * LINES_PER_METRE)
    if max(unit_x, unit_y) > 255:
        raise ValueError(f"the squares of {name} are too big")
    if min(unit_x, unit_y) < 1:
        raise ValueError(f"the squares of {name} are too small")
    if (back := drawing.get("back", _USUAL_BACK)) not in _BACKS:
        raise ValueError(f"the `back` of {name} is not one of {', '.join(map(str, _BACKS))}")
    side = [_rectangle(words) for words in _filled(drawing.get("side", ()))]
    rear = [_rectangle(words) for words in _filled(drawing["rectangles"])]
    if not rear:
        raise ValueError(f"{name} has no rectangles")
    if any(max(part.x0, part.x1) >= FRONT_GRID for part in rear):
        raise ValueError(f"only the `side` of {name} can count columns from the nose")
    parts = [part._replace(x0=part.x0 | SIDE) for part in side] + rear
    parts[-1] = parts[-1]._replace(style=parts[-1].style | LAST)
    half = max(x // 2 for part in side + rear for x in (part.x0, part.x1) if x < FRONT_GRID)
    rows = max(part.rows >> 4 for part in parts)
    unit_x, unit_y = (max(round(unit / SIZE_STEPS), 1) for unit in (unit_x, unit_y))
    return [Record(unit_x, unit_y, half | rows << 4, _BACKS[back]), *parts]


def _filled(rectangles: Iterable[str]) -> Iterator[str]:
    """An `outlined` rectangle is a flush one, with black inset a column from each side."""
    for words in rectangles:
        ink, left, right, bottom, top, *manner = words.split()
        if manner != ["outlined"]:
            yield words
            continue
        yield f"{ink} {left} {right} {bottom} {top} flush"
        if "f" not in left + right:
            low, high = sorted((int(left), int(right)))
            if high - low > 2:
                yield f"black {low + 1} {high - 1} {bottom} {top} inset"


def _rectangle(words: str) -> Record:
    ink, left, right, bottom, top, *rest = words.split()
    manner = " ".join(rest)
    if ink not in INKS or manner not in MANNERS:
        raise ValueError(f"'{words}' has an unknown ink or manner")
    if not 0 <= int(bottom) < int(top) <= MAX_ROWS:
        raise ValueError(f"'{words}' does not go upwards within rows 0 to {MAX_ROWS}")
    style = list(INKS).index(ink) | MANNERS[manner]
    return Record(_column(left), _column(right), int(bottom) | int(top) << 4, style)


def _column(word: str) -> int:
    grid, half = (FRONT_GRID, FRONT_HALF) if word[0] == "f" else (0, REAR_HALF)
    offset = int(word.removeprefix("f"))
    if abs(offset) > half:
        raise ValueError(f"column {word} is more than {half} from the middle")
    return grid + 2 * abs(offset) + (offset < 0)
