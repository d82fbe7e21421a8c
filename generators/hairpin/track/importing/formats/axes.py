"""Which way a simulator's axes point, from a table's headings or from how its car corners.

Where y is up, z is north in some simulators and south in others. The wrong guess is a mirror image.
"""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from hairpin.track.importing.fit.polyline import Floats
from hairpin.track.importing.formats.columns import words_of

_CLEAR = 0.5
"""The correlation with the line's bends that a column needs before it is believed."""
_BEND_METRES = 12.0
_Z_SOUTH = (["chassis", "world", "pos"],)
"""How the position's headings begin in exports from Assetto Corsa."""
_STEERING = {"steer", "steering", "steerangle"}
_CORNERING = {"lat", "lateral", "yaw", "sway", "cornering", "curvature"}
_NOT_THE_WHEEL = {"torque", "force", "ratio", "rate", "velocity", "speed", "lock", "max", "ffb"}
_OUTSIDE_HAS_MORE = {"load", "speed", "rps"}
"""In a bend, the outer wheels carry more weight and go further."""
_SIGN = re.compile(r"(\+|positive|\bpos\b)\W{0,3}(?:is |to the )?(left|right)", re.IGNORECASE)
_SIGN_AFTER = re.compile(r"(left|right)\W{0,2}(?:is )?(\+|positive|\bpos\b)", re.IGNORECASE)
_SIDES = {"left": 1, "fl": 1, "lf": 1, "rl": 1, "lr": 1, "right": -1, "fr": -1, "rf": -1, "rr": -1}


def is_telling(heading: str) -> bool:
    """Whether a column with this heading may show which way the car is turning."""
    words = set(words_of(heading))
    return bool(
        words & (_STEERING | _CORNERING) or (words & _SIDES.keys() and words & _OUTSIDE_HAS_MORE)
    )


def find_mirroring(
    plan: tuple[Floats, Floats], heading: str, others: dict[str, Floats], is_y_up: bool
) -> tuple[bool | None, str]:
    """Whether the second axis points south, or None if that is not known, and the evidence.

    `heading` is that axis's, and `others` are the telling columns.
    """
    words = words_of(heading)
    if "south" in words or "north" in words or "northing" in words:
        return "south" in words, "its heading"
    correlation = _against_bends(*plan)
    for name, leftwards in _sure_columns(others):
        if abs(found := correlation(leftwards)) > _CLEAR:
            return found < 0, name
    if not is_y_up or words == ["z", "m"]:  # As `track export` writes it
        return False, ""
    verdicts = {True: "its headings, which are Assetto Corsa's"} if words[:3] in _Z_SOUTH else {}
    for name, values in others.items():
        own = set(words_of(name))
        if (
            own & _STEERING
            and not own & _NOT_THE_WHEEL
            and abs(found := correlation(values)) > _CLEAR
        ):
            verdicts.setdefault(found > 0, f"`{name}`, if that is positive to the right")
    return next(iter(verdicts.items())) if len(verdicts) == 1 else (None, "")


def sides_swapped(left: dict[str, Floats], right: dict[str, Floats]) -> bool:
    """Whether a road's left edge would be on its right, if its second axis pointed north."""
    one, other = (edge["x"] + 1j * edge["y"] for edge in (left, right))
    return bool(np.nanmedian((np.diff(one).conj() * (one - other)[1:]).imag) < 0)


def _sure_columns(columns: dict[str, Floats]) -> Iterator[tuple[str, Floats]]:
    """Values that are positive in a left-hand bend whatever the simulator, and their source."""
    pairs: dict[Sequence[str], dict[int, str]] = {}
    for name, values in columns.items():
        words = words_of(name)
        sides = [_SIDES[word] for word in words if word in _SIDES]
        said = [found[2] for found in _SIGN.finditer(name)][:1] or [
            found[1] for found in _SIGN_AFTER.finditer(name)
        ]
        if said:
            yield f"`{name}`", values * _SIDES[said[0].lower()]
        elif sides and _OUTSIDE_HAS_MORE.intersection(words):
            rest = tuple(word for word in words if word not in _SIDES)
            pairs.setdefault(rest, {}).setdefault(sides[0], name)
    for pair in pairs.values():
        if len(pair) == 2:
            left, right = pair[1], pair[-1]
            yield f"`{left}` and `{right}`", np.abs(columns[right]) - np.abs(columns[left])


def _against_bends(x: Floats, z: Floats) -> Callable[[Floats], float]:
    """Gives a column's correlation with the line's turning left, if z is north."""
    places = x + 1j * z
    rows = np.flatnonzero(np.isfinite(places))
    along = np.append(0, np.cumsum(np.abs(np.diff(places[rows]))))
    marks = np.linspace(0, along[-1], int(np.clip(along[-1] / _BEND_METRES, 200, 20_000)))
    steps = np.diff(np.interp(marks, along, places[rows]))
    bends = np.tanh(np.angle(steps[1:] * steps[:-1].conj()) * 10)  # A spin must not outweigh a lap

    def correlation(values: Floats) -> float:
        sampled = np.interp(marks[1:-1], along, np.nan_to_num(values[rows]))
        if not (np.ptp(sampled) > 0 and np.ptp(bends) > 0):
            return 0.0
        return float(np.corrcoef(bends, sampled)[0, 1])

    return correlation
