"""OpenStreetMap XML, as its editors, its web site and Overpass write it."""

import math

from hairpin.track.importers import limits
from hairpin.track.importers.drawing import Drawing, Landmark, Units, as_points
from hairpin.track.importers.formats.tags import OSM_CREDIT, is_circuit, tagged_line
from hairpin.track.importers.formats.xml_nodes import Node, read_nodes

Place = tuple[float, float, float]


def read_osm(data: bytes) -> Drawing:
    """Nodes, ways and relations may come in any order."""
    drawing = Drawing(Units.DEGREES, credit=OSM_CREDIT)
    places: dict[str, Place] = {}
    ways: list[Node] = []
    roles: dict[str, str] = {}
    for node in read_nodes(data, {"node", "way", "relation"}):
        tags = _tags(node)
        if node.attributes.get("action") == "delete" or node.attributes.get("visible") == "false":
            continue
        if node.tag == "node":
            x, z, _ = places[node.attributes.get("id", "")] = _place(node, tags.get("ele", ""))
            limits.refuse_beyond(len(places), limits.MAX_POINTS, "points", node.line)
            if "raceway" in tags or tags.get("highway") == "raceway":
                drawing.landmarks.append(Landmark(tags.get("name", tags.get("raceway", "")), x, z))
        elif node.tag == "way":
            ways.append(node)
        elif node.tag == "relation" and is_circuit(tags):
            drawing.name = drawing.name or tags.get("name", "")
            for member in node.descendants("member"):
                if member.attributes.get("type") == "way":
                    roles[member.attributes.get("ref", "")] = member.attributes.get("role", "")
    missing = 0
    for way in ways:
        runs: list[list[Place]] = [[]]
        for stop in way.descendants("nd"):
            place = places.get(stop.attributes.get("ref", ""))
            if place or "lat" in stop.attributes:
                runs[-1].append(place or _place(stop, ""))
            else:
                missing += 1
                runs.append([])
        tags, role = _tags(way), roles.get(way.attributes.get("id", ""))
        for run in filter(None, runs):
            drawing.add(tagged_line(as_points(run, Units.DEGREES, way.line), tags, role))
    if missing:
        drawing.notes.append(f"its ways use {missing:,} nodes that are not in the file")
    return drawing


def _tags(node: Node) -> dict[str, str]:
    return {
        tag.attributes.get("k", "").lower(): tag.attributes.get("v", "")
        for tag in node.descendants("tag")
    }


def _place(node: Node, height: str) -> Place:
    x, z = (node.number(node.attributes.get(key), key) for key in ("lon", "lat"))
    try:
        return x, z, float(height.removesuffix("m"))
    except ValueError:
        return x, z, math.nan  # Mappers write all sorts here, and most nodes have none
