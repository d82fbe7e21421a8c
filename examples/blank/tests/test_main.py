"""Run with `pytest`."""

from pathlib import Path

import hairpin

PROJECT = Path(__file__).parent.parent


def test_it_greets_you():
    with hairpin.boot(hairpin.build_disc(folder=PROJECT)) as bbc:
        bbc.run_to("Main")
        bbc.run(hairpin.SECOND // 10)
        assert "Hello from Hairpin" in bbc.screen_text()
