"""Cutting a track file into its tables, each with the comments that belong to it.

tomlkit gives a comment above a heading to the table before, so it would leave that comment behind
when a section moves. It is therefore given one table at a time, and only those that change.
"""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from hairpin.track.file.toml_text import TOKEN

_COMMENTS_ABOVE = re.compile(r"^(?:[ \t]*#[^\n]*\n)*[ \t]*\Z", re.MULTILINE)
_ITEM_END = re.compile(r"(\s*,)?([ \t]*(?:#[^\n]*)?\n)?")


@dataclass
class TableText:
    """A table of the file, or an item of an inline list of sections."""

    above: str
    """The comments directly above it."""
    body: str
    below: str = ""
    """The comments that follow its last key."""
    gap: str = "\n"
    """The blank lines after it, or an item's comma. They stay put when blocks are moved."""
    name: str = ""


class Blocks:
    """A file's blocks, the first of which holds the keys at its top. The text must be TOML."""

    def __init__(self, text: str) -> None:
        self._original = text
        self._is_crlf = 2 * text.count("\r\n") > text.count("\n")
        text = text.replace("\r\n", "\n")
        self._lacks_last_newline = not text.endswith("\n")
        self.blocks = _cut_tables(text + "\n" * self._lacks_last_newline)
        self._inline = _cut_items(self.blocks[0].body)

    @property
    def is_inline(self) -> bool:
        """Whether the sections are written as `section = [{...}, ...]`."""
        return self._inline is not None

    def text(self) -> str:
        """The blocks joined up again, with the line ends that the file had."""
        text = "".join(b.above + b.body + b.below + b.gap for b in self.blocks)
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

    def sections(self) -> list[TableText]:
        if self._inline:
            return self._inline[1]
        return [block for block in self.blocks if block.name == "section"]

    def new_item(self, body: str) -> TableText:
        """An item for an inline list, set out like the last."""
        last = self.sections()[-1] if self.sections() else TableText(" ", "")
        return TableText(last.above.rpartition("\n")[2], body, "\n" * last.below.endswith("\n"))

    def set_sections(self, sections: list[TableText]) -> None:
        """Put these blocks where the sections were."""
        old = self.sections()
        gaps = [block.gap for block in old]
        usual = "," if self._inline else gaps[0] if len(gaps) > 1 else "\n"
        gaps = [*gaps[:-1], *[usual] * len(sections)][: len(sections) - 1] + (gaps[-1:] or [""])
        sections = [replace(block, gap=gap) for block, gap in zip(sections, gaps, strict=False)]
        if self._inline:
            opening, _, closing = self._inline
            items = "".join(b.above + b.body + b.gap + b.below for b in sections)
            self.blocks[0].body = opening + items + closing
            return
        slots = [index for index, block in enumerate(self.blocks) if block.name == "section"]
        if not slots:
            self.blocks[-1].gap = self.blocks[-1].gap or "\n"
            self.blocks += sections
        for place, index in reversed(list(enumerate(slots))):
            end = None if place == len(slots) - 1 else place + 1
            self.blocks[index : index + 1] = sections[place:end]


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
    blocks, above = [], ""
    for name, end, (start, following) in zip(names, ends, pairwise([*starts, None]), strict=True):
        rest = text[end:following]
        comments = _COMMENTS_ABOVE.search(rest) if following is not None else None
        cut = comments.start() if comments else len(rest)
        below = re.sub(r"(?m)^\s*\Z", "", rest[:cut])
        body = text[start:end]
        if not body:  # Keys that are added go below the comment at the head of the file
            above, below, rest, cut = below, "", rest[len(below) :], cut - len(below)
        blocks.append(TableText(above, body, below, rest[len(below) : cut], name))
        above = rest[cut:]
    return blocks


def _cut_items(text: str) -> tuple[str, list[TableText], str] | None:
    """What comes before the items of `section = [...]`, the items, and what comes after."""
    tokens = [token for token in TOKEN.finditer(text) if token.lastgroup != "comment"]
    depth, first, opened = 0, None, 0
    items: list[TableText] = []
    end = 0
    for index, token in enumerate(tokens):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if first is None:
            words = [each[0].strip("\"'").lower() for each in tokens[max(0, index - 2) : index + 1]]
            if depth == 1 and words == ["section", "=", "["]:
                first = end = _end_of_item(text, token.end()).end()
        elif depth == 0:
            return text[:first], items, text[end:]
        elif token[0] == "{" and depth == 2:
            opened = token.start()
        elif token[0] == "}" and depth == 1:
            after = _end_of_item(text, token.end())
            above = re.sub(r"(?m)^([ \t]*),", r"\1", text[end:opened])
            is_last = next(t[0] for t in tokens[index + 1 :] if t[0] != "\n") == "]"
            comma = "" if is_last else after[1] or ","
            items.append(TableText(above, text[opened : token.end()], after[2] or "", comma))
            end = after.end()
    return None


def _end_of_item(text: str, position: int) -> re.Match[str]:
    match = _ITEM_END.match(text, position)
    assert match  # Every part of it is optional
    return match
