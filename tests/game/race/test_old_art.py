"""Art files copied from an earlier Hairpin still build, and edits to them still show."""

import shutil

import numpy as np
import pytest

from hairpin.build.settings import BuildSettings
from hairpin.game.disc import DiscOptions, build_game_disc
from hairpin.game.graphics.scenery import read_scenery
from hairpin.game.graphics.shapes import shape_records
from support.front_end import DATA
from support.laps import oval
from support.race import circuit
from support.race_screen import BareScreen, changes, read_text

OLD = DATA / "format-1" / "art"


def project(folder, name=None, old="", new=""):
    """An `asm/` folder with one old file, edited, or else with all four."""
    art = folder / "race" / "art"
    if name is None:
        shutil.copytree(OLD, art)
    else:
        art.mkdir(parents=True)
        text = (OLD / name).read_text(encoding="utf-8")
        assert old in text
        (art / name).write_text(text.replace(old, new), encoding="utf-8")
    return folder


def grid(overrides):
    race = BareScreen(mode="RACE", overrides=overrides)
    race.put_rival(1, race.place() + 2)
    return np.vstack([race.draw(8)[::-1], race.dashboard()])


def test_all_four_together_build_the_race_and_the_trial(tmp_path):
    notices = []
    overrides = project(tmp_path / "asm")
    settings = BuildSettings(tmp_path / "build", overrides=overrides, notify=notices.append)
    game = build_game_disc([circuit("oval")], DiscOptions(), settings)
    assert [name for program in game.others for name in program.files] == ["TRIAL"]
    assert any("leaves out balloon, cloud" in notice for notice in notices)
    screen = grid(settings.overrides)
    assert read_text(screen[97:103, 40:64] != ".") == "GEAR 1"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("shapes.toml", '"trim -5 5 7 8"', '"body -7 7 6 8"'),
        pytest.param("pictures.toml", "RRRR", "WWWW", marks=pytest.mark.long),
        ("dashboard.toml", "MPH", "KPH"),
        ("font.txt", "#.#", "###"),
    ],
)
def test_an_edit_to_one_takes_effect(tmp_path, name, old, new):
    plain, edited = project(tmp_path / "a", name), project(tmp_path / "b", name, old, new)
    assert changes(grid(plain), grid(edited))[0].size


def test_pictures_on_the_skyline_become_the_horizon_of_every_set(tmp_path):
    overrides = project(tmp_path, "pictures.toml")
    horizon = read_scenery("city", overrides).horizon
    assert horizon == read_scenery("coast", overrides).horizon
    tower = round(232 % 90 / 90 * len(horizon))
    assert (horizon[tower], horizon[0]) == (1 + 7, 1)


def test_an_outlined_rectangle_is_black_between_its_sides():
    def records(*rectangles):
        return shape_records("it", {"square": [0.2, 0.2], "rectangles": rectangles}, beside=False)

    assert records("red -4 4 0 2 outlined") == records("red -4 4 0 2 flush", "black -3 3 0 2 inset")


def test_the_first_scenery_file_opens_whole():
    """Format 1 of a set of scenery, with the shapes of the same release."""
    overrides = DATA / "first-scenery"
    scenery = read_scenery("old-city", overrides)
    assert scenery.horizon == read_scenery("city").horizon
    assert scenery.choices["straight"] == ("buildings", "posts", "hoardings", "buildings")
    race = BareScreen(oval(scenery="city"), mode="RACE", overrides=overrides)
    assert (race.draw() == BareScreen(oval(scenery="city"), mode="RACE").draw()).mean() > 0.95
    first = scenery.first_records[-1]
    assert [record.rows for record in scenery.records[first + 1 :]] == [0x80, 0x32, 0x54, 0x76]
