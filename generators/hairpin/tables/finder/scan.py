"""The ways to read a file as a series of numbers, and where such a series is smooth."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MIN_ENTRIES = 32

_WINDOW = 12  # Second differences in each sliding fit
_ROUGHNESS = {256: 1.3, 65536: 8.0}  # Rounding alone gives 0.7
_SMOOTHEST = 2.0  # Somewhere, even a steep 16-bit table is this smooth
_PAIRING_ORDER = 6  # Differences of this order leave little of a curve but its rounding
_PAIRING_ENTRIES = 512
_PAIRING_TRIES = 3


@dataclass(frozen=True)
class Series:
    """A file read one way. Entry `i` has its low byte at `low + stride * i`."""

    layout: str
    values: Floats
    low: int = 0
    high: int | None = None
    stride: int = 1

    @property
    def modulus(self) -> int:
        return 256 if self.high is None else 65536

    def offsets(self, entries: range) -> NDArray[np.intp]:
        """Where in the file these entries' bytes are."""
        steps = self.stride * np.arange(entries.start, entries.stop)
        return np.concatenate([at + steps for at in (self.low, self.high) if at is not None])

    def wrapped(self, differences: Floats) -> Floats:
        """Differences taken the short way round, so that signed and unsigned are alike."""
        return differences - self.modulus * np.round(differences / self.modulus)

    def unwrapped(self, entries: range) -> Floats:
        """These entries as one unbroken curve."""
        values = self.values[entries.start : entries.stop]
        return np.cumsum(np.concatenate([values[:1], self.wrapped(np.diff(values))]))


def as_words(data: Floats) -> list[Series]:
    """Little-endian words, from even and from odd offsets."""
    words = data[:-1] + 256 * data[1:]
    return [Series("words", words[first::2], first, first + 1, 2) for first in (0, 1)]


def smooth_runs(series: Series, within: range | None = None) -> list[range]:
    """The longest runs in which a sliding least-squares fit leaves only rounding.

    The fit is of the second difference to a straight line in the value. That is exact for
    squares, exponentials and sines of any frequency, and close for the rest.
    """
    within = within or range(len(series.values))
    values = series.unwrapped(within)
    if len(values) < _WINDOW + 2:
        return []
    x, y = (
        np.lib.stride_tricks.sliding_window_view(each, _WINDOW)
        for each in (values[1:-1], np.diff(values, 2))
    )
    x, y = x - x.mean(axis=1, keepdims=True), y - y.mean(axis=1, keepdims=True)
    xx, xy, yy = (np.einsum("ij,ij->i", a, b) for a, b in ((x, x), (x, y), (y, y)))
    roughness = np.sqrt(np.maximum(yy - xy**2 / np.maximum(xx, 1e-9), 0) / _WINDOW)
    is_smooth = roughness < _ROUGHNESS[series.modulus]
    edges = np.flatnonzero(np.diff(is_smooth, prepend=False, append=False)).reshape(-1, 2)
    runs = (
        within[start : stop + _WINDOW + 1]
        for start, stop in edges.tolist()
        if roughness[start:stop].min() < _SMOOTHEST
    )
    return sorted(runs, key=len, reverse=True)


def without_padding(series: Series, run: range, keep: int = 1) -> range:
    """A run less the constant stretches at its ends, but for `keep` entries of each."""
    changes = np.flatnonzero(np.diff(series.values[run.start : run.stop]))
    if not len(changes):
        return range(0)
    return run[max(int(changes[0]) + 1 - keep, 0) : int(changes[-1]) + 1 + keep]


class Halves:
    """Finds the other half of a split table, anywhere in a file, whatever the formula.

    If the high bytes are a curve, the right low bytes cancel the steps that rounding left in it.
    If they hardly change, the low bytes are a curve, and the high bytes step where that wraps.
    """

    def __init__(self, as_bytes: Series) -> None:
        self._bytes = as_bytes
        self._steps = _step_bytes(as_bytes.values)
        self._rough = np.diff(as_bytes.values, _PAIRING_ORDER)
        self._energy = np.concatenate([[0], np.cumsum(self._rough**2)])

    def joined(self, run: range) -> Iterator[tuple[Series, range]]:
        """Each likely way to read the file with `run` as one half, and where `run` is in it."""
        inner = run[3:-3] if len(run) >= MIN_ENTRIES else run  # Its neighbours may run on smoothly
        if not self._bytes.wrapped(np.diff(self._bytes.values[inner.start : inner.stop], 2)).any():
            return  # A straight line
        end = min(max(len(inner) // 3, 14), _PAIRING_ENTRIES)
        samples = dict.fromkeys([inner[:_PAIRING_ENTRIES], inner[:end], inner[-end:]])
        wraps = np.flatnonzero(np.diff(self._bytes.unwrapped(inner) // 256))[:_PAIRING_TRIES]
        around = [inner, *(inner[max(at - 14, 0) : at + 16] for at in wraps.tolist())]
        for gap in dict.fromkeys(gap for sample in around for gap in self._gaps_to_high(sample)):
            yield self.as_split(gap, run, max(-gap, 0))
        for gap in dict.fromkeys(gap for sample in samples for gap in self._gaps_to_low(sample)):
            yield self.as_split(gap, run, max(gap, 0))

    def as_split(self, gap: int, run: range, origin: int) -> tuple[Series, range]:
        """The file with high bytes `gap` after low ones, and `run` counted from `origin`."""
        data = self._bytes.values
        low, high, count = max(-gap, 0), max(gap, 0), len(data) - abs(gap)
        values = data[low : low + count] + 256 * data[high : high + count]
        within = range(count)[max(run.start - origin, 0) : max(run.stop - origin, 0)]
        return Series("split", values, low, high), within

    def _gaps_to_high(self, sample: range) -> list[int]:
        """How far after these low bytes the high ones may be, the nearest first."""
        wraps = _step_bytes(self._bytes.unwrapped(sample) // 256)
        if not any(wraps):
            return []
        places = re.finditer(b"(?=%s)" % re.escape(wraps), self._steps)
        gaps = (place.start() - sample.start for place in places)
        return sorted((gap for gap in gaps if abs(gap) >= MIN_ENTRIES), key=abs)[:_PAIRING_TRIES]

    def _gaps_to_low(self, sample: range) -> list[int]:
        """How far before these high bytes the low ones may be: the best first, then the nearest."""
        high = 256 * np.diff(self._bytes.unwrapped(sample), _PAIRING_ORDER)
        if np.count_nonzero(high) <= _PAIRING_ORDER:  # Too many things would cancel one step
            return []
        energy = self._energy[len(high) :] - self._energy[: -len(high)]
        left = 1 + (2 * np.correlate(self._rough, high) + energy) / (high @ high)
        gaps = sample.start - np.flatnonzero(left < 0.25)
        gaps = gaps[np.abs(gaps) >= MIN_ENTRIES]
        order = np.lexsort((gaps < 0, np.abs(gaps), np.round(left[sample.start - gaps] * 50)))
        return [int(gap) for gap in gaps[order[:_PAIRING_TRIES]]]


def _step_bytes(values: Floats) -> bytes:
    return (np.diff(values) % 256).astype(np.uint8).tobytes()
