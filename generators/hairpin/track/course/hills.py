"""Turning the heights that an author gives into climbs, with smooth hills between them.

A spot is a place with a given height. From one spot to the next, sections that have a `climb` keep
it, and the rest of the road shares what is left along one curve.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from hairpin.track.course.limits import MAX_GRADIENT
from hairpin.track.course.profile import Profile
from hairpin.track.model import Section, Track
from hairpin.track.problems import Problem

_PART_METRES = 37.0
"""The curve is handed on as climbs about this long. The engine's slope changes no more often."""
_MISMATCH = 0.05


@dataclass
class _Span:
    """The road from one spot to the next."""

    section: int
    """The one that holds its first spot."""
    height: float
    last: int = 0
    """The one that holds the next spot."""
    fixed: list[tuple[int, float]] = field(default_factory=list)
    """The sections that have a climb of their own, and those climbs."""
    free: list[tuple[int, float]] = field(default_factory=list)
    """The other sections, and their metres within this span."""
    rise: float = 0.0
    """What the free road must gain."""

    @property
    def run(self) -> float:
        return math.fsum(metres for _, metres in self.free)


def has_heights(track: Track) -> bool:
    return any(section.heights for section in track.sections)


def with_climbs_for_heights(track: Track) -> Track:
    """The same hills, given only as climbs from the origin's height."""
    spans = _spans(track)
    sloping = [span for span in spans if span.free]
    climbs: dict[int, list[float]] = {}
    if sloping:
        runs = [span.run for span in sloping]
        knots = list(accumulate(runs, initial=0.0))
        profile = Profile(knots, runs, [span.rise for span in sloping], 0.0, MAX_GRADIENT)
        for span, start in zip(sloping, knots, strict=False):
            for index, metres in span.free:
                is_whole = len(span.free) == 1 or len(track.sections[index].heights) > 1
                parts = 1 if is_whole or not span.rise else math.ceil(metres / _PART_METRES)
                heights = [profile.height(start + metres * n / parts) for n in range(parts + 1)]
                rises = [(b - a) * bool(span.rise) for a, b in pairwise(heights)]
                climbs.setdefault(index, []).extend(rises)
                start += metres
    sections = [
        replace(section, heights=(), climbs=tuple(climbs[index]) if any(climbs[index]) else ())
        if index in climbs
        else replace(section, heights=())
        for index, section in enumerate(track.sections)
    ]
    height = spans[0].height - math.fsum(s.climb for s in sections[: spans[0].section])
    return replace(track, sections=tuple(sections), origin=replace(track.origin, height=height))


def height_problems(track: Track) -> Iterator[Problem]:
    """Heights that the road between them cannot join. The lap's lengths must have been chosen."""
    for span in _spans(track) if has_heights(track) else ():
        between = f"from {track.label(span.section)} to {track.label(span.last)}"
        if span.section == span.last:
            between = f"in {track.label(span.section)}"
        place = track.sections[span.last].place
        if not span.free and abs(span.rise) > _MISMATCH:
            given = math.fsum(climb for _, climb in span.fixed)
            yield Problem.at(
                place,
                "height",
                cause=f"the heights {between} differ by {given + span.rise:.1f} m, but the "
                f"climbs there add up to {given:.1f} m",
                remedy="Remove one `climb` or one `height`.",
            )
        elif span.free and abs(span.rise) > MAX_GRADIENT * span.run + 1e-9:
            yield Problem.at(
                place,
                "height",
                cause=f"the gradient {between} is {abs(span.rise) / span.run:.1%}, and the limit "
                f"is {MAX_GRADIENT:.0%}",
                remedy="Bring the two heights "
                f"{math.ceil((abs(span.rise) - MAX_GRADIENT * span.run) * 10) / 10:g} m closer, or "
                "put them further apart on the lap.",
            )


def _is_free(section: Section) -> bool:
    return not section.climbs or "climb" in section.auto or len(section.heights) > 1


def _spans(track: Track) -> list[_Span]:
    count = len(track.sections)
    first = next(index for index, section in enumerate(track.sections) if section.heights)
    spans: list[_Span] = []
    for index in (place % count for place in range(first, first + count)):
        section = track.sections[index]
        for part in range(max(1, len(section.heights))):
            if section.heights:
                spans.append(_Span(index, section.heights[part]))
            if _is_free(section):
                spans[-1].free.append((index, section.length / max(1, len(section.heights))))
            else:
                spans[-1].fixed.append((index, section.climb))
    for span, following in zip(spans, [*spans[1:], spans[0]], strict=True):
        span.last = following.section
        span.rise = round(following.height - span.height - math.fsum(c for _, c in span.fixed), 9)
    return spans
