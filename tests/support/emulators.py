"""Booting discs in tests: a missing emulator is a skip, or a failure where one is required."""

import os

import pytest

from hairpin.beeb.emulator.boot import EMULATORS, boot, choose_emulator
from hairpin.beeb.emulator.machine import EmulatorMissingError

each_emulator = pytest.mark.parametrize("emulator", list(EMULATORS))

EVERY_MACHINE = [(name, model) for name, each in EMULATORS.items() for model in each.MODELS]
each_machine = pytest.mark.parametrize(("emulator", "model"), EVERY_MACHINE)


def need_emulator(emulator=None, model="b"):
    """Return the name of an installed emulator that has the model, or end the test."""
    try:
        return choose_emulator(model, emulator)
    except EmulatorMissingError as error:
        if os.environ.get("HAIRPIN_REQUIRE_EMULATORS") == "1":
            pytest.fail(str(error), pytrace=False)
        pytest.skip(str(error))


def booted(disc, model="b", *, emulator=None, **options):
    """`hairpin.beeb.emulator.boot.boot`, for tests."""
    return boot(disc, model, emulator=need_emulator(emulator, model), **options)
