"""Large sprites: `shapes.toml` as the tables that `race/view/shapes.asm` draws from."""

import tomllib
from typing import Any, NamedTuple

from hairpin.game.graphics.pixels import LINES_PER_METRE, PIXELS_PER_METRE

INKS = ("black", "body", "trim")
MANNERS = {"": 0, "thin": 0x01, "flush": 0x80, "outlined": 0xC0}
REAR_MIDDLE, REAR_HALF = 7, 7
FRONT_MIDDLE, FRONT_HALF = 18, 3
MAX_ROWS = 8


class Rectangle(NamedTuple):
    x0: int
    x1: int
    bottom: int
    top: int
    ink: int
    manner: int


class Shape(NamedTuple):
    name: str
    unit_x: int
    unit_y: int
    half: int
    rows: int
    side: int
    first: int
    end: int


class Shapes(NamedTuple):
    shapes: list[Shape]
    rectangles: list[Rectangle]


def parse_shapes(text: str) -> Shapes:
    """Read `shapes.toml`."""
    rectangles: list[Rectangle] = []
    shapes = [_add_shape(name, table, rectangles) for name, table in tomllib.loads(text).items()]
    return Shapes(shapes, rectangles)


def _add_shape(name: str, table: dict[str, Any], rectangles: list[Rectangle]) -> Shape:
    across, up = table["square"]
    unit_x, unit_y = round(256 * across * PIXELS_PER_METRE), round(256 * up * LINES_PER_METRE)
    if max(unit_x, unit_y) > 255:
        raise ValueError(f"the squares of {name} are too big")
    side = [_rectangle(words) for words in table.get("side", ())]
    rear = [_rectangle(words) for words in table["rectangles"]]
    half = max(abs(x - REAR_MIDDLE) for part in rear for x in (part.x0, part.x1))
    rows = max(part.top for part in side + rear)
    start = len(rectangles)
    rectangles += side + rear
    return Shape(name, unit_x, unit_y, half, rows, start, start + len(side), len(rectangles))


def _rectangle(words: str) -> Rectangle:
    ink, left, right, bottom, top, *rest = words.split()
    manner = " ".join(rest)
    if ink not in INKS or manner not in MANNERS:
        raise ValueError(f"'{words}' has an unknown ink or manner")
    if not 0 <= int(bottom) < int(top) <= MAX_ROWS:
        raise ValueError(f"'{words}' does not go upwards within rows 0 to {MAX_ROWS}")
    return Rectangle(
        _column(left), _column(right), int(bottom), int(top), INKS.index(ink), MANNERS[manner]
    )


def _column(word: str) -> int:
    middle, half = (FRONT_MIDDLE, FRONT_HALF) if word[0] == "f" else (REAR_MIDDLE, REAR_HALF)
    offset = int(word.removeprefix("f"))
    if abs(offset) > half:
        raise ValueError(f"column {word} is more than {half} from the middle")
    return middle + offset
