"""The proving run's sheet of screenshots."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hairpin.revs.road import RevsRoad
from hairpin.track.file.names import bbc_text

_VIEWS = 15
"""With one from the start, they fill four rows."""
_COLUMNS = 4
_PICTURE = (480, 312)
_MARGIN, _CAPTION, _TITLE = 8, 24, 44
_VIEW_AHEAD = 7


class Shot(NamedTuple):
    """One screenshot, where it was taken, and what had gone wrong if anything had."""

    picture: Image.Image
    section: str
    trouble: str


def choose_viewpoints(road: RevsRoad, *, backwards: bool) -> set[int]:
    """In each part of the lap, the segment with the sharpest bend or crest just ahead."""
    steps = road.vectors[:, :3]
    change = np.abs(np.roll(steps, -3, axis=0) - np.roll(steps, 3, axis=0)).sum(axis=1)
    interest = np.roll(change, _VIEW_AHEAD if backwards else -_VIEW_AHEAD)
    parts = np.array_split(np.arange(road.length), _VIEWS)
    middles = (part[len(part) // 8 : -len(part) // 8] for part in parts)
    return {int(middle[interest[middle].argmax()]) for middle in middles}


def draw_sheet(title: str, shots: Sequence[Shot]) -> bytes:
    """A PNG of the shots in order, each above its caption."""
    cell_width, cell_height = _PICTURE[0] + _MARGIN, _PICTURE[1] + _CAPTION + _MARGIN
    rows = -(-len(shots) // _COLUMNS)
    sheet = Image.new(
        "RGB", (_MARGIN + _COLUMNS * cell_width, _TITLE + rows * cell_height), "white"
    )
    pen = ImageDraw.Draw(sheet)
    pen.text((_MARGIN, _MARGIN), title, "black", ImageFont.load_default(24))
    font = ImageFont.load_default(15)
    for index, shot in enumerate(shots):
        row, column = divmod(index, _COLUMNS)
        x, y = _MARGIN + column * cell_width, _TITLE + row * cell_height
        sheet.paste(shot.picture.resize(_PICTURE, Image.Resampling.BOX), (x, y))
        caption = bbc_text(f"{shot.section}: {shot.trouble}".rstrip(": "), 64)
        pen.text((x, y + _PICTURE[1] + 3), caption, "red" if shot.trouble else "black", font)
    output = io.BytesIO()
    sheet.save(output, "PNG")
    return output.getvalue()
