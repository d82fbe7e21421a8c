"""`hairpin disc list` and `hairpin disc extract`."""

import json
from pathlib import Path

import pytest

from hairpin.beeb.disc import Disc, DiscFile, disc_image
from hairpin.beeb.disc.catalogue import Header
from hairpin.beeb.disc.inf import read_loose_file
from hairpin.beeb.disc.writer import ImageBuilder
from hairpin.cli.main import main
from support.discs import DISC, interleave


@pytest.fixture(autouse=True)
def folder_with_a_disc(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.ssd").write_bytes(disc_image(DISC))


def test_list(capsys):
    assert main(["disc", "list", "a.ssd"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == 'Drive 0: "Sample disc", 80 tracks, boot option 3 (EXEC), 133,632 bytes free'
    assert lines[3].split() == ["$.GAME", "&FF1900", "&FF1923", "70,000", "&003", "L"]
    main(["disc", "list", "a.ssd", "--json"])
    assert json.loads(capsys.readouterr().out)["sides"][0]["files"][2]["load"] == 0x23000


def test_extract_writes_data_and_inf_files():
    assert main(["disc", "extract", "a.ssd"]) == 0
    words = Path("a/GAME.inf").read_text(encoding="ascii").split()
    assert words == ["$.GAME", "FFFF1900", "FFFF1923", "00011170", "08"]
    for file in DISC.files:
        assert read_loose_file(Path("a", file.name)) == (file, True)


def test_extract_chosen_files_from_both_sides(capsys):
    back = Disc((DiscFile("GAME", b"back"),))
    Path("a.dsd").write_bytes(interleave(disc_image(DISC), disc_image(back)))
    assert main(["disc", "extract", "a.dsd", "game", "-o", "out"]) == 0
    assert sorted(path.name for path in Path("out/drive0").iterdir()) == ["GAME", "GAME.inf"]
    assert Path("out/drive2/GAME").read_bytes() == b"back"
    assert main(["disc", "extract", "a.dsd", "NONE"]) == 1
    assert "it holds !BOOT, GAME" in capsys.readouterr().err


def test_a_different_file_is_replaced_only_when_forced():
    Path("a").mkdir()
    Path("a/GAME").write_bytes(b"my edits")
    assert main(["disc", "extract", "a.ssd"]) == 1
    assert [path.read_bytes() for path in Path("a").iterdir()] == [b"my edits"]
    assert main(["disc", "extract", "a.ssd", "--force"]) == 0
    assert main(["disc", "extract", "a.ssd"]) == 0


def test_hostile_names_stay_apart_and_inside_the_folder(capsys):
    names = [
        "../up",
        "../../x",
        "/etc",
        "..",
        ".",
        "",
        "a\\b",
        "C:x",
        "NUL",
        "\x1b[2J\0",
        "X",
        "X.inf",
    ]
    builder = ImageBuilder.blank(Header("\x1b[2J", 0, 0, 800))
    for number, name in enumerate(names):
        builder.add(DiscFile(name, bytes([number])))
    Path("a.ssd").write_bytes(builder.image(full_length=False))
    assert main(["disc", "extract", "a.ssd", "-o", "deep/out", "--json"]) == 0
    paths = [Path(item["path"]) for item in json.loads(capsys.readouterr().out)]
    assert [path.read_bytes()[0] for path in paths] == list(range(len(names)))
    assert {path.parent for path in Path().rglob("*") if path.is_file()} == {
        Path(),
        Path("deep/out"),
    }
    assert {path.name for path in Path().iterdir()} == {"a.ssd", "deep"}
    main(["disc", "list", "a.ssd"])
    assert "\x1b" not in capsys.readouterr().out


def test_a_link_in_the_folder_is_not_followed():
    Path("a").mkdir()
    Path("outside").write_bytes(b"keep")
    try:
        Path("a/GAME").symlink_to(Path("outside").resolve())
    except OSError:
        pytest.skip("this system does not allow symbolic links")
    assert main(["disc", "extract", "a.ssd", "--force"]) == 0
    assert Path("outside").read_bytes() == b"keep"


def test_a_truncated_image_is_reported(capsys):
    Path("a.ssd").write_bytes(disc_image(DISC)[:1000])
    assert main(["disc", "extract", "a.ssd"]) == 1
    assert "$.GAME lacks its last 69,768 bytes" in capsys.readouterr().err
    assert Path("a/GAME").read_bytes() == DISC.files[1].data[:232]
