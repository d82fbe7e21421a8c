"""Files in a project's `asm/` that look meant to replace one of ours, and replace nothing."""

import difflib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from hairpin.build.source.finding import TEMPLATE_SUFFIX
from hairpin.errors import Caution, HairpinError
from hairpin.files import read_bytes
from hairpin.locations import ASM_FOLDER

_COMMENT_LINE = re.compile(rb"^[ \t]*[\\;].*", re.MULTILINE)
_CHOSEN_BY_NAME = "race/art/scenery/"
"""A project adds files here for its tracks to name."""
_CLOSE = 0.85
"""How like one of our names a name outside our folders must be, to be taken for a slip."""


def stray_overrides(overrides: Path, also_named_in: Iterable[Path] = ()) -> Iterator[str]:
    """A warning for each, with the nearest of our paths.

    A file is the project's own, and no stray, if another of its files names it. One under `race/`
    that has the very name of one of ours is an error, as the disc would silently lack the change.
    """
    ours, theirs = _sources(ASM_FOLDER), _sources(overrides)
    our_folders = {name.partition("/")[0] for name in ours}
    our_suffixes = {PurePosixPath(name).suffix for name in ours}
    strays = {
        name: path
        for name, path in theirs.items()
        if name not in ours
        and PurePosixPath(name).suffix.lower() in our_suffixes
        and not name.startswith(_CHOSEN_BY_NAME)
    }
    texts = {path: _without_comments(path) for path in (*theirs.values(), *also_named_in) if strays}
    for name, path in strays.items():
        if any(name.encode() in text for other, text in texts.items() if other != path):
            continue
        nearest = max(ours, key=lambda our: _likeness(name, our))
        meant = f"asm/{ours[nearest].relative_to(ASM_FOLDER).as_posix()}"
        cause = "replaces none of Hairpin's files and nothing includes it, so it has no effect"
        folder = name.partition("/")[0].lower()
        if folder == "race" and _own_name(name) == _own_name(nearest):
            remedy = f"Ours is {meant}: move it there and bring it up to date, or rename it."
            raise HairpinError(f"it {cause}", file=path, remedy=remedy)
        if folder in our_folders or _likeness(name, nearest)[1] >= _CLOSE:
            yield Caution(f"{path} {cause}. The nearest is {meant}")


def _without_comments(path: Path) -> bytes:
    """An INCLUDE that has been commented out includes nothing."""
    return _COMMENT_LINE.sub(b"", read_bytes(path))


def _own_name(name: str) -> str:
    return PurePosixPath(name).name.lower()


def _sources(folder: Path) -> dict[str, Path]:
    """By the name that an INCLUDE would use."""
    return {
        path.relative_to(folder).as_posix().removesuffix(TEMPLATE_SUFFIX): path
        for path in sorted(folder.rglob("[!.]*"))
        if path.is_file()
    }


def _likeness(name: str, other: str) -> tuple[bool, float, float]:
    """Whether the files' own names are the same, how like they are, and how like their paths."""

    def ratio(first: str, second: str) -> float:
        return difflib.SequenceMatcher(None, first.lower(), second.lower()).ratio()

    stems = ratio(PurePosixPath(name).stem, PurePosixPath(other).stem)
    return _own_name(name) == _own_name(other), stems, ratio(name, other)
