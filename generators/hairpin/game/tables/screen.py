"""The race's tables of MODE 5 bytes: the road's edges.

Each generator works on whole bytes, and its reference on one pixel at a time.
"""

from collections.abc import Sequence
from functools import partial

from hairpin.tables.table import Table

KERB_WIDTHS = (1, 2, 3, 5)
"""In pixels. A wider kerb is the widest here with a solid byte put between its two."""
_KERB_INKS = (0x00, 0x0F, 0xF0)
KERB_PATTERNS_AN_INK = 4 * len(KERB_WIDTHS)
KERB_PATTERNS = KERB_PATTERNS_AN_INK * len(_KERB_INKS)

_BLACK, _RED, _WHITE, _BACKDROP = range(4)


def _kerb_byte(is_right: bool, half: int, entry: int, size: int) -> int:
    style, pixel = divmod(entry, 4)
    ink, width = divmod(style, len(KERB_WIDTHS))

    def outermost(count: int) -> int:
        """The bits, in this half, of so many of the eight pixels from the grass's side."""
        run = (1 << count) - 1 if is_right else 0xFF00 >> count
        return (run >> 4 * (1 - half) & 0xF) * 0x11

    grass = 3 - pixel if is_right else pixel
    return outermost(grass) | outermost(grass + KERB_WIDTHS[width]) & _KERB_INKS[ink]


def _byte_of(pixels: Sequence[int]) -> int:
    return int("".join(f"{pixel:02b}"[bit] for bit in (0, 1) for pixel in pixels), 2)


def _kerb_pixels(is_right: bool, half: int, entry: int, size: int) -> int:
    pixel, width, ink = entry % 4, KERB_WIDTHS[entry // 4 % 4], entry // 16
    edge = 4 + pixel if is_right else pixel
    inwards = [edge - at if is_right else at - edge for at in range(4 * half, 4 * half + 4)]
    return _byte_of([_BACKDROP if at < 0 else ink if at < width else _BLACK for at in inwards])


def _kerb_table(name: str, is_right: bool, half: int) -> Table:
    return Table(
        name=name,
        summary=f"The {('first', 'second')[half]} of the two bytes that hold the road's "
        f"{'right' if is_right else 'left'} edge",
        formula="grass, kerb and road, where i = 16 * ink + 4 * width + the edge's pixel",
        generator=partial(_kerb_byte, is_right, half),
        reference=partial(_kerb_pixels, is_right, half),
        size=KERB_PATTERNS,
    )


TABLES = (
    _kerb_table("raceLeftKerbOuter", False, 0),
    _kerb_table("raceLeftKerbInner", False, 1),
    _kerb_table("raceRightKerbInner", True, 0),
    _kerb_table("raceRightKerbOuter", True, 1),
)
