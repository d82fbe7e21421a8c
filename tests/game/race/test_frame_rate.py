"""The frame rate with all that is due drawn. Emulated cycles are exact, whatever the host."""

import pytest

from hairpin.bench.pack import ALONE, DEMO, KEYS, SMOOTH, measure_packs
from hairpin.bench.trial import measure_trials
from hairpin.build.settings import BuildSettings
from hairpin.locations import bundled_tracks
from hairpin.track.generator.circuit import generate_track
from support.emulators import need_emulator
from support.race import circuit, long

BUNDLED = [path.stem for path in bundled_tracks()]
BUSIEST = ("monza", "laguna-seca")
"""They have the slowest Smooth views."""
AIMS = {DEMO: 19, KEYS: 19, SMOOTH: 24, ALONE: 24.9}
SHORTFALLS = {(ALONE, "monza"): 24.6}
"""The runs that miss their aim, and what they must at least keep to."""


def watch(name, drive, folder):
    need_emulator()
    track = circuit(name if isinstance(name, str) else generate_track(name))
    (pack,) = measure_packs([track], BuildSettings(folder), drives=[drive])
    assert pack.census.missing == 0
    assert pack.rate.slowest_fps >= 12.5
    assert pack.rate.mean_fps >= SHORTFALLS.get((drive, name), AIMS[drive])
    return pack


@pytest.mark.parametrize("name", long(*BUNDLED, *range(1, 9)))
def test_the_first_30_seconds_from_last_place_have_everything_drawn(name, tmp_path):
    pack = watch(name, DEMO, tmp_path)
    assert min(pack.census.near_cars_due, pack.census.scenery_due) > 3 * pack.census.pictures


@pytest.mark.parametrize("name", long(*BUSIEST))
def test_so_have_those_of_a_driver_on_the_keys(name, tmp_path):
    pack = watch(name, KEYS, tmp_path)
    assert pack.census.near_cars_due > 3 * pack.census.pictures and pack.percent_on_grass < 10


@pytest.mark.parametrize("name", long(*BUSIEST))
def test_the_smooth_view_has_the_same_near_cars(name, tmp_path):
    pack = watch(name, SMOOTH, tmp_path)
    assert pack.census.near_cars_due > 3 * pack.census.pictures


@pytest.mark.parametrize("name", long(*BUSIEST))
def test_a_driver_alone_has_all_the_scenery(name, tmp_path):
    assert watch(name, ALONE, tmp_path).census.scenery_due > 2000


@pytest.mark.parametrize("name", long(*BUNDLED))
def test_a_lap_of_the_time_trial_keeps_near_50_with_its_ghost(name, tmp_path):
    need_emulator()
    (lap,) = measure_trials([circuit(name)], BuildSettings(tmp_path))
    assert lap.mean_fps >= 46
    assert lap.worst_second >= 34
