"""TOML as people save it: in any usual encoding and letter case, with the line of each key."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hairpin.files import decode_text
from hairpin.track.model import Place
from hairpin.track.problems import Problem, TrackError

MAX_BYTES = 1_000_000
MAX_NESTING = 8

TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
      | (?P<word>"{3}(?:\\.|[^\\])*?(?:"{3,5}|\Z) | '{3}.*?(?:'{3,5}|\Z)
               | "(?:\\[^\n]|[^"\\\n])*"? | '[^'\n]*'? | [\w+-]+)
      | (?P<mark>[\[\]{}=,.\n])""",
    re.VERBOSE | re.DOTALL,
)
_EQUALS = re.compile(r"[ \t]*=")
_BARE_VALUE = re.compile(r"true|false|0[xob]\w+", re.IGNORECASE)
_LONGEST_WORD = 100
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_SYNTAX_REMEDIES = (
    (r"^[^#\"']*[\u00a0\u2000-\u200b\u3000]", "Retype the spaces: one is not a plain space."),
    (r"^[^#\"']*[\u2212\u2013]", "Write a minus sign as a plain hyphen."),
    (r"^\s*[<{]", "For a map or a log, use `hairpin track import`."),
    (r"^[^#\"']*[\u2018\u2019\u201c\u201d]", 'Use plain quotes ("), not curly ones.'),
    (r"^[^#\"']*=\s*[-+]?\d+,\d", "Write a decimal point, not a comma."),
    (r"^[^#\"']*=\s*[-+]?\.\d", "Put a 0 before the decimal point."),
    (r"^[^#\"']*=\s*[-+]?[\d.]+\s*[^\d\s#.]", "Write the number alone, without a unit."),
    (r"^[^#\"']*=\s*[^\W\d]", "Put text in double quotes."),
    (r"^\s*\[\s*section\s*\]", "Start each section with [[section]], in double brackets."),
    (r"^[^=\[]*$", "Write `key = value`, or start a comment with #."),
)

TablePath = tuple[str, int]
"""A table's name ("" for the top of the file), and how many of that name come before it."""


class Document(NamedTuple):
    """A parsed file, with every key in lower case unless `keep_case` was asked for."""

    values: dict[str, Any]
    places: dict[TablePath, Place]


def parse_document(data: bytes, file: Path | None, *, keep_case: bool = False) -> Document:
    """Parse TOML, or raise TrackError to say where and why it is not."""
    text = re.sub(r"\r\n?", "\n", _decode(data, file))
    places = _scan(text, file)
    text = TOKEN.sub(_lowered_value if keep_case else _lowered, text)
    try:
        return Document(tomllib.loads(text), places)
    except tomllib.TOMLDecodeError as error:
        raise TrackError([_syntax_problem(str(error), text, file)]) from error


def _decode(data: bytes, file: Path | None) -> str:
    if len(data) > MAX_BYTES:
        cause = f"it is larger than a track file can be ({MAX_BYTES:,} bytes)"
        raise TrackError([Problem(cause, "For a map or a log, use `hairpin track import`.", file)])
    text = decode_text(data).text
    if "\0" in text:
        raise TrackError([Problem("it is not text", "Save it as UTF-8.", file)])
    return text


def _tokens(text: str) -> Iterator[tuple[re.Match[str], int]]:
    line = 1
    for token in TOKEN.finditer(text):
        if token.lastgroup != "comment":
            yield token, line
        line += token[0].count("\n")


def _scan(text: str, file: Path | None) -> dict[TablePath, Place]:
    """Note the line of each table and key."""
    top: dict[str, int] = {}
    places = {("", 0): Place(file, 1, top)}
    counts: dict[str, int] = {}
    keys = table = top
    depth = dots = 0
    in_value = False
    word = holder = ""

    def open_table(name: str, line: int) -> dict[str, int]:
        lines: dict[str, int] = {}
        counts[name] = counts.get(name, -1) + 1
        places[name, counts[name]] = Place(file, line, lines)
        top.setdefault(name, line)
        return lines

    for token, line in _tokens(text):
        mark = token["mark"]
        dots = dots + (mark == ".") if mark in (None, ".") else 0
        depth += (mark in ("[", "{")) - (mark in ("]", "}"))
        if max(depth, dots) > MAX_NESTING:
            cause = f"it is nested more than {MAX_NESTING} deep"
            raise TrackError([Problem(cause, "Check the brackets and dots.", file, line)])
        if len(token[0]) > _LONGEST_WORD and token[0][0] not in "\"'":
            cause = "this is too long to be a key or a number"
            raise TrackError([Problem(cause, "Shorten it, or put text in quotes.", file, line)])
        if mark is None:
            word = token[0].strip("\"'").lower()
        elif mark == "=":
            if depth == 0:
                holder, in_value, table = word, True, keys
            table.setdefault(word, line)
        elif mark == "{" and in_value:
            table = open_table(holder, line)
        elif mark == "]" and depth == 0 and not in_value:
            keys = open_table(word, line)
        elif mark == "\n" and depth == 0:
            in_value = False
    return places


def _lowered_value(token: re.Match[str]) -> str:
    is_value = _BARE_VALUE.fullmatch(token[0]) and not _EQUALS.match(token.string, token.end())
    return token[0].lower() if is_value else token[0]


def _lowered(token: re.Match[str]) -> str:
    is_quoted_key = _EQUALS.match(token.string, token.end())
    return token[0] if token[0][0] in "\"'" and not is_quoted_key else token[0].lower()


def _syntax_problem(message: str, text: str, file: Path | None) -> Problem:
    position = _POSITION.search(message)
    lines = text.split("\n")
    line = int(position[1]) if position and position[1] else len(lines)
    written = lines[line - 1]
    remedy = next(
        (remedy for pattern, remedy in _SYNTAX_REMEDIES if re.search(pattern, written[:200])),
        "Check the quotes and brackets.",
    )
    if "overwrite" in message and "=" in written:
        return Problem(
            f"`{written.partition('=')[0].strip()}` is given twice",
            "Remove one, or put [[section]] between them.",
            file,
            line,
        )
    return Problem(f"this is not TOML: {_POSITION.sub('', message).lower()}", remedy, file, line)
