"""Run with `pytest`."""

from pathlib import Path

import pytest
from PIL import Image

import hairpin

PROJECT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def disc():
    return hairpin.build_disc(folder=PROJECT)


def test_the_picture_fills_the_screen_within_half_a_second(disc):
    cpu = hairpin.load_cpu(disc)  # One routine, on a bare 6502
    assert cpu.call("DrawPicture").cycles < hairpin.SECOND // 2
    assert cpu.peek("zx0Target", size=2) == 0x8000


def test_the_screen_shows_the_picture_and_break_leaves_it(disc):
    drawn = Image.open(PROJECT / "art" / "sunset.png").convert("RGB")
    above_caption = (0, 0, 160, 232)
    with hairpin.boot(disc.image) as bbc:  # The whole machine
        bbc.run_to(disc.symbols["Show"])
        spent = bbc.profile(hairpin.SECOND // 4, disc.labels)
        assert max(spent, key=spent.get) == "Zx0Unpack"
        bbc.run(hairpin.SECOND // 2)
        shown = bbc.screenshot(raw=True).resize(drawn.size, Image.Resampling.NEAREST)
        assert shown.crop(above_caption).tobytes() == drawn.crop(above_caption).tobytes()
        bbc.press("BREAK")
        bbc.run_to_text("BASIC")
