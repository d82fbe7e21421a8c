"""GPX: tracks and routes are lines, and waypoints are landmarks."""

import math

from hairpin.track.importing import limits
from hairpin.track.importing.drawing import Drawing, Fix, Landmark, Line, Units, as_points
from hairpin.track.importing.formats.xml_nodes import Node, read_nodes
from hairpin.track.importing.vocabulary import is_pit_name

_POINTS = ("trkpt", "rtept", "wpt")


def read_gpx(text: str) -> Drawing:
    """A track's segments are joined: loggers start one at each lap, pause or lost signal."""
    drawing = Drawing(Units.DEGREES)
    fixes: list[Fix] = []
    is_timed = False
    for node in read_nodes(text, {*_POINTS, "trk", "rte"}, drawing.mark_cut_off):
        name = node.text_of("name")
        if node.tag in _POINTS:
            x, z, _ = fix = _fix(node)
            if name:
                drawing.landmarks.append(Landmark(name, x, z, is_vertex=node.tag != "wpt"))
            if node.tag != "wpt":
                fixes.append(fix)
                is_timed |= node.tag == "trkpt" and bool(node.text_of("time"))
                limits.refuse_beyond(len(fixes), limits.MAX_POINTS, "points", node.line)
            if node.tag == "rtept":
                # A planned route keeps the road from each stop to the next in an extension.
                fixes += (_fix(part) for part in node.descendants() if "lat" in part.attributes)
        elif node.tag == "gpx":
            about = next(node.descendants("metadata"), node)
            drawing.name, drawing.credit = about.text_of("name"), _credit(about)
        else:
            points = as_points(fixes, Units.DEGREES)
            drawing.add(Line(points, name, is_pit_lane=is_pit_name(name), is_driven=is_timed))
            fixes, is_timed = [], False
    return drawing


def _fix(point: Node) -> Fix:
    x, z = (point.number(point.attributes.get(key), key) for key in ("lon", "lat"))
    if not (abs(x) <= 180 and abs(z) <= 90):
        as_points((x, z, 0), Units.DEGREES, point.line)
    height = point.text_of("ele")
    return x, z, point.number(height, "ele") if height else math.nan


def _credit(about: Node) -> str:
    parts = [author.text or author.text_of("name") for author in about.descendants("author")]
    for notice in about.descendants("copyright"):
        parts += [notice.attributes.get("author", ""), notice.text_of("license")]
    return ", ".join(dict.fromkeys(filter(None, parts)))
