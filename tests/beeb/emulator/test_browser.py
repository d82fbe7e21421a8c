"""`hairpin run --browser`, never against the public site."""

import base64
import functools
import html
import http.client
import io
import os
import queue
import re
import shutil
import threading
import webbrowser
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from hairpin.beeb.emulator.browser import open_in_browser
from hairpin.errors import HairpinError
from support.probe import KEY, probe_disc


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
        replies.extend([get(address + "x"), get(address)])
        done.set()

    monkeypatch.setattr(webbrowser, "open", browse)
    monkeypatch.delenv("HAIRPIN_JSBEEB_SITE", raising=False)
    open_in_browser(disc, "master", print)
    assert done.wait(60)
    assert [status for status, _ in replies] == [404, 200]
    link = urlsplit(html.unescape(re.search(r'href="(.*?)"', replies[1][1])[1]))
    assert (link.netloc, link.query) == ("bbc.xania.org", "")
    fields = parse_qs(link.fragment, keep_blank_values=True)
    assert (fields["model"], fields["autoboot"]) == (["Master"], [""])
    packed = base64.b64decode(fields["disc1"][0].removeprefix("data:"))
    assert zipfile.ZipFile(io.BytesIO(packed)).read("disc.ssd") == probe_disc()


def test_with_no_browser_it_gives_the_address_and_then_gives_up(disc, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    notes = []
    with pytest.raises(HairpinError, match="no browser came"):
        open_in_browser(disc, "b", notes.append, wait_seconds=0.1)
    assert "http://127.0.0.1:" in notes[0]


@pytest.mark.long
@pytest.mark.parametrize("model", ["b", "master"])
def test_the_disc_boots_in_chromium(disc, model, monkeypatch):
    built, chromium = os.environ.get("JSBEEB_DIST"), shutil.which("chromium")
    if not (built and chromium):
        pytest.skip("needs chromium, and JSBEEB_DIST naming a build of jsbeeb's web site")
    playwright = pytest.importorskip("playwright.sync_api")
    files = functools.partial(SimpleHTTPRequestHandler, directory=built)
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site, playwright.sync_playwright() as tool:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        monkeypatch.setenv("HAIRPIN_JSBEEB_SITE", f"http://127.0.0.1:{site.server_port}/")
        browser = tool.chromium.launch(
            executable_path=chromium, args=[offline, "--no-proxy-server"]
        )
        page = browser.new_page()
        addresses = queue.Queue()
        monkeypatch.setattr(webbrowser, "open", addresses.put)
        threading.Thread(target=open_in_browser, args=(disc, model, print), daemon=True).start()
        page.goto(addresses.get(timeout=60), wait_until="commit")
        page.wait_for_function("window.processor?.peekmem(0x5800) === 8", timeout=240_000)
        # The page ignores the keyboard while it holds SHIFT down for the boot.
        page.wait_for_function("processor.cycleSeconds >= 3", timeout=240_000)
        page.keyboard.down("a")
        page.wait_for_function(f"processor.peekmem({KEY}) === 0x41", timeout=60_000)
        assert page.evaluate("processor.model.isMaster") == (model == "master")
        browser.close()
        site.shutdown()
