"""SVG drawings, which have no scale and count y downwards.

svgelements applies the styles, the transforms and each `use`. It is given a copy of the drawing
that holds only shapes, once their size is known to be within the limits.
"""

import io
import math
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.importing import limits
from hairpin.track.importing.drawing import Drawing, Line, Rank, Units, as_points
from hairpin.track.importing.fit.polyline import Floats
from hairpin.track.importing.formats.xml_nodes import Node, read_nodes
from hairpin.track.importing.vocabulary import is_pit_name

_CURVE_POINTS = 24
_LONGEST_DASH = 25
"""Times the stroke's width."""
_FAINT = 0.45
"""The opacity below which a line is a ghost of something else, or a shadow."""
_PATHS = ("path", "polyline", "polygon", "line")
_SHAPES = ("rect", "circle", "ellipse")
_NOT_DRAWN = {"clippath", "defs", "marker", "mask", "pattern", "symbol"}
_SPELT = {
    "pathlength": "pathLength",
    "viewbox": "viewBox",
    "preserveaspectratio": "preserveAspectRatio",
}
_NOT_PATH_DATA = re.compile(r"[^\d\s,.+\-eEmMzZlLhHvVcCsSqQtTaA]")
_HARD_RULE = re.compile(r"@import|[\w\]*](?:\s*[>+~]\s*|\s+)[.#\w*][^{},;:]*\{[^{}]{0,999}stroke")
_FAULTS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
_PLAIN = "Save it as plain SVG, with its styles as attributes and its clones unlinked."


def read_svg(text: str) -> Drawing:
    """Stroked paths rank first, then filled ones, then shapes, dashes and whatever is faint."""
    (root,) = read_nodes(text, ())
    drawing = Drawing(Units.UNKNOWN, name=root.text_of("title"))
    about = root.descendants("creator", "rights")
    drawing.credit = ", ".join(title.text for node in about for title in node.descendants("title"))
    _check_size(root, drawing)
    sheet = " ".join(style.text for style in root.descendants("style"))
    limits.refuse_beyond(len(sheet), limits.MAX_STYLE_SHEET, "characters of style sheet")
    if _HARD_RULE.search(sheet) or "<?xml-stylesheet" in text[:4096]:
        drawing.lack("it has styles that are in another file, or that depend on nesting", _PLAIN)
    # The sheet goes first, because a rule applies only to what follows it. The page's size is
    # left out, so that places keep the numbers that the file gives them.
    copy = ElementTree.Element("svg")
    ElementTree.SubElement(copy, "style").text = sheet.replace("!important", "").replace("}", ";}")
    _copy(Node("g", root.attributes, root.line, children=root.children), copy)
    try:
        _add_shapes(_parsed(copy), False, False, drawing)
    except _FAULTS as error:
        raise _unreadable(next(filter(_fails_alone, copy.iter()), copy)) from error
    return drawing


def _check_size(root: Node, drawing: Drawing) -> None:
    """Hold the drawing to the limits as it will be once every `use` is replaced by its target."""
    targets = {f"#{node.attributes.get('id')}": node for node in root.descendants()}
    sizes: dict[int, tuple[int, int]] = {}
    lost: list[str] = []

    def size(node: Node, depth: int) -> tuple[int, int]:
        limits.refuse_beyond(depth, limits.MAX_NESTING, "levels of nesting", node.line)
        if id(node) not in sizes:
            parts, link = node.children, node.attributes.get("href", "")
            if node.tag == "use" and link in targets:
                parts = [*parts, targets[link]]
            elif node.tag == "use":
                lost.append(link)
            own = (1, sum(map(len, node.attributes.values())) if node.tag != "image" else 0)
            counts, characters = zip(own, *(size(part, depth + 1) for part in parts), strict=True)
            sizes[id(node)] = sum(counts), sum(characters)
        return sizes[id(node)]

    count, characters = size(root, 1)
    limits.refuse_beyond(count, limits.MAX_SHAPES, "elements")
    limits.refuse_beyond(characters, limits.MAX_PATH_CHARACTERS, "characters of paths")
    if lost:
        drawing.lack(f"it uses {lost[0][:80]!r}, which is not in the file", _PLAIN)


def _copy(node: Node, parent: ElementTree.Element) -> None:
    is_shape = node.tag in _PATHS + _SHAPES
    if not (is_shape or node.children or node.tag == "use"):
        return
    if node.tag in _NOT_DRAWN:
        parent = ElementTree.SubElement(parent, "g", display="none")
    attributes = {_SPELT.get(key, key): value for key, value in node.attributes.items()}
    attributes["style"] = attributes.get("style", "").lower().replace("!important", "")
    attributes |= {"line": str(node.line), "label": attributes.get("label", "")}
    tag = node.tag if is_shape or node.tag in ("svg", "use") else "g"
    if tag == "g":
        for key in ("x", "y", "width", "height"):
            attributes.pop(key, None)  # Or its shapes would inherit them
    elif tag == "path":
        attributes.setdefault("d", "")
    element = ElementTree.SubElement(parent, tag, attributes)
    if is_shape and _NOT_PATH_DATA.search(attributes.get("d", "") + attributes.get("points", "")):
        raise _unreadable(element)  # The library would stop there without saying so
    for child in node.children:
        _copy(child, element)


def _parsed(svg: ElementTree.Element) -> Any:
    import svgelements

    source = io.BytesIO(ElementTree.tostring(svg))
    return svgelements.SVG.parse(source, reify=False, parse_display_none=True, on_error="raise")


def _add_shapes(element: Any, is_hidden: bool, is_pit_lane: bool, drawing: Drawing) -> None:
    style = element.values
    is_hidden |= style.get("display") == "none" or _opacity(style.get("opacity")) < _FAINT
    is_pit_lane |= any(is_pit_name(style.get(key, "")) for key in ("id", "label", "class"))
    if isinstance(element, list):
        for child in element:
            _add_shapes(child, is_hidden, is_pit_lane, drawing)
        return
    rank = Rank.TRACK if style["stroke"] != "none" or style["fill"] == "none" else Rank.POSSIBLE
    is_hidden |= style.get("visibility") == "hidden"
    if (
        style["tag"] in _SHAPES
        or is_hidden
        or _opacity(style.get("stroke-opacity")) < _FAINT
        or _is_dashed(style.get("stroke-dasharray", ""), element)
    ):
        rank = Rank.UNLIKELY
    line = int(style["line"])
    for run in _runs(element, line):
        points = np.column_stack([run[:, 0], -run[:, 1], np.full(len(run), math.nan)])
        points = as_points(points, Units.UNKNOWN, line)
        drawing.add(Line(points, "", rank, is_pit_lane=is_pit_lane, stroke=_thickness(element)))


def _opacity(text: str | None) -> float:
    found = re.fullmatch(r"(\d*\.?\d+)(%?)", (text or "").strip())
    return float(found[1]) / (100 if found[2] else 1) if found else 1.0


def _thickness(shape: Any) -> float:
    if shape.values["stroke"] == "none" or not isinstance(shape.stroke_width, float | int):
        return 0.0
    is_fixed = shape.values.get("vector-effect") == "non-scaling-stroke"
    return float(shape.stroke_width * (1 if is_fixed else abs(shape.transform.determinant) ** 0.5))


def _is_dashed(pattern: str, shape: Any) -> bool:
    """One very long dash is how a page animates a lap, and is as good as a whole line."""
    lengths = [float(number) for number in re.findall(r"\d*\.?\d+", pattern[:200])]
    gaps = lengths[1::2] or lengths
    width = shape.stroke_width if isinstance(shape.stroke_width, float | int) else 1
    return (
        any(gaps)
        and lengths[0] < _LONGEST_DASH * max(width, 1)
        and "pathLength" not in shape.values
    )


def _runs(shape: Any, line: int | None = None) -> Iterator[Floats]:
    """The points of each part of a shape that is drawn without lifting the pen."""
    import svgelements

    runs: list[list[Any]] = []
    count = 0
    for piece in shape.segments(transformed=False):
        if isinstance(piece, svgelements.Move):
            runs.append([tuple(piece.end)])
        elif isinstance(piece, svgelements.Linear):
            runs[-1].append(tuple(piece.end))
        else:
            curve = piece.npoint(np.linspace(0, 1, _CURVE_POINTS + 1))
            runs[-1] += [*map(tuple, curve[1:-1]), tuple(piece.end)]
            count += _CURVE_POINTS
            limits.refuse_beyond(count, limits.MAX_POINTS, "points", line)
    matrix = shape.transform
    turn = np.array([[matrix.a, matrix.b], [matrix.c, matrix.d]], dtype=float)
    shift = np.array([matrix.e, matrix.f], dtype=float)
    with np.errstate(invalid="raise", over="raise"):
        placed = [np.array(run, dtype=float) @ turn + shift for run in runs]
    return iter(placed)


def _fails_alone(element: ElementTree.Element) -> bool:
    """The library does not say which element it could not read."""
    svg = ElementTree.Element("svg")
    ElementTree.SubElement(svg, element.tag, element.attrib)
    try:
        _add_shapes(_parsed(svg), False, False, Drawing(Units.UNKNOWN))
    except _FAULTS:
        return True
    return False


def _unreadable(element: ElementTree.Element) -> HairpinError:
    return HairpinError(
        f"the shape or transform of this <{element.tag}> cannot be read",
        line=int(element.get("line", 1)),
        remedy="Convert it to a path and save it as plain SVG.",
    )
