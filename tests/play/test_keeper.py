"""Saves in desktop emulators, against stand-ins that hold their disc open, as beebjit does."""

import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from hairpin.beeb.disc import DiscFile, disc_image
from hairpin.beeb.disc.images import read_image
from hairpin.beeb.emulator import beebem, desktop
from hairpin.cli.main import main
from hairpin.play import keeper
from support.editor import until
from support.playing import make_project, rebuild, saved

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are #! scripts")

# It writes whatever appears as `save` to the disc that it has open, until `quit` appears.
STAND_IN = """\
#!/bin/sh
for word; do case "$word" in *.ssd) exec 3<>"$word"; echo "$word" > disc;; esac; done
while [ ! -e quit ] && [ -e disc ]; do
  if [ -e save ]; then cat save >&3; rm save; fi
  sleep 0.05
done
"""


def stand_in(folder, name, script=STAND_IN):
    (folder / name).write_text(script, encoding="ascii")
    (folder / name).chmod(0o755)
    return ["run", "--emulator", str(folder / name)]


def with_score(disc, score):
    side = read_image(disc).sides[0].disc
    return disc_image(side._replace(files=(*side.files, DiscFile("$.SCORE", score, 0, 0))))


@pytest.mark.parametrize("name", ["b2", "beebjit", "beebem"])
def test_a_save_reaches_the_file_across_a_rebuild(tmp_path, monkeypatch, name):
    disc = make_project(tmp_path)
    (tmp_path / "played").write_bytes(with_score(disc, b"9"))
    monkeypatch.chdir(tmp_path)
    try:
        assert main(stand_in(tmp_path, name)) == 0
        copy = Path(
            until(lambda: (tmp_path / "disc").exists() and Path("disc").read_text().strip())
        )
        rebuild(tmp_path, 2)
        rebuilt = saved(disc, "MAIN")
        (tmp_path / "played").rename("save")
        assert until(lambda: saved(disc)) == b"9"
        assert saved(disc, "MAIN") == rebuilt != saved(copy, "MAIN")
    finally:
        (tmp_path / "quit").touch()
    until(lambda: not copy.exists())


def test_an_emulator_that_stops_at_once_is_not_a_success(tmp_path, monkeypatch, capsys):
    disc = make_project(tmp_path)
    stand_in(tmp_path, "b2", "#!/bin/sh\necho no display\nexit 3\n")
    monkeypatch.setattr(desktop, "_SETTLE_SECONDS", 60)
    capsys.readouterr()
    keeper.main(["b2", str(tmp_path / "b2"), str(disc), ""])
    assert "status 3\\nno display" in capsys.readouterr().out


def test_a_save_that_cannot_be_merged_is_rescued(tmp_path, capsys):
    disc = make_project(tmp_path)
    before = disc.read_bytes()
    (tmp_path / "played").write_bytes(with_score(disc, b"9"))
    stand_in(tmp_path, "b2", '#!/bin/sh\ncat played > "$2"\n')
    disc.chmod(0o444)
    keeper.main(["b2", str(tmp_path / "b2"), str(disc), ""])
    assert disc.read_bytes() == before
    (rescued,) = disc.parent.glob("game-rescued/*/*")
    assert saved(rescued) == b"9"
    assert f"it is read-only; it is kept as played in {rescued}" in capsys.readouterr().err


@pytest.mark.parametrize("command", [["build"], ["run", "--emulator", "./beebjit"]])
def test_the_next_command_tells_of_a_rescue_once(tmp_path, monkeypatch, capsys, command):
    disc = make_project(tmp_path)
    for name, score in [("played", b"9"), ("other", b"8")]:
        (tmp_path / name).write_bytes(with_score(disc, score))
    stand_in(tmp_path, "b2", f'#!/bin/sh\ncat other > "{disc}"\ncat played > "$2"\n')
    stand_in(tmp_path, "beebjit", "#!/bin/sh\n")
    keeper.main(["b2", str(tmp_path / "b2"), str(disc), ""])
    (rescued,) = disc.parent.glob("game-rescued/*/*")
    monkeypatch.chdir(tmp_path)
    for times in (1, 0):
        capsys.readouterr()
        assert main(command) == 0
        assert capsys.readouterr().err.count(f"kept as played in {rescued}") == times


def test_a_copy_that_cannot_be_rescued_is_not_deleted(tmp_path, monkeypatch, capsys):
    disc = make_project(tmp_path)
    (tmp_path / "played").write_bytes(with_score(disc, b"9"))
    stand_in(tmp_path, "b2", '#!/bin/sh\ncat played > "$2"\n')
    disc.chmod(0o444)
    disc.with_name("game-rescued").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    keeper.main(["b2", str(tmp_path / "b2"), str(disc), ""])
    assert saved(Path(capsys.readouterr().err.rpartition(" in ")[2].strip())) == b"9"


def test_a_launcher_may_leave_its_emulator_running(tmp_path):
    disc = make_project(tmp_path)
    (tmp_path / "played").write_bytes(with_score(disc, b"9"))
    stand_in(tmp_path, "b2", '#!/bin/sh\n(sleep 1; cat played > "$2") &\n')
    keeper.main(["b2", str(tmp_path / "b2"), str(disc), ""])
    assert saved(disc) == b"9"


def test_roms_are_not_silently_left_out_of_a_desktop_emulator(tmp_path, capsys):
    disc = make_project(tmp_path)
    (tmp_path / "extra.rom").write_bytes(b"\0")
    assert main([*stand_in(tmp_path, "b2"), str(disc), "--rom", str(tmp_path / "extra.rom")]) == 2
    assert "no extra ROMs" in capsys.readouterr().err


def test_only_our_own_beebem_is_unprotected_and_only_if_it_is_ticked(monkeypatch):
    owners, ticks, posted = {1: 111, 2: 222}, {1: 8, 2: 0}, []

    def owner_of(window, pointer):
        pointer.contents.value = owners[window.value]

    windows = SimpleNamespace(
        FindWindowExW=lambda parent, after, kind, title: {None: 1, 1: 2}.get(after.value),
        GetWindowThreadProcessId=owner_of,
        GetMenu=lambda window: window.value,
        GetMenuState=lambda menu, item, flags: ticks[menu.value],
        PostMessageW=lambda window, *message: not posted.append((window.value, *message)),
    )
    monkeypatch.setattr(beebem, "_windows", lambda: windows)
    assert not beebem.unprotect(222)
    ticks[2] = 8
    assert beebem.unprotect(222)
    assert posted == [(2, 0x111, 40064, 0)]
