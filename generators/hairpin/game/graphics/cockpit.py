"""The `[cockpit]` table of `dashboard.toml`: where its moving parts go, as the race needs them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hairpin.game.graphics.pixels import BACKDROP, BLACK, COLUMNS, RED, WHITE, Picture, pack_pixels

WHEEL_STEPS = 9
"""The marker's positions. It covers two neighbouring places on the rim, each a cell wide."""
_RIM_CELLS = range((COLUMNS - WHEEL_STEPS) // 2, (COLUMNS + WHEEL_STEPS) // 2 + 1)
_MARKER_LINES, _BAR_LINES, _ARC_LINES = 4, 4, 3
_TREAD_CELLS, _MIRROR_CELLS, _MAP_CELLS = 3, 6, 5
_MOST_LIGHTS = 20

_PLAIN: Mapping[str, Any] = {"revs": {"row": 1, "cell": 10, "cells": 20}, "map": 18}
"""For a file with no such table. With no wheel, the marker slides along lines 5 and 6."""


class Patch(NamedTuple):
    """Bits that the race flips in a few lines of one cell."""

    offset: int
    """Of the top line, in the dashboard's memory."""
    bits: int


class Cockpit(NamedTuple):
    constants: dict[str, int]
    patches: list[Patch]
    """The rev counter's lights, and then the places on the rim, each from left to right."""
    tyre: list[int]
    """The byte that the tread rolls over, in each of four lines."""


def make_cockpit(table: Mapping[str, Any] | None, picture: Picture) -> Cockpit:
    table = table or _PLAIN
    revs, mirrors = table["revs"], table.get("mirrors", {"row": 1, "cell": 1})
    lights = _lights(_arc(revs) if "tops" in revs else _bar(revs))
    if "wheel" in table:
        rim = [_rim_place(table["wheel"], picture, cell) for cell in _RIM_CELLS]
    else:
        rim = [_patch(range(4 * cell, 4 * cell + 4), 5, WHITE) for cell in _RIM_CELLS]
    has_treads = "treads" in table
    tread = _within(table, "treads", 0, COLUMNS // 2 - _TREAD_CELLS) if has_treads else 0
    tyre = [pack_pixels(row[4 * tread : 4 * tread + 4]) for row in picture[4:8]]
    constants = {
        "REV_LIGHTS": len(lights),
        "LIGHT_LINES": _ARC_LINES if "tops" in revs else _BAR_LINES,
        "WHEEL_STEPS": WHEEL_STEPS,
        "MARKER_LINES": _MARKER_LINES if "wheel" in table else 2,
        "MAP_CELL": _within(table, "map", 0, COLUMNS - _MAP_CELLS),
        "TREAD_CELL": tread,
        "TREAD_INK": pack_pixels([BLACK if any(tyre) else WHITE] * 4),
        "TREAD_CELLS": has_treads * _TREAD_CELLS,
        "MIRROR_ROW": _within(mirrors, "row", 0, 5),
        "MIRROR_CELL": _within(mirrors, "cell", 0, COLUMNS // 2 - _MIRROR_CELLS),
        "MIRROR_CELLS": _MIRROR_CELLS,
    }
    return Cockpit(constants, lights + rim, tyre)


def _bar(revs: Mapping[str, Any]) -> list[tuple[range, int]]:
    """The pixels and the top line of each light of a straight counter: two to a cell, if short."""
    cells = _within(revs, "cells", 2, 32)
    left, top = 4 * _within(revs, "cell", 0, COLUMNS - cells), 8 * _within(revs, "row", 0, 5) + 2
    step, width = (2, 2) if 2 * cells <= _MOST_LIGHTS else (4, 3)
    return [(range(x, x + width), top) for x in range(left, left + 4 * cells, step)]


def _arc(revs: Mapping[str, Any]) -> list[tuple[range, int]]:
    """The same for a curved one, whose lights are two pixels wide."""
    tops = revs["tops"]
    if not 2 <= len(tops) <= _MOST_LIGHTS:
        raise ValueError(f"`tops` does not have from 2 to {_MOST_LIGHTS} lines")
    for top in tops:
        if type(top) is not int or top not in range(48) or top % 8 > 8 - _ARC_LINES:
            raise ValueError(f"a light from line {top} would not lie within one row of cells")
    left = 4 * _within(revs, "cell", 0, COLUMNS - (len(tops) + 1) // 2)
    return [(range(left + 2 * i, left + 2 * i + 2), top) for i, top in enumerate(tops)]


def _lights(places: Sequence[tuple[range, int]]) -> list[Patch]:
    first_red = len(places) * 4 // 5
    return [_patch(*place, BACKDROP if i < first_red else RED) for i, place in enumerate(places)]


def _rim_place(wheel: Mapping[str, Any], picture: Picture, cell: int) -> Patch:
    """Turn red as many of the cell's columns of white as possible, close to the rim's middle."""
    hub, across, up = (_within(wheel, key, 1, 200) for key in ("hub", "across", "up"))
    sine = min(abs(4 * cell + 2 - 2 * COLUMNS) / across, 1)
    ideal = hub - up * math.sqrt(1 - sine * sine) - _MARKER_LINES / 2

    def white(top: int) -> list[int]:
        lines = picture[top : top + _MARKER_LINES]
        return [x for x in range(4 * cell, 4 * cell + 4) if all(row[x] == WHITE for row in lines)]

    tops = [y for y in range(len(picture)) if y % 8 <= 8 - _MARKER_LINES and abs(y - ideal) <= 6]
    top = max(tops, key=lambda y: (len(white(y)), -abs(y - ideal)), default=0)
    if not white(top) and sine < 0.5:  # A small wheel may end before the marker's travel does
        raise ValueError(f"the wheel has no white rim near pixel {4 * cell} of line {ideal:.0f}")
    return _patch(white(top), top, RED ^ WHITE) if white(top) else Patch(0, 0)


def _patch(pixels: Sequence[int], top: int, flip: int) -> Patch:
    cell = pixels[0] // 4
    bits = pack_pixels([flip * (x in pixels) for x in range(4 * cell, 4 * cell + 4)])
    return Patch(8 * (top // 8 * COLUMNS + cell) + top % 8, bits)


def _within(table: Mapping[str, Any], key: str, least: int, most: int) -> int:
    if type(table[key]) is not int or not least <= table[key] <= most:
        raise ValueError(f"`{key}` is not a whole number from {least} to {most}")
    return int(table[key])
