"""The promises of `Machine`."""

import itertools
import subprocess

import pytest

from hairpin.beeb.disc import BootOption, Disc, DiscFile, double_sided_image, parse_image
from hairpin.beeb.emulator.boot import boot
from hairpin.beeb.emulator.machine import (
    FIELD,
    SECOND,
    EmulatorMissingError,
    NotReachedError,
)
from hairpin.errors import UsageError
from support.emulators import EVERY_MODEL, booted, need_emulator
from support.probe import BASIC_DISC, COUNTER, KEY, LOOP, SPLIT_SCREEN, probe_disc

QUICK = 3 * FIELD


@pytest.fixture(scope="module")
def bbc():
    with booted(probe_disc(), junk=True) as machine:
        machine.trace([LOOP], 5 * SECOND, max_hits=4)
        yield machine


def test_it_runs_for_the_cycles_asked(bbc):
    start = bbc.cycles
    bbc.run(12_345)
    assert 12_345 <= bbc.cycles - start < 12_345 + 16


def test_a_trace_sees_every_pass_once_however_it_is_split(bbc):
    hits = []
    for cycles, most in [(100_000, None), (SECOND, 1), (SECOND, 2), (7, None), (90_001, None)]:
        hits += bbc.trace([LOOP], cycles, peek=[COUNTER], max_hits=most)
    assert len(hits) >= 7
    for first, second in itertools.pairwise(hits):
        assert (second.memory[0] - first.memory[0]) % 256 == 1
        assert second.cycle - first.cycle == pytest.approx(FIELD, abs=1500)


def test_run_to_stops_before_the_instruction(bbc):
    cycle = bbc.run_to(LOOP)
    assert (bbc.pc, bbc.cycles) == (LOOP, cycle)
    bbc.poke(COUNTER, b"\x07")
    bbc.run_to(LOOP + 2)
    assert (bbc.byte(COUNTER), bbc.cycles - cycle) == (8, 5)


def test_run_to_gives_up_at_its_limit(bbc):
    with pytest.raises(NotReachedError, match="did not reach &3000 in 1,000 cycles"):
        bbc.run_to(0x3000, 1000)


def test_junk_outlasts_the_clearing_of_ram(bbc):
    assert len(set(bbc.peek(0x0400, 0x400))) > 200
    assert len(set(bbc.peek(0x3000, 0x400))) > 200


@pytest.mark.parametrize(("name", "number"), [("a", 0x41), (";", 0x57), ("F7", 0x16), ("0", 0x27)])
def test_the_os_sees_keys_by_their_internal_numbers(bbc, name, number):
    bbc.key_down(name)
    bbc.run(QUICK)
    held = bbc.byte(KEY)
    bbc.key_up(name)
    bbc.run(QUICK)
    assert (held, bbc.byte(KEY)) == (number, 0xFF)


def test_a_watch_records_the_guests_stores_only(bbc):
    bbc.run_to(LOOP)
    bbc.watch_writes([range(COUNTER, COUNTER + 1), range(0x3000, 0x3100)])
    bbc.poke(COUNTER, b"\x10")
    bbc.run(FIELD + FIELD // 2)
    bbc.watch_writes([])
    bbc.run(FIELD)
    writes = bbc.writes()
    assert [write[:2] for write in writes] == [(COUNTER, 0x11), (COUNTER, 0x12)]
    assert all(LOOP <= write.pc <= LOOP + 2 for write in writes)
    assert bbc.writes() == []


def test_screenshots_are_exact_or_television_shaped(bbc):
    bbc.run(QUICK)
    raw = bbc.screenshot(raw=True)
    assert raw.size == (640, 256)
    assert raw.getbbox() == (0, 0, 4, 1)
    assert raw.getpixel((3, 0)) == (255, 0, 0)
    television = bbc.screenshot()
    assert television.size == (768, 576)
    assert television.getbbox()[:2] == ((768 - 590) // 2, (576 - 512) // 2)
    assert bbc.screen_text() == ""


def test_a_screen_made_of_two_6845_frames_is_one_picture():
    with booted(probe_disc(SPLIT_SCREEN)) as machine:
        machine.run(SECOND)
        raw = machine.screenshot(raw=True)
    assert raw.size == (640, 96)
    assert [raw.getpixel((0, 0)), raw.getpixel((0, 64))] == [(255, 0, 0), (255, 255, 255)]


def test_a_profile_accounts_for_every_cycle(bbc):
    start = bbc.run_to(LOOP)
    spent = bbc.profile(FIELD // 2)
    assert sum(spent.values()) == bbc.cycles - start
    assert spent[LOOP] == 5


def test_a_profile_by_name_gives_the_time_outside_the_program_to_the_os(bbc):
    spent = bbc.profile(FIELD // 2, {"unused": LOOP - 0x100, "loop": LOOP, "Loop": LOOP})
    assert next(iter(spent)) == "(operating system)"
    assert spent.keys() <= {"(operating system)", "(paged ROM)", "(no label)", "Loop"}
    assert sum(spent.values()) == pytest.approx(FIELD // 2, abs=16)


def test_break_resets_and_shift_break_boots_a_double_sided_disc():
    commands = DiscFile("!BOOT", b"*TYPE :2.BACK\r")
    front = Disc((commands,), boot_option=BootOption.EXEC, tracks=40)
    back = Disc((DiscFile("BACK", b"Side two\r"),), tracks=40)
    with booted(double_sided_image(front, back)) as bbc:
        bbc.run_to_text("Side two", 10 * SECOND)
        bbc.press("break")
        bbc.run_to_text("BASIC", 5 * SECOND)
        assert "Side two" not in bbc.screen_text()
        bbc.press("SHIFT", "BREAK")
        bbc.run_to_text("Side two", 10 * SECOND)


def test_the_guest_saves_to_a_copy_and_makes_sound(tmp_path):
    path = tmp_path / "blank disc é.ssd"
    path.write_bytes(BASIC_DISC)
    with booted(path) as machine:
        machine.run_to_text(">")
        machine.poke(0x3000, b"lap")
        machine.type("*SA.A 3000+3\n", hold=QUICK)
        machine.run_to_text("+3\n>")
        assert parse_image(machine.disc())[0].file("A").data == b"lap"
        machine.type("*L.A 4000\n", hold=QUICK)
        machine.run_to_text("4000\n>")
        assert machine.peek(0x4000, 3) == b"lap"
        machine.type("SO.1,-15,89,-1\n", hold=QUICK)
        (tone,) = (channel for channel in machine.sound() if channel.audible)
        assert tone.hertz == pytest.approx(440, rel=0.03)
    assert path.read_bytes() == BASIC_DISC


def test_a_write_protected_disc_refuses_a_save():
    with booted(BASIC_DISC, write_protect=True) as machine:
        machine.run_to_text(">")
        machine.type("*SA.A 0+1\n", hold=QUICK)
        machine.run_to_text("read only")
        assert machine.disc() == BASIC_DISC


def test_the_joystick_reads_high_to_the_left():
    with booted(BASIC_DISC) as machine:
        machine.joystick(-0.5, -1, fire=True)
        machine.run_to_text(">")
        machine.type("P.AD.1,AD.2,AD.0A.3\n", hold=QUICK)
        assert machine.screen_text().split()[-4:] == ["49152", "0", "1", ">"]


@pytest.mark.parametrize(
    "model",
    [
        pytest.param(each, marks=[] if each == "master" else pytest.mark.long)
        for each in EVERY_MODEL
    ],
)
def test_every_model_boots_with_shift_held(model):
    with booted(probe_disc(), model, junk=True) as machine:
        assert ("TUBE" in machine.screen_text()) == (model == "b-tube")
        machine.run_to(LOOP, 5 * SECOND)
        assert machine.byte(0x5800) == 0x08


@pytest.mark.parametrize("failure", [KeyboardInterrupt, ValueError])
def test_no_process_outlives_a_failure(failure, monkeypatch):
    need_emulator()
    started = []

    class Noted(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Noted)
    with pytest.raises(failure), boot(BASIC_DISC):
        raise failure
    assert started
    assert all(process.poll() is not None for process in started)


def test_without_node_the_message_says_where_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(EmulatorMissingError, match=r"nodejs\.org"), boot(BASIC_DISC):
        pass


def test_a_model_that_jsbeeb_lacks_names_those_that_it_has():
    with pytest.raises(UsageError, match="master"), boot(BASIC_DISC, "b-plus"):
        pass
