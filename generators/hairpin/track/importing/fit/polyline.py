"""Lines of points. A line is an array with a row for each point: x (east), z (north), extras."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Complexes = NDArray[np.complex128]
Indices = NDArray[np.intp]


def as_complex(points: Floats) -> Complexes:
    """Each point as x + zi, which makes rotations products."""
    return np.asarray(points[:, 0] + 1j * points[:, 1], dtype=np.complex128)


def as_rows(points: Complexes) -> Floats:
    """The inverse of `as_complex`."""
    return np.column_stack([points.real, points.imag])


def closed(points: Floats) -> Floats:
    """A loop with its first point repeated at the end."""
    return np.vstack([points, points[:1]])


def distances_along(points: Floats) -> Floats:
    """How far each point is from the first, along the line and in plan."""
    return np.concatenate([[0.0], np.cumsum(np.abs(np.diff(as_complex(points))))])


def loop_length(points: Floats) -> float:
    """The distance round a loop, back to its first point."""
    return float(distances_along(closed(points))[-1])


def points_at(points: Floats, distances: Floats) -> Floats:
    """Every column of a line, interpolated at distances along it."""
    along = distances_along(points)
    return np.column_stack([np.interp(distances, along, column) for column in points.T])


def stretch(points: Floats, start: float, end: float) -> Floats:
    """The part of a line between two distances along it."""
    along = distances_along(points)
    first, last = points_at(points, np.array([start, end]))
    return np.vstack([first, points[(along > start) & (along < end)], last])


def resample_loop(points: Floats, spacing: float) -> Floats:
    """Evenly spaced points round a loop, as near `spacing` apart as divides its length."""
    length = loop_length(points)
    count = max(8, round(length / spacing))
    return points_at(closed(points), np.arange(count) * (length / count))


def smooth_loop(values: Floats, spread: float) -> Floats:
    """Blur periodic rows with a Gaussian whose standard deviation is `spread` rows."""
    gain = np.exp(-2 * (np.pi * spread * np.fft.rfftfreq(len(values))) ** 2)
    return np.asarray(np.fft.irfft(np.fft.rfft(values.T) * gain, len(values)).T, dtype=np.float64)


def simplify_loop(points: Floats, tolerance: float) -> Floats:
    """Only the points needed to stay within `tolerance` of a loop (Douglas and Peucker)."""
    places = as_complex(closed(points))
    kept, spans = [0], [(0, len(points))]
    while spans:
        first, last = spans.pop()
        offsets, chord = places[first:last] - places[first], places[last] - places[first]
        along = np.clip((offsets / chord).real, 0, 1) if chord else 0
        errors = np.abs(offsets - along * chord)
        if errors.max() > tolerance:
            kept.append(first + int(errors.argmax()))
            spans += [(first, kept[-1]), (kept[-1], last)]
    return points[sorted(kept)]
