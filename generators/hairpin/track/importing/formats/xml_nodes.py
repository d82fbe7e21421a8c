"""Reading XML a piece at a time, with line numbers and without namespaces."""

import math
import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from lxml import etree

from hairpin.errors import HairpinError
from hairpin.track.importing import limits

_CHUNK = 1 << 16
_POINT_TAGS = ("<trkpt", "<rtept", "<wpt", ":rpt", "<node", "<gx:coord", "<Trackpoint")
_DECLARATION = re.compile(r"\A(\s*)<\?xml\s([^>]*)>")
_SPENT = "hairpin-spent"
"""The tag of an element that has been yielded, until it is safe to remove."""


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
    for _, element in _events(text):
        return _plain(element.tag)
    raise _malformed("it has no whole element", text.count("\n") + 1)


def read_nodes(
    text: str, tags: Container[str], cut_off: Callable[[int], None] | None = None
) -> Iterator[Node]:
    """Yield each element with one of `tags` as it closes, and last of all the outermost.

    What is yielded is left out of its parent, so a long log is never all in memory as elements.
    A file that stops short is refused, unless there is a `cut_off` to be told the line.
    """
    # Counting comes first, because parsing up to either limit would take many seconds.
    limits.refuse_beyond(text.count("<") - text.count("</"), limits.MAX_ELEMENTS, "elements")
    limits.refuse_beyond(max(map(text.count, _POINT_TAGS)), limits.MAX_POINTS, "points")
    unclosed: list[Any] = []

    def close() -> Iterator[Node]:
        element = unclosed.pop()
        if not unclosed or _plain(element.tag) in tags:
            yield _as_node(element)
            element.clear(keep_tail=True)
            element.tag = _SPENT
            if (
                unclosed
                and (previous := element.getprevious()) is not None
                and previous.tag == _SPENT
            ):
                element.getparent().remove(previous)

    for event, element in _events(text):
        if event == "end":
            yield from close()
        else:
            unclosed.append(element)
            limits.refuse_beyond(
                len(unclosed), limits.MAX_NESTING, "levels of nesting", element.sourceline
            )
    if unclosed:
        line = text.count("\n") + 1
        if cut_off is None:
            raise _malformed("it stops short", line)
        cut_off(line)
        # The last number may have lost digits. Only KML's lists are of use without it.
        last = unclosed[-1]
        is_list = _plain(last.tag) == "coordinates"
        last.text = "".join((last.text or "").rsplit(maxsplit=1)[:-1]) if is_list else None
        while unclosed:
            yield from close()


def _events(text: str) -> Iterator[tuple[str, Any]]:
    """Starts and ends, as far as the text goes. No other file is read, whatever it refers to."""
    parser: Any = etree.XMLPullParser(
        ("start", "end"),
        recover=True,  # From undeclared prefixes, which many loggers write
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    # The text is decoded already, and people leave blank lines above its declaration.
    data = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text).encode(
        errors="replace"
    )
    for start in range(0, len(data), _CHUNK):
        parser.feed(data[start : start + _CHUNK])
        for error in parser.feed_error_log.filter_from_errors():
            if "depth in document" in error.message:
                limits.refuse_beyond(math.inf, limits.MAX_NESTING, "levels of nesting", error.line)
            if error.domain_name != "NAMESPACE" and not error.type_name.startswith("DTD"):
                raise _malformed(error.message.strip(), error.line)
        yield from parser.read_events()


def _malformed(reason: str, line: int) -> HairpinError:
    if "entit" in reason.lower() and "expecting" not in reason and "no name" not in reason:
        return HairpinError(
            "it has an entity that is not defined in it, or that expands too far",
            line=line,
            remedy="Export it as plain XML or plain SVG. An entity in another file is never read.",
        )
    remedy = "Check that it is complete, or export it again."
    return HairpinError(f"it is not well-formed XML ({reason})", line=line, remedy=remedy)


@lru_cache(maxsize=1000)
def _plain(name: str) -> str:
    return name.rpartition("}")[2].rpartition(":")[2].lower()


def _as_node(element: Any, depth: int = 1) -> Node:
    limits.refuse_beyond(depth, limits.MAX_NESTING, "levels of nesting", element.sourceline)
    text, children = element.text or "", []
    for child in element:
        text += child.tail or ""
        if isinstance(tag := child.tag, str) and tag != _SPENT:
            children.append(_as_node(child, depth + 1))
    attributes = {_plain(key): value for key, value in element.items()}
    return Node(_plain(element.tag), attributes, element.sourceline, text.strip(), children)
