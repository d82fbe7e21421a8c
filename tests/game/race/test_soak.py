"""Seeded bad driving, with everything that must always hold checked several times a second."""

import random

import pytest

from support.race import EXTREME_CIRCUITS, Session
from support.race_checks import (
    WriteGuard,
    check_orders,
    check_painting,
    check_positions,
    check_screen,
    hidden_view,
    is_located,
)
from support.race_emulated import BRAKE, LEFT, RIGHT, THROTTLE, emulated_race

CHECKS_A_SECOND = 3


def antics(race, chance):
    """Yield for ever, having driven for a moment in one of several manners each time."""
    moment = 1 / CHECKS_A_SECOND

    def follow(way):
        mph, line = chance.choice((30, 80, 170)), chance.choice((-150, 0, 70, 128, 190, 255, 400))
        for _ in range(chance.randint(12, 40)):
            yield race.drive(moment, mph=mph, line=line, way=way)

    def hold(*keys):
        for _ in range(chance.randint(2, 9)):
            race.hold(*keys)
            yield race.run(moment)

    def reverse():
        while race["mph"] > 5:
            yield from hold(BRAKE)
        race.bbc.press("TAB")
        yield from hold(THROTTLE, *chance.choice(((), (LEFT,), (RIGHT,))))
        yield from hold(THROTTLE)
        race.bbc.press("Q")

    def mash():
        keys = (THROTTLE, THROTTLE, BRAKE, LEFT, RIGHT, "SPACE", "Q", "M")
        yield from hold(*chance.sample(keys, 3))

    manners = [
        *[lambda: follow(1)] * 4,
        *[lambda: follow(-1)] * 2,
        lambda: hold(THROTTLE),
        lambda: hold(THROTTLE, "SPACE", chance.choice((LEFT, RIGHT))),
        lambda: hold(BRAKE),
        lambda: hold("T"),
        reverse,
        mash,
    ]
    while True:
        yield from chance.choice(manners)()
        if race["gear"] == 0:
            race.hold()
            race.bbc.press("Q")


def soak(name, seconds, seed, projection="fast"):
    """Returns how many checks found the car on grass, facing backwards and being rescued."""
    seen = dict.fromkeys(("onGrass", "backwards", "crashTimer"), 0)
    session = Session("RACE", laps=99)
    with emulated_race(name, session, projection) as race:
        race.set_countdown(1)
        guard = WriteGuard(race)
        driver = antics(race, random.Random(seed))
        for _ in range(seconds * CHECKS_A_SECOND):
            next(driver)
            state = race.state()
            for flag in seen:
                seen[flag] += bool(state[flag])
            guard.check()
            check_positions(state)
            check_orders(state)
            is_found = is_located(state, race.road)
            check_painting(race, state)
            check_screen(race)
            if not is_found:
                # A sighting moves at most three segments, and at the very apex of the tightest
                # bend the car can cross more. The next sighting must catch up.
                race.run(0.08)
                assert is_located(race.state(), race.road), "the player is lost"
    return seen


def test_a_little_bad_driving_breaks_nothing():
    assert soak("steepest", seconds=7, seed=1)["onGrass"]


@pytest.mark.long
def test_the_checks_notice_a_stale_byte_a_stray_write_and_a_wrong_order():
    with emulated_race("oval", Session("RACE")) as race:
        race.run(0.2)
        state = race.state()
        state.load("raceOrder", bytes(state.array("raceOrder", 2)[::-1]))
        state.poke("ticks", 0)
        with pytest.raises(AssertionError, match="placed behind"):
            check_orders(state)

        race.bbc.poke(hidden_view(state)[7], b"\x0f")
        with pytest.raises(AssertionError, match=r"stale .*\(0, 72\)"):
            check_painting(race, state)

        guard = WriteGuard(race)
        race.bbc.poke(race.symbols["mapDot"], b"\x00\x0e")
        race.run(1)
        with pytest.raises(AssertionError, match="wrote to &0E00"):
            guard.check()


@pytest.mark.long
@pytest.mark.parametrize("name", [*EXTREME_CIRCUITS, "oval", "laguna-seca", "silverstone"])
def test_three_minutes_of_bad_driving_break_nothing(name):
    assert all(soak(name, seconds=180, seed=name).values())


@pytest.mark.long
def test_nor_with_the_classic_projection():
    assert all(soak("widest", seconds=180, seed=2, projection="classic").values())
