"""Laying one lap over another of the same circuit, whatever their origins, bearings and scales."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from hairpin.track.importing.fit.polyline import (
    Complexes,
    Floats,
    Indices,
    as_complex,
    loop_length,
    resample_loop,
)
from hairpin.track.importing.matching import as_posed_rows, ways_round

_SAMPLES = 512
_REFINEMENTS = 6
_AS_GOOD = (1.5, 3.0)
"""An overlay is as good as the best if its error is at most this many times that, plus metres."""
_UPRIGHT = np.radians(20)


class Overlay(NamedTuple):
    """How another lap lies on ours."""

    rows: Indices
    """For each of our points, the other's nearest."""
    apart: Floats
    """And the metres between the two."""
    scale: float
    """What the other was multiplied by."""
    is_ambiguous: bool
    """Whether the lap is so symmetrical that another way round would have done as well."""


class _Guess(NamedTuple):
    error: float
    is_mirrored: bool
    is_reversed: bool
    factor: complex
    """The turn and the scale, as one product."""


def overlay(ours: Floats, other: Floats) -> Overlay:
    """Match two laps of evenly spaced points. Among equally good ways, north stays up."""
    guesses = list(_guesses(ours, other))
    best = min(guess.error for guess in guesses)
    good = [guess for guess in guesses if guess.error <= _AS_GOOD[0] * best + _AS_GOOD[1]]
    upright = [g for g in good if not g.is_mirrored and abs(np.angle(g.factor)) < _UPRIGHT]
    guess = min(upright or good, key=lambda guess: (guess.is_mirrored, guess.error))
    targets, order = as_complex(ours), np.arange(len(other))[:: -1 if guess.is_reversed else 1]
    places = as_complex(other)[order]
    places = places.conj() if guess.is_mirrored else places
    places, scale = (places - places.mean()) * guess.factor + targets.mean(), abs(guess.factor)
    for _ in range(_REFINEMENTS):
        matched = places[_nearest(places, targets)]
        spread = matched - matched.mean()
        factor = np.vdot(spread, targets - targets.mean()) / np.vdot(spread, spread)
        places, scale = (places - matched.mean()) * factor + targets.mean(), scale * abs(factor)
    rows = _nearest(places, targets)
    apart = np.abs(places[rows] - targets)
    return Overlay(order[rows], apart, float(scale), len(good) > 1 and not upright)


def _guesses(ours: Floats, other: Floats) -> Iterator[_Guess]:
    """Each peak of the two laps' correlation, which tries every starting point at once."""
    target, source = _outline(ours), _outline(other)
    for is_mirrored in (False, True):
        for is_reversed in (False, True):
            places = (source.conj() if is_mirrored else source)[:: -1 if is_reversed else 1]
            sums = np.fft.ifft(np.fft.fft(target) * np.fft.fft(places).conj())
            size, power = np.abs(sums), np.vdot(places, places).real
            errors = np.maximum(0, np.vdot(target, target).real - size**2 / power) / _SAMPLES
            for peak in np.flatnonzero((size >= np.roll(size, 1)) & (size >= np.roll(size, -1))):
                yield _Guess(errors[peak] ** 0.5, is_mirrored, is_reversed, sums[peak] / power)


def _outline(lap: Floats) -> Complexes:
    places = as_complex(resample_loop(lap[:, :2], loop_length(lap) / _SAMPLES))
    return np.asarray(places - places.mean())


def _nearest(places: Complexes, targets: Complexes) -> Indices:
    tree = KDTree(as_posed_rows(places, 2 * ways_round(places)))
    return np.asarray(tree.query(as_posed_rows(targets, 2 * ways_round(targets)))[1])
