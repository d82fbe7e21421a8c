"""The car's tables. `test_car.py` drives the car that they make."""

from hairpin.game.tables import tuning
from hairpin.track.course.limits import TOP_SPEED
from support.race import race_program

TABLES = {table.name: table.values for table in tuning.TABLES}


def test_every_entry_is_a_byte_and_every_speed_has_one():
    assert all(0 < entry < 256 for table in TABLES.values() for entry in table)
    reaches = (
        4 * len(TABLES["raceSteeringLock"]),
        8 * len(TABLES["raceRivalPull"]),
        8 * len(TABLES["raceAimGain"]),
    )
    assert min(reaches) >= TOP_SPEED > max(tuning.GEAR_TOP_SPEEDS)
    assert len(TABLES["raceTorque"]) == 256 // 16


def test_the_6502_and_the_tables_assume_the_same_timing():
    symbols = race_program().symbols
    assert symbols["TICK_HUNDREDTHS"] / 100 == symbols["TICK_FIELDS"] / 50 == tuning.TICK


def test_the_automatic_gearbox_cannot_hunt():
    symbols, ratios = race_program().symbols, TABLES["raceGearRatio"]
    for gear in range(1, symbols["TOP_GEAR"]):
        after_changing_up = symbols["CHANGE_UP_REVS"] * ratios[gear + 1] / ratios[gear]
        assert after_changing_up > symbols["CHANGE_DOWN_REVS"] + 4
