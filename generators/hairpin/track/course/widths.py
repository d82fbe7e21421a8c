"""The road's width round a lap, in the steps that the engine can keep.

It is set at posts, which stand WIDTH_SPAN segments apart from the start line on, and changes evenly
from one post to the next. A stretch is a run of posts with one width.
"""

import math
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from hairpin.track.course.limits import widest_road
from hairpin.track.engine.compiled import MAX_WIDTH_STRETCHES, WIDTH_SPAN
from hairpin.track.model import Track

_NARROWER_MATTERS = 4.0
"""How much worse it is to widen a stretch than to narrow one, since a wide bend can fold over."""


def post_widths(track: Track, count: int, section_at: Callable[[int, int], int]) -> list[float]:
    """Metres at each post of a lap of `count` segments, and then at the start line again.

    `section_at` gives the section that holds a segment, of so many.
    """
    spans = math.ceil(count / WIDTH_SPAN)
    # The sections that each span of road touches, in order.
    touched = [
        [section_at(at, count) for at in range(first, min(first + WIDTH_SPAN, count))]
        for first in range(0, count, WIDTH_SPAN)
    ]
    widths = []
    for post in range(spans):
        near = [track.sections[index] for index in (*touched[post - 1], *touched[post])]
        here = track.sections[touched[post][0]]
        # A section keeps its own width from end to end, so the easing is in its neighbours. One
        # that is too short to hold a post can only narrow the road.
        ends = {touched[post - 1][0], touched[post][0], touched[(post + 1) % spans][0]}
        within = {*touched[post - 1], *touched[post]} - ends
        own = [here.width, *(track.sections[index].width for index in within)] if here.width else []
        given = [width for width in own or (section.width for section in near) if width]
        room = (
            max(widest_road(section.radius), track.width_of(section))
            for section in near
            if section.is_bend
        )
        widths.append(min([min(given, default=track.width), *room]))
    if count % WIDTH_SPAN:  # The last span is too short to ease in
        widths[0] = widths[-1] = min(widths[0], widths[-1])
    widths = fewer_stretches([*widths, widths[0]], [1.0] * (spans + 1), MAX_WIDTH_STRETCHES)
    return _with_ends_alike(widths)


def _with_ends_alike(widths: list[float]) -> list[float]:
    """The first stretch and the last are one piece of road, so they take the narrower width."""
    runs = [list(run) for _, run in groupby(widths)]
    for run in runs[0], runs[-1]:
        run[:] = [min(widths[0], widths[-1])] * len(run)
    return [width for run in runs for width in run]


def fewer_stretches(widths: Sequence[float], lengths: Sequence[float], most: int) -> list[float]:
    """Give stretches a neighbour's width, least change first, until there are `most` at most."""
    result = list(widths)
    while True:
        runs = [list(run) for _, run in groupby(range(len(result)), key=result.__getitem__)]
        if len(runs) <= most:
            return result
        choices = []
        for pair in pairwise(runs):
            for run, other in (pair, pair[::-1]):
                width = result[other[0]]
                cost = math.fsum(
                    lengths[i] * (_miss(width, widths[i]) - _miss(result[i], widths[i]))
                    for i in run
                )
                choices.append((cost, run, width))
        _, run, width = min(choices)
        result[run[0] : run[-1] + 1] = [width] * len(run)


def _miss(width: float, wanted: float) -> float:
    return (width - wanted) * (width - wanted) * (_NARROWER_MATTERS if width > wanted else 1.0)
