"""The variants of each routine: a template in `asm/routines/`, and what it needs."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Place = str | int
"""A register, or an offset from the start of the routine's zero page."""


class Lookup(NamedTuple):
    """A table that a variant reads: its name in the template, and its name in the registry."""

    alias: str
    table: str
    parameters: Mapping[str, Any] = {}
    at: int = 0
    """Where in a page it must start, so that indexing it takes the cycles that were measured."""


class Variant(NamedTuple):
    routine: str
    name: str
    inputs: Sequence[Sequence[Place]]
    outputs: Sequence[Sequence[Place]]
    work: str
    """The names of its zero page in order, as `name`, or `name:size` if it is over a byte."""
    tables: Sequence[Lookup] = ()
    """In the order that they are placed."""
    template: str = ""
    """From `asm/routines/`, if it is not ROUTINE/NAME."""
    switches: Sequence[str] = ()
    has_init: bool = False

    @property
    def key(self) -> str:
        return f"{self.routine}/{self.name}"

    @property
    def work_names(self) -> list[tuple[str, int]]:
        """Each name in its zero page, with its size."""
        words = (word.partition(":") for word in self.work.split())
        return [(name, int(size or 1)) for name, _, size in words]

    @property
    def work_bytes(self) -> int:
        return sum(size for _, size in self.work_names)


def _quarter_squares(alias: str, start: int, size: int = 512, **more: Any) -> Lookup:
    parameters = {"size": size, "layout": "split", "scale": 0.25, "rounding": "floor"}
    return Lookup(alias, "square", {**parameters, "start": start, **more})


_SQUARES_TO_255 = Lookup("squares", "quarterSquare")
_SQUARES_TO_256 = Lookup("squares", "quarterSquare", {"size": 257})
_SQUARES_TO_511 = Lookup("squares", "quarterSquare", {"size": 512})
_MIRROR = _quarter_squares("mirror", -256, 256, offset=-1, signed=True)
_POWERS = Lookup("powers", "exp2", {"scale": 256, "step": -1 / 256, "rounding": "floor"})
_ROOTS = Lookup("roots", "sqrt", {"size": 64, "step": 1024, "rounding": "floor"})
_LOGS = Lookup("logs", "log2", {"size": 129, "scale": 36, "exceptions": {0: 0}})
_SLOPES = {"size": 64, "scale": 128 / math.pi, "start": 1 / 128, "step": 1 / 64}

_Convention = tuple[Sequence[Sequence[Place]], Sequence[Sequence[Place]]]
_PRODUCT: _Convention = [["A"], ["Y"]], [[0, "A"]]
_LONG_PRODUCT: _Convention = [["A", 3], ["Y", 2]], [[0, "X", "A", 1]]
_ROOT: _Convention = [["A", "X"]], [["A"]]
_FRACTION: _Convention = [["A"], ["Y"]], [[0]]
_DIVISION: _Convention = [[0, 1], ["Y"]], [[0, 1], ["A"]]
_ANGLE: _Convention = [["Y"], ["X"]], [["A"]]
_DISTANCE: _Convention = [["X"], ["Y"]], [["A"]]

_POINTERS = "low sumLo:2 sumHi:2"
_SHIFTS = "byte0 byte3 bHi aHi aLo byte2"
_PARTS = "byte0 byte3 bHi hiSum:4 loSum:4 byte1 middleLo middleHi"

# fmt: off
VARIANTS = (
    Variant("multiply", "loop", [[0], [1]], [[0, "A"]], "low b"),
    Variant("multiply", "unrolled", *_PRODUCT, "low bLessOne"),
    Variant("multiply", "squares", *_PRODUCT, "low", [_SQUARES_TO_256]),
    Variant("multiply", "squares_keeping_x", *_PRODUCT, "low savedX", [_SQUARES_TO_255],
            "multiply/squares", ["keeps_x"]),
    Variant("multiply", "pointers", *_PRODUCT, _POINTERS, [_SQUARES_TO_511], has_init=True),
    Variant("multiply", "mirrored", *_PRODUCT, _POINTERS, [_SQUARES_TO_511, _MIRROR],
            "multiply/pointers", has_init=True),

    Variant("multiply_signed", "loop", *_PRODUCT, "low savedA b"),
    Variant("multiply_signed", "squares", *_PRODUCT, "low", [_SQUARES_TO_256]),
    Variant("multiply_signed", "pointers", *_PRODUCT, _POINTERS,
            [_quarter_squares("squares", -256)], "multiply/pointers", ["signed"], has_init=True),
    Variant("multiply_signed", "mirrored", *_PRODUCT, _POINTERS,
            [_quarter_squares("squares", -256), _MIRROR], "multiply/pointers", ["signed"],
            has_init=True),

    Variant("multiply16", "loop", *_LONG_PRODUCT, _SHIFTS, [], "multiply16/shifts"),
    Variant("multiply16", "unrolled", *_LONG_PRODUCT, _SHIFTS, [], "multiply16/shifts",
            ["unrolled"]),
    Variant("multiply16", "squares", *_LONG_PRODUCT, _PARTS, [_SQUARES_TO_511], has_init=True),
    Variant("multiply16", "two_tables", *_LONG_PRODUCT, f"{_PARTS} hiGap:4 loGap:4",
            [_SQUARES_TO_511, _quarter_squares("gaps", -255)], "multiply16/squares", has_init=True),

    Variant("sqrt", "loop", *_ROOT, "low trial halves"),
    Variant("sqrt", "odd_numbers", *_ROOT, "low root",
            [_ROOTS, Lookup("shortfalls", "sqrtShortfall", at=64)]),
    Variant("sqrt", "packed_pages", *_ROOT, "high",
            [Lookup("steps", "sqrtPageStep", at=64), Lookup("roots", "sqrtPageRoot")],
            "sqrt/pages"),
    Variant("sqrt", "pages", *_ROOT, "high",
            [Lookup("steps", "sqrtPageStep", at=64), Lookup("roots", "sqrtPageRoot", at=64)]),

    Variant("fraction", "loop", *_FRACTION, "quotient b", [], "fraction/shifts"),
    Variant("fraction", "unrolled", *_FRACTION, "quotient b", [], "fraction/shifts", ["unrolled"]),
    Variant("fraction", "logarithms", *_FRACTION, "quotient gapLo gapHi",
            [Lookup("logs", "fractionLog"), Lookup("halfOctaves", "fractionLogTop"), _POWERS]),

    Variant("divide", "loop", *_DIVISION, "low high b"),
    Variant("divide", "bytewise", *_DIVISION, "low high b"),
    Variant("divide", "unrolled", *_DIVISION, "low high b", [], "divide/bytewise", ["unrolled"]),

    Variant("atan2", "slope", *_ANGLE, "along slope", [Lookup("angles", "atan", _SLOPES)],
            "atan2/folded"),
    Variant("atan2", "logarithms", *_ANGLE, "along",
            [_LOGS, Lookup("angles", "atanOfHalfLog", at=129)], "atan2/folded"),
    Variant("atan2", "quadrants", *_ANGLE, "",
            [Lookup("logs", "atanSignedLog"), Lookup("angles", "atanOfLog")]),

    Variant("hypot", "walk", *_DISTANCE, "long short", [], "hypot/folded"),
    Variant("hypot", "slope", *_DISTANCE, "long short slope", [Lookup("shares", "hypotShare")],
            "hypot/folded"),
    Variant("hypot", "squares", *_DISTANCE, "low",
            [Lookup("squares", "hypotSquare"),
             Lookup("roots", "sqrt", {"size": 216, "start": 40.5 * 128, "step": 128}, at=40)]),
)
# fmt: on
