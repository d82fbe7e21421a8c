"""One rule for every command: its own output is replaced, and anything else needs --force."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.cli.main import main
from hairpin.errors import HairpinError
from hairpin.outputs import journal, kinds
from hairpin.outputs.rule import Kind, Output, write_outputs
from hairpin.track.file.writer import save_track
from hairpin.track.model import Source
from support.laps import oval

FIRST_RELEASE = Path(__file__).parent / "data"
NOTE = Kind("a note")


@pytest.fixture(autouse=True)
def new_user(tmp_path, monkeypatch):
    monkeypatch.setenv("HAIRPIN_STATE", str(tmp_path / "state"))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("first", "second", "output"),
    [
        ("track new a.toml", "track new a.toml --name B", "a.toml"),
        ("track generate --seed 1 -o a.toml", "track generate --seed 2 -o a.toml", "a.toml"),
        ("track show one.toml -o a.svg", "track show two.toml -o a.svg", "a.svg"),
        ("track export one.toml -o a.csv", "track export two.toml -o a.csv", "a.csv"),
        ("tables show sine -o a.png", "tables show divideX -o a.png", "a.png"),
        ("tables dump sine --scale 9 -o a.bin", "tables dump divideX -o a.bin", "a.bin"),
        ("disasm one.ssd -o a.asm", "disasm two.ssd -o a.asm", "a.asm"),
        ("disc extract one.ssd -o a", "disc extract two.ssd -o a", "a/GAME"),
        ("init a --example plasma", "init a --example plasma", "a/tables.py"),
    ],
)
def test_each_command_keeps_the_rule(capsys, first, second, output):
    for name, size in (("one", 60), ("two", 70)):
        save_track(oval(400, size), Path(f"{name}.toml"))
        game = DiscFile("GAME", bytes([0xA9, size, 0x60]), 0x1900, 0x1900)
        Path(f"{name}.ssd").write_bytes(disc_image(Disc((game,))))
    path = Path(output)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"mine")
    assert main(first.split()) == 1
    assert path.read_bytes() == b"mine"
    assert "--force" in capsys.readouterr().err
    assert main([*first.split(), "--force"]) == 0
    assert main(second.split()) == 0
    path.write_bytes(edited := path.read_bytes() + b"\n# my note\n")
    assert main(first.split()) == 1
    assert path.read_bytes() == edited


def test_the_log_behind_a_track_is_a_source_though_it_looks_like_an_export():
    save_track(oval(), Path("a.toml"))
    assert main(["track", "export", "a.toml", "-o", "lap.csv"]) == 0
    save_track(replace(oval(), source=Source("lap.csv", ((0, 0), (1, 1), (2, 0)))), Path("b.toml"))
    assert main(["track", "export", "b.toml", "-o", "lap.csv"]) == 2


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        (kinds.TABLE, "sine.asm"),
        (kinds.TABLE_PLOT, "plot.svg"),
        (kinds.SCREENSHOT, "raw.png"),
        (kinds.RECORDING, "recording.gif"),
    ],
)
def test_what_the_first_release_wrote_is_known(kind, name):
    shutil.copy(FIRST_RELEASE / name, name)
    with pytest.raises(HairpinError, match="--force"):
        Output(Path(name), kinds.TRACK_PICTURE).write(b"new")
    Output(Path(name), kind).write(b"new")
    assert Path(name).read_bytes() == b"new"


@pytest.mark.parametrize("suffix", ["png", "svg", "csv"])
def test_a_tracks_pictures_and_exports_are_known_on_another_computer(monkeypatch, suffix):
    save_track(oval(), Path("a.toml"))
    action = "export" if suffix == "csv" else "show"
    assert main(["track", action, "a.toml", "-o", f"a.{suffix}"]) == 0
    monkeypatch.setenv("HAIRPIN_STATE", "elsewhere")
    save_track(oval(400, 70), Path("b.toml"))
    assert main(["track", action, "b.toml", "-o", f"a.{suffix}"]) == 0


@pytest.mark.parametrize("size", [(640, 256), (800, 560), (1400, 1050), (768, 576)])
def test_somebody_elses_picture_is_no_kind_of_ours(size):
    Image.new("RGB", size, "red").save("a.png")
    every = [each for each in vars(kinds).values() if isinstance(each, Kind)]
    assert not any(kind.recognise(Path("a.png").read_bytes()) for kind in every)


def test_an_output_is_still_known_when_it_has_been_moved():
    Output(Path("a"), NOTE).write(b"one")
    Path("a").rename("b")
    Output(Path("b"), NOTE).write(b"two")


def test_if_one_file_is_refused_none_is_written():
    Path("b").write_bytes(b"mine")
    with pytest.raises(HairpinError, match="b: it is there already"):
        write_outputs({Output(Path(name), NOTE): b"new" for name in "ab"})
    assert not Path("a").exists()


def test_a_journal_that_cannot_be_written_stops_nothing(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("HAIRPIN_STATE", "file/state")
    Output(Path("a"), NOTE).write(b"one")
    assert Path("a").read_bytes() == b"one"


def test_the_journal_forgets_its_oldest_entries(monkeypatch):
    monkeypatch.setattr(journal, "_MOST_ENTRIES", 10)
    for number in range(40):
        journal.Journal().record([journal.entry(str(number))])
    known = [journal.entry(str(number)) in journal.Journal() for number in range(40)]
    assert known[-5:] == [True] * 5
    assert sum(known) <= 10
