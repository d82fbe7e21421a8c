"""The rivals among themselves, and what happens when one meets the player."""

from itertools import pairwise
from statistics import correlation

import pytest

from hairpin.game.drivers import CLASSES
from support.race import CARS, PLAYER, TICKS_A_SECOND
from support.race_bare import BareRace

RIVAL = 1
CAR_SEGMENTS = 0.75


def meeting(gap, player_mph, rival_mph, *, line=128, backwards=False):
    """The player on a straight with one rival, `gap` segments ahead, that wants to keep going."""
    race = BareRace("runway", mode="RACE")
    race.park_rivals(1000)
    race.put_player(race.track.length - 1 if gap > 0 else 12, mph=player_mph, backwards=backwards)
    race.put_rival(RIVAL, race.place() + gap - race.track.length * (gap > 0), line, rival_mph)
    race.poke("sessionPace", min(255, rival_mph * 256 // 150), RIVAL)
    return race


def apart(race, car=PLAYER, other=RIVAL):
    """Across the road, in widths of a car."""
    lines = race.array("carRacingLine")
    return abs(lines[car] - lines[other]) / race["trackCarWidth"]


def check_nobody_goes_through(race, seconds, **controls):
    """Returns whether the two cars got past each other, and whether they touched."""
    first = gap = race.gap(PLAYER, RIVAL)
    has_touched = False
    for _ in race.play(seconds, **controls):
        before, gap = gap, race.gap(PLAYER, RIVAL)
        has_touched |= bool(race["bumpTimer"])
        has_bounced = has_touched and race["mph"] < 10
        if before * gap < 0 and not has_bounced:
            assert apart(race) > 0.7, f"from {before:.2f} to {gap:.2f} segments in one tick"
    return first * gap < 0, has_touched


def test_running_into_a_slower_car_slows_and_deflects_both():
    race = meeting(1.1, 100, 80, line=136)
    lines, speeds = race.array("carRacingLine"), race.array("carSpeedHi")
    for _ in race.play(1, throttle=255):
        if race["bumpTimer"]:
            break
        lines, speeds = race.array("carRacingLine"), race.array("carSpeedHi")
    assert race["mph"] < race.peek("carSpeedHi", RIVAL) < speeds[RIVAL]
    assert race.peek("carRacingLine", RIVAL) > lines[RIVAL]
    race.run(0.3)
    assert race["carRacingLine"] < lines[PLAYER] - 3


@pytest.mark.parametrize("side", [1, -1])
def test_rubbing_wheels_costs_both_a_little_and_pushes_them_apart(side):
    race = meeting(-0.1, 80, 80)
    line = 128 + side * race["trackCarWidth"] * 3 // 4
    race.poke("carRacingLine", line, RIVAL)
    race.call("CheckContact")
    assert 70 < race["mph"] < 80 and 70 < race.peek("carSpeedHi", RIVAL) < 80
    assert side * (race.peek("carRacingLine", RIVAL) - line) > 0
    assert side * race.peek("axleSlide", 2, size=2, signed=True) > 0


def test_cars_side_by_side_with_room_between_do_not_touch():
    race = meeting(-0.1, 80, 80, line=128 + 50)
    race.call("CheckContact")
    assert (race["mph"], race.peek("carSpeedHi", RIVAL), race["bumpTimer"]) == (80, 80, 0)


@pytest.mark.parametrize("gap", [2.0, 2.3, 2.6, 2.9, 3.3, 3.7])
@pytest.mark.parametrize(
    ("way", "player_mph", "rival_mph", "backwards"),
    [
        pytest.param(1, 165, 0, False, id="ramming"),
        pytest.param(-1, 0, 180, False, id="parked"),
        pytest.param(-1, -38, 180, False, id="reversing"),
        pytest.param(-1, 165, 180, True, id="head-on"),
    ],
)
def test_no_closing_speed_takes_one_car_through_another(gap, way, player_mph, rival_mph, backwards):
    race = meeting(way * gap, player_mph, rival_mph, backwards=backwards)
    assert check_nobody_goes_through(race, 0.32) == (False, True)


def test_a_rival_with_time_to_see_a_parked_player_goes_round():
    race = meeting(-12, 0, 90)
    assert check_nobody_goes_through(race, 2.5) == (True, False)


def rivals_ticks(race, seconds):
    """Play the rivals alone, with the player out of the way on the grass."""
    for _ in range(seconds * TICKS_A_SECOND):
        race["ticks"] += 1
        race.call("DriveRivals")
        race.call("SortCars")
        yield


@pytest.mark.parametrize(
    ("name", "seconds", "seed"),
    [
        *(("oval", 20, seed) for seed in range(3)),
        pytest.param("laguna-seca", 180, 0, marks=pytest.mark.long),
    ],
)
def test_faster_rivals_work_through_from_the_back_and_seldom_overlap(name, seconds, seed):
    grid = (*range(CARS - 1, 0, -1), PLAYER)
    race = BareRace(name, mode="RACE", laps=99, paces=CLASSES[-1].paces, grid=grid, seed=seed)
    race["carRacingLine"] = 0
    overlaps, reach = 0, 128 - race["trackMargin"] / 2
    for _ in rivals_ticks(race, seconds):
        rivals = [car for car in race.array("trackOrder") if car != PLAYER]
        overlaps += any(
            0 <= race.gap(*pair) < CAR_SEGMENTS and apart(race, *pair) < 0.8
            for pair in pairwise(rivals)
        )
        assert all(abs(line - 127.5) < reach for line in race.array("carRacingLine")[1:])
    order = [car for car in race.array("raceOrder") if car != PLAYER]
    passes = sum(car < other for index, car in enumerate(order) for other in order[index:])
    assert passes >= seconds // 4
    assert overlaps < 0.1 * seconds * TICKS_A_SECOND


@pytest.mark.parametrize("racing_class", [CLASSES[0], CLASSES[-1]], ids=lambda each: each.name)
def test_the_leader_keeps_to_the_racing_line_and_its_share_of_the_speeds(racing_class):
    race = BareRace(mode="RACE", laps=99, paces=racing_class.paces)
    track, pace = race.track, racing_class.top_pace / 256
    race["carRacingLine"] = 0
    wished, speeds, lines = [], [], []
    for _ in rivals_ticks(race, 14):
        if race.raced(RIVAL) > 20:
            wished.append(pace * track.speeds[race.segment(RIVAL)])
            speeds.append(race.peek("carSpeedHi", RIVAL))
            lines.append(
                (race.peek("carRacingLine", RIVAL), track.racing_line[race.segment(RIVAL)])
            )
    assert sum(speeds) == pytest.approx(sum(wished), rel=0.06)
    assert min(speeds) == pytest.approx(min(wished), rel=0.06)
    assert correlation(*zip(*lines, strict=True)) > 0.7
