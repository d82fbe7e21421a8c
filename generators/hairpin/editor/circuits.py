"""A new lap, or new hills, from files that were dropped on the page. It runs in a worker."""

import contextlib
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from hairpin.editor import workers
from hairpin.editor.advice import sentence
from hairpin.editor.forms import parse_length, parse_number
from hairpin.editor.lap import Lap
from hairpin.editor.request import Answer, Request
from hairpin.editor.rewriting import mended_first
from hairpin.errors import HairpinError
from hairpin.files import write_atomically
from hairpin.track.engine.compiler import find_problems
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.writer import format_track
from hairpin.track.importing import is_circuit_file
from hairpin.track.importing.options import KEYS, ImportOptions, options_from
from hairpin.track.importing.questions import QuestionError
from hairpin.track.model import DEFAULT_WIDTH
from hairpin.track.transform import Transform, transform


def proposal(
    text: str, note: str, notes: Iterable[str] = (), warnings: Iterable[str] = ()
) -> Answer:
    """A text for the page to adopt, with what to say in passing and what must stay."""
    notices = [*(("warning", each) for each in warnings), *(("note", each) for each in notes)]
    return {"text": text, "note": note, "notices": notices}


def imported(text: str, request: Request) -> Answer:
    """The track that `hairpin track import` makes of some files, or else its question.

    The scenery and the settings for Revs stay, and so does the width unless the files give one.
    """
    from hairpin.track.importing.importer import import_track

    options = _options(request.values["options"])
    with saved(request.files()) as (path, *others):
        if not is_circuit_file(path) and not others:
            text = TrackDocument.load(path).text
            return proposal(text, f"took all of {path.name}") | {"isNewLap": True}
        try:
            result = import_track(path, replace(options, others=tuple(others)))
        except QuestionError as question:
            choices = [asdict(choice) for choice in question.choices]
            cause = sentence(question.cause)
            return {"question": question.prompt, "cause": cause, "choices": choices}
    track = result.track
    checked = set(map(str, find_problems(track)))  # The page lists these for as long as they hold
    warnings = [warning for warning in result.warnings if warning not in checked]
    if old := Lap.read(text):
        width = old.written.width if track.width == DEFAULT_WIDTH else track.width
        track = replace(track, scenery=old.written.scenery, revs=old.written.revs, width=width)
    text = format_track(track, result.comment)
    notes = [result.summary, *result.notes]
    return proposal(text, f"imported {path.name}", notes, warnings) | {"isNewLap": True}


def hills(text: str, request: Request) -> Answer:
    """The same track with the hills of a log of its lap."""
    columns = _options(request.values["options"]).columns
    with mended_first():
        document = TrackDocument(text)
        document.track()
    with saved(request.files()[:1]) as (path,):
        notes = transform(document, Transform(heights=path, columns=columns))
    return proposal(document.text, f"took the heights of {path.name}", notes)


def _options(values: dict[str, Any]) -> ImportOptions:
    """From the dialog's fields, as typed, and the answers to any questions."""
    table: dict[str, object] = {}
    for key, value in values.items():
        kind = KEYS[key]
        if kind not in (str, bool, int, float):  # The page names no file of this computer's
            raise ValueError(key)
        if value == "":
            continue
        if key in ("length", "max_gap"):
            table[key] = parse_length(value)
        elif kind is bool:
            table[key] = value in (True, "on", "yes")
        else:
            table[key] = value if kind is str else kind(parse_number(value))
    return options_from(table, Path())


@contextlib.contextmanager
def saved(files: list[tuple[str, bytes]]) -> Iterator[list[Path]]:
    """Uploads, each alone in a scratch folder, under as much of its name as is safe."""
    with tempfile.TemporaryDirectory(dir=workers.scratch()) as folder:
        paths = []
        for number, (name, data) in enumerate(files):
            plain = re.sub(r"[^\w .()-]", "_", name)[-100:].strip(". ") or "upload"
            paths.append(Path(folder, str(number), plain))
            write_atomically(paths[-1], data)
        try:
            yield paths
        except HairpinError as error:
            raise HairpinError(re.sub(rf"{re.escape(folder)}.\d+.", "", str(error))) from error
