"""Hairpin's advice in the page's own words, with a button to follow it where one can."""

import re
import secrets
from typing import Any, NamedTuple

from hairpin.toml import Place
from hairpin.track.problems import Problem

_FIELDS = {"length": "Lap length", "trial": "Time trials only", "max-gap": "Widest gap"}
"""The import dialog's labels, where they are not just the option's name."""
_NUMBER = r"(\d+(?:\.\d+)?)"
_SCALING = rf"`hairpin track transform [^`]*--scale {_NUMBER}[^`]*`"
_REWORDINGS = (
    (r" ?That is for `hairpin track import`[^.]*\.", ""),
    (r" ?`hairpin track show` draws it\.", ""),
    (r"`hairpin track new` writes an example", "Trace one, or drop a circuit on the page"),
    (r"For a map or a log, use `hairpin track import`", "Drop a map or a log on the page"),
    (r",? (?:by small adjustments )?that `hairpin track check` lists", ""),
    (_SCALING, "Track ▸ Scale"),
    (r"--start WHERE moves it", "drag the flag to move it"),
    (r": hairpin track import FILE --length (\d+)", r" as --length, such as \1"),
    (r"--heights FILE takes them from", "you can drop a file to take them from"),
    (r"give the tile to --heights then", "then drop the tile for its heights"),
    (r"Give --heights", "Drop"),
    (r"--flatten", "Track ▸ Flatten"),
    (r"; --list shows them", ", or leave it empty to see them"),
    (r"\b[Aa]dd --mirror", "import it with “Mirror” set to yes"),
    (r"--no-mirror\b", "“Mirror” set to no"),
    (r"(?<=\w )(--[a-z-]+) (\d[\d.]*|\w+,[\w,]*\w)", r"\1 set to \2"),
)
_FLAG = re.compile(r"(?<![\w-])--([a-z][a-z-]*)(?: [A-Z]{1,9}\b(?:,[A-Z]+)*)?")


class Notice(NamedTuple):
    """Something that an import or a build said, which stays until it is dismissed."""

    id: str
    kind: str
    """Either "warning" or "note"."""
    text: str

    @classmethod
    def of(cls, text: str, kind: str = "note") -> "Notice":
        return cls(secrets.token_hex(6), kind, sentence(text))


def sentence(text: str) -> str:
    """A message from the rest of Hairpin, with its commands and options as the page has them."""
    for pattern, words in _REWORDINGS:
        text = re.sub(pattern, words, text)
    text = _FLAG.sub(lambda flag: f"“{_FIELDS.get(flag[1], flag[1].capitalize())}”", text)
    first = text.split(maxsplit=1)[0].rstrip(",:")
    text = text[0].upper() + text[1:] if first.isalpha() else text  # A file keeps its name
    return text if text.endswith((".", "?")) else f"{text}."


def fix_for(problem: Problem, place: Place, section: int | None, length: float) -> dict[str, Any]:
    """A button's label and the edit that it sends, or nothing if the advice is not exact.

    `place` is that of the table in which the problem lies, and `length` is the lap's.
    """
    cause, remedy = problem.cause, problem.remedy
    key = next((key for key, line in place.keys.items() if line == problem.line), "")

    def setting(key: str, value: str, unit: str = "", index: int | None = section) -> Any:
        label = f"Set the {key.removesuffix('_mph').replace('_', ' ')} to {value}{unit}"
        return {"label": label, "kind": "set", "section": index, "key": key, "text": value}

    if cause.startswith("the lap does not close"):
        return {"label": "Close the lap", "kind": "close"}
    if (found := re.search(_SCALING, remedy)) and length:
        metres = length * float(found[1])
        return {"label": f"Scale to {metres:,.0f} m", "kind": "scale", "length": f"{metres:.2f}"}
    if found := re.search(r"`start_line = (\d+)`", remedy):
        return {"label": "Move the start line there", "kind": "start", "distance": int(found[1])}
    if "`fixed_start_line = true`" in remedy:
        return {**setting("revs.fixed_start_line", "true", index=None), "label": "Accept it"}
    if found := re.fullmatch(r"Did you mean [`\"]([\w-]+)[`\"]\?", remedy):
        wrong = re.search(r"[`\"']([\w-]+)[`\"']", cause)
        spelling = {"kind": "spell", "line": problem.line, "right": found[1]}
        return {"label": f"Change it to {found[1]}", "wrong": wrong[1], **spelling} if wrong else {}
    if key == "radius" and (found := re.search(rf"(?:at least|radius of) {_NUMBER} m", remedy)):
        return dict(setting(key, found[1], " m"))
    if remedy.startswith("Set `width` to that") and (found := re.search(rf"{_NUMBER} m$", cause)):
        return dict(setting("width", found[1], " m"))
    span = re.fullmatch(rf"Make it from {_NUMBER} to {_NUMBER}( \w+)?\.", remedy)
    if key and span and (found := re.search(_NUMBER, cause)):
        nearest = min(span[1], span[2], key=lambda end: abs(float(end) - float(found[1])))
        return dict(setting(key, nearest, span[3] or ""))
    return {}
