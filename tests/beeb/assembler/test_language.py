"""The language's rules and quirks. Each case is also put to a real beebasm, if there is one."""

import pytest
from py65.devices.mpu65c02 import MPU as Cmos
from py65.devices.mpu6502 import MPU as Nmos
from py65.disassembler import Disassembler

from hairpin.beeb.assembler.builtin.opcodes import instruction_set
from support.beebasm import BEEBASM, assemble, builtin, code, real

VALUES = {
    "-2^2": "4",
    "2^3^2": "64",
    "1+1<<2": "5",
    ">&1234+1": "19",
    "1 OR 2 AND 4": "1",
    "[1+2)*3": "9",
    "-7 DIV 2": "-3",
    "-7 MOD 2": "-1",
    "7%4": "3",
    "1<<32": "0",
    "-8>>1": "-4",
    "8<<-2": "2",
    "INT(&80000000)": "-2147483648",
    "INT(-1.9)": "-1",
    "HI(&123456)": "52",
    "NOT(0)": "-1",
    "1_000+%1_0+$f+'a'": "1114",
    "1/3": "0.333333",
    "2^40": "1.09951e+12",
    "&FFFFFFFF": "4294967295",
    'VAL(" 0x10")+VAL("1e2z")+VAL("x")': "116",
    'EVAL("1+"+STR$(2))': "3",
    'LEN("a""b")': "3",
    '"abc"<"abd"': "-1",
    'ASC(MID$("abc",2,9))': "98",
    'LEN(LEFT$("abc",1)+RIGHT$("abc",2)+STRING$(2,"xy"))': "7",
    'UPPER$("aZ")+LOWER$("aZ")+STR$~(-1)="AZazFFFFFFFF"': "-1",
    "DEG(ATN(1))+SGN(-4)+ABS(-2)+SQR(9)+LOG(100)+LN(EXP(1))": "52",
}

CODE = {
    "LDA &0070 : LDA &170 : LDA &70,Y": "A5 70 AD 70 01 B9 70 00",
    "ldx&70:asl a:ROL A": "A6 70 0A 2A",
    "player = 1 : EQUB player": "01",
    "LDA (z),Y : LDA z,Y : z = &70": "B1 70 B9 70 00",
    "x = 1 : { LDA #x : x = 2 }": "A9 02",
    "x = 1 : { y = x : x = 2 : EQUB y }": "01",
    "x = 1 : x =? 2 : y =? 3 : EQUB x, y": "01 03",
    "{ { .*a NOP : .^b } EQUW b } EQUW a": "EA 01 20 00 20",
    ".l SKIP 200 : CLEAR &2000, P% : ORG &2000 : { BNE l : NOP : .l }": "D0 01 EA",
    "FOR i, 0, 0.3, 0.1 : EQUB i*10 : NEXT": "00 01 02",
    "FOR i, 5, 1 : EQUB i : NEXT": "05",
    "FOR i, 1, 2 : EQUB i : NEXT : NOP": "01 EA 02 EA",
    "MACRO m : FOR i, 1, 2 : NEXT : NOP : ENDMACRO : m": "EA EA",
    "FOR i, 1, 2\nBNE out : .out\nNEXT": "D0 00 D0 00",
    "IF 0.5 : BRK : ELIF 2 : NOP : ELIF junk junk : ELSE : RTS : ENDIF": "EA",
    'IF 0\nEQUS "ENDIF:" : IF 1 : ELSE : ENDIF\nELSE\nNOP\nENDIF': "EA",
    "MACRO m n\nIF n : EQUB n : m n-1 : ENDIF\nENDMACRO\nm 3": "03 02 01",
    "MACRO m : EQUB v : ENDMACRO : { v = 7 : m }": "07",
    "MACRO m p : LDA p : ENDMACRO : m later : .later": "AD 03 20",
    "EQUB -3, 255.9 : EQUW -1, &FFFF1900 : EQUD &12345678": "FD FF FF FF 00 19 78 56 34 12",
    "MAPCHAR 'a', 'c', 1 : MAPCHAR 'z', 9 : EQUS \"abz\", 'a'": "01 02 09 61",
    'EQUS "a\tb;:{"': "61 20 62 3B 3A 7B",
    "NOP : ALIGN 4 : SKIP 1 : SKIPTO &2006": "EA 00 00 00 00 00",
    'ASM "LDA #" + STR$(7)': "A9 07",
    "CPU 1 : INA : CLR &70 : LDA (&70) : JMP (&1234,X)": "1A 64 70 B2 70 7C 34 12",
    "RANDOMIZE 1 : EQUB RND(1)*100, RND(100), RND(100), RND(100)": "12 33 27 1A",
    "EQUB 1, 2, 3 : COPYBLOCK &2000, &2002, &2001": "01 01 02",
    "LDX #7 : ORG &3000 : INY : RTS : COPYBLOCK &3000, &3002, &2000 : ORG &2002": "C8 60",
    "GUARD &2001 : NOP : ORG &2002 : RTS": "EA 00 60",
}

ERRORS = {
    "LDA #256": "Immediate constants cannot be greater than 255.",
    "LDA #-1": "Constant cannot be negative.",
    "ASL": "Implied mode not allowed for this instruction.",
    "STA #1": "Immediate mode not allowed for this instruction.",
    "LDA (&100),Y": "Address is not in zero-page.",
    "JMP (&30FF)": "JMP (addr) will not execute as intended due to the 6502 bug (addr = &xxFF).",
    "STX &100,Y": "Y indexed mode does not exist for this instruction.",
    "BNE P%+130": "Branch out of range. "
    "(Branch distance is 128 bytes; 1 more than the maximum 127.)",
    "EQUB 256": "Number too big.",
    "x = 1/0": "Division by zero.",
    "x = 2^32 AND 1": "Number out of range for a 32-bit integer.",
    "x = SQR(-1)": "Operation attempted with invalid or out of range values.",
    'x = 1+"a"': "Type mismatch.",
    "x = LO(1,2)": "Wrong number of parameters.",
    "x = (1": "Mismatched parentheses.",
    "x = " + "(" * 33 + "1" + ")" * 33: "Expression too complex.",
    "x = y : y = 1": "Symbol not defined.",
    ".a : .a": "Symbol already defined.",
    "FOR i, 0, 1 : .*a : NEXT": "Symbol scope cannot promote outside current FOR loop.",
    "FOR i, 0, 1": "FOR without NEXT.",
    "FOR i, 0, 1, 0": "Step value cannot be zero.",
    "IF 0": "IF without ENDIF.",
    "IF 1 : ELSE : ELSE : ENDIF": "ELSE without IF.",
    "}": "Mismatched braces.",
    "MACRO m": "Unterminated macro (ENDMACRO not found).",
    '{ INCLUDE "a.asm" }': "Cannot include a source file within a FOR loop or braced block.",
    "GUARD 1 : SKIP 2": "Guard point hit.",
    "NOP : ORG 0 : NOP": "Trying to assemble over existing code.",
    "ORG &FFFF : LDA #0": "Out of memory.",
    "ALIGN 3": "Bad alignment.",
    "ASSERT 1, 0": "Assertion failed.",
    'ERROR "Too " + "late"': "Too late",
    "SOURCELINE 9 : NOP": "SOURCELINE must be the final statement on a line.",
}


def check_against_beebasm(folder):
    """Whatever was last assembled here gives the same listing, or the same first error."""
    if BEEBASM:
        words = ("-i", "a.asm", "-v", "-do", "check.ssd")
        theirs, ours = real(folder, *words), builtin(folder, *words, "--no-warnings")
        assert ours == theirs if theirs.ok else ours.messages.startswith(theirs.messages)


@pytest.mark.parametrize(("expression", "printed"), VALUES.items())
def test_expression(tmp_path, expression, printed):
    assert assemble(tmp_path, f"PRINT {expression}") == (True, f"{printed} \n", "")
    check_against_beebasm(tmp_path)


@pytest.mark.parametrize(("source", "expected"), CODE.items())
def test_code(tmp_path, source, expected):
    assert code(tmp_path, source) == expected
    check_against_beebasm(tmp_path)


@pytest.mark.parametrize(("source", "message"), ERRORS.items())
def test_error(tmp_path, source, message):
    outcome = assemble(tmp_path, source)
    assert not outcome.ok
    assert outcome.messages.startswith(f"a.asm:1: error: {message}\n\n{source}\n")
    check_against_beebasm(tmp_path)


@pytest.mark.parametrize(("cpu", "processor", "count"), [(0, Nmos, 151), (1, Cmos, 178)])
def test_every_opcode_disassembles_to_what_was_written(tmp_path, cpu, processor, count):
    aliases = {"INA": "INC A", "DEA": "DEC A"}
    written = [
        mnemonic + mode.spelling.format(0x1234 if mode.operand_bytes == 2 else 0x56)
        for mnemonic, modes in instruction_set(cpu).items()
        for mode in modes
    ]
    machine, opcodes = processor(), set()
    for text in written:
        text = text.replace("&0056", "&2034")
        data = bytes.fromhex(code(tmp_path, f"CPU {cpu} : {text}"))
        machine.memory[0x2000 : 0x2000 + len(data)] = data
        expected = aliases.get(text, text).replace("&", "$").replace("CLR", "STZ")
        assert Disassembler(machine).instruction_at(0x2000) == (len(data), expected)
        opcodes.add(data[0])
    assert len(opcodes) == count


def test_listing_shows_bytes_operands_and_macros(tmp_path):
    source = 'ORG &900\nMACRO m\n.in LDA (2),Y\nENDMACRO\nm\nEQUS "abcd"\nSKIP 1\nPRINT ~255'
    assert assemble(tmp_path, source, "-v").output.splitlines() == [
        "Macro m:",
        ".in",
        "     0900   B1 02      LDA (&02),Y",
        "End macro m",
        "     0902   61 62 63 ...",
        "     0906",
        "&FF ",
    ]
    check_against_beebasm(tmp_path)


def test_the_symbol_verbose_lists_its_own_scope_unless_a_flag_says_otherwise(tmp_path):
    source = "NOP\n{\nVERBOSE = 1\nRTS\n}\nNOP"
    assert assemble(tmp_path, source).output == "     0001   60         RTS\n"
    assert assemble(tmp_path, source, "-q").output == ""


def test_sourceline_relabels_later_lines_and_macros_defined_there(tmp_path):
    source = 'SOURCELINE 40, "x.j2"\nMACRO m\nPRINT CALLSTACK$\nENDMACRO\nSOURCELINE 7\nm'
    assert assemble(tmp_path, source).output == "x.j2:41\nx.j2:7\n"
    check_against_beebasm(tmp_path)


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_source_may_come_from_any_editor(tmp_path, start, line_end):
    source = start + line_end.join([b"\\ \xa3 \x85 \x0c", b"", b"PRINT FILELINE$"])
    assert assemble(tmp_path, source).output == "a.asm:3\n"


def test_a_very_long_expression_does_not_exhaust_the_stack(tmp_path):
    assert assemble(tmp_path, "PRINT " + "+".join("1" * 5000)).output == "5000 \n"


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("10X%=&1DEF", b"X%=&1DEF"),
        ('10P."TO":G.20', b'\xf1"TO":\xe5\x8dTT@'),
        ("10TIME=TIME+TIMER", b"\xd1=\x91+TIMER"),
        ("10A`TO=1:REM TO", b"A`TO=1:\xf4 TO"),
        ("10*RUN TO", b"*RUN TO"),
    ],
)
def test_basic_is_tokenised(tmp_path, text, stored):
    (tmp_path / "p").write_text(f"{text}\n\nEND\n", encoding="ascii")
    assert assemble(tmp_path, 'PUTBASIC "p"', "-do", "x.ssd").ok
    program = b"\r\0\x0a" + bytes([len(stored) + 4]) + stored + b"\r\0\x0c\x05\xe0\r\xff"
    assert (tmp_path / "x.ssd").read_bytes()[0x200:].rstrip(b"\0") == program
