import json
import math
import subprocess

import pytest

from hairpin.beeb.disc import read_disc
from hairpin.locations import bundled_tracks
from hairpin.scaffold import create_project
from support.command import HAIRPIN, hairpin

CAR_ARRAYS = {"objTrackSection", "objSectionSegmt", "objectSegmentLo", "objectSegmentHi"}
PROMISED = {"frameCount", "CAR_COUNT", "carProgress", "carRacingLine", "carSpeedHi", *CAR_ARRAYS}


def test_the_bundled_disc_from_an_empty_folder(tmp_path):
    report = json.loads(hairpin(tmp_path, "build", "--json").stdout)
    assert (tmp_path / "ssd/hairpin.ssd").stat().st_size == report["bytes"] == 204_800
    assert len(report["tracks"]) == len(bundled_tracks())
    assert {region["program"] for region in report["regions"]} >= {"race", "menu"}
    assert json.loads((tmp_path / "build/symbols.json").read_bytes()).keys() >= PROMISED
    hairpin(tmp_path, "tables", "verify")

    again = hairpin(tmp_path, "build", PYTHONPROFILEIMPORTTIME="1")
    assert "up to date" in again.stdout and "Free" in again.stdout
    imported = {line.split("|")[-1].strip() for line in again.stderr.splitlines()}
    assert "hairpin.build.cache" in imported
    assert not imported & {"jinja2", "numpy", "PIL", "hairpin.build.compose"}


def test_options_reach_the_disc(tmp_path):
    options = ("--projection", "classic", "--demo", "--disc-tracks", "40", "--title", "FORTY")
    hairpin(tmp_path, "build", "monza", *options, "-o", "a b/é.ssd")
    disc = tmp_path / "a b/é.ssd"
    assert (disc.stat().st_size, read_disc(disc).title) == (102_400, "FORTY")
    assert "arctanY" in hairpin(tmp_path, "tables", "verify", disc).stdout


def test_a_circuit_file_is_imported_on_the_way(tmp_path):
    angles = [math.tau * i / 60 for i in range(61)]
    rows = "".join(f"{300 * math.cos(a):.2f},{180 * math.sin(a):.2f}\n" for a in angles)
    (tmp_path / "oval.csv").write_text("x_m,z_m\n" + rows, encoding="utf-8")
    first, second = (hairpin(tmp_path, "build", "oval.csv") for _ in range(2))
    assert "tracks: oval" in first.stdout.lower()
    assert "RMS from the source" in first.stderr
    assert second.stderr == first.stderr


def test_two_builds_at_once_leave_one_whole_disc(tmp_path):
    create_project(tmp_path, "plasma")
    titles = ("ONE", "TWO", "THREE")
    builds = [subprocess.Popen([*HAIRPIN, "build", "--title", t], cwd=tmp_path) for t in titles]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert read_disc(tmp_path / "ssd/plasma.ssd").title in titles
    assert not list(tmp_path.rglob("*.tmp"))
    hairpin(tmp_path, "build", "--title", "TWO")
    assert read_disc(tmp_path / "ssd/plasma.ssd").title == "TWO"


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["nowhere.toml"], 1, "there is no track nowhere.toml"),
        (["bad.toml"], 1, "bad.toml:1"),
        (["--project", "."], 2, "no hairpin.toml"),
        (["--title", "A TITLE THAT IS TOO LONG"], 1, "at most 12"),
    ],
)
def test_mistakes_write_no_disc(tmp_path, words, code, message):
    (tmp_path / "bad.toml").write_text("width = wide\n", encoding="utf-8")
    assert message in hairpin(tmp_path, "build", *words, expect=code).stderr
    assert not (tmp_path / "ssd").exists()


def test_each_problem_in_a_track_is_an_error_of_its_own(tmp_path):
    (tmp_path / "bad.toml").write_text("nme = 'A'\n[[section]]\nstraight = -1\n", encoding="utf-8")
    lines = hairpin(tmp_path, "build", "bad.toml", expect=1).stderr.splitlines()
    assert [line.split(": ")[:2] for line in lines] == [[f"bad.toml:{n}", "error"] for n in (1, 3)]
