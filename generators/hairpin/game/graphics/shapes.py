"""Cars, boards and scenery: `shapes.toml` as the tables that `race/shapes.asm` draws from."""

import math
import tomllib
from typing import Any, NamedTuple

from hairpin.game.graphics.pixels import pack_pixels
from hairpin.maths.units import UNITS_PER_METRE

INKS = ("black", "red", "white", "backdrop", "body", "trim")
REAR_MIDDLE, REAR_HALF = 7, 7
FRONT_MIDDLE, FRONT_HALF = 18, 3
MAX_ROWS = 8

# A sprite's scale is 4096 over its distance. The view has 1024 pixels to the circle, and 256 lines
# to a slope of one.
_PIXELS_PER_METRE = 1024 / math.tau * UNITS_PER_METRE / 4096
_LINES_PER_METRE = 256 * UNITS_PER_METRE / 4096
FIXED_SCALE = 4
"""The scale of things that do not shrink with distance."""


class Rectangle(NamedTuple):
    x0: int
    x1: int
    bottom: int
    top: int
    ink: int


class Shape(NamedTuple):
    name: str
    unit_x: int
    unit_y: int
    half: int
    rows: int
    side: int
    first: int
    end: int


class Scenery(NamedTuple):
    yaw: int
    lift: int
    shape: int


class Livery(NamedTuple):
    body: int
    trim: int


class Shapes(NamedTuple):
    shapes: list[Shape]
    rectangles: list[Rectangle]
    scenery: list[Scenery]
    liveries: list[Livery]


def parse_shapes(text: str) -> Shapes:
    """Read `shapes.toml`."""
    document = tomllib.loads(text)
    rectangles: list[Rectangle] = []
    shapes = [_add_shape(name, table, rectangles) for name, table in document["shapes"].items()]
    numbers = {shape.name: number for number, shape in enumerate(shapes)}
    scenery = [
        Scenery(round(item["bearing"] * 256 / 360) % 256, item["lift"], numbers[item["shape"]])
        for item in document["scenery"]
    ]
    liveries = [Livery(_solid(pair["body"]), _solid(pair["trim"])) for pair in document["liveries"]]
    return Shapes(shapes, rectangles, scenery, liveries)


def _add_shape(name: str, table: dict[str, Any], rectangles: list[Rectangle]) -> Shape:
    if "square" in table:
        across, up = table["square"]
        units = across * _PIXELS_PER_METRE, up * _LINES_PER_METRE
    else:
        across, up = table["pixels"]
        units = across / FIXED_SCALE, up / FIXED_SCALE
    if max(units) > 1:
        raise ValueError(f"the squares of {name} are too big")
    unit_x, unit_y = (min(255, round(256 * unit)) for unit in units)

    side = [_rectangle(words) for words in table.get("side", ())]
    rear = [_rectangle(words) for words in table["rectangles"]]
    half = max(abs(x - REAR_MIDDLE) for part in rear for x in (part.x0, part.x1))
    rows = max(part.top for part in side + rear)
    start = len(rectangles)
    rectangles += side + rear
    return Shape(name, unit_x, unit_y, half, rows, start, start + len(side), len(rectangles))


def _rectangle(words: str) -> Rectangle:
    ink, left, right, bottom, top = words.split()
    if not 0 <= int(bottom) < int(top) <= MAX_ROWS:
        raise ValueError(f"'{words}' does not go upwards within rows 0 to {MAX_ROWS}")
    return Rectangle(_column(left), _column(right), int(bottom), int(top), _ink(ink, INKS))


def _column(word: str) -> int:
    middle, half = (FRONT_MIDDLE, FRONT_HALF) if word[0] == "f" else (REAR_MIDDLE, REAR_HALF)
    offset = int(word.removeprefix("f"))
    if abs(offset) > half:
        raise ValueError(f"column {word} is more than {half} from the middle")
    return middle + offset


def _ink(name: str, choices: tuple[str, ...]) -> int:
    if name not in choices:
        raise ValueError(f"'{name}' is not one of the inks {', '.join(choices)}")
    return choices.index(name)


def _solid(name: str) -> int:
    return pack_pixels([_ink(name, INKS[:4])] * 4)
