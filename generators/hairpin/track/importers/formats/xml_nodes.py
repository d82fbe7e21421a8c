"""Reading XML a piece at a time, with line numbers, without namespaces and without entities."""

import json
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from hairpin.errors import HairpinError
from hairpin.track.importers import limits

_CHUNK = 1 << 20
_POINT_TAGS = (b"<trkpt", b"<rtept", b"<wpt", b"<node", b"<gx:coord")


@dataclass(slots=True)
class Node:
    """An element. Its tag and its attributes' names are in lower case, with no prefix."""

    tag: str
    attributes: dict[str, str]
    line: int
    text: str = ""
    children: list["Node"] = field(default_factory=list)

    def descendants(self, *tags: str) -> Iterator["Node"]:
        """Those at any depth that have one of `tags`, in the file's order."""
        for child in self.children:
            if child.tag in tags:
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


def root_tag(data: bytes) -> str:
    """The tag of the outermost element."""
    reader = _Reader(())
    for _ in reader.feed(data, 4096):
        if reader.root:
            break
    return reader.root


def read_nodes(data: bytes, tags: Container[str]) -> Iterator[Node]:
    """Yield each element with one of `tags` as it closes, and last of all the outermost.

    What is yielded is left out of its parent, so a long log is never all in memory as elements.
    """
    reader = _Reader(tags)
    for _ in reader.feed(data, _CHUNK):
        yield from reader.ready
        reader.ready.clear()


class _Reader:
    def __init__(self, tags: Container[str]) -> None:
        self.root = ""
        self.ready: list[Node] = []
        self._tags = tags
        self._open: list[tuple[Node, list[str]]] = []

    def feed(self, data: bytes, size: int) -> Iterator[None]:
        """Parse, pausing after each chunk."""
        # An editor that saves as UTF-16 leaves the declaration saying UTF-8, so the bytes decide.
        encoding = json.detect_encoding(data)
        if encoding != "utf-8":
            data = data.decode(encoding, errors="replace").encode()
        # Counting comes first, because parsing up to either limit would take many seconds.
        limits.refuse_beyond(data.count(b"<") - data.count(b"</"), limits.MAX_ELEMENTS, "elements")
        limits.refuse_beyond(max(map(data.count, _POINT_TAGS)), limits.MAX_POINTS, "points")
        parser = self._parser = expat.ParserCreate(None if encoding == "utf-8" else "utf-8")
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = self._entity
        parser.AttlistDeclHandler = self._entity
        position = len(data) - len(data.lstrip())
        self._lines_skipped = data.count(b"\n", 0, position)
        while position < len(data):
            try:
                parser.Parse(data[position : position + size], position + size >= len(data))
            except (expat.ExpatError, ValueError, LookupError) as error:
                raise HairpinError(
                    f"it is not well-formed XML ({str(error).partition(': line')[0]})",
                    line=self._line,
                    remedy="Check that it is complete and saved as UTF-8, or export it again.",
                ) from error
            # Expat rereads an unfinished tag with every chunk, so the chunks grow to match.
            position, size = position + size, size + size // 8
            yield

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

    def _entity(self, *_details: object) -> None:
        raise HairpinError(
            "it declares XML entities or default attributes, which are never expanded",
            line=self._line,
            remedy="Export it as plain XML or plain SVG, without a DOCTYPE.",
        )
