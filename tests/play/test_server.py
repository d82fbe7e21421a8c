"""What the page's server gives, and to whom."""

import http.client
import threading
import webbrowser
from urllib.parse import urlsplit

import pytest

from hairpin.cli.main import main
from hairpin.play.player import Player
from hairpin.play.server import mount
from hairpin.play.source import source_of
from hairpin.serving import LocalServer
from support.emulators import need_emulator
from support.playing import edit, make_project


@pytest.fixture
def disc(tmp_path):
    return make_project(tmp_path)


@pytest.fixture
def ask(disc):
    """Send a request to a server of our own. An address that starts with / has no token."""
    need_emulator()
    player = Player()
    player.insert(disc, keep_saves=True)
    with LocalServer("hairpin run") as server:
        mount(server, player)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = urlsplit(server.address)

        def send(route, body=None, **headers):
            connection = http.client.HTTPConnection(url.netloc)
            address = route if route.startswith("/") else url.path + route
            names = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("POST" if "api/" in route else "GET", address, body, names)
            with connection.getresponse() as response:
                return response.status

        assert send("api/boot") == 200
        yield send
        server.shutdown()


def test_only_its_own_page_can_save(ask, disc):
    before = disc.read_bytes()
    played = b"RENAMED!" + before[8:]
    assert ask("/api/save?boot=0", played) == 403
    assert ask("api/save?boot=0", played, Origin="http://example.test") == 403
    assert ask("api/save?boot=0", played, Host="example.test") == 403
    assert ask("api/save?boot=7", played) == 400
    assert ask("api/save?boot=0", b"", Content_Length="9000000") == 413
    assert ask("api/save?boot=0", b"") == ask("api/save?boot=0", played[:-1]) == 422
    assert disc.read_bytes() == before
    assert ask("api/save?boot=0", played) == 200
    assert disc.read_bytes() == played


def test_only_the_page_and_jsbeeb_are_served(ask):
    for name in ("", "debug/main.js", "emulator/beeb.js", "jsbeeb/video.js", "roms/os.rom"):
        assert ask(name) == 200
    for name in ("../player.py", "../../editor/page/main.js", "roms/../../package.json"):
        assert ask(name) in (403, 404)


def test_without_node_only_browser_goes_to_the_public_site(disc, monkeypatch, capsys):
    def fetch_the_forwarding_page(address):
        url = urlsplit(address)
        connection = http.client.HTTPConnection(url.netloc)
        connection.request("GET", url.path)
        connection.getresponse().close()

    for setting in ("PATH", "HAIRPIN_JSBEEB", "HOME"):
        monkeypatch.setenv(setting, str(disc.parent))
    monkeypatch.delenv("HAIRPIN_EMULATOR", raising=False)
    monkeypatch.setattr(webbrowser, "open", fetch_the_forwarding_page)
    for words, status in (([], 1), (["--debug"], 1), (["--browser"], 0)):
        assert main(["run", str(disc), *words]) == status
        assert "nodejs.org" in (said := capsys.readouterr().err)
    assert "saves last only until" in said


def test_source_whose_lines_have_moved_since_the_build_says_so(disc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert source_of(disc)["files"]["asm/main.asm.j2"]["fault"] is None
    edit(tmp_path, "1\n NOP")
    assert "have moved" in source_of(disc)["files"]["asm/main.asm.j2"]["fault"]
