"""What OpenStreetMap's tags, and the names that people give lines, say about a way."""

import re
from collections.abc import Mapping

from hairpin.track.importing.drawing import Line, Rank
from hairpin.track.importing.fit.polyline import Floats

OSM_CREDIT = "© OpenStreetMap contributors, ODbL 1.0"

# "Pit Straight" and "Subida dos Boxes" are racetrack, so a mention of the pits is not enough.
_PIT_LANE = re.compile(
    r"^(the )?(pits?|box(es)?|stands)$"
    r"|\bpits?[ _-]?(lane|road|row|entry|entrance|exit|in|out|access|stra+t)s?\b"
    r"|boxen(gasse|stra|einfahrt|ausfahrt|zufahrt)|\b(voie|entrée|sortie) des stands"
    r"|\b(corsia|ingresso|entrata|uscita)( dei)? box|boxutca|ピットレーン|ピットロード"
    r"|\b(calle|carril|entrada|salida|saída) (a|de|dos) boxes|depåväg|varikko",
    re.IGNORECASE,
)
_UNPAVED = re.compile(r"dirt|sand|gravel|grass|ground|earth|mud|unpaved|clay|compacted")
_NOT_ROADS = {"barrier", "boundary", "building", "landuse", "natural", "power", "railway"}
_NOT_ROADS |= {"waterway", "amenity", "leisure", "man_made", "aeroway"}
_FOOTPATHS = {"bridleway", "cycleway", "footway", "path", "pedestrian", "steps", "track"}


def is_pit_name(name: str) -> bool:
    """Whether a line of this name is a pit lane."""
    return bool(_PIT_LANE.search(name[:200].strip()))


def is_circuit(relation: Mapping[str, str]) -> bool:
    """Whether a relation's members make up a circuit, though they may be public roads."""
    kinds = {relation.get(key) for key in ("type", "route", "highway")}
    is_ground = relation.get("type") in ("multipolygon", "boundary", "site")
    is_for_cars = bool(re.search(r"\b(motor(?!cross|boat)|karting)", relation.get("sport", "")))
    return bool(kinds & {"circuit", "raceway"}) or (is_for_cars and not is_ground)


def tagged_line(points: Floats, tags: Mapping[str, str], role: str | None = None) -> Line:
    """A way as a line. `role` is its part in a circuit's relation, if it is in one."""
    name = tags.get("name", "")
    # Races ignore a street's own signs, but go the way that their relation says.
    is_raceway = tags.get("highway", "raceway") == "raceway"
    signs = tags.get("oneway", "").lower() if is_raceway else ""
    one_way = {"forward": "yes", "backward": "-1"}.get(role or "", signs)
    kinds = (name, role or "", *(tags.get(key, "") for key in ("raceway", "service", "name:en")))
    width = re.fullmatch(r"(\d{1,2}(\.\d+)?) ?m?", tags.get("width", ""))
    return Line(
        points[::-1] if one_way in ("-1", "reverse") else points,
        name,
        Rank.TRACK if role is not None else _rank(tags),
        is_one_way=one_way in ("yes", "true", "1", "-1", "reverse"),
        is_pit_lane=any(map(is_pit_name, kinds)),
        is_unpaved=bool(_UNPAVED.search(tags.get("surface", "").lower())),
        width=float(width[1]) if width else None,
    )


def _rank(tags: Mapping[str, str]) -> Rank:
    highway = tags.get("highway", "").lower()
    if highway == "raceway":
        return Rank.POSSIBLE if tags.get("area") == "yes" else Rank.TRACK
    if highway:
        return Rank.UNLIKELY if highway in _FOOTPATHS else Rank.POSSIBLE
    return Rank.UNLIKELY if _NOT_ROADS & tags.keys() else Rank.POSSIBLE
