"""Scale, Resolve and Fraction: the 6502 against its model, and the model against exact maths."""

import math
import random

import pytest

from support.arithmetic_model import SINE_ONE, fraction, resolve, scale
from support.race import long
from support.race_bare import BareRace

# Scale takes short cuts for high bytes of -1, 0 and 1.
AWKWARD_WORDS = (-32768, -32767, -513, -257, -256, -255, -1, 0, 1, 255, 256, 511, 512, 32767)


@pytest.fixture(scope="module")
def cpu():
    return BareRace()


def on_value(cpu, routine, value, argument):
    cpu.poke("value", value, size=2)
    cpu.call(routine, a=argument, x=0x5A)
    assert cpu.x == 0x5A
    return cpu.peek("value", size=2, signed=True)


def word_and_byte_pairs():
    chance = random.Random(1)
    yield from ((word, byte) for word in AWKWARD_WORDS for byte in range(256))
    for _ in range(2000):
        yield chance.randint(-32768, 32767) >> chance.randrange(9), chance.randrange(256)


@pytest.mark.parametrize(("routine", "model"), [("Scale", scale), ("Resolve", resolve)])
def test_the_6502_multiplies_as_the_model_does(cpu, routine, model):
    for value, argument in word_and_byte_pairs():
        assert on_value(cpu, routine, value, argument) == model(value, argument), (value, argument)


@pytest.mark.long
def test_scale_is_right_for_every_short_cut_and_every_word(cpu):
    short_cuts = ((value, share) for value in range(-256, 512) for share in range(256))
    words = ((value, value * 37 % 256) for value in range(-32768, 32768))
    for value, share in (*short_cuts, *words):
        assert on_value(cpu, "Scale", value, share) == scale(value, share)


@pytest.mark.parametrize("stride", [11, *long(1)])
def test_the_6502_divides_as_the_model_does(cpu, stride):
    for whole in {*range(0, 256, stride), 1, 127, 128, 129, 255}:
        cpu["factor"] = whole
        for part in range(whole + 1):
            cpu.call("Fraction", a=part)
            assert cpu.a == fraction(part, whole), (part, whole)


def test_scaling_rounds_the_true_product_down():
    for value, share in word_and_byte_pairs():
        assert 0 <= value * share / 256 - scale(value, share) < 1


def test_resolving_is_within_a_256th_of_the_true_sine():
    for value, angle in word_and_byte_pairs():
        exact = value * SINE_ONE / 256 * math.sin(angle * math.tau / 256)
        assert abs(resolve(value, angle) - exact) < 1 + abs(value) / 256


def test_every_fraction_is_at_most_a_256th_short():
    for whole in range(1, 256):
        assert all(
            0 <= 256 * part / whole - fraction(part, whole) <= 1 for part in range(whole + 1)
        )
