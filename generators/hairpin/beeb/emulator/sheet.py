"""A sheet of screenshots with captions."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from hairpin.text import printable, without_accents

_COLUMNS = 4
_PICTURE = (480, 312)
_MARGIN, _CAPTION, _TITLE = 8, 24, 44


class Shot(NamedTuple):
    """One screenshot, where it was taken, and what had gone wrong if anything had."""

    picture: Image.Image
    section: str
    trouble: str = ""


def draw_sheet(title: str, shots: Sequence[Shot]) -> bytes:
    """A PNG of the shots in order, each above its caption."""
    cell_width, cell_height = _PICTURE[0] + _MARGIN, _PICTURE[1] + _CAPTION + _MARGIN
    rows = -(-len(shots) // _COLUMNS)
    sheet = Image.new(
        "RGB", (_MARGIN + _COLUMNS * cell_width, _TITLE + rows * cell_height), "white"
    )
    pen = ImageDraw.Draw(sheet)
    pen.text((_MARGIN, _MARGIN), _plain(title), "black", ImageFont.load_default(24))
    font = ImageFont.load_default(15)
    for index, shot in enumerate(shots):
        row, column = divmod(index, _COLUMNS)
        x, y = _MARGIN + column * cell_width, _TITLE + row * cell_height
        sheet.paste(shot.picture.resize(_PICTURE, Image.Resampling.BOX), (x, y))
        caption = _plain(f"{shot.section}: {shot.trouble}".rstrip(": "))
        pen.text((x, y + _PICTURE[1] + 3), caption, "red" if shot.trouble else "black", font)
    output = io.BytesIO()
    sheet.save(output, "PNG")
    return output.getvalue()


def _plain(text: str) -> str:
    """What the built-in font has letters for, cut to fit."""
    return without_accents(printable(text))[:64]
