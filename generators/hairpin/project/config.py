"""Reading `hairpin.toml`."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from hairpin.assembler import BACK_ENDS
from hairpin.disc import HOST
from hairpin.disc.model import MAX_NAME, split_name
from hairpin.disc.writer import check_title, is_loadable_name
from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.project.model import (
    DISC_TRACKS,
    PROJECT_FILE,
    ExtraFile,
    Project,
    find_track,
)
from hairpin.project.targets import OPTIONS, TARGETS
from hairpin.track.file.toml_text import parse_document
from hairpin.track.model import Place

T = TypeVar("T")

FORMAT = 1

_KEYS = {
    "": (
        "format",
        "target",
        "title",
        "output",
        "tracks",
        "tables",
        "programs",
        "boot",
        "options",
        "file",
    ),
    "options": (*OPTIONS, "disc_tracks", "assembler"),
    "file": ("path", "name", "load", "exec"),
}
_HOMES = {"": "before the first [table]", "options": "under [options]", "file": "under [[file]]"}
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a [list]"}


def load_project(folder: Path = Path()) -> Project:
    """The project in a folder, or the bundled disc if it has no `hairpin.toml`."""
    path = folder / PROJECT_FILE
    plain = Project(output=folder / Project.output, build_folder=folder / Project.build_folder)
    if not path.exists():
        return plain
    document = parse_document(read_bytes(path), path)

    def table(name: str, index: int, values: object) -> _Table:
        written_as_a_value = Place(path, document.places["", 0].line_of(name), {})
        return _Table(name, values, document.places.get((name, index), written_as_a_value))

    top = table("", 0, document.values)
    if top.get("format", int, FORMAT) != FORMAT:
        raise top.error("format", f"this release reads format {FORMAT} only", "Upgrade Hairpin.")
    options = table("options", 0, top.values.get("options", {}))
    files = top.values.get("file", [])
    kind = TARGETS[top.choice("target", TARGETS, "own" if "boot" in top.values else "hairpin")]
    project = Project(
        target=kind(),
        title=_title(top, kind.default_title),
        output=folder / _portable(top.get("output", str, kind.default_output.as_posix())),
        tracks=tuple(_track(top, name, folder) for name in top.texts("tracks")),
        tables=tuple(top.existing("tables", folder, name) for name in top.texts("tables")),
        programs=top.texts("programs"),
        boot=top.dfs_name("boot", "") if "boot" in top.values else None,
        files=tuple(
            _extra_file(table("file", index, values), folder)
            for index, values in enumerate(files if isinstance(files, list) else [files])
        ),
        disc_tracks=options.choice("disc_tracks", DISC_TRACKS, plain.disc_tracks),
        assembler=options.choice("assembler", BACK_ENDS, plain.assembler),
        build_folder=plain.build_folder,
        overrides=folder / "asm",
        file=path,
    )
    if top.values.get("tracks") == [] and kind.needs_tracks:
        remedy = "Name one, or remove the key to get the bundled circuits."
        raise top.error("tracks", "the game needs a track", remedy)
    chosen = {key: _option(options, key, folder) for key in options.values if key in OPTIONS}
    with options.blaming(next(iter(chosen), "")):
        return project.with_options(chosen)


class _Table:
    """One TOML table, whose errors carry the line of the key."""

    def __init__(self, name: str, values: object, place: Place) -> None:
        self._place = place
        if not isinstance(values, dict):
            raise self.error(name, f"`{name}` must be a table", f"Put its keys {_HOMES[name]}.")
        self.values: dict[str, Any] = values
        for key in values:
            if key not in _KEYS[name]:
                raise self.error(key, f"unknown key `{key}`", _hint(key, _KEYS[name]))

    def error(self, key: str, cause: str, remedy: str | None = None) -> HairpinError:
        line = self._place.line_of(key)
        return HairpinError(cause, file=self._place.file, line=line, remedy=remedy)

    @contextlib.contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except HairpinError as error:
            raise self.error(key, error.cause, error.remedy) from None

    def get(self, key: str, kind: type[T], default: T) -> T:
        value: T = self.values.get(key, default)
        if type(value) is not kind:
            raise self.error(key, f"`{key}` must be {_KINDS[kind]}")
        return value

    def choice(self, key: str, choices: Collection[T], default: T) -> T:
        value = self.get(key, type(default), default)
        if value not in choices:
            remedy = f"Use one of {', '.join(map(repr, choices))}."
            raise self.error(key, f"`{key}` cannot be {value!r}", remedy)
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        items: list[object] = self.get(key, list, [])
        if not all(isinstance(item, str) for item in items):
            raise self.error(key, f"each item of `{key}` must be {_KINDS[str]}")
        return tuple(_portable(str(item)) for item in items)

    def existing(self, key: str, folder: Path, name: str) -> Path:
        path = folder / _portable(name)
        if not path.is_file():
            remedy = f"Give its path from the folder of {PROJECT_FILE}."
            raise self.error(key, f"there is no file {path}", remedy)
        return path

    def dfs_name(self, key: str, default: str) -> str:
        name = self.get(key, str, default)
        if not is_loadable_name(name) or len(split_name(name)[1]) > MAX_NAME:
            remedy = f"Set `{key}` to at most {MAX_NAME} letters and digits."
            raise self.error(key, f"{name!r} cannot be a DFS file name", remedy)
        return name

    def address(self, key: str, default: int) -> int:
        """A 16-bit address is taken to mean the BBC itself, not a second processor."""
        address = self.get(key, int, default)
        if address >> 16 not in (0, 0xFF, 0xFFFF):
            raise self.error(key, f"`{key}` is not an address", "Use 0x0000 to 0xFFFF.")
        return HOST | address & 0xFFFF


def _hint(key: str, known: Sequence[str]) -> str:
    import difflib

    for name, keys in _KEYS.items():
        if key in keys:
            return f"Put it {_HOMES[name]}."
    if close := difflib.get_close_matches(key, known, 1):
        return f"Did you mean `{close[0]}`?"
    return f"Use one of {', '.join(known)}."


def _portable(path: str) -> str:
    """A project written on Windows must build elsewhere too."""
    return path.replace("\\", "/")


def _option(table: _Table, key: str, folder: Path) -> object:
    about = OPTIONS[key]
    if about.kind is Path:
        return table.existing(key, folder, table.get(key, str, ""))
    if about.choices:
        return table.choice(key, about.choices, about.choices[0])
    return table.get(key, about.kind, about.kind())


def _title(top: _Table, default: str) -> str:
    title = top.get("title", str, default)
    with top.blaming("title"):
        check_title(title)
    return title


def _track(top: _Table, name: str, folder: Path) -> Path:
    with top.blaming("tracks"):
        return find_track(name, folder)


def _extra_file(table: _Table, folder: Path) -> ExtraFile:
    if "path" not in table.values:
        raise table.error("path", "this [[file]] has no `path`", "Name the file to copy.")
    path = table.existing("path", folder, table.get("path", str, ""))
    load = table.address("load", 0)
    name = table.dfs_name("name", path.stem.upper())
    return ExtraFile(path, name, load, table.address("exec", load))
