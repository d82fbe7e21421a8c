"""Everything that the page can ask for."""

import base64
import threading
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TypeVar

from hairpin.beeb.emulator.machine import EmulatorMissingError
from hairpin.build.target import TrackSource
from hairpin.editor import changes, circuits, fitting, forms, preview, report
from hairpin.editor.advice import Notice, sentence
from hairpin.editor.lap import lap_of
from hairpin.editor.request import Answer, Request
from hairpin.editor.scene import scene_of
from hairpin.editor.session import Session
from hairpin.editor.version import Change, Version
from hairpin.editor.workers import Worker
from hairpin.game.graphics.scenery import scenery_names
from hairpin.play.player import Player
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.keys import SECTION_KEYS, TRACK_KEYS
from hairpin.track.problems import TrackError

MAX_UPLOAD = 50_000_000

T = TypeVar("T")


class Actions:
    """Each of `routes` answers with plain data or a file's bytes, or raises HairpinError.

    A slow job never changes the track. It proposes a text, which the page then sends as an edit.
    """

    def __init__(self, session: Session, player: Player) -> None:
        self._session, self._player = session, player
        self._lock = threading.Lock()
        choices = {"scenery": scenery_names(preview.project_art())}
        self._track_fields = forms.fields(TRACK_KEYS, choices)
        # Three, so that the problems, the view and a disc need not wait for one another.
        self._checker, self._viewer, self._builder = Worker(), Worker(), Worker()
        self.routes: dict[str, Callable[[Request], Answer | bytes]] = {
            "poll": self._poll,
            "preview": self._preview,
            "edit": self._edit,
            "text": self._changing(lambda r: session.change(Change(self._typed(r)))),
            "undo": self._changing(lambda r: session.undo()),
            "redo": self._changing(lambda r: session.redo()),
            "revert": self._changing(lambda r: session.revert()),
            "shelve": self._doing(lambda r: session.shelve(self._typed(r))),
            "save": self._doing(lambda r: session.save()),
            "dismiss": self._doing(lambda r: session.dismiss(r.text("notice"))),
            "add-picture": lambda r: {"digest": session.keeping.add_picture(r.body)},
            "picture": lambda r: session.keeping.picture(r.text("digest")),
            "import": lambda r: self._job(r, lambda now: partial(circuits.imported, now.text, r)),
            "heights": lambda r: self._job(r, lambda now: partial(circuits.hills, now.text, r)),
            "trace": lambda r: self._job(
                r, lambda now: partial(fitting.traced, now.text, now.tracing.points)
            ),
            "disc": self._disc,
            "drive": self._drive,
            "drive-elsewhere": lambda r: self._job(
                r, partial(self._trial, preview.drive_elsewhere, r)
            ),
            "cancel": self._cancel,
            "check": self._check,
            "emulator": lambda r: {"willInstall": preview.will_install()},
            "view": lambda r: self._viewer.run(self._trial(preview.view, r, session.now)),
        }

    def close(self) -> None:
        for worker in (self._checker, self._viewer, self._builder):
            worker.stop()

    def _poll(self, request: Request) -> Answer:
        with self._lock:
            self._session.refresh()
            return {} if request.values.get("stamp") == self._stamp() else self._state()

    def _doing(self, action: Callable[[Request], None]) -> Callable[[Request], Answer]:
        """A route for what leaves the track as it is."""

        def route(request: Request) -> Answer:
            with self._lock:
                action(request)
                return self._state()

        return route

    def _changing(self, action: Callable[[Request], None]) -> Callable[[Request], Answer]:
        """A route for what must be made on the present revision."""

        def checked(request: Request) -> None:
            self._session.insist_on(request.text("revision"))
            action(request)

        return self._doing(checked)

    def _named(self, request: Request) -> Version:
        """The version that a request names, which must be the present one."""
        with self._lock:
            self._session.insist_on(request.text("revision"))
            return self._session.now

    def _edit(self, request: Request) -> Answer:
        change = changes.change_for(request, self._named(request))
        state = self._changing(lambda request: self._session.change(change))(request)
        return state | {"select": change.select, "note": change.note}

    def _preview(self, request: Request) -> Answer:
        lap = lap_of(self._named(request).text)
        track = changes.RESHAPINGS[request.text("kind")](request, lap).track
        return {"scene": scene_of(track, lap.gap is not None)}

    def _typed(self, request: Request) -> str:
        return changes.typed_text(request, self._session.now)

    def _job(self, request: Request, job_for: Callable[[Version], Callable[[], T]]) -> T:
        return self._builder.run(job_for(self._named(request)), request.text("ticket"))

    def _cancel(self, request: Request) -> Answer:
        self._builder.cancel(request.text("ticket"))
        return {}

    def _trial(
        self, job: Callable[[TrackSource, float], T], request: Request, now: Version
    ) -> Callable[[], T]:
        return partial(job, self._source(now), request.number("distance"))

    def _source(self, now: Version) -> TrackSource:
        return TrackSource(Path(self._session.path.name), now.data)

    def _disc(self, request: Request) -> Answer:
        build = partial(preview.disc, request.text("kind"))
        image, listed, warnings = self._job(request, partial(self._trial, build, request))
        with self._lock:
            notices = tuple(Notice.of(warning, "warning") for warning in warnings)
            self._session.change(Change(notices=notices))
        return {"image": base64.b64encode(image).decode(), "warnings": listed + len(warnings)}

    def _drive(self, request: Request) -> Answer:
        try:
            self._player.insert(self._job(request, partial(self._trial, preview.drive, request)))
        except EmulatorMissingError as error:
            return {"refusal": sentence(str(error))}
        return {"isInPage": True}

    def _check(self, request: Request) -> Answer:
        now = self._session.now
        target = "revs" if request.values["target"] == "revs" else "hairpin"
        found = self._checker.run(partial(report.check, self._source(now), now.text, target))
        return found | {"revision": now.revision}

    def _stamp(self) -> str:
        return f"{self._session.run} {self._session.count}"

    def _state(self) -> Answer:
        session, now, lap = self._session, self._session.now, self._session.lap
        try:
            values = TrackDocument(now.text).values()
        except TrackError:
            values = None
        source = lap and lap.written.source
        return {
            "stamp": self._stamp(),
            "run": session.run,
            "revision": now.revision,
            "name": session.path.name,
            "path": str(session.path.resolve()),
            "text": now.text,
            "scene": lap and scene_of(lap.shaped, lap.gap is not None),
            "ids": list(now.sections),
            "source": source.points if source else [],
            "tracing": asdict(now.tracing),
            "notices": [notice._asdict() for notice in session.notices],
            "trackFields": self._track_fields,
            "sectionFields": forms.fields(SECTION_KEYS, {}),
            "values": None if values is None else forms.texts(values, TRACK_KEYS),
            "sectionValues": [
                forms.texts(section, SECTION_KEYS)
                for section in (values.get("section", []) if values and lap else [])
            ],
            "canUndo": bool(session.past),
            "canRedo": bool(session.future),
            "saveFault": session.save_fault,
            "largestUpload": MAX_UPLOAD,
        }
