"""The frame bench's arithmetic on a made-up race, and its bookkeeping on a real one."""

import pytest

from hairpin.beeb.emulator.machine import FIELD
from hairpin.bench.frames import Sample, sample_race, summarise
from support.emulators import booted
from support.race import race_program
from support.race_emulated import game_disc


def made_up_race(frames):
    """Each frame is its fields, the player's place, laps begun, and its cycles of waiting."""
    cycle = 0
    for count, (fields, place, laps, idle) in enumerate(frames):
        times = [(n * FIELD, "StartField") for n in range(fields)]
        for time, label in sorted([*times, (1, "phaseWait"), (1 + idle, "phaseRoad")]):
            yield Sample(label, cycle + time, count % 256, place, laps, 6000 + laps)
        cycle += fields * FIELD


def test_frames_are_counted_from_flip_to_flip():
    frames = [(10, 20, 0, 500), *[(2, 5, 1, 500)] * 3, (4, 2, 2, 500), *[(2, 1, 3, 500)] * 997]
    figures = summarise("Made up", list(made_up_race(frames)))
    assert figures.overall.frames == 1000
    assert figures.overall.percent_at_25_fps == pytest.approx(100 * 999 / 1000)
    assert figures.overall.slowest_fps == 12.5
    assert (figures.place, figures.lap_times) == (1, (60.02, 60.03))


def test_each_phase_lasts_until_the_next_begins():
    frames = [(2, 9, 1, 1000), (3, 9, 1, 3000), (2, 9, 1, 500)]
    figures = summarise("Made up", list(made_up_race(frames)))
    assert (figures.phases["wait"].mean, figures.phases["wait"].worst) == (2000, 3000)
    assert figures.phases["road"].worst == figures.busy.worst == 3 * FIELD - 3000


def test_the_phases_of_a_real_race_add_up_to_its_frames():
    symbols = race_program().symbols
    with booted(game_disc("oval")) as bbc:
        figures = summarise("Oval", list(sample_race(bbc, symbols, seconds=4)))
        assert figures.overall.frames == pytest.approx(bbc.word(symbols["frameCount"]), abs=2)
    cycles = sum(phase.mean for phase in figures.phases.values())
    assert cycles == pytest.approx(50 * FIELD / figures.overall.mean_fps, rel=0.02)
