"""Building the race program."""

from collections.abc import Iterable
from contextlib import suppress

from hairpin.build.assemble import OverrunError, Program, build_program
from hairpin.build.settings import BuildSettings
from hairpin.game import track_layout
from hairpin.game.features import switches
from hairpin.game.figures import FIGURES
from hairpin.game.graphics.art import read_dashboard, read_pictures, read_shapes
from hairpin.game.graphics.files import is_replaced
from hairpin.game.graphics.pictures import THRIFTS, Thrift
from hairpin.game.graphics.pixels import INKS

_LEFT_OUT = {"RACE": ("ghost",), "TRIAL": ("rivals",), "LONG": ("rivals", "ghost")}


def build_race(
    projection: str,
    settings: BuildSettings,
    *,
    program: str = "RACE",
    without: Iterable[str] = (),
    practice_at: int | None = None,
) -> Program:
    """Build one of the race programs, each of which is the same for every track.

    `program` is the file's name. RACE has the rivals. TRIAL is the time trial, with a ghost and a
    picture in every field. LONG is the time trial for tracks beyond a race's limits.

    `without` names features to leave out. `practice_at` is the segment at which practice starts,
    in place of the back of the grid.
    """
    features = switches((*without, *_LEFT_OUT[program]))
    has_cars = features["rivals"] or features["ghost"]
    dashboard = read_dashboard(settings.overrides)
    context = {
        "projection": projection,
        "program": program,
        "figures": FIGURES,
        "features": features,
        "practice_at": practice_at,
        "layout": track_layout,
        "dashboard": dashboard,
        "inks": list(INKS.values()),
        "shapes": read_shapes(settings.overrides, with_cars=has_cars),
    }
    given = {"race/dashboard.bin": dashboard.screen}

    def assembled(thrift: Thrift) -> Program:
        pictures = read_pictures(settings.overrides, thrift, with_cars=features["rivals"])
        whole = context | {"pictures": pictures}
        return build_program("race/main.asm", whole, settings, name=program.lower(), given=given)

    *generous, last = THRIFTS if is_replaced("pictures.toml", settings.overrides) else THRIFTS[:1]
    for thrift in generous:
        with suppress(OverrunError):
            return assembled(thrift)
    return assembled(last)
