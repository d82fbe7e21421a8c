"""What the built-in assembler says where beebasm is terse, silent or stuck."""

import re

import pytest

from support.beebasm import assemble, code


def errors(outcome):
    assert not outcome.ok
    return re.findall(r"^a\.asm:(\d+): error: (.*)", outcome.messages, re.MULTILINE)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (".spin\nJMP .spin", "Drop the dot: write spin"),
        (".t\nEQUB LO(.t+1)", "Drop the dot: write t"),
        (".counter\nINC countre", "Did you mean counter?"),
        ("oswrch = &FFEE\nJSR OSWRCH", "Did you mean oswrch?"),
        ("LAD #1", "Did you mean LDA?"),
        ("MACRO Beep\nENDMACRO\nBepe", "Did you mean Beep?"),
        ("x = LOW(1)", "LOW is not a function"),
        ("x = LO (1)", "bracket must touch"),
        ("main:", "A label starts with a dot: .main"),
        ("start", "start was read as STA rt"),
        ("LDA #0x10", "starts with & or $"),
        ("ASL", "Write ASL A"),
        ("PHX", "CPU 1"),
        ("LDA (&70)", "CPU 1"),
        ("LDA (1+2)*3", "Use [ ]"),
        ("IF 0\nELSE IF 1\nENDIF", "Write ELIF"),
        ("LDA\N{NO-BREAK SPACE}#1", "no-break space"),
        ("{ .inner }\nJMP inner", "inner is defined at a.asm:1, but later or out of scope"),
        ("IF debug\nENDIF\ndebug = 1", "debug is not defined until a.asm:3"),
        ("MACRO m n\nSKIP n\nENDMACRO\nm size\nsize = 1", "n stands for size"),
        (".a\n.a", "first defined at a.asm:1"),
        ('SAVE "G", 0, 1, &FFFF1900', "Write &FF1900"),
        ('PUTFILE "a.asm", &FFFF0E00', "Write &FF0E00"),
        ('INCLUDE "A.ASM\\"', "Did you mean a.asm?"),
        ("ORG &2000\nLDA gear\ngear = &70", "gear is used before its definition at a.asm:3"),
        ("ORG &2000\nSTX gear,Y\ngear = &70", "gear must be defined above"),
        ("ORG &2000\nCLEAR &2000, &3000\nLDA gear\n.l\ngear = 1", "gear is used before"),
        ("ORG &2000\nMACRO m p\nINC p\nENDMACRO\nm gear\ngear = 1", "gear is used before"),
        ('ORG &2000\nEQUS text\n.l\ntext = "ab"', "text is used before"),
    ],
)
def test_one_mistake_gives_one_error_with_advice(tmp_path, source, advice):
    outcome = assemble(tmp_path, source)
    assert not outcome.ok
    assert advice in outcome.messages
    assert len(re.findall(r": error: |^Error: ", outcome.messages, re.MULTILINE)) == 1


def test_errors_of_both_passes_come_in_one_run(tmp_path):
    source = "ORG &2000\nJSR nowhere\nLDA #300\nwibble\n.end\nBNE end\nJMP absent"
    assert [line for line, _ in errors(assemble(tmp_path, source))] == ["3", "4", "2", "7"]


def test_each_branch_out_of_range_is_reported(tmp_path):
    source = "ORG &2000\nBNE far\nBEQ far\nSKIP 200\n.far\nASSERT far = 0"
    assert [line for line, _ in errors(assemble(tmp_path, source))] == ["2", "3", "6"]


@pytest.mark.parametrize(
    "source",
    [
        "x = 1/0\nLDA #x\ny = x\nEQUB y",
        "FOR i, 0, 99\nLDA #i+250\nNEXT",
        "ORG &2000\nGUARD &2001\nSKIP 5\nORG &2000\n.l NOP",
        "IF 1 +\n.a\nELSE\n.a\nENDIF\nJMP a",
    ],
)
def test_an_error_does_not_set_off_others(tmp_path, source):
    assert len(errors(assemble(tmp_path, source))) == 1


def test_errors_stop_at_twenty(tmp_path):
    assert len(errors(assemble(tmp_path, "wibble\n" * 500))) == 20


def test_visual_studio_format_and_call_stack(tmp_path):
    outcome = assemble(tmp_path, "MACRO m\n  BRK 1\nENDMACRO\nm", "-vc")
    assert outcome.messages == (
        "a.asm(2): error: Absolute addressing mode not allowed for this instruction.\n"
        "\nBRK 1\n    ^\n\nCall stack:\na.asm(4)\n"
    )


@pytest.mark.parametrize(
    ("source", "expected", "warning"),
    [
        ("MACRO skip2\nEQUB &2C\nENDMACRO\nskip2", "00 00", "The macro skip2 is not called"),
        ("MACRO Align\nENDMACRO\nNOP : Align 2", "EA 00", "The macro Align is not called"),
        ('EQUS "£5" + CHR$(13)', "C2 A3 35 0D", "'£' (pound sign, bytes &C2 &A3)"),
        ('t = "é"\nEQUB t', "C3 A9", "'é' (latin small letter e with acute"),
        ("EQUB -300", "D4", "too negative"),
        ("JMP (&12345)", "6C 45 23", "does not fit in 16 bits"),
        ("FOR i, 0, -1 : NOP : NEXT", "EA", "still runs once"),
        ("FOR i, 0, 1 : NEXT : RTS", "60 60", "runs every time round"),
        ('SAVE "EARLY", &2000, &2001\nNOP', "EA", "&2000 is saved before it is assembled"),
        ('SAVE "A B", 0, 0\nNOP', "EA", "cannot name a file 'A B'"),
        ('SAVE "A", 0, 0, &123456\nNOP', "EA", "&123456 becomes &23456"),
    ],
)
def test_silent_trouble_gets_a_warning(tmp_path, source, expected, warning):
    assert code(tmp_path, source) == expected
    assert warning in assemble(tmp_path, f"ORG &2000\n{source}", "-do", "y.ssd").messages
    quiet = assemble(tmp_path, f"ORG &2000\n{source}", "-do", "y.ssd", "--no-warnings")
    assert warning not in quiet.messages


@pytest.mark.parametrize(
    ("text", "stored", "warning"),
    [
        ('10PRINT"£5"', b'\xf1"\xc2\xa35"', "p, line 1: The character '£'"),
        ("10A=TI.DIV2", b"A=\x812", "p, line 1: TI. is left out"),
    ],
)
def test_trouble_in_basic_gets_a_warning(tmp_path, text, stored, warning):
    (tmp_path / "p").write_text(text, encoding="utf-8")
    assert warning in assemble(tmp_path, 'PUTBASIC "p"', "-do", "x.ssd").messages
    assert stored in (tmp_path / "x.ssd").read_bytes()


def test_chr_gives_every_byte_without_complaint(tmp_path):
    source = 'FOR i, 0, 255\nEQUS CHR$(i)\nNEXT\nSAVE "X", 0, P%'
    assert assemble(tmp_path, source).messages == ""
    assert (tmp_path / "X").read_bytes() == bytes(range(256))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("EQUB &FFFFFFFF", "Number too big."),
        ("x = &80000000 DIV -1", "Number too big."),
        ("ELSE", "ELSE without IF."),
        ("x = 1 + <-1", "Missing value in expression."),
        ("CLEAR 2, 1", "Out of range."),
        ('SAVE "X", 2, 1', "Out of range."),
    ],
)
def test_beebasms_accidents_are_errors(tmp_path, source, message):
    assert errors(assemble(tmp_path, source)) == [("1", message)]


def test_quoted_separators_after_a_forward_reference_are_harmless(tmp_path):
    assert code(tmp_path, "EQUB n + ':', n + ','\nn = 1") == "3B 2D"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("FOR i, 0, 1e15\nNEXT", "Endless loop"),
        ("FOR i, 1e17, 1e18\nNEXT", "too small to change"),
        ("".join(f"FOR {v}, 0, 255\n" for v in "abcd") + "NEXT\n" * 4, "The loop over a has"),
        ("MACRO m\nm\nENDMACRO\nm", "The macro m may be calling itself"),
        ("MACRO m n\nIF n : m n-1 : m n-1 : ENDIF\nENDMACRO\nm 99", "runaway macro"),
        ('MACRO m s\nm s+s\nENDMACRO\nm "x"', "String longer than"),
        ('s = "EVAL(s)"\nPRINT EVAL(s)', "EVAL calls itself"),
        ('INCLUDE "b.asm"', "a.asm includes b.asm includes a.asm"),
    ],
)
def test_source_that_would_never_end_is_stopped(tmp_path, source, message):
    (tmp_path / "b.asm").write_text('INCLUDE "a.asm"', encoding="ascii")
    outcome = assemble(tmp_path, source)
    assert not outcome.ok
    assert message in outcome.messages
    assert outcome.messages.count("\n") < 20


def test_the_step_limit_can_be_set(tmp_path):
    source = "FOR i, 1, 1000\nNEXT"
    assert not assemble(tmp_path, source, "--max-steps", "500").ok
    assert assemble(tmp_path, source, "--max-steps=1500").ok
