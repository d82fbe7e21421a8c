"""Recognises tokenised BBC BASIC, and lists it."""

import re
from typing import NamedTuple


class BasicProgram(NamedTuple):
    """The program at the start of a file."""

    listing: str
    length: int
    """In bytes. Machine code or data may follow."""

    def as_comments(self) -> str:
        """The listing as beebasm comments, with any control codes spelt out."""
        text = re.sub(r"[^ -~\n]", lambda code: f"<&{ord(code[0]):02X}>", self.listing)
        lines = ["This is a BASIC program:", "", *text.splitlines()]
        return "".join(f"; {line}".rstrip() + "\n" for line in lines) + "\n"


def basic_program(data: bytes) -> BasicProgram | None:
    """The BASIC program that some bytes start with, if they do."""
    if not data.startswith(b"\r"):
        return None
    from oaknut.basic import BASICError, detect, detokenise

    found = detect(data)
    if not found.is_basic or not found.line_count:
        return None
    try:  # Any byte with its top bit set ends a program, but oaknut wants &FF
        listing = detokenise(data[: found.program_length - 1] + b"\xff")
    except BASICError:
        return None
    return BasicProgram(listing, found.program_length)
