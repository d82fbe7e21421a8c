"""Choosing a rung of the fitter's ladder, by how its line measures once compiled for the 6502."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.course import limits
from hairpin.track.course.geometry import GRID_METRES
from hairpin.track.engine.compiled import MAX_SECTIONS
from hairpin.track.engine.road_check import fit_road
from hairpin.track.importing.drafting import draft_track, start_line
from hairpin.track.importing.fit.crossings import find_crossings
from hairpin.track.importing.fit.deviation import Deviation, Gauge
from hairpin.track.importing.fit.finish import finish
from hairpin.track.importing.fit.ladder import BOTTOM_RUNG, TOP_RUNG, long_rungs, rungs
from hairpin.track.importing.fit.polyline import Complexes
from hairpin.track.importing.fit.solver import Limits, Trial
from hairpin.track.importing.options import MOST_LONG_SECTIONS
from hairpin.track.importing.prepared_lap import PreparedLap
from hairpin.track.model import Track
from hairpin.track.survey import survey

Progress = Callable[[float, float], None]

# What counts as close when no budget is given. More sections would only copy the source's corners.
CLOSE_RMS = 0.3
CLOSE_WORST = 1.75
CLOSE_LENGTH = 0.0015

_LONG_CLOSE_RMS = 0.4
_FINISHING = 1.5
"""Finishing and compiling a long lap should multiply its error by no more than this."""

_WORTH_A_SECTION = 0.95
"""A rung is considered only if its error is at most this share of the last one considered."""
_CLEARLY_BETTER = 0.75
"""At this share of the RMS, a fit is better even if its worst error is not."""
_NOISE_LEFT = 0.75
"""The share of a log's scatter that the true road would still leave as RMS error."""
_GRID_TRIES = 8
_RADIUS_MARGIN = 0.05
"""Metres, so that rounding and closing cannot take a bend under the limit."""


@dataclass(frozen=True)
class Candidate:
    """A track that passes its checks, and how far its compiled line is from the source."""

    track: Track
    deviation: Deviation
    false_crossing: complex | None = None
    """Where it crosses itself and the source does not, as x + zi."""
    is_trial_only: bool = False


def select_fit(
    prepared: PreparedLap, name: str, budget: int | None, progress: Progress
) -> Candidate:
    """The best fit within a budget of sections, or with no budget the simplest that is close."""
    gauge = Gauge(prepared.outline)
    judged: dict[Trial, Candidate | None] = {}

    crossings = find_crossings(prepared.outline)

    def candidates(trials: list[Trial], *, may_cross: bool = False) -> Iterator[Candidate]:
        for trial in trials:
            if trial not in judged:
                judged[trial] = _judge(trial, prepared, name, gauge, crossings)
            candidate = judged[trial]
            if (
                candidate
                and not candidate.is_trial_only
                and (may_cross or candidate.false_crossing is None)
            ):
                yield candidate

    ladder: list[Trial] = []
    slack = max(1.0, _NOISE_LEFT * prepared.noise / CLOSE_RMS)
    is_looking = budget is None
    for trial in rungs(prepared.outline, _limits(prepared, limits.MAX_LAP)):
        ladder.insert(0, trial)
        progress(TOP_RUNG - len(trial.arcs), TOP_RUNG)
        is_past_close = all(rung.rms > 1.2 * slack * CLOSE_RMS for rung in ladder[:3])
        if is_looking and (is_past_close or len(trial.arcs) <= BOTTOM_RUNG):
            is_looking = False
            hopeful = _improving([rung for rung in ladder if rung.rms < slack * CLOSE_RMS], 0.98)
            close = (each for each in candidates(hopeful) if _is_close(each.deviation, slack))
            if simplest := _with_a_straight_grid(close):
                return simplest
    budget = budget or MAX_SECTIONS
    allowed = [rung for rung in _improving(ladder, _WORTH_A_SECTION) if len(rung.arcs) <= budget]
    top = next(candidates(allowed[::-1], may_cross=True), None)
    if top is None:
        raise HairpinError(
            f"no lap of {budget} sections that the engine can hold follows this line",
            remedy="Leave out --sections, or allow more."
            if budget < MAX_SECTIONS
            else "Check that it is one lap of a circuit, with no scribbles or spikes.",
        )
    # Finishing and compiling never halve an error, so rungs far behind are not worth the time.
    rivals = [rung for rung in allowed if rung.rms < 2 * top.deviation.rms + 0.1]
    best = reduce(_better, candidates(rivals or allowed, may_cross=True))
    if best.false_crossing is None:
        return best
    # Any rung that keeps the roads apart is better, so long as it is still the same circuit.
    limit = 2 * best.deviation.rms + 1
    others = [rung for rung in ladder if len(rung.arcs) <= budget and rung.rms < limit]
    return min(candidates(others), key=lambda each: each.deviation.rms, default=best)


def select_long_fit(
    prepared: PreparedLap, name: str, budget: int | None, progress: Progress
) -> Candidate:
    """Like `select_fit`, beyond a race's limits.

    Judging is slow here, so it takes the simplest rung that looks close and measures so too.
    """
    most = min(budget or MOST_LONG_SECTIONS, MOST_LONG_SECTIONS)
    close = 0.0 if budget else max(_LONG_CLOSE_RMS, _NOISE_LEFT * prepared.noise)
    gauge, crossings = Gauge(prepared.outline), find_crossings(prepared.outline)
    allowed: list[Trial] = []
    progress(0, 1)
    for done, trial in enumerate(
        long_rungs(prepared.outline, _limits(prepared, limits.MAX_TRIAL_LAP)), 1
    ):
        progress(1 - 0.8**done, 1)  # The first rungs take longest
        if len(trial.arcs) > most:
            continue
        if allowed and trial.rms > close:
            break
        allowed.append(trial)
    tried = allowed[:-4:-1]
    found = filter(None, (_judge(each, prepared, name, gauge, crossings) for each in tried))
    if (best := next(found, None)) is None:
        raise HairpinError(
            f"no lap of {most} sections that the engine can hold follows this line",
            remedy="Check that it is one lap of a circuit, with no scribbles or spikes.",
        )
    while best.false_crossing is not None or best.deviation.rms > _FINISHING * tried[0].rms + 0.1:
        if (rival := next(found, None)) is None:
            break
        best = min(best, rival, key=lambda fit: (fit.false_crossing is not None, fit.deviation.rms))
    return best


def _limits(prepared: PreparedLap, longest: float) -> Limits:
    tightest = limits.tightest_radius(prepared.width) + _RADIUS_MARGIN
    return Limits(tightest, lap=(limits.MIN_LAP, longest))


def _improving(ladder: list[Trial], share: float) -> list[Trial]:
    """Fewest pieces first. What is kept depends only on the rungs below, never on the budget."""
    kept = ladder[:1]
    for rung in ladder[1:]:
        if rung.rms < share * kept[-1].rms:
            kept.append(rung)
    return kept


def _better(simpler: Candidate, richer: Candidate) -> Candidate:
    old, new = simpler.deviation, richer.deviation
    is_better = new.rms < old.rms * (1 if new.worst <= old.worst else _CLEARLY_BETTER)
    return richer if is_better else simpler


def _with_a_straight_grid(candidates: Iterator[Candidate]) -> Candidate | None:
    """The first of the next few whose grid stands on a true straight, or else the very first."""
    first = None
    for candidate in islice(candidates, _GRID_TRIES):
        first = first or candidate
        section, line = candidate.track.sections[0], candidate.track.start_line or 0
        if GRID_METRES <= line <= section.straight:
            return candidate
    return first


def _is_close(deviation: Deviation, slack: float) -> bool:
    return (
        deviation.rms <= CLOSE_RMS * slack
        and deviation.worst <= CLOSE_WORST * slack
        and abs(deviation.length_error) <= CLOSE_LENGTH * slack**3
    )


def _judge(
    trial: Trial, prepared: PreparedLap, name: str, gauge: Gauge, crossings: Complexes
) -> Candidate | None:
    arcs = finish(trial, start_line(trial.arcs, prepared) - GRID_METRES / 2)
    if arcs is None:
        return None
    track = draft_track(arcs, prepared, name)
    _, road = fit_road(survey(track))
    if road is None:
        return None
    line = np.array(road.centre_line())[:, :2]
    return Candidate(
        track,
        gauge.measure(line),
        _false_crossing(find_crossings(line), crossings),
        road.bare.is_trial_only,
    )


def _false_crossing(fitted: Complexes, true: Complexes) -> complex | None:
    """If a fit has more crossings than its source, the one furthest from any of the source's."""
    if len(fitted) <= len(true):
        return None
    apart = np.abs(fitted[:, None] - true).min(axis=1, initial=np.inf)
    return complex(fitted[apart.argmax()])
