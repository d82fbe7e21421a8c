"""The `[cockpit]` table of `dashboard.toml`: where the wheel's grips and the tyres' treads go."""

import math
from collections.abc import Mapping
from typing import Any

from hairpin.game.graphics.pixels import COLUMNS, RED, WHITE, Picture, pack_pixels

GRIP_PIXELS, GRIP_LINES = 2, 4
WHEEL_STEPS, GRIP_SPACING = 11, 7
"""The wheel's positions, and the places on the rim from one grip to the next."""
_PLACES = WHEEL_STEPS + 2 * GRIP_SPACING
_PLACE_DEGREES = 6.5
_TREAD_CELLS = 3

WITHOUT_COCKPIT = {"HAS_COCKPIT": 0, "REV_CELL": COLUMNS + 10, "REV_LIGHTS": 20, "MAP_CELL": 18}


def cockpit_constants(cockpit: Mapping[str, Any]) -> dict[str, int]:
    revs = cockpit["revs"]
    cells = _within(revs, "cells", 2, 32)
    return {
        "HAS_COCKPIT": 1,
        "REV_CELL": COLUMNS * _within(revs, "row", 0, 5)
        + _within(revs, "cell", 0, COLUMNS - cells),
        "REV_LIGHTS": 2 * cells,
        "MAP_CELL": _within(cockpit, "map", 0, COLUMNS - 5),
        "TREAD_CELL": _within(cockpit, "treads", 0, COLUMNS // 2 - _TREAD_CELLS),
        "TREAD_CELLS": _TREAD_CELLS,
        "GRIP_LINES": GRIP_LINES,
        "GRIP_SPACING": GRIP_SPACING,
        "WHEEL_STEPS": WHEEL_STEPS,
    }


def rim_places(cockpit: Mapping[str, Any], picture: Picture) -> list[tuple[int, int]]:
    """From left to right, the offset in the screen and the bits of a grip at each place."""
    wheel = cockpit["wheel"]
    hub, across, up = (_within(wheel, key, 1, 200) for key in ("hub", "across", "up"))
    # A grip needs white all over, and lies within one cell.
    fits = [
        (x, y)
        for y in range(len(picture))
        for x in range(len(picture[0]))
        if x % 4 <= 4 - GRIP_PIXELS
        and y % 8 <= 8 - GRIP_LINES
        and all({*row[x : x + GRIP_PIXELS]} == {WHITE} for row in picture[y : y + GRIP_LINES])
    ]
    places = []
    for place in range(_PLACES):
        angle = math.radians(_PLACE_DEGREES * (place - _PLACES // 2))
        left = 2 * COLUMNS + across * math.sin(angle) - GRIP_PIXELS / 2
        top = hub - up * math.cos(angle) - GRIP_LINES / 2
        distance, x, y = min(
            ((math.hypot(2 * (x - left), y - top), x, y) for x, y in fits), default=(math.inf, 0, 0)
        )
        if distance > 6:
            raise ValueError(f"the wheel has no white rim near pixel {left:.0f} of line {top:.0f}")
        bits = [(RED ^ WHITE) * (0 <= pixel - x % 4 < GRIP_PIXELS) for pixel in range(4)]
        places.append((8 * (y // 8 * COLUMNS + x // 4) + y % 8, pack_pixels(bits)))
    return places


def _within(table: Mapping[str, Any], key: str, least: int, most: int) -> int:
    if type(table[key]) is not int or not least <= table[key] <= most:
        raise ValueError(f"`{key}` is not a whole number from {least} to {most}")
    return int(table[key])
