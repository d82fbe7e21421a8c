"""Tokenises BBC BASIC as the BASIC II ROM does when lines are entered under AUTO.

The keyword table is oaknut's. Its tokeniser is not used, since it starts each line expecting a
line number, ends a name at the BBC's pound sign and refuses large numbers after GOTO.
"""

import re
from collections.abc import Callable

from oaknut.basic import tokens
from oaknut.basic.linenumber import encode_line_number

from hairpin.errors import HairpinError

_MAX_LINE_NUMBER = 0x7FFF
_MAX_LINE_BYTES = 0xFF
_HEADER_BYTES = 4

_NUMBERED = re.compile(r" *([0-9]*)")
_NAME = re.compile(r"[0-9A-Z_-z]*")  # Takes in `, which is the pound sign
_DIGITS = re.compile(r"[0-9]+")
_NEUTRAL = re.compile(r'[ ,]+|&[0-9A-F]*|"[^"]*"?')  # Text that changes nothing about what follows
_OPERAND = re.compile(r"[0-9.]+|[A-Z_-z][0-9A-Z_-z]*|.", re.DOTALL)


class BasicError(HairpinError):
    """A line of BASIC cannot be stored."""


def tokenise(text: bytes, on_loss: Callable[[int, str], None]) -> bytes:
    """Return a program as BASIC keeps it. A line without a number takes the next one.

    beebasm drops an abbreviation such as `TI.` when a letter or digit touches it. So does this,
    and tells `on_loss` the line and the text.
    """
    program = bytearray()
    previous: int | None = None
    for position, raw in enumerate(text.splitlines(), 1):
        line = raw.decode("latin-1")
        found = _NUMBERED.match(line)
        assert found is not None
        number = _line_number(found[1]) if found[1] else (previous or 0) + 1
        if previous is not None and number <= previous:
            raise BasicError("Line numbers must increase", line=position)
        if number > _MAX_LINE_NUMBER:
            raise BasicError("Line number too big", line=position)
        previous = number
        body, lost = _tokenise_line(line[found.end() :])
        for abbreviation in lost:
            on_loss(position, abbreviation)
        length = _HEADER_BYTES + len(body)
        if length > _MAX_LINE_BYTES:
            raise BasicError("Line too long after tokenizing", line=position)
        if body:
            program += bytes([0x0D, number >> 8, number & 0xFF, length]) + body
    return bytes(program) + b"\x0d\xff"


def _line_number(digits: str) -> int:
    """Return a number's value, or some value that is too big if it is."""
    return int(digits.lstrip("0")[:6] or "0")


def _tokenise_line(line: str) -> tuple[bytes, list[str]]:
    out, lost = "", []
    at_statement_start, expects_line_number = True, False
    while line and len(out) <= _MAX_LINE_BYTES:
        if found := _NEUTRAL.match(line):
            text, used = found[0], found.end()
        elif expects_line_number and (found := _DIGITS.match(line)):
            text, used = _line_reference(found[0]), found.end()
        elif line[0] == "*" and at_statement_start:
            text, used = line, len(line)
        elif keyword := _keyword(line):
            token, flags, used = keyword
            if _runs_into_name(flags, line[used:]):
                lost.append(line[:used])
                line, at_statement_start, expects_line_number = line[used:], False, False
                continue
            if flags & tokens.FLAG_PSEUDO_VAR and at_statement_start:
                token += tokens.PSEUDO_VAR_ASSIGN_OFFSET
            if flags & (tokens.FLAG_MIDDLE | tokens.FLAG_START):
                at_statement_start, expects_line_number = bool(flags & tokens.FLAG_START), False
            expects_line_number |= bool(flags & tokens.FLAG_LINE_NUMBER)
            verbatim = _verbatim_after(flags, line[used:])
            text, used = chr(token) + verbatim, used + len(verbatim)
        else:
            text = _prefix(_OPERAND, line)
            used = len(text)
            at_statement_start, expects_line_number = text == ":", False
        out, line = out + text, line[used:]
    return out.encode("latin-1"), lost


def _prefix(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return found[0] if found else ""


def _line_reference(digits: str) -> str:
    number = _line_number(digits)
    if number > _MAX_LINE_NUMBER:
        return digits
    return bytes([tokens.LINE_NUMBER_TOKEN, *encode_line_number(number)]).decode("latin-1")


def _keyword(line: str) -> tuple[int, int, int] | None:
    """Return the token, flags and length of a keyword, whole or abbreviated, at the start."""
    if not "A" <= line[0] <= "Z":
        return None
    stem, dot, _ = line[:10].partition(".")
    for keyword, token, flags in tokens.KEYWORDS:
        if line.startswith(keyword):
            in_a_name = _runs_into_name(flags, line[len(keyword) :])
            return None if in_a_name else (token, flags, len(keyword))
        if dot and keyword.startswith(stem):
            return token, flags, len(stem) + 1
    return None


def _runs_into_name(flags: int, rest: str) -> bool:
    """Some keywords, such as TIME, are not keywords at the start of a longer name."""
    return bool(flags & tokens.FLAG_CONDITIONAL and _prefix(_NAME, rest))


def _verbatim_after(flags: int, rest: str) -> str:
    """Return the text that a keyword shields: a procedure's name, or a remark."""
    if flags & tokens.FLAG_STOP_LINE:
        return rest
    return _prefix(_NAME, rest) if flags & tokens.FLAG_FN_PROC else ""
