"""Building the race program."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from hairpin.build.assemble import OverrunError, Program, build_program
from hairpin.build.settings import BuildSettings
from hairpin.game import track_layout
from hairpin.game.features import switches
from hairpin.game.figures import FIGURES
from hairpin.game.graphics.art import read_dashboard, read_pictures, read_shapes
from hairpin.game.graphics.files import is_replaced
from hairpin.game.graphics.pictures import THRIFTS, Thrift
from hairpin.game.graphics.pixels import INKS
from hairpin.game.graphics.skyline import read_skyline

_CODE_REGION = "race code and tables"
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
    absent = tuple(without)
    try:
        return _build(projection, settings, program, absent, practice_at)
    except OverrunError as overrun:
        is_modded = settings.overrides is not None and _CODE_REGION in overrun.cause
        if is_modded and (savings := _savings(projection, program, absent)):
            overrun.remedy = (
                f"Make {program} smaller, or leave a feature out. "
                f"These are the bytes that --without would free: {savings}."
            )
        raise


def _build(
    projection: str,
    settings: BuildSettings,
    program: str,
    without: Sequence[str],
    practice_at: int | None,
) -> Program:
    features = switches((*without, *_LEFT_OUT[program]))
    has_cars = features["rivals"] or features["ghost"]
    dashboard = read_dashboard(settings.overrides)
    context = {
        "projection": projection,
        "height_mask": "RING_MASK",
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

    if floating := read_skyline(settings.overrides).floating:
        settings.notify(
            f"pictures.toml: the horizon is a silhouette of the `scenery` that stands on it, "
            f"so it leaves out {', '.join(floating)}"
        )
    thrifts = THRIFTS if is_replaced("pictures.toml", settings.overrides) else THRIFTS[:1]
    overruns = []
    for thrift in thrifts:
        try:
            built = assembled(thrift)
        except OverrunError as overrun:
            overruns.append(overrun)
            continue
        if overruns:
            settings.notify(f"pictures.toml does not fit in {program}, so {thrift}")
        return built
    raise overruns[0]


def _savings(projection: str, program: str, without: Sequence[str]) -> str:
    """What each feature takes of the room for code, measured on our own source."""

    def free(*more: str) -> int:
        with tempfile.TemporaryDirectory(prefix="hairpin-") as folder:
            settings = BuildSettings(Path(folder), assembler="builtin")
            built = _build(projection, settings, program, (*without, *more), None)
        return next(region.free for region in built.regions if region.name == _CODE_REGION)

    whole = free()
    present = [name for name, is_in in switches((*without, *_LEFT_OUT[program])).items() if is_in]
    saved = sorted(((free(name) - whole, name) for name in present), reverse=True)
    return ", ".join(f"{name} {count:,}" for count, name in saved if count > 0)
