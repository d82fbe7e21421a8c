"""The race's tables of MODE 5 bytes: masks and liveries for pictures, and the road's edges.

Each generator works on whole bytes, and its reference on one pixel at a time.
"""

from collections.abc import Callable, Sequence
from functools import partial

from hairpin.tables.table import Table

KERB_WIDTHS = (1, 2, 3, 5)
"""In pixels. A wider kerb is the widest here with a solid byte put between its two."""
_KERB_INKS = (0x00, 0x0F, 0xF0)
KERB_PATTERNS = 4 * len(KERB_WIDTHS) * len(_KERB_INKS)

_BLACK, _RED, _WHITE, _BACKDROP = range(4)


def _clear_bits(byte: int, size: int) -> int:
    return (byte >> 4 & byte) * 0x11


def _first_livery(byte: int, size: int) -> int:
    return byte & ~_clear_bits(byte, size)


def _second_livery(byte: int, size: int) -> int:
    return _first_livery(byte, size) * 0x101 >> 4 & 0xFF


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


def _recoloured(colours: Sequence[int], byte: int, size: int) -> int:
    bits = f"{byte:08b}"
    return _byte_of([colours[int(bits[at] + bits[at + 4], 2)] for at in range(4)])


def _kerb_pixels(is_right: bool, half: int, entry: int, size: int) -> int:
    pixel, width, ink = entry % 4, KERB_WIDTHS[entry // 4 % 4], entry // 16
    edge = 4 + pixel if is_right else pixel
    inwards = [edge - at if is_right else at - edge for at in range(4 * half, 4 * half + 4)]
    return _byte_of([_BACKDROP if at < 0 else ink if at < width else _BLACK for at in inwards])


def _pixel_table(
    name: str, summary: str, generator: Callable[[int, int], int], colours: Sequence[int]
) -> Table:
    return Table(
        name=name,
        summary=summary,
        formula=f"byte i with its colours 0 to 3 changed to {', '.join(map(str, colours))}",
        generator=generator,
        reference=partial(_recoloured, colours),
        size=256,
    )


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


SCREEN_TABLES = (
    _pixel_table(
        "raceClearBits",
        "The bits of a picture byte's clear pixels",
        _clear_bits,
        (_BLACK, _BLACK, _BLACK, _BACKDROP),
    ),
    _pixel_table(
        "raceLivery1",
        "A picture byte's solid pixels",
        _first_livery,
        (_BLACK, _RED, _WHITE, _BLACK),
    ),
    _pixel_table(
        "raceLivery2",
        "The same with red and white changed over",
        _second_livery,
        (_BLACK, _WHITE, _RED, _BLACK),
    ),
    _kerb_table("raceLeftKerbOuter", False, 0),
    _kerb_table("raceLeftKerbInner", False, 1),
    _kerb_table("raceRightKerbInner", True, 0),
    _kerb_table("raceRightKerbOuter", True, 1),
)
