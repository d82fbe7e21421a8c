"""`hairpin revs`, and the discs that it reads and writes."""

import csv
import hashlib
import json
import random
import re

import pytest

from hairpin.beeb.disc import Disc, DiscFile, disc_image, read_disc
from hairpin.cli.main import main
from hairpin.errors import HairpinError
from hairpin.revs import release
from hairpin.revs.extract import find_circuits
from hairpin.revs.layouts.decoder import decode
from hairpin.revs.release import find_game
from hairpin.track.file.reader import load_track
from hairpin.track.file.writer import save_track
from support.compiling import compile_file, compile_for_revs
from support.revs import TRACKS, all_game_discs, compiled, game_disc, oval, track_file_of

PROGRAM = random.Random(1).randbytes(release.GAME_BYTES)
TRACK_BYTES = 2560


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, track in TRACKS.items():
        save_track(track, tmp_path / f"{name}.toml")


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """A disc of random bytes that passes for the Acornsoft release."""
    monkeypatch.setattr(release, "_ACORNSOFT_BUILD", hashlib.sha256(PROGRAM).hexdigest())
    path = tmp_path / "my révs.ssd"
    path.write_bytes(side(DiscFile("X.ANY", PROGRAM)))
    return path


def side(*files):
    return disc_image(Disc((DiscFile("FIRST", b"x" * 3000), *files)))


def interleaved(first, second):
    tracks = range(0, len(first), TRACK_BYTES)
    return b"".join(first[at : at + TRACK_BYTES] + second[at : at + TRACK_BYTES] for at in tracks)


def hairpin(*words):
    return main([str(word) for word in words])


@pytest.mark.parametrize("name", ["game.ssd", "GAME.DSD", "game.img"])
@pytest.mark.parametrize(
    "arrange",
    [
        lambda game, other: game[:27_648],
        lambda game, other: game[:27_701],
        lambda game, other: game + b"odd",
        lambda game, other: interleaved(game, other),
        lambda game, other: interleaved(other, game)[:70_001],
        lambda game, other: interleaved(game, bytes(len(game))),
        lambda game, other: other + game,
    ],
)
def test_the_game_is_found_by_content_in_any_shape_of_image(stand_in, arrange, name):
    path = stand_in.with_name(name)
    path.write_bytes(arrange(stand_in.read_bytes(), side()))
    assert find_game(path) == release.Game("Acornsoft", PROGRAM)


@pytest.mark.parametrize(
    ("image", "message"),
    [
        (side(), "no Revs game"),
        (side(DiscFile("Revs2", PROGRAM[::-1])), "Revs2 is an unknown build"),
        (side(DiscFile("GAME", PROGRAM[::-1], 0x1200)), "GAME is an unknown build"),
        (side(DiscFile("REVS2", PROGRAM))[:20_000], "7,648 bytes before the end of the game"),
        (b"", "not a DFS disc image"),
        (bytes(3 << 20), "too big"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_disc_without_a_known_game_says_why_and_writes_nothing(stand_in, capsys, image, message):
    stand_in.write_bytes(image)
    assert hairpin("revs", "build", "kidney.toml", "--game", stand_in, "-o", "out.ssd") == 1
    assert message in capsys.readouterr().err
    assert not stand_in.with_name("out.ssd").exists()


def test_the_real_releases_are_recognised():
    assert set(all_game_discs()) <= {"Acornsoft", "4 Tracks", "Superior", "Revs+"}
    assert len(find_game(game_disc()).program) == release.GAME_BYTES


def test_build_copies_the_game_and_leaves_the_input_alone(stand_in, capsys):
    before = stand_in.read_bytes()
    words = ("revs", "build", "kidney.toml", "sweepers.toml", "kidney.toml", "--game", stand_in)
    assert hairpin(*words, "-o", "out.ssd", "--json") == 0
    report = json.loads(capsys.readouterr().out)
    assert [track["layout"] for track in report["tracks"]] == ["plain", "hook", "plain"]
    assert stand_in.read_bytes() == before
    disc = read_disc(stand_in.with_name("out.ssd"))
    assert disc.file("REVS2").data == PROGRAM
    assert [decode(disc.file(name).data).name for name in ("KIDNEY", "SWEEPER", "KIDNEY2")] == [
        "Kidney", "Sweepers", "Kidney",
    ]  # fmt: skip
    assert disc.file("KIDNEY").load & 0xFFFF == 0x70DB
    assert b"Sweepers" in disc.file("MENU").data


@pytest.mark.parametrize("action", ["build", "test"])
def test_the_game_disc_cannot_be_the_output(stand_in, capsys, action):
    before = stand_in.read_bytes()
    assert hairpin("revs", action, "kidney.toml", "--game", stand_in, "-o", stand_in.name) == 2
    assert re.search(r"overwrite an input|must end in \.png", capsys.readouterr().err)
    assert stand_in.read_bytes() == before


def test_one_bad_track_stops_the_disc(stand_in, capsys, tmp_path):
    save_track(oval(300, 60), tmp_path / "short.toml")
    assert hairpin("revs", "build", "kidney.toml", "short.toml", "--game", stand_in) == 1
    assert "short.toml:" in capsys.readouterr().err
    assert not (tmp_path / "ssd").exists()


def test_more_tracks_than_the_menu_holds_are_refused(stand_in, capsys):
    assert hairpin("revs", "build", *["kidney.toml"] * 21, "--game", stand_in) == 1
    assert "at most 20 tracks" in capsys.readouterr().err


def test_check_show_and_export_apply_this_games_limits(capsys, tmp_path):
    save_track(oval(300, 60), tmp_path / "short.toml")
    assert hairpin("track", "check", "short.toml") == 0
    for action in ("check", "show", "export"):
        assert hairpin("track", action, "short.toml", "--target", "revs") == 1
        assert "too short for Revs" in capsys.readouterr().err
    assert hairpin("track", "export", "kidney.toml", "--target", "revs", "-o", "k.csv") == 0
    with (tmp_path / "k.csv").open(encoding="ascii", newline="") as file:
        rows = list(csv.DictReader(file))
    line = compiled("kidney").centre_line()
    assert [float(row["x_m"]) for row in rows] == pytest.approx([p.x for p in line], abs=0.01)


def test_extract_gives_back_an_editable_track_and_will_not_overwrite(stand_in, capsys, tmp_path):
    assert hairpin("revs", "build", "kidney.toml", "--game", stand_in, "-o", "out.ssd") == 0
    assert hairpin("revs", "extract", "--game", "out.ssd", "-o", "mine") == 0
    path = tmp_path / "mine" / "revs-kidney.toml"
    track = load_track(path)
    assert track.length == pytest.approx(TRACKS["kidney"].length, rel=0.002)
    assert track.width == pytest.approx(12, abs=0.15)
    assert len(track.sections) <= 12
    heights = [point.height for point in compile_for_revs(track).centre_line()]
    assert max(heights) - min(heights) == pytest.approx(4, abs=0.4)
    path.write_text("edited", "utf-8")
    assert hairpin("revs", "extract", "--game", "out.ssd", "-o", "mine") == 1
    assert "--force" in capsys.readouterr().err
    assert path.read_text("utf-8") == "edited"


def test_extract_names_a_damaged_circuit_and_keeps_the_rest(stand_in):
    sound = track_file_of("kidney")
    broken = bytes([sound[0] ^ 1]) + sound[1:]
    stand_in.write_bytes(side(DiscFile("BAD", broken, 0x70DB), DiscFile("GOOD", sound)))
    warnings = []
    assert [circuit.name for circuit in find_circuits(stand_in, warnings.append)] == ["Kidney"]
    assert len(warnings) == 1
    assert "left out BAD" in warnings[0]


def test_extract_says_when_a_disc_has_no_circuits(stand_in):
    with pytest.raises(HairpinError, match="no Revs circuits"):
        find_circuits(stand_in)


@pytest.mark.long
def test_the_games_own_circuits_extract_closely_and_compile_for_both_games(capsys, tmp_path):
    disc = max(all_game_discs().values(), key=lambda path: len(find_circuits(path)))
    assert hairpin("revs", "extract", "--game", disc, "--json") == 0
    circuits = json.loads(capsys.readouterr().out)
    assert len(circuits) == len(find_circuits(disc))
    for circuit in circuits:
        assert circuit["deviation"]["rms"] < 0.5
        assert compile_file(tmp_path / circuit["path"]).name == circuit["name"]
        assert hairpin("track", "check", circuit["path"], "--target", "revs") == 0
