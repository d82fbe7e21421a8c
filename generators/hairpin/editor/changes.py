"""From each kind of request to the change that it makes. Nothing here touches the file."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hairpin.editor import edits, forms, spots
from hairpin.editor.advice import Notice, sentence
from hairpin.editor.edits import Edited
from hairpin.editor.lap import Lap, insist_on_length, lap_of
from hairpin.editor.request import Request
from hairpin.editor.rewriting import mended_first, rewrite
from hairpin.editor.tracing import Tracing, read_points
from hairpin.editor.version import Change, Version
from hairpin.track.file.document import TrackDocument
from hairpin.track.transform import Transform, transform

RESHAPINGS: dict[str, Callable[[Request, Lap], Edited]] = {
    "pull": lambda r, lap: edits.pull(
        lap, r.index(), min(max(r.number("share"), 0), 1), r.number("east"), r.number("north")
    ),
    "radius": lambda r, lap: edits.resize(lap, r.index(), "radius", round(r.number("radius"), 1)),
    "split": lambda r, lap: edits.split(lap, r.number("distance")),
    "bend": lambda r, lap: edits.add_bend(lap, r.number("distance")),
    "straight": lambda r, lap: edits.add_straight(lap, r.number("distance")),
    "chicane": lambda r, lap: edits.add_chicane(lap, r.number("distance")),
    "delete": lambda r, lap: edits.delete(
        lap, r.index(), r.index("count") if "count" in r.values else 1
    ),
    "start": lambda r, lap: edits.move_start(lap, r.number("distance")),
    "close": lambda r, lap: edits.close_lap(lap),
    "height": lambda r, lap: spots.set_height(
        lap, r.index(), round(r.number("height"), 1), r.index("part")
    ),
    "spot": lambda r, lap: spots.add_spot(lap, r.number("distance")),
}
"""The edits to the lap's shape, which can be previewed."""


def change_for(request: Request, now: Version) -> Change:
    """What an edit of the request's `kind` would do."""
    kind = request.text("kind")
    if kind in RESHAPINGS:
        return rewrite(lap_of(now.text), partial(RESHAPINGS[kind], request))
    return _OTHERS[kind](request, now)


def typed_text(request: Request, now: Version) -> str:
    """A page's text box has only one kind of line end, so the file's own are put back."""
    parts = re.split(r"(\r\n?|\n)", now.text)
    ends = {line: end for line, end in zip(parts[::2], parts[1::2], strict=False) if line}
    usual = next(iter(ends.values()), "\n")
    *lines, last = request.text("text").split("\n")
    return "".join(line + ends.get(line, usual) for line in lines) + last


def _set(request: Request, now: Version) -> Change:
    section = None if request.values["section"] is None else request.index()
    return forms.set_key(now.text, section, request.text("key"), request.text("text"))


def _spell(request: Request, now: Version) -> Change:
    lines, index = now.text.splitlines(keepends=True), request.index("line") - 1
    wrong = re.compile(rf"(?i)\b{re.escape(request.text('wrong'))}\b")
    lines[index] = wrong.sub(lambda _: request.text("right"), lines[index], count=1)
    return Change("".join(lines))


def _scale(request: Request, now: Version) -> Change:
    metres = forms.parse_length(request.text("length"))
    insist_on_length(metres, "Give the lap's length in metres, or with its unit, as in 4.5 km.")
    return _transformed(now, Transform(scale=metres / lap_of(now.text).course.length))


def _transformed(now: Version, changes: Transform) -> Change:
    lap, document = lap_of(now.text), TrackDocument(now.text)
    with mended_first():
        notes = transform(document, changes)
    text, after = document.text, lap_of(document.text)
    if lap.gap is not None and after.gap is None:  # Its tightest bends could not shrink
        text = rewrite(after, edits.close_lap).text or text
    origins = changes.origins(len(lap.written.sections))
    return Change(text, origins, now.tracing.following(changes), tuple(map(Notice.of, notes)))


def _measure(request: Request, now: Version) -> Change:
    metres = forms.parse_length(request.text("distance"))
    return Change(tracing=now.tracing.measured(read_points(request.values["ends"]), metres))


def _adopt(request: Request, now: Version) -> Change:
    """What a slow job proposed, now that the page has not cancelled it."""
    values, text = request.values, request.text("text")
    notices = tuple(Notice.of(str(words), str(kind)) for kind, words in values["notices"])
    change = Change(text, notices=notices, note=sentence(request.text("note")))
    if values.get("isNewLap") and (lap := Lap.read(text)):
        change = replace(change, origins=[None] * len(lap.written.sections))
    if values.get("isTraced"):
        change = replace(change, tracing=replace(now.tracing, is_fitted=True))
    return change


_OTHERS: dict[str, Callable[[Request, Version], Change]] = {
    "set": _set,
    "spell": _spell,
    "scale": _scale,
    "reverse": lambda request, now: _transformed(now, Transform(reverse=True)),
    "mirror": lambda request, now: _transformed(now, Transform(mirror=True)),
    "flatten": lambda request, now: _transformed(now, Transform(flatten=True)),
    "tracing": lambda request, now: Change(tracing=Tracing.of(request.values["tracing"])),
    "measure": _measure,
    "adopt": _adopt,
}
