"""The championship: played round a stand-in race, saved, and kept by rebuilds."""

import pytest

from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.game.records import NO_TIME, BestLap, Season, Times, pack_times
from support.front_end import FIRST_MENU, playing, saved, table, two_circuit_disc, with_saved
from support.saves import keep_saved_games

AFTER_ONE = Season(1, 2, bytes([6, 9, 4, 3, 2, 1]).ljust(20, b"\0"), 5000, 0x1234)


def test_a_season_is_saved_after_each_round_and_goes_on_after_switching_off():
    game = two_circuit_disc()
    with playing(game) as player:
        assert "Round 1" in player.press("3")
        player.press("DOWN", "DOWN", "DOWN", "RIGHT", "UP", "UP", "UP")
        player.start()
        screen = player.finish(place=2, outcome="RETIRED")
        assert "You retired" in screen
        assert "Saved to the disc" in screen
        assert table(screen)[-2:] == [("VULTURE", ""), ("YOU", "Retired")]
        image = player.bbc.disc()

    with playing(game, image=image) as player:
        assert "After round 1 of 2" in player.press("3")
        screen = player.press("RETURN", "DOWN", "DOWN", "DOWN", "RIGHT")
        assert "Round 2" in screen
        assert "Class Amateur" in screen
        player.press("UP", "UP", "UP")
        player.start()
        assert "You finished 1st   9 pts" in player.finish(place=1)
        screen = player.press("RETURN")
        assert "The champion is FALCON" in screen
        assert table(screen)[:4] == [
            ("FALCON", "15 pts"),
            ("MERLIN", "10 pts"),
            ("YOU", "9 pts"),
            ("GOSHAWK", "7 pts"),
        ]
        assert FIRST_MENU in player.press("RETURN")
        assert saved(player.bbc.disc()).season == Season()
        assert "Round 1" in player.press("3")


def test_wiping_a_season_asks_first():
    game = two_circuit_disc()
    with playing(game, image=with_saved(game.image, season=AFTER_ONE)) as player:
        assert "Wipe this season" in player.press("3", "N")
        assert "After round 1" in player.press("RETURN")
        assert "Wipe this season" not in player.press("N", "N")
        assert saved(player.bbc.disc()).season == AFTER_ONE
        assert "Round 1" in player.press("N", "Y")
        assert saved(player.bbc.disc()).season == Season()


@pytest.mark.long
def test_a_rounds_qualifying_is_saved_with_its_grid_and_class():
    game = two_circuit_disc()
    with playing(game) as player:
        player.press("3", "DOWN", "DOWN", "DOWN", "LEFT", "UP")
        player.start()
        grid = table(player.finish(lap=11000))
        image = player.bbc.disc()
    with playing(game, image=image) as player:
        assert "Class  Expert" in player.press("3", "DOWN", "DOWN")
        player.start()
        assert table(player.finish()) == grid


@pytest.mark.long
def test_a_season_lasts_on_a_protected_disc_until_switching_off():
    with playing(two_circuit_disc(), write_protect=True) as player:
        player.press("3")
        player.start()
        assert "Not saved: disc is write-protected" in player.finish(place=1)
        player.press("RETURN", "RETURN")
        player.start()
        player.finish(place=1)
        assert table(player.press("RETURN"))[0] == ("YOU", "18 pts")


def disc_of(circuits, **more):
    """A circuit is a letter for its name and a digit for its shape."""
    laps = tuple(BestLap(name, int(shape)) for name, shape in circuits.split())
    return disc_image(Disc((DiscFile("TIMES", pack_times(Times(laps, **more))),)))


PLAYED = disc_of("A1 B2 C3", season=AFTER_ONE)


@pytest.mark.parametrize(
    ("circuits", "qualifying_time"),
    [
        ("A1 B2 C3", 5000),
        ("A9 B2", 5000),
        ("X1 Y2 C9 D4", 5000),
        ("A1 C3 B2", NO_TIME),
        ("A1 B9", NO_TIME),
    ],
)
def test_a_rebuild_keeps_the_season_through_edits_and_new_names(circuits, qualifying_time):
    image, notices = keep_saved_games(disc_of(circuits), PLAYED)
    assert saved(image).season == AFTER_ONE._replace(qualifying_time=qualifying_time)
    assert notices == []


@pytest.mark.parametrize("circuits", ["B2 A1 C3", "A1", "Z9"])
def test_a_season_that_no_longer_fits_is_set_aside_once_and_returns(circuits):
    image, (notice,) = keep_saved_games(disc_of(circuits), PLAYED)
    assert "the season after round 1 is set aside" in notice
    assert saved(image).season == Season()
    assert keep_saved_games(disc_of(circuits), image) == (image, [])
    assert keep_saved_games(disc_of("A1 B2 C3"), image) == (PLAYED, [])


def test_two_seasons_change_places_and_a_third_is_not_lost_silently():
    other = AFTER_ONE._replace(racing_class=0)
    both = with_saved(keep_saved_games(disc_of("Y8 Z9"), PLAYED)[0], season=other)
    image, _ = keep_saved_games(disc_of("A1 B2 C3"), both)
    assert (saved(image).season, saved(image).old_season[0]) == (AFTER_ONE, other)
    _, (_, notice) = keep_saved_games(disc_of("P5 Q6"), both)
    assert "no room for the season after round 1, set aside earlier" in notice
