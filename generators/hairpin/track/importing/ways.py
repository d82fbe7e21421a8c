"""What a line's name and tags say about its part in a circuit."""

import re
from dataclasses import dataclass

from hairpin.track.importing import vocabulary
from hairpin.track.importing.drawing import Line, Rank
from hairpin.track.importing.fit.polyline import distances_along
from hairpin.track.importing.source_loop import SourceLoop

SIDE_ROAD = "side road"

_UNPAVED = re.compile(r"dirt|sand|gravel|grass|ground|earth|mud|unpaved|clay|compacted")
_FOR_CARS = re.compile(r"\b(motor|motor_?sports?|motor_?racing|car_racing|auto_racing|racing)\b")
_DESCRIPTIONS = ("name", "name:en", "role", "raceway", "service")
_NUMBERS = ("raceway:corner_number", "corner_number", "ref")
_NAMED_STRAY = 2.0
"""A road with a name is this much more likely to be part of a lap than one without."""
_MINOR_DOUBT = 0.25


@dataclass(frozen=True)
class Standing:
    """How a line stands to the lap. The default is a road of which nothing is known."""

    aside: str = ""
    """Why no lap follows it, if none does: "pit lane", say."""
    minor: str = ""
    """Why it is not for racing cars, if it is not: "unpaved", say."""
    is_variant: bool = False
    """Whether it is said to belong to a layout other than the main one."""
    is_street: bool = False
    labels: tuple[str, ...] = ()
    """Its name and its corner number, where they are evidence for the main layout."""

    @property
    def is_main(self) -> bool:
        """Whether it could well be racetrack of the main layout."""
        return not (self.aside or self.minor or self.is_variant or self.is_street)


def standing_of(line: Line) -> Standing:
    """A street in a circuit's relation counts as racetrack, but its name is no evidence."""
    tags = {"name": line.name, **line.tags}
    words = [tags[key] for key in _DESCRIPTIONS if key in tags]
    if tags.get("highway", "raceway") != "raceway":
        role = tags.get("role", "")
        is_former = bool(line.relations) and all(map(vocabulary.is_former_name, line.relations))
        return Standing(
            aside="pit lane" if line.is_pit_lane else SIDE_ROAD * vocabulary.is_aside_name(role),
            is_variant=is_former or vocabulary.is_variant_name(role),
            is_street=not line.relations,
        )
    sport = tags.get("sport", "").lower()
    sport = "" if _FOR_CARS.search(sport) else sport
    aside = minor = ""
    if line.is_pit_lane:
        aside = "pit lane"
    elif any(map(vocabulary.is_aside_name, [*words, sport])):
        aside = SIDE_ROAD
    if _UNPAVED.search(tags.get("surface", "").lower()):
        minor = "unpaved"
    elif vocabulary.is_gone(tags):
        minor = "disused"
    elif sport:
        minor = sport.replace("_", " ")
    is_variant = any(map(vocabulary.is_variant_name, words)) or any(
        vocabulary.mentions_other_series(tags.get(key, ""))
        for key in ("note", "description", "fixme")
    )
    number = next((tags[key] for key in _NUMBERS if tags.get(key, "")[:1].isdigit()), "")
    labels = () if aside or minor or is_variant else (line.name.casefold(), number)
    return Standing(aside, minor, is_variant, labels=tuple(filter(None, labels)))


def stray_metres(best: SourceLoop, loops: list[SourceLoop]) -> float:
    """The racetrack that is on none of a map's loops, if it may be a larger circuit than `best`."""
    used = {line for loop in loops for line in loop.metres}
    own = {name for line in best.metres for name in line.relations}
    total = weighted = 0.0
    for line in best.site.lines:
        if line in used or not line.is_mapped or line.rank is not Rank.TRACK:
            continue
        standing = standing_of(line)
        if standing.is_main and not (best.is_relation and own.isdisjoint(line.relations)):
            length = float(distances_along(line.points)[-1])
            total += length
            weighted += length * (_NAMED_STRAY if standing.labels or line.relations else 1)
    return total if weighted > best.length * (_MINOR_DOUBT if best.minor else 1) else 0.0
