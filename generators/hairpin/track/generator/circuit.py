"""From a seed to a whole circuit: an outline, its corners rounded, then hills and a name."""

import math
from dataclasses import replace

from hairpin.errors import HairpinError, UsageError
from hairpin.track.course.clearance import close_encounters
from hairpin.track.course.closure import close
from hairpin.track.course.geometry import Course
from hairpin.track.file.writer import rounded
from hairpin.track.generator.dice import Dice
from hairpin.track.generator.hills import with_hills
from hairpin.track.generator.polygon import Side, grow_polygon
from hairpin.track.maths.portable import sin_cos
from hairpin.track.model import DEFAULT_WIDTH, RADIANS_PER_DEGREE, Section, Track
from hairpin.track.problems import TrackError

LENGTHS = (700, 21_000)
LONGEST_RACE = 9400
CORNERS = (4, 36)
LONG_CORNERS = 80
"""The most in a lap that is too long to race."""
METRES_PER_CORNER = 100
"""The least lap that each corner needs."""
HILL_SHARE = 0.02
"""The highest hill, as a share of the lap."""

_ATTEMPTS = 500
_CORNER_ALLOWANCE = 1.1
"""Rounding an outline's corners shortens it."""
_TIGHTEST = 14
_SHORTEST_STRAIGHT = 12.0
_CLEARANCE = 2 * DEFAULT_WIDTH
_SLOW, _MEDIUM, _FAST = (16, 30), (40, 85), (100, 260)
"""Ranges of radius."""

_FIRST_NAMES = (
    "Alder Badger Bracken Cinder Curlew Falcon Flint Foxglove Gorse Harrier Heron Juniper Larch "
    "Marten Merlin Otter Plover Raven Rowan Saffron Sorrel Teasel Thistle Yarrow"
)
_SECOND_NAMES = "Chase Common Cross Downs Edge Fell Green Heath Hollow Moor Park Point Ring Vale"


def generate_track(
    seed: int,
    *,
    length: float | None = None,
    corners: int | None = None,
    hills: float | None = None,
) -> Track:
    """Invent a circuit. The seed chooses whichever of the options are left out.

    `length` is the lap and `hills` the height from lowest point to highest, both in metres.
    """
    usual = Dice(seed, "size")
    usual_length, spacing = usual.between(2400, 4600), usual.between(210, 300)
    if length is None:
        needed = max((corners or 0) * spacing * 0.8, (hills or 0) / HILL_SHARE * 1.2)
        length = min(LONGEST_RACE, max(usual_length, needed))
    _require("length", length, *LENGTHS, "metres")
    is_long = length > LONGEST_RACE
    most = min(LONG_CORNERS if is_long else CORNERS[1], int(length / METRES_PER_CORNER))
    if corners is None:
        corners = min(most, 60 if is_long else 26, max(6, round(length / spacing)))
    _require("corners", corners, CORNERS[0], most, f"for a lap of {length:,.0f} m")
    if hills is None:
        hills = length * usual.between(0.003, 0.01)
    _require("hills", hills, 0, int(length * HILL_SHARE), f"metres for a lap of {length:,.0f} m")

    sections = with_hills(Dice(seed, "hills"), _plan(Dice(seed, "plan"), length, corners), hills)
    naming = Dice(seed, "name")
    name = f"{naming.pick(_FIRST_NAMES.split())} {naming.pick(_SECOND_NAMES.split())}"
    return Track(name=name, sections=tuple(sections), start_line=round(sections[0].length * 0.6))


def _require(option: str, value: float, least: int, most: int, context: str) -> None:
    if not least <= value <= most:
        remedy = f"Choose from {least:,} to {most:,} {context}."
        raise UsageError(f"--{option} cannot be {value:g}", remedy=remedy)


def _plan(dice: Dice, length: float, corners: int) -> list[Section]:
    way = dice.pick((1, 1, -1))
    for _ in range(_ATTEMPTS):
        sides = grow_polygon(dice, corners, length * _CORNER_ALLOWANCE, _main_straight(length))
        if sides is None:
            continue
        sections = _round_off(sides, _radii(dice, sides, length), length)
        if sections and _is_good(sections, length):
            return [replace(section, angle=way * section.angle) for section in sections]
    raise HairpinError(
        f"found no good circuit of {length:,.0f} m with {corners} corners",
        remedy="Try fewer corners, a longer lap or another seed.",
    )


def _main_straight(length: float) -> float:
    """The shortest that deserves the name."""
    return max(180, min(0.12 * length, 700))


def _cut_back(turn: int) -> float:
    """How much of each side a bend takes, for each metre of its radius."""
    sine, cosine = sin_cos(abs(turn) * RADIANS_PER_DEGREE / 2)
    return sine / cosine


def _radii(dice: Dice, sides: list[Side], length: float) -> list[int]:
    """A radius for the end of each side: what suits its angle, or else what there is room for."""
    wanted = []
    for _, turn in sides:
        odds = (4, 4, 0) if abs(turn) > 125 else (1, 4, 4) if abs(turn) > 55 else (1, 2, 6)
        wanted.append(dice.between(*(_SLOW, _MEDIUM, _FAST)[dice.weighted(odds)]))
    wanted[0] = min(wanted[0], dice.between(20, 60))  # Somewhere to overtake
    wanted[-1] = min(wanted[-1], length / 30)  # A sweep here would eat the main straight
    cuts = [radius * _cut_back(side.turn) for radius, side in zip(wanted, sides, strict=True)]
    room = [
        min(1.0, 0.9 * (side.length - _SHORTEST_STRAIGHT) / (cuts[index - 1] + cuts[index]))
        for index, side in enumerate(sides)
    ]
    return [
        max(_TIGHTEST, math.floor(radius * min(here, after)))
        for radius, here, after in zip(wanted, room, room[1:] + room, strict=False)
    ]


def _round_off(sides: list[Side], radii: list[int], length: float) -> list[Section] | None:
    """Straights and bends that close and make up `length`, if these corners allow it."""
    bends = [
        Section(name=f"Turn {index + 1}", angle=float(side.turn), radius=float(radii[index]))
        for index, side in enumerate(sides)
    ]
    cuts = [radius * _cut_back(side.turn) for radius, side in zip(radii, sides, strict=True)]
    saved = math.fsum(2 * cut - bend.length for cut, bend in zip(cuts, bends, strict=True))
    perimeter = math.fsum(side.length for side in sides)
    scale = (length + saved) / perimeter
    sections = []
    for index, side in enumerate(sides):
        straight = side.length * scale - cuts[index - 1] - cuts[index]
        if straight < _SHORTEST_STRAIGHT / 2:
            return None
        # Bearings were rounded to whole degrees, so the straights have a gap to take up.
        sections += [Section(straight=straight, auto=frozenset({"straight"})), bends[index]]
    try:
        closed = rounded(close(Track(name="", sections=tuple(sections))).track)
    except TrackError:
        return None
    main, *rest = (replace(section, auto=frozenset()) for section in closed.sections)
    return [replace(main, name="Main straight"), *rest]


def _is_good(sections: list[Section], length: float) -> bool:
    main, *others = (section.length for section in sections[::2])
    bends = sections[1::2]
    radii = [bend.radius for bend in bends]
    course = Course(Track(name="", sections=tuple(sections)))
    spacing = 5.0
    return (
        abs(course.length - length) < 0.002 * length
        and main >= max(*others, _main_straight(length))
        and min(others) >= _SHORTEST_STRAIGHT / 2
        and min(radii) <= _SLOW[1]
        and max(radii) >= min(_FAST[0], length / 15)
        and sum(bend.angle < 0 for bend in bends) >= (len(bends) - 2) // 4
        and not close_encounters(
            [course.pose(distance) for distance in course.stations(round(length / spacing))],
            spacing,
            _CLEARANCE,
        )
    )
