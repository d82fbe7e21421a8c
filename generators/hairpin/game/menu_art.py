"""Turns a picture drawn in letters into rows of teletext graphics."""

from pathlib import Path

from hairpin.build.source.templates import read_source
from hairpin.errors import HairpinError

COLUMNS = 40
_COLOURS = "RGYBMCW"
_FIRST_COLOUR_CODE = 145
_EMPTY = "."
_EMPTY_CELL = 0xA0
_SIXEL_BITS = (0x01, 0x02, 0x04, 0x08, 0x10, 0x40)


def read_picture(path: Path, max_rows: int) -> bytes:
    """COLUMNS bytes for each three lines of the file. A line that starts with `\\` is a remark."""
    lines = [
        (number, text.rstrip().ljust(2 * COLUMNS, _EMPTY))
        for number, text in enumerate(read_source(path).split("\n"), 1)
        if text.strip() and not text.startswith("\\")
    ]
    for number, text in lines:
        if len(text) > 2 * COLUMNS or set(text) - set(_COLOURS + _EMPTY):
            raise HairpinError(
                "this is not a line of teletext pixels",
                file=path,
                line=number,
                remedy=f"Use up to {2 * COLUMNS} of the characters {_COLOURS} and {_EMPTY}",
            )
    if len(lines) % 3 or not 0 < len(lines) <= 3 * max_rows:
        raise HairpinError(
            f"the picture has {len(lines)} lines",
            file=path,
            remedy=f"Draw a multiple of 3 lines, from 3 to {3 * max_rows}.",
        )
    return b"".join(
        _row([text for _, text in lines[top : top + 3]], path, lines[top][0])
        for top in range(0, len(lines), 3)
    )


def _row(lines: list[str], path: Path, number: int) -> bytes:
    row = bytearray()
    colour = None
    for left in range(0, 2 * COLUMNS, 2):
        pixels = "".join(line[left : left + 2] for line in lines)
        colours = set(pixels) - {_EMPTY}
        if colours - {colour}:
            if len(colours) > 1 or row[-1:] != bytes([_EMPTY_CELL]):
                raise HairpinError(
                    f"teletext cannot change colour at column {left + 1} of these three lines",
                    file=path,
                    line=number,
                    remedy="Give each cell of 2 by 3 pixels one colour, and leave an empty cell "
                    "before each new colour.",
                )
            (colour,) = colours
            row[-1] = _FIRST_COLOUR_CODE + _COLOURS.index(colour)
        lit = (bit for bit, pixel in zip(_SIXEL_BITS, pixels, strict=True) if pixel != _EMPTY)
        row.append(_EMPTY_CELL + sum(lit))
    return bytes(row)
