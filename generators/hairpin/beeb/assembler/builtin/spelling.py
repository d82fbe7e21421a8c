"""Suggestions for misspelt names."""

from collections.abc import Iterable


def closest(word: str, names: Iterable[str]) -> str | None:
    """Return the name that a word is most likely a misspelling of."""
    import difflib

    by_folded = {name.lower(): name for name in names if name != word}
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    for guess in (word, *(swaps if len(word) < 40 else ())):
        if guess.lower() in by_folded:
            return by_folded[guess.lower()]
    likeness = 0.66 if len(word) <= 3 else 0.74  # One wrong letter in three, or else in four
    matches = difflib.get_close_matches(word.lower()[:80], by_folded, n=1, cutoff=likeness)
    return by_folded[matches[0]] if matches else None
