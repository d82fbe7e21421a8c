"""SVG drawings, which have no scale and count y downwards."""

import math
import re
from typing import Any

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.importers import limits
from hairpin.track.importers.drawing import Drawing, Line, Rank, Units, as_points
from hairpin.track.importers.formats.tags import is_pit_name
from hairpin.track.importers.formats.xml_nodes import Node, read_nodes

_CURVE_POINTS = 24
_PATHS = ("path", "polyline", "polygon", "line")
_SHAPES = ("rect", "circle", "ellipse")
_NOT_DRAWN = {"clippath", "defs", "marker", "mask", "pattern", "symbol"}
_GEOMETRY = {"x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "width", "height"}
_MAX_PATH_CHARACTERS = 20_000_000


def read_svg(data: bytes) -> Drawing:
    """Stroked paths come first, then filled ones, then frames and whatever is hidden."""
    (root,) = read_nodes(data, ())
    drawing = Drawing(Units.UNKNOWN, name=root.text_of("title"))
    about = root.descendants("creator", "rights")
    drawing.credit = ", ".join(title.text for node in about for title in node.descendants("title"))
    size = sum(
        len(node.attributes.get("d", "") + node.attributes.get("points", ""))
        for node in root.descendants(*_PATHS)
    )
    limits.refuse_beyond(size, _MAX_PATH_CHARACTERS, "characters of paths")
    _read_group(root, "", {}, drawing)
    return drawing


def _read_group(node: Node, transform: str, inherited: dict[str, str], drawing: Drawing) -> None:
    declared = re.findall(r"([\w-]{1,40})\s?:([^;]*)", node.attributes.get("style", ""))
    own = node.attributes | {key.lower(): value.strip() for key, value in declared}
    style = inherited | {key: own[key] for key in ("stroke", "fill") if key in own}
    if node.tag in _NOT_DRAWN or own.get("display") == "none" or own.get("visibility") == "hidden":
        style["hidden"] = "yes"
    transform += " " + node.attributes.get("transform", "")
    if node.tag in _PATHS + _SHAPES:
        is_stroked = style.get("stroke", "none") != "none" or style.get("fill") == "none"
        rank = Rank.TRACK if is_stroked else Rank.POSSIBLE
        if node.tag in _SHAPES or "hidden" in style:
            rank = Rank.UNLIKELY
        is_pit_lane = any(is_pit_name(own.get(key, "")) for key in ("id", "label", "class"))
        for run in _runs(node, transform):
            points = as_points([(x, -y, math.nan) for x, y in run], Units.UNKNOWN, node.line)
            drawing.add(Line(points, rank=rank, is_pit_lane=is_pit_lane))
    for child in node.children:
        _read_group(child, transform, style, drawing)


def _runs(node: Node, transform: str) -> list[list[Any]]:
    """The points of each part of a shape that is drawn without lifting the pen."""
    import svgelements

    runs: list[list[Any]] = []
    count = 0
    try:
        matrix = svgelements.Matrix(transform)
        for piece in _as_path(node):
            if isinstance(piece, svgelements.Move):
                runs.append([tuple(piece.end)])
            elif isinstance(piece, svgelements.Linear):
                runs[-1].append(tuple(piece.end))
            else:
                curve = piece.npoint(np.linspace(0, 1, _CURVE_POINTS + 1))
                runs[-1] += [*map(tuple, curve[1:-1]), tuple(piece.end)]
                count += _CURVE_POINTS
                limits.refuse_beyond(count, limits.MAX_POINTS, "points", node.line)
        turn = np.array([[matrix.a, matrix.b], [matrix.c, matrix.d]], dtype=float)
        shift = np.array([matrix.e, matrix.f], dtype=float)
        with np.errstate(invalid="raise", over="raise"):
            return [(np.array(run, dtype=float) @ turn + shift).tolist() for run in runs]
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError) as error:
        raise HairpinError(
            f"the shape or transform of this <{node.tag}> cannot be read",
            line=node.line,
            remedy="Convert it to a path and save it as plain SVG.",
        ) from error


def _as_path(node: Node) -> Any:
    import svgelements

    if node.tag == "path":
        data = node.attributes.get("d", "")
        if re.search(r"[^\d\s,.+\-eEmMzZlLhHvVcCsSqQtTaA]", data):
            raise ValueError("the library would stop here without saying so")
        return svgelements.Path(data)
    if node.tag in ("polyline", "polygon"):
        points = node.attributes.get("points", "").strip()
        return svgelements.Path(points and f"M {points} {'Z' * (node.tag == 'polygon')}")
    kinds = {"line": "SimpleLine", "rect": "Rect", "circle": "Circle", "ellipse": "Ellipse"}
    sizes = {key: value for key, value in node.attributes.items() if key in _GEOMETRY}
    shape = getattr(svgelements, kinds[node.tag])(sizes)
    return shape.render(ppi=96, width=1000, height=1000).segments()
