"""From an entry file to the whole tree of plain beebasm source that it needs."""

import errno
import hashlib
import posixpath
import re
from collections.abc import Mapping
from pathlib import PureWindowsPath

from hairpin.build.settings import BuildSettings
from hairpin.build.source.finding import TEMPLATE_SUFFIX, CycleError
from hairpin.build.source.templates import Origin, Templates, read_source
from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.locations import ASM_FOLDER

# Strings, characters and comments are matched so that a directive inside one is passed over.
_TOKEN = re.compile(
    r"""(?<![\w.])(?P<directive>INCLUDE|INCBIN|PUTFILE|PUTTEXT|PUTBASIC|SAVE)(?!\w|\s*=)
          (?:\s*"(?P<name>[^"]*)"(?!\s*\+)(?:\s*,\s*"(?P<second>[^"]*)"(?!\s*\+))?)?
          (?P<more>\s*,\s*(?=[^\s&$%\d]))?
        | "[^"]*" | '.' | [\\;].*""",
    re.IGNORECASE | re.VERBOSE,
)
_MAYBE_DIRECTIVE = re.compile("INC|PUT|SAVE", re.IGNORECASE)
_NOWHERE = "it is not in asm/ or the project's folder, and no step or program makes it"


class SourceTree:
    """Files that beebasm can assemble as they are, by the paths that the source gives them."""

    def __init__(
        self,
        entry: str,
        context: Mapping[str, object],
        settings: BuildSettings,
        given: Mapping[str, bytes],
    ) -> None:
        self.entry = entry
        self.files = dict(given)
        self.origins: dict[str, list[Origin]] = {}
        """For each source file, where each of its lines came from."""
        self.missing: dict[str, Origin] = {}
        """Files that are named but not there. That is no error in a dead IF branch."""
        self.saves: set[str] = set()
        """The names that it saves or puts on the disc, as far as they are spelt out."""
        self.may_save_more = False
        self.may_read_more = False
        """Whether it computes a path, so that only assembling it completes the tree."""
        self.is_held_up = False
        """Whether it names a file that cannot be made yet."""
        self._data: dict[str, Origin] = {}
        self._find = settings.find
        self._asm_folders = (ASM_FOLDER, settings.overrides or ASM_FOLDER)
        names = {**settings.names, "defines": settings.defines, **context}
        self._templates = Templates(settings.find, names, settings.never_reuse)
        self.tables = self._templates.tables.emitted
        self.routines = self._templates.routines.emitted

    def add(self, name: str, *, is_source: bool) -> None:
        """Add a file if it is there and, if it is source, all that it INCLUDEs."""
        if name in self.files or (path := self._find(name, not is_source)) is None:
            return
        if path.suffix == TEMPLATE_SUFFIX:
            lines = self._templates.render(name + TEMPLATE_SUFFIX)
            if is_source:
                shown = f"asm/{name}" if any(map(path.is_relative_to, self._asm_folders)) else name
                notice = f"\\ Rendered from {shown}{TEMPLATE_SUFFIX}: edit that, not this."
                lines.insert(0, (notice, Origin(path, 1)))
        elif is_source:
            texts = read_source(path).removesuffix("\n").split("\n")
            lines = [(text, Origin(path, line)) for line, text in enumerate(texts, 1)]
        else:
            self.files[name] = read_bytes(path)
            return
        source = "".join(f"{text}\n" for text, _ in lines)
        self.files[name] = source.encode("utf-8", "surrogateescape")
        self.origins[name] = [origin for _, origin in lines]
        for text, origin in lines if is_source else ():
            for match in _TOKEN.finditer(text) if _MAYBE_DIRECTIVE.search(text) else ():
                if match["directive"]:
                    self._note(match, origin)

    def add_data(self) -> None:
        """Add what INCBIN and the PUT directives name, which other programs may have to make."""
        for name, origin in self._data.items():
            self._add_named(name, origin, is_source=False)

    def supply(self, name: str) -> bytes:
        """A file that the assembler asks for, whether or not it was foreseen. Raises OSError."""
        try:
            name = plain_path(name, None)
        except HairpinError as error:
            raise OSError(errno.EINVAL, str(error).rstrip(".")) from error
        self.add(name, is_source=False)
        if name not in self.files:
            raise OSError(errno.ENOENT, _NOWHERE)
        return self.files[name]

    def fingerprint(self) -> bytes:
        """A digest of the files and of where each line came from."""
        origins = [(str(file), line) for lines in self.origins.values() for file, line in lines]
        return hashlib.sha256(ascii((self.entry, self.files, origins)).encode()).digest()

    def rename_entry(self, name: str) -> None:
        self.files[name] = self.files.pop(self.entry)
        self.origins[name] = self.origins.pop(self.entry)
        self.entry = name

    def origin(self, name: str, line: int) -> Origin | None:
        """Where a line of rendered source came from, if it is in this tree."""
        name = PureWindowsPath(name).as_posix()
        if origins := self.origins.get(name):
            return origins[max(0, min(line, len(origins)) - 1)]
        path = self._find(name) if name in self.files else None  # An INCLUDE of a computed path
        return Origin(path, line) if path else None

    def first_mention(self, symbol: str) -> Origin | None:
        """The first line that has a symbol's name in it."""
        for name in self.origins:
            before, found, _ = self.files[name].partition(symbol.encode())
            if found:
                return self.origin(name, before.count(b"\n") + 1)
        return None

    def _note(self, match: re.Match[str], origin: Origin) -> None:
        directive, name = match["directive"].upper(), match["name"]
        if not directive.startswith("INC"):
            self.saves.update(filter(None, [match["second"] or name]))
            is_renamed = directive != "SAVE" and match["more"] and not match["second"]
            self.may_save_more |= name is None or bool(is_renamed)
        if directive == "SAVE":
            return
        if name is None:
            self.may_read_more = True
        elif directive == "INCLUDE":
            self._add_named(plain_path(name, origin), origin, is_source=True)
        else:
            self._data.setdefault(plain_path(name, origin), origin)

    def _add_named(self, name: str, origin: Origin, *, is_source: bool) -> None:
        try:
            self.add(name, is_source=is_source)
        except CycleError:  # It comes again if the assembler wants the file
            self.is_held_up = True
        if name not in self.files:
            self.missing.setdefault(name, origin)


def render_tree(
    entry: str,
    context: Mapping[str, object],
    settings: BuildSettings,
    given: Mapping[str, bytes] | None = None,
) -> SourceTree:
    """Render `entry` and the source that it includes. `given` holds files made in Python."""
    name = plain_path(entry.removesuffix(TEMPLATE_SUFFIX), None)
    tree = SourceTree(name, context, settings, given or {})
    tree.add(name, is_source=True)
    if name not in tree.files:
        remedy = "Name a program by its path from asm/, or from the project's folder."
        raise HairpinError(f"there is no {entry}", remedy=remedy)
    return tree


def plain_path(name: str, origin: Origin | None) -> str:
    """Check that a path works on every platform and stays in the project."""
    path = PureWindowsPath(name)
    is_outside = path.anchor or ".." in path.parts
    if is_outside or "\\" in name or "\0" in name or name.endswith(TEMPLATE_SUFFIX):
        raise HairpinError(
            f'cannot use the path "{name}"',
            file=origin.file if origin else None,
            line=origin.line if origin else None,
            remedy="Name the file from asm/ or from the project's folder, "
            "with / and without .. or .j2.",
        )
    return posixpath.normpath(name)
