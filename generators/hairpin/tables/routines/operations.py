"""What each routine computes, in exact maths, and the inputs on which it is tried."""

import itertools
import math
import random
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

Numbers = tuple[int, ...]

MOST_INPUTS = 0x10000
"""A routine with more inputs than this is tried on its edges and a seeded sample."""

JSR_CYCLES = 6
"""Our figures count the call, and the published ones do not."""

_BYTE, _WORD, _SIGNED = range(0x100), range(0x10000), range(-0x80, 0x80)


class Operation(NamedTuple):
    summary: str
    arguments: Mapping[str, range]
    results: Sequence[str]
    exact: Callable[..., Sequence[float]]
    records: Mapping[int, float] = {}
    """Bytes, and the best mean cycles published for them, with the RTS and without the JSR.

    They are from TobyLobster's multiply_test and sqrt_test, but for that of Revs' own divide.
    """
    tolerance: int = 0
    allows: Callable[..., bool] = lambda *arguments: True

    @property
    def is_finite(self) -> bool:
        """Whether every input can be tried."""
        return math.prod(map(len, self.arguments.values())) <= MOST_INPUTS

    def inputs(self, most: int = MOST_INPUTS) -> tuple[list[Numbers], list[Numbers]]:
        """The edges, and an even spread: every input, or a seeded sample if there are too many."""
        spans = list(self.arguments.values())
        if math.prod(map(len, spans)) <= most:
            return [], [each for each in itertools.product(*spans) if self.allows(*each)]
        dice = random.Random(0)
        drawn = (tuple(s[int(dice.random() * len(s))] for s in spans) for _ in itertools.count())
        sample = itertools.islice((each for each in drawn if self.allows(*each)), most)
        edges = itertools.product(*map(_edges, spans))
        return [each for each in edges if self.allows(*each)], list(sample)

    def error(self, arguments: Numbers, results: Numbers, sizes: Sequence[int]) -> float:
        """How far results of those sizes are from exact, going the short way round as angles do."""
        turns: list[int] = [256**size for size in sizes]
        return max(
            abs((got - wanted + turn // 2) % turn - turn // 2)
            for got, wanted, turn in zip(results, self.exact(*arguments), turns, strict=True)
        )


def _edges(span: range) -> list[int]:
    """The ends, and the numbers at and beside zero and each power of two."""
    middles = (0, *(sign << bits for sign in (1, -1) for bits in range(17)), span.stop - 256)
    return sorted({at + by for at in middles for by in (-1, 0, 1) if at + by in span})


OPERATIONS = {
    "multiply": Operation(
        "Multiply two bytes",
        {"a": _BYTE, "b": _BYTE},
        ["product"],
        lambda a, b: [a * b],
        {17: 162, 69: 107, 574: 67.5, 1061: 47.5, 1580: 45.5},
    ),
    "multiply_signed": Operation(
        "Multiply two signed bytes",
        {"a": _SIGNED, "b": _SIGNED},
        ["product"],
        lambda a, b: [a * b],
        {39: 158, 1068: 63.0, 2334: 52.0},
    ),
    "multiply16": Operation(
        "Multiply two 16-bit numbers",
        {"a": _WORD, "b": _WORD},
        ["product"],
        lambda a, b: [a * b],
        {39: 527, 279: 386, 1210: 260, 2170: 187.1},
    ),
    "sqrt": Operation(
        "The square root of a 16-bit number, rounded down",
        {"n": _WORD},
        ["root"],
        lambda n: [math.isqrt(n)],
        {38: 465, 59: 317.7, 205: 194.1, 512: 33.7},
    ),
    "fraction": Operation(
        "256a / b, rounded down, for bytes where a is less than b",
        {"a": _BYTE, "b": _BYTE},
        ["quotient"],
        lambda a, b: [256 * a // b],
        {94: 134.3},
        allows=lambda a, b: a < b,
    ),
    "divide": Operation(
        "Divide a 16-bit number by a byte other than 0",
        {"a": _WORD, "b": range(1, 0x100)},
        ["quotient", "remainder"],
        divmod,
    ),
    "atan2": Operation(
        "The angle from the x axis towards y, with 256 to a circle",
        {"y": _SIGNED, "x": _SIGNED},
        ["angle"],
        lambda y, x: [math.atan2(y, x) * 128 / math.pi],
        tolerance=1,
    ),
    "hypot": Operation(
        "The distance to a point given by two signed bytes",
        {"x": _SIGNED, "y": _SIGNED},
        ["distance"],
        lambda x, y: [math.hypot(x, y)],
        tolerance=1,
    ),
}
