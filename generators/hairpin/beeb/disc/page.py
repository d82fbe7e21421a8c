"""A disc in an address for jsbeeb's site, and in a page that leads there."""

import base64
import html
import io
import re
import zipfile
import zlib
from urllib.parse import quote, unquote

from hairpin.beeb.disc.model import DiscError

_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<h1>{title}</h1>
<p><a href="{address}">Play it in jsbeeb</a>, a BBC Micro in your browser. The disc is in this page.
<script>location.replace(document.links[0].href)</script>
"""
_CARRIED = re.compile(rb'<a href="[^"#]*#[^"]*?disc1=data:([\w%]+)"')


def disc_parameter(image: bytes, name: str) -> str:
    """The part of an address that holds a disc. Its name's suffix says how many sides it has."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        entry = zipfile.ZipInfo(name)
        entry.create_system = 3  # The same bytes on Windows
        archive.writestr(entry, image, zipfile.ZIP_DEFLATED)
    return f"disc1=data:{quote(base64.b64encode(packed.getvalue()), safe='')}"


def page_to_send(address: str, title: str) -> bytes:
    return _PAGE.format(address=html.escape(address), title=html.escape(title)).encode()


def carried_disc(page: bytes, most: int) -> tuple[bytes, str]:
    """The image in a page, and its suffix."""
    found = _CARRIED.search(page)
    try:
        packed = base64.b64decode(unquote(found[1].decode())) if found else b""
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            (entry,) = archive.infolist()
            if entry.compress_type != zipfile.ZIP_DEFLATED:
                raise ValueError
            with archive.open(entry) as file:
                return file.read(most), entry.filename[-4:]
    except (ValueError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        cause = "it is a web page, and holds no disc that can be read"
        raise DiscError(cause, remedy="Give a page that `hairpin build` wrote.") from error
