"""The dashboard's picture, fields and lettering, from `dashboard.toml` and `font.txt`."""

import string
import tomllib
from typing import NamedTuple

from hairpin.game.drivers import NAME_LENGTH, NAMES
from hairpin.game.graphics.cockpit import WITHOUT_COCKPIT, cockpit_constants, rim_places
from hairpin.game.graphics.files import our_art
from hairpin.game.graphics.pixels import (
    BACKDROP,
    BLACK,
    COLUMNS,
    Picture,
    parse_picture,
    screen_bytes,
)

ROWS, TEXT_ROWS = 6, 4
GLYPH_LINES = 6

GLYPHS = string.digits + " -+." + string.ascii_uppercase
"""What the race program can write, in the order of its font."""

Font = dict[str, list[str]]


class Dashboard(NamedTuple):
    screen: bytes
    constants: dict[str, int]
    font: list[int]
    names: list[int]
    mirror_cars: bytes
    rim: list[tuple[int, int]]
    """Empty if there is no cockpit."""


def parse_font(text: str) -> Font:
    """Read `font.txt`: each character's rows of # and full stops."""
    font = {" ": ["..."] * GLYPH_LINES, "+": ["...", ".#.", "###", ".#.", "...", "..."]}
    for block in "\n".join(text.splitlines()).split("\n\n")[1:]:
        characters, *rows = (line.split() for line in block.splitlines())
        if len(rows) != GLYPH_LINES or any(len(row) != len(characters) for row in rows):
            raise ValueError(f"the glyphs under '{' '.join(characters)}' are not 3 by 6")
        font.update({c: [row[i] for row in rows] for i, c in enumerate(characters)})
    return font


def parse_dashboard(text: str, font: Font) -> Dashboard:
    """Read `dashboard.toml`."""
    document = tomllib.loads(text)
    cells = "".join(line[:COLUMNS].ljust(COLUMNS) for line in document["text"].splitlines())
    if len(cells) != COLUMNS * TEXT_ROWS:
        raise ValueError(f"the text is not {TEXT_ROWS} rows")
    messages = our_art("dashboard.toml")["messages"] | document["messages"]
    cockpit = document.get("cockpit")
    picture = _picture(document["picture"], cells, font)
    constants = {
        **(cockpit_constants(cockpit) if cockpit else WITHOUT_COCKPIT),
        "NAME_LENGTH": NAME_LENGTH,
        "GLYPH_COUNT": len(GLYPHS),
        "GLYPH_SPACE": GLYPHS.index(" "),
        "GLYPH_DASH": GLYPHS.index("-"),
        "GLYPH_PLUS": GLYPHS.index("+"),
        "GLYPH_POINT": GLYPHS.index("."),
        "GLYPH_R": GLYPHS.index("R"),
        **{f"CELL_{name.upper()}": cells.index(key) for name, key in document["fields"].items()},
        **{f"MESSAGE_{name.upper()}": len(NAMES) + i for i, name in enumerate(messages)},
    }
    return Dashboard(
        screen=screen_bytes(picture),
        constants=constants,
        font=[_two_lines(font[c], line) for line in range(0, GLYPH_LINES, 2) for c in GLYPHS],
        names=[
            glyph
            for name in (*NAMES, *(f"{text:^{NAME_LENGTH}}" for text in messages.values()))
            for glyph in _glyphs(name)
        ],
        mirror_cars=screen_bytes(parse_picture(document["mirror_cars"], 32)),
        rim=rim_places(cockpit, picture) if cockpit else [],
    )


def _picture(half_picture: str, cells: str, font: Font) -> Picture:
    picture = [row + row[::-1] for row in parse_picture(half_picture, 2 * COLUMNS)][: 8 * ROWS]
    picture += [[BLACK] * 4 * COLUMNS for _ in range(8 * ROWS - len(picture))]
    for cell, character in enumerate(cells):
        if character.islower():
            continue
        row, column = divmod(cell, COLUMNS)
        for y, line in enumerate(font[character], 8 * (ROWS - TEXT_ROWS + row) + 1):
            for x, mark in enumerate(line, 4 * column):
                if mark == "#":
                    picture[y][x] = BACKDROP
    return picture


def _two_lines(glyph: list[str], first: int) -> int:
    marks = f"{glyph[first]}.{glyph[first + 1]}."
    return int(marks.replace("#", "1").replace(".", "0"), 2)


def _glyphs(name: str) -> list[int]:
    if len(name) > NAME_LENGTH or not set(name) <= set(GLYPHS):
        raise ValueError(
            f"'{name.strip()}' is not {NAME_LENGTH} or fewer capitals, digits and dashes"
        )
    return [GLYPHS.index(letter) for letter in name.ljust(NAME_LENGTH)]
