"""Where a table with a known formula begins and ends."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hairpin.tables.finder.curves import SHIFT, Followed
from hairpin.tables.finder.scan import MIN_ENTRIES, Floats, Series
from hairpin.tables.table import MAX_SIZE

HIT = 4.0
"""The bits saved by each entry that a formula gets right."""

_NEAR_MISS, _MISS = -1.0, -5.0
_NO_EVIDENCE = -0.001
_AT_ORIGIN = 4.2
_ROUNDINGS: dict[str, Callable[[Floats], Floats]] = {
    "nearest": lambda values: np.floor(values + 0.5),
    "floor": np.floor,
    "ceiling": np.ceil,
    "truncate": np.trunc,
}


class Reading(NamedTuple):
    """Entries of a series as a table."""

    entries: range
    first_x: int
    """Where the first entry is on the curve."""
    stored: Floats
    rounding: str
    signed: bool
    saving: float
    near_misses: int
    """How many entries are out by one."""
    ties: int
    """How many more are out by one only because they fell on a tie."""


def read_exactly(series: Series, found: Followed, rounding: str, *, signed: bool) -> Reading | None:
    """The stretch that the formula explains best.

    Where the bytes cannot tell, as when padding runs into a table's own zeros, a round length
    and a start at the formula's own origin are preferred.
    """
    margin = max(len(found.entries), 256)
    near = range(len(series.values))[
        max(found.entries.start - margin, 0) : found.entries.stop + margin
    ]
    least = -series.modulus // 2 if signed else 0
    greatest = least + series.modulus - 1
    stored = (series.values[near.start : near.stop] - least) % series.modulus + least
    x = np.arange(near.start - found.base, near.stop - found.base, dtype=float)
    exact = found.curve.at(x)
    rounded = _ROUNDINGS[rounding](np.round(exact, 9))
    # At a tie, the table's own floating point may have gone either way.
    either = [np.clip(_ROUNDINGS[rounding](exact + tie), least, greatest) for tie in (-1e-8, 1e-8)]
    is_hit = (stored == either[0]) | (stored == either[1])
    is_clamped = (rounded < least) | (rounded > greatest + 1)

    gains = np.where(np.abs(stored - rounded) == 1, _NEAR_MISS, _MISS)
    gains[(rounded == greatest + 1) & (stored == least)] = HIT / 2  # It overflowed at the peak
    gains[is_hit] = HIT
    gains[is_hit & (is_clamped | _is_padding(stored, is_hit))] = _NO_EVIDENCE
    is_origin = (x == -found.curve.constants[SHIFT]) & (found.curve.family != "exp2")
    has_no_value = is_origin & ~np.isfinite(rounded)
    gains[has_no_value] = -4.5
    is_filler = np.isin(stored, (0, least, greatest))
    gains[has_no_value & is_filler] = -0.5
    gains[has_no_value & is_filler & (stored == np.roll(stored, 1))] = -2.8

    totals = np.concatenate([[0], np.cumsum(gains)])
    middle = (found.entries.start + found.entries.stop) // 2 - near.start
    opening = (np.append(is_origin, False) * _AT_ORIGIN - totals)[: middle + 1]
    starts = np.flatnonzero(opening > opening.max() - 7)
    stops = middle + np.flatnonzero(totals[middle:] > totals[middle:].max() - 7)
    starts = starts[np.argsort(-opening[starts], kind="stable")[:64]]
    is_split = series.layout == "split" and series.high is not None
    longest = min(abs((series.high or 0) - series.low) if is_split else MAX_SIZE, MAX_SIZE)
    # The formula may run on into a neighbour, but low bytes cannot run into their own high ones.
    starts = np.append(starts, np.flatnonzero(is_origin[: middle + 1]))
    stops = np.union1d(stops, (starts + longest)[starts + longest <= stops.max()])
    lengths = stops - starts[:, None]
    savings = opening[starts, None] + totals[stops] + _roundness(lengths)
    savings[(lengths < MIN_ENTRIES) | (lengths > longest)] = -np.inf
    row, column = np.unravel_index(savings.argmax(), savings.shape)
    if savings[row, column] == -np.inf:
        return None
    start, stop = int(starts[row]), int(stops[column])
    saving = float(savings[row, column])
    return Reading(
        near[start:stop],
        int(x[start]),
        stored[start:stop],
        rounding,
        signed,
        saving,
        int(np.sum(gains[start:stop] == _NEAR_MISS)),
        int(np.sum((is_hit & (stored != np.clip(rounded, least, greatest)))[start:stop])),
    )


def _is_padding(stored: Floats, is_hit: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Runs of one value that go on beyond what the formula explains."""
    runs = np.cumsum(np.diff(stored, prepend=np.nan) != 0)
    lengths = np.bincount(runs)
    is_padding: NDArray[np.bool_] = (np.bincount(runs, ~is_hit) > 1) | (lengths > 48)
    return is_padding.take(runs)


def _roundness(lengths: NDArray[np.intp]) -> Floats:
    def is_power_of_two(numbers: NDArray[np.intp]) -> NDArray[np.bool_]:
        return np.asarray(numbers & (numbers - 1) == 0)

    return np.select(
        [
            is_power_of_two(lengths) & (lengths >= 128),
            is_power_of_two(lengths),
            is_power_of_two(lengths - 1),
            (lengths % 16 == 0) | (lengths % 10 == 0),
        ],
        [5.5, 4.5, 2.0, 1.5],
    )
