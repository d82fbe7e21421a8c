"""An import gives the right circuit, or says what it had to guess."""

import numpy as np
import pytest

from hairpin.errors import HairpinError
from hairpin.track.engine.compiler import centre_line
from hairpin.track.importing.drawing import Landmark, Units
from hairpin.track.importing.fit.crossings import find_crossings
from hairpin.track.importing.heights import agreement_of, find_hills
from hairpin.track.importing.importer import import_track
from hairpin.track.importing.naming import telling_landmarks
from hairpin.track.importing.options import ImportOptions
from hairpin.track.importing.rounding import find_rounding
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
    ring,
)

LAP = boot(spacing=5)
OVAL = driven(150, (180, 50), 300, (180, 50), 150, spacing=5)


def imported(path, **options):
    return import_track(path, ImportOptions(**options))


def said(result, words):
    return any(words in note for note in result.notes)


def beside(lap, metres):
    """The line that far to the right."""
    ways = np.roll(lap, -1, axis=0) - np.roll(lap, 1, axis=0)
    ways /= np.hypot(*ways.T)[:, None]
    return lap + np.reshape(metres, (-1, 1)) * ways[:, ::-1] * (1, -1)


def test_degrees_to_four_places_give_the_lap_and_a_note(saved):
    lap = driven(200, (180, 80), 400, (180, 80), 200, spacing=4) @ [[0.8, 0.6], [-0.6, 0.8]]
    result = imported(saved("a.csv", csv_text(np.round(degrees(lap), 4), "lon,lat")))
    assert result.track.length == pytest.approx(length_of(lap), rel=0.01)
    assert len(result.track.sections) <= 6
    assert said(result, "rounded to about 11 m")


@pytest.mark.parametrize(
    ("points", "units", "grid"),
    [
        (np.round(degrees(LAP), 4), Units.DEGREES, 11.1),
        (np.round(degrees(LAP[::5]), 5), Units.DEGREES, 1.11),
        (np.round(np.multiply(degrees(LAP), 60), 2) / 60, Units.DEGREES, 18.5),
        (np.round(degrees(LAP), 6), Units.DEGREES, 0),
        (np.round(LAP / 5) * 5, Units.METRES, 5),
        (np.array([(0, 0), (400, 0), (400, 200), (0, 200)]), Units.METRES, 0),
    ],
)
def test_the_grid_that_coordinates_lie_on_is_found(points, units, grid):
    assert find_rounding(np.array(points), units, 1.0) == pytest.approx(grid, rel=0.01)


def test_degrees_to_three_places_are_refused(loops_in):
    with pytest.raises(HairpinError, match="rounded to 111 m"):
        loops_in("a.csv", csv_text(np.round(degrees(LAP * 3), 3), "lon,lat"))


def drift(seed, count):
    return np.cumsum(np.random.default_rng(seed).normal(0, 0.5, count))


HILLS = 8 * np.sin(np.linspace(0, 4 * np.pi, len(LAP), endpoint=False))


@pytest.mark.parametrize("laps", [1, 2, 5])
def test_drift_never_passes_for_hills_in_silence(laps):
    for seed in range(20):
        rows = 100 + drift(seed, laps * len(LAP)).reshape(laps, -1)
        rows -= np.linspace(0, rows[:, -1] - rows[:, 0], len(LAP)).T
        agreement = agreement_of([np.column_stack([LAP, row]) for row in rows])
        hills = find_hills(np.median(rows, axis=0), 5, agreement, is_driven=False)
        assert np.ptp(hills.heights) < 1 or "--flatten" in hills.notes[0]


def test_hills_that_every_lap_shows_are_kept_without_doubt():
    rows = 100 + HILLS + drift(1, 4 * len(LAP)).reshape(4, -1) / 2
    rows -= np.linspace(0, rows[:, -1] - rows[:, 0], len(LAP)).T
    agreement = agreement_of([np.column_stack([LAP, row]) for row in rows])
    hills = find_hills(np.median(rows, axis=0), 5, agreement, is_driven=True)
    assert np.ptp(hills.heights) > 14 and not hills.notes


def test_a_survey_s_hills_are_trusted_and_one_logged_lap_s_are_doubted():
    assert not find_hills(100 + HILLS, 5, None, is_driven=False).notes
    assert "drift" in find_hills(100 + HILLS, 5, None, is_driven=True).notes[0]


def test_drift_over_a_lap_that_stops_just_short_is_taken_out(loops_in):
    (loop,) = loops_in("a.gpx", gpx_text(np.column_stack([LAP, np.linspace(90, 99, len(LAP))])))
    assert np.ptp(loop.lap.points[:, 2]) < 0.1


def test_a_log_says_that_it_is_driven_level_and_unsure_of_its_start(saved):
    result = imported(saved("a.gpx", gpx_text(OVAL, OVAL, OVAL)))
    assert said(result, "not the road's centre")
    assert said(result, "no heights, so the track is level")
    assert said(result, "start line is a guess")


def waypoint(name, x, z):
    return gpx_points([(x, z)], "wpt").replace("</", f"<name>{name}</name></")


def test_waypoints_name_corners_and_the_start_and_a_lost_one_is_listed(saved):
    marks = waypoint("Start", 0, 5) + waypoint("Lodge", 135, 8) + waypoint("Cafe", 0, 500)
    hilly = np.column_stack([OVAL, 50 + OVAL[:, 0] / 50])
    result = imported(saved("a.gpx", gpx_text(ring(hilly), extra=marks)))
    assert [s.name for s in result.track.sections] == ["Start", "Lodge", "", "Turn 2"]
    assert result.notes == ["left out names that are far from the road, or share a section: Cafe"]


@pytest.mark.parametrize("count", [12, 500])
def test_points_that_are_only_numbered_name_nothing(count):
    numbered = [Landmark(f"RPT{n:03}", n, 0, is_vertex=True) for n in range(count)]
    named = [Landmark("Druids", 0, 0, is_vertex=True), Landmark("Lodge", 0, 0)]
    assert [mark.name for mark in telling_landmarks(numbered + named)] == ["Lodge", "Druids"]


def test_mirror_swaps_north_and_south(saved):
    result = imported(saved("a.csv", csv_text(LAP * (1, -1))), mirror=True, start="-100,0")
    line = np.array(centre_line(result.track))
    assert distances_to(line, LAP).max() < 1
    assert line[0, :2] == pytest.approx((-100, 0), abs=3)
    assert result.direction == "clockwise"


@pytest.mark.parametrize("lap", [LAP, eight()], ids=["boot", "figure of eight"])
def test_two_edges_give_a_centre_line_and_a_width(loops_in, lap):
    left, right = beside(lap, -5.5), np.roll(beside(lap, 5.5)[::-1], 70, axis=0)
    ways = [(ring(left), {"name": "Park left"}), (ring(right), {}), (ring(lap), {})]
    for count in (2, 3):
        (loop,) = loops_in("a.geojson", geojson_text(*ways[:count]))
        assert loop.length == pytest.approx(length_of(lap), rel=0.002)
        assert (loop.name, loop.width) == ("Park", pytest.approx(11, abs=0.1))


def test_edges_may_be_in_two_files_and_two_laps_that_cross_are_not_edges(saved):
    left = saved("park_left.csv", csv_text(beside(OVAL, -5)))
    result = imported(left, others=(saved("park_right.csv", csv_text(beside(OVAL, 5))),))
    assert distances_to(np.array(centre_line(result.track)), OVAL).max() < 0.5
    assert (result.track.name, result.track.width) == ("Park", 10)
    with pytest.raises(HairpinError, match="not the two edges"):
        imported(left, others=(saved("b.csv", csv_text(beside(OVAL, -5) + 6)),))


def test_crossings_are_counted():
    assert len(find_crossings(LAP)) == 0
    assert find_crossings(eight()) == pytest.approx([0], abs=3)
