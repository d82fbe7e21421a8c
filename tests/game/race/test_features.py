"""Builds that leave features out, and practice that starts away from the grid."""

import json

import pytest

from hairpin.beeb.emulator.machine import SECOND
from hairpin.build.assemble import OverrunError
from hairpin.build.settings import BuildSettings
from hairpin.errors import HairpinError
from hairpin.game.features import FEATURES, switches
from hairpin.game.practice import start_practice
from hairpin.game.race import build_race
from hairpin.game.target import GameTarget
from hairpin.locations import ASM_FOLDER
from hairpin.track.units import SEGMENT_METRES
from support.command import hairpin
from support.emulators import booted
from support.laps import OVAL
from support.race import Session, circuit, long, metres, race_program
from support.race_bare import BareRace
from support.race_checks import check_positions, check_screen
from support.race_emulated import EmulatedRace, emulated_race, game_disc


def free_bytes(program, without=()):
    regions = race_program("fast", without, program).regions
    return next(region.free for region in regions if region.name == "race code and tables")


@pytest.mark.parametrize("program", ["RACE", "TRIAL", "LONG"])
def test_a_mod_of_60_bytes_fits(program):
    assert free_bytes(program) >= 60


def modded(folder, extra_bytes, **options):
    extras = folder / "asm/race/extras.asm"
    extras.parent.mkdir(parents=True, exist_ok=True)
    ours = (ASM_FOLDER / "race/extras.asm").read_text(encoding="utf-8")
    extras.write_text(f"{ours}\nSKIP {extra_bytes}\n", encoding="utf-8")
    settings = BuildSettings(folder / "build", "builtin", overrides=folder / "asm", **options)
    return build_race("fast", settings)


@pytest.mark.long
def test_an_overrun_says_what_each_feature_would_free(tmp_path):
    with pytest.raises(OverrunError, match="overruns by 5 bytes") as caught:
        modded(tmp_path, free_bytes("RACE") + 5)
    saved = free_bytes("RACE", ("map",)) - free_bytes("RACE")
    assert "--without" in caught.value.remedy and f"map {saved}" in caught.value.remedy


@pytest.mark.long
def test_a_project_s_pictures_are_never_thinned_in_silence(tmp_path):
    pictures, notices = tmp_path / "asm/race/art/pictures.toml", []
    pictures.parent.mkdir(parents=True)
    pictures.write_bytes((ASM_FOLDER / "race/art/pictures.toml").read_bytes())
    race = modded(tmp_path, free_bytes("RACE") + 5, notify=notices.append)
    assert race.symbols["LIVERIES"] == 2
    assert any("does not fit in RACE, so there are two liveries" in each for each in notices)


@pytest.mark.parametrize(
    "without", [tuple(FEATURES), *long(*((name,) for name in FEATURES))], ids="+".join
)
def test_a_build_without_features_is_smaller_and_still_races(without):
    program = "TRIAL" if without == ("ghost",) else "RACE"
    large = set(without) - {"joystick"}  # Its code is copied over the keys', so it takes little
    assert free_bytes(program, without) > free_bytes(program) + 80 * len(large)
    with emulated_race("oval", Session("DEMO"), without=without) as race:
        race.set_countdown(1)
        race.run(4)
        assert race["mph"] > 30 and race.word("frameCount") > 4 * 15  # The grid is the slowest
        assert bool(race["lastCar"]) == ("rivals" not in without)
        check_screen(race)


def test_the_mirrors_go_with_the_rivals():
    assert [name for name, is_in in switches(["rivals"]).items() if not is_in] == [
        "rivals",
        "mirrors",
    ]


def test_an_unknown_feature_is_refused_with_the_list():
    with pytest.raises(HairpinError, match="no feature is called 'maps'") as caught:
        switches(["maps"])
    assert "mirrors, map, sound" in caught.value.remedy


@pytest.mark.parametrize("segment", [0, 1, 70, -1])
def test_practice_can_start_on_the_racing_line_in_any_segment(segment):
    segment %= circuit("oval").length
    race = BareRace(practice_at=segment)
    check_positions(race)
    assert race.place() == pytest.approx(segment + 0.5, abs=0.1)
    assert metres(race.camera - race.road.point(race.place(), race["carRacingLine"])) < 0.5
    assert abs(race["carRacingLine"] - race.track.racing_line[segment]) < 50
    race.run(2, throttle=255)
    assert race.peek("sessionBestLap", size=2) == 0xFFFF
    assert not race["onGrass"] and race["mph"] > 20


def test_qualifying_starts_from_the_grid_wherever_practice_does():
    race = BareRace(mode="QUALIFYING", practice_at=70)
    assert race.segment() == race.track.length - 21


def test_a_tool_can_start_a_demo_disc_far_round_a_long_lap():
    with booted(game_disc("runway")) as bbc:
        race = EmulatedRace(bbc, "runway")
        start_practice(bbc, race.symbols, 1300)
        race.run(0.2)
        state = race.state()
        assert (state.segment(), state["lastCar"]) == (1300, 0)
        assert metres(state.camera - race.road.point(1300.5, state["carRacingLine"])) < 0.5


def test_the_command_builds_a_disc_that_boots_into_practice_without_features(tmp_path):
    (tmp_path / "oval.toml").write_text(OVAL, encoding="utf-8")
    (tmp_path / "hairpin.toml").write_text(
        'tracks = ["oval.toml"]\n[options]\nwithout = "map, sound"\n', encoding="utf-8"
    )
    (tmp_path / "asm/race").mkdir(parents=True)
    (tmp_path / "asm/race/extra.asm").write_text("", encoding="utf-8")
    assert (
        "nearest is asm/race/extras.asm" in hairpin(tmp_path, "build", "--practice-at=230").stderr
    )
    symbols = json.loads((tmp_path / "build/symbols.json").read_text(encoding="utf-8"))
    assert not symbols["HAS_MAP"] and not symbols["HAS_SOUND"] and symbols["HAS_RIVALS"]
    with booted(tmp_path / "ssd/hairpin.ssd") as bbc:
        bbc.run_to(symbols["StartRace"])
        bbc.run(2 * SECOND)
        assert bbc.byte(symbols["sessionMode"]) == symbols["MODE_PRACTICE"]
        assert bbc.byte(symbols["objectSegmentLo"]) == round(230 / SEGMENT_METRES)
        assert bbc.word(symbols["frameCount"]) > 10


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"practice_at": "0", "demo": True}, "both a demo and practice"),
        ({"without": ["map", "wings"]}, "no feature is called 'wings'"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, message):
    with pytest.raises(HairpinError, match=message):
        GameTarget(**options)
