"""Everything that the page can ask for."""

import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from hairpin.editor import circuits, edits, forms, report, spots
from hairpin.editor import preview as trying
from hairpin.editor.edits import Edited
from hairpin.editor.lap import Lap
from hairpin.editor.rewriting import Rewritten, rewrite
from hairpin.editor.scene import scene_of
from hairpin.editor.session import Session
from hairpin.editor.workers import Worker
from hairpin.errors import HairpinError
from hairpin.game.graphics.scenery import scenery_names
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.keys import SECTION_KEYS, TRACK_KEYS
from hairpin.track.file.reader import MAX_NUMBER
from hairpin.track.problems import TrackError
from hairpin.track.transform import Transform, transform

MAX_UPLOAD = 50_000_000

_Answer = dict[str, Any]


@dataclass(frozen=True)
class Request:
    """The values in a request's address and JSON, and its body if that is a file."""

    values: dict[str, Any]
    body: bytes = b""

    def number(self, name: str) -> float:
        return _number(self.values[name])

    def index(self, name: str = "section") -> int:
        if (index := int(self.values[name])) < 0:
            raise ValueError(name)
        return index


def _number(value: Any) -> float:
    if not abs(float(value)) <= MAX_NUMBER:
        raise ValueError(value)
    return float(value)


_EDITS: dict[str, Callable[[Request, Lap], Edited]] = {
    "pull": lambda r, lap: edits.pull(
        lap, r.index(), min(max(r.number("share"), 0), 1), *map(_number, r.values["by"])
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


class Actions:
    """Each of `routes` answers with plain data or a file's bytes, or raises HairpinError."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lock = threading.Lock()
        choices = {"scenery": scenery_names(trying.project_art())}
        self._track_fields = forms.fields(TRACK_KEYS, choices)
        # Three, so that the problems, the view and a disc need not wait for one another.
        self._checker, self._viewer, self._builder = Worker(), Worker(), Worker()
        changes: dict[str, Callable[[Request], Rewritten]] = {
            "edit": self._edit,
            "transform": self._transform,
            "import": partial(self._from_file, circuits.imported),
            "heights": partial(self._from_file, circuits.with_heights),
            "trace": self._trace,
            "revert": lambda request: Rewritten(session.first_text),
            "save": lambda request: Rewritten(session.text, note="Every change is saved at once."),
        }
        self.routes: dict[str, Callable[[Request], _Answer | bytes]] = {
            **{name: partial(self._change, change) for name, change in changes.items()},
            "poll": self._poll,
            "preview": self._preview,
            "text": self._text,
            "undo": lambda request: self._after(session.undo),
            "redo": lambda request: self._after(session.redo),
            "resolve": lambda request: self._after(
                partial(session.resolve, keep_file=request.values["keep"] == "file")
            ),
            "check": self._check,
            "view": lambda request: self._try(self._viewer, trying.view, request),
            "disc": lambda request: self._try(
                self._builder, partial(trying.disc, request.values["kind"]), request
            ),
            "drive": lambda request: self._try(self._builder, trying.drive, request),
            "drive-elsewhere": lambda request: self._try(
                self._builder, trying.drive_elsewhere, request
            ),
            "drive-on": lambda request: self._builder.run(
                trying.drive_on,
                frozenset(map(str, request.values["keys"])),
                request.number("seconds"),
            ),
        }

    def close(self) -> None:
        for worker in (self._checker, self._viewer, self._builder):
            worker.stop()

    def _poll(self, request: Request) -> _Answer:
        with self._lock:
            session, before = self._session, self._session.text
            session.refresh()
            if request.index("revision") == session.revision:
                return {}
            is_news = session.text != before and request.index("revision")
            return self._state() | {"note": "Changed in another program." if is_news else ""}

    def _after(self, action: Callable[[], None]) -> _Answer:
        with self._lock:
            action()
            return self._state()

    def _change(self, change: Callable[[Request], Rewritten], request: Request) -> _Answer:
        self._insist_on_revision(request)
        text, select, note = change(request)
        with self._lock:
            self._insist_on_revision(request)
            self._session.change(text)
            return self._state() | {"select": select, "note": note}

    def _insist_on_revision(self, request: Request) -> None:
        if request.index("revision") != self._session.revision:
            raise HairpinError("the track has just changed in another tab", remedy="Try again.")

    def _lap(self) -> Lap:
        if self._session.lap is None:
            raise HairpinError("the file must be mended first")
        return self._session.lap

    def _preview(self, request: Request) -> _Answer:
        lap = self._lap()
        track = _EDITS[request.values["kind"]](request, lap).track
        return {"scene": scene_of(track, lap.gap is not None)}

    def _edit(self, request: Request) -> Rewritten:
        session, values = self._session, request.values
        if values["kind"] != "set":
            return rewrite(self._lap(), partial(_EDITS[values["kind"]], request))
        section = None if values["section"] is None else request.index()
        return forms.set_key(session.text, session.lap, section, values["key"], str(values["text"]))

    def _text(self, request: Request) -> _Answer:
        """A page's text box has only one kind of line end, so the file's own is put back."""
        session = self._session
        ending = re.search(r"\r\n?|\n|$", session.text)
        text = str(request.values["text"]).replace("\n", (ending and ending[0]) or "\n")
        is_current = request.index("revision") == session.revision
        return self._after(partial(session.change, text, is_typing=is_current))

    def _transform(self, request: Request) -> Rewritten:
        kind = request.values["kind"]
        scale = 1.0
        if kind == "scale":
            scale = forms.parse_number(request.values["length"], "m") / self._lap().course.length
        document = TrackDocument(self._session.text)
        changes = Transform(
            scale=scale,
            reverse=kind == "reverse",
            mirror=kind == "mirror",
            flatten=kind == "flatten",
        )
        notes = transform(document, changes)
        return Rewritten(document.text, note=circuits.sentences(notes))

    def _from_file(
        self, job: Callable[[str, bytes, dict[str, str]], Rewritten], request: Request
    ) -> Rewritten:
        return self._builder.run(job, self._session.text, request.body, request.values)

    def _trace(self, request: Request) -> Rewritten:
        points = [complex(_number(x), _number(z)) for x, z in request.values["points"]]
        return self._builder.run(circuits.traced, self._session.text, points)

    def _check(self, request: Request) -> _Answer:
        with self._lock:
            data, revision = self._session.data, self._session.revision
        target = "revs" if request.values["target"] == "revs" else "hairpin"
        found = self._checker.run(report.check, data, self._session.path.name, target)
        return found | {"revision": revision}

    def _try(self, worker: Worker, job: Callable[..., _Answer | bytes], request: Request) -> Any:
        session = self._session
        return worker.run(job, session.data, session.path.name, request.number("distance"))

    def _state(self) -> _Answer:
        session, lap = self._session, self._session.lap
        try:
            values = TrackDocument(session.text).values()
        except TrackError:
            values = None
        source = lap and lap.written.source
        return {
            "revision": session.revision,
            "name": session.path.name,
            "path": str(session.path.resolve()),
            "text": session.text,
            "scene": lap and scene_of(lap.shaped, lap.gap is not None),
            "source": source.points if source else [],
            "trackFields": self._track_fields,
            "sectionFields": forms.fields(SECTION_KEYS, {}),
            "values": None if values is None else forms.texts(values, TRACK_KEYS),
            "sectionValues": [
                forms.texts(section, SECTION_KEYS)
                for section in (values.get("section", []) if values and lap else [])
            ],
            "canUndo": bool(session.past),
            "canRedo": bool(session.future),
            "isInConflict": session.is_in_conflict,
            "saveFault": session.save_fault,
            "largestUpload": MAX_UPLOAD,
        }
