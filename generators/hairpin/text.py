"""Users' text, made safe to show."""

import unicodedata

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
