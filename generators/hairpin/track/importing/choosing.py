"""Choosing the lap among a file's loops: by what the user says, by the evidence, or by asking."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from hairpin.errors import HairpinError, UsageError
from hairpin.track.course import limits
from hairpin.track.importing import vocabulary
from hairpin.track.importing.describing import as_choice, describe_loops
from hairpin.track.importing.drawing import Units
from hairpin.track.importing.evidence import DECISIVE
from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.questions import QuestionError
from hairpin.track.importing.source_loop import SourceLoop
from hairpin.track.importing.ways import SIDE_ROAD, stray_metres

_MOST_CHOICES = 12
_NEAR_LENGTH = 0.02
_MAPPING_ERROR = 0.004
"""Laps whose lengths are within this share of each other are equally near to a published one."""
_LESSER_VENUE = 0.6
"""A separate circuit is passed over if it is less than this share of the largest."""
_LESSER_NAMELESS = 0.8
"""The same, for one with no names beside one that has them."""
_OTHER_LENGTH = 0.03
"""A layout whose length differs by this much is worth showing, even with no road of its own."""
_MINOR_SIZE = 0.25
"""A track for karts, or on dirt, counts as this share of its length."""
_LESSER_LAYOUT = 1 / 3
"""A loop that is less than this share of the best is no rival to it."""
_POINTS_PER_LENGTH = 5.0
"""The further lead that is needed over a layout twice as long."""
WHOLE_CIRCUIT = (
    "A street circuit is mostly public roads, so download its relation too: in Overpass, "
    '`relation["type"="circuit"]({{bbox}}); (._;>>;); out;`.'
)


@dataclass(frozen=True)
class Ranking:
    """A file's loops, likeliest first."""

    loops: list[SourceLoop]
    shown: int
    """How many of them a question would offer."""
    is_settled: bool
    """Whether the evidence picks out the first."""
    stray: float
    """Metres of racetrack that are on no lap, if they are enough to cast doubt on the first."""

    @property
    def real(self) -> list[SourceLoop]:
        return [loop for loop in self.loops if not loop.detour]


def rank_loops(loops: list[SourceLoop]) -> Ranking:
    """Put the rivals for the lap first, then layouts with a road of their own, then the rest."""
    venues: dict[Hashable, list[SourceLoop]] = defaultdict(list)
    for loop in loops:
        if not loop.detour:
            venues[loop.venue].append(loop)
    detours = sorted((loop for loop in loops if loop.detour), key=lambda loop: -loop.length)
    if not venues:
        return Ranking(detours, 0, False, 0.0)
    ranked = sorted(map(_by_evidence, venues.values()), key=lambda each: -_size(each[0]))
    best = ranked[0][0]
    rivals = [loop for loop in ranked[0][1:] if _is_rival(loop, best)]
    others = [each[0] for each in ranked[1:] if _is_rival_venue(each[0], best)]
    real = [loop for layouts in ranked for loop in layouts]
    first = dict.fromkeys([best, *others[: _MOST_CHOICES // 2], *rivals[: _MOST_CHOICES // 4]])
    seen = {line for loop in first for line in loop.metres}
    likely = [loop for loop in rivals + real if not _is_lesser(loop, best)]
    # Where two forks are each in doubt, the lap may well take the other road at both.
    mixed = [loop for loop in likely if loop not in first and seen.issuperset(loop.metres)]
    first |= dict.fromkeys(mixed[: min(_MOST_CHOICES // 4, _MOST_CHOICES - len(first))])
    is_few = len(set(likely)) <= _MOST_CHOICES
    for loop in likely:
        if len(first) == _MOST_CHOICES:
            break
        is_apart = all(abs(loop.length / other.length - 1) > _OTHER_LENGTH for other in first)
        if is_few or is_apart or not seen.issuperset(loop.metres):
            first[loop] = None
            seen.update(loop.metres)
    stray = stray_metres(best, real)
    is_settled = not (rivals or others or stray)
    return Ranking([*(first | dict.fromkeys(real)), *detours], len(first), is_settled, stray)


def _size(loop: SourceLoop) -> float:
    return loop.length * (_MINOR_SIZE if loop.minor else 2 if loop.is_relation else 1)


def _by_evidence(layouts: list[SourceLoop]) -> list[SourceLoop]:
    """One circuit's layouts, best first. A skid pan may have nothing against it, but comes last."""
    longest = min(max(map(_size, layouts)), limits.MAX_LAP)
    return sorted(
        layouts,
        key=lambda loop: (_size(loop) < _LESSER_LAYOUT * longest, -loop.points, -loop.length),
    )


def _is_lesser(loop: SourceLoop, best: SourceLoop) -> bool:
    size = best.length * (_MINOR_SIZE if best.minor else 1)
    return _size(loop) < _LESSER_LAYOUT * min(size, limits.MAX_LAP)


def _is_rival_venue(loop: SourceLoop, best: SourceLoop) -> bool:
    is_nameless = best.names and not (loop.names or loop.title)
    return _size(loop) > (_LESSER_NAMELESS if is_nameless else _LESSER_VENUE) * _size(best)


def _is_rival(loop: SourceLoop, best: SourceLoop) -> bool:
    if _is_lesser(loop, best):
        return False
    lead = best.points - loop.points
    # A map that gives the circuit's name to all of both vouches for both.
    needed = DECISIVE * (2 if best.title and loop.title == best.title else 1)
    if lead < needed + _POINTS_PER_LENGTH * max(0.0, loop.length / best.length - 1.01) - 1e-6:
        return True
    if best.is_relation and not loop.is_relation:
        return False
    # Two circuits joined end to end have the names of both, but each is more often raced alone.
    if best.length > limits.MAX_LAP and loop.length < 0.9 * best.length:
        return True
    return _do_names_conflict(_courses(best), _courses(loop))


def _courses(loop: SourceLoop) -> set[str]:
    """The names of circuits along it."""
    return {
        name.casefold() for name in (loop.title, *loop.names) if vocabulary.is_course_name(name)
    }


def _do_names_conflict(best: set[str], other: set[str]) -> bool:
    """Whether two layouts have names of their own, which do not say that the first is the main."""
    ours, theirs = best - other, other - best
    if any(map(vocabulary.is_grand_prix_name, theirs)):
        return True
    if not ours or any(map(vocabulary.is_grand_prix_name, ours)):
        return False
    if all(map(vocabulary.is_variant_name, ours)):
        return True
    # With no name of its own, the other is either a mere short cut or one of two joined circuits.
    return not all(map(vocabulary.is_variant_name, theirs)) if theirs else bool(other)


def is_scrap(ranking: Ranking) -> bool:
    """Whether all that closes is a pit loop, or a fragment of something larger."""
    return not ranking.shown or (ranking.stray > 0 and ranking.loops[0].length < limits.MIN_LAP)


def choose_loop(ranking: Ranking, options: ImportOptions) -> tuple[SourceLoop, str]:
    """The lap, and a few words on why if there was a choice. Raises QuestionError to ask."""
    loops, real = ranking.loops, ranking.real
    if options.loop is not None:
        return _asked_for(ranking, options.loop), "as asked"
    if is_scrap(ranking):
        first = loops[0]
        what = f"takes the {first.detour}" if first.detour else "is a scrap of the racetrack in it"
        is_street = first.detour != SIDE_ROAD and any(line.is_mapped for line in first.metres)
        raise HairpinError(
            f"the lap is not in it: the best loop, of {first.length:,.0f} m, {what}",
            remedy=WHOLE_CIRCUIT if is_street else "If that is the lap after all, add --loop 1.",
        )
    if options.length and loops[0].site.frame.units is not Units.UNKNOWN:
        errors = {loop: abs(loop.length / options.length - 1) for loop in real}
        least = min(errors.values())
        if least <= _NEAR_LENGTH:
            near = [
                loop for loop in real if errors[loop] <= min(least + _MAPPING_ERROR, _NEAR_LENGTH)
            ]
            nearest = min(near, key=errors.__getitem__)
            clearly = [loop for loop in near if loop.points >= nearest.points + DECISIVE]
            return max(clearly, key=lambda loop: loop.points, default=nearest), "by its length"
    if ranking.is_settled:
        is_missed = (
            options.length and len(real) > 1 and loops[0].site.frame.units is not Units.UNKNOWN
        )
        return loops[0], "as the main one" + ", since none is near that length" * bool(is_missed)
    raise _question(ranking, options)


def _asked_for(ranking: Ranking, choice: str) -> SourceLoop:
    """The loop with a number, counting from 1, or the best of those that have most of a name."""
    loops, wanted = ranking.loops, choice.strip().casefold()
    if wanted.isascii() and wanted.isdigit() and 1 <= int(wanted[:9]) <= len(loops):
        return loops[int(wanted[:9]) - 1]
    names = {name for loop in loops for name in (loop.title, *loop.names) if name}
    meant = {name for name in names if wanted == name.casefold()} or {
        name for name in names if wanted in name.casefold() and not wanted.isdigit()
    }
    if not (meant and wanted):
        raise UsageError(
            f"it has no loop {choice!r}",
            remedy=f"Give a number from 1 to {len(loops)}, or a name; --list shows them.",
        )
    titled = [loop for loop in loops if loop.title in meant]
    having = titled or [loop for loop in loops if not meant.isdisjoint(loop.names)]
    having = [loop for loop in having if not loop.detour] or having
    shares = {loop: sum(loop.names.get(name, 0) for name in meant) for loop in having}
    most = max(shares.values())
    return max(having, key=lambda loop: (shares[loop] > 0.95 * most, loop.points))


def _question(ranking: Ranking, options: ImportOptions) -> QuestionError:
    loops = ranking.loops[: ranking.shown]
    scale = drawn_scale(ranking, options)
    choices = [
        as_choice(loop, words, {"loop": str(number)}, scale)
        for number, (loop, words) in enumerate(zip(loops, describe_loops(loops), strict=True), 1)
    ]
    count = len(ranking.real)
    if ranking.stray:
        cause = (
            f"{ranking.stray:,.0f} m of its racetrack is on no closed loop, so the lap that you "
            "want may not be in it, as happens with a street circuit unless its relation is too"
        )
        return QuestionError(cause, "Is it one of these?", choices)
    cause = f"it has {count:,} layouts, and nothing in it says which is the main one"
    if count > len(choices):
        cause += f"; these {len(choices)} are the likeliest"
    return QuestionError(cause, "Which is the lap?", choices)


def drawn_scale(ranking: Ranking, options: ImportOptions) -> float:
    """What makes a drawing's first loop as long as the lap was said to be. 1 for other files."""
    first = ranking.loops[0]
    return (options.length or 0) / first.length if first.site.frame.units is Units.UNKNOWN else 1.0
