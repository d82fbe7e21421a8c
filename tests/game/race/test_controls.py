"""Keys, joystick, instruments, sound and the clock, on an emulated machine."""

import re

import pytest

from hairpin.beeb.emulator.machine import FIELD, SECOND
from hairpin.game.drivers import NAMES
from hairpin.game.models.fixed_point import signed_word
from support.race import CARS, PLAYER, Session, long
from support.race_bare import RTS
from support.race_emulated import BRAKE, LEFT, RIGHT, THROTTLE, emulated_race

HARMONIC, TYRES, ENGINE_PITCH, NOISE = range(4)
WHITE_NOISE = 4


def steering_after(race, seconds, *keys):
    race.hold(*keys)
    race.run(seconds)
    return signed_word(race["steering"] << 8) >> 8


def is_silent(race):
    return not any(channel.audible for channel in race.bbc.sound())


def field(race, pattern):
    writing = race.dashboard()
    found = re.search(pattern, writing)
    assert found, writing
    return found[1]


def test_the_keys_work_the_wheel_pedals_and_gears():
    with emulated_race("oval", Session(automatic=False)) as race:
        for left, right in ((LEFT, RIGHT), ("LEFT", "RIGHT")):
            assert -80 < steering_after(race, 0.2, left) < -30
            assert steering_after(race, 0.2, right, "SPACE") >= 60
            assert steering_after(race, 0.3, left, right) == 0

        gears = []
        for key in ("Q", "TAB", "TAB", "Q"):
            race.hold()
            race.bbc.press(key)
            race.run(0.2)
            gears.append(field(race, r"GEAR +(\S)"))
        assert gears == ["2", "1", "R", "1"]

        steering_after(race, 1.5, THROTTLE)
        steering_after(race, 0.3)
        assert int(field(race, r"(\d+) +MPH")) == pytest.approx(race["mph"], abs=1)
        assert race["mph"] > 15
        steering_after(race, 1, BRAKE)
        assert race["mph"] == 0

        race.bbc.press("T")
        assert race["crashTimer"]
        race.hold("ESCAPE")
        race.run_to("EndRace")


@pytest.mark.parametrize("model", ["b", *long("master")])
def test_the_joystick_steers_drives_brakes_and_changes_gear(model):
    session = Session(automatic=False, joystick=True)
    with emulated_race("oval", session, model=model) as race:

        def controls(x, y, fire=False):
            race.bbc.joystick(x, y, fire=fire)
            return steering_after(race, 0.2), race["throttle"], race["brake"]

        assert controls(0.02, -0.05) == pytest.approx((0, 0, 0), abs=1)
        assert controls(-1, 0) == pytest.approx((-127, 0, 0), abs=2)
        assert controls(1, -1) == pytest.approx((127, 0, 255), abs=2)
        steering, throttle, brake = controls(0.5, 0.45)
        assert 30 < steering < 64 and 90 < throttle < 170 and not brake
        assert controls(0, 1, fire=True) == pytest.approx((0, 255, 0), abs=1)
        assert race["gear"] == 2
        controls(0, 0)
        controls(0, 0, fire=True)
        assert race["gear"] == 1


def test_pause_stops_every_car_the_clock_and_the_sound():
    def snapshot():
        state = race.state()
        return [state.raced(car) for car in range(CARS)], state.camera, state["countdown"]

    with emulated_race("oval", Session("RACE")) as race:
        race.set_countdown(1)
        race.hold(THROTTLE)
        for pause, resume in (("P", "P"), ("COPY", "DELETE")):
            race.run(0.5)
            race.bbc.press(pause)
            before = snapshot()
            race.run(0.6)
            assert snapshot() == before
            assert is_silent(race) and race.news() == "PAUSED"
            race.bbc.press(resume)
            assert snapshot() != before and not is_silent(race)


def test_engine_tyres_and_a_crash_are_heard_until_muted():
    with emulated_race("oval", Session()) as race:
        race.run(0.3)
        idle = race.bbc.sound()
        steering_after(race, 2.5, THROTTLE)
        revving = race.bbc.sound()
        assert idle[NOISE].audible and revving[NOISE].attenuation < idle[NOISE].attenuation
        assert revving[ENGINE_PITCH].hertz > 1.5 * idle[ENGINE_PITCH].hertz
        assert not revving[TYRES].audible and not revving[NOISE].period & WHITE_NOISE

        steering_after(race, 0.4, RIGHT, "SPACE")
        assert race.bbc.sound()[TYRES].audible
        race.bbc.press("T")
        assert race.bbc.sound()[NOISE].period & WHITE_NOISE

        race.bbc.press("M")
        assert is_silent(race) and race["sessionMute"]
        race.bbc.press("M")
        assert race.bbc.sound()[NOISE].audible


def test_the_dashboard_shows_place_lap_time_and_neighbours():
    grid = (4, PLAYER, 9, *(car for car in range(1, CARS) if car not in (4, 9)))
    with emulated_race("oval", Session("RACE", laps=12, grid=grid)) as race:
        race.run(1)
        assert (field(race, r"\^(\w+)"), field(race, r"_(\w+)")) == (NAMES[4], NAMES[9])
        assert field(race, r"POS +(\d+)") == "2"
        race.set_countdown(1)
        race.drive(3.5, line=race["carRacingLine"])
        race.bbc.poke(race.symbols["lapTime"], (8345).to_bytes(2, "little"))
        race.bbc.press("P")
        race.run(0.8)
        time = race.word("lapTime")
        assert field(race, r"TIME (.{7})") == f"1:{time // 100 - 60}.{time % 100:02}"
        assert field(race, r"LAP +(\S+)") == "1/12"


@pytest.mark.parametrize("wasted_fields", [2.6, *long(0, 1.3)])
def test_game_time_follows_vsync_however_slow_the_pictures(wasted_fields):
    with emulated_race("oval") as race:
        # In place of UpdateSound: LDY #n, n times round a loop of 1,284 cycles, and RTS
        delay = [0xA0, 1 + round(wasted_fields * FIELD / 1284), 0xCA, 0xD0, 0xFD, 0x88, 0xD0, 0xFA]
        race.run_to("phaseWait")
        race.bbc.poke(race.symbols["UpdateSound"], bytes([*delay, RTS]))
        race.run(0.3)
        frames, ticks = race.word("frameCount"), race["ticks"]
        race.bbc.run(4 * SECOND)
        assert (race["ticks"] - ticks) % 256 == pytest.approx(100, abs=3)
        # The delay took effect: a picture's own work is a field and a half, and none is under two.
        assert race.word("frameCount") - frames <= 1 + 200 / max(2, 1.5 + wasted_fields)
