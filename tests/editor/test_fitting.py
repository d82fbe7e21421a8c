"""A trace becomes straights and bends."""

import math

import numpy as np
import pytest

from hairpin.editor.fitting import traced
from hairpin.editor.lap import lap_of
from hairpin.locations import TRACKS_FOLDER
from support.circuits import distances_to


def long_straights(lap):
    return [section.straight for section in lap.shaped.sections if section.straight > 100]


@pytest.mark.long
@pytest.mark.parametrize("name", ["kestrel-ridge", "monza"])
def test_a_shaky_hand_s_straights_come_out_straight_and_the_road_keeps_to_the_clicks(name):
    lap = lap_of((TRACKS_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    clicks = []
    for section, start in zip(lap.shaped.sections, lap.course.starts, strict=False):
        count = math.ceil(abs(section.angle) / 25) or 1 + int(section.length / 150)
        clicks += [lap.course.pose(start + section.length * n / count)[:2] for n in range(count)]
    pixel = lap.course.length / 3000
    clicks = np.array(clicks) + np.random.default_rng(1).normal(0, 0.7 * pixel, (len(clicks), 2))
    made = lap_of(traced("", clicks.tolist())["text"])
    road = np.array([made.course.pose(metres)[:2] for metres in made.course.stations(2000)])
    assert distances_to(clicks, road).max() < 5 * pixel
    assert sum(long_straights(made)) > 0.9 * sum(long_straights(lap))
    if name == "kestrel-ridge":
        assert long_straights(made) == pytest.approx(long_straights(lap), abs=15)
