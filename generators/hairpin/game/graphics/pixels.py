"""Pictures as text, and as MODE 5 screen bytes."""

import math
from collections.abc import Sequence

from hairpin.track.units import UNITS_PER_METRE

COLUMNS = 40
"""Bytes across the screen."""

# For each unit of a sprite's scale, which is 4096 over its distance. The view has 1024 pixels to
# the circle, and 256 lines to a slope of one.
PIXELS_PER_METRE = 1024 / math.tau * UNITS_PER_METRE / 4096
LINES_PER_METRE = 256 * UNITS_PER_METRE / 4096
SIZE_STEPS = 4
"""A sprite's size is its scale in quarters."""

BLACK, RED, WHITE, BACKDROP = range(4)
COLOURS = {".": BLACK, "R": RED, "W": WHITE, "G": BACKDROP}

Picture = list[list[int]]
"""Rows of colours, top first."""


def parse_picture(text: str, width: int) -> Picture:
    """Read rows of colour letters; spaces are only for the eye."""
    picture = []
    for number, line in enumerate(text.splitlines(), 1):
        letters = line.replace(" ", "")
        if len(letters) != width or not set(letters) <= COLOURS.keys():
            raise ValueError(f"row {number} of a picture is not {width} of . R W G")
        picture.append([COLOURS[letter] for letter in letters])
    return picture


def pack_pixels(pixels: Sequence[int]) -> int:
    """The byte for four pixels: each one's high bit is in the top nibble, its low bit below."""
    return sum(((colour & 2) << 3 | colour & 1) << 3 - i for i, colour in enumerate(pixels))


def screen_bytes(picture: Picture) -> bytes:
    """A picture of whole cells, in the order that the screen holds them."""
    return bytes(
        pack_pixels(picture[top + line][left : left + 4])
        for top in range(0, len(picture), 8)
        for left in range(0, len(picture[0]), 4)
        for line in range(8)
    )


def _ink(even: str, odd: str | None = None) -> tuple[int, int]:
    first, second = (
        pack_pixels([COLOURS[letter] for letter in row]) for row in (even, odd or even)
    )
    return first, first ^ second


INKS = {
    "black": _ink("...."),
    "body": _ink("RRRR"),
    "trim": _ink("WWWW"),
    "red": _ink("RRRR"),
    "white": _ink("WWWW"),
    "backdrop": _ink("GGGG"),
    "grey": _ink("W.W.", ".W.W"),
    "pink": _ink("RWRW", "WRWR"),
    "maroon": _ink("R.R.", ".R.R"),
    "leaves": _ink("...G", ".G.."),
    "windows": _ink("....", "W.W."),
    "checks": _ink("WW.."),
    "counterchecks": _ink("..WW"),
}
"""Each one's byte on even lines, and the bits that differ on odd lines."""
