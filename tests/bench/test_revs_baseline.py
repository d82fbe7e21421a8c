"""Measuring the original game's frame rate."""

import pytest

from hairpin.bench.revs_baseline import Sample, Scene, measure_baseline, summarise
from support.emulators import need_emulator
from support.revs import game_disc


def test_frames_are_sorted_into_the_scenes_that_arose():
    practice = [Sample(9, False, 0), *(Sample(cycles, True, 0) for cycles in range(100, 0, -1))]
    race = [Sample(200, True, 5), Sample(300, True, 6), Sample(250, True, 0)]
    assert summarise(practice, race) == [
        Scene("alone", 100, 50, 95, 100),
        Scene("in a pack", 1, 300, 300, 300),
    ]


@pytest.mark.long
def test_revs_is_slower_among_cars_than_alone():
    disc = game_disc()
    need_emulator()
    scenes = measure_baseline(disc, frames=60)
    fps = {scene.name: scene.fps for scene in scenes}
    assert 10 < fps["alone"] < 11.5
    assert 6.5 < fps["on the grid"] < 8
    assert fps["in a pack"] < 9
