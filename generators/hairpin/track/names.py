"""Tracks' names as text that a BBC Micro can show, and as DFS file names."""

import re
import unicodedata
from collections.abc import Iterable

DFS_NAME_LENGTH = 7

# Letters and marks that Unicode does not decompose into ASCII.
_SPELLINGS = str.maketrans(
    dict(
        zip(
            "øØłŁđĐðÐħĦ\u0131\u2018\u2019\u201c\u201d\u2013\u2014", "oOlLdDdDhHi''''--", strict=True
        )
    )
    | {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "þ": "th", "Þ": "Th"}
)
_LOOK_ALIKES = str.maketrans('"`[]{}\\_', "''()()/ ")
# What teletext and the other screen modes both show as ASCII does, less the double quote.
_UNSAFE = re.compile(r"[^A-Za-z0-9!#$%&'()*+,./:;<=>?@-]+")


def without_accents(text: str) -> str:
    """Latin letters and typographic marks as their nearest ASCII; other scripts as they were."""
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(c for c in decomposed if not unicodedata.combining(c)).translate(_SPELLINGS)


def bbc_text(text: str, width: int | None = None, *, fallback: str = "Track") -> str:
    """Plain ASCII of at most `width` characters, safe between double quotes in 6502 or BASIC.

    Accents are dropped. If nothing is left, the result is `fallback`.
    """
    letters = without_accents(text).translate(_LOOK_ALIKES)
    return _UNSAFE.sub(" ", letters).strip()[:width].rstrip() or fallback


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
