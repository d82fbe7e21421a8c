"""Time trials from the menus, round a stand-in: the right program, ghosts and long circuits."""

import random
from dataclasses import replace

import pytest

from hairpin.beeb.disc import DiscFile, parse_image
from hairpin.game.ghost_file import GHOST_SPAN, pack_ghosts, read_ghosts
from support.front_end import (
    circuit,
    playing,
    saved,
    saved_ghosts,
    saved_laps,
    stand_in_disc,
    trial_disc,
    two_circuit_disc,
    with_files,
    with_laps,
)
from support.saves import keep_saved_games

GHOST = random.Random(1).randbytes(512)


def kept_of(stem):
    return GHOST[: 2 * -(-circuit(stem).length // GHOST_SPAN)]


def given_ghost(player, stem):
    return bytes(player.read("ghostData", len(kept_of(stem))))


def test_a_trial_has_its_own_program_and_settings_and_saves_a_ghost_with_its_record():
    with playing(trial_disc()) as player:
        screen = player.press("2", "RETURN")
        assert "Ghost      On" in screen
        assert "Qualify" not in screen
        player.start()
        assert player.loaded() == "TRIAL"
        assert player.read("sessionScenery", 2) == [0, 255]
        assert not any(player.read("ghostData", 512))
        assert "Saved to the disc\n" in player.finish(lap=9000, ghost=GHOST)
        assert saved_ghosts(player.bbc.disc()) == {"Silverstone": kept_of("silverstone")}

        player.press("ESCAPE", "DOWN", "RETURN", "DOWN", "RIGHT", "DOWN", "RIGHT", "UP", "UP")
        player.start()
        assert player.read("sessionScenery", 2) == [255, 0]
        assert not any(player.read("ghostData", 512))
        player.finish()

        player.press("ESCAPE", "UP", "RETURN")
        player.start()
        assert given_ghost(player, "silverstone") == kept_of("silverstone")
        player.finish()
        player.press("ESCAPE", "ESCAPE", "1", "RETURN")
        player.start()
        assert player.loaded() == "RACE"
        assert player.read("sessionScenery") == [255]


@pytest.mark.long
def test_a_ghost_that_cannot_be_saved_says_so_and_lasts_from_trial_to_trial():
    game = trial_disc()
    with playing(game, image=with_files(game.image, without="GHOSTS")) as player:
        player.press("2", "RETURN")
        player.start()
        assert "Saved to the disc without its ghost" in player.finish(lap=9000, ghost=GHOST)
        player.start()
        assert given_ghost(player, "silverstone") == kept_of("silverstone")


def with_ghosts(image, *ghosts):
    (disc,) = parse_image(image)
    slots = [slot._replace(data=data) for slot, data in zip(read_ghosts(disc), ghosts, strict=True)]
    return image.replace(disc.file("GHOSTS").data, pack_ghosts(slots))


@pytest.fixture(scope="module")
def played():
    ghosts = kept_of("silverstone"), kept_of("kestrel-ridge")
    return with_ghosts(with_laps(trial_disc().image, [9000, 8000]), *ghosts)


@pytest.fixture(scope="module")
def one_circuit():
    return stand_in_disc([circuit("kestrel-ridge")], ("RACE", "TRIAL"))


def test_ghosts_follow_their_laps_through_rebuilds(played, one_circuit):
    assert keep_saved_games(trial_disc().image, played) == (played, [])
    image, (notice,) = keep_saved_games(one_circuit.image, played)
    assert "Silverstone is set aside" in notice
    assert keep_saved_games(trial_disc().image, image) == (played, [])


def test_a_ghost_is_not_dropped_silently(played):
    image, _ = keep_saved_games(two_circuit_disc().image, played)
    assert keep_saved_games(trial_disc().image, image) == (played, [])
    damaged = with_files(played, DiscFile("GHOSTS", b"junk"), without="GHOSTS")
    image, notices = keep_saved_games(trial_disc().image, damaged)
    assert notices == ["its GHOSTS was damaged, and only what is sound is carried over"]
    assert saved_laps(image) == saved_laps(played)


@pytest.mark.long
def test_saving_a_ghost_leaves_those_set_aside_alone(played, one_circuit):
    with playing(one_circuit, image=keep_saved_games(one_circuit.image, played)[0]) as player:
        player.press("2", "RETURN")
        player.start()
        player.finish(lap=7000, ghost=b"\1" * 512)
        ghosts = saved_ghosts(player.bbc.disc())
    assert (ghosts["Silverstone"], set(ghosts["Kestrel Ridge"])) == (kept_of("silverstone"), {1})


@pytest.fixture
def long_silverstone():
    """The menus need no more of a long circuit than to be told that it is one."""
    return replace(circuit("silverstone"), is_trial_only=True)


def test_a_long_circuit_comes_last_and_is_for_time_trials_only(long_silverstone):
    game = stand_in_disc([long_silverstone, circuit("kestrel-ridge")], ("RACE", "LONG"))
    with playing(game) as player:
        assert "Time trial only" not in player.press("1")
        screen = player.press("DOWN")
        assert "Time trial only. To race it, cut it" in screen
        assert "to 9.4 km and 80 sections" in screen
        screen = player.press("RETURN")
        assert "Start trial" in screen
        assert "Ghost" not in screen

        player.start()
        assert player.loaded() == "LONG"
        assert player.read("sessionRecord", 3) == [255, 255, 0]
        assert "Best lap 20:34.60" in player.finish(lap=123_451)
        assert str(saved(player.bbc.disc()).circuits[1]) == "20:34.60 at Silverstone"
        player.start()
        assert bytes(player.read("sessionRecord", 3)) == (123_460).to_bytes(3, "little")


@pytest.mark.long
def test_a_long_circuits_laps_are_exact_to_nine_minutes_and_kept_to_28(long_silverstone):
    with playing(stand_in_disc([long_silverstone], ("LONG",))) as player:
        assert "Time trial only" in player.press("3")
        player.press("RETURN")
        laps = {169_341: "-:--.--", 169_340: "28:13.40", 54_001: "9:00.10", 53_999: "8:59.99"}
        for lap, record in laps.items():
            player.start()
            assert f"Best lap {record}" in player.finish(lap=lap)


@pytest.mark.long
def test_a_long_circuit_is_not_in_the_season(long_silverstone):
    game = stand_in_disc([long_silverstone, circuit("kestrel-ridge")], ("RACE", "LONG"))
    with playing(game) as player:
        assert "Kestrel Ridge" in player.press("3")
        player.start()
        player.finish(place=1)
        assert "You are the champion" in player.press("RETURN")
