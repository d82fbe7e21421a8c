"""The page's addresses: its own files, the user's copy of jsbeeb, and the player's actions."""

from functools import partial
from pathlib import Path
from typing import Any

import bottle

from hairpin.beeb.emulator import jsbeeb_install
from hairpin.beeb.emulator.jsbeeb import SCRIPTS
from hairpin.play.player import Pace, Player
from hairpin.serving import LocalServer, answer, page_file, refusal, request_body

PAGE = Path(__file__).with_name("page")

_LARGEST_DISC = 640 * 1024
# jsbeeb compiles each instruction with `new Function`. The editor shows this page in a frame.
_POLICY = "default-src 'self'; script-src 'self' 'unsafe-eval'; frame-ancestors 'self'"


def mount(server: LocalServer, player: Player, under: str = "") -> None:
    """Serve the page at `under`, which is empty or ends in a slash."""
    server.route(under, _index)
    server.route(f"{under}roms/<name:path>", _rom)
    server.route(f"{under}jsbeeb/<name:path>", _jsbeeb_module)
    server.route(f"{under}emulator/<name>", lambda name: page_file(SCRIPTS, name))
    server.route(f"{under}<name:path>", lambda name: page_file(PAGE, name))
    server.route(f"{under}api/<name>", lambda name: answer(partial(_act, player, name)), "POST")


def _index() -> bytes:
    bottle.response.set_header("Content-Security-Policy", _POLICY)
    return page_file(PAGE)


def _jsbeeb_module(name: str) -> bytes:
    return page_file(jsbeeb_install.package() / "src", name)


def _rom(name: str) -> Any:
    return bottle.static_file(name, jsbeeb_install.package() / "public" / "roms")


def _act(player: Player, name: str) -> dict[str, Any]:
    if name == "boot":
        return player.boot()
    query = bottle.request.query
    number = int(query["boot"])
    if name == "save":
        return player.save(number, request_body(_LARGEST_DISC))
    if name == "source":
        return player.source(number)
    if name == "news":
        player.pace = Pace(*(float(query[name]) for name in Pace._fields))
        return player.news(number)
    raise refusal(404, "there is no such action")
