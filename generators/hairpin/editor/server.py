"""The editor's page and its actions, on a server of their own."""

import contextlib
import gc
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import bottle

from hairpin.editor.actions import MAX_UPLOAD, Actions
from hairpin.editor.advice import sentence
from hairpin.editor.request import Answer, Request
from hairpin.editor.session import Session, StaleError
from hairpin.errors import HairpinError
from hairpin.play.player import Player
from hairpin.play.server import mount
from hairpin.serving import LocalServer, answer, page_file, refusal, request_body

PAGE = Path(__file__).with_name("page")

_COMMAND = "hairpin track edit"
_MAX_MESSAGE = 4_000_000


@contextlib.contextmanager
def editor_server(session: Session) -> Iterator[LocalServer]:
    """A server for one file, ready for `serve_forever`."""
    player = Player()
    with contextlib.closing(Actions(session, player)) as actions:
        server = LocalServer.for_file(_COMMAND, session.path, session.keeping.token())
        mount(server, player, "play/")
        server.route("", lambda: page_file(PAGE))
        server.route("<name>", lambda name: page_file(PAGE, name))
        server.route("api/<name>", lambda name: answer(partial(_act, actions, name)), "POST")
        gc.freeze()  # Or a collection looks through every module, in the middle of a drag
        with server:
            yield server


def _act(actions: Actions, name: str) -> Answer | bytes:
    """The values are JSON: in the body, or in the address if the body holds files."""
    if name not in actions.routes:
        raise refusal(404, "there is no such action")
    is_upload = bottle.request.content_type == "application/octet-stream"
    body = request_body(MAX_UPLOAD if is_upload else _MAX_MESSAGE)
    values = {} | json.loads((bottle.request.query.json if is_upload else body) or "{}")
    try:
        return actions.routes[name](Request(values, body))
    except HairpinError as error:
        status = 409 if isinstance(error, StaleError) else 422
        raise refusal(status, sentence(str(error))) from error
