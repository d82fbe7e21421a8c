"""The proving run's sheet of screenshots."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from hairpin.revs.compiler import RevsTrack
from hairpin.track.file.names import bbc_text
from hairpin.track.model import Section

_COLUMNS = 4
_PICTURE = (480, 312)
_MARGIN, _CAPTION, _TITLE = 8, 24, 44
_VIEW_METRES = 25.0
"""How far before a corner its picture is taken."""
_SLIGHTEST_DEGREES = 20


class Shot(NamedTuple):
    """One screenshot, where it was taken, and what had gone wrong if anything had."""

    picture: Image.Image
    section: str
    trouble: str


class Viewpoint(NamedTuple):
    """Where to take the picture of a corner."""

    segment: int
    caption: str

    def is_due(self, segment: int, length: int) -> bool:
        """Whether a car in `segment` is there. It can cover two segments in a frame."""
        return (segment - self.segment + 1) % length <= 2


def choose_viewpoints(track: RevsTrack, *, backwards: bool) -> list[Viewpoint]:
    """The way into each of the author's corners."""
    course = track.course
    sections = course.track.sections
    views = []
    for corner in _corners(sections):
        entry = corner[-1] if backwards else corner[0]
        approach = sections[(entry + (1 if backwards else -1)) % len(sections)]
        back = min(_VIEW_METRES, approach.length / 2)
        distance = course.starts[entry + 1] + back if backwards else course.starts[entry] - back
        misses = (track.distances - (distance - course.start_line)) % course.length
        name = next((sections[index].name for index in corner if sections[index].name), "")
        views.append(Viewpoint(int(misses.argmin()), name or course.track.label(corner[0])))
    return views


def _corners(sections: Sequence[Section]) -> list[list[int]]:
    """Runs of bends that share a name, or that go on turning the same way under no new one."""
    runs: list[list[int]] = []

    def name_of(run: list[int]) -> str:
        return next((sections[index].name for index in run if sections[index].name), "")

    def continues(run: list[int], index: int) -> bool:
        section, last = sections[index], sections[run[-1]]
        if section.name and name_of(run):
            return section.name == name_of(run)
        return (run[-1] + 1) % len(sections) == index and section.angle * last.angle > 0

    for index in (index for index, section in enumerate(sections) if section.is_bend):
        if runs and continues(runs[-1], index):
            runs[-1].append(index)
        else:
            runs.append([index])
    if len(runs) > 1 and continues(runs[-1], runs[0][0]):
        first = runs.pop(0)
        runs[-1] += first
    return [
        run
        for run in runs
        if name_of(run) or sum(abs(sections[index].angle) for index in run) >= _SLIGHTEST_DEGREES
    ]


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
