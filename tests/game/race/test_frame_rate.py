"""The frame budget. Emulated cycles are exact, so these figures do not depend on the host."""

import pytest

from hairpin.bench.frames import PACK_SECONDS, measure_races
from hairpin.bench.trial import measure_trials
from hairpin.build.settings import BuildSettings
from hairpin.locations import bundled_tracks
from hairpin.track.generator.circuit import generate_track
from support.emulators import need_emulator
from support.race import circuit, long

BUSIEST = "laguna-seca"
"""It has the slowest time trial, and the most late frames over a race's first 90 seconds."""
OTHERS = [path.stem for path in bundled_tracks() if path.stem != BUSIEST]


@pytest.mark.parametrize("name", [BUSIEST, *long(*OTHERS, *range(1, 9))])
def test_the_first_30_seconds_from_last_place_keep_to_25_frames_a_second(name, tmp_path):
    need_emulator()
    track = circuit(name if isinstance(name, str) else generate_track(name))
    settings = BuildSettings(tmp_path)
    (race,) = measure_races([track], settings, seconds=PACK_SECONDS)
    assert race.in_pack.percent_at_25_fps >= 98
    assert race.in_pack.slowest_fps > 16.6


@pytest.mark.parametrize("name", [BUSIEST, *long(*OTHERS)])
def test_a_lap_of_the_time_trial_keeps_to_50(name, tmp_path):
    need_emulator()
    (lap,) = measure_trials([circuit(name)], BuildSettings(tmp_path))
    assert lap.mean_fps >= 49
    assert lap.worst_second >= 45
