"""Finding one lap in a log, and making its heights drivable."""

import numpy as np
import pytest

from hairpin.errors import HairpinError
from hairpin.track.importing.cleaning import without_knots
from hairpin.track.importing.heights import STEEPEST, bridged, smooth_profile
from support.circuits import (
    boot,
    csv_text,
    distances_to,
    driven,
    eight,
    gpx_points,
    gpx_text,
    length_of,
    ring,
)

LAP = boot(spacing=5)
PADDOCK_ROAD = np.column_stack([np.zeros(40), np.linspace(200, 5, 40)])


def laps_of(lap, count):
    return np.resize(lap, (round(len(lap) * count), lap.shape[1]))


def jittered(points, metres):
    return points + np.random.default_rng(1).normal(0, metres, points.shape)


def assert_follows(loop, lap, worst, share=0.005):
    assert distances_to(loop.lap.points[::3], lap).max() < worst
    assert loop.length == pytest.approx(length_of(lap), rel=share)


@pytest.mark.parametrize("lap", [LAP, eight()], ids=["boot", "figure of eight"])
@pytest.mark.parametrize("count", [1, 1.01, 1.05, 1.3, 2, 2.6, 9.5])
def test_one_lap_is_found_however_many_were_driven(loops_in, lap, count):
    (loop,) = loops_in("a.csv", csv_text(laps_of(lap, count)))
    assert_follows(loop, lap, worst=0.5)


@pytest.mark.parametrize("count", [1, 2, 6])
def test_the_road_from_the_paddock_is_left_out_though_the_log_s_ends_meet(loops_in, count):
    log = np.vstack([PADDOCK_ROAD, laps_of(LAP, count), PADDOCK_ROAD[::-1] + np.array([2, 0])])
    assert_follows(loops_in("a.csv", csv_text(log))[0], LAP, worst=7, share=0.01)


@pytest.mark.parametrize(("spacing", "noise"), [(0.5, 0.3), (1, 2), (5, 1), (20, 1)])
@pytest.mark.parametrize("count", [1.2, 7])
def test_a_noisy_log_gives_the_true_lap(loops_in, spacing, noise, count):
    (loop,) = loops_in("a.csv", csv_text(jittered(laps_of(boot(spacing), count), noise)))
    assert_follows(loop, LAP, worst=1 + 3 * noise, share=0.015)


def test_stops_bad_fixes_and_one_trip_through_the_pits_are_outvoted(loops_in):
    log = laps_of(LAP, 6)
    log[len(LAP) * 3 - 30 : len(LAP) * 3 + 20, 1] += 12
    log[400] += (900, 300)
    log[700:702] -= (0, 80)
    log = np.insert(log, 1000, np.tile(log[1000], (300, 1)), axis=0)
    (loop,) = loops_in("a.csv", csv_text(jittered(log, 0.2)))
    assert_follows(loop, LAP, worst=1)


def test_a_bad_fix_is_dropped_from_a_single_lap(loops_in):
    log = LAP.copy()
    log[100] += (300, 300)
    assert_follows(loops_in("a.gpx", gpx_text(log))[0], LAP, worst=0.1)


def test_a_segment_for_each_lap_is_one_log(loops_in):
    (loop,) = loops_in("a.gpx", gpx_text(LAP, LAP, LAP, LAP[:100], LAP[100:], LAP[:9]))
    assert loop.lap.count == 4


@pytest.mark.parametrize("route", [ring(LAP[::3]), LAP[:-20:4]], ids=["closed", "open"])
def test_a_route_and_a_track_of_one_lap_count_once(loops_in, route):
    (loop,) = loops_in("a.gpx", gpx_text(LAP, extra=f"<rte>{gpx_points(route, 'rtept')}</rte>"))
    assert len(loop.lap.points) == len(LAP)


def test_a_lap_that_starts_in_a_hairpin_keeps_both_its_sides(loops_in):
    lap = driven((90, 9), 400, (180, 9), 400, (90, 9))
    assert_follows(loops_in("a.csv", csv_text(lap))[0], lap, worst=0.01, share=1e-6)


@pytest.mark.parametrize("missing", [12, 60, 150])
def test_an_open_road_is_refused_with_its_gap(loops_in, missing):
    road = LAP[:-missing]
    with pytest.raises(HairpinError, match=f"open road.* {np.hypot(*road[-1]):.0f} m"):
        loops_in("a.gpx", gpx_text(road))


def test_a_road_driven_there_and_back_is_not_a_circuit(loops_in):
    with pytest.raises(HairpinError, match="no line in it goes round a lap"):
        loops_in("a.csv", csv_text(np.vstack([LAP[:150], LAP[149::-1] + 1])))


def hill(lap):
    return 120 + 8 * np.sin(np.linspace(0, 2 * np.pi, len(lap), endpoint=False))


def profile_of(points):
    even = bridged(points, 5)
    return smooth_profile(even[:, 2], length_of(points) / len(even))[0]


@pytest.mark.parametrize("hole", [np.nan, 0, -32768])
def test_heights_are_smoothed_and_holes_in_them_bridged(hole):
    heights = jittered(hill(LAP), 1.5)
    heights[120:150] = heights[::17] = hole
    heights[40] += 60
    profile = profile_of(np.column_stack([LAP, heights]))
    assert np.abs(profile - hill(profile)).max() < 1.2
    assert np.abs(np.diff(profile)).max() / 5 < 0.05


def test_a_cliff_is_eased_without_losing_the_hill():
    profile = profile_of(np.column_stack([LAP, 100 + 25.0 * (np.arange(len(LAP)) > 130)]))
    assert np.abs(profile - np.roll(profile, 1)).max() / 5 < STEEPEST * 1.01
    assert np.ptp(profile) == pytest.approx(25, abs=0.5)


@pytest.mark.parametrize("count", [1.3, 8])
def test_an_altimeter_s_drift_is_not_taken_for_a_hill(loops_in, count):
    log = laps_of(np.column_stack([LAP, hill(LAP)]), count)
    log[:, 2] += np.arange(len(log)) / len(LAP) * 6
    profile = profile_of(loops_in("a.gpx", gpx_text(log))[0].lap.points)
    assert np.abs(profile - profile.mean() - hill(profile) + 120).max() < 0.7


def test_a_spin_is_cut_out_of_a_lap_and_a_hairpin_is_not():
    lap = driven(200, (180, 4), 400, (180, 4), 200, spacing=1)
    spin = driven((360, 3), spacing=1) + lap[100]
    assert length_of(without_knots(np.insert(lap, 100, spin, axis=0))) == pytest.approx(
        length_of(lap), abs=1
    )
    assert np.array_equal(without_knots(lap), lap)


def test_jitter_between_very_close_points_does_not_lengthen_the_lap(loops_in):
    (loop,) = loops_in("a.csv", csv_text(jittered(boot(spacing=0.05), 0.02)))
    assert_follows(loop, LAP, worst=0.3, share=0.001)


def test_a_sharp_corner_of_a_sparse_outline_is_not_lost_as_a_tangle():
    triangle = np.array([(0.0, 0), (600, 0), (0, 200)])
    assert length_of(without_knots(triangle)) == pytest.approx(length_of(triangle), abs=10)
