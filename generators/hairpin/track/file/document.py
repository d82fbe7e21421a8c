"""Editing a track file's text, so that its comments and every untouched line stay as they are."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from hairpin.files import decode_text
from hairpin.toml import TOKEN
from hairpin.track.file.blocks import Blocks, TableText
from hairpin.track.file.reader import parse_track, read_leniently, read_track_file
from hairpin.track.file.toml_text import parse_document
from hairpin.track.file.writer import format_pairs, format_value, section_values, table_values
from hairpin.track.model import Track

Changes = Mapping[str, object]
"""New values by key. None removes a key, and keys that are left out stay as they are."""

_ALTERNATIVES = ({"straight", "left", "right"}, {"climb", "height"})
"""When one of a set gives way to another, the new key takes the old one's line and comment."""
_KEY = re.compile(r"""(?m)^[ \t]*(["']?\w+["']?)[ \t]*=""")


class TrackDocument:
    """A track file as its author wrote it. Sections count from 0.

    The text must be TOML, or TrackError is raised, but its keys and values may be wrong.
    """

    def __init__(self, text: str, file: Path | None = None) -> None:
        parse_document(text.encode(errors="replace"), file)
        self.file = file
        self._text = text if "\n" in text else text.replace("\r", "\n")

    @classmethod
    def load(cls, path: Path) -> "TrackDocument":
        data = read_track_file(path)
        parse_document(data, path)
        return cls(decode_text(data)[0], path)

    @property
    def text(self) -> str:
        return self._text

    def track(self) -> Track:
        """What the text now says, or TrackError."""
        return parse_track(self._text, self.file)

    def values(self) -> dict[str, Any]:
        """The text as plain TOML values, right or wrong, with every key in lower case."""
        return parse_document(self._text.encode(errors="replace"), self.file).values

    def update(self, changes: Changes, table: str = "") -> None:
        """Change keys at the top of the file, or in a table such as "origin"."""
        parts = Blocks(self._text)
        block = parts.table(table)
        if block:
            block.body = _edited(block.body, changes, [table] if table else [])
            if table == "source" and not tomlkit.parse(block.body).popitem()[1]:
                parts.remove_table(block)  # Or its comment would speak of nothing
        elif table in self.values():  # Written at the top, inline or with dotted keys
            parts.blocks[0].body = _edited(parts.blocks[0].body, changes, [table])
        elif any(value is not None for value in changes.values()):
            parts.add_table(_new_table(f"[{table}]", changes))
        self._text = parts.text()

    def update_section(self, index: int, changes: Changes) -> None:
        """Change the keys of one section."""
        count = len(Blocks(self._text).sections())
        if not 0 <= index < count:
            raise IndexError(f"there is no section {index}")
        self.arrange([(each, changes if each == index else {}) for each in range(count)])

    def has_comments(self, index: int) -> bool:
        """Whether there is a comment in a section, or directly above it."""
        block = Blocks(self._text).sections()[index]
        return any(t["comment"] for t in TOKEN.finditer(block.above + block.body + block.below))

    def arrange(self, plan: Sequence[tuple[int | None, Changes]]) -> None:
        """Make the sections those listed: each an old one by index, or None, and its changes."""
        parts = Blocks(self._text)
        old = parts.sections()
        if list(plan) == [(index, {}) for index in range(len(old))]:
            return
        parts.set_sections(
            [
                _new_table("[[section]]", changes)
                if index is None
                else replace(old[index], body=_edited(old[index].body, changes, ["section"]))
                for index, changes in plan
            ],
            [index for index, _ in plan],
        )
        self._text = parts.text()

    def rewrite(self, track: Track, origins: Sequence[int | None] | None = None) -> None:
        """Make the text say `track`, touching only the keys whose values differ.

        `origins` gives, for each of its sections, the index that it has in the text now, or None
        if it is new. Without it, the sections are the same ones in the same order. Keys that are
        wrong stay wrong, and raise TrackError only if they leave the lap's shape unknown.
        """
        old, _, has_whole_lap = read_leniently(self._text.encode(errors="replace"), self.file)
        if not has_whole_lap or "section" not in self.values():
            old = self.track()
        before = table_values(old)
        for table, values in table_values(track).items():
            if changes := _differences(before[table], values):
                self.update(changes, table)
        written = [section_values(section) for section in old.sections]
        self.arrange(
            [
                (index, _differences({} if index is None else written[index], section_values(new)))
                for index, new in zip(origins or range(len(written)), track.sections, strict=True)
            ]
        )


def _differences(old: Changes, new: Changes) -> Changes:
    return {key: new.get(key) for key in (*new, *old) if new.get(key) != old.get(key)}


def _new_table(heading: str, values: Changes) -> TableText:
    return TableText("", f"{heading}\n{format_pairs(values)}")


def _edited(text: str, changes: Changes, path: list[str]) -> str:
    """One table's text with some keys changed. `path` leads to them from the top of that text."""
    if not changes:
        return text
    for keys in _ALTERNATIVES:
        removed = [key for key in keys if changes.get(key, "") is None]
        added = [key for key in keys if changes.get(key) is not None]
        if removed and added:
            text = _renamed(text, removed, added[0])
    # A track's letter case is free, but TOML's is not, in these words.
    words = ("true", "false", *["section"] * ("[section." in text.lower()))
    document = tomlkit.parse(
        TOKEN.sub(lambda t: t[0].lower() if t[0].lower() in words else t[0], text)
    )
    table: Any = document
    for name in path:
        table = table[_spelling(table, name)]
        table = table[0] if isinstance(table, list) else table
    for key, value in changes.items():
        key = _spelling(table, key)
        if value is not None:
            table[key] = tomlkit.value(format_value(value))
        elif key in table:
            comment = table.item(key).trivia.comment if hasattr(table, "item") else ""
            del table[key]
            if comment:
                table.add(tomlkit.comment(comment.removeprefix("#").strip()))
    return document.as_string()


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((written for written in table if written.lower() == key), key)


def _renamed(text: str, old: list[str], new: str) -> str:
    """With the table's own key that is one of `old` called `new`, unless it has that already."""
    inner = re.search(r"(?m)^[ \t]*\[(?!\[)", text)
    found = _KEY.finditer(text, 0, inner.start() if inner else len(text))
    keys = {key[1].strip("\"'").lower(): key for key in found}
    key = next((keys[name] for name in old if name in keys), None)
    return text if key is None or new in keys else text[: key.start(1)] + new + text[key.end(1) :]
