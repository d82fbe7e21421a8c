"""The time trial: the camera between ticks, and the ghost."""

import contextlib
from functools import cache

import pytest

from hairpin.beeb.emulator.machine import SECOND
from hairpin.build.settings import BuildSettings
from hairpin.game.disc import DiscOptions, assemble_disc, build_game_disc
from hairpin.game.ghost_file import GHOST_SPAN
from hairpin.game.models.fixed_point import signed_word
from hairpin.track.engine.compiler import profile_lap_time
from support.emulators import booted
from support.front_end import playing, saved_ghosts, saved_laps
from support.race import Session, circuit, long, race_program, wrapped
from support.race_bare import BareRace
from support.race_drivers import autopilot_tick
from support.race_emulated import EmulatedRace

GHOST = 1
NO_TIME = 0xFFFF


def trial(name="oval", **session):
    return BareRace(name, program="TRIAL", practice_at=circuit(name).length - 12, **session)


def ghost_of(race):
    """What the front end would save."""
    race.call("ReturnGhost")
    return bytes(race.array("ghostData", 2 * -(-race.track.length // GHOST_SPAN)))


def ghost_at(race, hundredths):
    race.poke("lapTime", hundredths, size=2)
    race["fieldsOwed"] = 0
    race.call("PlaceGhost")
    return race.place(GHOST), race.peek("carRacingLine", GHOST)


@cache
def first_lap(name):
    """The autopilot's: its time, its ghost, and its clock, place and line at each tick."""
    race, trace = trial(name), []
    while race["lapsBegun"] < 2:
        autopilot_tick(race)
        if race["lapsBegun"] == 1:
            trace.append((race.peek("lapTime", size=2), race.place(), race["carRacingLine"]))
    ghost = ghost_of(race)
    assert race["resultNewGhost"]
    return race.peek("lastLapTime", size=2), ghost, trace


def test_between_ticks_the_camera_goes_half_as_far_again_and_then_comes_back():
    race = trial("steepest")
    race.put_player(16, mph=90)
    race.run(0.2, steering=60)

    def view():
        return race.camera, race.peek("cameraY", size=2), race.heading

    before = view()
    race.tick()
    now = view()
    race["fieldsOwed"] = 1
    race.call("AimBetweenTicks")
    assert abs(wrapped(race.camera - now[0]) - wrapped(now[0] - before[0]) / 2) < 1
    for earlier, later, between in zip(before[1:], now[1:], view()[1:], strict=True):
        assert abs(signed_word(later - earlier)) > 10
        assert signed_word(between - later) == signed_word(later - earlier) // 2
    race.call("ReturnCamera")
    assert view() == now


@pytest.mark.parametrize("name", ["oval", *long("runway", "laguna-seca", "monza")])
def test_a_saved_ghost_retraces_its_lap(name):
    time, ghost, trace = first_lap(name)
    assert sum(ghost[::2]) == time // 2
    race = trial(name, record=time, ghost=ghost)
    assert ghost_of(race) == ghost and not race["resultNewGhost"]
    across = []
    for hundredths, place, line in trace[:-1]:
        ghost_place, ghost_line = ghost_at(race, hundredths)
        assert ghost_place == pytest.approx(place, abs=1.2)
        across.append(abs(ghost_line - line))
    assert sum(across) / len(across) < 12


def test_the_gap_is_what_has_been_lost_and_a_slower_lap_leaves_the_ghost_alone():
    time, ghost, trace = first_lap("oval")
    race = trial(record=time, ghost=ghost)
    race["autopilotPace"] = 200
    while race["lapsBegun"] < 2:
        autopilot_tick(race)
        if race["lapsBegun"] == 1 and race["ticks"] % 4 == 0:
            then = min(trace, key=lambda at: abs(at[1] - race.place()))[0]
            gap = race.peek("ghostGap", size=2, signed=True)
            assert gap == pytest.approx(race.peek("lapTime", size=2) - then, abs=20)
    assert gap > 150
    assert ghost_of(race) == ghost and not race["resultNewGhost"]


@pytest.mark.parametrize("name", ["oval", *long("runway", "silverstone")])
@pytest.mark.parametrize("share", [None, 0.97, 1.4])
def test_without_the_record_s_ghost_it_drives_the_racing_line(name, share):
    track = circuit(name)
    ideal = 100 * profile_lap_time(track.speeds)
    record = NO_TIME if share is None else round(share * ideal)
    race = trial(name, record=record, ghost=bytes(range(40)))
    time = 2 * sum(ghost_of(race)[::2])
    assert time == (pytest.approx(ideal, rel=0.04) if share is None else record & ~1)
    places = [ghost_at(race, hundredths) for hundredths in range(0, time, 40)]
    assert places == sorted(places) and places[-1][0] > track.length - 8
    across = [abs(line - track.racing_line[int(place)]) for place, line in places]
    assert sum(across) / len(across) < 15
    assert ghost_at(race, time + 10)[0] < 2


def test_a_cut_lap_leaves_no_ghost():
    race = trial()
    given = ghost_of(trial())
    race.put_player(race.track.length - 2, mph=100)
    race["carLap"] = race["lapsBegun"] = race["recordedLap"] = 1
    race["lapIsVoid"] = 255
    race.run(0.5)
    assert race["lapsBegun"] == 2
    assert ghost_of(race) == given and not race["resultNewGhost"]


@contextlib.contextmanager
def emulated_trial(name, folder, session):
    program = race_program(program="TRIAL")
    options = DiscOptions(demo=True, trial=True)
    disc = assemble_disc(program, [circuit(name)], options, BuildSettings(folder))
    with booted(disc.image, junk=True) as bbc:
        race = EmulatedRace(bbc, name)
        race.symbols = program.symbols
        race.start(session)
        race.set_countdown(1)
        yield race


def test_the_car_drives_the_same_at_either_frame_rate(tmp_path):
    cars, pictures = [], []
    for scenery in (False, True):
        with emulated_trial("steepest", tmp_path, Session("DEMO", scenery=scenery)) as race:
            names = ("ticks", "cameraX", "cameraZ", "heading", "forwardSpeed")
            peek = [race.symbols[name] for name in names]
            ticks = race.bbc.trace([race.symbols["phasePlayer"]], 8 * SECOND, peek=peek)
            cars.append([hit.memory for hit in ticks[:190]])
            pictures.append(race.word("frameCount"))
    assert cars[0] == cars[1] and len(set(map(tuple, cars[0]))) == 190
    assert pictures[0] > 280 and 195 <= pictures[1] <= 201


@pytest.mark.long
def test_the_ghost_is_drawn_only_if_it_is_wanted(tmp_path):
    views = []
    for shows_ghost in (False, True):
        session = Session("DEMO", record=3000, scenery=True, shows_ghost=shows_ghost)
        with emulated_trial("oval", tmp_path, session) as race:
            race.run(4)
            state = race.state()
            assert 1 < state.gap(0, GHOST) < 30 or not shows_ghost
            views.append(race.view())
    straight_ahead = slice(60, 100)
    assert (views[0] != views[1])[:, straight_ahead].sum() > 20


@pytest.mark.long
def test_a_lap_from_the_menus_is_saved_and_comes_back_as_the_ghost(tmp_path):
    game = build_game_disc([circuit("oval")], DiscOptions(), BuildSettings(tmp_path))
    symbols = game.others[0].symbols
    with playing(game) as player:
        bbc = player.bbc

        def drive(seconds):
            player.start()
            bbc.run_to(symbols["StartRace"])
            keys = bbc.peek(symbols["ReadControls"], symbols["autopilotEnd"] - symbols["Autopilot"])
            autopilot = bbc.peek(symbols["Autopilot"], len(keys))
            bbc.run_to(symbols["RaceLoop"])
            bbc.poke(symbols["ReadControls"], autopilot)
            bbc.poke(symbols["SYSTEM_VIA"] + symbols["VIA_IFR"], bytes([symbols["VIA_IRQ_KEY"]]))
            bbc.run(seconds * SECOND)
            bbc.run_to(symbols["RaceLoop"])
            bbc.poke(symbols["ReadControls"], keys)

        player.press("2", "RETURN")
        drive(28)
        bbc.press("ESCAPE")
        assert "Saved to the disc" in player.wait()
        ((lap,), (ghost,)) = saved_laps(bbc.disc()).values(), saved_ghosts(bbc.disc()).values()
        assert sum(ghost[::2]) == lap // 2

        drive(14)
        assert bbc.peek(symbols["ghostTime"], len(ghost) // 2) == ghost[::2]
        assert abs(signed_word(bbc.word(symbols["ghostGap"]))) < 20
