"""What commands print: colour, progress and JSON, each only where it belongs.

Colour and progress are rich's, which is loaded only for a terminal, as it is slow to import.
"""

import contextlib
import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, TextIO

from hairpin.errors import Caution
from hairpin.text import printable

if TYPE_CHECKING:
    from rich.console import Console

Style = Literal["bold", "dim", "red", "green", "yellow"]

_REDRAW_SECONDS = 0.1
_PLACE = re.compile(r"(?P<place>(?P<file>.+?):\d+: )(?P<warning>warning: )?")


def _console(stream: TextIO) -> "Console":
    from rich.console import Console

    return Console(file=stream, soft_wrap=True, markup=False, emoji=False, highlight=False)


def paint(text: str, style: Style, stream: TextIO | None = None) -> str:
    """Colour text that is bound for `stream` (standard output), if that is a terminal."""
    stream = stream or sys.stdout
    stream = getattr(stream, "rich_proxied_file", stream)  # While progress is shown
    if not (stream.isatty() or os.environ.get("FORCE_COLOR")):
        return text
    console = _console(stream)
    if console.no_color or console.legacy_windows or not console.color_system:
        return text
    return console.get_style(style).render(text)


def _report(label: str, style: Style, message: object) -> None:
    """A message about a line reads `file:line: label: text`, which is what editors look for."""
    place, text = "", str(message)
    if (found := _PLACE.match(text)) and os.path.exists(found["file"]):
        place, text = found["place"], text[found.end() :]
        if found["warning"]:  # One of the assembler's, passed on as a notice
            label, style = "warning", "yellow"
    print(f"{place}{paint(f'{label}:', style, sys.stderr)} {text}", file=sys.stderr)


def error(message: object) -> None:
    """Say on standard error why the command failed."""
    _report("error", "red", message)


def warn(message: object) -> None:
    """Say on standard error that something may be wrong."""
    _report("warning", "yellow", message)


def note(message: object) -> None:
    """Say on standard error something that is not part of the result."""
    if isinstance(message, Caution):
        warn(message)
    else:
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
    if not sys.stderr.isatty() or hasattr(sys.stderr, "rich_proxied_file"):
        yield lambda done, total=None: None
        return
    from rich.progress import Progress, TextColumn

    console = _console(sys.stderr)
    words = TextColumn("{task.description}", markup=False)
    # With no thread to redraw it, the work is free to fork.
    shown = Progress(
        words,
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_interactive,
    )
    task = shown.add_task(f"{label}...", total=None)
    drawn_at = 0.0

    def update(done: float | str, total: float | None = None) -> None:
        nonlocal drawn_at
        if isinstance(done, str) or not total:
            shown.update(task, description=f"{label}: {printable(str(done))}", refresh=True)
        elif time.monotonic() - drawn_at > _REDRAW_SECONDS:
            drawn_at = time.monotonic()
            shown.update(task, description=f"{label}: {done / total:.0%}", refresh=True)

    with shown:
        yield update
