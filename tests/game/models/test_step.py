import math

from hairpin.track.engine.step import step, step_sine


def test_the_sine_of_every_heading_is_within_a_seventieth_of_a_unit():
    for heading in range(0x10000):
        assert abs(step_sine(heading) / 256 - 120 * math.sin(heading * math.tau / 0x10000)) < 1 / 70


def test_steps_along_the_axes_are_exact():
    whole = 120 * 256
    steps = [step(quarter * 0x4000) for quarter in range(4)]
    assert steps == [(0, whole), (whole, 0), (0, -whole), (-whole, 0)]
