"""Sets of scenery: each is its own place, and a mistake in one is refused."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from hairpin.errors import HairpinError
from hairpin.game.graphics.scenery import read_scenery, scenery_names
from hairpin.game.roadside import scenery_for
from hairpin.locations import ASM_FOLDER, bundled_tracks
from hairpin.track.file.reader import load_track
from support.laps import oval
from support.race import circuit
from support.race_emulated import emulated_race
from support.race_screen import BareScreen


def test_every_bundled_circuit_has_a_set_unlike_the_others():
    sets = [read_scenery(load_track(path).scenery) for path in bundled_tracks()]
    assert all(a.horizon != b.horizon for a, b in combinations(sets, 2))


@pytest.mark.parametrize("name", scenery_names())
def test_the_horizon_is_the_artist_s_and_moves_as_the_car_turns(name):
    race, skylines = BareScreen(oval(scenery=name)), []
    race.put_player(30)
    race.clear_roadside()
    for heading in (0, 512):
        race.poke("heading", heading, size=2)
        skylines.append((race.draw()[race["nextSkyline"] :] != "G").sum(axis=0)[::4])
    assert (skylines[0][2:] == skylines[1][:-2]).all()
    drawn = np.array(read_scenery(name).horizon * 2)
    assert any(np.ptp(drawn[x : x + 80 : 2] - skylines[0]) == 0 for x in range(len(drawn) // 2))


def test_the_sky_and_the_ground_are_the_set_s_colours():
    with emulated_race(oval(scenery="coast")) as race:
        race.run(0.3)
        screen = race.screen()
    assert (screen[0] == "C").all() and (screen[92:128] == "Y").sum() > 100


def test_an_unknown_set_is_refused_with_the_nearest():
    with pytest.raises(HairpinError, match='no scenery called "forrest"') as refusal:
        scenery_for(replace(circuit("oval"), scenery="forrest"))
    assert '"forest"' in refusal.value.remedy


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('sky = "cyan"', 'sky = "puce"', "`sky` is 'puce'"),
        ("[trees]", "[tress]", "`tress` is not part"),
        ('outside = ["trees"]', "outside = []", "`outside` is not a list"),
        ("-#####-", "-####-", "row 1 of the horizon"),
        ('#\n"""', '-\n"""', "column 128 of the horizon"),
    ],
)
def test_a_mistake_in_a_set_is_refused_by_file_and_cause(tmp_path, old, new, complaint):
    ours = (ASM_FOLDER / "race/art/scenery/forest.toml").read_text(encoding="utf-8")
    path = tmp_path / "race/art/scenery/mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text(ours.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(HairpinError, match=complaint) as refusal:
        read_scenery("mine", tmp_path)
    assert str(path) in str(refusal.value)
