"""Reading XML a piece at a time, with line numbers and without namespaces."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from hairpin.errors import HairpinError
from hairpin.track.importing import limits

_CHUNK = 1 << 20
_POINT_TAGS = ("<trkpt", "<rtept", "<wpt", ":rpt", "<node", "<gx:coord", "<Trackpoint")
_ENDS_EARLY = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_PARTIAL_CHAR,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}
_REFERENCE = re.compile(r"&([^\s&;#]+);")
_PLAIN = "Export it as plain XML or plain SVG, without a DOCTYPE."


@dataclass(slots=True)
class Node:
    """An element. Its tag and its attributes' names are in lower case, with no prefix."""

    tag: str
    attributes: dict[str, str]
    line: int | None = None
    text: str = ""
    children: list["Node"] = field(default_factory=list)

    def descendants(self, *tags: str) -> Iterator["Node"]:
        """Those at any depth that have one of `tags`, if any are given, in the file's order."""
        for child in self.children:
            if child.tag in tags or not tags:
                yield child
            yield from child.descendants(*tags)

    def text_of(self, tag: str) -> str:
        """The text of the first child with this tag, or nothing."""
        return next((child.text for child in self.children if child.tag == tag), "")

    def number(self, text: str | None, what: str) -> float:
        """Read a number that belongs to this element."""
        try:
            return float((text or "").replace(",", "."))
        except ValueError:
            cause = f"{what} is {text[:30]!r}, not a number" if text else f"{what} is missing"
            raise HairpinError(
                f"in <{self.tag}>, {cause}", line=self.line, remedy="Correct or remove it."
            ) from None


def root_tag(text: str) -> str:
    """The tag of the outermost element."""
    reader = _Reader((), lambda line: None)
    for _ in reader.feed(text, 4096):
        if reader.root:
            break
    return reader.root


def read_nodes(
    text: str, tags: Container[str], cut_off: Callable[[int], None] | None = None
) -> Iterator[Node]:
    """Yield each element with one of `tags` as it closes, and last of all the outermost.

    What is yielded is left out of its parent, so a long log is never all in memory as elements.
    A file that stops short is refused, unless there is a `cut_off` to be told the line.
    """
    reader = _Reader(tags, cut_off)
    for _ in reader.feed(text, _CHUNK):
        yield from reader.ready
        reader.ready.clear()


class _Reader:
    def __init__(self, tags: Container[str], cut_off: Callable[[int], None] | None) -> None:
        self.root = ""
        self.ready: list[Node] = []
        self._tags = tags
        self._cut_off = cut_off
        self._open: list[tuple[Node, list[str]]] = []
        self._entities = dict.fromkeys(("amp", "apos", "gt", "lt", "quot"), 1)
        """The length of each, once expanded."""
        self._declarations = 0

    def feed(self, text: str, size: int) -> Iterator[None]:
        """Parse, pausing after each chunk."""
        # Counting comes first, because parsing up to either limit would take many seconds.
        limits.refuse_beyond(text.count("<") - text.count("</"), limits.MAX_ELEMENTS, "elements")
        limits.refuse_beyond(max(map(text.count, _POINT_TAGS)), limits.MAX_POINTS, "points")
        self._source = text
        parser = self._parser = expat.ParserCreate()
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = self._entity
        parser.AttlistDeclHandler = self._count_declaration
        parser.EndDoctypeDeclHandler = self._check_expansion
        parser.ExternalEntityRefHandler = self._refuse_other_file
        position = len(text) - len(text.lstrip())
        self._lines_skipped = text.count("\n", 0, position)
        while position < len(text):
            try:
                parser.Parse(text[position : position + size], position + size >= len(text))
            except (expat.ExpatError, ValueError) as error:
                if not (self._cut_off and self._open and parser.ErrorCode in _ENDS_EARLY):
                    raise HairpinError(
                        f"it is not well-formed XML ({str(error).partition(': line')[0]})",
                        line=self._line,
                        remedy="Check that it is complete, or export it again.",
                    ) from error
                self._cut_off(self._line)
                self._close_all()
            # Expat rereads an unfinished tag with every chunk, so the chunks grow to match.
            position, size = position + size, size + size // 8
            yield

    def _close_all(self) -> None:
        self._parser.buffer_text = False  # Hands over the text that it was holding
        node, texts = self._open[-1]
        # The last number may have lost digits. Only KML's lists are of use without it.
        texts[:] = "".join(texts).rsplit(maxsplit=1)[:-1] if node.tag == "coordinates" else []
        while self._open:
            self._end("")

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._lines_skipped

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        named = {key.rpartition(":")[2].lower(): value for key, value in attributes.items()}
        node = Node(name.rpartition(":")[2].lower(), named, self._line)
        self.root = self.root or node.tag
        self._open.append((node, []))
        limits.refuse_beyond(len(self._open), limits.MAX_NESTING, "levels of nesting", node.line)

    def _end(self, _name: str) -> None:
        node, texts = self._open.pop()
        node.text = "".join(texts).strip()
        if node.tag in self._tags or not self._open:
            self.ready.append(node)
        else:
            self._open[-1][0].children.append(node)

    def _text(self, text: str) -> None:
        if self._open:
            self._open[-1][1].append(text)

    def _entity(self, name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        self._count_declaration()
        size = len(value or "") + self._expansion(value or "", limits.MAX_ENTITY_CHARACTERS + 1)
        self._entities[name] = max(size, self._entities.get(name, 0))
        self._refuse_expansion(size)

    def _count_declaration(self, *_: object) -> None:
        self._declarations += 1
        limits.refuse_beyond(self._declarations, limits.MAX_ENTITIES, "declarations", self._line)

    def _check_expansion(self) -> None:
        if self._declarations:
            self._refuse_expansion(self._expansion(self._source, 0))

    def _expansion(self, text: str, unknown: int) -> int:
        """The characters that the entities in `text` stand for."""
        return sum(self._entities.get(found[1], unknown) for found in _REFERENCE.finditer(text))

    def _refuse_expansion(self, size: int) -> None:
        if size > limits.MAX_ENTITY_CHARACTERS:
            raise HairpinError(
                f"its entities could expand to more than {limits.MAX_ENTITY_CHARACTERS:,} "
                "characters, which is the limit",
                line=self._line,
                remedy=_PLAIN,
            )

    def _refuse_other_file(self, *_: object) -> int:
        cause = "it has an entity that stands for another file, which is never read"
        raise HairpinError(cause, line=self._line, remedy=_PLAIN)
