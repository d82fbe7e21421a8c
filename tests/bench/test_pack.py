"""The count of what was drawn, on a real race and on one that has been made to leave things out."""

import pytest

from hairpin.bench.pack import DEMO, watch_pack
from support.emulators import booted
from support.race import circuit, race_program
from support.race_bare import RTS
from support.race_emulated import game_disc


@pytest.mark.parametrize(
    ("removed", "has_cars", "has_scenery"),
    [(None, True, True), ("AddCars", False, True), ("AddGantry", True, False)],
)
def test_the_census_sees_what_is_left_out(removed, has_cars, has_scenery):
    symbols = race_program().symbols
    with booted(game_disc("oval")) as bbc:
        bbc.run_to(symbols["StartRace"])
        if removed:
            bbc.poke(symbols[removed], bytes([RTS]))
        census = watch_pack(bbc, symbols, circuit("oval"), DEMO, seconds=1).census
    assert census.near_cars_due >= 6 * census.pictures and census.scenery_due > 3 * census.pictures
    assert (census.near_cars_drawn == census.near_cars_due) is has_cars
    assert (census.scenery_drawn == census.scenery_due) is has_scenery
    assert (census.missing == 0) is (removed is None)
