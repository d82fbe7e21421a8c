"""One rule for every command: its own output is replaced, and anything else needs --force."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.cli.main import main
from hairpin.errors import HairpinError
from hairpin.outputs import journal, rule
from hairpin.outputs.rule import Kind, Output, write_outputs
from hairpin.track.file.writer import save_track
from hairpin.track.model import Source
from support.laps import oval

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
    assert rescued(path.with_name(f"{path.stem}-rescued")) == [b"mine"]
    assert f"{path.stem}-rescued" in capsys.readouterr().err
    assert main(second.split()) == 0
    path.write_bytes(edited := path.read_bytes() + b"\n# my note\n")
    assert main(first.split()) == 1
    assert path.read_bytes() == edited


def test_the_log_behind_a_track_is_a_source_though_it_looks_like_an_export():
    save_track(oval(), Path("a.toml"))
    assert main(["track", "export", "a.toml", "-o", "lap.csv"]) == 0
    save_track(replace(oval(), source=Source("lap.csv", ((0, 0), (1, 1), (2, 0)))), Path("b.toml"))
    assert main(["track", "export", "b.toml", "-o", "lap.csv"]) == 2


def test_a_file_is_never_known_by_its_look(monkeypatch):
    assert main(["tables", "show", "sine", "-o", "a.svg"]) == 0
    monkeypatch.setenv("HAIRPIN_STATE", "elsewhere")
    assert main(["tables", "show", "divideX", "-o", "a.svg"]) == 1


def rescued(folder="a-rescued"):
    return sorted(path.read_bytes() for path in Path(folder).glob("*/*"))


def test_rescues_neither_pile_up_nor_replace_one_another():
    for old in (b"one", b"two", b"one", b"new"):
        Path("a").write_bytes(old)
        Output(Path("a"), NOTE, force=True).write(b"new")
    Output(Path("a"), NOTE, force=True).write(b"newer")
    assert rescued() == [b"one", b"two"]

    for path in Path("a-rescued").glob("*/*"):
        path.write_bytes(b"edited")
    Path("a").write_bytes(b"one")
    Output(Path("a"), NOTE, force=True).write(b"new")
    assert rescued() == [b"edited", b"edited", b"one"]


def test_no_rescue_lies_in_the_build_folder():
    Path("build/in").mkdir(parents=True)
    Path("build/in/a").write_bytes(b"mine")
    Output(Path("build/in/a"), NOTE, force=True).write(b"new")
    assert rescued() == [b"mine"]


def test_a_file_too_big_to_read_is_rescued_whole(monkeypatch):
    monkeypatch.setattr(rule, "LARGEST_FILE", 4)
    Path("a").write_bytes(b"far too long")
    Output(Path("a"), NOTE, force=True).write(b"new")
    assert rescued() == [b"far too long"]


def test_a_file_that_cannot_be_rescued_is_left():
    Path("a").write_bytes(b"mine")
    Path("a-rescued").touch()
    with pytest.raises(HairpinError, match="cannot keep a copy"):
        Output(Path("a"), NOTE, force=True).write(b"new")
    assert Path("a").read_bytes() == b"mine"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_replaced_file_and_its_rescue_keep_its_permissions():
    Path("a").write_bytes(b"mine")
    Path("a").chmod(0o440)
    Output(Path("a"), NOTE, force=True).write(b"new")
    paths = [Path("a"), *Path("a-rescued").glob("*/a")]
    assert [path.stat().st_mode & 0o777 for path in paths] == [0o440, 0o440]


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
