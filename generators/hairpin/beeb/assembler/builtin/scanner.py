"""A cursor over the text of one statement, which reads names and literals."""

import re

from hairpin.beeb.assembler.builtin.faults import BAD_EXPRESSION, UNEXPECTED_COMMA, Fault

NAME_PATTERN = r"[A-Za-z_][A-Za-z0-9_]*+[%$]?+"
NAME = re.compile(NAME_PATTERN)

_TERMINATORS = frozenset(";:\\{}")
_DIGITS = r"[0-9]++(?:_[0-9]++)*+"
_DECIMAL = re.compile(rf"(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?")
_HEX = re.compile(r"[0-9A-Fa-f]++(?:_[0-9A-Fa-f]++)*+(?!_)")
_BINARY = re.compile(r"[01]++(?:_[01]++)*+(?!_)")
_BASES = {
    "&": (16, _HEX, "Bad hex."),
    "$": (16, _HEX, "Bad hex."),
    "%": (2, _BINARY, "Bad binary expression."),
}
_STRING = re.compile(r'"((?:[^"]|"")*+)"')
NUMBER_STARTS = frozenset("0123456789.&$%")


class Scanner:
    """Text holds one character for each byte of the source."""

    __slots__ = ("at", "text")

    def __init__(self, text: str, at: int = 0) -> None:
        self.text = text
        self.at = at

    def peek(self) -> str:
        """Pass over spaces and return the next character, or "" at the end of the statement."""
        text, at = self.text, self.at
        character = text[at : at + 1]
        while character == " ":
            at += 1
            character = text[at : at + 1]
        self.at = at
        return "" if character in _TERMINATORS else character

    def accept(self, characters: str) -> bool:
        """Step over the next character if it is one of these."""
        character = self.peek()
        if character and character in characters:
            self.at += 1
            return True
        return False

    def expect(self, characters: str, message: str) -> None:
        if not self.accept(characters):
            raise Fault(message, self.at)

    def expect_end(self, message: str = BAD_EXPRESSION) -> None:
        if self.peek():
            raise Fault(message, self.at)

    def refuse_comma(self) -> None:
        self.expect_end(UNEXPECTED_COMMA)

    def name(self) -> str | None:
        """Read the symbol name that starts here, if one does."""
        found = NAME.match(self.text, self.at)
        if found is None:
            return None
        self.at = found.end()
        return found[0]

    def number(self) -> float:
        """Read the literal that starts here, with one of NUMBER_STARTS."""
        if based := _BASES.get(self.text[self.at]):
            base, pattern, message = based
            found = pattern.match(self.text, self.at + 1)
            if found is None:
                raise Fault(message, self.at + 1)
            self.at = found.end()
            value = int(found[0], base)
            if value > 0xFFFFFFFF:
                raise Fault(message, self.at, "A literal has at most 32 bits.")
            return float(value)
        found = _DECIMAL.match(self.text, self.at)
        if found is None:
            label = NAME.match(self.text, self.at + 1)
            hint = label and f"Drop the dot: write {label[0]}. A dot only defines a label."
            raise Fault(BAD_EXPRESSION, self.at + 1, hint)
        self.at = found.end()
        return float(found[0])

    def string(self) -> bytes:
        """Read the double-quoted literal that starts here."""
        found = _STRING.match(self.text, self.at)
        if found is None:
            raise Fault("Unterminated string.", len(self.text))
        self.at = found.end()
        return found[1].replace('""', '"').encode("latin-1")

    def character(self) -> float:
        """Read the single-quoted literal that starts here, which is a signed byte."""
        if self.text[self.at + 2 : self.at + 3] != "'":
            raise Fault(BAD_EXPRESSION, self.at, "Single quotes hold exactly one ASCII character.")
        code = ord(self.text[self.at + 1])
        self.at += 3
        return float(code if code < 128 else code - 256)
