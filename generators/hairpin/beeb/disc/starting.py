"""What kind of program a file is, and so what starts it."""

import re

from hairpin.beeb.disc.model import DiscFile

_FIRST_LINE = re.compile(rb"[ -~]*(\r|\Z)")


def is_basic(data: bytes) -> bool:
    """Each line is &0D, its number and its length, and the last is followed by &0D &FF."""
    at = 0
    while data[at : at + 1] == b"\r" and len(data) > at + 3 and data[at + 1] < 0x80:
        if data[at + 3] < 4:
            return False
        at += data[at + 3]
    return at > 0 and data[at : at + 1] == b"\r" and data[at + 1 : at + 2] >= b"\x80"


def is_code(file: DiscFile) -> bool:
    """Code starts within itself, and does not begin with a line of text."""
    starts_within = 0 <= (file.exec & 0xFFFF) - (file.load & 0xFFFF) < len(file.data)
    return starts_within and not (_FIRST_LINE.match(file.data) or file.exec & 0xFFFF in (0, 0xFFFF))


def tape_commands(first: DiscFile) -> list[str]:
    """The lines to type to start a tape that begins with this file."""
    if is_basic(first.data):
        return ["*TAPE", "PAGE=&E00", 'CHAIN""']
    is_text = first.data.isascii() and b"\r" in first.data and not is_code(first)
    return ["*TAPE", f"*EXEC {first.name}" if is_text else "*RUN"]
