"""What commands print: colour, progress and JSON, each only where it belongs."""

import contextlib
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, TextIO

Style = Literal["bold", "dim", "red", "green", "yellow"]

_CODES: dict[Style, int] = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_REDRAW_SECONDS = 0.1
_PLACE = re.compile(r"(?P<place>(?P<file>.+?):\d+: )(?P<warning>warning: )?")


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _takes_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    # The old Windows console, which sets none of these, prints the codes as text.
    is_plain = os.name == "nt" and not {"WT_SESSION", "TERM", "TERM_PROGRAM"} & set(os.environ)
    return _is_terminal(stream) and not is_plain


def paint(text: str, style: Style, stream: TextIO | None = None) -> str:
    """Colour text that is bound for `stream` (standard output), if that is a terminal."""
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if _takes_colour(stream or sys.stdout) else text


def _report(label: str, style: Style, message: object) -> None:
    """A message about a line reads `file:line: label: text`, which is what editors look for."""
    place, text = "", str(message)
    if (found := _PLACE.match(text)) and os.path.exists(found["file"]):
        place, text = found["place"], text[found.end() :]
        if found["warning"]:  # One of the assembler's, passed on as a notice
            label, style = "warning", "yellow"
    start = "\r\x1b[K" if _is_terminal(sys.stderr) and _takes_colour(sys.stderr) else ""
    print(f"{start}{place}{paint(f'{label}:', style, sys.stderr)} {text}", file=sys.stderr)


def error(message: object) -> None:
    """Say on standard error why the command failed."""
    _report("error", "red", message)


def warn(message: object) -> None:
    """Say on standard error that something may be wrong."""
    _report("warning", "yellow", message)


def note(message: object) -> None:
    """Say on standard error something that is not part of the result."""
    _report("note", "bold", message)


def print_json(value: object) -> None:
    """Print a report as JSON. Dataclasses become objects, and paths strings."""

    def plain(item: object) -> object:
        if hasattr(item, "__dataclass_fields__"):
            return {name: getattr(item, name) for name in item.__dataclass_fields__}
        if isinstance(item, os.PathLike):
            return os.fspath(item)
        raise TypeError(f"{type(item).__name__} has no JSON form")

    print(json.dumps(value, indent=2, default=plain))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print aligned columns. Those that hold only numbers, or their text, are set right."""
    cells = [[f"{item:,}" if type(item) is int else str(item) for item in row] for row in rows]
    columns = list(zip(headings, *cells, strict=True))
    widths = [max(map(len, column)) for column in columns]
    numeric = [not any(cell.strip("0123456789,.+-% ") for cell in column[1:]) for column in columns]

    def aligned(row: Sequence[str]) -> str:
        return "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, numeric, strict=True)
        ).rstrip()

    print(paint(aligned(headings), "bold"))
    for row in cells:
        print(aligned(row))


@contextlib.contextmanager
def progress(label: str) -> Iterator[Callable[..., None]]:
    """Keep one line of a terminal up to date during long work; pipes get nothing.

    Call what it yields with `(done, total)` for a percentage, or with a few words.
    """
    shown = 0
    drawn_at = 0.0

    def draw(text: str) -> None:
        nonlocal shown
        if _is_terminal(sys.stderr):
            text = text[: shutil.get_terminal_size().columns - 1]
            print(f"\r{text.ljust(shown)}\r", end="", file=sys.stderr, flush=True)
            shown = len(text)

    def update(done: float | str, total: float | None = None) -> None:
        nonlocal drawn_at
        if isinstance(done, str) or not total:
            draw(f"{label}: {done}")
        elif time.monotonic() - drawn_at > _REDRAW_SECONDS:
            drawn_at = time.monotonic()
            draw(f"{label}: {done / total:.0%}")

    draw(f"{label}...")
    try:
        yield update
    finally:
        draw("")
