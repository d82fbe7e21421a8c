"""Building the race program."""

from collections.abc import Iterable

from hairpin.game import track_layout
from hairpin.game.features import switches
from hairpin.game.graphics.art import read_dashboard, read_pictures, read_shapes
from hairpin.game.graphics.pixels import INKS
from hairpin.render.program import Program, build_program
from hairpin.render.settings import BuildSettings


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
    features = switches(without)
    dashboard = read_dashboard(settings.overrides)
    context = {
        "projection": projection,
        "features": features,
        "practice_at": practice_at,
        "layout": track_layout,
        "dashboard": dashboard,
        "inks": list(INKS.values()),
        "shapes": read_shapes(settings.overrides, with_cars=features["rivals"]),
        "pictures": read_pictures(settings.overrides, with_cars=features["rivals"]),
    }
    given = {"race/dashboard.bin": dashboard.screen}
    return build_program("race/main.asm", context, settings, given=given)
