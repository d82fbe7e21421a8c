"""Places on a lap as users name them: metres from the start line, or a section's name."""

import math
import re

from hairpin.errors import UsageError
from hairpin.text import did_you_mean, without_accents
from hairpin.track.course.geometry import Course
from hairpin.track.model import Track

WHERE_HELP = 'metres from the start line, a section\'s name, or "section N"'

APPROACH = 25.0
"""Metres before a bend from which a driver sees its entry."""

_METRES = re.compile(r"([-+]?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d*)?) ?m?")
_NAMES_LISTED = 30
_CORNER_RADIUS = 450.0
_CORNER_DEGREES = 18.0


def from_line(course: Course, section: int) -> float:
    """Metres from the start line to the start of a section."""
    return (course.starts[section] - course.start_line) % course.length


def locate(course: Course, where: str) -> float:
    """Metres from the start line to where a driver is put to see a place.

    That is the place itself, but for a bend, which is seen from APPROACH metres before it.
    """
    found = find_place(course, where)
    return viewpoint(course, found) if isinstance(found, int) else found


def viewpoint(course: Course, section: int) -> float:
    """Metres from the start line to the place from which a section is seen."""
    approach = APPROACH * course.track.sections[section].is_bend
    return (from_line(course, section) - approach) % course.length


def segment_at(course: Course, count: int, metres: float) -> int:
    """Which of a lap's `count` segments starts nearest a distance from the start line."""
    return round(metres / course.length * count) % count


def find_place(course: Course, where: str) -> int | float:
    """A section's index, as an int, or else metres on from the start line, as a float."""
    text = where.strip()
    number = _METRES.fullmatch(text)
    if not number or not re.search(r"\d", text):
        return _find_section(course.track, text)
    metres = float(number[1].replace(",", ""))
    if abs(metres) > course.length + 0.5:
        raise UsageError(
            f"{text} is not on a lap of {course.length:,.0f} m",
            file=course.track.place.file,
            remedy=f"Give metres from 0 to {math.floor(course.length)}, or a section's name.",
        )
    return metres % course.length


def _find_section(track: Track, text: str) -> int:
    def plain(name: str) -> str:
        return " ".join(without_accents(name).casefold().split())

    wanted, names = plain(text), [plain(section.name) for section in track.sections]
    if wanted and wanted in names:
        return names.index(wanted)
    if (numbered := re.fullmatch(r"section ?(\d{1,4})", wanted)) and (
        1 <= int(numbered[1]) <= len(names)
    ):
        return int(numbered[1]) - 1
    # Whole words only, so that "Turn 1" is never taken for "Turn 12".
    pattern = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
    holders = [index for index, name in enumerate(names) if wanted and pattern.search(name)]
    if len({names[index] for index in holders}) == 1:
        return holders[0]
    listed = [track.sections[index].name for index in holders or range(len(names))]
    choices = ", ".join(list(dict.fromkeys(filter(None, listed)))[:_NAMES_LISTED])
    if holders:
        cause, remedy = f"several sections have {text!r} in their names", f"Choose from {choices}."
    else:
        cause = f"no section is called {text[:60]!r}"
        remedy = f'Give metres from the start line, or "section 1" to "section {len(names)}"'
        remedy += f", or one of {choices}." if choices else "."
        if not re.search(r"\d", wanted):
            remedy = did_you_mean(wanted, filter(None, listed), "'") or remedy
    raise UsageError(cause, file=track.place.file, remedy=remedy)


def corners(course: Course) -> list[int]:
    """A section for each corner: its named one, or its first tight one.

    They are in driving order from the start line. A corner is a run of bends in one direction,
    and a new name begins another. One without a name counts only if a driver would notice it.
    """
    sections = course.track.sections

    def is_tight(index: int) -> bool:
        return sections[index].is_bend and sections[index].radius < _CORNER_RADIUS

    runs: list[list[int]] = []
    for index, section in enumerate(sections):
        if is_tight(index) or (section.is_bend and section.name):
            goes_on = runs and runs[-1][-1] == index - 1
            goes_on = goes_on and section.angle * sections[index - 1].angle > 0
            if goes_on and not (section.name and any(sections[i].name for i in runs[-1])):
                runs[-1].append(index)
            else:
                runs.append([index])
    found = []
    for run in runs:
        tightest = min(sections[index].radius for index in run)
        if named := [index for index in run if sections[index].name]:
            found.append(named[0])
        elif abs(math.fsum(sections[index].angle for index in run)) > _CORNER_DEGREES:
            found.append(next(index for index in run if sections[index].radius <= 2 * tightest))
    bends = [index for index, section in enumerate(sections) if section.is_bend]
    return sorted(found or bends, key=lambda index: from_line(course, index))


def corner_name(track: Track, section: int) -> str:
    """What to call one of `corners`."""
    return track.sections[section].name or f"Section {section + 1}"
