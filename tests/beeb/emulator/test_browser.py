"""The way to jsbeeb's public site, which is itself never asked for."""

import base64
import html
import http.client
import io
import re
import threading
import webbrowser
import zipfile
from urllib.parse import parse_qs, urlsplit

import pytest

from hairpin.beeb.emulator.browser import open_in_browser
from hairpin.errors import HairpinError
from hairpin.serving import LocalServer
from support.probe import probe_disc


@pytest.fixture
def disc(tmp_path):
    path = tmp_path / "my disc & café.ssd"
    path.write_bytes(probe_disc())
    return path


def get(address):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc)
    connection.request("GET", parts.path)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_the_browser_is_forwarded_to_jsbeeb_with_the_disc(disc, monkeypatch):
    replies, done = [], threading.Event()

    def browse(address):
        replies.extend([get(address[:-1] + "x/"), get(address)])
        done.set()

    monkeypatch.setattr(webbrowser, "open", browse)
    monkeypatch.delenv("HAIRPIN_JSBEEB_SITE", raising=False)
    open_in_browser(disc, "master", LocalServer.open_page)
    assert done.wait(60)
    assert [status for status, _ in replies] == [403, 200]
    link = urlsplit(html.unescape(re.search(r'href="(.*?)"', replies[1][1])[1]))
    assert (link.netloc, link.query) == ("bbc.xania.org", "")
    fields = parse_qs(link.fragment, keep_blank_values=True)
    assert (fields["model"], fields["autoboot"]) == (["Master"], [""])
    packed = base64.b64decode(fields["disc1"][0].removeprefix("data:"))
    assert zipfile.ZipFile(io.BytesIO(packed)).read("disc.ssd") == probe_disc()


def test_with_no_browser_it_gives_up(disc):
    with pytest.raises(HairpinError, match="no browser came"):
        open_in_browser(disc, "b", lambda server: None, wait_seconds=0.1)
