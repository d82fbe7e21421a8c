"""Random beebasm programs, for comparing assemblers. Most assemble; the rest fail somewhere."""

import random

from hairpin.beeb.assembler.builtin.opcodes import instruction_set

OPERATOR_TEXT = "+ - * / DIV MOD % << >> AND OR EOR = == <> != < > <= >= and eor"
FUNCTION_TEXT = "LO HI INT ABS SGN NOT SIN COS ATN RAD DEG lo Hi"
BASIC_TEXT = """PRINT P. GOTO G. THEN ELSE IF TIME PAGE TI. END ENDPROC ERROR ERR DATA REM FN PROC
    DEF TO TOP MODE MOD LEFT$( LEFT$ GET$ GET RESTORE ON LET AND OR INSTR( I. E. REP. TRUE PI COUNT
    & &1DEF " "TO" : , * ` _ A% x Z . 1.5 10 0 007 32767 40000 = ( ) $ [ £"""
OPERATORS, FUNCTIONS = OPERATOR_TEXT.split(), FUNCTION_TEXT.split()
BASIC_WORDS = BASIC_TEXT.split() + [" "] * 8
TEXTS = ['"Hello"', '""', '"a""b"', '"x:y;z"', '"{1,2}"', '"12.5e1x"', '"0x1F"', '" -3"', '"it\'s"']


class ProgramWriter:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.known = ["PI", "TRUE", "P%", "CPU"]
        self.macros = []
        self.serial = 0
        self.cpu = self.random.randrange(2)

    def program(self):
        lines = [f"RANDOMIZE {self.random.randrange(2**32)}", f"CPU {self.cpu}", "zp = &70"]
        lines.append("ORG &2000")
        for _ in range(self.random.randrange(3)):
            lines += self.macro()
        lines += [".start", *self.block(3, 12), ".finish", "late = &80"]
        if self.chance(0.3):
            lines.append(f"COPYBLOCK start, finish, start + {self.random.randrange(-9, 9)}")
        lines.append('SAVE "OUT", &1FF0, finish + 16, start, &FF2000')
        return self.pick("\n", "\r\n").join(lines)

    def basic(self):
        lines = []
        for number in range(1, 9):
            words = self.random.choices(BASIC_WORDS, k=self.random.randrange(12))
            lines.append(
                self.pick(f"{number * 300} ", f" {number * 300}X", "A", ":") + "".join(words)
            )
        return self.pick("\n", "\r\n", "\r").join(lines)

    def damaged(self, text):
        """Make one slip of the kind that a typist does."""
        at = self.random.randrange(text.index(".start"), text.index(".finish"))
        slip = self.pick("", "", *' ,:()#&".{}=-+xA9\n')
        return text[:at] + slip + text[at + self.random.randrange(2) :]

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def name(self):
        self.serial += 1
        return f"{self.pick('v', '_n', 'player', 'Wait')}{self.serial}{self.pick('', '', '%', '$')}"

    def literal(self):
        n = self.random.randrange(1, self.pick(4, 40, 256, 70000))
        return self.pick(f"{n}", f"&{n:X}", f"${n:x}", f"%{n:_b}", f"{n / 8}", f"{n}e-1", "'A'")

    def number(self, depth=3):
        if depth == 0 or self.chance(0.25):
            return self.pick(self.literal(), self.literal(), self.pick(*self.known), "*")
        a, gap = self.number(depth - 1), self.pick("", " ")
        operator = self.pick(*OPERATORS)
        divides = operator in ("/", "DIV", "MOD", "%")
        gap = " " if operator[0].isalpha() or operator[0] in "%<>" else gap
        right = f"{self.random.randrange(1, 300)}" if divides else self.number(depth - 1)
        return self.pick(
            *[f"{a}{gap}{operator}{gap}{right}"] * 5,
            f"({a})",
            f"[{a}]",
            f"-{a}",
            f"{self.pick('<', '>')}({a})",
            f"{self.pick(*FUNCTIONS)}({a})",
            f"{self.pick('SQR', 'LN', 'LOG')}(1+ABS({a}))",
            f"{self.pick('ASN', 'ACS', 'EXP', 'TAN')}(SIN({a}))",
            f"SGN({a})*3^2^0.5",
            f"RND({self.pick(1, 2, 100, 65536)})",
            f"{self.pick('LEN', 'VAL')}({self.text(depth - 1)})",
            f'ASC({self.text(depth - 1)}+"!")',
            f"EVAL(STR$({a}))",
            f"({self.text(depth - 1)} {self.pick('=', '<', '>=')} {self.text(0)})",
        )

    def text(self, depth=2):
        if depth == 0:
            return self.pick(*TEXTS)
        a = self.text(depth - 1)
        return self.pick(
            a,
            f"{a}+{self.text(0)}",
            f"{self.pick('STR$', 'STR$~')}({self.number(depth - 1)})",
            f"{self.pick('UPPER$', 'LOWER$')}({a})",
            f'{self.pick("LEFT$", "RIGHT$")}({a}+"abc", {self.random.randrange(4)})',
            f'MID$({a}+"abc", {self.random.randrange(1, 5)}, {self.random.randrange(9)})',
            f"STRING$({self.random.randrange(4)}, {a})",
            f"CHR$({self.random.randrange(32, 127)})",
        )

    def instruction(self):
        mnemonic, modes = self.pick(*sorted(instruction_set(self.cpu).items()))
        mode = self.pick(*modes)
        if mnemonic[0] == "B" and mnemonic not in ("BIT", "BRK"):
            value = f"P%+{self.random.randrange(-126, 130)}"
        elif mode.operand_bytes == 2:
            value = self.pick("start AND &FFFE", "finish AND &FFFE", f"&300+2*LO({self.number(1)})")
        elif "(" in mode.spelling or "#" in mode.spelling:
            value = self.pick("zp", "late+1", "<finish", f"LO({self.number(2)})")
        else:
            value = self.pick("zp", f"LO({self.number(2)})")
        operand = mode.spelling.replace("&{:02X}", value).replace("&{:04X}", value)
        return self.pick(mnemonic, mnemonic.lower()) + operand

    def statement(self):
        kind = self.random.randrange(20)
        if kind < 7:
            return self.instruction()
        if kind < 9:
            name, value = self.name(), self.number()
            self.known.append(name)
            return f"{name} {self.pick('=', '=?')} {value}"
        if kind < 11:
            return f".{self.name()} {self.pick('', 'NOP')}"
        if kind < 13 and self.macros:
            name, count = self.pick(*self.macros)
            return f"{name} " + ", ".join(self.number(1) for _ in range(count))
        return self.pick(
            f"EQUB LO({self.number()}), {self.text()}, -3",
            f"EQUW finish, {self.number()} AND &FFFF",
            f"EQUD {self.number()}",
            f"PRINT {self.number()}, {self.text()}, ~{self.number()}",
            f"PRINT {self.number()}",
            f"SKIP {self.random.randrange(5)}",
            f"SKIPTO P%+{self.random.randrange(5)}",
            f"ALIGN {self.pick(1, 2, 16)}",
            f"MAPCHAR 'a', 'z', {self.random.randrange(200)}",
            f'ASM "LDA #" + STR$(LO({self.number(1)}))',
            "ASSERT finish >= start, TRUE",
        )

    def block(self, depth, length, first=()):
        """Return some lines. Names defined in them are forgotten afterwards."""
        outer = list(self.known)
        self.known += first
        lines = []
        for _ in range(self.random.randrange(1, length)):
            if depth and self.chance(0.25):
                lines += self.construct(depth - 1)
            else:
                line = self.pick(":", " : ").join(
                    self.statement() for _ in range(self.pick(1, 1, 3))
                )
                lines.append(self.pick("", " ", "\t") + line + self.pick("", "", " \\ a:b", ";c"))
        self.known = outer
        return lines

    def construct(self, depth):
        kind = self.random.randrange(3)
        if kind == 0:
            hidden = self.pick("", f"LDA #zp : zp = 2 : .^{self.name()}", "BCC start : .start")
            return ["{", *self.block(depth, 4), "{", hidden, "}", "}"]
        if kind == 1:
            name = self.name()
            bounds = self.pick("0, 2", "3, 0, -2", "0, 0.3, 0.1", "5, 1")
            return [f"FOR {name}, {bounds}", *self.block(depth, 4, [name]), "NEXT"]
        lines = [f"IF ({self.number(1)}) AND 1", *self.block(depth, 3)]
        for keyword in (f"ELIF ({self.number(1)}) AND 1", "ELSE"):
            if self.chance(0.5):
                lines += [keyword, *self.block(depth, 3)]
        return [*lines, "ENDIF"]

    def macro(self):
        name = f"Make{len(self.macros)}"
        parameters = [self.name() for _ in range(self.random.randrange(3))]
        body = self.block(1, 4, parameters)
        self.macros.append((name, len(parameters)))
        return [f"MACRO {name} {', '.join(parameters)}", *body, "ENDMACRO"]
