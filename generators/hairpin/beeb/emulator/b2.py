"""Handing a new disc to a copy of b2 that is already running."""

import contextlib
import http.client
import os
from pathlib import Path
from urllib.parse import quote

from hairpin.errors import HairpinError

PORT_SETTING = "HAIRPIN_B2_PORT"
"""Another port than b2's own, or 0 never to look for b2."""

_PORT = 48075
_TIMEOUT_SECONDS = 2


def reload(disc: Path) -> bool:
    """Boot `disc` in a running b2, and say whether there was one to take it."""
    port = _port()
    if not port:
        return False
    # `launch` is the one request that every build of b2 serves. It reads the file into memory.
    target = f"/launch?path={quote(str(disc.absolute()), safe='', errors='surrogateescape')}"
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=_TIMEOUT_SECONDS)
    try:
        with contextlib.closing(connection):
            connection.request("POST", target)
            return connection.getresponse().status == http.client.OK
    except (OSError, http.client.HTTPException):
        return False


def _port() -> int:
    setting = os.environ.get(PORT_SETTING) or str(_PORT)
    if not setting.isdecimal() or int(setting) > 0xFFFF:
        raise HairpinError(
            f"{PORT_SETTING} is {setting!r}, which is not a port",
            remedy="Set it to a number up to 65535, or to 0 to leave b2 alone.",
        )
    return int(setting)
