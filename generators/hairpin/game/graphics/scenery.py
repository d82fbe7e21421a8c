"""A set of scenery: a file in `race/art/scenery`, as the values that a track file carries."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args

from hairpin.game.graphics.files import ART, art_text
from hairpin.game.graphics.pixels import INKS
from hairpin.game.graphics.shapes import Record, shape_records
from hairpin.game.graphics.skyline import HORIZON_LINES, read_skyline
from hairpin.game.track_layout import HORIZON_POINTS, SCENERY_RECORDS
from hairpin.locations import ASM_FOLDER
from hairpin.track.model import RoadsideKind

KINDS: tuple[RoadsideKind, ...] = get_args(RoadsideKind)
_DRAWN = KINDS[2:]
"""The first two, nothing and posts, have no shape."""
PLACES = ("start", "straight", "outside", "inside")
"""The parts of a lap for which a set chooses what stands there."""
_PALETTE = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_SOLID_INKS = ("black", "red", "white")


class Scenery(NamedTuple):
    sky: int
    ground: int
    horizon_ink: int
    horizon: tuple[int, ...]
    """Its height in lines, for each two pixels."""
    records: tuple[Record, ...]
    first_records: tuple[int, ...]
    """For each of KINDS."""
    choices: dict[str, tuple[RoadsideKind, ...]]
    """For each of PLACES."""


def scenery_names(overrides: Path | None = None) -> list[str]:
    """Our sets, and any in a project's `asm/` folder."""
    folders = [folder / ART / "scenery" for folder in (ASM_FOLDER, overrides) if folder]
    return sorted({path.stem for folder in folders for path in folder.glob("*.toml")})


def read_scenery(name: str, overrides: Path | None = None) -> Scenery:
    """One of `scenery_names`, with `roadside.toml`'s shapes for the kinds that it does not draw."""
    with art_text("roadside.toml", overrides) as text:
        shared = _shapes(tomllib.loads(text))
    skyline = read_skyline(overrides).heights
    with art_text(f"scenery/{name}.toml", overrides) as text:
        document = tomllib.loads(text)
        if unknown := document.keys() - {"sky", "ground", "horizon", "choices", *_DRAWN}:
            raise ValueError(f"`{min(unknown)}` is not part of a set of scenery")
        shapes = shared | _shapes(document)
        firsts, records = [0, 0], list[Record]()
        for kind in _DRAWN:
            firsts.append(len(records))
            records += shapes[kind]
        if len(records) > SCENERY_RECORDS:
            spare = SCENERY_RECORDS - len(_DRAWN)
            raise ValueError(
                f"its shapes, with those from roadside.toml, have "
                f"{len(records) - len(_DRAWN)} rectangles, and there is room for {spare}"
            )
        return Scenery(
            sky=_PALETTE.index(_one_of(_PALETTE, document["sky"], "sky")),
            ground=_PALETTE.index(_one_of(_PALETTE[1:], document["ground"], "ground")),
            horizon_ink=INKS[_one_of(_SOLID_INKS, document["horizon"]["ink"], "ink")][0],
            horizon=skyline or _heights(document["horizon"]["picture"]),
            records=tuple(records),
            first_records=tuple(firsts),
            choices={place: _choices(document["choices"][place], place) for place in PLACES},
        )


def _shapes(document: Mapping[str, Any]) -> dict[str, list[Record]]:
    return {
        str(kind): shape_records(kind, document[kind], beside=True)
        for kind in _DRAWN
        if kind in document
    }


def _one_of(words: Sequence[str], word: object, key: str) -> str:
    if word not in words:
        raise ValueError(f"`{key}` is {word!r}, and not one of {', '.join(words)}")
    return str(word)


def _choices(kinds: object, place: str) -> tuple[RoadsideKind, ...]:
    if not isinstance(kinds, list) or not kinds:
        raise ValueError(f"`{place}` is not a list of what may stand there")
    return tuple(KINDS[KINDS.index(_one_of(KINDS, kind, place))] for kind in kinds)


def _heights(picture: str) -> tuple[int, ...]:
    rows = picture.split()
    if not 0 < len(rows) <= HORIZON_LINES:
        raise ValueError(f"the horizon is not 1 to {HORIZON_LINES} rows")
    for number, row in enumerate(rows, 1):
        if len(row) != HORIZON_POINTS or set(row) - {"#", "-"}:
            raise ValueError(f"row {number} of the horizon is not {HORIZON_POINTS} of # and -")
    columns = ["".join(column).lstrip("-") for column in zip(*rows, strict=True)]
    for number, column in enumerate(columns, 1):
        if set(column) != {"#"}:
            raise ValueError(f"column {number} of the horizon is not solid down to the last row")
    return tuple(map(len, columns))
