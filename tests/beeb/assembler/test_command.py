"""`hairpin asm`: its flags, and the files that it writes or leaves alone."""

import json
import sys

import pytest

from hairpin.beeb.disc import read_disc
from support.beebasm import assemble, builtin, code, needs_beebasm, real
from support.command import hairpin, run

BEEP = 'oswrch = &FFEE\nORG &2000\n.beep\n{\nLDA #7\n.out JMP oswrch\n}\nSAVE "OUT", &2000, P%\n'


def test_the_command_writes_bytes_and_exits_as_beebasm_does(tmp_path):
    (tmp_path / "é b.asm").write_text(BEEP + 'PRINT "£"', encoding="utf-8")
    done = hairpin(tmp_path, "asm", "-i", "é b.asm", "-d")
    assert done.stdout == "£\n[{'beep':8192L}]\n"
    assert (tmp_path / "OUT").read_bytes() == b"\xa9\x07\x4c\xee\xff"
    assert "Bad parameter: --version" in hairpin(tmp_path, "asm", "--version", expect=1).stderr
    assert hairpin(tmp_path, "asm", "--help").stdout.startswith("beebasm 1.11")


def test_the_command_imports_nothing_heavy(tmp_path):
    (tmp_path / "a.asm").write_text(BEEP, encoding="ascii")
    script = "import sys, hairpin.cli.main as m; m.main(['asm','-i','a.asm']); print(*sys.modules)"
    loaded = set(run([sys.executable, "-c", script], tmp_path).stdout.split())
    assert "hairpin.beeb.assembler.builtin.passes" in loaded
    assert loaded.isdisjoint({"numpy", "scipy", "jinja2", "PIL", "dasmos", "oaknut.basic"})


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["-D", "n"], "FF"),
        (["-D", "n=0x1f"], "1F"),
        (["-D", "n=-2.5"], "FE"),
        (["-D", "n=%11"], "03"),
        (["-S", "n=-a=b"], "2D 61 3D 62"),
    ],
)
def test_symbols_from_the_command_line(tmp_path, flags, expected):
    assert code(tmp_path, "n =? 0 : EQUB n", *flags) == expected


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-D", "1x=2"], "Invalid -D expression"),
        (["-D", "x=1+1"], "Invalid -D expression"),
        (["-D", "x", "-D", "x"], "Invalid -D expression"),
        (["-S", "x"], "Invalid -S expression"),
        (["-title", "thirteen long"], "longer than 12"),
        (["-do"], "-do needs a value"),
        (["-di", "x.ssd"], "a different filename"),
        (["-di", "none.ssd", "-do", "x.ssd"], "none.ssd: Could not open disc image"),
        (["-di", "a.asm", "-do", "x.ssd"], "not a DFS disc image"),
        (["--max-steps", "0"], "above zero"),
    ],
)
def test_wrong_flags(tmp_path, flags, message):
    outcome = assemble(tmp_path, BEEP, *flags)
    assert not outcome.ok
    assert message in outcome.messages


def test_w_lets_a_macro_start_with_a_mnemonic(tmp_path):
    source = "MACRO INC16 p\nINC p+1\nENDMACRO\nINC16 &70"
    assert "Use the -w command-line option" in assemble(tmp_path, source).messages
    assert code(tmp_path, source, "-w") == "E6 71"


@needs_beebasm
@pytest.mark.parametrize(
    "flags",
    [
        ["-title", "Twelve chars", "-opt", "2", "-cycle", "300"],
        ["-boot", "OUT", "-opt", "1", "-dd"],
        ["-di", "base.ssd", "-title", "Ignored", "-d", "-dd"],
    ],
)
def test_disc_flags_give_beebasms_image(tmp_path, flags):
    assemble(tmp_path, 'PUTTEXT "a.asm", "T.TEXT", &FF1234\n', "-do", "base.ssd", "--pad")
    ours = assemble(tmp_path, BEEP, "-do", "ours.ssd", *flags)
    assert ours.output == real(tmp_path, "-i", "a.asm", "-do", "theirs.ssd", *flags).output
    assert (tmp_path / "ours.ssd").read_bytes() == (tmp_path / "theirs.ssd").read_bytes()


def test_an_image_is_short_and_unlocked_unless_asked(tmp_path):
    assemble(tmp_path, BEEP, "-do", "short.ssd", "-boot", "OUT")
    assemble(tmp_path, BEEP, "-do", "full.ssd", "-boot", "OUT", "--pad", "--lock")
    for name, size, locked in (("short.ssd", 1024, False), ("full.ssd", 204_800, True)):
        assert (tmp_path / name).stat().st_size == size
        assert [file.locked for file in read_disc(tmp_path / name).files] == [locked, locked]


def test_booting_a_missing_file_is_warned_of(tmp_path):
    assert "no file of that name" in assemble(tmp_path, BEEP, "-do", "x", "-boot", "GAME").messages
    assert assemble(tmp_path, BEEP, "-do", "x", "-boot", "out").messages == ""


def test_symbols_for_tools_and_debuggers(tmp_path):
    assemble(tmp_path, BEEP, "--symbols", "s.json", "--debug-labels", "s.lbl")
    assert json.loads((tmp_path / "s.json").read_bytes()) == {
        "labels": {"beep": 0x2000},
        "constants": {"oswrch": 0xFFEE},
        "local_labels": [{"name": "beep.out", "address": 0x2002}],
        "lines": [
            {"address": 0x2000, "length": 2, "file": "a.asm", "line": 5},
            {"address": 0x2002, "length": 3, "file": "a.asm", "line": 6},
        ],
    }
    assert (tmp_path / "s.lbl").read_bytes() == b"al 2000 .beep\nal 2002 .beep.out\n"


@pytest.mark.parametrize(
    ("ending", "flags"),
    [
        ("JMP missing", ["-do", "OUT"]),
        ("JMP missing", []),
        ('SAVE "out", 0, 1', ["-do", "OUT"]),
        ('SAVE "no/such/folder", 0, 1', []),
    ],
)
def test_a_failed_run_writes_nothing(tmp_path, ending, flags):
    (tmp_path / "OUT").write_bytes(b"the last good build")
    assert not assemble(tmp_path, BEEP + ending, *flags).ok
    assert (tmp_path / "OUT").read_bytes() == b"the last good build"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["OUT", "a.asm"]


def test_a_file_saved_earlier_in_the_run_can_be_read_back(tmp_path):
    (tmp_path / "OUT").write_bytes(b"older")
    assert assemble(tmp_path, BEEP + 'INCBIN "OUT"\nSAVE &2005, P%', "-o", "COPY").ok
    assert (tmp_path / "COPY").read_bytes() == b"\xa9\x07\x4c\xee\xff"


def test_source_date_epoch_fixes_the_time_and_the_seed(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1")
    outcome = assemble(tmp_path, 'PRINT TIME$, " ", TIME$("%Y"), " ", RND(1)')
    assert outcome.output == "Thu,01 Jan 1970.00:00:01 1970 0.18969 \n"
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "yesterday")
    assert "whole seconds" in builtin(tmp_path, "-i", "a.asm").messages


@pytest.mark.parametrize("flag", ["-do", "--symbols", "--debug-labels"])
def test_a_flag_cannot_replace_the_source(tmp_path, flag):
    assert "It is a source file" in assemble(tmp_path, BEEP, flag, "./a.asm").messages
    assert (tmp_path / "a.asm").read_text(encoding="ascii") == BEEP


def test_a_disc_called_dsd_has_beebasms_bytes_and_a_warning(tmp_path):
    assert not assemble(tmp_path, BEEP, "-do", "a.ssd").messages
    assert "a.DSD is single-sided" in assemble(tmp_path, BEEP, "-do", "a.DSD").messages
    assert (tmp_path / "a.DSD").read_bytes() == (tmp_path / "a.ssd").read_bytes()
