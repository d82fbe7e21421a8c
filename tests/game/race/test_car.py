"""How the player's car goes, stops and turns, judged against the car that tracks are timed for."""

import math

import pytest

from hairpin.game.models.fixed_point import signed_word
from hairpin.game.tables.tuning import GEAR_TOP_SPEEDS, TICK
from hairpin.track.racing import car
from hairpin.track.units import FULL_TURN, HEIGHT_UNITS_PER_METRE, SPEED_UNIT
from support.race import bearing, metres, wrapped
from support.race_bare import BareRace

FULL, FULL_LOCK = 255, 127


def moving(mph, **session):
    race = BareRace(**session)
    race.set_speed(mph)
    return race


def cornering(race):
    """The acceleration to the right, in metres a second squared, if the car is not sliding."""
    turn = race.peek("spin", size=2, signed=True) / 2 / FULL_TURN * math.tau
    return turn / TICK * race.speed * SPEED_UNIT


def slip_degrees(race):
    slide = race.peek("axleSlide", 2, size=2, signed=True) / 128
    return abs(math.degrees(math.atan2(slide, race.speed)))


def test_full_throttle_goes_up_through_the_gears_at_the_reference_cars_rate():
    race, reference, gears = moving(0), 0.01, []
    for _ in range(12):
        race.run_physics(1, throttle=FULL)
        gears.append(race["gear"])
        for _ in range(100):
            reference += car.acceleration(reference, 0) / 100
        assert race.speed == pytest.approx(reference / SPEED_UNIT, rel=0.07, abs=5)
    assert gears == sorted(gears)
    assert set(gears) == {1, 2, 3, 4, 5}


@pytest.mark.parametrize(("wing", "top"), [(0, 169), (20, 160), (40, 150)])
def test_wings_cost_top_speed(wing, top):
    for start, way in ((top - 4, 1), (top + 4, -1)):
        race = moving(start, wings=(wing, wing))
        race.run_physics(2, throttle=FULL)
        assert way * (race.speed - start) > 0


@pytest.mark.parametrize("gear", [0, 1, 2, 3, 4])
def test_a_manual_gear_stays_in_and_stops_at_the_rev_limit(gear):
    top = GEAR_TOP_SPEEDS[gear] * (1 if gear else -1)
    race = moving(round(0.9 * top), automatic=False)
    race["gear"] = gear
    race.run_physics(3, throttle=FULL)
    assert race["gear"] == gear
    assert race.speed == pytest.approx(top, abs=2)
    assert race["revs"] > 245


def test_the_lever_stops_at_fifth_and_refuses_reverse_at_speed():
    race = moving(30, automatic=False)

    def shift(routine):
        race.call(routine)
        return race["gear"]

    assert [shift("ChangeUp") for _ in range(5)] == [2, 3, 4, 5, 5]
    assert [shift("ChangeDown") for _ in range(5)] == [4, 3, 2, 1, 1]
    race["mph"] = 0
    assert [shift("ChangeDown") for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("mph", [60, 100, 150])
def test_the_brakes_beat_the_reference_cars_by_a_little_and_leave_it_still_in_first(mph):
    race, speed, allowed = moving(mph), mph * SPEED_UNIT, 0.0
    while speed > 0:
        speed -= car.braking(speed, 0) / 100
        allowed += speed / 100
    start = race.camera
    race.run_physics(5, brake=FULL)
    assert 0.75 * allowed < metres(race.camera - start) < allowed
    assert (race.speed, race["gear"]) == (0, 1)


@pytest.mark.parametrize("mph", [-30, 20, 150])
@pytest.mark.parametrize("heading", [0, 5000, 16384, 30000, 41000, 65000])
def test_the_car_goes_where_it_points_at_the_speed_shown(mph, heading):
    race = moving(mph)
    race.poke("heading", heading, size=2)
    start, expected = race.camera, 0
    for _ in range(15):
        race.run_physics(TICK)
        expected += race["mph"] * SPEED_UNIT * TICK
    way = bearing(wrapped(race.camera - start) * mph)
    assert abs(signed_word(way - heading)) < FULL_TURN / 360
    assert metres(race.camera - start) == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize("mph", [40, 70, 100, 140])
@pytest.mark.parametrize("way", [1, -1])
def test_full_lock_understeers_at_a_little_over_the_reference_cars_grip(mph, way):
    race = moving(mph)
    race.run_physics(1, steering=way * FULL_LOCK)
    assert 1 < way * cornering(race) / car.grip(race.speed * SPEED_UNIT) < 1.15
    assert race["skidding"]
    assert slip_degrees(race) < 2


def test_half_lock_turns_half_as_hard_without_skidding():
    race = moving(70)
    race.run_physics(1, steering=FULL_LOCK // 2)
    assert 0.5 < cornering(race) / car.grip(race.speed * SPEED_UNIT) < 0.7
    assert not race["skidding"]


def test_too_much_throttle_in_a_slow_bend_spins_the_car():
    race = moving(30)
    race.run_physics(2.4, steering=FULL_LOCK, throttle=FULL)
    assert slip_degrees(race) > 60


def test_a_slide_can_be_caught_by_lifting_and_steering_into_it():
    race = moving(30)
    while slip_degrees(race) < 10:
        race.run_physics(TICK, steering=FULL_LOCK, throttle=FULL)
    race.run_physics(0.3, steering=-FULL_LOCK)
    race.run_physics(1)
    assert slip_degrees(race) < 1
    assert race.speed > 35


def test_wings_add_grip_and_set_the_balance():
    def in_a_fast_bend(front, rear):
        race = moving(130, wings=(front, rear))
        race.run_physics(1.6, steering=FULL_LOCK, throttle=FULL)
        return race

    assert cornering(in_a_fast_bend(40, 40)) > 1.1 * cornering(in_a_fast_bend(0, 0))
    assert slip_degrees(in_a_fast_bend(40, 0)) > 10
    assert slip_degrees(in_a_fast_bend(0, 40)) < 1


def test_grass_is_slow_and_slippery():
    race = moving(120)
    race["onGrass"] = 255
    race.run_physics(6, throttle=FULL)
    assert 30 < race.speed < 55
    race.run_physics(0.6, steering=FULL_LOCK)
    assert 0 < cornering(race) < 0.6 * car.TYRE_GRIP


@pytest.mark.parametrize("backwards", [False, True])
def test_a_hill_pulls_as_hard_as_gravity(backwards):
    def coast(segment):
        race = BareRace("steepest")
        race.put_player(segment, mph=40, backwards=backwards)
        before = race.road.height(race.place()), race.speed
        race.run(0.8)
        return race.road.height(race.place()) - before[0], race.speed - before[1]

    climb, change = coast(16)
    level_climb, level_change = coast(0)
    climb -= level_climb
    assert climb < -200 if backwards else climb > 200
    expected = -car.GRAVITY * (climb / HEIGHT_UNITS_PER_METRE) / (40 * SPEED_UNIT) / SPEED_UNIT
    assert change - level_change == pytest.approx(expected, rel=0.3)


def test_a_car_that_hits_the_barrier_is_put_back_on_the_road():
    race = BareRace()
    race.put_player(2, line=250, mph=80)
    race.poke("heading", race.heading - FULL_TURN // 6, size=2)
    surfaces = set()
    for _ in race.play(3, throttle=FULL):
        surfaces.add(bool(race["onGrass"]))
        if race["crashTimer"]:
            break
    assert surfaces == {False, True}
    assert race.speed == 0
    assert 10 < metres(race.camera - race.road.point(race.place(), 256)) < 15

    race.run(2)
    assert not (race["onGrass"] or race["crashTimer"] or race["backwards"])
    assert race["carRacingLine"] > 200
    assert abs(signed_word(race.heading - race.road.heading(race.segment()))) < 256
    race.run(1, throttle=FULL)
    assert race.speed > 10
