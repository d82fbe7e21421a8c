"""Kerbs, marker posts, signs and the far view."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hairpin.revs.guide import Guide
from hairpin.revs.layouts.track_file import NONE, RECORD_BYTES, SIGN_COUNT, Dressing, Sign
from hairpin.revs.outline import Outline
from hairpin.revs.road import Integers, RevsRoad, lengths_of
from hairpin.revs.sections import Stretch

CURVED = 0x01
_LEFT_KERB, _RIGHT_KERB = 0x02, 0x04
_RIGHT_POSTS, _LEFT_POSTS, _RED_POST = 0x08, 0x10, 0x20
_HOLD_SPEED = 0x80
_STRAIGHT_KERB_SEGMENTS = 10
_KERBED_SHARE = 0.3
_SLIGHTEST_CORNER = np.radians(20)

_START_FLAG, _CHICANE, _RIGHT_BEND, _LEFT_BEND = 1, 3, 4, 5
_SIGN_WARNING = 24
"""How many segments before its bend a sign stands, if the straight is long enough."""
_SIGN_SETBACK = 190
_SIGN_CLEARANCE = 110
_SIGN_GROUND_UNITS, _SIGN_HEIGHT_UNITS, _SIGN_LIFT = 64, 16, 128

_MOST_FAR_SECTIONS = 5
_FURTHEST_VIEW = 24_000
"""Differences wrap at 32,768, and the player may be well behind the section's start."""
_WIDEST_VIEW = np.radians(100)


class _Wanted(NamedTuple):
    """A sign that would be useful, before it has been found a place."""

    segment: int
    picture: int
    on_left: bool
    need: float


def dress(
    road: RevsRoad,
    outline: Outline,
    stretches: Sequence[Stretch],
    guide: Guide,
    speeds: Sequence[int],
) -> tuple[list[Dressing], list[Sign]]:
    """Each section's looks, and a full table of signs. `speeds` is from `corner_speeds`."""
    angles = [float(outline.bends[s.segments].sum()) if s.is_curved else 0.0 for s in stretches]
    angles = [angle if abs(angle) > _SLIGHTEST_CORNER else 0.0 for angle in angles]
    wanted = sorted(_wanted_signs(road, stretches, angles, speeds), key=lambda sign: -sign.need)
    placed = [(sign.segment, found) for sign in wanted if (found := _place(road, sign))]
    segments, signs = zip(*sorted(placed[:SIGN_COUNT] or [_hidden_sign(road)]), strict=True)
    dressing = [
        Dressing(
            flags=_kerbs(stretch, guide)
            | _posts(angles[index], angles[(index + 1) % len(angles)], stretch)
            | (CURVED if stretch.is_curved else 0)
            | (_HOLD_SPEED if speeds[index] != NONE else 0),
            sign=int(np.searchsorted(segments, stretch.first)) % len(signs),
            far_view=_far_view(road, outline, index),
        )
        for index, stretch in enumerate(stretches)
    ]
    # Once a sign is behind, the game shows the next in the table, so the table repeats.
    return dressing, [signs[number % len(signs)] for number in range(SIGN_COUNT)]


def _kerbs(stretch: Stretch, guide: Guide) -> int:
    shown = stretch.size if stretch.is_curved else _STRAIGHT_KERB_SEGMENTS
    sides = ((guide.left_kerbs, _LEFT_KERB), (guide.right_kerbs, _RIGHT_KERB))
    return sum(
        flag for kerbs, flag in sides if kerbs[stretch.segments][:shown].mean() >= _KERBED_SHARE
    )


def _posts(angle: float, next_angle: float, stretch: Stretch) -> int:
    """A post at a bend's apex, and a countdown on the outside before it."""
    if angle:
        return _RED_POST | (_RIGHT_POSTS if angle > 0 else _LEFT_POSTS)
    if next_angle and not stretch.is_curved:
        return _RED_POST | (_LEFT_POSTS if next_angle > 0 else _RIGHT_POSTS)
    return 0


def _wanted_signs(
    road: RevsRoad, stretches: Sequence[Stretch], angles: Sequence[float], speeds: Sequence[int]
) -> list[_Wanted]:
    wanted = [_Wanted(road.start_line, _START_FLAG, on_left=False, need=np.inf)]
    for index, (stretch, angle) in enumerate(zip(stretches, angles, strict=True)):
        before = stretches[index - 1]
        if angle and not angles[index - 1]:
            is_chicane = angle * angles[(index + 1) % len(angles)] < 0
            picture = _CHICANE if is_chicane else _RIGHT_BEND if angle > 0 else _LEFT_BEND
            segment = (stretch.first - min(_SIGN_WARNING, before.size // 2)) % road.length
            wanted.append(_Wanted(segment, picture, on_left=angle > 0, need=-speeds[index]))
    return wanted


def _place(road: RevsRoad, wanted: _Wanted) -> Sign | None:
    """Signs are solid, so one stands only where no part of the lap comes near it."""
    leftwards = road.left[wanted.segment] - road.right[wanted.segment]
    width = float(lengths_of(leftwards))
    height = road.heights[wanted.segment] + _SIGN_LIFT
    for on_left in (wanted.on_left, not wanted.on_left):
        reach = (0.5 + _SIGN_SETBACK / width) * (1 if on_left else -1)
        x, z = road.middle[wanted.segment] + reach * leftwards
        units = np.array([_SIGN_GROUND_UNITS, _SIGN_HEIGHT_UNITS, _SIGN_GROUND_UNITS])
        offsets = np.rint(([x, height, z] - road.starts[:, :3]) / units).astype(np.int64)
        anchor = int(np.abs(offsets).max(axis=1).argmin())
        stands = (road.starts[anchor, :3] + units * offsets[anchor])[::2]
        clearance = lengths_of(road.middle - stands).min() - width / 2
        if np.abs(offsets[anchor]).max() <= 127 and clearance >= _SIGN_CLEARANCE:
            return Sign(anchor, wanted.picture, *map(int, offsets[anchor]))
    return None


def _hidden_sign(road: RevsRoad) -> tuple[int, Sign]:
    """The game always shows a sign. If none found a place, put one far from the road."""
    corners: Integers = 127 * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    spots = road.right[0] + _SIGN_GROUND_UNITS * corners
    x, z = corners[lengths_of(road.middle[:, None] - spots).min(axis=0).argmax()]
    return 0, Sign(0, _START_FLAG, int(x), 0, int(z))


def _far_view(road: RevsRoad, outline: Outline, index: int) -> int:
    """Sketch the sections ahead for as long as they lead onwards and stay within range."""
    count = len(road.sizes)
    # The game adds record offsets in one byte.
    most = min(_MOST_FAR_SECTIONS, count - 1, 255 // RECORD_BYTES - index)
    turned = np.abs(np.cumsum(np.roll(outline.turns, -road.firsts[index])))
    for ahead in range(2, most + 1):
        there = (index + ahead) % count
        segments = (road.firsts[there] - road.firsts[index]) % road.length
        reach = np.abs(road.starts[there, :3] - road.starts[index, :3]).max()
        if reach > _FURTHEST_VIEW or turned[:segments].max() > _WIDEST_VIEW:
            return ahead - 1
    return max(1, most)
