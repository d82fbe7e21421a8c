"""Small sprites: `pictures.toml` as the frames that `race/view/pictures.asm` draws."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hairpin.game.graphics.pixels import (
    BACKDROP,
    BLACK,
    PIXELS_PER_METRE,
    RED,
    SIZE_STEPS,
    WHITE,
    pack_pixels,
)

MAX_WIDTH, MAX_HEIGHT = 56, 64


class Thrift(NamedTuple):
    """How much is given up to save memory."""

    liveries: int
    by_twos: int
    """Pictures this wide move two pixels at a time."""
    by_fours: int

    def __str__(self) -> str:
        losses = ["there are two liveries"] if self.liveries == 2 else []
        if self.by_twos < THRIFTS[0].by_twos:
            losses.append(f"pictures from {self.by_twos} pixels wide move two pixels at a time")
        if self.by_fours <= MAX_WIDTH:
            losses.append(f"those from {self.by_fours} move four")
        return ", and ".join(losses)


THRIFTS = (
    Thrift(4, 10, 99),
    Thrift(2, 10, 99),
    Thrift(2, 3, 99),
    Thrift(2, 3, 12),
    Thrift(2, 3, 5),
)
"""Each is tried in turn, until a project's own pictures fit."""

_LETTERS = "-.RWw"
_PAINTS = {"black": BLACK, "red": RED, "white": WHITE, "backdrop": BACKDROP}


class ShiftedPicture(NamedTuple):
    """A picture moved right by `shift` pixels."""

    shift: int
    columns: int
    patterns: tuple[str, ...]
    """Four letters for each byte, down each column in turn."""


class Sprite(NamedTuple):
    name: str
    half: int
    height: int
    frames: list[ShiftedPicture]
    """For each pixel position in a byte."""


class Pictures(NamedTuple):
    sprites: list[Sprite]
    sizes: dict[str, list[int]]
    """For each thing that shrinks with distance, the sprite to draw at each step of scale."""
    liveries: list[tuple[int, int]]
    """The bytes for each one's body and trim."""
    dictionary: list[str]
    masks: list[int]
    colours: list[list[int]]
    """For each livery, the byte for each pattern that can be drawn in it."""

    def numbers(self, frame: ShiftedPicture) -> list[int]:
        return [self.dictionary.index(pattern) for pattern in frame.patterns]


def make_pictures(document: Mapping[str, Any], thrift: Thrift, *, with_cars: bool) -> Pictures:
    """From the contents of `pictures.toml`."""
    # The lamps are all at one place within a byte, so they need only one frame.
    sprites = [_sprite("lamp", parse_rows(document["fixed"]["lamp"]), None)]
    sizes = {}
    for name, table in document["sized"].items():
        if with_cars or name != "car":
            pictures = [parse_rows(rows) for rows in table["pictures"]]
            choices = _choose_sizes([len(picture[0]) for picture in pictures], table["metres"])
            sizes[name] = [len(sprites) + choice for choice in choices]
            sprites += [
                _sprite(f"{name}_{i}", picture, thrift) for i, picture in enumerate(pictures)
            ]

    # Cars come in every livery, boards in the first two, and the lamp in the first.
    cars = _patterns([sprite for sprite in sprites if sprite.name.startswith("car_")])
    dressed = list(dict.fromkeys(cars + _patterns(sprites[1:])))
    dictionary = list(dict.fromkeys(dressed + _patterns(sprites)))
    if len(dictionary) > 256:
        raise ValueError(f"the pictures have {len(dictionary)} patterns of four pixels; 256 fit")
    liveries = _liveries(document["liveries"])[: thrift.liveries if with_cars else 2]
    return Pictures(
        sprites,
        sizes,
        [(pack_pixels([body] * 4), pack_pixels([trim] * 4)) for body, trim in liveries],
        dictionary,
        masks=[pack_pixels([3 * (letter == "-") for letter in four]) for four in dictionary],
        colours=[
            [_coloured(pattern, *livery) for pattern in patterns]
            for patterns, livery in zip((dictionary, dressed, cars, cars), liveries, strict=False)
        ],
    )


def _liveries(pairs: Sequence[Sequence[str]]) -> list[tuple[int, int]]:
    if len(pairs) not in (2, 4) or any(len(pair) != 2 or set(pair) - {*_PAINTS} for pair in pairs):
        raise ValueError(f"`liveries` is not two or four pairs of {', '.join(_PAINTS)}")
    return [(_PAINTS[body], _PAINTS[trim]) for body, trim in pairs]


def _patterns(sprites: Sequence[Sprite]) -> list[str]:
    frames = (frame for sprite in sprites for frame in sprite.frames)
    return list(dict.fromkeys(pattern for frame in frames for pattern in frame.patterns))


def _coloured(pattern: str, body: int, trim: int) -> int:
    return pack_pixels([{"R": body, "W": trim, "w": WHITE}.get(letter, 0) for letter in pattern])


def parse_rows(text: str) -> list[str]:
    """A picture's rows of letters, top first."""
    rows = text.replace(" ", "").replace("G", "-").splitlines()
    if not rows or not 0 < len(rows[0]) <= MAX_WIDTH or len(rows) > MAX_HEIGHT:
        raise ValueError(f"a picture is not from 1 by 1 to {MAX_WIDTH} by {MAX_HEIGHT}")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]) or set(row) - {*_LETTERS}:
            raise ValueError(f"row {number} of a picture is not {len(rows[0])} of . R W w -")
    return rows


def _sprite(name: str, picture: list[str], thrift: Thrift | None) -> Sprite:
    """With no `thrift`, it is only ever drawn with its middle at the start of a byte."""
    width = len(picture[0])
    if thrift is None:
        shifts = [-(width // 2) % 4] * 4
    elif width >= thrift.by_fours:
        shifts = [1] * 4
    else:
        shifts = [0, 0, 2, 2] if width >= thrift.by_twos else [0, 1, 2, 3]
    frames = []
    for shift in shifts:
        columns = (shift + width + 3) // 4
        rows = ["-" * shift + row + "---" for row in picture]
        patterns = tuple(row[x : x + 4] for x in range(0, 4 * columns, 4) for row in rows)
        frames.append(ShiftedPicture(shift, columns, patterns))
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
