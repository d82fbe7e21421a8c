"""Playing in the page, in a real Chromium that can reach nothing but 127.0.0.1."""

import random
import threading

import pytest

from hairpin.beeb.emulator.browser import open_in_browser, play_address
from hairpin.serving import LocalServer
from support.editor import until
from support.playing import (
    KEY,
    STICK,
    VERSION,
    edit,
    make_project,
    playing,
    rebuild,
    running,
    saved,
)

pytestmark = pytest.mark.long

LIT_PIXELS = (
    'document.getElementById("screen").getContext("2d").getImageData(0, 0, 768, 584)'
    ".data.filter((level, index) => index % 4 === 0 && level).length"
)
LISTEN = """
const { speaker } = await import("./sound.js");
const ear = speaker.connect(new AnalyserNode(speaker.context));
window.loudest = 0;
setInterval(() => {
  const wave = new Float32Array(ear.fftSize);
  ear.getFloatTimeDomainData(wave);
  window.loudest = Math.max(window.loudest, Math.max(...wave) - Math.min(...wave));
}, 10);
"""
SCREEN_TEXT = "String.fromCharCode(...machine.beeb.cpu.ramRomOs.subarray(0x7c00, 0x8000))"
GAMEPAD_TO_THE_LEFT = "navigator.getGamepads = () => [{ axes: [-1, 0], buttons: [] }]"


def test_it_boots_and_has_a_screen_keys_sound_a_joystick_and_break(chromium, tmp_path):
    from selenium.webdriver import Keys

    make_project(tmp_path)
    with playing(chromium, tmp_path) as page:
        page.await_byte(VERSION, 1)
        assert until(lambda: page.look(LIT_PIXELS)) < 768 * 584 / 10
        assert page.find("#screen").rect["height"] > 600 and not page.find("#time").is_displayed()
        for typed, seen in (("a", "A"), ("'", ":"), ("@", '"')):  # By place, as on a BBC Micro
            page.keys(typed)
            page.await_byte(KEY, ord(seen))
        page.find("#show-keyboard").click()
        page.find('#keyboard [aria-label="^"]').click()
        page.await_byte(KEY, ord("^"))
        page.find("#by-symbol").click()
        for symbol in "@*:=":
            page.keys(symbol)
            page.await_byte(KEY, ord(symbol))

        chromium.execute_script(LISTEN)
        until(lambda: page.keys("b") or page.look("window.loudest") > 0.1)
        assert page.byte(STICK) == 0x80
        chromium.execute_script(GAMEPAD_TO_THE_LEFT)
        page.await_byte(STICK, 0xFF)

        page.keys(Keys.F12)
        until(lambda: "BASIC" in page.look(SCREEN_TEXT))
        page.find("#full-screen").click()
        until(lambda: page.look("document.fullscreenElement?.id") == "television")
        assert page.faults() == []


@pytest.mark.parametrize(
    ("output", "settings"),
    [("game.ssd", "options.disc_tracks = 40"), ("game.dsd", 'model = "master"'), ("game.adf", "")],
)
def test_a_save_survives_a_rebuild_and_a_restart(chromium, tmp_path, output, settings):
    disc = make_project(tmp_path, output, settings)
    with playing(chromium, tmp_path) as page:
        page.await_byte(VERSION, 1)
        assert page.look("machine.beeb.cpu.model.isMaster") == (output != "game.ssd")
        rebuild(tmp_path, 2)
        until(lambda: "has changed" in page.text("#notices"))
        page.keys("s")
        assert until(lambda: saved(disc)) == b"\1"
    with playing(chromium, tmp_path) as page:
        page.await_byte(VERSION, 2)
        assert saved(disc) == b"\1"
        size = disc.stat().st_size
        page.keys("s")
        until(lambda: "Saved to the file" in page.text("#status"))
        assert (saved(disc), page.text("#notices")) == (b"\2", "")
        assert disc.stat().st_size == size


def test_a_save_that_cannot_reach_the_file_says_so_and_holds_up_a_restart(chromium, tmp_path):
    disc = make_project(tmp_path)
    with playing(chromium, tmp_path) as page:
        page.await_byte(VERSION, 1)
        page.server.terminate()
        page.server.wait()
        page.keys("s")
        until(lambda: "has not reached game.ssd" in page.text("#notices"))
        page.find("#restart").click()
        chromium.execute_cdp_cmd(
            "Page.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
        )
        assert "Dismiss" not in page.text("#notices .error")
        page.find("#notices .error button").click()
        until((tmp_path / "game.ssd").exists)
        until(lambda: "has not reached" not in page.text("#notices"))
    assert (saved(tmp_path / "game.ssd"), saved(disc)) == (b"\1", None)


def test_word_of_a_rescue_outlasts_the_next_save(chromium, tmp_path):
    disc = make_project(tmp_path)
    with playing(chromium, tmp_path) as page:
        page.await_byte(VERSION, 1)
        built = disc.read_bytes()
        disc.write_bytes(b"no disc at all")
        page.keys("s")
        until(lambda: "kept as played" in page.text("#notices"))
        disc.write_bytes(built)
        page.find("#restart").click()
        until(lambda: page.look("machine.boot.number") == 1)
        page.await_byte(VERSION, 1)
        page.keys("s")
        until(lambda: saved(disc) and page.text("#status").startswith("Saved"))
        assert "kept as played" in page.text("#notices")


def test_watch_boots_each_new_disc_and_shows_a_failed_build(chromium, tmp_path):
    disc = make_project(tmp_path)
    with playing(chromium, tmp_path) as page, running(tmp_path, "build", "--watch"):
        page.await_byte(VERSION, 1)
        edit(tmp_path, "<b>nonsense")
        until(lambda: "main.asm.j2:10" in page.text("#notices"))
        assert "<b>nonsense" in page.text("#notices")
        page.keys("s")
        page.await_byte(KEY, ord("S"))
        until(lambda: page.text("#status").startswith("Sav"))
        edit(tmp_path, 3)
        page.await_byte(VERSION, 3)
        assert (saved(disc), page.text("#notices")) == (b"\1", "")


def test_a_tape_loads(chromium, tmp_path):
    make_project(tmp_path, "game.uef")
    with playing(chromium, tmp_path) as page:
        page.await_byte(VERSION, 1)
        page.keys("a")
        page.await_byte(KEY, ord("A"))
        assert page.faults() == []


def test_the_way_to_another_site_carries_the_whole_disc(chromium, tmp_path, monkeypatch):
    disc = make_project(tmp_path)
    disc.write_bytes(disc.read_bytes()[:1024] + random.Random(1).randbytes(100_000))
    with LocalServer("a stand-in for the site") as site:
        site.route("", lambda: "<title>jsbeeb</title>")
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HAIRPIN_JSBEEB_SITE", site.address)
        open_in_browser(
            disc, "b", lambda to: threading.Thread(target=chromium.get, args=(to.address,)).start()
        )
        until(lambda: chromium.title == "jsbeeb")
        assert chromium.current_url == play_address(disc.read_bytes())
        site.shutdown()
