"""No source, however wrong, gives a traceback or fails without saying why."""

import random

import pytest

from support.beebasm import assemble
from support.programs import ProgramWriter

KEYWORD_TEXT = """ORG CPU SKIP SKIPTO ALIGN GUARD CLEAR COPYBLOCK EQUB EQUW EQUD MAPCHAR INCLUDE
    INCBIN IF ELIF ELSE ENDIF FOR NEXT MACRO ENDMACRO ASM SAVE PUTFILE PUTTEXT PUTBASIC PRINT
    ASSERT ERROR RANDOMIZE SOURCELINE LDA STX JMP BNE ASL m"""
VALUE_TEXT = """0 1 -1 65 0.5 256 &FFFF &10000 &FFFFFFFF 1e999 -1e999 1e999*0 i x P% "" "a.asm" "."
    "£" "LDA#" CHR$(0) CHR$(255)+"x" STRING$(9999,"a") TIME$("%"+CHR$(200)) VAL("0x1p9999")"""
PIECE_TEXT = """VERBOSE FILELINE$ CALLSTACK$ TIME$ TIME$( EVAL( CHR$( STR$( STR$~( MID$( STRING$(
    VAL( RND( SIN( LN( DIV MOD AND"""
DIRECTIVES, VALUES = KEYWORD_TEXT.split(), VALUE_TEXT.split()
PUNCTUATION = "{}()[]<>=?.*^+-/#~&$%'\"\\;\0\x1a\x85ß" + " \n,:" * 12
FRAGMENTS = [*DIRECTIVES, *VALUES, *PIECE_TEXT.split(), *PUNCTUATION]


def sources(seed):
    chooser = random.Random(seed)
    yield "".join(chooser.choices(FRAGMENTS, k=chooser.randrange(40))).encode()
    yield "\n".join(
        f"{chooser.choice(DIRECTIVES)} {','.join(chooser.choices(VALUES, k=chooser.randrange(5)))}"
        for _ in range(chooser.randrange(1, 3))
    ).encode()
    yield chooser.randbytes(chooser.randrange(200))
    program = ProgramWriter(seed).program()
    for _ in range(3):
        at = chooser.randrange(len(program))
        program = program[:at] + chooser.choice(FRAGMENTS) + program[at + chooser.randrange(9) :]
    yield program.encode()


@pytest.mark.parametrize(
    "seeds", [range(150), pytest.param(range(150, 2000), marks=pytest.mark.long)]
)
def test_any_source_ends_cleanly(tmp_path, seeds):
    for seed in seeds:
        for source in sources(seed):
            outcome = assemble(
                tmp_path, source, "-v", "-dd", "-do", "x.ssd", "--max-steps", "99999"
            )
            assert outcome.ok or "rror: " in outcome.messages, source
            outcome.output.encode("latin-1")
