"""Reading names for addresses: VICE label files, and the JSON that Hairpin writes."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path

from hairpin.beeb.emulator.labels import LabelIndex
from hairpin.errors import HairpinError
from hairpin.files import decode_text, read_bytes

PathName = str | os.PathLike[str]

_VICE_LABEL = re.compile(
    r"(?:al|add_label)\s+(?:C:)?\$?([0-9A-F]{1,8})\s+\.?(\S+)\s*(?:;.*)?", re.I
)
_OTHER_VICE_LINE = re.compile(r";.*|(?:break|bk|watch|trace)\b.*|", re.I)


def symbols_from(given: Mapping[str, int] | PathName) -> dict[str, int]:
    """Symbols as they are given, or those in the file at a path."""
    if isinstance(given, Mapping):
        return dict(given)
    path = Path(given)
    text = decode_text(read_bytes(path)).text
    return _from_json(text, path) if text.lstrip()[:1] in ("{", "[") else _from_vice(text, path)


def routines_among(symbols: Mapping[str, int]) -> dict[str, int]:
    """Those that may name routines: not local labels, nor the linker's own symbols."""
    return {name: at for name, at in symbols.items() if not re.match(r"@|__|.*\.", name)}


def _from_vice(text: str, path: Path) -> dict[str, int]:
    """ACME, 64tass and ca65 each write `al ADDRESS .name`, the address in a style of its own."""
    found: dict[str, set[int]] = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if label := _VICE_LABEL.fullmatch(line):
            found.setdefault(label[2].replace(":", "."), set()).add(int(label[1], 16))
        elif not _OTHER_VICE_LINE.fullmatch(line):
            raise HairpinError(
                "this is not a VICE label, such as `al 1900 .start`",
                file=path,
                line=number,
                remedy="Write them with acme --vicelabels, 64tass --vice-labels or ld65 -Ln.",
            )
    if not found:
        remedy = "For ca65, assemble with -g, or export the labels."
        raise HairpinError("there are no labels in it", file=path, remedy=remedy)
    return _with_locals_named(found)


def _with_locals_named(found: Mapping[str, set[int]]) -> dict[str, int]:
    """ca65 leaves scopes out, so its local labels are named after the routine that they follow.

    A name that stands for several addresses is no use by itself, and is dropped.
    """
    symbols = {name: min(places) for name, places in found.items() if len(places) == 1}
    routines = LabelIndex(routines_among(symbols))
    for name, places in found.items():
        for address in sorted(places) if name not in symbols or name.startswith("@") else ():
            routine = None if "." in name else routines.before(address)
            symbols.setdefault(f"{routine}.{name}" if routine else name, address)
    return symbols


def _from_json(text: str, path: Path) -> dict[str, int]:
    """Read a build's flat symbols.json, or the file that `hairpin asm --symbols` writes."""
    try:
        document = json.loads(text)
        if isinstance(document.get("labels"), dict):
            inner = {each["name"]: each["address"] for each in document.get("local_labels", ())}
            document = {**document["labels"], **document.get("constants", {}), **inner}
    except (ValueError, AttributeError, KeyError, TypeError, RecursionError) as error:
        raise HairpinError(
            "it is not a JSON object of symbols",
            file=path,
            remedy="Give a build's symbols.json, or the file from `hairpin asm --symbols`.",
        ) from error
    for name, value in document.items():
        if not isinstance(value, int | float):
            raise HairpinError(f"{name} is {json.dumps(value)[:40]}, not a number", file=path)
    return {name: int(value) for name, value in document.items() if value % 1 == 0}
