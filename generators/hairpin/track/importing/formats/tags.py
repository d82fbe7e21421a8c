"""What OpenStreetMap's tags say about a way."""

import re
from collections.abc import Mapping

from hairpin.track.importing.drawing import Line, Rank
from hairpin.track.importing.fit.polyline import Floats
from hairpin.track.importing.vocabulary import is_course_name, is_pit_name

OSM_CREDIT = "© OpenStreetMap contributors, ODbL 1.0"

_NOT_ROADS = {"barrier", "boundary", "building", "landuse", "natural", "power", "railway"}
_NOT_ROADS |= {"waterway", "amenity", "leisure", "man_made", "aeroway"}
_RACED_ROUTES = {"motor", "motorsport", "race", "racing", "racetrack", "track"}
_FOOTPATHS = {"bridleway", "cycleway", "footway", "path", "pedestrian", "steps", "track"}


def is_circuit(relation: Mapping[str, str]) -> bool:
    """Whether a relation's members make up a circuit, though they may be public roads."""
    kinds = {relation.get(key) for key in ("type", "route", "highway")}
    is_ground = relation.get("type") in ("multipolygon", "boundary", "site")
    is_for_cars = bool(re.search(r"\b(motor(?!cross|boat)|karting)", relation.get("sport", "")))
    is_route = relation.get("type") == "route" and relation.get("route", "race") in _RACED_ROUTES
    is_named = is_route and is_course_name(relation.get("name", "")) and "network" not in relation
    return is_named or bool(kinds & {"circuit", "raceway"}) or (is_for_cars and not is_ground)


def tagged_line(points: Floats, tags: Mapping[str, str], roles: Mapping[str, str]) -> Line:
    """A way as a line. `roles` gives its part in each circuit's relation that it is in."""
    name = tags.get("name", "")
    role = min(roles.values(), key=len, default="")  # One layout's pit lane may be another's road
    # Races ignore a street's own signs, but go the way that their relation says.
    is_raceway = tags.get("highway", "raceway") == "raceway"
    signs = tags.get("oneway", "").lower() if is_raceway else ""
    one_way = {"forward": "yes", "backward": "-1"}.get(role, signs)
    kinds = (name, role, *(tags.get(key, "") for key in ("raceway", "service", "name:en")))
    width = re.fullmatch(r"(\d{1,2}(\.\d+)?) ?m?", tags.get("width", ""))
    return Line(
        points[::-1] if one_way in ("-1", "reverse") else points,
        name,
        Rank.TRACK if roles else _rank(tags),
        is_one_way=one_way in ("yes", "true", "1", "-1", "reverse"),
        is_pit_lane=any(map(is_pit_name, kinds)),
        tags={**tags, "role": role},
        relations=tuple(roles),
        width=float(width[1]) if width else None,
    )


def _rank(tags: Mapping[str, str]) -> Rank:
    highway = tags.get("highway", "").lower()
    if highway == "raceway":
        return Rank.POSSIBLE if tags.get("area") == "yes" else Rank.TRACK
    if highway:
        return Rank.UNLIKELY if highway in _FOOTPATHS else Rank.POSSIBLE
    return Rank.UNLIKELY if _NOT_ROADS & tags.keys() else Rank.POSSIBLE
