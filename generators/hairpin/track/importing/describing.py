"""Words and outlines that tell a file's loops apart."""

import cmath
import math
from collections import Counter

import numpy as np

from hairpin.track.importing.drawing import HEIGHT
from hairpin.track.importing.fit.polyline import (
    Floats,
    as_complex,
    closed,
    resample_loop,
    simplify_loop,
)
from hairpin.track.importing.naming import tidy
from hairpin.track.importing.options import Answer
from hairpin.track.importing.questions import Choice
from hairpin.track.importing.source_loop import SourceLoop

_COMPASS = (
    "east",
    "north-east",
    "north",
    "north-west",
    "west",
    "south-west",
    "south",
    "south-east",
)
_LONGEST_DESCRIPTION = 200
_NAMES_GIVEN = 3
_OUTLINE_ERROR = 0.5


def direction_round(points: Floats) -> str:
    """Clockwise, anticlockwise or figure of eight, by how far a loop turns in all."""
    steps = np.diff(as_complex(closed(resample_loop(points[:, :HEIGHT], 10.0))))
    turns = round(float(np.angle(steps * np.roll(steps, 1).conj()).sum()) / math.tau)
    return "anticlockwise" if turns > 0 else "clockwise" if turns else "figure of eight"


def as_choice(loop: SourceLoop, name: str, answer: Answer, scale: float = 1.0) -> Choice:
    """A loop as a question offers it."""
    points = loop.lap.points[:, :HEIGHT] * scale
    outline = tuple((x, z) for x, z in simplify_loop(points, _OUTLINE_ERROR).round(1).tolist())
    return Choice(name, round(loop.length * scale, 1), direction_round(points), outline, answer)


def describe_loops(loops: list[SourceLoop]) -> list[str]:
    """A few words on what sets each loop apart from the first."""
    first = loops[0]
    names = [first.name or _listed("by", list(first.names)) or "unnamed"]
    names += [_by_names(loop, first) for loop in loops[1:]]
    counts = Counter(names)
    descriptions = []
    for loop, name in zip(loops, names, strict=True):
        is_vague = not name or counts[name] > 1 or name.startswith("without")
        places = _by_places(loop, first) if is_vague and loop is not first else ""
        parts = name, places, loop.minor, f"takes the {loop.detour}" * bool(loop.detour)
        descriptions.append(tidy("; ".join(filter(None, parts)), _LONGEST_DESCRIPTION))
    return descriptions


def _listed(word: str, names: list[str]) -> str:
    return f"{word} {', '.join(names[:_NAMES_GIVEN])}" if names else ""


def _by_names(loop: SourceLoop, first: SourceLoop) -> str:
    if loop.title and loop.title != first.title:
        return loop.title
    if first.metres.keys().isdisjoint(loop.metres):
        return loop.name or _listed("by", list(loop.names))
    own = [name for name in loop.names if name not in first.names]
    missed = [name for name in first.names if name not in loop.names]
    return _listed("by", own) or _listed("without", missed)


def _by_places(loop: SourceLoop, first: SourceLoop) -> str:
    """The length and the compass bearing of each stretch that leaves the first loop."""
    if first.metres.keys().isdisjoint(loop.metres):
        return "a separate circuit"
    places, others = (as_complex(closed(each.lap.points)) for each in (loop, first))
    steps = np.flatnonzero(~np.isin(places[:-1] + places[1:], others[:-1] + others[1:]))
    stretches = []
    for run in np.split(steps, np.flatnonzero(np.diff(steps) > 1) + 1) if len(steps) else ():
        metres = np.abs(places[run + 1] - places[run]).sum()
        bearing = cmath.phase(places[run].mean() - others.mean())
        stretches.append(f"{metres:,.0f} m in the {_COMPASS[round(bearing / math.tau * 8) % 8]}")
    return f"other road for {', '.join(stretches)}" if stretches else "the other way round"
