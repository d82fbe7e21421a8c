"""The menus, worked from the keyboard, round a stand-in race."""

import pytest

from hairpin.beeb.disc import DiscFile, parse_image
from hairpin.beeb.emulator.machine import SECOND
from hairpin.game import menu_map
from hairpin.game.drivers import CLASSES, NAMES
from hairpin.game.menu import describe_circuit
from support.front_end import (
    FIRST_MENU,
    circuit,
    playing,
    saved,
    saved_laps,
    stand_in_disc,
    table,
    two_circuit_disc,
    with_files,
    with_laps,
)


def hundredths(time):
    minutes, seconds = time.split(":")
    return 6000 * int(minutes) + round(100 * float(seconds))


def lit_sixels(player):
    cells = player.read("mapBuffer", menu_map.COLUMNS * menu_map.ROWS)
    return {
        (at % menu_map.COLUMNS * 2 + index % 2, at // menu_map.COLUMNS * 3 + index // 2)
        for at, cell in enumerate(cells)
        for index, bit in enumerate((1, 2, 4, 8, 16, 64))
        if cell & bit
    }


def test_the_list_shows_each_circuits_map_length_and_best_lap():
    game = two_circuit_disc()
    with playing(game, image=with_laps(game.image, [61234, 5907])) as player:
        assert "Length 5.88 km   Best lap 10:12.34" in player.press("RETURN")
        outline = set(menu_map.outline(circuit("silverstone")))
        car_and_start_line = lit_sixels(player) - outline
        assert outline <= lit_sixels(player)
        assert 0 < len(car_and_start_line) <= 12
        player.bbc.run(SECOND)
        player.wait()
        assert lit_sixels(player) - outline != car_and_start_line

        assert "Best lap 0:59.07" in player.press("DOWN")
        assert set(menu_map.outline(circuit("kestrel-ridge"))) <= lit_sixels(player)
        assert FIRST_MENU in player.press("ESCAPE")


@pytest.mark.long
def test_the_list_shortens_a_name_that_the_heading_gives_in_full():
    game = stand_in_disc([circuit("kestrel-ridge"), circuit("switchback-moor")])
    with playing(game) as player:
        assert "Switchback" in map(str.strip, player.press("RETURN").splitlines())
        assert "Switchback Moor" in player.press("DOWN")


@pytest.mark.long
def test_settings_reach_the_race_and_outlive_it():
    with playing(two_circuit_disc()) as player:
        player.press("2", "RETURN", "DOWN", "DOWN")
        player.press("LEFT", "DOWN", "LEFT", "LEFT", "LEFT", "DOWN", "RIGHT", "DOWN", "RETURN")
        player.press("DOWN", "RIGHT", "DOWN", "RIGHT", "DOWN", "LEFT", "DOWN", "DOWN")
        player.press("RIGHT", "DOWN")
        player.start()
        wanted = {"Mode": 2, "Laps": 99, "AutoGears": 0, "Joystick": 255, "Mute": 0}
        wanted |= {"Assist": 255, "FrontWing": 21, "RearWing": 19, "Scenery": 0}
        assert {name: player.read(f"session{name}")[0] for name in wanted} == wanted
        assert tuple(player.read("sessionPace", 20)) == CLASSES[-1].paces

        player.write("sessionMute", b"\xff")
        player.finish()
        screen = player.press("RETURN")
        for line in (
            "Class  Expert",
            "Laps       99",
            "Use  Joystick",
            "Assist     On",
            "Sound     Off",
            "View   Smooth",
        ):
            assert line in screen

        player.press("ESCAPE", "ESCAPE")
        player.start("5")
        assert player.read("sessionScenery") == [255]  # A demo shows everything


def test_qualifying_sets_the_grid():
    ideal = describe_circuit(circuit("silverstone")).ideal_lap
    paces = dict(zip(NAMES, CLASSES[0].paces, strict=True))
    lap = ideal * 256 // paces["HOBBY"]
    with playing(two_circuit_disc()) as player:
        assert "Grid 20th" in player.press("RETURN", "RETURN", "DOWN", "DOWN")
        player.start()
        assert player.read("sessionMode") == [player.symbols["MODE_QUALIFYING"]]
        grid = table(player.finish(lap=lap))
        times = [hundredths(time) for _, time in grid]
        assert times == sorted(times)
        losses = {name: hundredths(time) - ideal * 256 // paces[name] for name, time in grid}
        del losses["YOU"]
        assert all(0 <= loss <= ideal / 64 for loss in losses.values())
        assert len(set(losses.values())) > 5
        assert 5 < times.index(lap) < 11

        player.press("RETURN", "DOWN", "DOWN")
        player.start()
        assert table(player.finish(lap=lap + 900)) == grid  # A slower try costs nothing
        player.press("RETURN")
        player.start()
        assert [NAMES[car] for car in player.read("sessionOrder", 20)] == [n for n, _ in grid]
        assert player.read("sessionRecord", 2) == list(lap.to_bytes(2, "little"))


def test_the_paddock_keeps_a_pole_while_the_player_is_away():
    with playing(two_circuit_disc()) as player:
        screen = player.press("RETURN", "RETURN")
        assert "Qualify first" in screen
        assert "Pole YOU" not in screen
        player.press("DOWN", "DOWN")
        player.start()
        assert "You start 1st" in player.finish(lap=5000)
        on_pole = ("Grid 1st", "Time 0:50.00", "Pole YOU", "You have qualified")
        assert "Grid 1st" in player.press("RETURN")

        assert "Grid 20th" in player.press("ESCAPE", "DOWN", "RETURN")
        assert "Grid 20th" in player.press("ESCAPE", "ESCAPE", "3")
        screen = player.press("ESCAPE", "1", "RETURN")
        assert [words for words in on_pole if words not in screen] == []
        assert "Qualify first" not in screen


def test_results_give_times_gaps_and_the_fastest_lap():
    winner = 75_322
    times = [winner + gap for gap in (0, -2, 7, 543, 1543, 6000, 59_999)]
    with playing(two_circuit_disc()) as player:
        player.press("RETURN", "RETURN")
        player.start()
        screen = player.finish(place=5, times=times, laps_down=[1, 2, 12, *[255] * 10])
        assert [value for _, value in table(screen)[:11]] == [
            *("12:33.22", "+0.00", "+0.07", "+5.43", "+15.43", "+1:00.00", "+9:59.99"),
            *("+1 lap", "+2 laps", "+12 laps", "Retired"),
        ]
        assert "Your time    12:48.65" in screen
        assert "Fastest lap   1:27.65   GOSHAWK" in screen

        player.press("RETURN")
        player.start()
        assert table(player.finish(place=1, times=[6_484_599]))[0] == ("YOU", "18:00:45")


@pytest.mark.long
@pytest.mark.parametrize("keys", [(), ("RETURN",)], ids=["title", "circuits"])
def test_left_alone_the_menu_starts_a_demo(keys):
    with playing(two_circuit_disc()) as player:
        player.press(*keys)
        start = player.bbc.cycles
        player.bbc.run_to(player.symbols["RunSession"])
        assert 15 < (player.bbc.cycles - start) / SECOND < 30
        assert player.read("sessionMode") == [player.symbols["MODE_DEMO"]]
        assert player.read("sessionOrder", 20) == [*range(1, 20), 0]
        assert FIRST_MENU in player.finish(outcome="INTERRUPTED")


def practise(player, lap):
    player.press("2", "RETURN")
    player.start()
    return player.finish(lap=lap)


def test_a_record_is_saved_at_once_and_again_with_its_initials():
    with playing(two_circuit_disc()) as player:
        assert "Type your initials ---" in practise(player, 9000)
        assert saved_laps(player.bbc.disc()) == {"Silverstone": 9000}
        player.bbc.press("CAPSLOCK")
        assert "initials AB-" in player.press("A", "1", "B", "X", "Y", "DELETE")
        assert "Best lap 1:30.00 ABC" in player.press("C", "RETURN")
        assert saved(player.bbc.disc()).circuits[0].initials == "ABC"

        player.press("ESCAPE", "DOWN", "RETURN")
        player.start()
        assert "Type your initials ABC" in player.finish(lap=7000)
        assert "Best lap 1:10.00 Z" in player.press("Z", "RETURN")
        assert [lap.initials for lap in saved(player.bbc.disc()).circuits] == ["ABC", "Z"]


@pytest.mark.long
def test_a_key_still_held_from_the_race_is_not_taken_for_an_initial():
    with playing(two_circuit_disc()) as player:
        player.press("2", "RETURN")
        player.start()
        player.bbc.key_down("S")
        player.bbc.run_to(player._finish)
        player.write("sessionBestLap", (9000).to_bytes(2, "little"))
        player.bbc.run(8 * SECOND)
        player.bbc.key_up("S")
        assert "Type your initials ---" in player.wait()


def test_a_protected_disc_says_so_and_the_lap_lasts_until_power_off():
    game = two_circuit_disc()
    with playing(game, write_protect=True) as player:
        assert "Not saved: disc is write-protected" in practise(player, 9000)
        player.start()
        screen = player.finish(lap=9001)
        assert "Best lap 1:30.00" in screen
        assert "New record" not in screen
        assert saved_laps(player.bbc.disc()) == {}


@pytest.mark.long
def test_a_full_disc_says_so():
    game = two_circuit_disc()
    image = with_files(game.image, without="TIMES")
    filler = DiscFile("FILLER", bytes(256 * parse_image(image)[0].free_sectors))
    with playing(game, image=with_files(image, filler)) as player:
        assert "Not saved: disc is full" in practise(player, 9000)


@pytest.mark.long
def test_another_discs_times_are_not_overwritten():
    game = two_circuit_disc()
    other = with_laps(stand_in_disc([circuit("kestrel-ridge")]).image, [7000])
    image = with_files(game.image, parse_image(other)[0].file("TIMES"), without="TIMES")
    with playing(game, image=image) as player:
        assert "Not saved: TIMES is another disc's" in practise(player, 9000)
        assert saved_laps(player.bbc.disc()) == {"Kestrel Ridge": 7000}


@pytest.mark.long
def test_saving_leaves_other_laps_alone():
    game = two_circuit_disc()
    with playing(game, image=with_laps(game.image, [9000, 7000], set_aside=[8000])) as player:
        practise(player, 8999)
        wanted = {"Silverstone": 8999, "Kestrel Ridge": 7000, "Old 0": 8000}
        assert saved_laps(player.bbc.disc()) == wanted
