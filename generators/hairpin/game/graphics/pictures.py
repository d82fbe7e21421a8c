"""Small sprites: `pictures.toml` as the frames that `race/view/pictures.asm` draws."""

import tomllib
from typing import NamedTuple

from hairpin.game.graphics.pixels import (
    BACKDROP,
    PIXELS_PER_METRE,
    Picture,
    pack_pixels,
    parse_picture,
)

SIZE_STEPS = 4
"""Entries in a table of sizes for each whole unit of a sprite's scale."""
COARSE_WIDTH = 14
"""To save memory, pictures this wide move two pixels at a time."""


class ShiftedPicture(NamedTuple):
    """A picture moved right by `shift` pixels."""

    shift: int
    columns: int
    data: bytes


class Sprite(NamedTuple):
    name: str
    half: int
    height: int
    frames: list[ShiftedPicture]
    """For each pixel position in a byte."""


class Scenery(NamedTuple):
    yaw: int
    lift: int
    picture: int


class Pictures(NamedTuple):
    sprites: list[Sprite]
    sizes: dict[str, list[int]]
    """For each thing that shrinks with distance, the sprite to draw at each step of scale."""
    scenery: list[Scenery]


def parse_pictures(text: str) -> Pictures:
    """Read `pictures.toml`."""
    document = tomllib.loads(text)
    sprites = [_sprite(name, _parse(rows)) for name, rows in document["fixed"].items()]
    numbers = {sprite.name: number for number, sprite in enumerate(sprites)}
    scenery = [
        Scenery(round(item["bearing"] * 256 / 360) % 256, item["lift"], numbers[item["picture"]])
        for item in document["scenery"]
    ]
    sizes = {}
    for name, table in document["sized"].items():
        pictures = [_parse(rows) for rows in table["pictures"]]
        choices = _choose_sizes([len(picture[0]) for picture in pictures], table["metres"])
        sizes[name] = [len(sprites) + choice for choice in choices]
        sprites += [_sprite(f"{name}_{i}", picture) for i, picture in enumerate(pictures)]
    return Pictures(sprites, sizes, scenery)


def _parse(rows: str) -> Picture:
    return parse_picture(rows.replace("-", "G"), len(rows.split()[0]))


def _sprite(name: str, picture: Picture) -> Sprite:
    width = len(picture[0])
    frames = []
    for shift in (0, 1, 2, 3) if width < COARSE_WIDTH else (0, 0, 2, 2):
        columns = (shift + width + 3) // 4
        rows = [[BACKDROP] * shift + row + [BACKDROP] * 3 for row in picture]
        data = bytes(pack_pixels(row[x : x + 4]) for x in range(0, 4 * columns, 4) for row in rows)
        frames.append(ShiftedPicture(shift, columns, data))
    return Sprite(name, width // 2, len(picture), frames)


def _choose_sizes(widths: list[int], metres: float) -> list[int]:
    """Of two pictures as wide as each other, the first serves while the thing is narrower."""
    step = metres * PIXELS_PER_METRE / SIZE_STEPS
    return [
        min(
            range(len(widths)),
            key=lambda i: (abs(widths[i] - pixels), i if pixels < widths[i] else -i),
        )
        for pixels in (step * (n + 0.5) for n in range(round((max(widths) + 1.5) / step)))
    ]
