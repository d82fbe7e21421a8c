"""GPX: tracks and routes are lines, and waypoints are landmarks."""

import math

from hairpin.track.importers import limits
from hairpin.track.importers.drawing import Drawing, Landmark, Line, Units, as_points
from hairpin.track.importers.formats.tags import is_pit_name
from hairpin.track.importers.formats.xml_nodes import Node, read_nodes

_POINTS = ("trkpt", "rtept", "wpt")


def read_gpx(data: bytes) -> Drawing:
    """A track's segments are joined: loggers start one at each lap, pause or lost signal."""
    drawing = Drawing(Units.DEGREES)
    rows: list[tuple[float, float, float]] = []
    for node in read_nodes(data, {*_POINTS, "trk", "rte"}):
        name = node.text_of("name")
        if node.tag in _POINTS:
            x = node.number(node.attributes.get("lon"), "lon")
            z = node.number(node.attributes.get("lat"), "lat")
            if not (abs(x) <= 180 and abs(z) <= 90):
                as_points((x, z, 0), Units.DEGREES, node.line)
            if name:
                drawing.landmarks.append(Landmark(name, x, z))
            if node.tag != "wpt":
                height = node.text_of("ele")
                rows.append((x, z, node.number(height, "ele") if height else math.nan))
                limits.refuse_beyond(len(rows), limits.MAX_POINTS, "points", node.line)
        elif node.tag == "gpx":
            about = next(node.descendants("metadata"), node)
            drawing.name, drawing.credit = about.text_of("name"), _credit(about)
        else:
            drawing.add(Line(as_points(rows, Units.DEGREES), name, is_pit_lane=is_pit_name(name)))
            rows = []
    return drawing


def _credit(about: Node) -> str:
    parts = [author.text or author.text_of("name") for author in about.descendants("author")]
    for notice in about.descendants("copyright"):
        parts += [notice.attributes.get("author", ""), notice.text_of("license")]
    return ", ".join(dict.fromkeys(filter(None, parts)))
