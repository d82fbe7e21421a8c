"""The stepping, call stack and profile that the page's debugger shows."""

import json
from pathlib import Path

import pytest

from hairpin.beeb.assembler.loadable import programs_json
from hairpin.beeb.emulator.jsbeeb import SCRIPTS
from hairpin.beeb.emulator.machine import FIELD
from support.emulators import booted
from support.projects import Folder

SOURCE = """\
MACRO PAUSE
 NOP : NOP
ENDMACRO
ORG &1900
.Main
 LDA #19 : JSR &FFF4
.Work
 JSR Outer
 PAUSE
 JSR Escape
.Back JMP Main
.Outer LDX #3
{
.again JSR Inner
 DEX : BNE again
 RTS
}
.Inner STX &70
 RTS
.Escape PLA : PLA
 JMP Back
SAVE "MAIN", Main, P%
"""


class Session:
    def __init__(self, machine):
        self.machine = machine

    def __call__(self, code):
        return json.loads(self.machine._ask("evaluate", code=code))

    def run_to(self, line):
        points = f"d.code.onLine('asm/main.asm', {line})"
        stop = self(f"[d.setBreakpoints({points}), d.run(2e7), d.setBreakpoints([])][1]")
        assert stop["reason"] == "breakpoint"
        return stop["span"]

    def step(self, kind):
        """In slices, as a page runs it."""
        self(f"d.step('{kind}')")
        slices = "{ for (let stop, n = 0; n < 1e5; n++) if ((stop = d.run(3))) return stop; }"
        return self(f"(() => {slices})()")["span"]["line"]

    def stack(self):
        """What the disc's ROM called on its way to the program is left out."""
        return [(call["name"], call["span"]["line"]) for call in self("d.stack") if call["span"]]


@pytest.fixture(scope="module")
def disc(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("debugged"))
    folder.set_up('boot = "MAIN"\nprograms = ["main.asm"]\n', {"asm/main.asm": SOURCE})
    return folder.build()


def debugging(machine, disc):
    options = {
        "module": (SCRIPTS / "debugger.js").as_uri(),
        "programs": programs_json(disc.programs),
    }
    machine._ask("fit", module=Path(__file__).with_name("debugging.mjs").as_uri(), options=options)
    return Session(machine)


@pytest.fixture(scope="module")
def d(disc):
    with booted(disc) as machine:
        yield debugging(machine, disc)


def test_stepping_in_goes_by_lines_and_passes_over_the_os(d):
    d.run_to(6)
    assert [d.step("in") for _ in range(7)] == [8, 12, 14, 18, 19, 15, 14]


def test_stepping_over_stays_in_the_routine_until_it_ends(d):
    d.run_to(12)
    assert [d.step("over") for _ in range(11)] == [14, 15, 14, 15, 14, 15, 16, 2, 10, 21, 11]


def test_the_stack_has_each_call_and_stepping_out_leaves_one(d):
    d.run_to(19)
    assert d.stack() == [("Outer", 8), ("Inner", 14)]
    assert (d.step("out"), d.stack()) == (15, [("Outer", 8)])
    assert (d.step("out"), d.stack()) == (2, [])
    assert d.step("instruction") == 2


def test_a_dropped_return_address_leaves_nothing_on_the_stack(d):
    d.run_to(11)
    assert d.stack() == []


def test_a_breakpoint_on_a_macro_call_stops_in_the_macro(d):
    span = d.run_to(9)
    assert (span["line"], span["parents"]) == (2, [{"file": "asm/main.asm", "line": 9}])


def test_a_watch_stops_after_the_store_and_names_its_line(d):
    d.run_to(8)
    stops = d(
        "[d.setWatches([[0x70, 0x71]]), d.run(9e4), d.run(9e4), d.setWatches([])].slice(1, 3)"
    )
    assert [(stop["value"], stop["span"]["line"]) for stop in stops] == [(3, 18), (2, 18)]


def test_the_profile_has_every_cycle_by_line_routine_and_frame(d):
    d.run_to(8)
    start = d("(d.profile.clear(), beeb.cycles)")
    for _ in range(5):
        d.run_to(8)
    routines = {each["name"]: each for each in d("d.profile.routines()")}
    assert sum(each["own"] for each in routines.values()) == d("beeb.cycles") - start
    inner, outer = routines["Inner"], routines["Outer"]
    assert (inner["calls"], inner["own"]) == (15, 15 * 9)
    assert (outer["calls"], outer["own"], outer["total"]) == (5, 5 * 40, 5 * 67)
    assert routines["OSBYTE"]["calls"] >= 5 and routines["(system interrupts)"]["calls"] >= 10

    lines = {each["line"]: each for each in d("d.profile.lines()")}
    assert [lines[9][key] for key in ("cycles", "count")] == [20, 5]
    assert [lines[14][key] for key in ("cycles", "count", "called")] == [90, 15, 135]

    frames = d("d.profile.frames")
    assert len(frames) == 4
    for frame in frames:
        assert sum(frame["routines"].values()) == frame["cycles"] == pytest.approx(FIELD, abs=200)
        calls = [call["end"] - call["start"] for call in frame["calls"] if call["name"] == "Inner"]
        assert calls == [9, 9, 9]


@pytest.mark.parametrize("model", ["b", pytest.param("master", marks=pytest.mark.long)])
def test_booting_again_after_break_holds_shift_for_long_enough(disc, model):
    with booted(disc, model) as bbc:
        bbc.run_to("Work")
        bbc.key_down("BREAK")
        bbc.run(FIELD)
        bbc.key_up("BREAK")
        debugging(bbc, disc)("beeb.autoboot()")
        bbc.run_to("Work")
        assert not debugging(bbc, disc)("beeb.isBooting")
