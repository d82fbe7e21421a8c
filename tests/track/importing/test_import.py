"""Whole imports, judged on the line as it is compiled for the 6502."""

import json
from itertools import pairwise

import numpy as np
import pytest

from hairpin.cli.main import main
from hairpin.track.engine.compiler import centre_line, find_problems
from hairpin.track.file.reader import load_track
from hairpin.track.importing import selection
from hairpin.track.importing.fit import ladder
from hairpin.track.importing.importer import import_track
from hairpin.track.importing.options import ImportOptions
from support.circuits import (
    boot,
    csv_text,
    degrees,
    distances_to,
    driven,
    eight,
    geojson_text,
    gpx_points,
    gpx_text,
    length_of,
    osm_text,
    real_circuit,
    ring,
    svg_text,
)

LAP = boot(spacing=5)
OVAL = driven(150, (180, 50), 300, (180, 50), 150, spacing=5)


def imported(path, **options):
    return import_track(path, ImportOptions(**options))


def line_of(result):
    return np.array(centre_line(result.track))


def assert_accurate(line, source):
    """The promise in the manual, measured without the importer's help."""
    ends = ring(source[:, :2])
    along = np.append(0, np.cumsum(np.hypot(*np.diff(ends, axis=0).T)))
    samples = np.column_stack([np.interp(np.arange(0, along[-1], 3), along, c) for c in ends.T])
    for errors in distances_to(line, source), distances_to(samples, line):
        assert np.sqrt(np.mean(errors**2)) <= 0.5
        assert errors.max() <= 3
    assert length_of(line) == pytest.approx(length_of(source), rel=0.0025)


def test_a_log_with_hills_and_waypoints_becomes_a_tidy_track(saved):
    heights = 80 + 6 * np.sin(np.linspace(0, 4 * np.pi, len(LAP), endpoint=False))
    hilly = np.column_stack([LAP, heights])
    waypoint = gpx_points([(170, -140)], "wpt").replace("</", "<name>Épingle</name></")
    about = "<metadata><author><name>The club</name></author></metadata>"
    result = imported(saved("day 1.gpx", gpx_text(*[hilly] * 4, extra=about + waypoint)))
    track, line = result.track, line_of(result)
    assert_accurate(line, LAP)
    nearest = [np.hypot(*(LAP - point[:2]).T).argmin() for point in line]
    assert np.abs(line[:, 2] - heights[nearest]).max() < 0.6
    names = [section.name for section in track.sections if section.name]
    assert names == ["Start straight", "Turn 1", "Épingle", *(f"Turn {n}" for n in range(3, 7))]
    assert len(track.sections) == 12
    assert track.sections[0].straight == pytest.approx(400, abs=3)
    assert 102 <= track.start_line <= 400
    assert (track.name, track.credit) == ("Test", "The club (day 1.gpx)")
    assert result.direction == "clockwise"
    assert not find_problems(track)


def test_ways_name_the_corners_and_the_start_is_beside_the_pits(saved):
    tags = {"highway": "raceway", "oneway": "yes"}
    ways = [
        (ring(OVAL)[60:], tags),
        (OVAL[:31], tags),
        (OVAL[30:61], tags | {"name": "East Bend"}),
        (np.array([(100, -120), (-140, -120)]), tags | {"name": "Pit lane"}),
    ]
    result = imported(saved("a.osm", osm_text(*ways)))
    assert [s.name for s in result.track.sections] == ["Start straight", "Turn 1", "", "East Bend"]
    assert "OpenStreetMap contributors" in result.track.credit
    assert line_of(result)[0, 0] == pytest.approx(-20 - OVAL[60, 0], abs=5)


def test_a_figure_of_eight_is_fitted_and_its_crossing_reported(saved):
    result = imported(saved("a.csv", csv_text(eight())))
    assert_accurate(line_of(result), eight())
    assert result.direction == "figure of eight"
    assert "crosses" in result.warnings[0]


def test_the_grid_leaves_a_bend_for_the_longest_straight(saved):
    x, z, _ = line_of(imported(saved("a.csv", csv_text(np.roll(LAP, -106, axis=0)))))[0]
    assert -250 + 100 < x < 150 and abs(z) < 0.5


def test_with_no_straight_the_grid_takes_the_gentlest_stretch(saved):
    angle = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    ellipse = np.column_stack([200 * np.cos(angle), 100 * np.sin(angle)])
    assert abs(line_of(imported(saved("a.csv", csv_text(ellipse))))[-11, 0]) < 80


def test_reverse_scale_and_start(saved):
    result = imported(saved("a.csv", csv_text(OVAL)), reverse=True, scale=1.5, start="100")
    line = line_of(result)
    assert_accurate(line, OVAL * 1.5)
    assert result.direction == "anticlockwise"
    assert line[:2, :2] == pytest.approx(np.array([(-100, 0), (-104.6, 0)]), abs=3)


def test_the_start_can_be_a_latitude_and_longitude(saved):
    ((longitude, latitude),) = degrees([(-60, -104)])
    path = saved("a.geojson", geojson_text((OVAL, {})))
    line = line_of(imported(path, start=f"{latitude},{longitude}"))
    assert line[0, :2] == pytest.approx((-60, -100), abs=3)


def test_a_drawing_takes_the_length_it_is_given(saved):
    result = imported(saved("a.svg", svg_text(ring(OVAL))), length=1200)
    assert length_of(line_of(result)) == pytest.approx(1200, rel=0.0025)


def errors_by_budget(path, budgets, monkeypatch):
    """Import with each budget. The work that they all share is done only once."""
    climbed, judged = [], {}

    def rungs(points, limits):
        climbed[:] = climbed or ladder.rungs(points, limits)
        return iter(climbed)

    def judge_once(trial, *context, judge=selection._judge):
        if trial not in judged:
            judged[trial] = judge(trial, *context)
        return judged[trial]

    monkeypatch.setattr(selection, "rungs", rungs)
    monkeypatch.setattr(selection, "_judge", judge_once)
    results = [imported(path, sections=budget) for budget in budgets]
    assert all(len(r.track.sections) <= b for r, b in zip(results, budgets, strict=True))
    return [result.deviation.rms for result in results]


def test_a_larger_budget_is_never_worse(saved, monkeypatch):
    errors = errors_by_budget(
        saved("a.csv", csv_text(eight())), (6, 9, 12, 16, 24, 48), monkeypatch
    )
    assert all(more <= fewer for fewer, more in pairwise(errors))
    assert errors[-1] < errors[0] / 10


def test_the_command_writes_a_track_and_will_not_overwrite_it(saved, monkeypatch, capsys):
    name = 'Nürburg" \\ \n[[section]]\x1b[2J'
    path = saved("my lap.geojson", geojson_text((OVAL, {"name": name})))
    output = path.with_suffix(".toml")
    monkeypatch.chdir(path.parent)
    assert main(["track", "import", path.name]) == 0
    assert "914 m, clockwise" in capsys.readouterr().out
    assert load_track(output).name == 'Nürburg" \\ [[section]] [2J'

    output.write_text("my edits", encoding="utf-8")
    assert main(["track", "import", path.name]) == 1
    assert "--force" in capsys.readouterr().err
    assert main(["track", "import", path.name, "--force", "--scale", "100"]) == 1
    assert output.read_text(encoding="utf-8") == "my edits"
    assert main(["track", "import", path.name, "--force", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["sections"] == len(load_track(output).sections) == 4


@pytest.mark.parametrize(
    "words",
    ["--scale 0", "--scale nan", "--sections 1", "--length 3.9", "--width 40", "--loop 2"]
    + [f"--start {where}" for where in ("Nowhere", "5000", "900,900", "nan")],
)
def test_options_that_make_no_sense_are_wrong_usage(saved, tmp_path, words):
    output = tmp_path / "out.toml"
    path = saved("a.csv", csv_text(OVAL))
    assert main(["track", "import", str(path), "-o", str(output), *words.split()]) == 2
    assert not output.exists()


def real_centre_line(path):
    if path.suffix == ".csv":
        return np.loadtxt(path, delimiter=",")
    from pymap3d import geodetic2enu

    feature = json.loads(path.read_bytes())["features"][0]
    longitudes, latitudes = np.transpose(feature["geometry"]["coordinates"])
    return np.transpose(geodetic2enu(latitudes, longitudes, 0, latitudes[0], longitudes[0], 0))


CENTRE_LINES = [
    *(f"csv/{name}.csv" for name in ("BrandsHatch", "Monza", "Silverstone", "Spielberg")),
    *(f"geojson/{name}.geojson" for name in ("az-2016", "br-1940", "ca-1978", "gb-1948")),
    *(f"geojson/{name}.geojson" for name in ("hu-1986", "it-1953", "mc-1929", "sg-2008")),
    "csv/Zandvoort.csv",
]


@pytest.mark.long
@pytest.mark.parametrize("name", CENTRE_LINES)
def test_real_centre_lines_are_fitted_closely(name):
    assert_accurate(line_of(imported(real_circuit(name))), real_centre_line(real_circuit(name)))


@pytest.mark.long
@pytest.mark.parametrize("name", CENTRE_LINES)
def test_no_budget_is_worse_than_a_smaller_one_on_real_circuits(name, monkeypatch):
    errors = errors_by_budget(real_circuit(name), range(8, 81), monkeypatch)
    assert all(more <= fewer for fewer, more in pairwise(errors))


@pytest.mark.parametrize(
    ("name", "metres", "laps"),
    [
        ("gpx/orlando-kart-laps.gpx", 989, 11),
        ("csv/tianma-racechrono-lap.csv", 2005, 1),
        ("kml/mugello_left_3d.kml", 5278, 1),
        ("kml/laguna_seca_left.kml", 3563, 1),
        ("kml/imola_left.kmz", 4872, 1),
        ("osm/BrandsHatch.geojson", 3905, 1),
        ("osm/Zandvoort.geojson", 4306, 1),
    ],
)
def test_the_lap_is_found_in_real_files(loops_in, name, metres, laps):
    loop = loops_in(real_circuit(name).name, real_circuit(name).read_bytes())[0]
    assert (loop.length, loop.lap.count) == (pytest.approx(metres, abs=6), laps)
