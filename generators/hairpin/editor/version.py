"""One step of the editor's history, and the change that leads to the next."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from hairpin.editor.advice import Notice
from hairpin.editor.tracing import Tracing
from hairpin.track.model import Section

Origins = Sequence[int | None]
"""For each section of a new text, the index that it had in the old, or None if it is new."""


@dataclass(frozen=True)
class Change:
    """What one gesture does. Whatever is None stays as it is."""

    text: str | None = None
    origins: Origins | None = None
    """If it is not given, the sections are matched by what they say."""
    tracing: Tracing | None = None
    notices: tuple[Notice, ...] = ()
    """To stay on the page until they are dismissed."""
    select: int | None = None
    """The section that the author will want to work on next."""
    note: str = ""
    """To show in passing."""


@dataclass(frozen=True)
class Version:
    """All that Undo gives back."""

    data: bytes
    text: str
    encoding: str
    sections: dict[str, Section]
    """By names that last from version to version, so that the page can keep hold of one.

    While the text has no lap, these are the last that it had.
    """
    tracing: Tracing
    notices: tuple[Notice, ...]

    @cached_property
    def revision(self) -> str:
        """The file's digest and the tracing's. Unlike a count, it holds after a restart."""
        parts = self.data, repr(self.tracing).encode()
        return "-".join(hashlib.sha256(part).hexdigest()[:16] for part in parts)


def identified(
    sections: Sequence[Section], before: dict[str, Section], origins: Origins | None
) -> dict[str, Section]:
    """Sections under the lasting names that they had before, or under new ones."""
    names = list(before)
    if origins is None or len(origins) != len(sections):
        origins = _matched(list(before.values()), sections)
    return {
        secrets.token_hex(6) if origin is None else names[origin]: section
        for origin, section in zip(origins, sections, strict=True)
    }


def _matched(old: Sequence[Section], new: Sequence[Section]) -> Origins:
    """By the author's names where they are unique, and otherwise as a diff would pair them."""
    before, after = [each.name for each in old], [each.name for each in new]
    origins = [
        before.index(name) if name and before.count(name) == after.count(name) == 1 else None
        for name in after
    ]
    for _, first, last, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if last - first == end - start:
            for origin, index in enumerate(range(start, end), first):
                if origins[index] is None and origin not in origins:
                    origins[index] = origin
    return origins
