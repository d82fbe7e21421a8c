"""OpenStreetMap's own data, as its editors, its web site and Overpass write it: XML or JSON."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from hairpin.track.importing import limits
from hairpin.track.importing.drawing import Drawing, Fix, Landmark, Units, as_points
from hairpin.track.importing.formats.tags import OSM_CREDIT, is_circuit, tagged_line
from hairpin.track.importing.formats.xml_nodes import Node, read_nodes
from hairpin.track.importing.vocabulary import is_gone

_ASK_FOR_ALL = "Download it in full: in Overpass, end the query with `(._;>>;); out;`."


def read_osm(text: str) -> Drawing:
    """Nodes, ways and relations may come in any order."""
    return _read_elements(read_nodes(text, {"node", "way", "relation"}))


def read_overpass(elements: list[Any]) -> Drawing:
    """Overpass's JSON has the same elements as its XML."""
    return _read_elements(_as_node(element) for element in elements if isinstance(element, dict))


def _as_node(fields: dict[str, Any], tag: str = "") -> Node:
    def listed(key: str) -> list[Any]:
        return fields[key] if isinstance(fields.get(key), list) else []

    attributes = {key: str(value) for key, value in fields.items() if type(value) in (str, float)}
    tags = fields["tags"] if isinstance(fields.get("tags"), dict) else {}
    children = [Node("tag", {"k": key, "v": str(value)}) for key, value in tags.items()]
    stops = listed("geometry") or [{"ref": reference} for reference in listed("nodes")]
    for kind, items in ("nd", stops), ("member", listed("members")):
        children += [_as_node(item if isinstance(item, dict) else {}, kind) for item in items]
    return Node(tag or attributes.get("type", "").strip().lower(), attributes, children=children)


def _read_elements(elements: Iterable[Node]) -> Drawing:
    drawing = Drawing(Units.DEGREES, credit=OSM_CREDIT)
    places: dict[str, Fix] = {}
    ways: dict[str, Node] = {}
    relations: dict[str, Node] = {}
    for node in elements:
        tags, key = _tags(node), node.attributes.get("id", f"unnumbered {len(ways)}")
        if node.attributes.get("action") == "delete" or node.attributes.get("visible") == "false":
            continue
        if node.tag == "node":
            x, z, _ = places[key] = _place(node, tags.get("ele", ""))
            limits.refuse_beyond(len(places), limits.MAX_POINTS, "points", node.line)
            if "raceway" in tags or tags.get("highway") == "raceway":
                drawing.landmarks.append(Landmark(tags.get("name", tags.get("raceway", "")), x, z))
        elif node.tag == "way" and (tags or key not in ways):  # Overpass repeats ways without tags
            ways[key] = node
        elif node.tag == "relation" and (tags or key not in relations):
            relations[key] = node
    roles = _read_circuits(relations, ways, places, drawing)
    missing = 0
    for key, way in ways.items():
        runs: list[list[Fix]] = [[]]
        for stop in way.descendants("nd"):
            place = places.get(stop.attributes.get("ref", ""))
            if place or "lat" in stop.attributes:
                runs[-1].append(place or _place(stop, ""))
            else:
                missing += 1
                runs.append([])
        for run in filter(None, runs):
            points = as_points(run, Units.DEGREES, way.line)
            drawing.add(tagged_line(points, _tags(way), roles.get(key, {})))
    if missing:
        drawing.lack(f"its ways use {missing:,} nodes that are not in the file", _ASK_FOR_ALL)
    return drawing


def _read_circuits(
    relations: dict[str, Node], ways: dict[str, Node], places: dict[str, Fix], drawing: Drawing
) -> dict[str, dict[str, str]]:
    """Each way's role in each circuit. Ways that only a relation draws are added to `ways`."""
    roles: dict[str, dict[str, str]] = {}
    circuits = [key for key, relation in relations.items() if is_circuit(_tags(relation))]
    names = {key: _tags(relations[key]).get("name", "") for key in circuits}
    gone = {key for key in circuits if is_gone(_tags(relations[key]))}
    drawing.name = next(iter(names.values())) if len(names) == 1 and not gone else ""
    names |= {key: f"{names[key] or key} (disused)" for key in gone}
    for relation in relations.values():
        for member in relation.descendants("member"):
            if member.children:
                ways.setdefault(member.attributes.get("ref", ""), member)
    for circuit, member in ((key, each) for key in circuits for each in _members(key, relations)):
        kind, key, role = (member.attributes.get(name, "") for name in ("type", "ref", "role"))
        if kind == "way":
            roles.setdefault(key, {})[names[circuit] or circuit] = role
        elif kind == "node" and "start" in role and (key in places or "lat" in member.attributes):
            drawing.landmarks.append(
                Landmark("Start", *(places.get(key) or _place(member, ""))[:2])
            )
    if missing := len(roles.keys() - ways.keys()):
        drawing.lack(f"its circuit has {missing:,} ways that are not in the file", _ASK_FOR_ALL)
    return roles


def _members(relation: str, relations: dict[str, Node]) -> Iterator[Node]:
    """The members of a relation, and of the relations among those."""
    waiting, seen = [relation], {relation}
    while waiting:
        for member in relations[waiting.pop()].descendants("member"):
            key = member.attributes.get("ref", "")
            if member.attributes.get("type") != "relation":
                yield member
            elif key in relations and key not in seen:
                seen.add(key)
                waiting.append(key)


def _tags(node: Node) -> dict[str, str]:
    return {
        tag.attributes.get("k", "").lower(): tag.attributes.get("v", "")
        for tag in node.descendants("tag")
    }


def _place(node: Node, height: str) -> Fix:
    x, z = (node.number(node.attributes.get(key), key) for key in ("lon", "lat"))
    try:
        return x, z, float(height.removesuffix("m"))
    except ValueError:
        return x, z, math.nan  # Mappers write all sorts here, and most nodes have none
