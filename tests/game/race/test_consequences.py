"""Cuts, the barrier, spins, the flag, the rivals' luck, the slipstream and assistance."""

from itertools import pairwise

import pytest

from hairpin.game.drivers import CLASSES
from hairpin.game.models.fixed_point import signed_word
from hairpin.locations import TRACKS_FOLDER
from hairpin.track.units import FULL_TURN
from support.race import CARS, PLAYER, circuit, long
from support.race_bare import CLC, SEC, BareRace
from support.race_drivers import FULL, LateDriver, autopilot_tick, head_for

NO_TIME = 0xFFFF
BUNDLED = sorted(path.stem for path in TRACKS_FOLDER.glob("*.toml"))


def degrees_off_line(race):
    return signed_word(race.heading - race.road.heading(race.segment())) * 360 / FULL_TURN


def timed_run(name, start, end, cut=range(0)):
    """Ticks for the autopilot at full pace, but for going flat out and straight over `cut`."""
    race = BareRace(name, practice_at=start)
    race["autopilotPace"] = 255
    ticks = 0
    while race.segment() < end:
        ticks += 1
        if race.segment() in cut:
            head_for(race, race.road.point(cut.stop + 3))
        else:
            autopilot_tick(race)
        assert not race["crashTimer"]
    return ticks, bool(race["lapIsVoid"])


@pytest.mark.long
def test_going_straight_on_at_monza_s_second_chicane_is_void_and_slower():
    clean, is_void = timed_run("monza", 288, 498)
    assert not is_void
    cut, is_void = timed_run("monza", 288, 498, range(358, 392))
    assert is_void and cut > clean


def test_a_short_cut_voids_the_lap_and_is_paid_for_at_half_speed():
    race = BareRace()
    race.put_player(16, line=20, mph=25)
    race["carLap"] = race["lapsBegun"] = 1
    assert signed_word(race.road.heading(30) - race.road.heading(16)) > 0, "a right bend"
    while not race["penalty"]:
        head_for(race, race.road.point(race.place() + 3, line=-130), mph=25)
        assert race.segment() < 45
    speeds = []
    while race["penalty"]:
        head_for(race, race.road.point(race.place() + 3))
        speeds.append(race["mph"] - race.track.speeds[race.segment()] / 2)
    assert len(speeds) > 12 and max(speeds) < 4
    race.put_player(race.track.length - 2, mph=60)
    race.run(0.5)
    assert (race["lapsBegun"], race["lapIsVoid"]) == (2, 0)
    assert race.peek("lastLapTime", size=2) == race.peek("sessionBestLap", size=2) == NO_TIME
    assert race.peek("fastestLap", size=2) == NO_TIME


def off_the_straight(degrees, mph):
    race = BareRace("runway")
    race.put_player(20, line=5 if degrees > 0 else 250, mph=mph)
    race.poke("heading", race.heading + degrees * FULL_TURN // 360, size=2)
    return race


def test_running_wide_is_no_cut():
    race = off_the_straight(4, 100)
    race.run(1.5, throttle=FULL)
    assert race["onGrass"] and not race["lapIsVoid"]


@pytest.mark.parametrize("way", [1, -1])
def test_a_glancing_hit_bounces_off_the_barrier_with_less_speed(way):
    race = off_the_straight(20 * way, 80)
    while not race["bumpTimer"]:
        before = race.speed
        race.run(0.04, throttle=FULL)
    assert race.speed == pytest.approx(0.75 * before, abs=3)
    assert -8 < way * degrees_off_line(race) < 0
    race.run(1, throttle=FULL)
    assert not race["crashTimer"] and race["overEdge"] < race.symbols["BARRIER_LINES"]


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("rival_mph", "spins"), [(0, True), (50, True), (90, False)])
def test_clipping_a_much_slower_car_spins_the_player(side, rival_mph, spins):
    race = BareRace("runway", mode="RACE")
    race.park_rivals(1000)
    race.put_player(race.track.length - 8, mph=100)
    line = 128 + side * race["trackCarWidth"] * 3 // 4
    race.put_rival(1, race.place() + 0.9, line, rival_mph, lap=0)
    race.poke("Decide", 0x60)
    race.poke("raceTime", 2100, size=3)
    turned = max(abs(degrees_off_line(race)) for _ in race.play(1))
    assert (turned > 70 and race["mph"] < 60) if spins else (turned < 10 and race["mph"] > 70)


@pytest.mark.parametrize(
    "name", ["lantern-quay", *long(*(n for n in BUNDLED if n != "lantern-quay"))]
)
@pytest.mark.parametrize("racing_class", [pytest.param(0, marks=pytest.mark.long), 2])
def test_holding_the_throttle_from_the_lights_gets_as_far_as_the_road_goes_straight(
    name, racing_class
):
    """The car keeps its heading, whoever it runs into, until the road turns from under it."""
    race = BareRace(name, mode="RACE", paces=CLASSES[racing_class].paces, seed=racing_class)
    heading = race.heading
    for _ in race.play(20, throttle=FULL):
        assert abs(signed_word(race.heading - heading)) < FULL_TURN * 3 / 360
        if race["onGrass"]:
            break
    assert race.raced() > 0


def test_a_hard_hit_side_on_costs_a_quarter_of_the_speed():
    race = BareRace("runway", mode="RACE")
    race.park_rivals(1000)
    race.put_player(race.track.length - 8, mph=100)
    race.put_rival(1, race.place() + 0.1, 128 + race["trackCarWidth"] * 3 // 4, lap=0)
    race.call("CheckContact")
    assert race.speed == pytest.approx(74, abs=2)


@pytest.mark.parametrize(("lead", "winner"), [(0.1, PLAYER), (-0.1, 5)])
def test_progress_decides_between_cars_that_finish_in_one_tick(lead, winner):
    race = BareRace(mode="RACE", laps=1)
    race.park_rivals(40)
    race.put_player(race.track.length - 1, mph=165)
    race["carLap"] = race["lapsBegun"] = 1
    race.poke("Decide", 0x60)
    race.put_rival(5, race.place() - lead, 230, 165)
    race.put_rival(3, race.place() - 0.12, 30, 165)
    race.run(0.04)
    assert race["finishers"] == 3
    assert race.array("sessionOrder", 3) == [winner, 5 - winner, 3]
    assert race["finalPlace"] == 1 + (winner != PLAYER)


def time_of(race, car):
    parts = bytes(race.peek(f"resultTime{part}", car) for part in ("Lo", "Mid", "Hi"))
    return int.from_bytes(parts, "little")


@pytest.mark.long
def test_the_results_have_each_car_s_true_time_and_the_fastest_lap():
    race = BareRace(mode="DEMO", laps=2, grid=tuple(range(CARS)))
    race["failingCar"], race["failingLap"], race["finishersDue"] = 9, 2, CARS - 1
    # Just short of the clock's third byte.
    race.poke("raceTime", 65_000, size=3)
    crossings, now = {car: [] for car in range(CARS)}, 65_000
    while not race.ended:
        race.tick()
        for car, times in crossings.items():
            if not race.ended and race.peek("carLap", car) > len(times):
                times.append(now)
        now += 4
    order = race.array("sessionOrder")
    assert race["resultFinishers"] == CARS - 1 and order[-1] == 9
    assert race.array("resultLapsDown") == [255 * (car == 9) for car in range(CARS)]
    times = [time_of(race, car) for car in order[:-1]]
    assert all(later >= earlier - 3 for earlier, later in pairwise(times))
    seen = [car for car in order if len(crossings[car]) == 3]
    assert 0 < len(seen) < CARS - 1, "some must finish unseen"
    assert all(0 <= crossings[car][2] - time_of(race, car) <= 3 for car in seen)
    laps = {car: min(b - a for a, b in pairwise(crossings[car])) for car in seen}
    fastest = race.peek("resultFastestLap", size=2)
    assert fastest == pytest.approx(min(laps.values()), abs=4)
    assert fastest == pytest.approx(laps[race["resultFastestCar"]], abs=4)


@pytest.mark.parametrize("name", ["oval", *long(*BUNDLED)])
def test_after_the_flag_the_car_slows_down_on_the_road(name):
    race = BareRace(name, practice_at=circuit(name).length - 60)
    while not race["lapsBegun"]:
        autopilot_tick(race)
    mph, race["finishTimer"] = race["mph"], race.symbols["FINISH_TICKS"]
    while race["finishTimer"] > 1:
        race.tick()
        assert not race["onGrass"]
    assert 20 < race["mph"] < mph


def test_escape_asks_before_retiring_from_a_race():
    race = BareRace(mode="RACE")
    symbols = race.symbols

    def press(keys=0, *, yes=False, no=False):
        race["keysDown"] = keys
        race["ScanKeys"] = CLC if yes else SEC
        race["keysPressed"] = 0x80 * no
        race.tick()
        return race["paused"], race.ended

    assert press(yes=True) == (0, False)
    for _ in range(2):
        assert press(symbols["KEY_RETIRE"]) == press() == (symbols["ASKING"], False)
    assert press(no=True) == (0, False)
    press(symbols["KEY_RETIRE"])
    assert press(yes=True)[1] and race["sessionOutcome"] == symbols["OUTCOME_RETIRED"]


def dealt(seed):
    race = BareRace(mode="RACE")
    race["sessionSeed"], race["failingCar"] = seed, 0
    race.load("sessionPace", bytes(CLASSES[-1].paces))
    race.call("DealLuck")
    return race


def test_form_and_breakdowns_differ_from_race_to_race():
    races = [dealt(seed) for seed in range(0, 256, 7)]
    paces = [race.array("sessionPace")[1:] for race in races]
    assert len({each.index(max(each)) for each in paces}) >= 4
    usual = CLASSES[-1].paces[1:]
    assert all(-12 < a - b <= 4 for each in paces for a, b in zip(each, usual, strict=True))
    failing = [race for race in races if race["failingCar"]]
    assert 10 <= len(failing) <= 26 and len({race["failingCar"] for race in failing}) > 4
    assert {race["failingLap"] for race in failing} == {2, 3}


def rival_alone(race, ticks):
    """Its speed and line at each tick, with the others ignored."""
    race["inTraffic"] = 0
    for _ in range(ticks):
        race.call("DriveRivals")
        yield race.peek("carSpeedHi", 1), race.peek("carRacingLine", 1)


def on_the_straight(pace=255):
    race = BareRace("runway", mode="RACE")
    race.put_rival(1, 600, 128, 150, lap=2)
    race.poke("sessionPace", pace, 1)
    race["ticks"], race["erringCar"], race["failingCar"] = 2, 0, 0
    return race


def test_a_rival_brakes_no_harder_than_the_player_can_at_speed():
    speeds = [speed for speed, _ in rival_alone(on_the_straight(pace=60), 70)]
    player = BareRace()
    player.set_speed(150)
    player.run_physics(0.08, brake=FULL)
    assert max(a - b for a, b in zip(speeds, speeds[2:], strict=False)) <= round(150 - player.speed)
    assert speeds[-1] < 45


def test_a_mistake_costs_speed_and_a_failing_car_stops_at_the_side():
    erring, failing = on_the_straight(), on_the_straight()
    erring["erringCar"] = failing["failingCar"] = 1
    failing["failingLap"] = 2
    speeds = [speed for speed, _ in rival_alone(erring, 54)]
    assert speeds[-1] < 130 < min(rival_alone(on_the_straight(), 54))[0]
    assert speeds[0] - speeds[13] <= 12, "it stamps on the brakes in front of the others"
    *_, (speed, line) = rival_alone(failing, 240)
    assert speed == 0 and abs(line - 128) > 90


@pytest.mark.parametrize(("gap", "line", "is_towed"), [(4, 128, 1), (4, 230, 0), (9, 128, 0)])
def test_a_slipstream_is_close_behind_a_car(gap, line, is_towed):
    race = BareRace("runway", mode="RACE")
    race.park_rivals(1000)
    race.put_player(race.track.length - 12, mph=140)
    race.put_rival(1, race.place() + gap, line, 160, lap=0)
    race.put_rival(2, 500, 128, 140)
    race.put_rival(3, 500 + gap, line, 160)
    track_order = race.array("trackOrder")
    race.call("GuideCar", a=200, y=track_order.index(2))
    towed = race["wishSpeed"]
    race.call("GuideCar", a=200, y=track_order.index(3))
    assert towed - race["wishSpeed"] == is_towed * race.symbols["TOW_GAIN"]

    race.call("GuideCar", a=255, y=race["playerIndex"])
    race.run_physics(0.28)
    alone = BareRace("runway")
    alone.set_speed(140)
    alone.run_physics(0.28)
    assert race.speed - alone.speed == pytest.approx(0.45 * is_towed, abs=0.1)


def test_gravity_does_not_depend_on_the_camera():
    speeds = set()
    for pitch in (0, 5000):
        race = BareRace("steepest")
        race.put_player(16, mph=40)
        race.poke("cameraPitch", pitch, size=2)
        race.run_physics(0.2)
        speeds.add(race.speed)
    assert len(speeds) == 1


def trips_over_the_grass(name, assist):
    race = BareRace(name, practice_at=circuit(name).length - 4, assist=assist)
    driver, surfaces = LateDriver(race), []
    while race["lapsBegun"] < 2:
        driver.tick()
        surfaces.append(race["onGrass"])
    return sum(now > before for before, now in pairwise(surfaces))


@pytest.mark.parametrize("name", ["oval", *long("kestrel-ridge", "silverstone", "monza")])
def test_assistance_keeps_a_late_driver_on_the_road(name):
    assert trips_over_the_grass(name, assist=True) == 0
    assert name == "oval" or trips_over_the_grass(name, assist=False) >= 3


def test_from_pole_the_player_is_not_out_dragged_by_an_expert():
    race = BareRace("kestrel-ridge", mode="DEMO", paces=CLASSES[-1].paces, grid=tuple(range(CARS)))
    race["autopilotPace"] = 255
    for _ in range(100):
        race.tick()
    assert race["mph"] > 55
    assert max(range(CARS), key=race.position) == PLAYER


@pytest.mark.long
@pytest.mark.parametrize("name", ["kestrel-ridge", "lantern-quay"])
def test_expert_can_be_won_in_the_player_s_car(name):
    """From pole, by the autopilot at full pace with a little more front wing."""

    def place(seed):
        paces, grid = CLASSES[-1].paces, tuple(range(CARS))
        race = BareRace(name, mode="DEMO", paces=paces, grid=grid, wings=(32, 20), seed=seed)
        race["autopilotPace"] = 255
        while not race["finalPlace"]:
            race.tick()
        return race["finalPlace"]

    assert any(place(seed) == 1 for seed in range(8))
