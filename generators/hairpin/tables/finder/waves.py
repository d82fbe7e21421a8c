"""Trying the plainest formula for a wave: a round period, starting on a whole entry.

A fit can be pulled aside by its neighbours, and by rounding towards zero, which leans one way in
each half of a wave. It may also have seen only one half, or only the low bytes. So whatever it
found, these constants are tried against the bytes themselves, in each way that they may be stored.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hairpin.tables.finder.constants import simplest
from hairpin.tables.finder.curves import OFFSET, SCALE, SHAPES, SHIFT, STEP, Curve, Followed
from hairpin.tables.finder.extent import read_exactly
from hairpin.tables.finder.naming import Named
from hairpin.tables.finder.scan import Floats, Halves, Series

_SLACK = 0.015  # How far a fitted step may be from the true one, as a share of it
_SPANS = {"nearest": -0.5, "floor": 0.0, "ceiling": -1.0}
"""An entry stands for the values from this far above it, to one more."""


def plain_wave(series: Series, named: Named, halves: Halves) -> tuple[Series, Named] | None:
    """A plain formula that explains more than `named`, or explains as much with fewer misses."""
    if named.curve.family not in ("sin", "cos"):
        return None
    old = named.reading
    first = series.low + series.stride * old.entries.start
    best, most = None, (old.saving - named.loss + named.cost, series.layout != "bytes")
    is_loose = bool({STEP, SHIFT} & {*named.curve.free})
    for curve, rounding in _plain_curves(named):
        for way in _ways_to_read(series, halves, round(360 / abs(curve.constants[STEP]))):
            start = (first - way.low) // way.stride
            entries = range(len(way.values))[max(start, 0) : start + len(old.entries)]
            found = Followed(curve, start - old.first_x, entries, len(entries))
            for signed in (False, True) if len(entries) == len(old.entries) else ():
                reading = read_exactly(way, found, rounding, signed=signed)
                if reading is None or reading.near_misses:
                    continue
                is_wide = way.layout != "bytes" and np.ptp(reading.stored // 256) > 0
                plain = Named(curve, reading, named.cost)
                worth = (reading.saving - plain.loss + plain.cost, bool(is_wide))
                if (is_wide or way.layout == "bytes") and (
                    worth > most or (is_loose and best is None and worth >= most)
                ):
                    best, most = (way, plain), worth
    return best


def _ways_to_read(series: Series, halves: Halves, period: int) -> Iterator[Series]:
    """As it was found, and as the low half of a split table whose high half lies next to it."""
    yield series
    if series.layout == "bytes":
        for gap in dict.fromkeys((period, 256, -period, -256)):
            if abs(gap) < len(series.values):
                yield halves.as_split(gap, range(0), 0)[0]


def _plain_curves(named: Named) -> Iterator[tuple[Curve, str]]:
    """Each rounding for which some scale gives every entry, with the simplest such scale."""
    _, offset, step, shift = named.curve.constants
    family, reading = named.curve.family, named.reading
    x, y = reading.first_x + np.arange(len(reading.stored), dtype=float), reading.stored
    if reading.stored.max() < 256 and abs(offset - 256) < 2:  # The low bytes of a negative half
        y, offset = y - 256, offset - 256
    for plain_step in _round_steps(step):
        curve = Curve(family, np.array([1, 0, plain_step, round(shift)]), (), x, y)
        wave = SHAPES[family].function(plain_step * (x + round(shift)))
        for middle in dict.fromkeys((math.floor(offset + 0.25), math.ceil(offset - 0.25))):
            bounds = {rounding: y + span for rounding, span in _SPANS.items()}
            if middle == 0:
                bounds = {"truncate": y - (wave * (y @ wave) < 0), **bounds}
            for rounding, least in bounds.items():
                if (scale := _simplest_scale(wave, least - middle)) is not None:
                    plain = curve.having(SCALE, scale).having(OFFSET, middle)
                    yield replace(plain, y=plain.at(x)), rounding


def _round_steps(step: float) -> list[float]:
    """Whole waves in 256 entries, a wave in a power of two, or whole degrees."""
    size = abs(step)
    steps = (
        round(size * 256 / 360) * 360 / 256,
        360 / 2 ** round(math.log2(360 / size)),
        round(size),
    )
    return [math.copysign(s, step) for s in dict.fromkeys(steps) if abs(s - size) <= _SLACK * size]


def _simplest_scale(wave: Floats, least: Floats) -> float | None:
    """The simplest number that takes each point of a wave to within 1 above its `least`."""
    telling = np.abs(wave) > 1e-6
    ends = np.array([least, least + 1])[:, telling] / wave[telling]
    low, high = ends.min(axis=0).max(), ends.max(axis=0).min()
    if not low <= high:
        return None
    middle, reach = (low + high) / 2, (high - low) / 2 + 1e-9
    decimals = (round(middle, digits) for digits in range(9))
    shortest = next((each for each in decimals if abs(each - middle) <= reach), middle)
    return float(next(iter(simplest(middle, reach, 1)), shortest))
