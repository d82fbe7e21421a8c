import csv
import json
import math
from pathlib import Path

import pytest
from PIL import Image

from hairpin.cli.main import main
from hairpin.track.engine.compiler import centre_line
from hairpin.track.file.reader import load_track
from support.compiling import compile_file
from support.laps import OVAL


@pytest.fixture
def track(tmp_path, monkeypatch, capsys):
    """Run `hairpin track` in a folder that holds oval.toml, and return all that it prints."""
    monkeypatch.chdir(tmp_path)
    Path("oval.toml").write_text(OVAL, encoding="utf-8")

    def run(*words, expect=0):
        code = main(["track", *words])
        printed = "".join(capsys.readouterr())
        assert code == expect, printed
        return printed

    return run


def rows_of(name):
    with open(name, encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def test_the_starter_is_ready_to_race(track):
    track("new", "côte d'azur.toml")
    report = json.loads(track("check", "côte d'azur.toml", "--json"))
    assert (report["ok"], report["problems"], report["name"]) == (True, [], "Côte d'azur")


def test_the_starters_commented_keys_work(track):
    track("new", "mine.toml")
    lines = Path("mine.toml").read_text(encoding="utf-8").splitlines()
    keys = ("start_line", "line", "speed_mph", "braking", "kerbs", "boards")
    uncommented = [x[2:] if x.startswith(tuple(f"# {k} =" for k in keys)) else x for x in lines]
    Path("mine.toml").write_text("\n".join(uncommented), encoding="utf-8")
    assert load_track(Path("mine.toml")).sections[3].overrides.boards is False
    assert "ready to race" in track("check", "mine.toml")


@pytest.mark.parametrize("words", [["new"], ["generate", "--seed", "1", "-o"]])
def test_a_track_is_overwritten_only_by_force(track, words):
    assert "--force" in track(*words, "oval.toml", expect=1)
    assert Path("oval.toml").read_text(encoding="utf-8") == OVAL
    track(*words, "oval.toml", "--force")
    assert len(load_track(Path("oval.toml")).sections) > 4


@pytest.mark.parametrize("action", ["show", "export"])
def test_output_never_replaces_a_track(track, action):
    track(action, "oval.toml", "-o", "oval.toml", expect=2)
    assert Path("oval.toml").read_text(encoding="utf-8") == OVAL


def test_check_goes_through_every_file(track):
    Path("bad.toml").write_text(OVAL.replace("radius", "radious"), encoding="utf-8")
    printed = track("check", "bad.toml", "missing.toml", "oval.toml", expect=1)
    assert "bad.toml:20: error: unknown key `radious`. Did you mean `radius`?" in printed
    assert "bad.toml: 2 problems" in printed
    assert "there is no track missing.toml" in printed
    assert "Oval: 1,251 m, clockwise" in printed
    report = json.loads(track("check", "bad.toml", "--json", expect=1))
    assert [problem["line"] for problem in report["problems"]] == [12, 20]


def test_export_writes_the_compiled_line(track):
    track("export", "oval.toml")
    rows = rows_of("oval.csv")
    assert list(rows[0])[:3] == ["x_m", "z_m", "height_m"]
    points = centre_line(load_track(Path("oval.toml")))
    assert len(rows) == len(points) == 272
    for row, point in zip(rows, points, strict=True):
        assert [float(cell) for cell in row.values()][:3] == pytest.approx(point, abs=0.001)
    assert (rows[150]["heading_deg"], rows[150]["section"]) == ("180.000", "3")


def test_show_writes_the_format_that_is_named(track):
    track("show", "oval.toml")
    with Image.open("oval.png") as image:
        assert image.format == "PNG"
    track("show", "oval.toml", "-o", "Oval.SVG")
    assert ">North</text>" in Path("Oval.SVG").read_text(encoding="utf-8")
    assert ".png or .svg" in track("show", "oval.toml", "-o", "oval.gif", expect=2)


def test_show_draws_an_open_lap_but_fails(track):
    Path("open.toml").write_text(OVAL.replace("500", "700", 1), encoding="utf-8")
    assert "200.0 m and 0.0 degrees" in track("show", "open.toml", "-o", "open.svg", expect=1)
    assert "gap 200 m" in Path("open.svg").read_text(encoding="utf-8")


def test_the_revs_target_has_its_own_limits_and_line(track):
    track("check", "oval.toml", "--target", "revs", expect=1)
    Path("long.toml").write_text(OVAL.replace("500", "700"), encoding="utf-8")
    report = json.loads(track("check", "long.toml", "--target", "revs", "--json"))
    track("export", "long.toml", "--target", "revs")
    assert len(rows_of("long.csv")) == report["segments"]
    track("show", "long.toml", "--target", "revs", "-o", "long.svg")
    assert "as built" in Path("long.svg").read_text(encoding="utf-8")


def test_export_by_default_replaces_only_an_earlier_export(track):
    Path("oval.csv").write_text("lat,lon\n", encoding="utf-8")
    assert "--force" in track("export", "oval.toml", expect=1)
    assert Path("oval.csv").read_text(encoding="utf-8") == "lat,lon\n"
    track("export", "oval.toml", "--force")
    track("export", "oval.toml")
    assert track("export", "oval.toml", "-o", "-") == Path("oval.csv").read_text(encoding="utf-8")


def test_new_needs_a_file_name(track):
    assert "folder" in track("new", ".", expect=2)


def test_a_name_that_the_bbc_cannot_show_gives_way_to_the_files(track):
    Path("suzuka.toml").write_text(OVAL.replace("Oval", "鈴鹿"), encoding="utf-8")
    assert compile_file(Path("suzuka.toml")).name == "suzuka"


@pytest.mark.parametrize("action", ["check", "show", "export"])
def test_every_action_opens_a_bundled_name_and_a_circuit_file(track, action):
    track(action, "kestrel-ridge")
    angles = [math.tau * i / 40 for i in range(41)]
    rows = "".join(f"{200 * math.cos(a):.2f},{200 * math.sin(a):.2f}\n" for a in angles)
    Path("ring.tsv").write_text(("x_m,z_m\n" + rows).replace(",", "\t"), encoding="utf-8")
    assert "RMS from the source" in track(action, "ring.tsv")
