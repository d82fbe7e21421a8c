"""What docs/modding.md promises that race/extras.asm can use."""

import re

import pytest

from hairpin.game.features import FEATURES
from support.command import CHECKOUT
from support.race import long, race_program

PAGE = (CHECKOUT / "docs" / "modding.md").read_text(encoding="utf-8")


def first_column(start, end):
    cells = re.findall(r"^\| (`.*?) \|", PAGE[PAGE.index(start) : PAGE.index(end)], re.MULTILINE)
    return set(re.findall(r"`(\w+)`", " ".join(cells)))


@pytest.mark.parametrize("program", ["RACE", *long("TRIAL", "LONG")])
def test_every_name_is_in_every_program(program):
    names = first_column("### Variables", "## Making room")
    assert {"throttle", "PrintPair", "CELL_EXTRA"} < names
    assert not names - race_program(program=program).symbols.keys()


def test_every_feature_is_listed():
    assert first_column("## Making room", "## What will") == FEATURES.keys()
