"""`hairpin disasm`, whose output must always assemble back to the same bytes."""

import json
import random
import re
from pathlib import Path

import pytest

from hairpin.beeb.assembler import choose_assembler
from hairpin.beeb.assembler.builtin.opcodes import instruction_set
from hairpin.beeb.disassembly.undocumented import UNDOCUMENTED
from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.build.settings import BuildSettings
from hairpin.cli.main import main
from hairpin.game.race import build_race
from support.beebasm import BEEBASM, assemble


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def round_trip(data, *words):
    """Disassemble, check that each assembler gives the bytes back, and return the source."""
    assert main(["disasm", *words, "-o", "out.asm"]) == 0
    for name in ("builtin", "beebasm") if BEEBASM else ("builtin",):
        (file,) = choose_assembler(name).assemble(Path("out.asm")).files
        assert file.data == data
    return Path("out.asm").read_text(encoding="utf-8")


def test_the_race_program_comes_back_with_its_names_and_tables():
    race = build_race("classic", BuildSettings(assembler="builtin"))
    file = race.files["RACE"]
    Path("build/symbols.json").write_text(json.dumps(race.symbols), encoding="utf-8")
    Path("a.ssd").write_bytes(disc_image(Disc((DiscFile("OTHER", b"x"), file))))
    source = round_trip(file.data, "a.ssd", "RACE")
    assert choose_assembler("builtin").assemble(Path("out.asm")).files == (file,)
    assert "jsr ProjectPoint" in source
    assert re.search(r"lda carProgress,x", source)
    assert re.search(r"; arctanY\n(;.*\n)+\.arctanY\n(;.*\n)*    equb", source)
    listed = len(re.findall(r"^ {5}.{18}[A-Z]{3}\b", race.listing, re.MULTILINE))
    assert len(re.findall(r"^    [a-z]{3}\b", source, re.MULTILINE)) >= 0.99 * listed


@pytest.mark.parametrize(
    ("seed", "load", "cpu"), [(1, "1900", "6502"), (2, "0", "6502"), (3, "FC00", "65c02")]
)
def test_noise_comes_back(seed, load, cpu):
    data = random.Random(seed).randbytes(1024)
    Path("noise").write_bytes(data)
    entries = [f"--entry={int(load, 16) + at:X}" for at in range(0, 1024, 7)]
    round_trip(data, "noise", "--load", load, "--cpu", cpu, *entries)


def test_code_that_beebasm_would_refuse_or_shorten_comes_back():
    data = bytes.fromhex("AD7000 20EEFF 6CFF30")
    Path("a.bin").write_bytes(data)
    assert "jsr oswrch" in round_trip(data, "a.bin")


def test_addresses_come_from_an_inf_file():
    Path("GAME").write_bytes(b"hi\x60")
    Path("GAME.inf").write_text("$.GAME FFFF2000 FFFF2002", encoding="ascii")
    source = round_trip(b"hi\x60", "GAME")
    assert "    rts" in source
    assert source.endswith('save "GAME", &2000, &2003, &FF2002, &FF2000\n')


def test_a_subroutine_that_no_entry_leads_to_is_found():
    data = bytes.fromhex("60 200519 FF A207 CA D0FD 60")
    Path("a.bin").write_bytes(data)
    assert "dex" in round_trip(data, "a.bin")
    assert "dex" not in round_trip(data, "a.bin", "--no-guess")


def test_a_rom_is_recognised(capsys):
    data = b"\0\0\0\x4c\x10\x80\x82\x0a\x01R\0(C)\0\0\xe8\x60"
    Path("a.rom").write_bytes(data)
    assert "    inx" in round_trip(data, "a.rom")
    assert "&8000 is taken" in capsys.readouterr().err


def test_anyones_listing_or_symbols_give_names(tmp_path):
    program = (
        "ptr = &70\nORG &900\n.go RTS\n.irq\n{\n.loop INC ptr : BNE loop\n}\n{\n.loop RTI\n}\n"
    )
    outcome = assemble(tmp_path, program + 'SAVE "X", go, P%', "-v", "--symbols", "s.json")
    Path("x.lst").write_text(outcome.output, encoding="utf-8")
    data = Path("X").read_bytes()
    assert "    rti" in round_trip(data, "X", "--load", "900", "--listing", "x.lst")
    source = round_trip(data, "X", "--load", "&900", "--symbols", "s.json", "--entry", "irq")
    assert "inc ptr" in source
    assert "bne irq" in source


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["empty"], 1, "nothing in it"),
        (["two", "--load", "FFFF"], 1, "do not fit in memory"),
        (["two", "--entry", "3000"], 2, "covers &1900 to &1901"),
        (["two", "--entry", "start"], 2, "nor a known symbol"),
        (["two", "--symbols", "two"], 1, "not a JSON object"),
        (["two", "--symbols", "text"], 1, 'start is "&1900", not a number'),
        (["two", "--listing", "two"], 1, "does not list two"),
        (["two", "-o", "./two"], 2, "overwrite an input"),
        (["two", "NAME"], 1, "not a DFS disc image"),
    ],
)
def test_wrong_input(capsys, words, status, message):
    Path("empty").write_bytes(b"")
    Path("two").write_bytes(b"[]")
    Path("text").write_bytes(b'{"start": "&1900"}')
    assert main(["disasm", *words]) == status
    assert message in capsys.readouterr().err


def test_a_table_that_is_found_is_marked_with_its_formula():
    data = b"\x60\xea" + bytes(4096 // (20 + i) for i in range(64))
    Path("a.bin").write_bytes(data)
    source = round_trip(data, "a.bin")
    assert re.search(r"floor\(4096 / \(20 \+ i\)\).*\n(;.*\n)*\.reciprocal_1902\n", source)


def test_basic_is_listed_and_the_code_after_it_is_followed():
    program = b'\r\x00\x0a\x0b \xf1 "\x81A"\r\x00\x14\x07\xd6\xb8P\r\xff'
    data = program + bytes.fromhex("A207 CA D0FD 60")
    Path("a.bin").write_bytes(data)
    source = round_trip(data, "a.bin", f"--entry={0x1900 + len(program):X}")
    assert '; 10 PRINT "<&81>A"\n; 20CALLTOP\n' in source
    assert "    dex" in source
    assert main(["disasm", "a.bin", "-o", "a.bas"]) == 0
    assert Path("a.bas").read_bytes() == b'10 PRINT "\x81A"\n20CALLTOP\n'


@pytest.mark.parametrize("name", ["a.bin", "a.ssd"])
def test_a_huge_file_is_refused_unread(capsys, name):
    with Path(name).open("wb") as file:
        file.truncate(1 << 31)
    assert main(["disasm", name]) == 1
    assert "it has more than" in capsys.readouterr().err
    Path(name).unlink()


def test_undocumented_opcodes_are_followed_when_asked():
    # LAX &70 : DCP (&72),Y : NOP &1234,X : BNE done : SBX #1 : .done INX : RTS
    data = bytes.fromhex("a770 d372 1c3412 d002 cb01 e8 60")
    Path("a.bin").write_bytes(data)
    assert "inx" not in round_trip(data, "a.bin")
    source = round_trip(data, "a.bin", "--undocumented")
    for text in ("lax &70", "dcp (&72),y", "nop &1234,x", "bne", "sbx #&01", "inx", "rts"):
        assert text in source
    assert main(["disasm", "a.bin", "--undocumented", "--cpu", "65c02"]) == 2


def test_every_opcode_is_documented_or_undocumented_or_halts():
    documented = {opcode for modes in instruction_set(0).values() for opcode in modes.values()}
    halts = {*range(0x02, 0x80, 0x10), *range(0x92, 0x100, 0x20)}
    assert sorted([*documented, *UNDOCUMENTED, *halts]) == list(range(256))


@pytest.mark.parametrize("seed", range(3))
def test_any_bytes_come_back_with_undocumented_opcodes(seed):
    data = random.Random(seed).randbytes(300)
    Path("a.bin").write_bytes(data)
    round_trip(data, "a.bin", "--undocumented", *(f"--entry=19{at:02X}" for at in range(0, 250, 9)))
