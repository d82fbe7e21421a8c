"""Every format, saved as people save it, gives the same lap or says what is wrong."""

import contextlib
import io
import zipfile

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hairpin.errors import HairpinError
from hairpin.track.importing import limits
from hairpin.track.importing.formats.detect import read_drawing
from support.circuits import (
    boot,
    csv_text,
    degrees,
    geojson_text,
    gpx_text,
    kml_text,
    osm_text,
    ring,
    svg_text,
)

LAP = boot(spacing=10)
HILLY = np.column_stack([LAP, 100 + LAP[:, 0] / 50])
METRES = csv_text(LAP)
DEGREES = csv_text(np.array(degrees(LAP))[:, ::-1], "Latitude,Longitude")
CONTINENTAL = METRES.replace(",", ";").replace(".", ",")
FILES = {
    "a.csv": METRES,
    "b.csv": DEGREES,
    "a.geojson": geojson_text((ring(LAP), {"name": "Épingle"})),
    "a.gpx": gpx_text(LAP, name="Épingle"),
    "a.kml": kml_text(LAP),
    "a.osm": osm_text((ring(LAP), {"highway": "raceway"})),
}


def zipped(name, contents, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        archive.writestr(name, contents)
    return data.getvalue()


def with_line(text, number, line):
    lines = text.splitlines()
    lines[number - 1] = line
    return "\n".join(lines)


def assert_is_the_lap(loops):
    (loop,) = loops
    assert loop.lap.points[:, :2] == pytest.approx(LAP, abs=0.03)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings_make_no_difference(loops_in, name, encoding, ending):
    text = ("\n" + FILES[name]).replace("\n", ending)
    assert_is_the_lap(loops_in(name.upper(), text.encode(encoding)))


@pytest.mark.parametrize(
    "text",
    [
        CONTINENTAL,
        "sep=;\n" + CONTINENTAL,
        '"' + CONTINENTAL.strip().replace(";", '","').replace("\n", '"\n"') + '"',
        METRES.replace(",", "\t"),
        METRES.replace(",", "   ").replace("x_m", "# x_m"),
        METRES.replace(",", " , ").upper(),
        METRES.replace("-", "\u2212"),
        'Our circuit, "as surveyed\n\n2024,5\n' + METRES.replace("\n", "\n,\n\n") + "The end\n",
        METRES.partition("\n")[2],
        METRES + "12.5",
        csv_text(LAP[:, ::-1], "Northing (m),Easting (m)"),
        csv_text(LAP / 0.3048, "x [ft],y [ft]"),
        csv_text(np.insert(LAP, 2, 7, axis=1), "x_m,z_m,height_m"),
        csv_text(np.insert(LAP, 1, 7, axis=1), "PosX,PosY,PosZ"),
        csv_text(LAP + np.array([500_000, 5_700_000])),
        csv_text(degrees(LAP), "X,Y"),
        DEGREES.replace(",-", "N,").replace("\n", "W\n").replace("udeW", "ude"),
        DEGREES.replace(",-", ",N,").replace("\n", ",W\n").replace(",Longitude,W", ",N/S,Lon,E/W"),
        METRES.replace("x_m,y_m", '"x\n(m)","y\n(m)"'),
        DEGREES.replace("Longitude\n", "Longitude\ndeg,deg\n0,0\n,\nNaN,NaN\n"),
        "Piste;Nürburg\n".encode("cp1252") + CONTINENTAL.encode(),
    ],
    ids=range(21),
)
def test_tables_as_people_save_them(loops_in, text):
    assert_is_the_lap(loops_in("lap.csv", text))


def test_a_logger_s_preamble_gives_the_name_and_its_units_row_the_heights(saved):
    rows = [(n, 0.3, lat, lon, 100) for n, (lon, lat) in enumerate(degrees(LAP))]
    heading = (
        'Track name,"Boot"\nFormat,3\n\ntime,lat,GPS Latitude,GPS Longitude,Altitude\ns,g,,,ft'
    )
    drawing = read_drawing(saved("log.csv", csv_text(rows, heading)))
    assert drawing.name == "Boot"
    assert drawing.lines[0].points[0] == pytest.approx([-1, 52, 30.48])


def test_a_table_gives_the_road_s_width(loops_in):
    rows = np.column_stack([LAP, np.full((len(LAP), 2), (5, 6.5))])
    (loop,) = loops_in("a.csv", csv_text(rows, "# x_m,y_m,w_tr_right_m,w_tr_left_m"))
    assert loop.width == pytest.approx(11.5)


def test_columns_can_be_named(loops_in):
    for text in DEGREES.partition("\n")[2], DEGREES.replace("Latitude,Longitude", "a,b"):
        assert_is_the_lap(loops_in("a.csv", text, columns=("lat", "lon")))


@pytest.mark.parametrize("points", [LAP, HILLY], ids=["flat", "hilly"])
@pytest.mark.parametrize("marks", [(",", "\n"), (", ", " "), (" ", " "), (", ", ", ")])
def test_kml_with_any_separators(loops_in, points, marks):
    assert_is_the_lap(loops_in("a.kml", kml_text(points, *marks)))


def test_a_kmz_and_a_kml_track_keep_their_heights(loops_in):
    coords = "".join(f"<gx:coord>{x} {z} {y}</gx:coord>" for x, z, y in degrees(HILLY))
    track = f"<kml><Placemark><gx:Track>{coords}</gx:Track></Placemark></kml>"
    for name, contents in ("a.kmz", zipped("x/Lap.KML", kml_text(HILLY))), ("a.kml", track):
        assert loops_in(name, contents)[0].lap.points == pytest.approx(HILLY, abs=0.03)


def test_an_svg_is_turned_the_right_way_up_and_its_frame_and_outline_passed_over(loops_in):
    text = svg_text(
        ring(LAP[:, ::-1]), ring(LAP[:, ::-1]), group='transform="matrix(0 -2 -2 0 9 9)"'
    )
    (loop,) = loops_in("a.svg", text, length=1361)
    assert (loop.lap.points - loop.lap.points[0])[:, :2] == pytest.approx(LAP, abs=0.3)


def test_svg_arcs_and_curves_are_followed(loops_in):
    text = '<svg><path d="m0 0h100a50 50 0 0 1 0 100c-30 0-70 0-100 0A50 50 0 0 1 0 0z"/></svg>'
    (loop,) = loops_in("a.svg", text, length=200 + 100 * np.pi)
    assert np.ptp(loop.lap.points[:, :2], axis=0) == pytest.approx([200, 100], abs=0.2)


BAD_FILES = [
    ("a.csv", "", "it is empty", None),
    ("a.csv", "x,y\n", "no rows of coordinates", None),
    ("a.csv", with_line(METRES, 9, "70,oops"), "'oops' under 'y_m'", 9),
    ("a.csv", with_line(METRES, 2, "#VALUE!,0"), "'#VALUE!' under 'x_m'", 2),
    ("a.csv", "1,2,3,4,5\n" * 9, "5 columns have no headings", None),
    ("a.csv", with_line(METRES, 9, "70,"), "half a position", 9),
    ("a.csv", with_line(METRES, 9, "70,inf"), "not a usable point", None),
    ("a.csv", METRES.replace(".", ","), "4 cells, under 2 headings", 2),
    ("a.csv", with_line(CONTINENTAL, 9, "1.234;0"), "'1.234' under 'x_m'", 9),
    ("a.csv", with_line(DEGREES, 5, "5204.5,-1"), "latitude 5204.5 is not on the Earth", 5),
    ("a.csv", DEGREES.partition("\n")[2], "whether latitude comes first", None),
    ("a.csv", METRES.replace("x_m,y_m", "rpm,speed"), "no heading gives a position", None),
    ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file", None),
    ("a.gpx", with_line(FILES["a.gpx"], 6, "</trk>"), "not well-formed XML", 6),
    ("a.osm", FILES["a.osm"][:900], "not well-formed XML", 61),
    ("a.gpx", with_line(FILES["a.gpx"], 6, '<trkpt lon="1"/>'), "lat is missing", 6),
    ("a.gpx", "<gpx/>", "it has no lines", None),
    ("a.gpx", "Saved today\n" + FILES["a.gpx"], "starts with 'Saved today", 1),
    ("a.gpx", "<html><p>Not found</p></html>", "unknown kind, <html>", None),
    ("a.kml", FILES["a.kml"].replace(".", ","), "is not longitude,latitude", 2),
    ("a.kmz", zipped("sheet.xml", "<a/>"), "no circuit files in it", None),
    ("a.kmz", zipped("doc.kml", FILES["a.kml"])[:200], "cannot be unzipped", None),
    ("a.kmz", zipped("doc.kml", "<kml/>", zipfile.ZIP_BZIP2), "usual compression", None),
    ("a.geojson", FILES["a.geojson"][:-9], "not valid JSON", 1),
    ("a.geojson", '{"type":"LineString","coordinates":[[1,2],[3]]}', "[3.0] is not", None),
    ("a.geojson", '{"type":"LineString","coordinates":[[5e5,6e6]]}', "not on the Earth", None),
    ("a.svg", svg_text(ring(LAP)), "--length", None),
    ("a.svg", '<svg>\n<path d="M0 0 L 1 ? 3"/></svg>', "<path> cannot be read", 2),
    ("a.geojson", "[" * 100_000, "100 levels of nesting", None),
    ("a.kml", "<kml>" + "<Folder>" * 100_000, "100 levels of nesting", 1),
    ("a.csv", with_line(DEGREES, 5, "52 61 00 N,1 W"), "'52 61 00 N' under 'Latitude'", 5),
    ("a.gpx.gz", b"\x1f\x8b" + bytes(30), "cannot be unzipped", None),
]


@pytest.mark.parametrize(
    ("name", "contents", "words", "line"), BAD_FILES, ids=[case[2] for case in BAD_FILES]
)
def test_a_bad_file_is_refused_with_its_cause(loops_in, name, contents, words, line):
    with pytest.raises(HairpinError) as raised:
        loops_in(name, contents)
    assert words in str(raised.value)
    assert raised.value.line == line


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_POINTS"])
def test_every_format_is_held_to_the_limits(loops_in, monkeypatch, name, limit):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(HairpinError, match=r"more than 100 \w+, which is the limit"):
        loops_in(name, FILES[name])


def test_a_kmz_is_refused_by_its_size_once_unzipped(loops_in, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    with pytest.raises(HairpinError, match="10,000 bytes once unzipped"):
        loops_in("a.kmz", zipped("doc.kml", FILES["a.kml"] + " " * 10_000))


SCRAPS = ["", "\n", '"', ",", ";", "nan", "1e999", "-", "<", "[]", "null", "{}", "9" * 12, "0"]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([*FILES.items(), ("a.svg", svg_text(ring(LAP)))]),
    st.floats(0, 1),
    st.integers(0, 30),
    st.sampled_from(SCRAPS),
)
def test_a_damaged_file_gives_a_lap_or_a_message(loops_in, file, where, cut, scrap):
    name, text = file
    at = int(where**2 * len(text))
    with contextlib.suppress(HairpinError):
        loops = loops_in(name, text[:at] + scrap + text[at + cut :], length=1361)
        assert np.isfinite(loops[0].lap.points[:, :2]).all()
