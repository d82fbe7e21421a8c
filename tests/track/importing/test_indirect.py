"""The road is found where a file keeps it: in an extension, a link, a `use` or a relation."""

import io
import json
import zipfile

import numpy as np
import pytest

from hairpin.errors import HairpinError
from hairpin.track.importing.drawing import Rank
from hairpin.track.importing.formats.detect import read_drawing
from support.circuits import boot, degrees, geojson_text, gpx_points, gpx_text, kml_text, ring

LAP = boot(spacing=10)
ROAD = "M0 0L100 0L100 50L0 0"
LAWN = "M-50 -50h300v300h-300z"


def assert_is_the_lap(loops):
    assert loops[0].length == pytest.approx(1361, abs=3)
    assert np.ptp(loops[0].lap.points[:, :2], axis=0) == pytest.approx(np.ptp(LAP, axis=0), abs=0.2)


def test_a_planned_route_follows_the_road_between_its_stops(loops_in):
    legs = "".join(
        f"{gpx_points(leg[:1], 'rtept').removesuffix('</rtept>' + chr(10))}<extensions>"
        f"<gpxx:RoutePointExtension>{gpx_points(leg[1:], 'gpxx:rpt')}</gpxx:RoutePointExtension>"
        "</extensions></rtept>"
        for leg in np.array_split(ring(LAP), 4)
    )
    assert_is_the_lap(loops_in("a.gpx", f"<gpx><rte>{legs}</rte></gpx>"))


def test_only_a_waypoint_s_name_is_not_a_vertex_s(saved):
    text = gpx_text(LAP, extra='<wpt lat="52" lon="-1"><name>Lodge</name></wpt>')
    drawing = read_drawing(saved("a.gpx", text.replace("</trkpt>", "<name>P</name></trkpt>")))
    assert [mark.name for mark in drawing.landmarks if not mark.is_vertex] == ["Lodge"]


def test_an_empty_point_is_passed_over(loops_in):
    collection = json.loads(geojson_text((ring(LAP), {})))
    point = {"type": "Point", "coordinates": []}
    collection["features"].append(
        {"type": "Feature", "properties": {"name": "x"}, "geometry": point}
    )
    assert_is_the_lap(loops_in("a.geojson", json.dumps(collection)))


def linking(link):
    return f"<kml><NetworkLink><Link><href>{link}</href></Link></NetworkLink></kml>"


def test_a_kml_link_is_followed_within_its_archive_or_folder(saved, loops_in):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("doc.kml", linking("files/more.kml"))
        archive.writestr("files/more.kml", linking("the%20lap.kml"))
        archive.writestr("files/the lap.kml", kml_text(LAP))
    assert_is_the_lap(loops_in("a.kmz", file.getvalue()))
    assert_is_the_lap(loops_in("b.kml", linking("a.kmz")))
    with pytest.raises(HairpinError, match="no lines"):
        loops_in("self.kml", linking("self.kml"))


def test_a_kml_link_to_anywhere_else_is_named_and_not_followed(saved, loops_in, tmp_path):
    outside = saved("lap.kml", kml_text(LAP))
    (tmp_path / "inner").mkdir()
    for link in ("../lap.kml", str(outside), outside.as_uri()):
        with pytest.raises(HairpinError, match=r"it links to .*lap\.kml', which is not in its own"):
            loops_in("inner/a.kml", linking(link))


def overpass(style):
    """A street circuit in a relation of relations, inside a longer ring road and its grounds."""
    ways = {1: ring(LAP)[:60], 2: ring(LAP)[59:], 3: ring(LAP * 2 + 700)}
    ways = {key: [{"lon": x, "lat": z} for x, z in degrees(way)] for key, way in ways.items()}
    members = {key: {"type": "way", "ref": key, "role": ""} for key in ways}
    elements = []
    for key, way in ways.items():
        fields = {"type": "way", "id": key, "tags": {"highway": "primary"}}
        if style == "members":
            members[key]["geometry"] = way
        elif style == "geometry":
            elements.append(fields | {"geometry": way})
        else:
            nodes = [{"type": "node", "id": 10**10 * key + n, **at} for n, at in enumerate(way)]
            elements += [fields | {"nodes": [node["id"] for node in nodes]}, *nodes]
    relations = [
        ({"type": "circuit", "name": "Boot"}, [members[1], {"type": "relation", "ref": 1}]),
        ({"type": "route"}, [members[2], {"type": "relation", "ref": 0}]),
        ({"type": "multipolygon", "sport": "motor"}, [members[3]]),
    ]
    return elements + [
        {"type": "relation", "id": key, "tags": tags, "members": parts}
        for key, (tags, parts) in enumerate(relations)
    ]


def as_xml(fields, tag=None):
    tag = tag or fields["type"]
    plain = {key: value for key, value in fields.items() if not isinstance(value, list | dict)}
    parts = [as_xml({"k": k, "v": v}, "tag") for k, v in fields.get("tags", {}).items()]
    parts += [as_xml({"ref": reference}, "nd") for reference in fields.get("nodes", [])]
    parts += [as_xml(place, "nd") for place in fields.get("geometry", [])]
    parts += [as_xml(member, "member") for member in fields.get("members", [])]
    attributes = " ".join(f'{key}="{value}"' for key, value in plain.items())
    return f"<{tag} {attributes}>{''.join(parts)}</{tag}>"


@pytest.mark.parametrize("style", ["nodes", "geometry", "members"])
def test_a_relation_picks_out_its_ways_in_json_and_xml(loops_in, style):
    elements = overpass(style)
    assert_is_the_lap(loops_in("a.json", json.dumps({"elements": elements})))
    assert_is_the_lap(loops_in("a.osm", f"<osm>{''.join(map(as_xml, elements))}</osm>"))


def test_a_relation_without_its_ways_says_how_to_get_them(loops_in):
    with pytest.raises(HairpinError, match=r"2 ways that are not in the file.*Overpass"):
        loops_in("a.json", json.dumps({"elements": overpass("nodes")[-3:]}))


def roads(saved, body, doctype=""):
    """The lines of an SVG that rank as racetrack, with y still counting down."""
    drawing = read_drawing(saved("a.svg", f"{doctype}<svg>{body}</svg>"))
    found = [line for line in drawing.lines if line.rank is Rank.TRACK and not line.is_pit_lane]
    return [(line.points[:, :2] * (1, -1)).round(6).tolist() for line in found]


@pytest.mark.parametrize(
    "body",
    [
        f'<path class="a" d="{LAWN}"/><path class="b c" d="{ROAD}"/>'
        f"<style>.c{{stroke:red}}</style>",
        "<defs><style>path{stroke:red}#a{stroke:none !important}</style></defs>"
        f'<path id="a" d="{LAWN}"/><a href="x"><path d="{ROAD}"/></a>',
        f'<symbol id="s"><path d="{ROAD}" fill="none"/></symbol><use xlink:href="#s"/>',
        f'<g fill="none"><mask><path d="{LAWN}"/></mask><path d="{ROAD}"/></g>',
        f'<g fill="none"><g style="display:none"><path display="inline" d="{LAWN}"/></g>'
        f'<g inkscape:label="Pit lane"><path d="{LAWN}"/></g><path d="{ROAD}"/></g>',
    ],
    ids=range(5),
)
def test_an_svg_s_road_is_the_one_that_is_stroked_and_shown(saved, body):
    assert roads(saved, body) == [[[0, 0], [100, 0], [100, 50], [0, 0]]]


def test_a_use_moves_and_flips_its_target(saved):
    use = '<use href="#t" x="5" stroke="red" transform="scale(1,-1)"/>'
    found = roads(saved, f'<defs><path id="t" d="{ROAD}"/></defs>{use}')
    assert found == [[[5, 0], [105, 0], [105, -50], [5, 0]]]


@pytest.mark.parametrize(
    ("body", "words"),
    [('<use href="b.svg#t"/>', "'b.svg#t'"), ("<style>#a path{stroke:red}</style>", "nesting")],
)
def test_what_an_svg_has_that_cannot_be_followed_is_noted(saved, body, words):
    (note,) = read_drawing(saved("a.svg", f'<svg>{body}<path d="{LAWN}"/></svg>')).notes
    assert words in note


def test_harmless_entities_are_expanded(saved):
    doctype = '<!DOCTYPE svg [<!ENTITY c "red"><!ENTITY s "stroke:&c;"><!ATTLIST g a CDATA "b">]>'
    assert len(roads(saved, f'<path style="&s;" d="{ROAD}"/>', doctype)) == 1


def test_entities_may_be_namespaces_and_shapes_as_illustrator_writes_them(saved):
    text = (
        '\n<?xml version="1.0" encoding="iso-8859-1"?>\n'
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [\n'
        '<!ENTITY ns_svg "http://www.w3.org/2000/svg">\n'
        f'<!ENTITY road \'<path stroke="red" d="{ROAD}"/>\'>]>\n'
        '<svg xmlns="&ns_svg;" i:pageBounds="0"><title>Caf\xe9</title><g>&road;</g></svg>'
    )
    drawing = read_drawing(saved("a.svg", text.encode("latin-1")))
    assert (len(drawing.lines), drawing.name) == (1, "Caf\xe9")


DOUBLINGS = range(1, 40)


@pytest.mark.parametrize(
    ("declared", "body", "words"),
    [
        (
            "".join(f'<!ENTITY e{n} "&e{n - 1};&e{n - 1};">' for n in DOUBLINGS),
            "&e39;",
            "expands too far",
        ),
        ('<!ENTITY a "&b;"><!ENTITY b "&a;">', "&a;", "expands too far"),
        (f'<!ENTITY a "{"x" * 9999}">', "&a;" * 9999, "expands too far"),
        ('<!ENTITY a SYSTEM "a.svg">', "&a;", "never read"),
        ("", '<g id="a"><use href="#a"/></g>', "levels of nesting"),
        (
            "",
            "".join(f'<g id="g{n}">' + f'<use href="#g{n - 1}"/>' * 2 + "</g>" for n in DOUBLINGS),
            "200,000 elements",
        ),
    ],
    ids=range(6),
)
def test_what_would_blow_up_or_read_a_file_is_refused(saved, declared, body, words):
    with pytest.raises(HairpinError, match=words):
        roads(saved, body, f'<!DOCTYPE svg [<!ENTITY e0 "ha">{declared}]>')
