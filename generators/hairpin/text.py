"""Users' text: made safe to show, and matched with what they may have meant."""

import unicodedata
from collections.abc import Iterable

# Letters and marks that Unicode does not decompose into ASCII.
_SPELLINGS = str.maketrans(
    dict(
        zip(
            "øØłŁđĐðÐħĦ\u0131\u2018\u2019\u201c\u201d\u2013\u2014", "oOlLdDdDhHi''''--", strict=True
        )
    )
    | {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "þ": "th", "Þ": "Th"}
)


def printable(text: str) -> str:
    """One line, with a space for each character that a terminal would obey or XML refuse."""
    return "".join(c if c.isprintable() else " " for c in text)


def without_accents(text: str) -> str:
    """Latin letters and typographic marks as their nearest ASCII; other scripts as they were."""
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(c for c in decomposed if not unicodedata.combining(c)).translate(_SPELLINGS)


def closest(word: str, names: Iterable[str]) -> str | None:
    """The name that a word is most likely a misspelling of, if any is like it."""
    import difflib

    by_folded = {without_accents(name).lower(): name for name in names if name != word}
    word = without_accents(word[:80]).lower()
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    for guess in (word, *swaps):
        if guess in by_folded:
            return by_folded[guess]
    likeness = 0.66 if len(word) <= 3 else 0.74  # One wrong letter in three, or else in four
    matches = difflib.get_close_matches(word, by_folded, n=1, cutoff=likeness)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, names: Iterable[str], quote: str = "") -> str | None:
    """A question that offers the closest name, if there is one."""
    meant = closest(word, names)
    return None if meant is None else f"Did you mean {quote}{meant}{quote}?"
