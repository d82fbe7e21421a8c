"""Rebuilding a disc loses nothing that a player saved, and keeps nothing stale."""

import shutil
from pathlib import Path

import pytest

from hairpin import HairpinError, build_disc
from hairpin.beeb.disc import Disc, DiscFile, disc_image, double_sided_image, read_disc, read_sides
from hairpin.beeb.disc.inf import read_loose_file
from hairpin.scaffold import create_project

SAVED = DiscFile("S.GAME", b"level 9", 0xFF3000, 0xFF3000, locked=True)


@pytest.fixture(autouse=True)
def new_user(tmp_path, monkeypatch):
    monkeypatch.setenv("HAIRPIN_STATE", str(tmp_path / "state"))
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")


def build(*names, output="a.ssd", force=False, **contents):
    """A project that saves each name. It has no !BOOT, so only the journal knows its disc."""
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
    [(SAVED._replace(name="F0"), 2, "the build has replaced it"), (SAVED, 31, "does not fit")],
)
def test_a_players_file_that_cannot_stay_is_kept_beside_the_disc(saved, count, reason):
    build("F0", "F1")
    play(saved)
    (notice,) = build(*(f"F{number}" for number in range(count))).notices
    assert saved.name in notice
    assert reason in notice
    assert read_loose_file(Path(notice.rpartition(" in ")[2])) == (saved, True)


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


@pytest.mark.parametrize("output", ["a.ssd", "a.rom", "a.bin"])
@pytest.mark.parametrize("lost", ["../state", "build"])
def test_a_copied_project_knows_its_output_by_either_journal(monkeypatch, output, lost):
    build("MAIN", output=output)
    shutil.rmtree(lost)
    monkeypatch.chdir(shutil.copytree(".", "../copy"))
    assert build("MAIN", MAIN="NOP", output=output).changed


def test_a_disc_from_the_first_release_is_replaced_and_its_players_file_kept():
    create_project(Path(), "plasma")
    shutil.copy(Path(__file__).parent / "data/plasma.ssd", "a.ssd")
    play(SAVED)
    build_disc(output="a.ssd", title="NEW")
    assert names() == ["!BOOT", "PLASMA", "S.GAME"]
