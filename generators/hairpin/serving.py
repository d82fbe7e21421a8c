"""Serving a page to this computer's own browser, and to nobody else."""

import hashlib
import hmac
import json
import os
import secrets
import socketserver
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

import bottle

from hairpin.errors import HairpinError

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_PORTS = range(20_000, 32_000)


class LocalServer(socketserver.ThreadingMixIn, WSGIServer):
    """Listens on 127.0.0.1. Everything is under a path that only its own address gives away.

    `command` is the one that prints the address. A `port` of 0 takes any that is free, and
    without a `token` the secret part of the address is a new one.
    """

    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port
    request_queue_size = 64

    def __init__(self, command: str, port: int = 0, token: str = "") -> None:
        super().__init__(("127.0.0.1", port), _QuietHandler)
        self._command = command
        self._token = token or secrets.token_urlsafe(18)
        self.address = f"http://127.0.0.1:{self.server_port}/{self._token}/"
        self._routes = bottle.Bottle()
        self._routes.add_hook("before_request", self._guard)
        self._routes.route(f"/{self._token}", callback=lambda: bottle.redirect(f"/{self._token}/"))
        self.set_app(self._routes)

    @classmethod
    def for_file(cls, command: str, file: Path, token: str = "") -> "LocalServer":
        """A browser keeps a page's settings by its port, so a file gets the same one each time.

        If that port is taken, `token` is not used: an open page may have told it to the taker.
        """
        digest = hashlib.sha256(os.fsencode(file.resolve())).digest()
        try:
            return cls(command, _PORTS[int.from_bytes(digest) % len(_PORTS)], token)
        except OSError:
            return cls(command)

    def open_page(self) -> None:
        """Send the user's browser to `address`."""
        # Some browsers' commands do not return until their window is closed.
        threading.Thread(target=webbrowser.open, args=(self.address,), daemon=True).start()

    def server_bind(self) -> None:
        # The usual one asks the network for this computer's name, which can take many seconds.
        socketserver.TCPServer.server_bind(self)
        self.server_name, self.server_port = "127.0.0.1", self.server_address[1]
        self.setup_environ()

    def route(self, rule: str, callback: Callable[..., object], method: str = "GET") -> None:
        """Answer at one of bottle's rules, such as `api/<name>`, relative to `address`."""
        self._routes.route(f"/{self._token}/{rule}", method, callback)

    def _guard(self) -> None:
        for name, value in _HEADERS.items():
            bottle.response.set_header(name, value)
        request = bottle.request
        host = request.get_header("Host")
        given = request.path.split("/")[1].encode(errors="replace")
        if host not in (f"127.0.0.1:{self.server_port}", f"localhost:{self.server_port}"):
            raise refusal(403, "this server answers only at 127.0.0.1")
        if request.get_header("Origin", f"http://{host}") != f"http://{host}":
            raise refusal(403, "this server answers only its own page")
        if not hmac.compare_digest(given, self._token.encode()):
            raise refusal(403, f"open the whole address that `{self._command}` printed")


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Requests are of no interest to the user."""


def page_file(folder: Path, name: str = "index.html") -> bytes:
    """Answer with a page, style sheet, script or drawing that is somewhere in `folder`."""
    file = folder / name
    if file.suffix not in _TYPES or file not in folder.rglob("*"):
        raise refusal(404, "there is no such file")
    bottle.response.content_type = _TYPES[file.suffix]
    return file.read_bytes()


def request_body(limit: int) -> bytes:
    """Read what was posted, unless it is longer than `limit` bytes."""
    request = bottle.request
    if request.chunked or request.content_length > limit:
        raise refusal(413, f"the limit is {limit:,} bytes, with their number given first")
    return bytes(request.environ["wsgi.input"].read(max(0, request.content_length)))


def answer(action: Callable[[], dict[str, Any] | bytes]) -> bytes:
    """Answer with what `action` gives, as JSON or as bytes, or with the reason that it failed."""
    try:
        result = action()
    except HairpinError as error:
        raise refusal(422, str(error)) from error
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise refusal(400, f"that request makes no sense ({error!r:.200})") from error
    is_bytes = isinstance(result, bytes)
    bottle.response.content_type = "application/octet-stream" if is_bytes else "application/json"
    return result if isinstance(result, bytes) else json.dumps(result).encode()


def refusal(status: int, cause: str) -> Any:
    """A response to raise, which gives the page `cause` as a sentence."""
    first = cause.split(maxsplit=1)[0]
    sentence = cause[0].upper() + cause[1:] if first.isalpha() else cause
    body = json.dumps({"error": sentence if sentence.endswith((".", "?")) else f"{sentence}."})
    return bottle.HTTPResponse(body, status, _HEADERS | {"Content-Type": "application/json"})
