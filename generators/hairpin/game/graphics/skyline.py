"""The `scenery` of an old `pictures.toml`: pictures on the skyline, which become the horizon."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from hairpin.game.graphics.files import art_text
from hairpin.game.graphics.pictures import parse_rows
from hairpin.game.track_layout import HORIZON_POINTS

HORIZON_LINES = 16
_POINT_PIXELS = 2


class Skyline(NamedTuple):
    heights: tuple[int, ...] | None
    """In lines, for each point of the horizon. None if no picture stands on it."""
    floating: list[str]
    """The pictures that are lifted off the ground, which a silhouette cannot hold."""


def read_skyline(overrides: Path | None) -> Skyline:
    """Stand each picture's outline at its bearing. The horizon repeats every quarter of a turn."""
    with art_text("pictures.toml", overrides) as text:
        document = tomllib.loads(text)
        items = document.get("scenery", ())
        standing = [item for item in items if not item["lift"]]
        heights = [1] * HORIZON_POINTS
        for item in standing:
            columns = list(zip(*parse_rows(document["fixed"][item["picture"]]), strict=True))
            middle = item["bearing"] / 90 * HORIZON_POINTS * _POINT_PIXELS
            for pixel, column in enumerate(columns, round(middle - len(columns) / 2)):
                point = pixel // _POINT_PIXELS % HORIZON_POINTS
                height = 1 + len("".join(column).lstrip("-"))
                heights[point] = max(heights[point], min(height, HORIZON_LINES))
        floating = sorted({item["picture"] for item in items if item["lift"]})
        return Skyline(tuple(heights) if standing else None, floating)
