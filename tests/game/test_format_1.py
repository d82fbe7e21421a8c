"""Best laps that Hairpin 0.1.0 saved. Its game wrote the TIMES here, on these two tracks."""

import pytest

from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.game.records import Season
from support.compiling import compile_file
from support.front_end import DATA, playing, saved, saved_laps, stand_in_disc, with_files
from support.saves import keep_saved_games

OLD = DATA / "format-1"
TIMES = DiscFile("TIMES", (OLD / "TIMES").read_bytes())
LAPS = {"Laguna Seca": 8456, "Switchback Moor": 10234, "Old 0": 7123}


@pytest.fixture(scope="module")
def game():
    stems = ("laguna-seca", "switchback-moor")
    return stand_in_disc([compile_file(OLD / f"{stem}.toml") for stem in stems])


def test_they_still_count_after_a_rebuild(game):
    image, notices = keep_saved_games(game.image, disc_image(Disc((TIMES,))))
    assert notices == []
    assert [lap.hundredths for lap in saved(image).circuits] == [8456, 10234]
    assert saved_laps(image) == LAPS
    assert saved(image).season == Season()


@pytest.mark.long
def test_the_game_reads_such_a_file_and_saves_it_in_the_new_format(game):
    with playing(game, image=with_files(game.image, TIMES, without="TIMES")) as player:
        assert "Best lap 1:24.56" in player.press("2", "RETURN")
        player.start()
        assert "Saved to the disc" in player.finish(lap=8000)
        assert saved_laps(player.bbc.disc()) == LAPS | {"Laguna Seca": 8000}
        assert saved(player.bbc.disc()).season == Season()
