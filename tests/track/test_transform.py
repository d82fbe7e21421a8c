"""`hairpin track transform`, and the places that it and `view` are given."""

import re
import shlex

import numpy as np
import pytest

from hairpin.cli.main import main
from hairpin.errors import HairpinError, UsageError
from hairpin.locations import TRACKS_FOLDER
from hairpin.track.course.places import corners, locate
from hairpin.track.file.document import TrackDocument
from hairpin.track.file.reader import load_track, parse_track
from hairpin.track.file.starter import starter_text
from hairpin.track.survey import survey
from hairpin.track.transform import Transform, laid_out, transform
from support.circuits import boot, csv_text, driven, gpx_text

BOOT = """\
# An L
name = "Boot"
start_line = 250  # by the pits
section = [
  { name = "Pit straight", straight = 400, height = 10 },
  # The quick one
  { name = "Turn 1", right = 90, radius = 30, line = [-4, 2, 3], kerbs = "left" },
  { straight = 90, roadside = { left = "trees" } },
  { name = "Épingle", right = 90, radius = 30, height = 14 },  # slow
  { straight = 200, height = [16, 22, 18] },
  { name = "Turn 3", left = 90, radius = 20, speed_mph = 40 },
  { straight = 60, climb = -2 },
  { name = "Turn 4", right = 90, radius = 25, height = 12 },
  { name = "Back straight", straight = 160 },
  { name = "Turn 5", right = 90, radius = 25 },
  { straight = 200 },
  { name = "Turn 6", right = 90, radius = 30 },
]
"""
TEXTS = pytest.mark.parametrize("text", [BOOT, starter_text("New")], ids=["heights", "autos"])


def changed(text, **changes):
    document = TrackDocument(text)
    transform(document, Transform(**changes))
    assert re.findall("#.*", text) and set(re.findall("#.*", text)) <= set(
        re.findall("#.*", document.text)
    )
    assert not survey(document.track()).problems
    return document


def points(track, way=1):
    """x, z and height round the lap from the start line."""
    course = laid_out(track)
    distances = course.start_line + way * np.linspace(0, course.length, 100)
    return np.array([(*course.pose(at)[:2], course.height(at)) for at in distances])


def test_a_reversed_track_is_the_same_road_backwards_with_its_turns_renumbered():
    track = changed(BOOT, reverse=True).track()
    assert points(track) == pytest.approx(points(parse_track(BOOT), -1), abs=0.3)
    names = [section.name for section in track.sections if section.is_bend]
    assert names == ["Turn 1", "Turn 2", "Turn 3", "Turn 4", "Épingle", "Turn 6"]
    last, trees = track.sections[-1].overrides, track.sections[-2].overrides.roadside
    assert (last.line, last.kerbs, trees.right) == ((-3, -2, 4), "right", "trees")


def test_numbers_that_the_turns_skip_stay_with_their_corners():
    text = (TRACKS_FOLDER / "laguna-seca.toml").read_text(encoding="utf-8")
    document = TrackDocument(text)
    transform(document, Transform(reverse=True))
    assert re.findall(r"Turn (\d+)", document.text) == ["1", "2", "5", "6", "7", "8", "9", "11"]
    transform(document, Transform(reverse=True))
    assert re.findall("name = .*", document.text) == re.findall("name = .*", text)


def test_a_line_at_the_end_of_its_straight_gives_way_to_keep_the_grid_straight():
    text = BOOT.replace("250", "390")
    assert changed(text, reverse=True).track().start_line == 112


@TEXTS
def test_reversing_twice_gives_the_lap_back(text):
    again = changed(changed(text, reverse=True).text, reverse=True).track()
    assert points(again) == pytest.approx(points(parse_track(text)), abs=0.3)


@TEXTS
def test_a_mirror_swaps_east_and_west(text):
    document = changed(text, mirror=True)
    assert points(document.track()) == pytest.approx(points(parse_track(text)) * (-1, 1, 1))
    back = changed(document.text, mirror=True)
    assert back.track() == parse_track(text)
    assert back.text == text or text == BOOT  # Whose inline sections have become tables


@TEXTS
def test_scaling_multiplies_every_length_and_height(text):
    track = changed(text, scale=1.5).track()
    assert points(track) == pytest.approx(points(parse_track(text)) * 1.5, abs=0.2)


@TEXTS
def test_flattening_leaves_only_the_plan(text):
    track = changed(text, flatten=True).track()
    assert points(track) == pytest.approx(points(parse_track(text)) * (1, 1, 0))


@pytest.mark.parametrize(("where", "line"), [("-50", 200), ("back", 1017)])
def test_the_start_line_moves_by_metres_or_to_a_name(where, line):
    track = changed(BOOT, start=where).track()
    assert track.start_line == pytest.approx(line, abs=1)
    assert track.sections[9].name == ("Turn 5" if line < 400 else "Turn 1")


def log_of(lap):
    """Three laps, turned, moved, begun elsewhere and driven the other way, over one known hill."""
    heights = 100 + 9 * np.cos(np.linspace(0, 2 * np.pi, len(lap), endpoint=False))
    log = np.column_stack([lap @ [[0.6, 0.8], [-0.8, 0.6]] + 500, heights])
    return gpx_text(*[np.roll(log[::-1], 40, axis=0)] * 3)


def test_heights_are_taken_from_a_log_of_the_same_lap(tmp_path):
    (tmp_path / "log.gpx").write_text(log_of(boot(5)))
    heights = points(changed(BOOT, heights=tmp_path / "log.gpx").track())[:, 2]
    assert heights == pytest.approx(100 + 9 * np.cos(np.linspace(0, 2 * np.pi, 100)), abs=0.6)


def test_heights_are_taken_on_import_too(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log.gpx").write_text(log_of(boot(5)))
    (tmp_path / "map.csv").write_text(csv_text(boot(5)))
    assert main(["track", "import", "map.csv", "--heights", "log.gpx", "--start", "0"]) == 0
    heights = points(load_track(tmp_path / "map.toml"))[:, 2]
    assert heights == pytest.approx(100 + 9 * np.cos(np.linspace(0, 2 * np.pi, 100)), abs=0.6)


@pytest.mark.parametrize(
    ("log", "words"),
    [
        (log_of(driven(400, (180, 70), 400, (180, 70))), "not the same lap"),
        (gpx_text(boot()), "no h"),
    ],
    ids=["another circuit", "no heights"],
)
def test_a_log_that_cannot_give_the_heights_is_refused(tmp_path, log, words):
    (tmp_path / "log.gpx").write_text(log)
    with pytest.raises(HairpinError, match=words):
        changed(BOOT, heights=tmp_path / "log.gpx")


@pytest.mark.parametrize(("straight", "radius"), [(12_000, 9), (100, 20)])
def test_the_command_that_check_advises_mends_the_lap(
    tmp_path, monkeypatch, capsys, straight, radius
):
    monkeypatch.chdir(tmp_path)
    half = f"[[section]]\nstraight = {straight}\n[[section]]\nright = 180\nradius = {radius}\n"
    (tmp_path / "my lap.toml").write_text(half * 2)
    assert main(["track", "check", "my lap.toml"]) == 1
    advice = shlex.split(re.search("`hairpin (.*)`", capsys.readouterr().err)[1])
    assert main(advice) == main(["track", "check", advice[-1]]) == 0


def test_the_command_that_check_advises_makes_a_long_lap_raceable(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    half = "[[section]]\nstraight = 6000\n[[section]]\nright = 180\nradius = 9\n"
    (tmp_path / "my lap.toml").write_text(half * 2)
    assert main(["track", "check", "my lap.toml"]) == 0
    said = capsys.readouterr()
    assert "ready for time trials" in said.out
    advice = shlex.split(re.search("To race it.*`hairpin (.*)`", said.err)[1])
    assert main(advice) == main(["track", "check", advice[-1]]) == 0
    assert "ready to race" in capsys.readouterr().out


def test_the_command_never_spoils_a_track(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.toml").write_text(BOOT, encoding="utf-8")
    command = ["track", "transform", "a.toml", "-o", "a.toml"]
    assert main([*command, "--mirror"]) == main([*command, "--force"]) == 2
    assert main([*command, "--force", "--scale", "50"]) == 1
    assert (tmp_path / "a.toml").read_text(encoding="utf-8") == BOOT
    assert main([*command, "--force", "--mirror"]) == 0
    assert load_track(tmp_path / "a.toml").sections[1].angle == -90


COURSE = laid_out(parse_track(BOOT))


@pytest.mark.parametrize(
    ("where", "metres"),
    [("1,200 m", 1200), ("-61.3", 1300), ("turn 1", 125), ("EPINGLE", 262.1), ("section 3", 197.1)],
)
def test_a_place_is_metres_a_name_or_a_number(where, metres):
    assert locate(COURSE, where) == pytest.approx(metres, abs=0.1)


@pytest.mark.parametrize(
    ("where", "words"),
    [
        *(("5000", "0 to 1361"), ("straight", "several"), ("Epingel", "Did you mean")),
        *(("Turn 2", "no section"), ("nan", "no section"), ("", "no section")),
    ],
)
def test_a_place_that_is_not_there_is_refused(where, words):
    with pytest.raises(UsageError, match=words):
        locate(COURSE, where)


def test_corners_come_in_driving_order_from_the_line():
    assert corners(laid_out(parse_track(BOOT.replace("250", "1000")))) == [9, 11, 1, 3, 5, 7]
