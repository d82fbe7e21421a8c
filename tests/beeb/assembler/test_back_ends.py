"""The one interface, and the choice between the two assemblers behind it."""

import sys

import pytest

from hairpin.beeb.assembler import AssemblyError, choose_assembler
from hairpin.beeb.disc import DiscFile
from hairpin.errors import HairpinError
from support.beebasm import needs_beebasm

both = pytest.mark.parametrize("name", ["builtin", pytest.param("beebasm", marks=needs_beebasm)])

SOURCE = """\
INCLUDE "parts/" + part
third = 1/3 : big = 2^40 + 0.5 : lo = -7 : text$ = "1 " : zero = 0
ORG &2000
.start { inner = 3 : LDA #inner }
FOR i, 0, 1
IF i = 1 : dead = 1 : ENDIF
NEXT
PRINT "size", P% - start
SAVE "B.CODE", start, P%, &31900, &FF2000
SAVE "$.EMPTY", 0, 0
"""


@both
def test_files_symbols_and_output(tmp_path, name):
    folder = tmp_path / "a földer"
    (folder / "parts").mkdir(parents=True)
    (folder / "parts" / "x.asm").write_text(
        'SOURCELINE 9, "x.j2"\nincluded = n+1', encoding="ascii"
    )
    (folder / "main.asm").write_text(SOURCE, encoding="ascii")
    result = choose_assembler(name).assemble(folder / "main.asm", defines={"part": "x.asm", "n": 4})
    assert result.files == (
        DiscFile("B.CODE", b"\xa9\x03", 0xFF2000, 0xFF1900),
        DiscFile("EMPTY", b""),
    )
    assert result.labels == {"start": 0x2000}
    constants = {"big": 2**40 + 0.5, "included": 5, "lo": -7, "n": 4, "third": 1 / 3, "zero": 0}
    assert list(result.constants.items()) == list(constants.items())
    assert result.printed == "size2 \n"
    assert result.listing == (
        ".start\n     2000   A9 03      LDA #&03\nsize2 \nSaving file 'B.CODE'\n"
        "Saving file '$.EMPTY'\n"
    )
    assert sorted(path.name for path in folder.iterdir()) == ["main.asm", "parts"]


@both
def test_an_error_has_the_relabelled_place(tmp_path, name):
    (tmp_path / "a.asm").write_text('SOURCELINE 40, "t.j2"\nNOP\nLDA #999', encoding="ascii")
    with pytest.raises(AssemblyError) as caught:
        choose_assembler(name).assemble(tmp_path / "a.asm")
    assert str(caught.value).startswith(
        "t.j2:41: Immediate constants cannot be greater than 255.\nLDA #999\n     ^"
    )


@pytest.fixture
def old_beebasm(tmp_path, monkeypatch):
    program = tmp_path / ("beebasm.bat" if sys.platform == "win32" else "beebasm")
    start = "@" if sys.platform == "win32" else "#!/bin/sh\n"
    program.write_text(f"{start}echo beebasm 1.09\n", encoding="ascii")
    program.chmod(0o755)
    monkeypatch.setenv("BEEBASM", str(program))


def test_auto_passes_over_an_old_beebasm_with_a_notice(old_beebasm):
    notices = []
    assert choose_assembler("auto", notify=notices.append).name == "builtin"
    assert len(notices) == 1
    assert "beebasm 1.09 is older than 1.11" in notices[0]


def test_asking_for_an_old_beebasm_is_an_error(old_beebasm):
    with pytest.raises(HairpinError, match="older than"):
        choose_assembler("beebasm")


def test_without_beebasm_auto_is_quietly_built_in(tmp_path, monkeypatch):
    monkeypatch.delenv("BEEBASM", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert choose_assembler("auto", notify=pytest.fail).name == "builtin"
    with pytest.raises(HairpinError, match="not on the PATH"):
        choose_assembler("beebasm")


@needs_beebasm
def test_auto_prefers_a_real_beebasm():
    assert choose_assembler("auto").name.startswith("beebasm 1.")
