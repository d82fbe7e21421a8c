"""Names for a fitted track and its corners: the source's own where it has them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hairpin.text import printable
from hairpin.track.importing import SUFFIXES, bare_name
from hairpin.track.importing.drawing import Landmark
from hairpin.track.importing.fit.arcs import Arcs
from hairpin.track.importing.fit.polyline import Complexes
from hairpin.track.importing.matching import Matcher

START_NAME = re.compile(r"\b(start|finish|s/f|ziel|départ|traguardo)\b", re.IGNORECASE)

_LONGEST_NAME = 60
_CORNER_RADIUS = 450.0
_CORNER_TURN = np.radians(18)
_CORNER_BREAK = 25.0
"""Metres of straight that part one corner from the next in the same direction."""
_BESIDE_THE_ROAD = 80.0
_BESIDE_A_CORNER = 30.0
"""Metres before or after a corner within which a waypoint is taken to name it."""
_LONGEST_SERIES = 40
"""More names than this that differ only in their numbers are not those of corners."""
_MOST_VERTICES = 60
_STRAIGHT_NAME = re.compile(r"straight|gerade|rettilineo|ligne droite|\brec?ta\b", re.IGNORECASE)
_NUMBERED = re.compile(r"(turn|t|corner|curva|kurve)? ?(\d{1,2}[a-z]?)", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"(untitled|unnamed|new |active log|my places|temporary places).*"
    r"|(doc|path|track|route|line|lap|layer|export|map)s?[ \d]*|[\W\d_TZ]*|.",
    re.IGNORECASE,
)


def tidy(text: str, longest: int = _LONGEST_NAME) -> str:
    """One line of printable text."""
    line = printable(text[: 10 * longest])
    return " ".join(unicodedata.normalize("NFC", line).split())[:longest].rstrip()


def track_name(path: Path, *candidates: str) -> str:
    """The first candidate that says anything, or else the file's name made readable."""
    for name in (tidy(candidate.partition(";")[0]) for candidate in candidates):
        if Path(name).suffix.lower() in SUFFIXES:
            name = name.rpartition(".")[0]
        if not _PLACEHOLDER.fullmatch(name):
            return name if " " in name else _spaced(name)
    return _spaced(tidy(bare_name(path))) or "Circuit"


def _spaced(word: str) -> str:
    text = " ".join(re.sub(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", word).split())
    return text.replace("-", " ").title() if text.islower() else text


def telling_landmarks(landmarks: list[Landmark]) -> list[Landmark]:
    """The named points less those that a logger has merely numbered, with waypoints first."""

    def series(mark: Landmark) -> tuple[bool, str]:
        return mark.is_vertex, re.sub(r"\d+", "", mark.name[:100])

    sizes = Counter(map(series, landmarks))

    def is_telling(mark: Landmark) -> bool:
        is_turn = _NUMBERED.fullmatch(mark.name) and not mark.name.isdigit()
        most = _LONGEST_SERIES if is_turn or not mark.is_vertex else 2
        return sizes[series(mark)] <= most

    waypoints = [mark for mark in landmarks if is_telling(mark) and not mark.is_vertex]
    vertices = [mark for mark in landmarks if is_telling(mark) and mark.is_vertex]
    return waypoints + (vertices if len(vertices) <= _MOST_VERTICES else [])


def section_name(text: str) -> str:
    """What a name in the source becomes on a section, or nothing if it says nothing."""
    name = tidy(text.partition(";")[0])
    name = f"Turn {name}" if name.isdigit() and len(name) < 3 else name
    return "" if _PLACEHOLDER.fullmatch(name) else name


def name_sections(
    matcher: Matcher, start_line: float, places: list[tuple[str, Complexes]]
) -> list[str]:
    """A name or nothing for each arc. Each of `places` is a point, or points along a stretch."""
    arcs = matcher.arcs
    names = [""] * len(arcs)
    corners = list(_corners(arcs))
    for name, distances in _located(matcher, places):
        weights = _claims(arcs, corners, name, distances) * [not taken for taken in names]
        if weights.any() and name not in names:
            names[weights.argmax()] = name
    is_numbered = any(map(_NUMBERED.fullmatch, names))
    corners.sort(key=lambda run: (arcs.offsets[run[-1] + 1] - start_line - 1) % arcs.length)
    for number, run in enumerate(corners, 1):
        if not is_numbered and not any(names[index] for index in run):
            names[_apex(arcs, run)] = f"Turn {number}"
    (first,), _ = arcs.locate(np.array([start_line]))
    if abs(arcs.curvatures[first]) < 1 / _CORNER_RADIUS:
        names[first] = names[first] or "Start straight"
    return names


def _located(
    matcher: Matcher, places: list[tuple[str, Complexes]]
) -> Iterator[tuple[str, np.ndarray]]:
    if not places:
        return
    distances, apart = matcher.nearest(np.concatenate([points for _, points in places]))
    end = 0
    for name, points in places:
        start, end = end, end + len(points)
        beside = distances[start:end][apart[start:end] < _BESIDE_THE_ROAD]
        if len(beside) and section_name(name):
            yield section_name(name), beside


def _claims(arcs: Arcs, corners: list[list[int]], name: str, distances: np.ndarray) -> np.ndarray:
    """How well each arc would bear a name that covers `distances` round the lap."""
    shares = np.bincount(arcs.locate(distances)[0], minlength=len(arcs)) / len(distances)
    if _STRAIGHT_NAME.search(name) or START_NAME.search(name):
        return np.asarray(shares)
    if len(distances) == 1:
        # How far the waypoint is outside each arc. If the best is taken, the next may serve.
        middles = arcs.offsets[:-1] + arcs.lengths / 2
        away = np.abs((distances[0] - middles + arcs.length / 2) % arcs.length - arcs.length / 2)
        away = np.maximum(0, away - arcs.lengths / 2)
        shares = (away < _BESIDE_A_CORNER) / (1 + away)
        corner = min(corners, key=lambda run: away[run].min(), default=None)
        if corner and away[corner].min() < _BESIDE_A_CORNER:
            shares[_apex(arcs, corner)] = 2
        return np.asarray(shares)
    return np.asarray(shares * (np.abs(arcs.curvatures) + 1 / 2000))


def _corners(arcs: Arcs) -> Iterator[list[int]]:
    """Runs of arcs that turn one way, far and tightly enough for a driver to call a corner."""
    runs: list[list[int]] = []
    for index in np.flatnonzero(np.abs(arcs.curvatures) > 1 / _CORNER_RADIUS).tolist():
        last = runs[-1][-1] if runs else index
        is_near = arcs.offsets[index] - arcs.offsets[last + 1] < _CORNER_BREAK
        if runs and is_near and arcs.turns[index] * arcs.turns[last] > 0:
            runs[-1].append(index)
        else:
            runs.append([index])
    parts = (part for run in runs for part in _parted(arcs, run))
    return (part for part in parts if abs(arcs.turns[part].sum()) > _CORNER_TURN)


def _parted(arcs: Arcs, run: list[int]) -> Iterator[list[int]]:
    """Divide a run wherever the road opens out for a while between two tighter arcs."""
    tightness, first = np.abs(arcs.curvatures[run]), 0
    for place in range(1, len(run) - 1):
        peak = min(tightness[first:place].max(initial=0), tightness[place + 1 :].max())
        if tightness[place] < peak / 2 and arcs.lengths[run[place]] > 2 * _CORNER_BREAK:
            yield run[first : place + 1]
            first = place + 1
    yield run[first:]


def _apex(arcs: Arcs, run: list[int]) -> int:
    return run[int(np.abs(arcs.turns * np.abs(arcs.curvatures) ** 0.5)[run].argmax())]
