"""The screen and the joystick, on machines whose timing differs from jsbeeb's."""

import pytest

from hairpin.beeb.emulator.machine import FIELD
from support.race import Session
from support.race_checks import check_screen
from support.race_emulated import emulated_race

LDA_IMMEDIATE = 0xA9


def delay_every_interrupt(race, microseconds):
    """As a machine whose interrupts or picture come later or sooner would."""
    start, time = race.symbols["StartField"], race.symbols["TOP_TIME"] + microseconds
    assert race.bbc.byte(start + 3) == race.bbc.byte(start + 8) == LDA_IMMEDIATE
    race.bbc.poke(start + 4, bytes([time & 0xFF]))
    race.bbc.poke(start + 9, bytes([time >> 8]))
    race.bbc.run(3 * FIELD)


@pytest.fixture(scope="module")
def race():
    with emulated_race("oval") as race:
        race.set_countdown(255)
        race.run(0.5)
        yield race


@pytest.mark.parametrize("microseconds", [-28, 36, 0])
def test_the_sky_and_skyline_are_clean_when_the_timing_is_out(race, microseconds):
    delay_every_interrupt(race, microseconds)
    check_screen(race)


@pytest.mark.parametrize("lines", [1, 4, 2])
def test_the_width_of_the_vertical_sync_does_not_matter(race, lines):
    race.run_to("phaseErase")
    race.bbc.poke(race.symbols["CRTC_ADDRESS"], bytes([3]))
    race.bbc.poke(race.symbols["CRTC_DATA"], bytes([lines << 4 | 4]))
    race.bbc.run(3 * FIELD)
    check_screen(race)


def test_beebem_is_not_shown_more_sky(race):
    """It shows any row below R6 as it then stands, except the first four after vsync."""
    race.bbc.watch_writes([range(0xFE00, 0xFE02)])
    race.bbc.run(2 * FIELD)
    values = [write.value for write in race.bbc.writes()]
    race.bbc.watch_writes([])
    rows = [
        value for register, value in zip(values[::2], values[1::2], strict=True) if register == 6
    ]
    assert len(rows) >= 3
    assert max(rows) <= race.symbols["SYNC_ROW"] + 4


def test_the_joysticks_axes_stay_apart_when_ticks_come_together():
    with emulated_race("oval", Session(joystick=True)) as race:
        race.bbc.joystick(-1, -1)
        race.run(0.3)
        joystick = race.symbols["joystick"]
        held = race.bbc.peek(joystick, 2)
        assert held[0] != held[1]
        race.run_to("phaseErase")
        race.bbc.poke(race.symbols["fieldsOwed"], bytes([12]))
        hits = race.bbc.trace(
            [race.symbols["DrivePlayer"]], 8 * FIELD, peek=[joystick, joystick + 1]
        )
        assert len(hits) > 6
        assert {hit.memory for hit in hits} == {held}
