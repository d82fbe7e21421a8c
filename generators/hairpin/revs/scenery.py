"""Kerbs, marker posts and the far view."""

from collections.abc import Sequence

import numpy as np

from hairpin.revs.guide import DrivingGuide
from hairpin.revs.layouts.track_file import FLAGS, NONE, RECORD_BYTES, Dressing
from hairpin.revs.outline import Outline
from hairpin.revs.road import RevsRoad
from hairpin.revs.sections import Stretch

_STRAIGHT_KERB_SEGMENTS = 10
_KERBED_SHARE = 0.3
_SLIGHTEST_CORNER = np.radians(20)

_MOST_FAR_SECTIONS = 5
_FURTHEST_VIEW = 24_000
"""Differences wrap at 32,768, and the player may be well behind the section's start."""
_WIDEST_VIEW = np.radians(100)


def corner_angles(outline: Outline, stretches: Sequence[Stretch]) -> list[float]:
    """The radians that each section turns to the right, or zero if it is hardly a corner."""
    angles = [float(outline.bends[s.segments].sum()) if s.is_curved else 0.0 for s in stretches]
    return [angle if abs(angle) > _SLIGHTEST_CORNER else 0.0 for angle in angles]


def dress(
    road: RevsRoad,
    outline: Outline,
    stretches: Sequence[Stretch],
    guide: DrivingGuide,
    speeds: Sequence[int],
    first_signs: Sequence[int],
) -> list[Dressing]:
    """Each section's looks. `speeds` is from `corner_speeds`."""
    angles = corner_angles(outline, stretches)
    return [
        Dressing(
            flags=_kerbs(stretch, guide)
            | _posts(angles[index], angles[(index + 1) % len(angles)], stretch)
            | (FLAGS["CURVED"] if stretch.is_curved else 0)
            | (FLAGS["HOLD_SPEED"] if speeds[index] != NONE else 0),
            sign=first_signs[index],
            far_view=_far_view(road, outline, index),
        )
        for index, stretch in enumerate(stretches)
    ]


def _kerbs(stretch: Stretch, guide: DrivingGuide) -> int:
    shown = stretch.size if stretch.is_curved else _STRAIGHT_KERB_SEGMENTS
    sides = ((guide.left_kerbs, FLAGS["LEFT_KERB"]), (guide.right_kerbs, FLAGS["RIGHT_KERB"]))
    return sum(
        flag for kerbs, flag in sides if kerbs[stretch.segments][:shown].mean() >= _KERBED_SHARE
    )


def _posts(angle: float, next_angle: float, stretch: Stretch) -> int:
    """A post at a bend's apex, and a countdown on the outside before it."""
    if angle:
        return FLAGS["RED_POST"] | (FLAGS["RIGHT_POSTS"] if angle > 0 else FLAGS["LEFT_POSTS"])
    if next_angle and not stretch.is_curved:
        return FLAGS["RED_POST"] | (FLAGS["LEFT_POSTS"] if next_angle > 0 else FLAGS["RIGHT_POSTS"])
    return 0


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
