"""`.inf` files, which hold the DFS name, addresses and lock of the host file beside them."""

import re
from itertools import takewhile
from pathlib import Path

from hairpin.beeb.disc.catalogue import shown_address
from hairpin.beeb.disc.model import (
    MAX_NAME,
    DiscError,
    DiscFile,
    full_address,
    short_name,
    split_name,
)
from hairpin.files import LARGEST_FILE, decode_text, read_bytes

_LOCKED_ACCESS = 0x08
_NO_NAME = "*"
_LARGEST_INF = 1 << 16
_ADDRESS = re.compile(r"&?[0-9A-F]{1,8}", re.IGNORECASE)
_DRIVE = re.compile(r'^("?):\d\.')


def inf_path(path: Path) -> Path:
    """Where a host file's `.inf` is, in either case, or else where it would go."""
    lower, upper = (path.with_name(f"{path.name}.{suffix}") for suffix in ("inf", "INF"))
    return upper if upper.is_file() and not lower.is_file() else lower


def read_loose_file(path: Path, most: int = LARGEST_FILE) -> tuple[DiscFile, bool]:
    """Read a host file, and say whether a `.inf` beside it gave its name, addresses and lock."""
    file = DiscFile(path.name, read_bytes(path, most))
    inf = inf_path(path)
    if not inf.is_file():
        return file, False
    from oaknut.file import parse_inf_line

    line = decode_text(read_bytes(inf, _LARGEST_INF)).text.strip().partition("\r")[0]
    words = _DRIVE.sub(r"\1", line.partition("\n")[0]).replace("\t", " ").split(" ")
    if _has_no_name([word for word in words if word]):
        words.insert(0, _NO_NAME)
    # Older tools write addresses as &1900, and the lock in any case.
    fields = ["L" if word.upper() in ("L", "LOCKED") else word.lstrip("&") for word in words[1:]]
    parsed = parse_inf_line(" ".join([words[0], *fields]))
    if parsed is None:
        remedy = "Give the name, load and exec addresses in plain text, as in: $.GAME FF1900 FF1900"
        raise DiscError("cannot read this as a .inf file", file=inf, line=1, remedy=remedy)
    meta = parsed[1]
    return file._replace(
        name=short_name(*split_name(file.name if meta.name in (None, _NO_NAME) else meta.name)),
        load=shown_address(meta.load_address or 0),
        exec=shown_address(meta.exec_address or 0),
        locked=bool((meta.access or 0) & _LOCKED_ACCESS),
    ), True


def _has_no_name(words: list[str]) -> bool:
    """A name can look like a number, as FACE does, but two addresses must then follow it."""
    count = len(list(takewhile(_ADDRESS.fullmatch, words)))
    is_address = count > 2 and (words[0].startswith("&") or len(words[0]) > MAX_NAME)
    return count == 2 or is_address


def inf_bytes(file: DiscFile) -> bytes:
    """The contents of a file's `.inf`."""
    from oaknut.file import format_trad_inf_line

    load, exec_ = full_address(file.load), full_address(file.exec)
    access = _LOCKED_ACCESS if file.locked else 0
    line = format_trad_inf_line(
        file.full_name, load, exec_, len(file.data), access, encoding="latin-1"
    )
    return f"{line}\n".encode("latin-1")
