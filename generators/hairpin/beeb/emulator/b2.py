"""Handing a new disc to a copy of b2 that is already running."""

import contextlib
import http.client
import os
from pathlib import Path
from urllib.parse import quote

from hairpin.errors import HairpinError
from hairpin.files import read_bytes

PORT_SETTING = "HAIRPIN_B2_PORT"
"""Another port than b2's own, or 0 never to look for b2."""

_PORT = 48075
_TIMEOUT_SECONDS = 2
_SECTOR = 256
_MOST_SECTORS = {".ssd": 800, ".dsd": 1600, ".adf": 2560, ".adl": 2560, ".adm": 1280, ".ads": 640}


def refusal(disc: Path) -> str | None:
    """Why b2 would not load `disc`. It answers a request in the same way whether it did or not."""
    suffix, size = disc.suffix.lower(), len(read_bytes(disc))
    if suffix not in _MOST_SECTORS:
        return f"b2 takes only a disc whose name ends in one of {', '.join(_MOST_SECTORS)}"
    if size % _SECTOR or not 0 < size // _SECTOR <= _MOST_SECTORS[suffix]:
        most = _MOST_SECTORS[suffix]
        return f"b2 takes up to {most} whole sectors of {_SECTOR} bytes, not {size:,} bytes"
    return None


def reload(disc: Path) -> bool:
    """Boot `disc` in a running b2, and say whether there was one and it took the disc."""
    port = _port()
    if not port or refusal(disc):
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
