"""Tracks' names as text that a BBC Micro can show, and as DFS file names."""

import re
from collections.abc import Iterable, Sequence

from hairpin.text import without_accents

DFS_NAME_LENGTH = 7

_LOOK_ALIKES = str.maketrans('"`[]{}\\_', "''()()/ ")
# What teletext and the other screen modes both show as ASCII does, less the double quote.
_UNSAFE = re.compile(r"[^A-Za-z0-9!#$%&'()*+,./:;<=>?@-]+")


def bbc_text(text: str, width: int | None = None, *, fallback: str = "Track") -> str:
    """Plain ASCII of at most `width` characters, safe between double quotes in 6502 or BASIC.

    Accents are dropped. If nothing is left, the result is `fallback`.
    """
    letters = without_accents(text).translate(_LOOK_ALIKES)
    return _UNSAFE.sub(" ", letters).strip()[:width].rstrip() or fallback


def short_names(names: Sequence[str], width: int) -> list[str]:
    """Names cut to `width`, between words if they can be, and kept apart by their last words."""

    def cut(name: str, room: int) -> str:
        if len(name) <= room:
            return name
        words = name[: room + 1].replace("-", " ").rfind(" ")
        return name[:words].rstrip(" -,:") if 2 * words > room else name[: room - 1].rstrip() + "."

    def with_last_word(name: str) -> str:
        rest, _, last = name.rpartition(" ")
        room = width - len(last) - 1
        return f"{cut(rest, room)} {last}" if rest and room >= 3 else cut(name, width)

    def is_confusable(name: str) -> bool:
        return any(other != name and cut(other, width) == cut(name, width) for other in names)

    return [with_last_word(name) if is_confusable(name) else cut(name, width) for name in names]


def dfs_names(names: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
    """A different file name of capitals and digits for each name, and none of `reserved`."""
    taken = {name.upper() for name in reserved}
    chosen = []
    for name in names:
        stem = re.sub(r"[^A-Z0-9]", "", bbc_text(name).upper()) or "TRACK"
        candidate, copy = stem[:DFS_NAME_LENGTH], 1
        while candidate in taken:
            copy += 1
            candidate = f"{stem[: DFS_NAME_LENGTH - len(str(copy))]}{copy}"
        taken.add(candidate)
        chosen.append(candidate)
    return chosen


def source_names(names: Iterable[str]) -> list[str]:
    """A different file name for each, which any system, shell and Makefile takes as it is."""
    chosen: dict[str, str] = {}
    for name in names:
        stem = re.sub(r"[^A-Za-z0-9_]+", "-", without_accents(name)).strip("-")[:60] or "track"
        candidate, copy = stem, 1
        while candidate.lower() in chosen:
            copy += 1
            candidate = f"{stem}-{copy}"
        chosen[candidate.lower()] = candidate
    return list(chosen.values())
