"""Files in a project's `asm/` that look meant to replace one of ours, and replace nothing."""

import difflib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from hairpin.build.source.finding import TEMPLATE_SUFFIX
from hairpin.build.source.moved import MOVED
from hairpin.files import read_bytes
from hairpin.locations import ASM_FOLDER

_CLOSE = 0.85
"""How like one of our names a name outside our folders must be, to be taken for a slip."""


def stray_overrides(overrides: Path, also_named_in: Iterable[Path] = ()) -> Iterator[str]:
    """A warning for each, with the nearest of our paths.

    A file is the project's own, and no stray, if another of its files names it.
    """
    ours, theirs = _sources(ASM_FOLDER), _sources(overrides)
    our_folders = {name.partition("/")[0] for name in ours}
    our_suffixes = {PurePosixPath(name).suffix for name in ours}
    texts = {path: read_bytes(path) for path in (*theirs.values(), *also_named_in)}
    for name, path in theirs.items():
        if name in ours or name in MOVED or PurePosixPath(name).suffix.lower() not in our_suffixes:
            continue
        if any(name.encode() in text for other, text in texts.items() if other != path):
            continue
        nearest = max(ours, key=lambda our: _likeness(name, our))
        if name.partition("/")[0].lower() in our_folders or _likeness(name, nearest)[0] >= _CLOSE:
            meant = ours[nearest].relative_to(ASM_FOLDER).as_posix()
            yield (
                f"{path} replaces none of Hairpin's files and nothing includes it, so it has no "
                f"effect. The nearest is asm/{meant}"
            )


def _sources(folder: Path) -> dict[str, Path]:
    """By the name that an INCLUDE would use."""
    return {
        path.relative_to(folder).as_posix().removesuffix(TEMPLATE_SUFFIX): path
        for path in sorted(folder.rglob("[!.]*"))
        if path.is_file()
    }


def _likeness(name: str, other: str) -> tuple[float, float]:
    """Of the files' own names, and then of their whole paths."""

    def ratio(first: str, second: str) -> float:
        return difflib.SequenceMatcher(None, first.lower(), second.lower()).ratio()

    return ratio(PurePosixPath(name).stem, PurePosixPath(other).stem), ratio(name, other)
