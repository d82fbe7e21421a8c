"""What the dashboard says in each kind of session."""

import shutil

import numpy as np
import pytest

from support.front_end import DATA
from support.race import long
from support.race_screen import BareScreen, read_news, read_text


def writing(race):
    """The left-hand panel's three rows, and the lap."""
    for _ in range(16):
        race.call("UpdateDashboard")
    ink = np.isin(race.dashboard(), ["W", "G"])
    panel = [read_text(ink[y : y + 6, :32]).strip() for y in (25, 33, 41)]
    return [*panel, read_text(ink[41:47, 60:96]).strip()]


@pytest.mark.parametrize(
    ("program", "mode", "expected"),
    [
        ("RACE", "RACE", ["POS 20", "^VULTURE", "_", "LAP  1/ 3"]),
        ("RACE", "QUALIFYING", ["", "QUALIFY", "", "LAP  1/ 3"]),
        ("RACE", "PRACTICE", ["", "SOLO", "", "LAP  1"]),
        ("TRIAL", "PRACTICE", ["", "GHOST", "", "LAP  1"]),
    ],
)
def test_it_shows_only_what_the_session_has(program, mode, expected):
    assert writing(BareScreen(program=program, mode=mode)) == expected


@pytest.mark.parametrize(("gap", "shown"), [(1234, "+12.3"), (-56, "-00.5")])
def test_a_trial_gives_the_gap_to_the_ghost(gap, shown):
    race = BareScreen(program="TRIAL")
    race["lapsBegun"] = 1
    race.poke("ghostGap", gap & 0xFFFF, size=2)
    assert writing(race)[1:3] == ["GHOST", shown]


@pytest.mark.parametrize("folder", ["format-1/art", *long("three-grips")])
def test_an_earlier_releases_dashboard_still_shows_revs_steering_and_question(tmp_path, folder):
    (art := tmp_path / "race" / "art").mkdir(parents=True)
    shutil.copy(DATA / folder / "dashboard.toml", art)
    race = BareScreen(mode="RACE", overrides=tmp_path)

    def shown(revs, steering):
        race["revs"], race["steering"] = revs, steering & 0xFF
        for _ in range(16):
            race.call("UpdateDashboard")
        return race.dashboard()

    rest = shown(0, 0)
    assert {*shown(255, 0)[shown(255, 0) != rest]} == {"G", "R"}
    left, right = (np.nonzero(shown(0, lock) != rest)[1] for lock in (-127, 127))
    assert left.min() < 66 and left.max() < 84 and right.min() > 75 and right.max() > 93
    assert (shown(0, 0) == rest).all()

    race["paused"] = race.symbols["ASKING"]
    view = race.draw(2)
    asked = "RETIRE Y OR N" if folder == "three-grips" else "RETIRE? Y/N"
    assert read_news(view, race.symbols) == asked
    assert set(view[race.symbols["NEWS_LINE"], 52:108]) == {".", "W"}  # None of it on the border
