"""`hairpin run`, as a user meets it."""

import pytest
from PIL import Image, ImageSequence

from hairpin.cli.main import main
from support.emulators import need_emulator
from support.probe import probe_disc


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.ssd").write_bytes(probe_disc())
    (tmp_path / "empty.ssd").touch()
    (tmp_path / "notes.ssd").write_bytes(b"a" * 1000)
    return tmp_path


def status(words):
    try:
        return main(["run", *words.split()])
    except SystemExit as exit:
        return exit.code


def test_a_screenshot_and_a_gif_show_a_key_being_held(folder):
    need_emulator()
    timing = "--after 1.5 --seconds 0.4 --press space@1.6-1.7"
    assert status(f"game.ssd --screenshot a.png --gif a.gif {timing}") == 0
    with Image.open("a.png") as shot, Image.open("a.gif") as gif:
        assert shot.size == (768, 576)
        frames = [
            (frame.convert("RGB").getpixel((320, 400)), frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]
    assert sum(duration for _, duration in frames) == 400
    assert sum(duration for colour, duration in frames if colour == (0, 0, 255)) == 100


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("", 1, "hairpin build"),
        ("absent.ssd", 1, "cannot read it"),
        ("empty.ssd --browser", 1, "it has 0 bytes"),
        ("notes.ssd --screenshot a.png", 1, "no catalogue"),
        ("game.ssd --screenshot game.ssd", 2, "ends in .png"),
        ("game.ssd --screenshot a.png --emulator b2", 2, "always use jsbeeb"),
        ("game.ssd --screenshot a.png --browser", 2, "choose one"),
        ("game.ssd --screenshot a.png --seconds 3", 2, "--after"),
        ("game.ssd --screenshot a.png --after nan", 2, "not 0 to 3600"),
        ("game.ssd --gif a.gif --seconds 0", 2, "more than 0"),
        ("game.ssd --gif a.gif --press ENTER@3", 2, "RETURN"),
        ("game.ssd --gif a.gif --press S@3-2", 2, "end after"),
        ("game.ssd --after 0", 2, "needs --screenshot"),
        ("game.ssd --emulator mame", 2, "b2, BeebEm or beebjit"),
        ("game.ssd --debug --emulator b2", 2, "always use jsbeeb"),
        ("game.ssd --browser --rom notes.ssd --rom absent.rom", 1, "absent.rom: cannot read it"),
        ("game.ssd --browser --model b-plus", 2, "no Model B+"),
    ],
)
def test_mistakes_are_explained_and_write_nothing(folder, words, code, message, capsys):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert status(words) == code
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_installing_jsbeeb_without_node_says_where_to_get_it(folder, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("HAIRPIN_JSBEEB", str(folder))
    assert status("--install-jsbeeb") == 1
    assert "nodejs.org" in capsys.readouterr().err
