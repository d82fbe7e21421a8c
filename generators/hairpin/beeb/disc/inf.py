"""`.inf` files, which hold the DFS name, addresses and lock of the host file beside them."""

import codecs
from pathlib import Path

from hairpin.beeb.disc.catalogue import shown_address
from hairpin.beeb.disc.model import HOST, DiscError, DiscFile, short_name, split_name
from hairpin.files import LARGEST_FILE, read_bytes

_LOCKED_ACCESS = 0x08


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

    text = read_bytes(inf).removeprefix(codecs.BOM_UTF8).decode("latin-1").strip()
    # Older tools write addresses as &1900, and the lock in any case.
    head, *fields = text.replace("\t", " ").splitlines()[0].split(" ") if text else [""]
    fields = ["L" if word.upper() in ("L", "LOCKED") else word.lstrip("&") for word in fields]
    parsed = parse_inf_line(" ".join([head, *fields]))
    if parsed is None:
        remedy = "Give the name, load and exec addresses in plain text, as in: $.GAME FF1900 FF1900"
        raise DiscError("cannot read this as a .inf file", file=inf, line=1, remedy=remedy)
    meta = parsed[1]
    return file._replace(
        name=short_name(*split_name(meta.name or file.name)),
        load=shown_address(meta.load_address or 0),
        exec=shown_address(meta.exec_address or 0),
        locked=bool((meta.access or 0) & _LOCKED_ACCESS),
    ), True


def inf_bytes(file: DiscFile) -> bytes:
    """The contents of a file's `.inf`."""
    from oaknut.file import format_trad_inf_line

    load, exec_ = (at | 0xFFFF0000 if at >= HOST else at for at in (file.load, file.exec))
    access = _LOCKED_ACCESS if file.locked else 0
    line = format_trad_inf_line(
        file.full_name, load, exec_, len(file.data), access, encoding="latin-1"
    )
    return f"{line}\n".encode("latin-1")
