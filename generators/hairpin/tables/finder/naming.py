"""From curves that roughly fit, to the simplest formula that gives exactly the stored entries.

Over a short arc several families fit equally well, and so do many constants. They are told apart
by bits saved: each entry that a formula gets right saves some, and each constant costs some. The
search fixes one constant at a time, most promising first, and stops when nothing can do better.
"""

import heapq
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from hairpin.tables.finder.constants import simplest, whole_cost
from hairpin.tables.finder.curves import OFFSET, SCALE, SHAPES, SHIFT, STEP, Curve, Followed, within
from hairpin.tables.finder.extent import HIT, Reading, read_exactly
from hairpin.tables.finder.scan import Series

_ORDER = (OFFSET, SHIFT, STEP, SCALE)
_ROUNDING_NOISE = 0.29
_MOST_NEIGHBOURS = 8
_MOST_STEPS = 120
_MOST_DECIMAL_FITS = 6
PLAINLY_RIGHT = 18  # Constants that cost no more than this are not a coincidence
_AMPLE_BUDGET = 70
_LOOSENING_COST = 8
_SLACK = 2  # A rough fit may stop this many entries short of a singular point
_NEAR_MISS_COST = 14
_TIE_COST = 4
_BIASES = {"nearest": (0.0, 0.0), "floor": (-0.5, 0.5), "ceiling": (0.5, 3.0)}
"""How far each rounding moves entries on average, and its cost."""
_FRACTIONS = {0: 0, 1 / 2: 3, 1 / 4: 6, 3 / 4: 6, 1 / 3: 7, 2 / 3: 7} | dict.fromkeys(
    (1 / 8, 3 / 8, 5 / 8, 7 / 8), 8
)
_UNITS = {
    ("sin", STEP): {360: 0, 1: 2, 180 / math.pi: 4},
    ("cos", STEP): {360: 0, 1: 2, 180 / math.pi: 4},
    ("atan", SCALE): {1 / math.pi: 0, 1: 1, 180 / math.pi: 1},
    ("log2", SCALE): {1: 0, math.log(2): 2},
    ("exp2", STEP): {1: 0, 1 / math.log(2): 2},
}
"""What a simple number may be a multiple of, and the cost of each."""


class Named(NamedTuple):
    """A formula, and the entries that it stands for."""

    curve: Curve
    reading: Reading
    cost: float
    """Of its constants, in bits."""

    @property
    def saving(self) -> float:
        return self.reading.saving - self.loss

    @property
    def loss(self) -> float:
        """An entry that is out by one is more likely the formula's fault than the table's."""
        return (
            self.cost + _NEAR_MISS_COST * self.reading.near_misses + _TIE_COST * self.reading.ties
        )


class _Partial(NamedTuple):
    """A curve with its first few constants decided."""

    curve: Curve
    origin: Followed
    signed: bool
    undecided: tuple[int, ...]
    rounding: str = "nearest"
    cost: float = 0


def name_curve(series: Series, candidates: Sequence[Followed], budget: float) -> Named | None:
    """The formula that saves most, of those whose constants cost no more than `budget`."""
    best = _cheapest(series, candidates, budget)
    if best is None:
        return None
    entries = best.reading.entries
    if any(each.entries != entries for each in candidates):  # Constants are simplest from there
        again = [within(each, entries) for each in candidates]
        if best.cost > PLAINLY_RIGHT or best.reading.near_misses or best.reading.first_x:
            other = _cheapest(series, [each for each in again if each], budget)
            best = other if other and other.saving >= best.saving - 2 else best
    is_exact = not best.reading.near_misses and not best.reading.ties
    if not is_exact and best.cost + 5 * best.reading.near_misses > PLAINLY_RIGHT:
        best = _loosened(series, best)
    if best.reading.near_misses > 2 and budget > _AMPLE_BUDGET:  # Perhaps nothing about it is round
        other = _cheapest(series, candidates, budget, decimals=(SCALE, STEP))
        best = other if other and other.saving > best.saving else best
    return best


def _loosened(series: Series, named: Named) -> Named:
    """Simple constants that miss some entries give way to decimals that miss none."""
    reading, free = named.reading, (SCALE, *SHAPES[named.curve.family].free, OFFSET)
    x = reading.first_x + np.arange(len(reading.stored), dtype=float)
    bias = _BIASES.get(reading.rounding, (0, 0))[0]
    y = reading.stored + np.sign(reading.stored) / 2 * (reading.rounding == "truncate")
    curve = replace(named.curve.having(OFFSET, named.curve.constants[OFFSET] + bias), x=x, y=y)
    near = np.abs(curve.errors) < 1
    origin = Followed(curve, reading.entries.start - reading.first_x, reading.entries, 0)
    for count in range(1, len(free) + 1):
        loose = replace(curve, free=free[:count], x=x[near], y=y[near]).fitted()
        cost = named.cost + _LOOSENING_COST * count
        other = _finish(series, _Partial(loose, origin, reading.signed, (), reading.rounding, cost))
        if other and other.reading.saving >= reading.saving and other.loss == other.cost:
            return other
    return named


def _cheapest(
    series: Series, candidates: Sequence[Followed], budget: float, decimals: Sequence[int] = ()
) -> Named | None:
    """No simple numbers are tried for the constants in `decimals`."""
    ties = itertools.count()
    queue: list[tuple[float, int, _Partial]] = []
    most = max((each.evidence for each in candidates), default=0)

    def push(partial: _Partial) -> None:
        if partial.cost <= budget:
            shortfall = max(most - partial.origin.evidence - _SLACK, 0)
            heapq.heappush(queue, (partial.cost + HIT * shortfall, next(ties), partial))

    for candidate in candidates:
        for partial in _beginnings(series, candidate):
            push(partial)
    best, loss, decimals_left = None, math.inf, _MOST_DECIMAL_FITS
    for _ in range(_MOST_STEPS):
        if not queue or queue[0][0] >= loss:
            break
        partial = heapq.heappop(queue)[2]
        if partial.curve.free and not partial.undecided:
            if not decimals_left:
                continue
            decimals_left -= 1
        partial = partial._replace(curve=partial.curve.fitted())
        if not _still_fits(partial.curve, partial.origin.curve):
            continue
        if partial.undecided:
            choices = list(_choices(partial))
            for choice in choices[-1:] if partial.undecided[0] in decimals else choices:
                push(choice)
        elif (named := _finish(series, partial)) and (best is None or named.saving > best.saving):
            best, reading = named, named.reading
            shortfall = max(most - len(reading.entries), 0)
            loss = named.loss + HIT * shortfall + 1
    return best


def _still_fits(curve: Curve, before: Curve) -> bool:
    """Errors as small as those of `i * i / 2` are not noise, and pull a partial fit aside."""
    if before.rms < 0.9 * _ROUNDING_NOISE and curve.rms < 0.37:
        return True
    return curve.strays <= 1.5 * before.strays + 2 + len(curve.x) / 40


def _beginnings(series: Series, found: Followed) -> Iterator[_Partial]:
    """Each way to read the numbers, signed or not, and each form that the formula may take."""
    curve = _from_first_entry(found)
    found = found._replace(curve=curve, base=found.entries.start)
    for signed in (False, True):
        least = -series.modulus // 2 if signed else 0
        lift = series.modulus * math.ceil((least - np.median(curve.y)) / series.modulus)
        y = curve.y + lift
        fits = (y >= least - 1) & (y <= least + series.modulus)  # Its neighbours may wrap into it
        x, y = curve.x[fits], y[fits]
        if np.sum(~fits) > _MOST_NEIGHBOURS or len(y) < len(fits) / 2 or (signed and y.min() >= 0):
            continue
        lifted = replace(curve.having(OFFSET, curve.constants[OFFSET] + lift), x=x, y=y)
        forms = [(lifted, "nearest", 0)]
        if signed:
            towards_zero = replace(lifted, y=y + np.sign(y) / 2).fixing(OFFSET, 0)
            forms.append((towards_zero, "truncate", 2))
        if curve.family == "log2":  # As in log2(1 + i / 256), where the step makes the offset
            for rounding, (bias, cost) in _BIASES.items():
                scale, offset, step, _ = lifted.constants
                form = lifted.having(STEP, step * np.exp2((offset - bias) / scale))
                form = replace(form.having(OFFSET, bias), free=(SCALE, STEP, SHIFT))
                forms.append((form, rounding, int(cost)))
        for form, rounding, cost in forms:
            undecided = tuple(which for which in _ORDER if which in form.free)
            yield _Partial(form, found, signed, undecided, rounding, cost + signed)


def _from_first_entry(found: Followed) -> Curve:
    """The same curve with `x` counting from its first entry, and a wave starting near zero."""
    curve, moved = found.curve, found.entries.start - found.base
    scale, offset, step, shift = curve.constants
    family, shift = curve.family, shift + moved
    if family == "exp2":
        scale, shift = scale * np.exp2(step * shift), 0
    elif family in ("sin", "atan") and step < 0:
        scale, step = -scale, -step
    if family == "sin":
        quarters = round(step * shift / 90)
        shift -= 90 * quarters / step
        family, scale = ("sin", "cos")[quarters % 2], scale * (-1) ** (quarters // 2)
    return Curve(
        family, np.array([scale, offset, step, shift]), curve.free, curve.x - moved, curve.y
    )


def _choices(partial: _Partial) -> Iterator[_Partial]:
    """The next constant as each simple number that it could be, and as a plain decimal."""
    curve, (which, *rest) = partial.curve, partial.undecided
    partial = partial._replace(undecided=tuple(rest))
    value, doubt = curve.constants[which], _doubt(curve, which)
    # Rounding errors can lean one way, as with squares, so look further than chance would need.
    reaches = {4 * doubt: 3, doubt * math.sqrt(len(curve.x)): 1}
    options: dict[tuple[float, str], float] = {}
    for reach, count in reaches.items():
        if which == OFFSET:
            for rounding, (bias, extra) in _BIASES.items():
                for number, cost in _offsets(value - bias, reach).items():
                    options[number + bias, rounding] = cost + extra
        elif which == SHIFT:
            options |= {(n, partial.rounding): cost for n, cost in _shifts(value, reach).items()}
        else:
            for unit, extra in _UNITS.get((curve.family, which), {1: 0}).items():
                for number, cost in simplest(value / unit, reach / unit, count).items():
                    if number:
                        options[number * unit, partial.rounding] = cost + extra
    if which == STEP:
        for number, cost in _spans(curve, len(partial.origin.entries), max(reaches)).items():
            options[number, partial.rounding] = min(
                cost, options.get((number, partial.rounding), cost)
            )
    for (number, rounding), cost in sorted(options.items(), key=lambda item: item[1])[:6]:
        fixed = curve.fixing(which, number)
        yield partial._replace(curve=fixed, rounding=rounding, cost=partial.cost + cost)
    yield partial._replace(cost=partial.cost + 13 + math.log2(1 + abs(value) / doubt))


def _doubt(curve: Curve, which: int) -> float:
    """The standard error of a free constant."""
    few = curve.thinned()
    gradients = few.gradients()
    sizes = np.abs(gradients).max(axis=0) + 1e-300
    column = few.free.index(which)
    spread = np.linalg.pinv(gradients / sizes, rcond=1e-9)[column]
    return float(_ROUNDING_NOISE * np.linalg.norm(spread) / sizes[column]) or 1e-9


def _spans(curve: Curve, size: int, reach: float) -> dict[float, float]:
    """Steps that make the whole table cover a simple span, with or without its far end."""
    unit = 90 if curve.family in ("sin", "cos") else 1
    return {
        span * unit / count: cost + 3
        for count in (size, size - 1)
        for span, cost in simplest(
            curve.constants[STEP] * count / unit, reach * count / unit, 1
        ).items()
        if span
    }


def _offsets(value: float, reach: float) -> dict[float, float]:
    found = simplest(value, reach + 0.1, 2)
    return {n: cost + 4 * (n != 0) for n, cost in found.items() if 2 * n == round(2 * n)}


def _shifts(value: float, reach: float) -> dict[float, float]:
    """The first entry is not yet certain, so any small whole number is as good as zero."""
    found = {}
    wholes = {*simplest(value, reach + 1, 2), *(math.floor(value) + k for k in (-1, 0, 1, 2))}
    for whole in map(math.floor, wholes):
        for fraction, extra in _FRACTIONS.items():
            if abs(whole + fraction - value) <= reach:
                found[whole + fraction] = _shift_cost(abs(whole)) + extra
    return found


@cache
def _shift_cost(whole: int) -> float:
    if whole <= 2:
        return whole
    return float(min(whole_cost(whole + np.array([0.0, 1, -1])) + np.array([2, 4, 4])))


def _finish(series: Series, partial: _Partial) -> Named | None:
    curve = _as_decimals(partial.curve) if partial.curve.free else partial.curve
    bias = _BIASES.get(partial.rounding, (0, 0))[0]
    curve = curve.having(OFFSET, curve.constants[OFFSET] - bias)
    found = partial.origin._replace(curve=curve)
    reading = read_exactly(series, found, partial.rounding, signed=partial.signed)
    return Named(curve, reading, partial.cost) if reading else None


def _as_decimals(curve: Curve) -> Curve:
    """Give the free constants as few digits as will still get every entry right."""
    for limit in (0.7, 0.56):  # Leave out the entries that no constants could get right
        near = (np.abs(curve.errors) < limit) & (np.abs(curve.gradients()).max(axis=1) > 1e-6)
        if near.sum() < len(near) / 2:
            break
        tight = replace(curve, x=curve.x[near], y=curve.y[near]).tightest()
        if np.abs(tight.errors).max() < 0.5:
            curve = tight
            break
    allowed = _wrong(curve)
    for digits in range(2, 11):
        constants = curve.constants.copy()
        for which in curve.free:
            constants[which] = float(f"{constants[which]:.{digits}g}")
        if _wrong(replace(curve, constants=constants)) <= allowed:
            break
    return replace(curve, constants=constants)


def _wrong(curve: Curve) -> int:
    """A score of the entries that would round the wrong way, and then of ties, which might."""
    errors = np.round(np.abs(curve.errors), 9)
    return int(np.sum(~(errors <= 0.5)) * len(errors) + np.sum(errors == 0.5))
