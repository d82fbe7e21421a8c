"""The tables of `hairpin.toml`, read with errors that carry the line of the key."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from hairpin import toml
from hairpin.errors import HairpinError
from hairpin.files import read_bytes
from hairpin.text import did_you_mean
from hairpin.toml import MAX_BYTES, Place

T = TypeVar("T")

_TOP = (
    *("format", "target", "title", "output", "tracks", "tables", "python", "programs", "boot"),
    *("boot_option", "omit", "lock", "second_side", "options", "defines", "file", "step"),
    *("build_folder", "order", "cycle", "model", "roms"),
)
_KEYS: dict[str, tuple[str, ...]] = {
    "": (*_TOP, "variant"),
    "options": ("disc_tracks", "assembler"),
    "file": ("path", "name", "load", "exec", "locked"),
    "step": ("run", "inputs", "outputs"),
    "programs": ("source", "save_as", "defines"),
}
_HOMES = {
    "": "before the first [table]",
    "options": "under [options]",
    "file": "under [[file]]",
    "step": "under [[step]]",
    "programs": "in a { table } among the `programs`",
    "defines": "under [defines]",
    "variant": "under [variant.NAME]",
}
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a [list]"}


class TomlTable:
    """One table. Keys may be in any case, but for those that the user names."""

    def __init__(
        self,
        kind: str,
        values: object,
        place: Place,
        unclaimed: list[tuple[str, Place]],
        options: Callable[[], Collection[str]],
    ) -> None:
        self._options = options
        self._place = place
        self._unclaimed = unclaimed
        self._variant: TomlTable | None = None
        if not isinstance(values, dict):
            raise self.error(kind, f"`{kind}` must be a table", f"Put its keys {_HOMES[kind]}.")
        self.values: dict[str, Any] = values
        if kind in _KEYS:
            self.values = {key.lower(): value for key, value in values.items()}
            for key in values:
                if key.lower() not in _KEYS[kind]:
                    self._check_further(kind, key)
                if sum(key.lower() == other.lower() for other in values) > 1:
                    raise self.error(key, f"`{key}` is given twice", "Remove one.")

    def _check_further(self, kind: str, key: str) -> None:
        keys = _KEYS | {"options": (*self._options(), *_KEYS["options"])}
        if key.lower() not in keys[kind]:
            raise self.error(key, f"unknown key `{key}`", _hint(key.lower(), kind, keys))

    @classmethod
    def read(cls, path: Path, options: Callable[[], Collection[str]] = tuple) -> "TomlTable":
        """The top of a file. `options` names the targets' options, and is called only at need."""
        document = toml.parse(read_bytes(path, MAX_BYTES), path, keep_case=True)
        places = [(name, place) for (name, _), place in document.places.items()]
        return cls("", document.values, document.places["", 0], places, options)

    def table(self, key: str, kind: str | None = None) -> "TomlTable":
        """The table under a key, which is empty if the key is not there."""
        return self.inner(key, self.values.get(key, {}), kind)

    def tables(self, key: str) -> list["TomlTable"]:
        """Each `[[key]]`."""
        values = self.values.get(key, [])
        return [
            self.inner(key, each) for each in (values if isinstance(values, list) else [values])
        ]

    def inner(self, key: str, values: object, kind: str | None = None) -> "TomlTable":
        """A table within this one. Its lines are the first under that name with its keys."""
        keys = {each.lower() for each in values} if isinstance(values, dict) else set()
        named = [each for each in self._unclaimed if each[0] == key.lower()]
        found = [each for each in named if each[1].keys.keys() == keys]
        found += [each for each in named if keys and each[1].keys.keys() <= keys]
        if found and keys:
            self._unclaimed.remove(found[0])
        place = found[0][1] if found else Place(self._place.file, self.line_of(key), {})
        return TomlTable(
            key if kind is None else kind, values, place, self._unclaimed, self._options
        )

    def overlay(self, variant: "TomlTable", keys: Collection[str]) -> None:
        """Take some keys from a variant, in place of this table's."""
        self.values |= {key: value for key, value in variant.values.items() if key in keys}
        self._variant = variant

    def line_of(self, key: str) -> int | None:
        if self._variant and key in self._variant.values:
            return self._variant.line_of(key)
        return self._place.line_of(key.lower())

    def error(self, key: str, cause: str, remedy: str | None = None) -> HairpinError:
        return HairpinError(cause, file=self._place.file, line=self.line_of(key), remedy=remedy)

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
        if isinstance(value, str) and "\0" in value:
            raise self.error(key, f"`{key}` holds a NUL character")
        return value

    def choice(self, key: str, choices: Collection[T], default: T) -> T:
        value = self.get(key, type(default), default)
        if value not in choices:
            remedy = f"Use one of {', '.join(map(repr, choices))}."
            raise self.error(key, f"`{key}` cannot be {value!r}", remedy)
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        items: list[object] = self.get(key, list, [])
        if not all(isinstance(item, str) and "\0" not in item for item in items):
            raise self.error(key, f"each item of `{key}` must be {_KINDS[str]}")
        return tuple(map(str, items))

    def paths(self, key: str) -> tuple[str, ...]:
        return tuple(map(portable, self.texts(key)))


def portable(path: str) -> str:
    """A project written on Windows must build elsewhere too."""
    return path.replace("\\", "/")


def _hint(key: str, kind: str, by_kind: Mapping[str, Sequence[str]]) -> str:
    known = by_kind[kind]
    if f"{key}s" not in known:
        for name, keys in by_kind.items():
            if key in keys:
                return f"Put it {_HOMES[name]}."
    return did_you_mean(key, known, "`") or f"Use one of {', '.join(known)}."
