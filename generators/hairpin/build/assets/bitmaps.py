"""A PNG picture as the bytes of one of the BBC Micro's bitmap modes."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from hairpin.errors import HairpinError
from hairpin.files import read_bytes

PHYSICAL = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
LAYOUTS = ("screen", "rows", "columns")

Palette = Sequence[int | str] | str | None

_LARGEST_SIDE = 4096
_TOLERANCE = 63  # How far a channel may be from a palette's colour
_CELL_LINES = 8


class _Mode(NamedTuple):
    width: int
    bits: int
    palette: tuple[int, ...]
    """The physical colour of each logical one, as MODE leaves them."""


_TWO, _FOUR = (0, 7), (0, 1, 3, 7)
_MODES = {
    0: _Mode(640, 1, _TWO),
    1: _Mode(320, 2, _FOUR),
    2: _Mode(160, 4, tuple(range(8))),
    3: _Mode(640, 1, _TWO),
    4: _Mode(320, 1, _TWO),
    5: _Mode(160, 2, _FOUR),
    6: _Mode(320, 1, _TWO),
}


def screen_bytes(path: Path, mode: int, palette: Palette = None, layout: str = "screen") -> bytes:
    """Convert a picture. Nothing is dithered: a colour that is not in the palette is an error.

    `palette` lists each logical colour as a physical colour's number or name, or as `#rrggbb`.
    `"indexed"` takes the PNG's own colour numbers.
    """
    try:
        if mode not in _MODES:
            raise HairpinError(f"MODE {mode!r} is not a bitmap mode", remedy="Use 0 to 6.")
        if layout not in LAYOUTS:
            raise HairpinError(
                f"there is no layout {layout!r}", remedy=f"Use {', '.join(LAYOUTS)}."
            )
        pixels = _unstretched(_logical_colours(_open(path), mode, palette), mode)
        return _arranged(_packed(pixels, mode), layout)
    except HairpinError as error:
        error.file = path
        raise


def _open(path: Path) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(read_bytes(path)), formats=["PNG"])
        if max(image.size) > _LARGEST_SIDE:
            cause = f"it is {image.width} by {image.height} pixels, far more than a screen"
            raise HairpinError(cause, remedy="Scale it down.")
        image.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise HairpinError("cannot read it as a PNG picture", remedy="Save it as PNG.") from error
    return image


def _logical_colours(image: Image.Image, mode: int, palette: Palette) -> NDArray[np.uint8]:
    count = 1 << _MODES[mode].bits
    if palette == "indexed":
        if image.mode != "P":
            raise HairpinError("it is not an indexed picture", remedy="List the palette's colours.")
        numbers = np.asarray(image)
        for y, x in np.argwhere(numbers >= count)[:1]:
            cause = f"the pixel at {x}, {y} is colour {numbers[y, x]}; MODE {mode} has {count}"
            raise HairpinError(cause)
        return numbers
    named = _MODES[mode].palette if palette is None else palette
    if isinstance(named, str) or not 0 < len(named) <= count:
        raise HairpinError(f'a palette for MODE {mode} is "indexed", or up to {count} colours')
    rgba = np.asarray(image.convert("RGBA")).astype(np.int16)
    errors = np.array([np.abs(rgba[..., :3] - _rgb(colour)).max(axis=2) for colour in named])
    is_clear = rgba[..., 3] < 128
    for y, x in np.argwhere((errors.min(axis=0) > _TOLERANCE) & ~is_clear)[:1]:
        listed = ", ".join(PHYSICAL[c & 7] if isinstance(c, int) else c for c in named)
        raise HairpinError(
            f"the pixel at {x}, {y} is #{bytes(rgba[y, x, :3].tolist()).hex()}, "
            f"and the palette is {listed}",
            remedy='Repaint it, or name your colours, as in palette=["black", "cyan"].',
        )
    return np.where(is_clear, 0, errors.argmin(axis=0)).astype(np.uint8)


def _rgb(colour: int | str) -> NDArray[np.int16]:
    if isinstance(colour, str) and colour.lower() in PHYSICAL:
        colour = PHYSICAL.index(colour.lower())
    if isinstance(colour, int) and 0 <= colour < len(PHYSICAL):
        return np.array([255 * (colour >> channel & 1) for channel in range(3)], np.int16)
    try:
        return np.array(ImageColor.getrgb(str(colour))[:3], np.int16)
    except ValueError:
        remedy = f"Use 0 to 7, #rrggbb or one of {', '.join(PHYSICAL)}."
        raise HairpinError(f"{colour!r} is not a colour", remedy=remedy) from None


def _unstretched(pixels: NDArray[np.uint8], mode: int) -> NDArray[np.uint8]:
    """Whole screens are often drawn with each pixel repeated, to look the right shape."""
    for axis, (full, word) in enumerate(((256, "high"), (_MODES[mode].width, "wide"))):
        size = pixels.shape[axis]
        if size > full and size % full == 0:
            sampled = pixels.take(range(0, size, size // full), axis)
            if np.array_equal(sampled.repeat(size // full, axis), pixels):
                pixels = sampled
            else:
                raise HairpinError(
                    f"it is {size} pixels {word} and MODE {mode} has {full}, "
                    f"but its pixels do not come in blocks of {size // full}",
                    remedy="Scale it down, or choose another MODE.",
                )
    return pixels


def _packed(pixels: NDArray[np.uint8], mode: int) -> NDArray[np.uint8]:
    """A byte holds the top bit of each of its pixels, left to right, then the next bit of each."""
    bits = _MODES[mode].bits
    height, width = pixels.shape
    if width % (8 // bits):
        cause = f"it is {width} pixels wide, and MODE {mode} has {8 // bits} to a byte"
        raise HairpinError(cause, remedy=f"Make its width a multiple of {8 // bits}.")
    grouped = pixels.reshape(height, -1, 8 // bits)
    planes = np.concatenate([grouped >> bit & 1 for bit in reversed(range(bits))], axis=2)
    return np.packbits(planes, axis=2)[..., 0]


def _arranged(lines: NDArray[np.uint8], layout: str) -> bytes:
    if layout != "screen":
        return (lines if layout == "rows" else lines.T).tobytes()
    if len(lines) % _CELL_LINES:
        raise HairpinError(
            f"it is {len(lines)} pixels high, and the screen is laid out in rows of {_CELL_LINES}",
            remedy='Make its height a multiple of 8, or use layout="rows" or "columns".',
        )
    return lines.reshape(-1, _CELL_LINES, lines.shape[1]).transpose(0, 2, 1).tobytes()
