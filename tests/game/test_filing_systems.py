"""Other people's filing systems and an Econet, whose memory a race borrows."""

import pytest

from hairpin.beeb.disc import parse_image
from hairpin.beeb.emulator.machine import SECOND
from support.fittings import SETUPS, fitted, network_interrupts
from support.front_end import (
    FIRST_MENU,
    Player,
    check_every_program,
    real_disc,
    saved_ghosts,
    saved_laps,
    trial_disc,
    two_circuit_disc,
)

SAVED = ("TIMES", "GHOSTS")


def other_files(image):
    return {file.name: file for file in parse_image(image)[0].files if file.name not in SAVED}


@pytest.mark.long
@pytest.mark.parametrize("name", SETUPS)
def test_it_saves_and_races_again_after_the_worst_race(name):
    game = trial_disc()
    with fitted(game.image, SETUPS[name]) as bbc:
        player = Player(bbc, game)
        assert FIRST_MENU in player.wait()
        player.press("2", "RETURN")
        for lap in (9000, 8000):
            player.start()
            assert "Saved to the disc" in player.finish(lap=lap, ghost=bytes([lap >> 8]) * 512)
            assert saved_laps(bbc.disc()) == {"Silverstone": lap}
            assert set(saved_ghosts(bbc.disc())["Silverstone"]) == {lap >> 8}
        assert other_files(bbc.disc()) == other_files(game.image)


@pytest.mark.long
@pytest.mark.parametrize("name", SETUPS)
def test_it_runs_each_real_program_in_turn(name):
    game = real_disc()
    with fitted(game.image, SETUPS[name]) as bbc:
        check_every_program(Player(bbc, game), game)


def test_the_econet_interrupts_until_the_game_starts_and_not_after():
    game = two_circuit_disc()
    with fitted(game.image, SETUPS["econet"]) as bbc:
        player = Player(bbc, game)
        player.wait()
        heard = network_interrupts(bbc)
        assert heard > 0
        player.start("5")
        player.finish()
        bbc.run(SECOND // 4)
        assert network_interrupts(bbc) == heard
