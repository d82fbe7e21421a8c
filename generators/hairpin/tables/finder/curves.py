"""Least-squares fits of `scale * f(step * (i + shift)) + offset`, followed along a file."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hairpin.tables.finder.scan import Floats, Series, without_padding

SCALE, OFFSET, STEP, SHIFT = range(4)

_TOLERANCE = 0.75, 1.05  # How far an entry may be from a close fit, and from a rough one
_WORST_RMS = 0.5  # Rounding alone gives 0.29
_MOST_POINTS = 160
_DAMPING = np.array([[1], [0.4], [0.1], [0.01]])
_LEAST_SIZES = np.array([1e-23, 1e3, 1e-23, 1])
_PADDING_KEPT = 4
_MISS = 3  # A curve is followed past a miss only if more than this many hits come after


def _singular_points(y: Floats) -> list[Floats]:
    """At many distances before the entries, and after them."""
    distances = np.geomspace(0.02, 40 * len(y), 28)
    before = [(1, distance) for distance in distances]
    return [np.array(before + [(-1, 1 - len(y) - distance) for distance in distances])]


def _vertices(y: Floats) -> list[Floats]:
    a, b, _ = np.polyfit(np.arange(len(y)), y, 2)
    return [np.array([(1, b / (2 * a) if a else 0)])]


def _waves(y: Floats) -> list[Floats]:
    count = len(y)
    spectrum = np.abs(np.fft.rfft(y - y.mean(), 8 * count))
    steps = [*np.geomspace(15, 540, 12) / count, 45 * max(int(spectrum.argmax()), 1) / count]
    return [np.array([(s, phase / s - count / 2) for s in steps for phase in range(5, 180, 15)])]


def _slopes(y: Floats) -> list[Floats]:
    """An arctangent's far tail mimics its middle, so the usual start has a group to itself."""
    count = len(y)
    shifts = count * np.array([-4, -2, -1.3, -1, -0.75, -0.5, -0.25, 0.3, 1, 3])
    anywhere = [(s / count, shift) for s in np.geomspace(0.15, 60, 9) for shift in shifts]
    return [np.array(anywhere), np.array([(s / count, 0) for s in np.geomspace(0.15, 60, 30)])]


def _rates(y: Floats) -> list[Floats]:
    rates = np.geomspace(0.05, 24, 16) / len(y)
    return [np.array([(rate, 0) for rate in (*rates, *-rates)])]


class Shape(NamedTuple):
    """How to fit one family."""

    function: Callable[[Floats], Floats]
    free: tuple[int, ...]
    """Which of STEP and SHIFT vary; in the rest, SCALE or OFFSET would do the same."""
    guesses: Callable[[Floats], list[Floats]]
    """Groups of steps and shifts. A fit starts from the best pair in each group."""


SHAPES = {
    "square": Shape(np.square, (SHIFT,), _vertices),
    "sin": Shape(lambda x: np.sin(np.radians(x)), (STEP, SHIFT), _waves),
    "cos": Shape(lambda x: np.cos(np.radians(x)), (STEP, SHIFT), _waves),
    "reciprocal": Shape(lambda x: 1 / np.where(x > 0, x, np.nan), (SHIFT,), _singular_points),
    "sqrt": Shape(np.sqrt, (SHIFT,), _singular_points),
    "log2": Shape(np.log2, (SHIFT,), _singular_points),
    "exp2": Shape(np.exp2, (STEP,), _rates),
    "atan": Shape(np.arctan, (STEP, SHIFT), _slopes),
}


@dataclass(frozen=True)
class Curve:
    """A family with its constants, and the points that it was fitted to."""

    family: str
    constants: Floats
    """Indexed by SCALE, OFFSET, STEP and SHIFT."""
    free: tuple[int, ...]
    x: Floats
    y: Floats

    def at(self, x: Floats) -> Floats:
        scale, offset, step, shift = self.constants
        values: Floats = scale * SHAPES[self.family].function(step * (x + shift)) + offset
        return values

    @property
    def errors(self) -> Floats:
        return self.y - self.at(self.x)

    @property
    def rms(self) -> float:
        errors = self.errors
        return float(np.fmin(np.sqrt(errors @ errors / len(errors)), np.inf))  # Never NaN

    @property
    def strays(self) -> int:
        """How many points are clearly further off than rounding would put them."""
        return int(np.sum(~(np.abs(self.errors) < 0.6)))

    @property
    def is_rough(self) -> bool:
        """Whether rounding alone cannot account for its errors."""
        return self.rms > 0.3 + 0.3 / math.sqrt(len(self.x))

    def having(self, which: int, value: float) -> "Curve":
        """The same with one constant changed."""
        constants = self.constants.copy()
        constants[which] = value
        return replace(self, constants=constants)

    def fixing(self, which: int, value: float) -> "Curve":
        """The same with one constant changed, and no longer free."""
        return replace(self.having(which, value), free=tuple(k for k in self.free if k != which))

    def thinned(self) -> "Curve":
        """With enough of its points for a fit. They are uneven, so that no wave can hide."""
        if len(self.x) <= _MOST_POINTS:
            return self
        spread = np.arange(_MOST_POINTS - 2) * 0.6180339887 % 1 * len(self.x)
        chosen = np.append(spread.astype(int), [1, len(self.x) - 1])
        return replace(self, x=self.x[chosen], y=self.y[chosen])

    def gradients(self) -> Floats:
        """How each point moves with each free constant, a column to a constant."""
        here = self.at(self.x)
        nudges = _nudges(self.constants)
        moved = [self.having(k, self.constants[k] + nudges[k]).at(self.x) for k in self.free]
        slopes: Floats = (np.array(moved) - here).T / nudges[list(self.free)]
        return _finite(slopes)

    def fitted(self, guesses: Floats | None = None) -> "Curve":
        """The best fit, by Gauss-Newton on the step and shift, with the rest solved outright."""
        few = self.thinned()
        trials = self.constants[None].repeat(1 if guesses is None else len(guesses), axis=0)
        if guesses is not None:
            trials[:, STEP:] = guesses
        varied = [k for k in self.free if k >= STEP]
        best, least = self.constants, np.inf
        for _ in range(25):
            errors = few._solve(trials)
            costs = np.fmin(np.einsum("ij,ij->i", errors, errors), np.inf)
            winner = int(costs.argmin())
            gain = least - costs[winner]
            if gain > 0:
                best, least = trials[winner], costs[winner]
            if not varied or not gain > 0.003 * least + 0.002:
                break
            nudges = _nudges(best)[varied]
            nudged = best[None].repeat(len(varied), axis=0)
            nudged[range(len(varied)), varied] += nudges
            slopes = _finite(errors[winner] - few._solve(nudged))
            trials = best[None].repeat(len(_DAMPING), axis=0)
            trials[:, varied] += _DAMPING * solve(slopes.T, errors[winner]) * nudges
        return replace(self, constants=best)

    def _solve(self, trials: Floats) -> Floats:
        """Fill in each trial's free scale and offset, and return its errors."""
        f = SHAPES[self.family].function(trials[:, STEP, None] * (self.x + trials[:, SHIFT, None]))
        if OFFSET in self.free:
            mean_f, mean_y = f.sum(axis=1) / len(self.x), self.y.sum() / len(self.x)
        else:
            mean_f, mean_y = np.zeros(len(f)), self.constants[OFFSET]
        f, y = f - mean_f[:, None], self.y - mean_y
        if SCALE in self.free:
            trials[:, SCALE] = f @ y / np.einsum("ij,ij->i", f, f)
        trials[:, OFFSET] = mean_y - trials[:, SCALE] * mean_f
        errors: Floats = y - trials[:, SCALE, None] * f
        return errors

    def tightest(self) -> "Curve":
        """The fit with the least worst error, approached by raising the power of the errors."""
        gradients, errors = self.gradients(), self.errors
        change = np.zeros(len(self.free))
        for power in np.geomspace(2, 40 * len(errors), 45):
            left = errors - gradients @ change
            weights = (np.abs(left) / max(np.abs(left).max(), 1e-12)) ** (power / 2 - 1)
            change += solve(gradients * weights[:, None], left * weights) / (power - 1)
        constants = self.constants.copy()
        constants[list(self.free)] += change
        return replace(self, constants=constants)


def _nudges(constants: Floats) -> Floats:
    sizes: Floats = np.abs(constants) + _LEAST_SIZES
    return 1e-7 * sizes


def _finite(values: Floats) -> Floats:
    """Several times as quick as `nan_to_num` on arrays this small."""
    return np.where(np.isfinite(values), values, 0)


def solve(columns: Floats, target: Floats) -> Floats:
    """Least squares, for columns of very different sizes."""
    sizes = np.abs(columns).max(axis=0) + 1e-300
    try:
        solution: Floats = np.linalg.lstsq(columns / sizes, target, rcond=1e-10)[0] / sizes
    except np.linalg.LinAlgError:
        return np.zeros(len(sizes))
    return solution


class Followed(NamedTuple):
    """A curve, whose `x` counts from `base`, and the entries of a series that lie along it."""

    curve: Curve
    base: int
    entries: range
    evidence: int
    """How many of them there are, not counting what may be padding at the ends."""


def within(found: Followed, entries: range) -> Followed | None:
    """The same fit, taken to be of exactly these entries; None if it covers too few of them."""
    curve, base = found.curve, found.base
    kept = (curve.x >= entries.start - base) & (curve.x < entries.stop - base)
    if kept.sum() < 0.8 * min(found.evidence, len(entries)) or found.evidence < len(entries) / 2:
        return None
    curve = replace(curve, x=curve.x[kept], y=curve.y[kept]).fitted()
    return Followed(curve, base, entries, min(found.evidence, len(entries)))


def follow_each(series: Series, core: range) -> Iterator[Followed]:
    """Each family that fits the core, as far as it goes."""
    y = series.unwrapped(core)
    x = np.arange(len(y), dtype=float)
    for family, shape in SHAPES.items():
        if family != "cos":  # It is a sine until its start is known
            curve = Curve(family, np.ones(4), (SCALE, OFFSET, *shape.free), x, y)
            curve = min(map(curve.fitted, shape.guesses(y)), key=lambda each: each.rms)
            errors = np.abs(curve.errors)
            near = errors < max(_TOLERANCE[1], 5 * np.median(errors))
            if 0.85 < near.mean() < 1:  # A small blemish does not end a smooth run
                curve = replace(curve, x=x[near], y=y[near]).fitted()
            if curve.rms < 1.3 * _WORST_RMS and (found := follow(series, curve, core)):
                yield found


def follow(series: Series, curve: Curve, core: range) -> Followed | None:
    """Extend a fit in both directions, fitting it again as it grows, and passing over misses."""
    entries, base = core, core.start
    for _ in range(24):
        margin = len(entries)
        near = range(len(series.values))[max(entries.start - margin, 0) : entries.stop + margin]
        x = np.arange(near.start - base, near.stop - base, dtype=float)
        expected = curve.at(x)
        errors = series.wrapped(series.values[near.start : near.stop] - expected)
        hits = (np.abs(errors) <= _TOLERANCE[curve.is_rough]) & (np.abs(expected) < 1e7)
        votes = np.where(hits, 1.0, -float(_MISS))
        first = entries.start - near.start
        last = first + len(entries)
        first, last = first - _reach(votes[:first][::-1]), last + _reach(votes[last:])
        hits[:first] = hits[last:] = False
        if hits.sum() < 0.75 * (last - first):
            return None
        is_settled = near[first:last] == entries and hits.sum() == len(curve.x)
        entries = near[first:last]
        if is_settled:
            break
        curve = replace(curve, x=x[hits], y=np.round(expected + errors)[hits]).fitted()
    if curve.rms >= _WORST_RMS:
        return None
    inner = without_padding(series, entries, _PADDING_KEPT)
    kept = (curve.x >= inner.start - base) & (curve.x < inner.stop - base)
    if kept.sum() < len(core) // 2:
        return None
    curve = replace(curve, x=curve.x[kept], y=curve.y[kept])
    return Followed(curve, base, inner, len(without_padding(series, entries)))


def _reach(votes: Floats) -> int:
    return int(np.concatenate([[0], np.cumsum(votes)]).argmax())


def bend(x: Floats, y: Floats) -> float:
    """How far some points stray from their best straight line."""
    x, y = x - x.mean(), y - y.mean()
    return float(np.abs(y - x * (x @ y) / (x @ x)).max())
