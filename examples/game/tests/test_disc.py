"""Run with `pytest`."""

from pathlib import Path

import hairpin

PROJECT = Path(__file__).parent.parent


def test_the_track_has_no_problems():
    assert hairpin.check_track(PROJECT / "tracks" / "home.toml") == []


def test_the_disc_boots_into_a_race_on_it(tmp_path):
    disc = hairpin.build_disc(folder=PROJECT, output=tmp_path / "demo.ssd", demo=True)
    with hairpin.boot(disc.image) as bbc:
        bbc.run(15 * hairpin.SECOND)
        before = bbc.word(disc.symbols["frameCount"])
        bbc.run(hairpin.SECOND)
        assert bbc.word(disc.symbols["frameCount"]) > before + 10
