"""Rebuilding a disc loses nothing that a player saved, and keeps nothing stale."""

import shutil
from pathlib import Path

import pytest

from hairpin import HairpinError, build_disc
from hairpin.beeb.disc import Disc, DiscFile, disc_image, double_sided_image, read_disc, read_sides
from hairpin.beeb.disc.sides import interleave, separate
from hairpin.build.record.builds import builds_of
from hairpin.scaffold import create_project

SAVED = DiscFile("S.GAME", b"level 9", 0xFF3000, 0xFF3000, locked=True)


@pytest.fixture(autouse=True)
def new_user(tmp_path, monkeypatch):
    monkeypatch.setenv("HAIRPIN_STATE", str(tmp_path / "state"))
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")


def build(*names, output="a.ssd", force=False, **contents):
    """A project that saves each name. It has no seal, so only a record knows its disc."""
    saves = (
        f'CLEAR 0, &FFFF : ORG 0 : {contents.get(name, "RTS")} : SAVE "{name}", 0, P%\n'
        for name in names
    )
    Path("a.asm").write_text("".join(saves), encoding="ascii")
    Path("hairpin.toml").write_text('target = "own"\nprograms = ["a.asm"]', encoding="ascii")
    return build_disc(output=output, force=force)


def play(*files):
    disc = read_disc(Path("a.ssd"))
    others = [file for file in disc.files if not Disc(files).find(file.name)]
    Path("a.ssd").write_bytes(disc_image(disc._replace(files=(*others, *files))))


def rescued():
    return [path.read_bytes() for path in Path().glob("*-rescued/*/*")]


def names():
    return [file.name for file in read_disc(Path("a.ssd")).files]


def test_a_players_file_stays_and_a_file_that_is_no_longer_built_goes():
    build("MAIN", "OLD")
    play(SAVED)
    assert not build("MAIN", "OLD").changed
    built = build("MAIN", "NEW", MAIN="NOP")
    assert names() == ["MAIN", "NEW", "S.GAME"]
    assert read_disc(built.path).file("S.GAME") == SAVED
    assert "kept S.GAME" in built.notices[-1]


def test_a_players_file_stays_on_the_second_side():
    front = read_sides(build("MAIN", output="a.dsd").path)[0]
    Path("a.dsd").write_bytes(double_sided_image(front, Disc((SAVED,))))
    assert read_sides(build("MAIN", MAIN="NOP", output="a.dsd").path)[1].files == (SAVED,)


@pytest.mark.parametrize(
    ("saved", "count", "reason"),
    [(SAVED._replace(name="F0"), 2, "the build replaces it"), (SAVED, 31, "Too many files")],
)
def test_a_players_file_that_cannot_stay_is_kept_beside_the_disc(saved, count, reason):
    build("F0", "F1")
    play(saved)
    played = Path("a.ssd").read_bytes()
    (notice,) = build(*(f"F{number}" for number in range(count))).notices
    assert saved.name in notice
    assert reason in notice
    assert Path(notice.rpartition(" as ")[2]).read_bytes() == played


@pytest.mark.parametrize(
    "old", [b"a letter", disc_image(Disc((DiscFile("MAIN", b"theirs"), SAVED)))]
)
def test_what_hairpin_did_not_build_needs_force(old):
    build("MAIN")
    Path("a.ssd").write_bytes(old)
    with pytest.raises(HairpinError, match=r"a\.ssd: .*--force"):
        build("MAIN")
    assert Path("a.ssd").read_bytes() == old
    build("MAIN", force=True)
    assert names() == ["MAIN"]
    assert rescued() == [old]


@pytest.mark.parametrize("output", ["a.ssd", "a.rom", "a.bin"])
@pytest.mark.parametrize("lost", ["../state", "build"])
def test_a_copied_project_knows_its_output_by_either_journal(monkeypatch, output, lost):
    build("MAIN", output=output)
    shutil.rmtree(lost)
    monkeypatch.chdir(shutil.copytree(".", "../copy"))
    assert build("MAIN", MAIN="NOP", output=output).changed


def test_a_disc_that_matches_no_build_is_rescued_and_gives_up_none_of_its_files():
    create_project(Path(), "plasma")
    shutil.copy(Path(__file__).parent / "data/plasma.ssd", "a.ssd")
    play(SAVED)
    old = Path("a.ssd").read_bytes()
    Path("ssd").mkdir()
    Path("a.ssd").rename("ssd/plasma.ssd")
    built = build_disc(title="NEW")
    assert [file.name for file in read_disc(built.path).files] == ["!BOOT", "PLASMA"]
    assert [path.read_bytes() for path in Path("ssd").glob("*/*/*")] == [old]
    assert "plasma-rescued" in built.notices[-1]


@pytest.mark.parametrize("lost", ["../state", "build"])
def test_an_older_disc_is_known_and_its_players_file_kept(lost):
    build("MAIN", "OLD")
    play(SAVED)
    older = Path("a.ssd").read_bytes()
    build("MAIN", MAIN="NOP")
    shutil.rmtree(lost)
    Path("a.ssd").write_bytes(older)
    build("MAIN", MAIN="BRK")
    assert (names(), rescued()) == (["MAIN", "S.GAME"], [])


def test_a_file_that_a_player_copied_from_another_build_is_theirs():
    extra = read_disc(build("OTHER", "EXTRA", OTHER="NOP").path).file("EXTRA")
    build("MAIN", "DATA")
    play(extra)
    build("MAIN", MAIN="BRK")
    assert names() == ["MAIN", "EXTRA"]


def test_a_strangers_disc_that_shares_a_file_with_ours_still_needs_force():
    shared = read_disc(build("MAIN", "LIB").path).file("LIB")
    Path("a.ssd").write_bytes(disc_image(Disc((shared, SAVED), "THEIRS")))
    with pytest.raises(HairpinError, match="--force"):
        build("MAIN", "LIB")


def test_data_on_an_unformatted_second_side_is_rescued():
    front = separate(build("MAIN", output="a.dsd").image)[0]
    Path("a.dsd").write_bytes(old := interleave(front, b"raw sectors " * 99))
    build("MAIN", output="a.dsd")
    assert rescued() == [old]


def test_each_output_has_a_record_that_is_found_from_its_place(tmp_path, monkeypatch):
    for output in ("a.ssd", "deep/er/b.ssd", tmp_path / "c.ssd"):
        build("ONE", output=output)
        build(Path(output).stem.upper(), output=output)
    monkeypatch.chdir(tmp_path.parent)
    for output, name in (("game/a.ssd", "A"), ("game/deep/er/b.ssd", "B"), ("c.ssd", "C")):
        builds = builds_of(tmp_path / output)
        assert [each.manifest.files[0].name for each in builds] == [name, "ONE"]
        assert (builds[0].root, builds[0].programs) == (tmp_path.resolve() / "game", ["a"])
    assert builds_of(tmp_path / "d.ssd") == []
