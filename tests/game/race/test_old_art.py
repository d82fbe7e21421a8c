"""Art files that a user copied from Hairpin 0.1.0 still build, and edits to them still show."""

import shutil

import numpy as np
import pytest

from hairpin.build.settings import BuildSettings
from hairpin.game.disc import DiscOptions, build_game_disc
from support.front_end import DATA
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
    settings = BuildSettings(tmp_path / "build", overrides=project(tmp_path / "asm"))
    game = build_game_disc([circuit("oval")], DiscOptions(), settings)
    assert [name for program in game.others for name in program.files] == ["TRIAL"]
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
