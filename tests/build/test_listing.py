"""The build's listing, with its cycles and its page crossings."""

import re

import pytest

from hairpin import assemble, build_disc
from hairpin.beeb.assembler.builtin.opcodes import RELATIVE, instruction_set
from hairpin.beeb.disassembly.listing import Listing


def listed(folder, source):
    """Each line that has a note, from its label or its mnemonic, with single spaces."""
    (folder / "hairpin.toml").write_text('target = "own"\nprograms = ["a.asm"]')
    (folder / "a.asm").write_text(f'{source}\nSAVE "A", &1900, &1901\n')
    build_disc(folder=folder)
    text = (folder / "build/a.lst").read_text()
    plain = assemble(folder / "a.asm").listing
    assert re.sub(r" +\\ .*", "", text) == plain and "\\" not in plain
    assert Listing.parse(text) == Listing.parse(plain)
    notes = [line if line[0] == "." else line[23:] for line in text.splitlines() if "\\" in line]
    return [" ".join(line.split()) for line in notes]


def test_cycles_are_the_published_ones(tmp_path):
    wanted = [
        *("LDA #&01 \\ 2", "LDA &70 \\ 3", "LDA &3001,X \\ 4-5", "LDA &3000,X \\ 4"),
        *("LDA (&70),Y \\ 5-6", "STA (&70),Y \\ 6", "STA &3001,Y \\ 5", "DEC &3001 \\ 6"),
        *("ASL &3001,X \\ 7", "JMP (&3000) \\ 5", "JSR &3000 \\ 6", "BRK \\ 7"),
    ]
    cmos = ["ASL &3001,X \\ 6-7", "JMP (&3000) \\ 6", "LDA (&70) \\ 5", "BRA &1900 \\ 3"]
    lines = ["ORG &1900", *wanted, "CPU 1", *cmos]
    assert listed(tmp_path, "\n".join(lines)) == [*wanted, *cmos]


@pytest.mark.parametrize("cpu", [0, 1])
def test_every_instruction_has_its_cycles(tmp_path, cpu):
    lines = [
        mnemonic + (" P%" if mode is RELATIVE else mode.spelling.format(0x12 << 8 * (mode[0] > 1)))
        for mnemonic, modes in instruction_set(cpu).items()
        for mode in modes
    ]
    notes = listed(tmp_path, "\n".join(["ORG &1900", f"CPU {cpu}", *lines]))
    assert len(notes) == len(lines) and all(re.search(r"\\ [2-7]", note) for note in notes)


def test_a_branch_crosses_from_the_instruction_after_it(tmp_path):
    source = "ORG &19FA\n.a BNE a\nBNE b\nBNE b\n.b BNE a"
    assert listed(tmp_path, source) == [
        "BNE &19FA \\ 2/3",
        "BNE &1A00 \\ 2/4, the branch crosses a page",
        "BNE &1A00 \\ 2/3",
        "BNE &19FA \\ 2/4, the branch crosses a page",
    ]


def test_a_table_that_crosses_a_page_is_marked_at_its_label(tmp_path):
    source = """
        ORG &19FC : .fits EQUD 0
        .pages SKIP 512
        ORG &1DFE : .bytes EQUB 1, 2, 3
        ORG &1EF0 : .text EQUS "a string that is listed only in part"
        ORG &1FF0 : .reserved SKIP 17
        ORG &20F0 : .padded EQUB 1 : ALIGN &200 : EQUB 2
    """
    assert listed(tmp_path, source) == [
        f".{name} \\ the table crosses a page at &{at}00"
        for name, at in (("bytes", "1E"), ("text", "1F"), ("reserved", "20"))
    ]
