"""GeoJSON: one line, or OpenStreetMap's ways with their tags as properties."""

import json
import math
import re
from dataclasses import replace
from typing import Any

import numpy as np

from hairpin.errors import HairpinError
from hairpin.track.importing import limits
from hairpin.track.importing.drawing import Drawing, Landmark, Rank, Units, as_points
from hairpin.track.importing.fit.polyline import Floats
from hairpin.track.importing.formats.osm import read_overpass
from hairpin.track.importing.formats.tags import OSM_CREDIT, is_circuit, tagged_line

_DEPTHS = {"linestring": 0, "multilinestring": 1, "polygon": 1, "multipolygon": 2}
"""How many lists surround each line of a geometry."""
_CREDIT_KEYS = ("author", "attribution", "copyright", "credit", "license", "licence")
_STRING_OR_OTHER = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


def read_json(text: str) -> Drawing:
    """A polygon is used only if no line makes a loop."""
    top = _fields(_parse(text))
    if isinstance(top.get("elements"), list):
        return read_overpass(top["elements"])
    if "type" not in top:
        raise HairpinError(
            'it is JSON, but has no "type" as GeoJSON does', remedy="Export it as GeoJSON."
        )
    system = json.dumps(top.get("crs") or "CRS84")
    if not re.search("CRS84|4326|4979|4258|4269|4283", system):
        raise HairpinError(
            f"its coordinates are not longitude and latitude: the crs is {system[:100]}",
            remedy="Export it in WGS 84 (EPSG:4326).",
        )
    drawing = Drawing(Units.DEGREES, name=_texts(top).get("name", ""), credit=_credit(_texts(top)))
    _read_object(top, {}, drawing)
    return drawing


def _parse(text: str) -> object:
    try:
        limits.refuse_beyond(max(map(text.count, ',"[{')), limits.MAX_ELEMENTS, "values")
        brackets = np.frombuffer(_STRING_OR_OTHER.sub("", text).encode(), dtype=np.uint8)
        depths = np.cumsum(np.where(np.isin(brackets, list(b"[{")), 1, -1))
        limits.refuse_beyond(depths.max(initial=0), limits.MAX_NESTING, "levels of nesting")
        return json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        raise HairpinError(
            f"it is not valid JSON at column {error.colno} ({error.msg})",
            line=error.lineno,
            remedy="Check that it is complete, or export it again.",
        ) from error


def _fields(value: object) -> dict[str, Any]:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _texts(fields: dict[str, Any]) -> dict[str, str]:
    return {
        key: "yes" if value is True else f"{value:g}" if type(value) is float else value
        for key, value in fields.items()
        if value is True or type(value) in (str, float)
    }


def _credit(texts: dict[str, str]) -> str:
    credit = ", ".join(texts[key] for key in _CREDIT_KEYS if key in texts)
    is_osm = "openstreetmap" in credit.lower() or texts.get("@id", "").startswith("way/")
    return OSM_CREDIT if is_osm or "osm_id" in texts else credit


def _read_object(fields: dict[str, Any], properties: dict[str, Any], drawing: Drawing) -> None:
    kind = str(fields.get("type")).strip().lower()
    if kind == "feature":
        properties = _fields(fields.get("properties"))
        properties |= _fields(properties.get("tags"))
        _read_object(_fields(fields.get("geometry")), properties, drawing)
    for member in _items(fields.get("features")) + _items(fields.get("geometries")):
        _read_object(_fields(member), properties, drawing)
    tags = _texts(properties)
    drawing.credit = drawing.credit or _credit(tags)
    if kind == "point" and tags.get("name") and fields.get("coordinates"):
        drawing.landmarks.append(
            Landmark(tags["name"], *_points([fields.get("coordinates")])[0, :2])
        )
    elif kind in _DEPTHS:
        runs = [fields.get("coordinates")]
        for _ in range(_DEPTHS[kind]):
            runs = [run for group in runs for run in _items(group)]
        roles = _roles(properties)
        if is_circuit(tags) and ("type" in tags or "route" in tags):
            roles[tags.get("name", "0")] = (
                ""  # The feature is the relation itself, with all its ways
            )
        for run in runs:
            line = tagged_line(_points(_items(run)), tags, roles)
            is_area = "polygon" in kind and line.rank is not Rank.TRACK
            drawing.add(replace(line, rank=Rank.UNLIKELY) if is_area else line)


def _roles(properties: dict[str, Any]) -> dict[str, str]:
    """A way's part in each circuit, from the relations that Overpass lists with it."""
    roles = {}
    for relation in map(_fields, _items(properties.get("@relations", properties.get("relations")))):
        tags = _texts(_fields(relation.get("reltags")))
        if is_circuit(tags):
            roles[tags.get("name") or f"{relation.get('rel')}"] = str(relation.get("role") or "")
    return roles


def _points(positions: list[Any]) -> Floats:
    limits.refuse_beyond(len(positions), limits.MAX_POINTS, "points")
    rows = []
    for position in positions:
        try:
            x, z, height = [*_items(position), math.nan][:3]
            rows.append((float(x), float(z), math.nan if height is None else float(height)))
        except (TypeError, ValueError):
            raise HairpinError(
                f"{json.dumps(position)[:60]} is not [longitude, latitude] or with a height added",
                remedy="Correct or remove it.",
            ) from None
        if len(position) > 3 and all(float(n).is_integer() for n in rows[-1]):
            raise HairpinError(
                f"{json.dumps(position)[:60]} seems to have commas for decimal points",
                remedy="Export it with decimal points.",
            )
    return as_points(rows, Units.DEGREES)
