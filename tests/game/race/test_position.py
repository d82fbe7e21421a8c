"""Places on the lap and the order of the cars: the 6502, its model, and plain distances."""

import random
from itertools import pairwise

import pytest

from support import position_model as model
from support.race import CARS, PLAYER
from support.race_bare import RTS, BareRace, position_at

CAR = 7
LAYOUTS = {
    "one section": [200],
    "tiny and huge sections": [1, 255, 1, 1, 254, 2, 255, 1],
    "a whole number of pages": [128, 128, 255, 1],
    "the most of everything": [25] * 79 + [73],
}
each_layout = pytest.mark.parametrize("sizes", LAYOUTS.values(), ids=LAYOUTS)


def race_on(sizes):
    """Positions need nothing of a track but its sizes."""
    race = BareRace(mode="RACE", laps=99)
    race.load("sectionSize", bytes(sizes))
    race["trackSections"] = len(sizes)
    race.poke("trackLength", sum(sizes), size=2)
    return race


def distance(position, sizes):
    return 256 * (position.lap * sum(sizes) + position.segment) + position.progress


def at_distance(total, sizes):
    segments, progress = divmod(total, 256)
    lap, segment = divmod(segments, sum(sizes))
    return position_at(sizes, segment, progress, lap)


def scatter(chance, sizes):
    """A field in a few bunches, one across the start line, with some cars dead level."""
    lap = 256 * sum(sizes)
    bunches = [2 * lap, *(chance.randrange(lap, 4 * lap) for _ in range(3))]
    spreads = (0, 0, 3, 300, 5000)
    return [
        at_distance(chance.choice(bunches) + chance.randint(-spread, spread), sizes)
        for spread in chance.choices(spreads, k=CARS)
    ]


@each_layout
@pytest.mark.parametrize(
    ("routine", "step", "way"),
    [("StepForward", model.step_forward, 1), ("StepBack", model.step_back, -1)],
)
def test_every_step_of_a_lap_carries_correctly(sizes, routine, step, way):
    race = race_on(sizes)
    position = position_at(sizes, 3, 77, lap=5)
    race.set_position(CAR, position)
    for _ in range(sum(sizes) + 2):
        expected = at_distance(distance(position, sizes) + 256 * way, sizes)
        position = step(position, sizes)
        race.call(routine, x=CAR)
        assert race.position(CAR) == position == expected
        assert way < 0 or race.zero == (position.segment == 0)


def test_the_lap_count_stops_at_both_ends():
    sizes = [100, 100]
    race = race_on(sizes)
    for routine, step, before, after in [
        ("StepForward", model.step_forward, (199, 0, 255), (0, 0, 255)),
        ("StepBack", model.step_back, (0, 0, 0), (199, 0, 0)),
    ]:
        race.set_position(CAR, position_at(sizes, *before))
        race.call(routine, x=CAR)
        expected = position_at(sizes, *after)
        assert race.position(CAR) == step(position_at(sizes, *before), sizes) == expected


@each_layout
def test_a_tick_adds_each_rivals_speed_to_its_distance(sizes):
    race, chance = race_on(sizes), random.Random(2)
    race.poke("Decide", RTS)
    for _ in range(25):
        positions, speeds = scatter(chance, sizes), chance.randbytes(CARS)
        for car, position in enumerate(positions):
            race.set_position(car, position)
        race.load("carSpeedHi", speeds)
        race.call("DriveRivals")
        assert race.position(PLAYER) == positions[PLAYER]
        for car in range(1, CARS):
            expected = at_distance(distance(positions[car], sizes) + speeds[car], sizes)
            assert (
                race.position(car) == model.advance(positions[car], speeds[car], sizes) == expected
            )


@each_layout
def test_gaps_are_measured_forwards_round_the_lap(sizes):
    race, chance = race_on(sizes), random.Random(3)
    for _ in range(60):
        for behind, ahead in pairwise(scatter(chance, sizes)):
            race.set_position(3, behind)
            race.set_position(CAR, ahead)
            race.call("MeasureGap", x=3, y=CAR)
            exact = (distance(ahead, sizes) - distance(behind, sizes)) % (256 * sum(sizes))
            assert race.peek("gap", size=3) == model.gap(behind, ahead, sum(sizes)) == exact
            assert race.carry == (exact >= 16 * 256)
            assert race.carry or race.a == exact // 16
            assert (race.x, race.y) == (3, CAR)


@each_layout
def test_both_sorts_order_any_field_and_keep_hold_of_the_player(sizes):
    race, chance = race_on(sizes), random.Random(4)
    for _ in range(12):
        positions = scatter(chance, sizes)
        for car, position in enumerate(positions):
            race.set_position(car, position)
        by_race = model.race_order(race.array("raceOrder"), positions)
        by_track = model.track_order(race.array("trackOrder"), positions)
        race.call("SortRaceOrder")
        race.call("SortTrackOrder")
        assert (race.array("raceOrder"), race.array("trackOrder")) == (by_race, by_track)
        assert by_race[race["playerPlace"]] == by_track[race["playerIndex"]] == PLAYER

        raced = [distance(positions[car], sizes) for car in by_race]
        round_the_lap = [distance(positions[car], sizes) % (256 * sum(sizes)) for car in by_track]
        assert raced == sorted(raced, reverse=True)
        assert round_the_lap == sorted(round_the_lap)
