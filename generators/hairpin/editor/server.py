"""The editor's page and its actions, on a server of their own."""

import contextlib
import gc
import hashlib
import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import bottle

from hairpin.editor.actions import MAX_UPLOAD, Actions, Request
from hairpin.editor.session import Session
from hairpin.serving import LocalServer, answer, page_file, refusal, request_body

PAGE = Path(__file__).with_name("page")

_COMMAND = "hairpin track edit"
_MAX_MESSAGE = 4_000_000
_PORTS = range(20_000, 32_000)


@contextlib.contextmanager
def editor_server(session: Session) -> Iterator[LocalServer]:
    """A server for one file, ready for `serve_forever`."""
    # A browser keeps a tracing picture by the page's port, so a file gets the same one each time.
    digest = hashlib.sha256(os.fsencode(session.path.resolve())).digest()
    with contextlib.closing(Actions(session)) as actions:
        try:
            server = LocalServer(_COMMAND, _PORTS[int.from_bytes(digest) % len(_PORTS)])
        except OSError:
            server = LocalServer(_COMMAND)
        server.route("", lambda: page_file(PAGE))
        server.route("<name>", lambda name: page_file(PAGE, name))
        server.route("api/<name>", lambda name: answer(partial(_act, actions, name)), "POST")
        gc.freeze()  # Or a collection looks through every module, in the middle of a drag
        with server:
            yield server


def _act(actions: Actions, name: str) -> dict[str, Any] | bytes:
    if name not in actions.routes:
        raise refusal(404, "there is no such action")
    is_upload = bottle.request.content_type == "application/octet-stream"
    body = request_body(MAX_UPLOAD if is_upload else _MAX_MESSAGE)
    values = dict(bottle.request.query.decode()) | ({} if is_upload else json.loads(body or "{}"))
    return actions.routes[name](Request(values, body))
