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


def test_a_shade_is_always_a_right_hand_pixel():
    cpu = hairpin.load_cpu(hairpin.build_disc(folder=PROJECT))
    for y in range(0, 256, 5):
        for x in range(160):
            cpu["pixelX"], cpu["pixelY"] = x, y
            result = cpu.call("Shade")
            assert result.a & 0b10101010 == 0
            assert result.cycles <= 110


def test_drawing_spends_most_of_its_time_on_shades():
    disc = hairpin.build_disc(folder=PROJECT)
    with hairpin.boot(disc.image) as bbc:
        bbc.run_to(disc.symbols["DrawPlasma"])
        spent = bbc.profile(hairpin.SECOND // 10, disc.labels)
        assert spent["Shade"] > 2 * spent["DrawPlasma"]
