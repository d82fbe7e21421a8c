"""What the menus say while they save, and what they refuse to write over."""

import re

import pytest

from hairpin.beeb.disc import DiscFile, parse_image
from hairpin.beeb.emulator.machine import SECOND
from hairpin.game import records
from hairpin.game.records import Season
from support.front_end import (
    playing,
    saved,
    saved_ghosts,
    saved_laps,
    table,
    trial_disc,
    with_files,
    with_laps,
    with_saved,
)

GHOST = b"\1" * 512
SEASON = Season(1, 2, bytes([6, 9, 4, 3, 2, 1]).ljust(20, b"\0"))


def contents(image, name):
    return parse_image(image)[0].file(name).data


def edited(name, edit):
    """A disc that has been played, with one of its files then changed."""
    image = with_saved(with_laps(trial_disc().image, [9500, 7000]), season=SEASON)
    return with_files(image, DiscFile(name, edit(contents(image, name))), without=name)


def with_byte(at, value):
    return lambda data: data[:at] + bytes([value]) + data[at + 1 :]


def set_a_record(player, **until):
    player.press("2", "RETURN")
    player.start()
    return player.finish(lap=9000, ghost=GHOST, **until)


def test_it_says_saved_only_after_the_last_write_and_keeps_what_is_typed_meanwhile():
    with playing(trial_disc()) as player:
        bbc = player.bbc
        screen = set_a_record(player, until="WriteTimes")
        assert "Saving" in screen and "Type your initials" in screen
        bbc.press("A", hold=SECOND // 25)
        bbc.run_to(player.symbols["CopyGhost"])
        assert "Saving" in bbc.screen_text() and saved_ghosts(bbc.disc()) == {}
        bbc.press("B", hold=SECOND // 25)

        assert "Saved to the disc" in player.wait()
        assert set(saved_ghosts(bbc.disc())["Silverstone"]) == {1}
        bbc.run_to_text("initials AB-")
        assert "Lap saved. RETURN saves the initials" in bbc.screen_text()
        assert "Saved to the disc" in player.press("RETURN")
        assert saved(bbc.disc()).circuits[0].initials == "AB"


@pytest.mark.parametrize("model", ["b", pytest.param("master", marks=pytest.mark.long)])
def test_initials_typed_while_it_saves_are_kept_though_the_throttle_was_still_held(model):
    with playing(trial_disc(), model) as player:
        bbc = player.bbc
        player.press("2", "RETURN")
        player.start()
        bbc.key_down("S")
        player.finish(lap=9000, ghost=GHOST, until="WriteTimes")
        bbc.run(SECOND // 2)
        bbc.key_up("S")
        bbc.press("A", hold=SECOND // 25)
        assert "Saving" in bbc.screen_text()
        player.wait()
        player.press("RETURN")
        assert saved(bbc.disc()).circuits[0].initials == "A"


@pytest.mark.long
def test_a_key_held_from_the_race_does_nothing_in_the_paddock_until_it_is_pressed_again():
    with playing(trial_disc()) as player:
        bbc = player.bbc
        player.press("2", "RETURN")
        player.start()
        bbc.key_down("SPACE")
        player.finish()
        bbc.run(SECOND)
        assert "Start trial" in bbc.screen_text()
        bbc.key_up("SPACE")

        player.press(*["DOWN"] * 6)
        bbc.press("RIGHT", hold=SECOND)
        assert int(re.search(r"Front wing +(\d+)", player.wait())[1]) > 25


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(with_byte(3, 0), id="a wrong byte"),
        *(
            pytest.param(damage, id=name, marks=pytest.mark.long)
            for name, damage in {
                "a later format": with_byte(records.FORMAT_AT, ord("3")),
                "cut short": lambda data: data[:-1],
                "cut to format 1's length": lambda data: data[: records.FORMAT_1_SIZE],
                "too long": lambda data: data * 12,
            }.items()
        ),
    ],
)
def test_a_damaged_times_is_left_as_it_is(damage):
    image = edited("TIMES", damage)
    with playing(trial_disc(), image=image) as player:
        assert "Not saved: TIMES is damaged" in set_a_record(player)
        assert "Not saved" in player.press("A")
        assert "Best lap 1:30.00 A" in player.press("RETURN")
        assert player.bbc.disc() == image


@pytest.mark.long
def test_a_missing_times_is_made():
    with playing(trial_disc(), image=with_files(trial_disc().image, without="TIMES")) as player:
        assert "Saved to the disc" in set_a_record(player)
        assert saved_laps(player.bbc.disc()) == {"Silverstone": 9000}


@pytest.mark.long
@pytest.mark.parametrize("at", [0, 1], ids=["rounds", "class"])
def test_a_season_that_makes_no_sense_is_neither_played_nor_written_over(at):
    image = edited("TIMES", with_byte(records.SEASON_AT + at, 3))
    with playing(trial_disc(), image=image) as player:
        assert "Round 1" in player.press("3")
        player.start()
        assert "Season not saved: TIMES is damaged" in player.finish(place=1, lap=9000)
        assert saved_laps(player.bbc.disc()) == {"Silverstone": 9000, "Kestrel Ridge": 7000}
        assert saved(player.bbc.disc()).season == saved(image).season


@pytest.mark.long
@pytest.mark.parametrize(
    "damage",
    [with_byte(15, ord("2")), with_byte(16, 0), lambda data: data[:100]],
    ids=["a later format", "another circuit's", "cut short"],
)
def test_a_damaged_ghosts_is_left_as_it_is(damage):
    image = edited("GHOSTS", damage)
    with playing(trial_disc(), image=image) as player:
        assert "Saved to the disc without its ghost" in set_a_record(player)
        assert "Saved to the disc without its ghost" in player.press("A", "RETURN")
        assert contents(player.bbc.disc(), "GHOSTS") == contents(image, "GHOSTS")


def test_drivers_level_on_points_stand_as_they_last_finished_even_after_switching_off():
    with playing(trial_disc()) as player:
        player.press("3")
        player.start()
        player.write("sessionOrder", bytes((7 * place + 1) % 20 for place in range(20)))
        finished = [name for name, _ in table(player.finish())]
        assert [name for name, _ in table(player.press("RETURN"))] == finished
        image = player.bbc.disc()
    assert records.pack_times(saved(image)) == contents(image, "TIMES")
    with playing(trial_disc(), image=image) as player:
        assert [name for name, _ in table(player.press("3"))] == finished
