"""The page's debugger, in a real Chromium."""

import pytest

from hairpin.cli.main import main
from support.editor import until
from support.playing import TOTAL, VERSION, line_of, make_project, playing, rebuild

pytestmark = pytest.mark.long

CALL, ADD, STORE = line_of("JSR Sum"), line_of("ADC #"), line_of("STA total")

ROM = """\
ORG &8000
.Start EQUB 0, 0, 0 : JMP Service : EQUB &82, LO(rights), 1 : EQUS "X"
.rights EQUS 0, "(C)", 0
.Service
 CMP #4 : BEQ crash
 RTS
.crash
 BRK
SAVE "X", Start, P%
"""

MACROS = """\
one = &70 : two = &71
MACRO BUMP address
 INC address
ENDMACRO
ORG &2000
.Main
 BUMP one
 BUMP two
 JMP Main
SAVE "MAIN", Main, P%
"""


@pytest.fixture
def page(chromium, tmp_path):
    make_project(tmp_path)
    with playing(chromium, tmp_path, "--debug") as page:
        page.await_byte(VERSION, 1)
        yield page
        assert page.faults() == []


def click_line(page, number):
    page.find(f'#lines [data-line="{number}"] span').click()


def stopped_at(page):
    """The number of the line, once the machine has stopped."""
    until(lambda: page.look("machine.isPaused"))
    return int(page.text("#lines .here span"))


def after(page, button):
    page.find(f"#{button}").click()
    return stopped_at(page)


def value(page, selector):
    return page.find(selector).get_property("value")


def test_breaking_and_stepping_in_a_template(page):
    click_line(page, CALL)
    assert stopped_at(page) == CALL
    assert [after(page, "in"), after(page, "over")] == [line_of(".Sum") + 1, ADD]
    assert "ADC #{{ number }}" in page.text("#lines .here")
    assert page.text("#stack").split() == [
        *("Sum", f"main.asm.j2:{ADD}"),
        *("Loop", f"main.asm.j2:{CALL}"),
    ]
    assert [after(page, "one"), after(page, "one")] == [ADD, ADD]
    assert page.text("#lines .made.next code").endswith("ADC #&04")
    assert value(page, "#register-a") == "&03"
    assert after(page, "out") == CALL + 1
    assert [after(page, "go"), after(page, "over")] == [CALL, CALL + 1]


def test_variables_conditions_and_writes(page):
    page.find("#watch").send_keys("total\n")
    until(lambda: value(page, '#variables [aria-label="total"]') == "&07")
    page.find("#variables .dot").click()
    assert stopped_at(page) == STORE + 1
    assert page.text("#why") == f"main.asm.j2:{STORE} wrote to total: &07 → &07"
    assert int(page.text("#lines .wrote span")) == STORE
    page.find("#variables .dot").click()
    page.find('#variables [aria-label="total"]').send_keys("\b" * 3, "&2A\n")
    assert page.byte(TOTAL) == 42

    click_line(page, CALL)
    page.find("#breakpoints input").send_keys("key = 75 AND versoin = 1\n")
    assert "versoin" in page.text("#breakpoints .fault")
    page.find("#breakpoints input").send_keys("\b" * 7, "ion = 1\n")
    page.find("#go").click()
    page.keys("k")
    assert stopped_at(page) == CALL
    assert value(page, '#variables [aria-label="key"]') == "&4B"


def test_cycles_by_line_routine_and_frame(page):
    click_line(page, CALL)
    stopped_at(page)
    page.find("#marker").send_keys("Sum\n")
    for _ in range(5):
        after(page, "go")
    assert page.text(f'#lines [data-line="{ADD}"]').split()[:3] == [str(ADD), "30", "5"]
    rows = [row.split() for row in page.text("#routines tbody").splitlines()]
    assert ["Sum", "5", "95", "95", "19", "19"] in rows
    assert "Of the last 4, the mean is 40,0" in page.text("#frame-summary").replace("39,9", "40,0")


def test_a_breakpoint_follows_its_line_into_the_next_build(page, tmp_path):
    click_line(page, line_of("STA version"))
    rebuild(tmp_path, "2\n NOP\n NOP")
    page.find("#restart").click()
    until(lambda: page.look("machine.boot.number === 1 && machine.beeb.cycles > 0"))
    assert stopped_at(page) == line_of("STA version") + 2
    assert value(page, "#register-a") == "&02"


def test_a_sideways_rom_is_stopped_at_its_brk(chromium, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "asm").mkdir()
    (tmp_path / "asm" / "rom.asm").write_text(ROM, encoding="ascii")
    settings = 'target = "own"\nprograms = ["rom.asm"]\noutput = "mine.rom"\n'
    (tmp_path / "hairpin.toml").write_text(settings, encoding="ascii")
    assert main(["build"]) == 0
    with playing(chromium, tmp_path, "--debug") as page:
        until(lambda: page.look("machine.beeb.cycles") > 2_000_000)
        page.keys('"foo\n')  # That is *FOO, by place
        until(lambda: page.text("#why").startswith("The program met a BRK at &80"))
        assert page.text("#stack .chosen").split()[-1] == "rom.asm:8"
        assert page.faults() == []


def test_a_stop_in_a_macro_shows_its_call_and_what_it_made(chromium, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_project(tmp_path)
    (tmp_path / "asm" / "main.asm.j2").write_text(MACROS, encoding="ascii")
    assert main(["build"]) == 0
    with playing(chromium, tmp_path, "--debug") as page:
        click_line(page, 8)
        assert stopped_at(page) == 3
        assert page.text("#stack").split() == [
            *("Main", "main.asm.j2:3"),
            *("BUMP", "two", "main.asm.j2:8"),
        ]
        assert page.text("#lines .made.next code").endswith("INC &71")
        assert page.faults() == []


def test_a_disc_with_no_source_is_stepped_as_instructions(chromium, tmp_path):
    (tmp_path / "project").mkdir()
    make_project(tmp_path / "project").rename(tmp_path / "loose.ssd")
    with playing(chromium, tmp_path, "loose.ssd", "--debug") as page:
        page.await_byte(VERSION, 1)
        page.find("#watch").send_keys("&72\n")
        page.find("#variables .dot").click()
        until(lambda: page.text("#why").startswith("The code at &20"))
        assert "no source" in page.text("#why")
        assert page.text("#lines .next code").endswith("RTS")
        page.find("#over").click()
        assert page.text("#lines .next code").endswith("LDA #&80")
        assert page.faults() == []
