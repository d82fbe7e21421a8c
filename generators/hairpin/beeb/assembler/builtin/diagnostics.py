"""Errors and warnings, laid out as editors expect from beebasm, with any advice in a note."""

import unicodedata
from typing import NamedTuple

from hairpin.beeb.assembler.builtin.source import Location, readable
from hairpin.text import printable

_MAX_CALLS_SHOWN = 16
_MAX_LINE_SHOWN = 400


class Diagnostic(NamedTuple):
    severity: str
    message: str
    location: Location | None = None
    line_text: str = ""
    column: int = 0
    calls: tuple[Location, ...] = ()
    """The macro calls and includes that led here, innermost first."""
    hint: str | None = None
    subject: str | None = None
    """The file that the message is about, if not the source line itself."""

    def format(self, visual_c: bool = False) -> str:
        if self.subject is not None:
            head = f"Error: {self.subject}: {self.message}"
        elif self.location is None:
            head = f"{self.severity}: {self.message}"
        else:
            head = f"{self.location.format(visual_c)}: {self.severity}: {self.message}\n"
        return "\n".join([head, *self.details(visual_c)]) + "\n"

    def details(self, visual_c: bool = False) -> list[str]:
        """Return the lines that follow the message."""
        if self.location is None:
            return [f"note: {self.hint}"] if self.hint else []
        lines = []
        if self.subject is None:
            lines += self._excerpt()
            if self.calls:
                lines += ["", "Call stack:", *self._call_lines(visual_c)]
        if self.hint or self.subject is not None:
            note = self.hint or "This is the line that asked for it."
            lines.append(f"{self.location.format(visual_c)}: note: {note}")
        return lines

    def _excerpt(self) -> list[str]:
        start = max(self.column - _MAX_LINE_SHOWN, 0)
        text = readable(self.line_text[start : self.column + _MAX_LINE_SHOWN])
        indent = len(readable(self.line_text[start : self.column]))
        return [printable(text), " " * indent + "^"]

    def _call_lines(self, visual_c: bool) -> list[str]:
        lines = [call.format(visual_c) for call in self.calls]
        if len(lines) > _MAX_CALLS_SHOWN:
            lines[4:-4] = [f"... and {len(lines) - 8} more ..."]
        return lines


def describe_character(text: bytes) -> str:
    """Name the first character of some text outside ASCII, and say what bytes it is."""
    character = text.decode(errors="replace")[0]
    encoded = character.encode()
    if not text.startswith(encoded):
        character, encoded = chr(text[0]), text[:1]
    name = unicodedata.name(character, "a control character").lower()
    codes = " ".join(f"&{byte:02X}" for byte in encoded)
    shown = f"'{character}' " if character.isprintable() else ""
    return f"{shown}({name}, bytes {codes})"


def foreign_text_warning(text: bytes) -> tuple[str, str]:
    """Return the message and hint for text outside ASCII that is passed on unconverted."""
    is_pound = text.startswith(("£".encode(), "£".encode("latin-1")))
    return (
        f"The character {describe_character(text)} is not ASCII; its bytes go in unconverted.",
        "The BBC's pound sign is code 96: write ` in its place."
        if is_pound
        else "Write CHR$(n) for a character of the BBC's own.",
    )
