"""Cutting a track file into its tables, each with the comments that belong to it.

tomlkit gives a comment above a heading to the table before, so it would leave that comment behind
when a section moves. It is therefore given one table at a time, and only those that change.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from hairpin.toml import TOKEN

_COMMENTS_ABOVE = re.compile(r"^(?:[ \t]*#[^\n]*\n)*[ \t]*\Z", re.MULTILINE)
_COMMENTS_APART = re.compile(r"^(?:[ \t]*\n)+", re.MULTILINE)
_LIST_OF_SECTIONS = re.compile(r"""(?im)^[ \t]*["']?section["']?[ \t]*=[ \t]*\[""")


@dataclass
class TableText:
    """A table of the file."""

    above: str
    """The comments directly above it."""
    body: str
    below: str = ""
    """The comments that follow its last key. A section has only those before a blank line."""
    gap: str = "\n"
    """The blank lines after it, and any notes that end the file. They stay put as blocks move."""
    name: str = ""
    aside: str = ""
    """The comments that stand apart between a section and this table, which outlast them both."""


class Blocks:
    """A file's blocks, the first of which holds the keys at its top. The text must be TOML."""

    def __init__(self, text: str) -> None:
        self._original = text
        self._is_crlf = 2 * text.count("\r\n") > text.count("\n")
        text = text.replace("\r\n", "\n")
        self._lacks_last_newline = not text.endswith("\n")
        self.blocks = _cut_tables(text + "\n" * self._lacks_last_newline)

    def text(self) -> str:
        """The blocks joined up again, with the line ends that the file had."""
        text = "".join(b.aside + b.above + b.body + b.below + b.gap for b in self.blocks)
        text = text.removesuffix("\n") if self._lacks_last_newline and self._original else text
        # A file may mix its line ends, so each line that it had keeps its own.
        ends = dict(re.findall(r"([^\r\n]+)(\r?\n)", self._original))
        usual = "\r\n" if self._is_crlf else "\n"
        return re.sub(r"([^\n]*)\n", lambda line: line[1] + ends.get(line[1], usual), text)

    def table(self, name: str) -> TableText | None:
        """The block under a heading, or the top of the file for ""."""
        return next((block for block in self.blocks if block.name == name), None)

    def add_table(self, block: TableText) -> None:
        """Put a new table straight after the top of the file."""
        top = self.blocks[0]
        self.blocks.insert(1, replace(block, gap="\n" * (len(self.blocks) > 1)))
        top.gap = top.gap or "\n" * bool(top.body)

    def remove_table(self, block: TableText) -> None:
        """Take a table out, with its comments."""
        index = self.blocks.index(block)
        self.blocks[index - 1].gap = _gap_with(block.aside, self.blocks.pop(index).gap)

    def sections(self) -> list[TableText]:
        """The sections' blocks. A list written as `section = [{...}]` first becomes tables."""
        top = self.blocks[0]
        if not self.table("section") and (found := _list_of_sections(top.body)):
            start, end, tables = found
            top.body = top.body[:start].rstrip(" \t") + top.body[end:]
            gap, top.gap = top.gap, "\n" * bool(top.above or top.body or top.below)
            self.blocks[1:1] = written = _cut_tables(tables)[1:]
            (written or [top])[-1].gap = gap
        return [block for block in self.blocks if block.name == "section"]

    def set_sections(self, sections: list[TableText], origins: Sequence[int | None]) -> None:
        """Put these blocks where the sections were. `origins` are their old indices, or None."""
        old = self.sections()
        asides, place = [""] * (len(sections) + 1), 0
        for index, block in enumerate(old):
            place = origins.index(index) if index in origins else place
            asides[place] += block.aside
            place += index in origins
        gaps = [block.gap for block in old]
        usual = gaps[0] if len(gaps) > 1 else "\n"
        gaps = [*gaps[:-1], *[usual] * len(sections)][: len(sections) - 1] + (gaps[-1:] or [""])
        gaps[-1] = _gap_with(asides[-1], gaps[-1])
        sections = [
            replace(block, aside=aside, gap=gap)
            for block, aside, gap in zip(sections, asides, gaps, strict=False)
        ]
        slots = [index for index, block in enumerate(self.blocks) if block.name == "section"]
        if not slots:
            self.blocks[-1].gap = self.blocks[-1].gap or "\n"
            self.blocks += sections
        for place, index in reversed(list(enumerate(slots))):
            end = None if place == len(slots) - 1 else place + 1
            self.blocks[index : index + 1] = sections[place:end]


def _gap_with(aside: str, gap: str) -> str:
    return f"\n{aside.rstrip()}\n{gap}" if aside else gap


def _cut_tables(text: str) -> list[TableText]:
    starts, names, ends = [0], [""], [0]
    depth, is_line_start, has_content = 0, True, False
    tokens = [token for token in TOKEN.finditer(text) if token.lastgroup != "comment"]
    for index, token in enumerate(tokens):
        if token[0] == "[" and depth == 0 and is_line_start:
            word = index + 1 + (tokens[index + 1][0] == "[")
            name = tokens[word][0].strip("\"'").lower()
            if tokens[word + 1][0] != "." or name != names[-1]:  # Not a table within the last
                starts.append(token.start())
                names.append(name)
                ends.append(token.start())
        depth += (token[0] in "[{") - (token[0] in "]}")
        is_line_start = token[0] == "\n" and depth == 0
        if is_line_start and has_content:
            ends[-1] = token.end()
        has_content = not is_line_start
    blocks, aside, above = [], "", ""
    for name, end, (start, following) in zip(names, ends, pairwise([*starts, None]), strict=True):
        rest = text[end:following]
        comments = _COMMENTS_ABOVE.search(rest) if following is not None else None
        cut = comments.start() if comments else len(rest)
        below = re.sub(r"(?m)^\s*\Z", "", rest[:cut])
        body = text[start:end]
        if not body:  # Keys that are added go below the comment at the head of the file
            above, below, rest, cut = below, "", rest[len(below) :], cut - len(below)
        apart = _COMMENTS_APART.search(below) if name == "section" else None
        below = below[: apart.start()] if apart else below
        gap_end = apart.end() if apart and following is not None else cut
        blocks.append(TableText(above, body, below, rest[len(below) : gap_end], name, aside))
        aside, above = rest[gap_end:cut], rest[cut:]
    return blocks


def _list_of_sections(text: str) -> tuple[int, int, str] | None:
    """Where `section = [...]` starts and ends, and the same with its comments as tables."""
    opening = _LIST_OF_SECTIONS.search(text)
    if opening is None:
        return None
    lines: list[str] = []
    depth, pair, heading = 1, 0, None
    for token in TOKEN.finditer(text, opening.end()):
        mark = token["mark"]
        if depth == 2 and mark in (",", "}"):
            lines.append(re.sub(r"\s*=\s*", " = ", text[pair : token.start()].strip(), count=1))
            pair = token.end()
        elif depth == 1 and mark == "{":
            pair, heading = token.end(), len(lines)
            lines.append("[[section]]")
        elif depth < 2 and token["comment"]:
            if heading is None:
                lines.append(token[0])
            else:  # It follows a section on the same line
                lines[heading] += f"  {token[0]}"
        elif depth < 2 and mark == "\n":
            heading = None
        if depth == 2 and mark == "}":
            lines.append("")
        depth += (mark in ("[", "{")) - (mark in ("]", "}"))
        if depth == 0 and mark == "\n":
            return opening.start(), token.end(), "\n" + "\n".join(lines).rstrip() + "\n"
    return None
