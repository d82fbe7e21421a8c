"""The start, the lap clock, the finish and the results."""

import pytest

from hairpin.beeb.emulator.machine import SECOND
from hairpin.game.tables.tuning import TICK
from support.race import CARS, PLAYER, Session, wrapped
from support.race_bare import BareRace
from support.race_emulated import emulated_race


def nearing_the_line(race, lap, mph=100):
    """Put the player a segment and a half from the end of a lap."""
    race.put_player(race.track.length - 2, mph=mph)
    race["carLap"] = race["lapsBegun"] = lap
    return race


def outcome(race):
    return next(
        name
        for name in ("FINISHED", "RETIRED")
        if race["sessionOutcome"] == race.symbols[f"OUTCOME_{name}"]
    )


def test_the_grid_is_in_the_order_given_and_nobody_moves_until_the_lights_go_out():
    grid = (5, 3, PLAYER, *(car for car in range(1, CARS) if car not in (5, 3)))
    race = BareRace(mode="RACE", grid=grid, lights=True)
    start = [race.raced(car) for car in grid]
    assert start == sorted(set(start), reverse=True) and start[0] < 0
    assert (race.array("raceOrder"), race["playerPlace"]) == (list(grid), 2)

    race.run(5, throttle=255)
    assert [race.raced(car) for car in grid] == pytest.approx(start, abs=0.05)
    assert race["revs"] > 128
    race.run(1.5, throttle=255)
    assert all(race.raced(car) > place + 0.05 for car, place in zip(grid[:4], start, strict=False))


@pytest.mark.parametrize("mph", [23, 60, 101, 150])
def test_a_lap_is_timed_to_the_hundredth_in_which_the_line_is_crossed(mph):
    race = nearing_the_line(BareRace(), lap=1, mph=mph)
    race.poke("lapTime", 6000, size=2)
    line, along = race.road.centre(0), race.road.tangent(0)

    def past():
        return (wrapped(race.camera - line) / along).real

    before = past()
    for tick in race.play(1):
        if race["lapsBegun"] == 2:
            crossed = tick + before / (before - past())
            break
        before = past()
    expected = 6000 + 100 * TICK * crossed
    assert race.peek("lastLapTime", size=2) == pytest.approx(expected, abs=1.6)
    assert race.peek("lastLapTime", size=2) + race.peek("lapTime", size=2) == 6000 + 4 * (tick + 1)


def test_taking_off_the_hundredths_since_the_line_borrows_from_the_high_byte():
    race = nearing_the_line(BareRace(), lap=1)
    race.poke("lapTime", 24 * 256 - 4, size=2)
    race["carLap"], race["carProgress"], race["carSpeedHi"] = 2, 80, 100
    race.call("KeepTime")
    assert race.peek("lastLapTime", size=2) == 24 * 256 - 3


def test_a_lap_takes_as_long_by_the_emulator_s_clock_as_by_the_game_s():
    """In traffic, so that late frames have to be made up for."""
    with emulated_race("oval", Session("DEMO")) as race:
        race.set_countdown(1)
        crossings = []
        while len(crossings) < 2:
            hits = race.bbc.trace(
                [race.symbols["phaseEdges"]], 2 * SECOND, peek=[race.symbols["carLap"]]
            )
            crossings += [hit.cycle for hit in hits if hit.memory[0] > len(crossings)][:1]
        seconds = (crossings[1] - crossings[0]) / SECOND
        # Each crossing is seen up to a frame late, and a field is a little under a fiftieth.
        assert race.word("lastLapTime") / 100 == pytest.approx(seconds, abs=0.1)


@pytest.mark.parametrize(("best", "is_beaten"), [(0xFFFF, True), (6100, True), (5999, False)])
def test_only_a_quicker_lap_is_the_new_best(best, is_beaten):
    race = nearing_the_line(BareRace(), lap=1)
    race.poke("lapTime", 6000, size=2)
    race.poke("sessionBestLap", best, size=2)
    race.run(0.4)
    last = race.peek("lastLapTime", size=2)
    assert race.peek("sessionBestLap", size=2) == (last if is_beaten else best)


def test_backing_over_the_line_and_crossing_it_again_is_not_a_lap():
    race = nearing_the_line(BareRace(), lap=0, mph=35)
    laps = []
    for mph, seconds in ((35, 0.8), (-35, 1), (35, 1)):
        race.set_speed(mph)
        race.run(seconds)
        laps.append(race["carLap"])
    assert laps == [1, 0, 1]
    assert (race["lapsBegun"], race.peek("sessionBestLap", size=2)) == (1, 0xFFFF)


def test_the_lap_clock_stops_short_of_ten_minutes():
    race = nearing_the_line(BareRace(), lap=1, mph=0)
    race.poke("lapTime", 59_880, size=2)
    race.run(2)
    assert 59_880 < race.peek("lapTime", size=2) < 60_000


@pytest.mark.parametrize(
    ("mode", "lap", "ends"),
    [("PRACTICE", 3, False), ("QUALIFYING", 2, False), ("QUALIFYING", 3, True)],
)
def test_a_session_of_three_laps_ends_after_the_third_unless_it_is_practice(mode, lap, ends):
    race = nearing_the_line(BareRace(mode=mode, laps=3), lap, mph=40)
    assert any(race.ended for _ in race.play(3.2)) == ends
    assert not ends or outcome(race) == "FINISHED"


def test_results_are_the_order_at_the_flag_and_then_the_order_on_the_road():
    race = BareRace(mode="RACE", laps=3)
    race.park_rivals(60)
    nearing_the_line(race, lap=3, mph=60)
    length = race.track.length
    # Car 7 crawls over the line first, and car 4 is second although it then pulls away.
    for car, place, line, mph, pace in ((7, -0.02, 220, 20, 20), (4, -0.7, 30, 90, 255)):
        race.put_rival(car, length + place, line, mph, lap=3)
        race.poke("sessionPace", pace, car)
    race.put_rival(2, 50, lap=2)
    assert any(race.ended for _ in race.play(4))
    others = [car for car in range(CARS - 1, 0, -1) if car not in (7, 4, 2)]
    assert race.array("sessionOrder") == [7, 4, PLAYER, 2, *others]
    assert outcome(race) == "FINISHED"


def test_a_player_who_retires_from_the_lead_is_last():
    race = BareRace(mode="RACE", grid=tuple(range(CARS)))
    race.call("EndRace", a=race.symbols["OUTCOME_RETIRED"])
    assert outcome(race) == "RETIRED"
    assert race.array("sessionOrder") == [*range(1, CARS), PLAYER]
