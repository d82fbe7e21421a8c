"""From an entry file to the whole tree of plain beebasm source that it needs."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.render.locations import ASM_FOLDER
from hairpin.render.moved import known_as
from hairpin.render.templates import Origin, Templates, read_source

TEMPLATE_SUFFIX = ".j2"

# Strings, characters and comments are matched so that a directive inside one is passed over.
_TOKEN = re.compile(
    r"""(?<![\w.])(?P<directive>INCLUDE|INCBIN|PUTFILE|PUTTEXT|PUTBASIC)\s*"(?P<name>[^"]*)"
        | "[^"]*" | '.' | [\\;].*""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass
class SourceTree:
    """Files that beebasm can assemble as they are, by their paths from the `asm/` root."""

    entry: str
    files: dict[str, bytes] = field(default_factory=dict)
    origins: dict[str, list[Origin]] = field(default_factory=dict)
    """For each source file, where each of its lines came from."""
    missing: dict[str, Origin] = field(default_factory=dict)
    """Files that are named but not there. That is no error in a dead IF branch."""

    def rename_entry(self, name: str) -> None:
        self.files[name] = self.files.pop(self.entry)
        self.origins[name] = self.origins.pop(self.entry)
        self.entry = name

    def origin(self, name: str, line: int) -> Origin | None:
        """Where a line of rendered source came from, if it is in this tree."""
        origins = self.origins.get(PureWindowsPath(name).as_posix())
        return origins[max(0, min(line, len(origins)) - 1)] if origins else None

    def first_mention(self, symbol: str) -> Origin | None:
        """The first line that has a symbol's name in it."""
        for name in self.origins:
            before, found, _ = self.files[name].partition(symbol.encode())
            if found:
                return self.origin(name, before.count(b"\n") + 1)
        return None


def find_source(name: str, overrides: Path | None) -> Path | None:
    """The plain file or template for a path under `asm/`. A project's wins over ours."""
    names = [
        plain + end
        for plain in known_as(name.removesuffix(TEMPLATE_SUFFIX))
        for end in ("", TEMPLATE_SUFFIX)
    ]
    for folder in (overrides, ASM_FOLDER):
        if folder is None:
            continue
        found = [path for each in names if (path := folder / each).is_file()]
        if len(found) > 1:
            raise HairpinError(
                f"{found[1].relative_to(folder).as_posix()} would make a file of the same name",
                file=found[0],
                remedy="Keep one of the two.",
            )
        if found:
            return found[0]
    return None


def render_tree(
    entry: str,
    context: Mapping[str, object],
    overrides: Path | None = None,
    given: Mapping[str, bytes] | None = None,
) -> SourceTree:
    """Render `entry` and every file it names. `given` holds files made in Python."""
    tree = SourceTree(_inside_root(entry.removesuffix(TEMPLATE_SUFFIX), None), dict(given or {}))
    templates = Templates(lambda name: find_source(name, overrides), context)

    def add(name: str, is_source: bool) -> None:
        if name in tree.files or (path := find_source(name, overrides)) is None:
            return
        if path.suffix == TEMPLATE_SUFFIX:
            lines = templates.render(name + TEMPLATE_SUFFIX)
            if is_source:
                notice = f"\\ Rendered from asm/{name}{TEMPLATE_SUFFIX}: edit that, not this."
                lines.insert(0, (notice, Origin(path, 1)))
        elif is_source:
            texts = read_source(path).removesuffix("\n").split("\n")
            lines = [(text, Origin(path, line)) for line, text in enumerate(texts, 1)]
        else:
            tree.files[name] = read_bytes(path)
            return
        source = "".join(f"{text}\n" for text, _ in lines)
        tree.files[name] = source.encode("utf-8", "surrogateescape")
        tree.origins[name] = [origin for _, origin in lines]
        if is_source:
            for named, included, origin in _named_files(lines):
                add(named, included)
                if named not in tree.files:
                    tree.missing.setdefault(named, origin)

    add(tree.entry, is_source=True)
    if tree.entry not in tree.files:
        remedy = "Name a program by its path from that folder."
        raise HairpinError(f"it has no {entry}", file=overrides or ASM_FOLDER, remedy=remedy)
    return tree


def _named_files(lines: list[tuple[str, Origin]]) -> Iterator[tuple[str, bool, Origin]]:
    """The files that some source reads, whether each is itself source, and where it is named."""
    for text, origin in lines:
        if '"' in text:
            for match in _TOKEN.finditer(text):
                if match["directive"]:
                    is_source = match["directive"].upper() == "INCLUDE"
                    yield _inside_root(match["name"], origin), is_source, origin


def _inside_root(name: str, origin: Origin | None) -> str:
    """Check that a path works on every platform and stays under `asm/`."""
    path = PureWindowsPath(name)
    if path.anchor or ".." in path.parts or "\\" in name or name.endswith(TEMPLATE_SUFFIX):
        raise HairpinError(
            f'cannot use the path "{name}"',
            file=origin.file if origin else None,
            line=origin.line if origin else None,
            remedy="Put the file under asm/ and name it from there, with / and without .j2.",
        )
    return posixpath.normpath(name)
