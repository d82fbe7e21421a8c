"""Serving the page, to this computer's own browser and to nobody else."""

import contextlib
import gc
import hashlib
import hmac
import json
import os
import secrets
import socketserver
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

import bottle

from hairpin.editor.actions import MAX_UPLOAD, Actions, Request
from hairpin.editor.session import Session
from hairpin.errors import HairpinError

PAGE = Path(__file__).with_name("page")

_MAX_MESSAGE = 4_000_000
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_PORTS = range(20_000, 32_000)


class EditorServer(socketserver.ThreadingMixIn, WSGIServer):
    """Listens on 127.0.0.1. Everything is under a path that only its own address gives away."""

    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # On Windows it would let two editors share a port
    request_queue_size = 64

    def __init__(self, port: int, actions: Actions) -> None:
        super().__init__(("127.0.0.1", port), _QuietHandler)
        token = secrets.token_urlsafe(18)
        self.address = f"http://127.0.0.1:{self.server_port}/{token}/"
        self.set_app(_application(actions, token, self.server_port))

    def server_bind(self) -> None:
        # The usual one asks the network for this computer's name, which can take many seconds.
        socketserver.TCPServer.server_bind(self)
        self.server_name, self.server_port = "127.0.0.1", self.server_address[1]
        self.setup_environ()


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Requests are of no interest to the user."""


@contextlib.contextmanager
def editor_server(session: Session) -> Iterator[EditorServer]:
    """A server for one file, ready for `serve_forever`."""
    # A browser keeps a tracing picture by the page's port, so a file gets the same one each time.
    digest = hashlib.sha256(os.fsencode(session.path.resolve())).digest()
    with contextlib.closing(Actions(session)) as actions:
        try:
            server = EditorServer(_PORTS[int.from_bytes(digest) % len(_PORTS)], actions)
        except OSError:
            server = EditorServer(0, actions)
        gc.freeze()  # Or a collection looks through every module, in the middle of a drag
        with server:
            yield server


def _application(actions: Actions, token: str, port: int) -> Any:
    def guard() -> None:
        for name, value in _HEADERS.items():
            bottle.response.set_header(name, value)
        request = bottle.request
        host = request.get_header("Host")
        given = request.path.split("/")[1].encode(errors="replace")
        if host not in (f"127.0.0.1:{port}", f"localhost:{port}"):
            raise _refusal(403, "the editor answers only at 127.0.0.1")
        if request.get_header("Origin", f"http://{host}") != f"http://{host}":
            raise _refusal(403, "the editor answers only its own page")
        if not hmac.compare_digest(given, token.encode()):
            raise _refusal(403, "open the whole address that `hairpin track edit` printed")

    app = bottle.Bottle()
    app.add_hook("before_request", guard)
    app.route(f"/{token}", callback=lambda: bottle.redirect(f"/{token}/"))
    app.route([f"/{token}/", f"/{token}/<name>"], callback=_page_file)
    app.route(f"/{token}/api/<name>", "POST", lambda name: _answer(actions.routes.get(name)))
    return app


def _page_file(name: str = "index.html") -> bytes:
    file = next((file for file in PAGE.iterdir() if file.name == name), None)
    if file is None or file.suffix not in _TYPES:
        raise _refusal(404, "there is no such file")
    bottle.response.content_type = f"{_TYPES[file.suffix]}; charset=utf-8"
    return file.read_bytes()


def _answer(action: Callable[[Request], dict[str, Any] | bytes] | None) -> bytes:
    request = bottle.request
    if action is None:
        raise _refusal(404, "there is no such action")
    is_upload = request.content_type == "application/octet-stream"
    limit = MAX_UPLOAD if is_upload else _MAX_MESSAGE
    try:
        if request.chunked or request.content_length > limit:
            raise _refusal(413, f"the limit is {limit:,} bytes, with their number given first")
        body = request.environ["wsgi.input"].read(max(0, request.content_length))
        values = dict(request.query.decode()) | ({} if is_upload else json.loads(body or "{}"))
        answer = action(Request(values, body))
    except HairpinError as error:
        raise _refusal(422, str(error)) from error
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise _refusal(400, f"the editor could not do that ({error!r:.200})") from error
    is_bytes = isinstance(answer, bytes)
    bottle.response.content_type = "application/octet-stream" if is_bytes else "application/json"
    return answer if isinstance(answer, bytes) else json.dumps(answer).encode()


def _refusal(status: int, cause: str) -> Any:
    first = cause.split(maxsplit=1)[0]
    sentence = cause[0].upper() + cause[1:] if first.isalpha() else cause
    body = json.dumps({"error": sentence if sentence.endswith((".", "?")) else f"{sentence}."})
    return bottle.HTTPResponse(body, status, _HEADERS | {"Content-Type": "application/json"})
