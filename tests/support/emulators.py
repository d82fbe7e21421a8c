"""Booting discs in tests: a missing emulator is a skip, or a failure where one is required."""

import functools
import os

import pytest

from hairpin.beeb.emulator import jsbeeb_install
from hairpin.beeb.emulator.machine import EmulatorMissingError
from hairpin.beeb.emulator.setup import JSBEEB_MODELS
from hairpin.running import boot

EVERY_MODEL = list(JSBEEB_MODELS)


@functools.cache
def why_no_emulator():
    """Install jsbeeb if need be, and return the reason if it cannot run."""
    try:
        jsbeeb_install.node_program("node")
        jsbeeb_install.package()
    except EmulatorMissingError as error:
        return str(error)
    return None


def need_emulator():
    """End the test unless jsbeeb can run."""
    if reason := why_no_emulator():
        if os.environ.get("HAIRPIN_REQUIRE_EMULATORS") == "1":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)


def booted(*arguments, **options):
    """`hairpin.boot`, for tests."""
    need_emulator()
    return boot(*arguments, **options)
