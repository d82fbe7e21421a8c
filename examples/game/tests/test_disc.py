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


def test_print_text_returns_the_offset_of_the_next_text():
    cpu = hairpin.load_cpu(hairpin.build_disc(folder=PROJECT), program="brakes.asm")
    cpu["OSWRCH"] = 0x60  # An RTS, as a bare 6502 has no operating system
    result = cpu.call("PrintText", x=9, y=0)
    assert (result.x, result.y) == (9, cpu.read("texts", 256).index(0) + 1)


def test_the_chart_runs_after_break():
    with hairpin.boot(hairpin.build_disc(folder=PROJECT).image) as bbc:
        bbc.press("BREAK")
        bbc.run_to_text("BASIC")
        bbc.type("*RUN BRAKES\n")
        bbc.run_to_text("Stopping distance")
