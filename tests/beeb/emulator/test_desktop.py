"""Desktop emulators, against stand-ins that note how they were called."""

import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from hairpin.beeb.emulator import b2, desktop
from hairpin.beeb.emulator.desktop import Desktop, command_line, find_desktop, usual_desktop
from hairpin.errors import HairpinError, UsageError
from support.probe import BASIC_DISC

runs_scripts = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are #! scripts")
NOTE_CALL = "json.dump([sys.argv[1:], os.getcwd()], open(sys.argv[0] + '.json', 'w'))"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A computer with no emulator on it."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for setting in ("HAIRPIN_EMULATOR", "ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"):
        monkeypatch.delenv(setting, raising=False)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    usual = desktop._usual_folders
    monkeypatch.setattr(
        desktop, "_usual_folders", lambda names: [f for f in usual(names) if tmp_path in f.parents]
    )
    monkeypatch.setattr(desktop, "_SETTLE_SECONDS", 60)
    return tmp_path


@pytest.fixture
def disc(tmp_path):
    path = tmp_path / "-my disc & café #1.ssd"
    path.write_bytes(BASIC_DISC)
    return path


def stand_in(path, code=NOTE_CALL):
    path.parent.mkdir(parents=True, exist_ok=True)
    script = path.with_name(path.name + ".py")
    script.write_text(f"import json, os, sys\n{code}\n", encoding="utf-8")
    path.write_text(f"#!/bin/sh\nexec '{sys.executable}' -S '{script}' \"$@\"\n", encoding="utf-8")
    path.chmod(0o755)
    return path


@runs_scripts
@pytest.mark.parametrize(
    ("name", "model", "words"),
    [
        ("b2", None, ["-0", "DISC", "--0-direct", "-b"]),
        ("b2", "master", ["-0", "DISC", "--0-direct", "-b", "-c", "Master 128 (MOS 3.20)"]),
        ("beebem", None, ["DISC"]),
        ("beebjit", None, ["-0", "DISC", "-autoboot", "-writeable", "-mutable", "-dfs12"]),
        ("beebjit", "b-1770", ["-0", "DISC", "-autoboot", "-writeable", "-mutable", "-1770"]),
    ],
)
def test_an_emulator_on_the_path_gets_its_own_arguments(
    home, disc, name, model, words, monkeypatch
):
    program = stand_in(home / "bin" / name)
    monkeypatch.chdir(home)
    desktop.start(find_desktop(name), Path(disc.name), model)
    arguments, folder = json.loads(Path(f"{program}.py.json").read_bytes())
    assert arguments == [str(disc) if word == "DISC" else word for word in words]
    assert os.path.samefile(folder, program.parent)


def test_beebem_is_found_in_program_files_on_windows(home, disc, monkeypatch):
    program = stand_in(home / "Program Files (x86)" / "BeebEm" / "BeebEm.exe")
    monkeypatch.setenv("ProgramFiles(x86)", str(program.parents[1]))
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(usual_desktop(), disc) == [str(program), str(disc)]  # All that 4.19 takes
    words = command_line(usual_desktop(), disc, "b")
    assert words == [str(program), "-Model", "ModelB", "-Tube", "None", str(disc)]


def test_applications_are_found_on_macos(home, disc, monkeypatch):
    apps = home / "Applications"
    program = stand_in(apps / "b2 Debug.app" / "Contents" / "MacOS" / "b2 Debug")
    stand_in(apps / "BeebEm5.app" / "Contents" / "MacOS" / "BeebEm5")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert usual_desktop() == find_desktop(str(apps / "b2 Debug.app")) == Desktop("b2", program)
    words = command_line(find_desktop("beebem"), disc)
    assert words == ["open", "-n", "-W", "-a", str(apps / "BeebEm5.app"), "--args", str(disc)]
    words = command_line(find_desktop("beebem"), disc, "master")
    assert words[5:8] == ["--args", "-Model", "Master128"]


@runs_scripts
def test_backblazes_b2_is_passed_over(home):
    stand_in(home / "bin" / "b2").write_text("from b2._internal import main", encoding="utf-8")
    stand_in(home / "beebjit" / "beebjit")
    assert usual_desktop().name == "beebjit"


@runs_scripts
def test_the_setting_chooses_unless_the_argument_does(home, monkeypatch):
    stand_in(home / "bin" / "b2")
    program = stand_in(home / "odd place" / "beebjit-0.9")
    monkeypatch.setenv("HAIRPIN_EMULATOR", str(program))
    assert usual_desktop() == Desktop("beebjit", program)
    assert find_desktop("B2").name == "b2"


def test_with_none_installed_it_says_how_to_get_one(home):
    assert usual_desktop() is None
    with pytest.raises(HairpinError, match=r"--browser.*tom-seddon/b2"):
        find_desktop("b2")


@runs_scripts
def test_one_that_could_not_save_or_be_the_model_is_passed_over(home):
    stand_in(home / "bin" / "beebem")
    assert usual_desktop() is None
    stand_in(home / "bin" / "b2")
    assert (usual_desktop("master").name, usual_desktop("b-adfs")) == ("b2", None)


@runs_scripts
def test_an_emulator_that_fails_at_once_is_quoted(home, disc):
    stand_in(home / "bin" / "b2", "sys.exit('no display')")
    with pytest.raises(HairpinError, match="status 1\nno display"):
        desktop.start(usual_desktop(), disc)


def test_a_model_that_an_emulator_lacks_lists_those_it_has(disc):
    with pytest.raises(UsageError, match="b-dfs090, b-1770, master"):
        command_line(Desktop("beebjit", Path("beebjit")), disc, "b-plus")


@pytest.fixture
def running_b2(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.requests.append(self.path)
            self.send_response(server.status)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status = [], 200
        monkeypatch.setenv("HAIRPIN_B2_PORT", str(server.server_port))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_running_b2_is_given_the_discs_whole_path(running_b2, disc):
    assert b2.reload(disc)
    (request,) = map(urlsplit, running_b2.requests)
    assert (request.path, parse_qs(request.query)) == ("/launch", {"path": [str(disc)]})


def test_a_b2_that_refuses_or_hangs_up_is_not_an_error(running_b2, disc):
    running_b2.status = 503
    assert not b2.reload(disc)
    running_b2.RequestHandlerClass.do_POST = lambda handler: None
    assert not b2.reload(disc)


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [("game.img", 2560, "ends in"), ("game.ssd", 100_001, "100,001"), ("game.uef", 512, "ends in")],
)
def test_a_disc_that_b2_would_refuse_is_never_a_success(running_b2, tmp_path, name, size, cause):
    disc = tmp_path / name
    disc.write_bytes(BASIC_DISC[:size].ljust(size, b"\0"))
    assert not b2.reload(disc)
    assert running_b2.requests == []
    with pytest.raises(HairpinError, match=cause):
        desktop.check_playable(Desktop("b2", Path("b2")), disc, None)


def test_reloading_can_be_turned_off_and_a_bad_port_is_explained(monkeypatch, disc):
    monkeypatch.setenv("HAIRPIN_B2_PORT", "0")
    assert not b2.reload(disc)
    monkeypatch.setenv("HAIRPIN_B2_PORT", "99999")
    with pytest.raises(HairpinError, match="not a port"):
        b2.reload(disc)
