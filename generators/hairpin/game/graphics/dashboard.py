"""The dashboard's picture, fields and lettering, from `dashboard.toml` and `font.txt`."""

import re
import string
import tomllib
from typing import NamedTuple

from hairpin.game.drivers import NAME_LENGTH, RIVALS
from hairpin.game.graphics.cockpit import Patch, make_cockpit
from hairpin.game.graphics.files import our_art
from hairpin.game.graphics.pixels import (
    BACKDROP,
    BLACK,
    COLUMNS,
    RED,
    WHITE,
    Picture,
    parse_picture,
    screen_bytes,
)

ROWS, TEXT_ROWS = 6, 4
GLYPH_LINES = 6

GLYPHS = string.digits + " -+./?" + string.ascii_uppercase
"""What the race program can write, in the order of its font."""

_EXTRA_CELLS = 5
_NEWS = ("paused", "finish", "rescue", "reverse", "cut")
_CAPTIONS = ("alone", "qualifying", "ghost")
_QUESTION_CELLS = 14
_LAST_GLYPH = 0x80

Font = dict[str, list[str]]


class Dashboard(NamedTuple):
    screen: bytes
    constants: dict[str, int]
    font: list[int]
    names: list[int]
    messages: list[int]
    captions: dict[str, list[int]]
    labels: dict[str, list[int]]
    """The cells of the word or mark before each field."""
    mirror_cars: bytes
    patches: list[Patch]
    tyre: list[int]


def parse_font(text: str) -> Font:
    """Read `font.txt`: each character's rows of # and full stops."""
    font = {
        " ": ["..."] * GLYPH_LINES,
        "+": ["...", ".#.", "###", ".#.", "...", "..."],
        "/": ["..#", "..#", ".#.", ".#.", "#..", "#.."],
        "?": ["##.", "..#", ".#.", ".#.", "...", ".#."],
    }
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
    words = our_art("dashboard.toml")["messages"] | document["messages"]
    picture = _picture(document["picture"], cells, font)
    cockpit = make_cockpit(document.get("cockpit"), picture)
    fields = {name: _field(cells, name, key) for name, key in document["fields"].items()}
    starts, messages = _messages(words)
    constants = {
        **cockpit.constants,
        "NAME_LENGTH": NAME_LENGTH,
        "GLYPH_COUNT": len(GLYPHS),
        "GLYPH_SPACE": GLYPHS.index(" "),
        "GLYPH_DASH": GLYPHS.index("-"),
        "GLYPH_PLUS": GLYPHS.index("+"),
        "GLYPH_POINT": GLYPHS.index("."),
        "GLYPH_A": GLYPHS.index("A"),
        "GLYPH_R": GLYPHS.index("R"),
        "CELL_EXTRA": max(cells.find(" " * _EXTRA_CELLS), 0),  # Unless it is one of the fields
        **{f"CELL_{name.upper()}": cell for name, cell in fields.items()},
        **{f"MESSAGE_{name.upper()}": start for name, start in starts.items()},
    }
    return Dashboard(
        screen=screen_bytes(picture),
        constants=constants,
        font=[_two_lines(font[c], line) for line in range(0, GLYPH_LINES, 2) for c in GLYPHS],
        names=[glyph for name in (words["nobody"], *RIVALS) for glyph in _padded(name)],
        messages=messages,
        captions={name: _padded(words[name]) for name in _CAPTIONS},
        labels={name: _label(cells, fields[name]) for name in ("laps", "place", "ahead", "behind")},
        mirror_cars=screen_bytes(parse_picture(document["mirror_cars"], 32)),
        patches=cockpit.patches,
        tyre=cockpit.tyre,
    )


def _field(cells: str, name: str, key: str) -> int:
    if key not in cells:
        raise ValueError(f"the text has no '{key}' for the field `{name}`")
    return cells.index(key)


def _label(cells: str, field: int) -> list[int]:
    found = re.compile("([^ a-z]+) *$").search(cells, field - field % COLUMNS, field)
    return list(range(*found.span(1))) if found else []


def _messages(words: dict[str, str]) -> tuple[dict[str, int], list[int]]:
    """Where each starts, counting from 1, in the table that `race/dashboard/tables.asm` has."""
    news = {name: _glyphs(words[name]) for name in _NEWS}
    asks, answers = _glyphs(words["retire"]), _glyphs(words["answers"])
    news["question"] = asks + _glyphs(" ") * (len(asks + answers) < _QUESTION_CELLS) + answers
    starts, table = {}, list[int]()
    for name, glyphs in news.items():
        *most, last = glyphs or _glyphs(" ")
        starts[name] = len(table) + 1
        table += [(COLUMNS + 1 - len(glyphs)) // 2, *most, last | _LAST_GLYPH]
    return starts, table


def _picture(art: str, cells: str, font: Font) -> Picture:
    """The art may be the whole width, or the left half alone."""
    if len(art.partition("\n")[0].replace(" ", "")) == 4 * COLUMNS:
        picture = parse_picture(art, 4 * COLUMNS)[: 8 * ROWS]
    else:
        picture = [row + row[::-1] for row in parse_picture(art, 2 * COLUMNS)][: 8 * ROWS]
    picture += [[BLACK] * 4 * COLUMNS for _ in range(8 * ROWS - len(picture))]
    for cell, character in enumerate(cells):
        if character.islower():
            continue
        row, column = divmod(cell, COLUMNS)
        for y, line in enumerate(font[character], 8 * (ROWS - TEXT_ROWS + row) + 1):
            for x, mark in enumerate(line, 4 * column):
                if mark == "#":
                    picture[y][x] = WHITE if picture[y][x] == RED else BACKDROP
    return picture


def _two_lines(glyph: list[str], first: int) -> int:
    marks = f"{glyph[first]}.{glyph[first + 1]}."
    return int(marks.replace("#", "1").replace(".", "0"), 2)


def _glyphs(name: str) -> list[int]:
    if len(name) > NAME_LENGTH or not set(name) <= set(GLYPHS):
        raise ValueError(
            f"'{name.strip()}' is not {NAME_LENGTH} or fewer capitals, digits and dashes"
        )
    return [GLYPHS.index(letter) for letter in name]


def _padded(name: str) -> list[int]:
    return _glyphs(name.ljust(NAME_LENGTH))
