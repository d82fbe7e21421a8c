"""Run with `pytest`."""

from pathlib import Path

import hairpin

PROJECT = Path(__file__).parent.parent


def test_the_plasma_is_drawn_and_then_moves():
    disc = hairpin.build_disc(folder=PROJECT)
    with hairpin.boot(disc.image) as bbc:
        bbc.run_to(disc.symbols["Animate"])
        bbc.run(hairpin.SECOND // 10)
        first = bbc.screenshot(raw=True)
        bbc.run(hairpin.SECOND // 2)
        assert len(first.getcolors()) == 7
        assert bbc.screenshot(raw=True) != first
