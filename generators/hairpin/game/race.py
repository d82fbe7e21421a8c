"""Building the race program."""

import tomllib
from collections.abc import Callable, Iterable
from typing import TypeVar

from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.game import track_layout
from hairpin.game.features import switches
from hairpin.game.graphics.dashboard import parse_dashboard, parse_font
from hairpin.game.graphics.pictures import parse_pictures
from hairpin.game.graphics.shapes import parse_shapes
from hairpin.render.locations import ASM_FOLDER
from hairpin.render.program import Program, build_program
from hairpin.render.settings import BuildSettings
from hairpin.render.sources import find_source

T = TypeVar("T")


def build_race(
    projection: str,
    settings: BuildSettings,
    *,
    without: Iterable[str] = (),
    practice_at: int | None = None,
) -> Program:
    """Build the RACE file, which is the same for every track.

    `without` names features to leave out. `practice_at` is the segment at which practice starts,
    in place of the back of the grid.
    """
    font = _read_art("font.txt", parse_font, settings)
    dashboard = _read_art("dashboard.toml", lambda text: parse_dashboard(text, font), settings)
    context = {
        "projection": projection,
        "features": switches(without),
        "practice_at": practice_at,
        "layout": track_layout,
        "dashboard": dashboard,
        "shapes": _read_art("shapes.toml", parse_shapes, settings),
        "pictures": _read_art("pictures.toml", parse_pictures, settings),
    }
    given = {"race/dashboard.bin": dashboard.screen}
    return build_program("race/main.asm", context, settings, given=given)


def _read_art(name: str, parse: Callable[[str], T], settings: BuildSettings) -> T:
    path = find_source(f"race/art/{name}", settings.overrides) or ASM_FOLDER / "race/art" / name
    remedy = "The comments in the file describe its form."
    try:
        return parse(read_bytes(path).decode("utf-8-sig"))
    except KeyError as error:
        raise HairpinError(f"{error} is missing", file=path, remedy=remedy) from error
    except (tomllib.TOMLDecodeError, ValueError, TypeError, AttributeError) as error:
        raise HairpinError(str(error), file=path, remedy=remedy) from error
