"""Simulators' axes, lap timers, edges, several logs, stepped heights and terrain tiles."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
import tifffile

from hairpin.cli.main import main
from hairpin.errors import HairpinError
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.writer import format_track
from hairpin.track.importing.anchors import anchored
from hairpin.track.importing.chosen_lap import choose_lap
from hairpin.track.importing.describing import direction_round
from hairpin.track.importing.drawing import Units
from hairpin.track.importing.formats.detect import read_drawing
from hairpin.track.importing.importer import prepare_lap
from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.questions import QuestionError
from hairpin.track.importing.sites import LocalGrid
from hairpin.track.importing.terraces import without_terraces
from hairpin.track.model import Origin, Section, Source, Track
from hairpin.track.transform import laid_out
from support.circuits import (
    EAST,
    LATITUDE,
    LONGITUDE,
    NORTH,
    boot,
    csv_text,
    degrees,
    distances_to,
    eight,
    geojson_text,
    gpx_points,
    gpx_text,
    ring,
)

LAP = boot(spacing=4)
PLACES = LAP[:, 0] + 1j * LAP[:, 1]
LEFTWARDS = np.angle((np.roll(PLACES, -1) - PLACES) / (PLACES - np.roll(PLACES, 1)))
LEFT = 1j * np.exp(1j * np.angle(np.roll(PLACES, -1) - np.roll(PLACES, 1)))
HILL = 15 * np.sin(np.linspace(0, 2 * np.pi, len(LAP), endpoint=False))


@pytest.fixture
def prepared(saved):
    def prepare(name, contents, **options):
        options = ImportOptions(**options)
        return prepare_lap(choose_lap(saved(name, contents), options), options)

    return prepare


def simulated(z_is, axes="Position X,Position Y,Position Z", **columns):
    rows = np.column_stack(
        [LAP[:, 0], HILL, LAP[:, 1] * (1 if z_is == "north" else -1), *columns.values()]
    )
    return csv_text(rows, ",".join([axes, *columns]))


TELLING = {
    "steering": {"Steering Angle": -LEFTWARDS},
    "steering with its sign": {"Steer (left +)": LEFTWARDS},
    "lateral g with its sign": {"Lateral G (positive right)": -LEFTWARDS},
    "wheels, against steering": {
        "Steering": LEFTWARDS,
        "Wheel Speed FL": 30 - LEFTWARDS,
        "Wheel Speed FR": 30 + LEFTWARDS,
    },
}


@pytest.mark.parametrize("z_is", ["north", "south"])
@pytest.mark.parametrize("columns", TELLING)
def test_how_the_car_corners_shows_which_way_z_points(prepared, z_is, columns):
    lap = prepared("a.csv", simulated(z_is, **TELLING[columns]))
    assert distances_to(lap.outline, LAP).max() < 0.1
    assert np.ptp(lap.even[:, 2]) == pytest.approx(30, abs=0.5)


@pytest.mark.parametrize(
    ("z_is", "axes"),
    [
        ("south", "Chassis World Pos X,Chassis World Pos Y,Chassis World Pos Z"),
        ("south", "X (east),Y (up),Z (south)"),
        ("north", "x east,y up,z north"),
        ("north", "x_m,height_m,z_m"),
    ],
)
def test_headings_may_show_it(prepared, z_is, axes):
    assert distances_to(prepared("a.csv", simulated(z_is, axes)).outline, LAP).max() < 0.1


@pytest.mark.parametrize("z_is", ["north", "south"])
@pytest.mark.parametrize(
    "text",
    [
        {},
        {"G Force Lat": LEFTWARDS, "Steering": HILL * 0},
        {"axes": "Kart Pos X,Altitude,Kart Pos Z"},
    ],
    ids=["bare", "unsigned", "no y"],
)
def test_otherwise_it_asks_which_way_the_lap_runs(prepared, z_is, text):
    text = simulated(z_is, **text)
    with pytest.raises(QuestionError, match="Which way does the lap run") as raised:
        prepared("a.csv", text)
    for choice in raised.value.choices:
        assert direction_round(prepared("a.csv", text, **choice.answer).outline) == choice.direction
        assert direction_round(np.array(choice.outline)) == choice.direction
    for options in {"direction": "clockwise"}, {"mirror": z_is == "south"}:
        assert distances_to(prepared("a.csv", text, **options).outline, LAP).max() < 0.1


def test_a_log_that_has_lost_its_z_is_not_taken_for_a_thin_lap(prepared):
    with pytest.raises(HairpinError, match="seems to be the height"):
        prepared("a.csv", csv_text(np.column_stack([LAP[:, 0], HILL / 3]), "Pos X,Pos Y"))


def test_a_figure_of_eight_is_asked_about_by_its_picture(prepared):
    text = csv_text(np.insert(eight(), 1, 0, axis=1), "x,y,z")
    with pytest.raises(QuestionError, match="--no-mirror"):
        prepared("a.csv", text)


def test_a_qualified_position_is_not_confused_with_a_velocity_or_a_tyre(prepared):
    headings = "Body Vel X,Body Vel Y,Tyre FL Pos X,Tyre FL Pos Y,Body Pos X,Body Pos Y"
    text = csv_text(np.hstack([LAP * 2, LAP + 9, LAP]), headings)
    assert distances_to(prepared("a.csv", text).outline, LAP).max() < 0.1


@pytest.mark.parametrize(
    "headings",
    [
        "right_x,right_y,right_z,left_x,left_y,left_z",
        "X Outer,Y Outer,Z Outer,X Inner,Y Inner,Z Inner",
        "right_x,right_z,right_y,left_x,left_z,left_y",
        "lon_right,lat_right,alt_right,lon_left,lat_left,alt_left",
    ],
)
def test_both_edges_may_be_in_one_table(prepared, headings):
    edges = [
        np.column_stack([e.real, e.imag, HILL]) for e in (PLACES - 5 * LEFT, PLACES + 5 * LEFT)
    ]
    edges = [degrees(edge) for edge in edges] if "lat" in headings else edges
    lap = prepared("a.csv", csv_text(np.hstack(edges), headings))
    assert lap.width == 10 and direction_round(lap.outline) == "clockwise"
    assert np.ptp(lap.even[:, 2]) == pytest.approx(30, abs=0.5)


@pytest.mark.parametrize("order", [1, -1], ids=["longitude first", "latitude first"])
def test_a_lap_timer_s_line_and_venue_are_used(saved, order):
    def minutes(point):
        longitude, latitude = degrees([point])[0]
        return f"{-longitude * 60:+.5f}", f"{latitude * 60:+.5f}"

    gate = " ".join(minutes(LAP[60])[::order] + minutes(LAP[61])[::order])
    rows = "\n".join(" ".join(minutes(point)) for point in LAP)
    text = f"[comments]\nVenue : Test Field\n[laptiming]\nStart {gate}\n"
    drawing = read_drawing(saved("a.vbo", f"{text}[column names]\nlng lat\n[data]\n{rows}\n"))
    (start,) = drawing.landmarks
    assert drawing.name == "Test Field"
    assert [start.x, start.z] == pytest.approx(degrees(LAP)[60], abs=1e-6)


def test_a_gns_sentence_with_no_fix_gives_no_position(saved):
    fixes = [f"$GNGNS,123519,5200.{n:03},N,00100.000,W,AAN,09,,50,,," for n in range(3)]
    text = "\n".join(["$GNGNS,123519,0000.000,N,00000.000,E,NNN,00,,,,,", *fixes, ""])
    assert len(read_drawing(saved("a.nmea", text)).lines[0].points) == 3


def logs():
    """Three logs that begin at different places, of which the most detailed runs wide once."""
    random = np.random.default_rng(1)
    laps = [
        np.roll(boot(spacing), -first, axis=0) for spacing, first in [(2, 0), (3, 90), (4, 200)]
    ]
    laps[0][20:50, 1] += 9 * np.sin(np.linspace(0, np.pi, 30))
    return [ring(lap) + random.normal(0, 0.2, (len(lap) + 1, 2)) for lap in laps]


@pytest.mark.parametrize("kept_in", ["files", "tracks"])
def test_several_logs_outvote_one_as_the_laps_of_one_log_do(saved, kept_in):
    if kept_in == "files":
        first, *others = (saved(f"{n}.gpx", gpx_text(log)) for n, log in enumerate(logs()))
    else:
        tracks = "".join(f"<trk><trkseg>{gpx_points(log)}</trkseg></trk>" for log in logs())
        first, others = saved("a.gpx", f"<gpx>{tracks}</gpx>"), ()
    lap = choose_lap(first, ImportOptions(others=tuple(others))).loop.lap
    origin = logs()[0][0]
    assert lap.count == 3 and distances_to(lap.points[:, :2] + origin, LAP).max() < 1


def test_logs_with_no_altimeter_do_not_outvote_the_one_that_has_the_hills(prepared, saved):
    level, hilly = (
        gpx_text(np.tile(np.column_stack([LAP, heights]), (3, 1))) for heights in (0 * HILL, HILL)
    )
    others = saved("b.gpx", level), saved("c.gpx", hilly)
    assert np.ptp(prepared("a.gpx", level, others=others).even[:, 2]) == pytest.approx(30, abs=1)


def test_a_log_of_another_circuit_is_not_combined(saved):
    logged = [*logs()[:2], logs()[2] * 0.5]
    first, *others = (saved(f"{n}.gpx", gpx_text(log)) for n, log in enumerate(logged))
    with pytest.raises(HairpinError, match="not logs of one lap"):
        choose_lap(first, ImportOptions(others=tuple(others)))


@pytest.mark.parametrize(
    "stepped",
    [np.round(HILL / 5) * 5, HILL[np.arange(len(LAP)) // 31 * 31]],
    ids=["rounded", "held"],
)
def test_stepped_heights_give_a_smooth_hill(prepared, stepped):
    heights = prepared("a.csv", csv_text(np.column_stack([LAP, stepped + 100]), "x,y,z")).even[:, 2]
    slopes = np.diff(heights) / 4
    assert np.ptp(heights) == pytest.approx(30, abs=1)
    assert np.abs(slopes).max() < 1.25 * np.abs(np.diff(HILL) / 4).max()


def test_level_stretches_with_true_slopes_between_them_are_left_alone():
    line = np.column_stack([LAP, np.clip(np.roll(HILL, 40) * 6, -8, 8) + np.clip(HILL * 6, -5, 5)])
    assert np.array_equal(without_terraces(line), line)


MAP = geojson_text((ring(LAP + 3000), {}))


def ground(longitudes, latitudes):
    """A plane that rises 4% to the east and 2% to the north."""
    return 0.04 * (longitudes - LONGITUDE) * EAST + 0.02 * (latitudes[:, None] - LATITUDE) * NORTH


def hgt():
    steps = np.linspace(0, 1, 1201)
    return ground(LONGITUDE + steps, LATITUDE + 1 - steps).round().astype(">i2").tobytes()


def geotiff(kind="f4", compression="zlib", model=2, west=-0.97, **layout):
    middles = (np.arange(200) + 0.5) / 3600
    heights = ground(west + middles, 52.05 - middles).round().astype(kind)
    tags = [
        (33550, "d", 3, (1 / 3600, 1 / 3600, 0)),
        (33922, "d", 6, (0, 0, 0, west, 52.05, 0)),
        (34735, "H", 8, (1, 1, 0, 1, 1024, 0, 1, model)),
    ]
    file = io.BytesIO()
    tifffile.imwrite(file, heights, compression=compression, extratags=tags, **layout)
    return file.getvalue()


def zipped(name, data, *others):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for other in others:
            archive.writestr(other, "Not heights")
        archive.writestr(name, data)
    return file.getvalue()


TILES = {
    "N52W001.hgt": hgt,
    "tile.zip": lambda: zipped("n52w001.hgt", hgt()),
    "float.tif": geotiff,
    "whole.tif": lambda: geotiff("u2", "lzw"),
    "double.tif": lambda: geotiff("f8", "lzw"),
    "big-endian.tif": lambda: geotiff("i2", byteorder=">", predictor=True),
    "cloud.tif": lambda: geotiff(tile=(64, 64), predictor=True, bigtiff=True),
    "masks.zip": lambda: zipped("a/N52_DSM.tif", geotiff(), "a/N52_MSK.tif", "a/preview.kml"),
}


@pytest.mark.parametrize("name", TILES)
def test_a_terrain_tile_gives_a_map_its_hills(prepared, saved, name):
    lap = prepared("a.geojson", MAP, heights=saved(name, TILES[name]()))
    plane = 0.04 * (lap.even[:, 0] + 3000) + 0.02 * (lap.even[:, 1] + 3000)
    assert np.abs(lap.even[:, 2] - plane).max() < 3.5
    assert abs(np.mean(lap.even[:, 2] - plane)) < 0.3


def test_a_tile_follows_a_lap_that_is_scaled_mirrored_and_reversed(prepared, saved):
    options = {"scale": 2.0, "mirror": True, "reverse": True}
    lap = prepared("a.geojson", MAP, heights=saved("a.tif", geotiff()), **options)
    plane = 0.04 * (lap.even[:, 0] + 6000) + 0.02 * (6000 - lap.even[:, 1])
    assert np.abs(lap.even[:, 2] - plane).max() < 5


@pytest.mark.parametrize("scale, changes", [(1, []), (2, ["--scale=2", "--mirror", "--reverse"])])
def test_a_tile_gives_hills_to_a_track_that_was_imported_earlier(saved, scale, changes):
    sections = (Section(straight=400), Section(angle=180, radius=100)) * 2
    track = Track(name="Oval", sections=sections, origin=Origin(3000, 3000, 0, 0))
    course = laid_out(track)
    points = tuple(course.pose(at)[:2] for at in np.arange(0, course.length, 20).tolist())
    source = anchored(Source("a", points), LocalGrid(Units.DEGREES, (LONGITUDE, LATITUDE)), 1)
    path = saved("a.toml", format_track(replace(track, source=source)))
    for each in filter(None, [changes, ["--heights", str(saved("a.tif", geotiff()))]]):
        assert main(["track", "transform", str(path), "-o", str(path), "--force", *each]) == 0
    track = TrackDocument.load(path).track()
    course = laid_out(track)
    for section, start in zip(track.sections, course.starts, strict=False):
        x, z = course.pose(start)[:2]
        assert section.heights[0] == pytest.approx(0.04 * abs(x) + 0.02 * z, abs=1.5 * scale)


BAD_TILES = {
    "N51W001.hgt": (hgt, "covers latitudes 51.000 to 52.000"),
    "tile.hgt": (hgt, "Give it back its name"),
    "N52W001.hgt": (lambda: hgt()[:-2], "not a whole SRTM tile"),
    "utm.tif": (lambda: geotiff(model=1), "not in degrees"),
    "shaded.tif": (lambda: geotiff("u1"), "is a picture"),
    "half.tif": (lambda: geotiff(west=-0.956), r"only \d\d% of the lap"),
    "cut.tif": (lambda: geotiff()[:300], "damaged TIFF"),
}


@pytest.mark.parametrize("name", BAD_TILES)
def test_a_tile_that_will_not_do_says_why(prepared, saved, name):
    make, words = BAD_TILES[name]
    with pytest.raises(HairpinError, match=words) as raised:
        prepared("a.geojson", MAP, heights=saved(name, make()))
    assert raised.value.file.name == name


def test_a_tile_needs_a_lap_in_degrees(prepared, saved):
    with pytest.raises(HairpinError, match="no latitudes and longitudes"):
        prepared("a.csv", csv_text(LAP), heights=saved("a.tif", geotiff()))
