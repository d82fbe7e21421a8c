"""TOML as people save it: in any usual encoding and letter case, with the line of each key."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from hairpin.errors import HairpinError
from hairpin.files import decode_text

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
    (r"^[^#\"']*[\u2018\u2019\u201c\u201d]", 'Use plain quotes ("), not curly ones.'),
    (r"^[^#\"']*=\s*[-+]?\d+,\d", "Write a decimal point, not a comma."),
    (r"^[^#\"']*=\s*[-+]?\.\d", "Put a 0 before the decimal point."),
    (r"^[^#\"']*=\s*[-+]?[\d.]+\s*[^\d\s#.]", "Write the number alone, without a unit."),
    (r"^[^#\"']*=\s*[^\W\d]", "Put text in double quotes."),
    (r"^[^=\[]*$", "Write `key = value`, or start a comment with #."),
)

TablePath = tuple[str, int]
"""A table's name ("" for the top of the file), and how many of that name come before it."""


@dataclass(frozen=True)
class Place:
    """Where a table of the file, and each of its keys, was written."""

    file: Path | None = None
    line: int | None = None
    keys: Mapping[str, int] = field(default_factory=dict)

    def line_of(self, *keys: str) -> int | None:
        """The line of the first of `keys` that is there, or else of the table itself."""
        return next((self.keys[key] for key in keys if key in self.keys), self.line)


class Document(NamedTuple):
    """A parsed file, with every key in lower case unless `keep_case` was asked for."""

    values: dict[str, Any]
    places: dict[TablePath, Place]


def parse(
    data: bytes,
    file: Path | None,
    *,
    keep_case: bool = False,
    remedies: Iterable[tuple[str, str]] = (),
    repeated: str = "a [[table]]",
) -> Document:
    """Parse TOML, or raise HairpinError to say where and why it is not.

    `remedies` are more patterns for a faulty line, each with its advice. `repeated` is the
    heading that was most likely left out when a key comes twice.
    """
    text = re.sub(r"\r\n?", "\n", decode_text(data).text)
    if "\0" in text:
        raise HairpinError("it is not text", file=file, remedy="Save it as UTF-8.")
    places = _scan(text, file)
    text = TOKEN.sub(_lowered_value if keep_case else _lowered, text)
    try:
        return Document(tomllib.loads(text), places)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text, file, remedies, repeated) from error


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
            raise HairpinError(cause, file=file, line=line, remedy="Check the brackets and dots.")
        if len(token[0]) > _LONGEST_WORD and token[0][0] not in "\"'":
            cause = "this is too long to be a key or a number"
            remedy = "Shorten it, or put text in quotes."
            raise HairpinError(cause, file=file, line=line, remedy=remedy)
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


def _syntax_error(
    message: str, text: str, file: Path | None, more: Iterable[tuple[str, str]], repeated: str
) -> HairpinError:
    position = _POSITION.search(message)
    lines = text.split("\n")
    line = int(position[1]) if position and position[1] else len(lines)
    written = lines[line - 1]
    if "overwrite" in message and "=" in written:
        cause = f"`{written.partition('=')[0].strip()}` is given twice"
        remedy = f"Remove one, or put {repeated} between them."
    else:
        cause = f"this is not TOML: {_POSITION.sub('', message).lower()}"
        known = (*more, *_SYNTAX_REMEDIES)
        fitting = (advice for pattern, advice in known if re.search(pattern, written[:200]))
        remedy = next(fitting, "Check the quotes and brackets.")
    return HairpinError(cause, file=file, line=line, remedy=remedy)
