"""All of the art that the race program is built with."""

import tomllib
from pathlib import Path

from hairpin.game.graphics.dashboard import Dashboard, parse_dashboard, parse_font
from hairpin.game.graphics.files import art_text, our_art
from hairpin.game.graphics.pictures import THRIFTS, Pictures, Thrift, make_pictures
from hairpin.game.graphics.shapes import BOARDS, Shapes, make_shapes


def read_pictures(
    overrides: Path | None, thrift: Thrift = THRIFTS[0], *, with_cars: bool = True
) -> Pictures:
    with art_text("pictures.toml", overrides) as text:
        document = {"liveries": our_art("pictures.toml")["liveries"]} | tomllib.loads(text)
        return make_pictures(document, thrift, with_cars=with_cars)


def read_shapes(overrides: Path | None, *, with_cars: bool = True) -> Shapes:
    """A copy that draws only one board uses it for every bend. We supply any other shape."""
    with art_text("shapes.toml", overrides) as text:
        theirs = tomllib.loads(text)
        boards = dict.fromkeys(BOARDS, theirs["board"]) if "board" in theirs else {}
        return make_shapes(our_art("shapes.toml") | boards | theirs, with_cars=with_cars)


def read_dashboard(overrides: Path | None) -> Dashboard:
    with art_text("font.txt", overrides) as text:
        font = parse_font(text)
    with art_text("dashboard.toml", overrides) as text:
        return parse_dashboard(text, font)
