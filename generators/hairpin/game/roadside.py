"""Dressing a track in its scenery: what stands beside each stretch of the lap.

The lap is cut into cells of two knots. The first knot of a cell has something on the right, and
the second something on the left. A stretch is a run of cells that are alike.
"""

import math
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

from hairpin.errors import HairpinError
from hairpin.game.graphics.scenery import KINDS, Scenery, read_scenery, scenery_names
from hairpin.game.track_layout import LONG_STRETCH_SPAN, MAX_STRETCHES, STRETCH_SPAN, Values
from hairpin.text import did_you_mean
from hairpin.track.course.limits import KNOT_SEGMENTS
from hairpin.track.engine.compiled import CompiledTrack
from hairpin.track.model import RoadsideKind
from hairpin.track.units import FULL_TURN, SEGMENT_METRES

FAST, SHARP, HAIRPIN = range(3)
"""What a board can say of its bend."""

_BEND_METRES, _SHARP_METRES, _HAIRPIN_METRES = 160, 65, 45
"""The radii below which a curve counts as each."""
_HAIRPIN_DEGREES = 115
_BOARD_REACH = 40
"""Segments from a board within which its bend starts."""
_GRID, _PITS = 24, 16
"""Segments before and after the line that are the start's."""
_RUN_CELLS = 6
"""How long a straight keeps to one choice."""


@dataclass
class _Stretch:
    cells: int
    left: RoadsideKind
    right: RoadsideKind
    board: int | None
    is_chosen: bool
    """By the author, and so never given up to save room."""


def scenery_for(track: CompiledTrack, overrides: Path | None = None) -> Scenery:
    """The set that a track names."""
    names = scenery_names(overrides)
    if track.scenery not in names:
        raise HairpinError(
            f'there is no scenery called "{track.scenery}"',
            file=track.file,
            line=track.scenery_line,
            remedy=did_you_mean(track.scenery, names, '"') or f"Choose from {', '.join(names)}.",
        )
    return read_scenery(track.scenery, overrides)


def scenery_values(track: CompiledTrack, scenery: Scenery) -> Values:
    """The track file's fields that come from its scenery."""
    stretches = _fitted(_cells(track, scenery), track)
    ends = [sum(stretch.cells for stretch in stretches[: i + 1]) for i in range(len(stretches))]
    heights = [height - 1 for height in scenery.horizon]
    return {
        "trackHorizon": [a | b << 4 for a, b in zip(heights[::2], heights[1::2], strict=True)],
        "trackRectX0": [record.x0 for record in scenery.records],
        "trackRectX1": [record.x1 for record in scenery.records],
        "trackRectRows": [record.rows for record in scenery.records],
        "trackRectStyle": [record.style for record in scenery.records],
        "trackKindShape": list(scenery.first_records),
        "trackSky": [scenery.sky],
        "trackGround": [scenery.ground],
        "trackHorizonInk": [scenery.horizon_ink],
        "trackHorizonLines": [max(scenery.horizon)],
        "trackStretchLast": [end - 1 for end in ends],
        "trackStretchLook": [
            KINDS.index(stretch.left) << 5 | KINDS.index(stretch.right) << 2 | (stretch.board or 0)
            for stretch in stretches
        ],
    }


def roadside_by_segment(
    track: CompiledTrack, scenery: Scenery
) -> tuple[list[RoadsideKind], list[RoadsideKind]]:
    """What stands on the left of each segment, and what on the right. The editor's map shows it."""
    stretches, span = _fitted(_cells(track, scenery), track), stretch_span(track)
    segments = [each for each in stretches for _ in range(each.cells * span)][: track.length]
    return [each.left for each in segments], [each.right for each in segments]


def stretch_span(track: CompiledTrack) -> int:
    """Segments in a cell."""
    return LONG_STRETCH_SPAN if track.is_trial_only else STRETCH_SPAN


def _cells(track: CompiledTrack, scenery: Scenery) -> list[_Stretch]:
    turns = [section.turn for section in track.sections for _ in range(section.size)]
    span = stretch_span(track)
    firsts = range(0, track.length, span)
    cells, run = [], 0
    for place, group in groupby(firsts, lambda first: _place(first, span, turns)):
        for index, first in enumerate(group):
            run += index % _RUN_CELLS == 0
            sides = {"left": ("inside", "outside"), "right": ("outside", "inside")}
            left, right = (scenery.choices[name] for name in sides.get(place, (place, place)))
            turn = 0 if place == "start" else run
            chosen_left = _chosen(track, first + KNOT_SEGMENTS, "left")
            chosen_right = _chosen(track, first, "right")
            boards = track.boards[first : first + span]
            board = first if span == STRETCH_SPAN else first + _first_set(boards)
            cells.append(
                _Stretch(
                    1,
                    chosen_left or left[turn % len(left)],
                    chosen_right or right[(turn + 1) % len(right)],
                    _sharpness(turns, board, sum(boards)) if any(boards) else None,
                    bool(chosen_left or chosen_right),
                )
            )
    return cells


def _first_set(boards: tuple[int, ...]) -> int:
    return next((index for index, board in enumerate(boards) if board), 0)


def _chosen(track: CompiledTrack, segment: int, side: str) -> RoadsideKind | None:
    for segments, roadside in track.roadside:
        if segment in segments:
            return roadside.left if side == "left" else roadside.right
    return None


def _radius(turn: float) -> float:
    return SEGMENT_METRES * FULL_TURN / math.tau / abs(turn) if turn else math.inf


def _place(first: int, span: int, turns: list[int]) -> str:
    turn = max(turns[first : first + span], key=abs)
    if _radius(turn) < _BEND_METRES:
        return "right" if turn > 0 else "left"
    return "straight" if _PITS <= first < len(turns) - _GRID - span else "start"


def _sharpness(turns: list[int], board: int, way: int) -> int:
    """Of the first bend after a board that goes its way."""
    ahead = [turn if way > 0 else -turn for turn in turns[board:] + turns[:board]]
    start, bend = 0, [0]
    for is_bend, group in groupby(ahead, lambda turn: turn > 0 and _radius(turn) < _BEND_METRES):
        run = list(group)
        if is_bend and start <= _BOARD_REACH:
            bend = run
            break
        start += len(run)
    radius = _radius(max(bend))
    if radius < _HAIRPIN_METRES and sum(bend) * 360 / FULL_TURN >= _HAIRPIN_DEGREES:
        return HAIRPIN
    return SHARP if radius < _SHARP_METRES else FAST


def _fitted(stretches: list[_Stretch], track: CompiledTrack) -> list[_Stretch]:
    """Join like neighbours, and then the shortest of ours to a neighbour until all fit."""
    while True:
        costs = [
            (_joining_cost(a, b, track.is_trial_only), i)
            for i, (a, b) in enumerate(pairwise(stretches))
        ]
        cost, index = min(costs, default=(math.inf, 0))
        if cost and len(stretches) <= MAX_STRETCHES:
            return stretches
        if cost == math.inf:
            raise HairpinError(
                f"`roadside` and the boards cut the lap into {len(stretches)} stretches, "
                f"and there is room for {MAX_STRETCHES}",
                file=track.file,
                remedy="Give neighbouring sections the same `roadside`, or take some away.",
            )
        first, second = stretches[index : index + 2]
        kept = max(first, second, key=lambda stretch: (stretch.is_chosen, stretch.cells))
        board = max((s.board for s in (first, second) if s.board is not None), default=None)
        cells = first.cells + second.cells
        stretches[index : index + 2] = [
            _Stretch(cells, kept.left, kept.right, board, kept.is_chosen)
        ]


def _joining_cost(first: _Stretch, second: _Stretch, is_long: bool) -> float:
    """The cells that would change. The author's choices spread only as a last resort."""
    if len({first.board, second.board} - {None}) > 1:
        # A long lap has too many bends for each to have its own boards, so some warn of worse.
        is_free = is_long and not (first.is_chosen or second.is_chosen)
        return 500 + first.cells + second.cells if is_free else math.inf
    if (first.left, first.right) == (second.left, second.right):
        return 0
    if first.is_chosen and second.is_chosen:
        return math.inf
    ours = [stretch.cells for stretch in (first, second) if not stretch.is_chosen]
    return min(ours) + 1000 * (len(ours) == 1)
