"""Every table in some bytes."""

import math
from collections.abc import Iterator

import numpy as np

from hairpin.tables.finder.curves import (
    OFFSET,
    SCALE,
    SHAPES,
    SHIFT,
    STEP,
    Curve,
    Followed,
    bend,
    follow,
    follow_each,
)
from hairpin.tables.finder.extent import read_exactly
from hairpin.tables.finder.found import FoundTable, describe
from hairpin.tables.finder.naming import PLAINLY_RIGHT, Named, name_curve
from hairpin.tables.finder.scan import (
    MIN_ENTRIES,
    Floats,
    Halves,
    Series,
    as_words,
    smooth_runs,
    without_padding,
)
from hairpin.tables.finder.waves import plain_wave

_SHORTEST_CORE = 12
_LEAST_BEND = 1.0  # Rounding alone strays 0.5 from a straight line
_FEWEST_VALUES = 8
_BOLD_BEND = 20.0  # No accident comes within one unit of a curve that bends this far
_MARGIN = 6  # Bits to spare, since some formula is cheap by luck when hundreds are tried
_DRIFT = 5.0
_SHARED_ENTRIES = 4
_FEW_STEPS = 2


def find_formulas(data: bytes) -> list[FoundTable]:
    """The tables that follow one of the known families, in order of offset."""
    if len(data) < MIN_ENTRIES:
        return []
    with np.errstate(all="ignore"):
        return sorted(_Search(data).run(), key=lambda table: table.offset)


class _Search:
    def __init__(self, data: bytes) -> None:
        self._bytes = Series("bytes", np.frombuffer(data, np.uint8).astype(float))
        self._data = data
        self._halves = Halves(self._bytes)
        self._taken = np.zeros(len(data), bool)
        self._found: list[tuple[Series, Named]] = []
        self._tried: set[object] = set()

    def run(self) -> Iterator[FoundTable]:
        """The halves of a 16-bit table can pass for tables themselves, so those come first."""
        for series in as_words(self._bytes.values):
            for run in smooth_runs(series):
                self._explore(series, run)
        runs = smooth_runs(self._bytes)
        for run in runs:
            self._explore_as_half(run)
        for run in runs:
            self._explore(self._bytes, run)
        for series, named in self._found:
            yield describe(series, self._without_shared_entries(series, named))

    def _explore_as_half(self, run: range) -> None:
        for part in self._free_parts(self._bytes, without_padding(self._bytes, run, MIN_ENTRIES)):
            before = self._taken.sum()
            for series, within in self._halves.joined(part):
                for smooth in smooth_runs(series, within) if within else ():
                    self._explore(series, smooth)
                if self._taken.sum() > before:
                    if self._free_parts(self._bytes, part) != [part]:  # Another may follow on
                        self._explore_as_half(part)
                    break

    def _free_parts(self, series: Series, run: range) -> list[range]:
        """The parts of a run that no table has claimed."""
        if len(run) < _SHORTEST_CORE:
            return []
        is_free = ~self._taken[series.offsets(run)].reshape(-1, len(run)).any(axis=0)
        edges = np.flatnonzero(np.diff(is_free, prepend=False, append=False)).reshape(-1, 2)
        return [run[start:stop] for start, stop in edges if stop - start >= _SHORTEST_CORE]

    def _explore(self, series: Series, run: range) -> None:
        """Try a run as one table, or failing that its halves; and then whatever is left of it."""
        for part in self._free_parts(series, run):
            inner = without_padding(series, part)
            core = _curved_core(series, inner)
            if core is None:
                continue
            is_wrapping = np.ptp(series.unwrapped(core)) > 3 * series.modulus
            if is_wrapping and series.layout != "bytes":
                continue
            named = None if is_wrapping else self._name(series, core)
            if named and named.reading.near_misses <= len(named.reading.entries) / 50:
                self._accept(series, named)
            if len(inner) > MIN_ENTRIES and self._free_parts(series, part) == [part]:
                self._explore(series, inner[: len(inner) // 2])
                self._explore(series, inner[len(inner) // 2 :])
            if named and self._free_parts(series, part) == [part]:
                self._accept(series, named)  # Rough, but no part of it is any better
            if self._free_parts(series, part) != [part]:
                self._explore(series, part)

    def _name(self, series: Series, core: range) -> Named | None:
        """Neighbouring cores lead to the same fits, which need be tried only once."""
        fits = [each for each in follow_each(series, core) if _is_promising(series, each)]
        keys = [
            (series.low, series.high, f.curve.family, f.entries.start // 4, f.entries.stop // 4)
            for f in fits
        ]
        if self._tried.issuperset(keys):
            return None
        self._tried.update(keys)
        return name_curve(series, fits, max(_budget(each.curve.x, each.curve.y) for each in fits))

    def _accept(self, series: Series, named: Named) -> None:
        if not _is_convincing(describe(series, named), named):
            return
        if series.layout == "bytes":
            series, named = self._with_high_bytes(named) or self._overflowing(named)
        if _has_chance_high_bytes(series, named):
            return
        series, named = plain_wave(series, named, self._halves) or (series, named)
        if _drifts_away(series, named):
            return
        offsets = series.offsets(named.reading.entries)
        kept = []
        for earlier in self._found:  # A part of a table can be found before the whole
            theirs = earlier[0].offsets(earlier[1].reading.entries)
            if 2 * np.isin(theirs, offsets).sum() <= min(len(theirs), len(offsets)):
                kept.append(earlier)
            elif len(theirs) >= len(offsets):
                return
        self._taken[offsets] = True
        self._found = [*kept, (series, named)]

    def _with_high_bytes(self, named: Named) -> tuple[Series, Named] | None:
        """All but the first few entries of a split table of reciprocals can fit in a byte."""
        curve, reading = named.curve, named.reading
        first_x = math.floor(-curve.constants[SHIFT]) + 1
        x = np.arange(max(first_x, reading.first_x - MIN_ENTRIES), reading.first_x + MIN_ENTRIES)
        low = reading.entries.start + int(x[0]) - reading.first_x if len(x) else -1
        if np.ptp(curve.y) < 256 or curve.constants[STEP] < 0 or low < 0:
            return None
        high = np.clip((curve.at(x.astype(float)) + 0.5) // 256, 0, 255).astype(np.uint8)
        if not high.any() or (at := self._data.find(high.tobytes())) < 0:
            return None
        series, _ = self._halves.as_split(at - low, range(0), 0)
        start = reading.entries.start - series.low
        core = range(len(series.values))[max(start, 0) : start + len(reading.entries)]
        whole = self._name(series, core) if len(core) >= MIN_ENTRIES // 2 else None
        if whole is None or whole.reading.stored.max() < 256:
            return None
        return None if _has_chance_high_bytes(series, whole) else (series, whole)

    def _overflowing(self, named: Named) -> tuple[Series, Named]:
        """A table with an entry or two of 256 or more may have its high bytes just after it."""
        old = named.reading
        entries, base = old.entries, old.entries.start - old.first_x
        for gap in (len(entries), 256):
            if entries.stop + gap <= len(self._data):
                series, _ = self._halves.as_split(gap, range(0), 0)
                found = Followed(named.curve, base, entries, len(entries))
                new = read_exactly(series, found, old.rounding, signed=False)
                if new and new.entries.start == entries.start and new.saving > old.saving:
                    return series, named._replace(reading=new)
        return self._bytes, named

    def _without_shared_entries(self, series: Series, named: Named) -> Named:
        """Where one table's first entries would also continue the one before, they are its own."""
        reading = named.reading
        firsts = [each.offsets(other.reading.entries[:1]) for each, other in self._found]
        for size in range(MIN_ENTRIES, len(reading.entries))[-_SHARED_ENTRIES:]:
            # A zero after a whole wave is too common to be taken for the start of the next.
            is_whole_wave = (
                named.curve.family == "sin" and size * named.curve.constants[STEP] == 360
            )
            if (is_whole_wave and not reading.stored[size:].any()) or np.isin(
                series.offsets(reading.entries[size : size + 1]), np.concatenate(firsts)
            ).any():
                shorter = reading._replace(
                    entries=reading.entries[:size], stored=reading.stored[:size]
                )
                return named._replace(reading=shorter)
        return named


def _curved_core(series: Series, run: range) -> range | None:
    """A run with enough of a curve to tell families apart. A parabola extends one that has not."""
    y = series.unwrapped(run)
    if len(run) < _SHORTEST_CORE or len(np.unique(y)) < 3:
        return None
    x = np.arange(len(y), dtype=float)
    if bend(x, y) > 2 * _LEAST_BEND:
        return run if len(np.unique(y)) > _FEWEST_VALUES // 2 else None
    parabola = Curve("square", np.ones(4), (SCALE, OFFSET, SHIFT), x, y)
    found = follow(series, parabola.fitted(SHAPES["square"].guesses(y)[0]), run)
    return run if found and _is_telling(found.curve) else None


def _is_telling(curve: Curve) -> bool:
    """Straight lines, and short patterns that repeat, fit too many formulas to mean anything."""
    is_pattern = curve.family == "sin" and abs(curve.constants[STEP]) > 100
    is_varied = len(np.unique(curve.y)) >= _FEWEST_VALUES
    return is_varied and not is_pattern and bend(curve.x, curve.y) >= _LEAST_BEND


def _is_promising(series: Series, found: Followed) -> bool:
    """Whether some constants might get nearly every entry right."""
    curve = found.curve
    if len(found.entries) < MIN_ENTRIES - 8 or not _is_telling(curve):
        return False
    if series.layout == "split" and np.ptp(curve.y[1:-1] // 256) == 0 and np.ptp(curve.y) < 256:
        return False  # Any run of one value would do for its high bytes
    if bend(curve.x, curve.y) > _BOLD_BEND:
        return True
    is_close = not curve.is_rough and np.sum(np.abs(curve.errors) > 0.56) <= 1 + len(curve.x) / 25
    return bool(is_close) and (found.evidence >= 2 * MIN_ENTRIES or _ends_sharply(series, found))


def _ends_sharply(series: Series, found: Followed) -> bool:
    """A short stretch of any smooth data is near some formula, but only drifts away from it."""
    everything = range(len(series.values))
    start, stop = found.entries.start, found.entries.stop
    for beyond in (everything[max(start - 4, 0) : start], everything[stop : stop + 4]):
        values = series.values[beyond.start : beyond.stop]
        errors = series.wrapped(values - found.curve.at(np.array(beyond, float) - found.base))
        if len(beyond) == 4 and np.ptp(values) > 0 and np.all(np.abs(errors) < _DRIFT):
            return False
    return True


def _drifts_away(series: Series, named: Named) -> bool:
    """Whether a table is only a stretch of some other curve, which runs on beyond it.

    A neighbour may happen to start where a true table leaves off. So a table is let off if it is
    exact and of a length that somebody would choose, or if it is long and its constants are plain.
    """
    entries, reading = named.reading.entries, named.reading
    if not reading.near_misses and (len(entries) % 64 == 0 or _is_whole_quarters(named)):
        return False

    def runs_on(beyond: range) -> bool:
        values = series.values[max(beyond.start, 0) : max(beyond.stop, 0)]
        if len(values) < len(beyond) or not values.any():
            return False
        expected = named.curve.at(np.array(beyond, float) - entries.start + reading.first_x)
        return bool(np.all(np.abs(series.wrapped(values - expected)) < _DRIFT))

    ends = [runs_on(range(at, at + 4)) for at in (entries.start - 4, entries.stop)]
    if all(ends) and len(entries) < 2 * MIN_ENTRIES:
        return True
    return any(ends) and named.cost > PLAINLY_RIGHT


def _is_whole_quarters(named: Named) -> bool:
    """Whether it is a wave from its start to the end of a quarter, give or take a few entries."""
    curve, reading = named.curve, named.reading
    if curve.family not in ("sin", "cos") or abs(curve.constants[SHIFT] + reading.first_x) > 0.1:
        return False
    quarter, size = abs(90 / curve.constants[STEP]), len(reading.entries)
    return bool(abs(size - quarter * round(size / quarter)) <= _SHARED_ENTRIES)


def _has_chance_high_bytes(series: Series, named: Named) -> bool:
    """High bytes that hardly change are everywhere, so they count only where they would be put."""
    if series.layout != "split" or series.high is None:
        return False
    gap, stored = abs(series.high - series.low), named.reading.stored
    is_natural = gap % 256 == 0 or gap < len(stored) + MIN_ENTRIES
    return not is_natural and int(np.count_nonzero(np.diff(stored // 256))) <= _FEW_STEPS


def _budget(x: Floats, y: Floats) -> float:
    """The bits that a formula may cost. With enough constants, any gentle curve has one."""
    return float(np.count_nonzero(np.diff(y)) + 3 * bend(x, y))


def _is_convincing(table: FoundTable, named: Named) -> bool:
    """Nearly every entry must be right, unless the curve is too bold to be an accident."""
    odd, nearly = [each.entry for each in table.odd_entries], named.reading.near_misses
    if len(odd) > 0.6 * table.entries or len(odd) - nearly > table.entries / 4:
        return False
    if named.cost > PLAINLY_RIGHT and nearly > table.entries / 16:
        return False  # Neither plain nor exact, like a sine that is made to fit a cubic
    x = np.delete(np.arange(table.entries, dtype=float), odd)
    y = np.delete(named.reading.stored, odd)
    if table.layout == "split" and np.ptp(y // 256) == 0:
        return False
    return bend(x, y) > _BOLD_BEND or named.cost + 8 * nearly + 3 * len(odd) + _MARGIN < _budget(
        x, y
    )
