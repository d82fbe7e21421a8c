"""Splits a source file into statements, once, without deciding what any of them means."""

import codecs
import re
from typing import NamedTuple

from hairpin.beeb.assembler.builtin.scanner import NAME_PATTERN

END_OF_LINE = "\n"
"""The text of a statement added where a NEXT has others after it: the loop jumps from there."""

_STATEMENT = re.compile(
    rf"""[ :]*+(?:
        (?P<label> \.[*^]?{NAME_PATTERN} )
      | (?P<other> [{{}}] | (?: [^:;\\{{}}"']++ | "[^"]*+"? | '.' | ' )++ )
    )""",
    re.VERBOSE,
)
_NEEDS_SPLITTING = re.compile(r"""[.:;{}"']""")  # Most lines are one plain statement


class Location(NamedTuple):
    file: str
    line: int

    def format(self, visual_c: bool = False) -> str:
        return f"{self.file}({self.line})" if visual_c else f"{self.file}:{self.line}"


class Statement(NamedTuple):
    text: str
    """One character for each byte, without the spaces round it."""
    line: int
    column: int
    line_text: str
    follows_label: bool
    """No colon parts it from a label, so while code is being skipped it goes unseen."""


class Program:
    """The statements of one file."""

    def __init__(self, data: bytes) -> None:
        self.statements: list[Statement] = []
        self.skips: dict[int, int] = {}
        """Where skipping from each statement has been found to stop."""
        text = data.removeprefix(codecs.BOM_UTF8).decode("latin-1").replace("\t", " ")
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        for number, line in enumerate(lines, 1):
            code = line.partition("\\")[0].strip(" ")
            if not code:
                continue
            if _NEEDS_SPLITTING.search(code):
                self._add_line(line, number)
            else:
                self.statements.append(Statement(code, number, line.index(code), line, False))

    def _add_line(self, line: str, number: int) -> None:
        statements = self.statements
        first, at, label_end = len(statements), 0, None
        while found := _STATEMENT.match(line, at):
            kind = found.lastgroup or ""
            start, at = found.span(kind)
            text = found[kind].rstrip(" ")
            joined = label_end is not None and ":" not in line[label_end:start]
            statements.append(Statement(text, number, start, line, joined))
            label_end = at if kind == "label" else None
        if len(statements) - first > 1 and any(
            statement.text.upper() == "NEXT" for statement in statements[first:-1]
        ):
            statements.append(Statement(END_OF_LINE, number, len(line), line, False))


def readable(text: str) -> str:
    """Turn source text, with a character for each byte, into what its author saw."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text
