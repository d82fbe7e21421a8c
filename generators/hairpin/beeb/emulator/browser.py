"""Playing a disc in jsbeeb's public site, for a computer that cannot install jsbeeb.

The disc travels in the address, after the `#`. That is too long for a command line, so the browser
is sent to a page on loopback, served once, which forwards it.
"""

import html
import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from hairpin.beeb.disc.page import disc_parameter
from hairpin.beeb.emulator.image import image_name, read_image
from hairpin.beeb.emulator.models import DEFAULT_MODEL, MODELS
from hairpin.errors import HairpinError, UsageError
from hairpin.serving import LocalServer

SITE_SETTING = "HAIRPIN_JSBEEB_SITE"
PUBLIC_SITE = "https://bbc.xania.org/"
_WAIT_SECONDS = 120.0

_MODELS = {
    "b": "model=B-DFS1.2",
    "b-dfs090": "model=B-DFS0.9",
    "b-adfs": "model=B1770",
    "b-tube": "model=B-DFS1.2&coProcessor=true",
    "master": "model=Master",
}

_PAGE = """\
<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={address}">
<title>Hairpin</title>
<p><a href="{address}">Play the disc in jsbeeb</a>
"""


def site() -> str:
    """Return the address of the copy of jsbeeb to use."""
    address = os.environ.get(SITE_SETTING) or PUBLIC_SITE
    if not address.startswith(("http://", "https://")) or "#" in address:
        raise HairpinError(
            f"{SITE_SETTING} is {address!r}",
            remedy=f"Set it to the address of a copy of jsbeeb, such as {PUBLIC_SITE}",
        )
    return address


def play_address(image: bytes, model: str = DEFAULT_MODEL, at: str | None = None) -> str:
    """Return an address at which jsbeeb boots this image: `at` that site, or the user's own."""
    if model not in _MODELS:
        raise UsageError(
            f"jsbeeb's page has no {MODELS[model]}", remedy=f"Use one of: {', '.join(_MODELS)}."
        )
    disc = disc_parameter(image, image_name(image))
    return f"{at or site()}#{_MODELS[model]}&autoboot&{disc}"


def open_in_browser(
    disc: Path,
    model: str,
    show: Callable[[LocalServer], None],
    wait_seconds: float = _WAIT_SECONDS,
) -> None:
    """Serve a page that forwards to the site, and return once it has been fetched.

    `show` is to send a browser to the server's address.
    """
    page = _PAGE.format(address=html.escape(play_address(read_image(disc), model)))
    collected = threading.Event()

    def forward() -> Iterator[str]:
        yield page
        collected.set()

    with LocalServer("hairpin run") as server:
        server.route("", forward)
        show(server)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            # Short waits, because Ctrl-C cannot interrupt one on Windows.
            arrived = any(collected.wait(0.1) for _ in range(round(wait_seconds * 10)))
        finally:
            server.shutdown()
    if not arrived:
        raise HairpinError(
            f"no browser came for the disc in {wait_seconds:g} seconds",
            remedy="Run this again and open the address yourself, or try --screenshot.",
        )
