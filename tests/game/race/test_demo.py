"""Demo discs: both projections, both emulators, and the autopilot's laps."""

import json

import pytest

from hairpin.beeb.emulator.machine import SECOND
from hairpin.locations import bundled_tracks
from hairpin.track.units import SEGMENT_METRES, SPEED_UNIT
from support.command import hairpin
from support.emulators import booted
from support.laps import OVAL
from support.race import CARS, EXTREME_CIRCUITS, Session, long
from support.race_checks import check_orders, check_positions, is_located
from support.race_emulated import emulated_race

CAR_ARRAYS = (
    "objTrackSection",
    "objSectionSegmt",
    "objectSegmentLo",
    "objectSegmentHi",
    "carProgress",
    "carRacingLine",
    "carSpeedHi",
)


@pytest.mark.parametrize("projection", ["fast", "classic"])
def test_each_projection_builds_verifies_and_races_under_the_published_names(projection, tmp_path):
    (tmp_path / "oval.toml").write_text(OVAL, encoding="utf-8")
    hairpin(tmp_path, "build", "oval.toml", "--demo", "--projection", projection)
    assert ("arctanY" in hairpin(tmp_path, "tables", "verify").stdout) == (projection == "classic")
    symbols = json.loads((tmp_path / "build" / "symbols.json").read_text(encoding="utf-8"))
    assert symbols["CAR_COUNT"] == CARS

    with booted(tmp_path / "ssd" / "hairpin.ssd") as bbc:
        bbc.run_to(symbols["RaceLoop"])
        grid = {name: bbc.peek(symbols[name], CARS) for name in CAR_ARRAYS}
        bbc.run(7 * SECOND)
        cars = {name: bbc.peek(symbols[name], CARS) for name in CAR_ARRAYS}
        assert 100 < bbc.word(symbols["frameCount"]) <= 176
    before, after = (
        [
            low + 256 * high
            for low, high in zip(at["objectSegmentLo"], at["objectSegmentHi"], strict=True)
        ]
        for at in (grid, cars)
    )
    assert before[0] == min(before) < after[0]
    assert not any(grid["carSpeedHi"]) and all(cars["carSpeedHi"])


@pytest.mark.parametrize(
    "name", ["oval", *long(*EXTREME_CIRCUITS, *(path.stem for path in bundled_tracks()))]
)
def test_the_autopilot_laps_in_traffic_and_keeps_to_the_road(name):
    with emulated_race(name, Session("DEMO", laps=2)) as race:
        ideal = sum(SEGMENT_METRES / (speed * SPEED_UNIT) for speed in race.road.track.speeds)
        race.set_countdown(1)
        start, on_grass = race.bbc.cycles, []
        while race["lapsBegun"] < 2:
            assert race.bbc.cycles - start < (12 + 1.6 * ideal) * SECOND
            race.run(0.5)
            state = race.state()
            assert not state["crashTimer"]
            on_grass.append(bool(state["onGrass"]))
            check_positions(state)
            check_orders(state)
            assert is_located(state, race.road)
        assert race.word("lastLapTime") / 100 > ideal
    # It cuts the corners of chicanes that are as tight as the limits allow.
    assert sum(on_grass) <= (0.25 if name in ("narrowest", "widest") else 0.02) * len(on_grass)
