"""A few kinds of shape, and the two file formats that they can be written in."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from hairpin.errors import UsageError
from hairpin.text import printable, without_accents

Anchor = Literal["start", "middle", "end"]

_FONT_FILES = ("DejaVuSans.ttf", "arial.ttf", "Arial.ttf", "LiberationSans-Regular.ttf")
_SUPERSAMPLING = 2


class _Stroke(NamedTuple):
    points: Sequence[complex]
    colour: str
    width: float


class _Fill(NamedTuple):
    points: Sequence[complex]
    colour: str


class _Text(NamedTuple):
    at: complex
    text: str
    colour: str
    size: int
    anchor: Anchor


@dataclass
class Canvas:
    """Shapes in painting order. A point is a complex number of pixels, right and down."""

    width: int
    height: int
    background: str
    _shapes: list[_Stroke | _Fill | _Text] = field(default_factory=list)

    def stroke(self, points: Sequence[complex], colour: str, width: float) -> None:
        """A line with round ends and joints."""
        self._shapes.append(_Stroke(points, colour, width))

    def fill(self, points: Sequence[complex], colour: str) -> None:
        self._shapes.append(_Fill(points, colour))

    def text(
        self, at: complex, text: str, colour: str, size: int, anchor: Anchor = "start"
    ) -> None:
        """One line of text, whose middle is level with `at`."""
        self._shapes.append(_Text(at, printable(text), colour, size, anchor))

    def encoded(self, path: Path) -> bytes:
        """A PNG or an SVG, as a file's name says."""
        check_picture_name(path)
        return self.svg() if path.suffix.lower() == ".svg" else self.png()

    def svg(self) -> bytes:
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'viewBox="0 0 {self.width} {self.height}" font-family="Helvetica, Arial, sans-serif" '
            'fill="none" stroke-linecap="round" stroke-linejoin="round">',
            f'<rect width="100%" height="100%" fill="{self.background}"/>',
            *map(_svg_element, self._shapes),
            "</svg>\n",
        ]
        return "\n".join(lines).encode("utf-8")

    def png(self) -> bytes:
        size = (self.width * _SUPERSAMPLING, self.height * _SUPERSAMPLING)
        image = Image.new("RGB", size, self.background)
        draw = ImageDraw.Draw(image)
        for shape in self._shapes:
            _paint(draw, shape)
        stream = io.BytesIO()
        image.reduce(_SUPERSAMPLING).save(stream, "PNG")
        return stream.getvalue()


def check_picture_name(path: Path) -> None:
    """Raise unless the name says which format is wanted."""
    if path.suffix.lower() not in (".png", ".svg"):
        remedy = "End its name with .png or .svg."
        raise UsageError("cannot tell what kind of picture this is", file=path, remedy=remedy)


def _svg_element(shape: _Stroke | _Fill | _Text) -> str:
    if isinstance(shape, _Text):
        return (
            f'<text x="{shape.at.real:.1f}" y="{shape.at.imag + 0.35 * shape.size:.1f}" '
            f'font-size="{shape.size}" text-anchor="{shape.anchor}" fill="{shape.colour}">'
            f"{escape(shape.text)}</text>"
        )
    points = " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in shape.points)
    if isinstance(shape, _Fill):
        return f'<polygon points="{points}" fill="{shape.colour}"/>'
    return f'<polyline points="{points}" stroke="{shape.colour}" stroke-width="{shape.width:.1f}"/>'


def _paint(draw: ImageDraw.ImageDraw, shape: _Stroke | _Fill | _Text) -> None:
    if isinstance(shape, _Text):
        font, has_accents = _font(shape.size * _SUPERSAMPLING)
        text = shape.text if has_accents else re.sub("[^ -~]+", " ", without_accents(shape.text))
        anchor = {"start": "lm", "middle": "mm", "end": "rm"}[shape.anchor]
        draw.text(_enlarged(shape.at), text, shape.colour, font, anchor)
        return
    points = [_enlarged(point) for point in shape.points]
    if isinstance(shape, _Fill):
        draw.polygon(points, shape.colour)
        return
    radius = shape.width * _SUPERSAMPLING / 2
    draw.line(points, shape.colour, round(2 * radius))
    for x, y in points if radius > 2 else ():
        draw.ellipse((x - radius + 1, y - radius + 1, x + radius - 1, y + radius - 1), shape.colour)


def _enlarged(point: complex) -> tuple[int, int]:
    return round(point.real * _SUPERSAMPLING), round(point.imag * _SUPERSAMPLING)


@cache
def _font(size: int) -> tuple[ImageFont.FreeTypeFont | ImageFont.ImageFont, bool]:
    """A system font, or else Pillow's own, which has no accents; and which of the two."""
    for name in _FONT_FILES:
        try:
            return ImageFont.truetype(name, size), True
        except OSError:
            continue
    return ImageFont.load_default(size), False
