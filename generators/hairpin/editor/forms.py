"""The page's forms, made from the reader's own declaration of keys, and what is typed in them."""

import contextlib
import math
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from hairpin.editor import edits
from hairpin.editor.lap import Lap, lap_of
from hairpin.editor.rewriting import mended_first, rewrite
from hairpin.editor.version import Change
from hairpin.errors import HairpinError
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.keys import SECTION_KEYS, TRACK_KEYS, Key
from hairpin.track.file.reader import MAX_NUMBER, read_leniently
from hairpin.track.file.writer import format_value

_NOT_SHOWN = {"format", "section", "source"}
_SHAPE_KEYS = ("straight", "left", "right", "radius")
_LENGTHS = (
    ("|m|met(re|er)s?", 1.0),
    ("km|kilomet(re|er)s?", 1000.0),
    ("mi|miles?", 1609.344),
    ("ft|feet", 0.3048),
    ("yds?|yards?", 0.9144),
)
_SHORT_UNITS = {"degrees": "°", "frames": ""}


def _leaves(keys: Mapping[str, Key]) -> Iterator[tuple[str, Key]]:
    """Each key that has a field. Those of a table are called `table.key`."""
    for name, key in keys.items():
        if name not in _NOT_SHOWN and key.keys:
            yield from ((f"{name}.{part}", leaf) for part, leaf in key.keys.items())
        elif name not in _NOT_SHOWN:
            yield name, key


def fields(keys: Mapping[str, Key], choices: Mapping[str, list[str]]) -> list[dict[str, object]]:
    """A form. `choices` are for keys whose values the reader leaves to the game."""
    return [
        {
            "key": name,
            "label": re.sub("[._]", " ", name.removesuffix(f"_{key.unit}")).capitalize(),
            "unit": _SHORT_UNITS.get(key.unit, key.unit),
            "help": key.help + _limits(key),
            "choices": ["true", "false"]
            if key.kind == "flag"
            else choices.get(name, key.choices) or None,
            "placeholder": "" if key.default is None else f"{key.default:g}",
        }
        for name, key in _leaves(keys)
    ]


def _limits(key: Key) -> str:
    span = f" From {key.least:g} to {key.most:g}." if key.least is not None and key.most else ""
    return span + (' It may be "auto".' if key.guess is not None else "")


def texts(values: Mapping[str, Any], keys: Mapping[str, Key]) -> dict[str, str]:
    """What each field shows for a table's values, right or wrong."""
    shown = {}
    for name, key in _leaves(keys):
        table, _, leaf = name.rpartition(".")
        holder = values.get(table) if table else values
        value = holder.get(leaf, "") if isinstance(holder, dict) else ""
        text = value if isinstance(value, str) else format_value(value)
        shown[name] = text.strip("[]") if key.kind == "numbers" else text
    # A straight has no use for a bend's keys, nor a left bend for `right`.
    if keys is SECTION_KEYS and any(shown[name] for name in _SHAPE_KEYS[:3]):
        needed = {"radius"} if not shown["straight"] else set()
        return {n: t for n, t in shown.items() if t or n not in _SHAPE_KEYS or n in needed}
    return shown


def set_key(text: str, section: int | None, name: str, typed: str) -> Change:
    """Give a key the value that was typed, or remove it if that is nothing."""
    key = dict(_leaves(TRACK_KEYS if section is None else SECTION_KEYS))[name]
    value, lap = _parsed(typed.strip(), key), Lap.read(text)
    if lap and name == "start_line" and isinstance(value, float):
        return rewrite(lap, partial(edits.put_start, distance=value))
    if lap and section is not None and name in _SHAPE_KEYS and isinstance(value, float):
        if value == 0 or (value < 0 and name in ("straight", "radius")):
            raise HairpinError(f"`{name}` must be more than 0", remedy="To remove it, use Delete.")
        size = "angle" if name in ("left", "right") else name
        signed = -value if name == "left" else value
        change = rewrite(lap, partial(edits.resize, index=section, key=size, value=signed))
        return replace(change, select=None)
    with mended_first():
        document = TrackDocument(text)
    table, _, leaf = name.rpartition(".")
    if section is None:
        document.update({leaf: value}, table)
    elif table:
        old = document.values()["section"][section].get(table)
        parts = (old if isinstance(old, dict) else {}) | {leaf: value}
        kept = {part: each for part, each in parts.items() if each is not None}
        document.update_section(section, {table: kept or None})
    else:
        document.update_section(section, {leaf: value})
    if len(errors := _errors(document.text)) > len(_errors(text)):
        raise HairpinError(next((e for e in errors if e not in _errors(text)), errors[0]))
    if lap and lap.gap is not None and lap_of(document.text).gap is None:
        raise HairpinError("that would leave the lap open", remedy="Type a number instead.")
    return Change(document.text, range(len(lap.written.sections)) if lap else None)


def _errors(text: str) -> list[str]:
    problems = read_leniently(text.encode(errors="replace"), None).problems
    return [f"{each.cause}. {each.remedy}" for each in problems if not each.is_warning]


def _parsed(typed: str, key: Key) -> object:
    if not typed:
        return None
    if key.kind in ("text", "choice"):
        return typed
    if key.guess is not None and typed.strip('"').lower() == "auto":
        return "auto"
    if key.kind == "number" and re.search(r"(?i)\d\s*(km|mi|ft|yd)", typed) and key.unit == "m":
        return parse_length(typed)
    if key.kind == "number":
        return parse_number(typed, key.unit)
    if key.kind == "numbers":
        # A comma between digits is a decimal comma, if it is the only one.
        marks = r"[;\s]+|,\s+" if typed.count(",") == 1 and "." not in typed else r"[;,\s]+"
        words = re.split(marks, typed.strip("[]").removesuffix(key.unit).strip())
        return tuple(parse_number(word) for word in words if word)
    try:
        return tomllib.loads(f"value = {typed}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        raise HairpinError(f"{typed[:40]!r} is not a TOML value") from None


def parse_length(typed: str) -> float:
    """Metres, for a long distance as people type one: `4500`, `4,500 m`, `4.5 km` or `2.8 mi`."""
    found = re.fullmatch(r"(.*?)\s*([a-z]*)", typed.strip().lower(), re.DOTALL)
    metres = next((size for words, size in _LENGTHS if found and re.fullmatch(words, found[2])), 0)
    if not (found and found[1] and metres):
        raise HairpinError(f"{typed[:40]!r} is not a length", remedy="Type one such as 4.5 km.")
    number = found[1]
    # Nobody means thousands of kilometres, nor a lap to the millimetre.
    if metres <= 1 and re.fullmatch(r"[1-9]\d{0,2}([,\s]\d{3})+(\.\d*)?", number):
        number = re.sub(r"[,\s]", "", number)
    return round(parse_number(number.replace(",", ".")) * metres, 3)


def parse_number(typed: str, unit: str = "") -> float:
    """A number as people type one, perhaps with its unit or a decimal comma."""
    text = typed.strip().removesuffix(unit).rstrip(" °").replace("\u2212", "-")
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        raise HairpinError(
            f"{text} could mean two things",
            remedy=f"Type {text.replace(',', '')} or {text.replace(',', '.')}.",
        )
    with contextlib.suppress(ValueError):
        if math.isfinite(value := float(text.replace(",", "."))) and abs(value) <= MAX_NUMBER:
            return value
    raise HairpinError(f"{typed[:40]!r} is not a number up to {MAX_NUMBER:,}")
