"""The tutorial's steps in the page. `test_manual.py` runs the rest of it."""

import re

import pytest

from support.command import CHECKOUT, hairpin
from support.editor import until
from support.playing import playing

pytestmark = pytest.mark.long

TUTORIAL = (CHECKOUT / "docs/tutorial.md").read_text(encoding="utf-8")


def test_the_page_says_hello_and_the_debugger_shows_the_bug(chromium, tmp_path):
    hairpin(tmp_path, "init", ".", "--example", "blank")
    hairpin(tmp_path, "build")
    with playing(chromium, tmp_path) as page:
        screen = "Array.from({ length: 1000 }, (_, i) => machine.beeb.cpu.peekmem(0x7c00 + i))"
        until(lambda: b"Hello from Hairpin" in bytes(page.look(screen)))

    source = re.search(r"file: asm/main.asm.j2 -->\n```asm\n(.*?)```", TUTORIAL, re.DOTALL)[1]
    (tmp_path / "asm/main.asm.j2").write_text(source, encoding="utf-8")
    hairpin(tmp_path, "build")
    clicked = re.search(r"number of the line `(.*?)`", TUTORIAL)[1]
    line = source[: source.index(clicked)].count("\n") + 1
    with playing(chromium, tmp_path, "--debug") as page:
        page.find(f'#lines [data-line="{line}"] span').click()
        angles = set()
        for _ in range(2):
            until(lambda: page.look("machine.isPaused"))
            assert int(page.text("#lines .here span")) == line
            assert page.find("#register-x").get_property("value") == "&00"
            angles.add(page.find('#variables [aria-label="angle"]').get_property("value"))
            page.find("#go").click()
        assert len(angles) == 2
