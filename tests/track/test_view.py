"""`hairpin track view`, and what `check` lists."""

import json
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from hairpin.cli.main import main
from hairpin.game.target import GameTarget
from hairpin.game.viewer import open_viewer
from hairpin.track.open import open_track
from support.emulators import need_emulator

HALF = "[[section]]\nstraight = 400\n{}\n[[section]]\n{} = 180\nradius = 40\n"


@pytest.fixture
def ovals(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for side in ("left", "right"):
        text = HALF.format("height = 50", side) + HALF.format("height = 62", side)
        Path(f"{side}.toml").write_text(text, encoding="utf-8")


def road_lean(picture):
    """Below 0 if the black of the road lies left of centre, in the upper half of its lines."""
    width = picture.width
    rows = [
        [x for x in range(0, width, 4) if picture.getpixel((x, y)) == (0, 0, 0)]
        for y in range(picture.height * 3 // 4)
    ]
    road = [row for row in rows if len(row) > width // 16][:8]
    return sum(sum(row) / len(row) for row in road) / len(road) - width / 2


def test_one_machine_shows_any_place_on_any_track(ovals):
    need_emulator()
    left, right = (open_track(f"{side}.toml", GameTarget).sound() for side in ("left", "right"))
    with open_viewer() as viewer:
        first = viewer.picture(left, 310, raw=True)
        assert road_lean(first) < 0 < road_lean(viewer.picture(right, 310, raw=True))
        assert ImageChops.difference(first, viewer.picture(left, 100, raw=True)).getbbox()
        view = (0, 0, first.width, first.height // 2)
        assert viewer.picture(left, 310, raw=True).crop(view) == first.crop(view)
    assert sorted(path.name for path in Path().iterdir()) == ["left.toml", "right.toml"]


def test_without_a_place_it_makes_a_sheet_of_the_corners(ovals, capsys):
    need_emulator()
    assert main(["track", "view", "left.toml"]) == 0
    assert "left-view.png: 2 corners" in capsys.readouterr().out
    assert Image.open("left-view.png").format == "PNG"


def test_a_place_that_is_not_on_the_lap_is_wrong_usage(ovals):
    assert main(["track", "view", "left.toml", "--at", "Eau Rouge"]) == 2


def test_check_lists_the_sections_with_their_distances_and_heights(ovals, capsys):
    assert main(["track", "check", "left.toml", "--sections", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["section_list"]
    assert [(row["number"], row["at_m"]) for row in rows[1:3]] == [(2, 298), (3, 423.7)]
    assert (rows[0]["height_m"], rows[2]["height_m"], rows[1]["turn_deg"]) == (50, 62, -180)
    assert main(["track", "check", "left.toml", "--sections"]) == 0
    assert ["3", "straight", "424", "400", "13.0", "62.0"] in [
        line.split()[:6] for line in capsys.readouterr().out.splitlines()
    ]


def test_check_sums_up_trifling_adjustments_in_a_line(tmp_path, capsys):
    side = "[[section]]\nstraight = {}\n[[section]]\nright = 30\nradius = 60\n"
    path = tmp_path / "a.toml"
    path.write_text(side.format(103) + side.format(100) * 11, encoding="utf-8")
    assert main(["track", "check", str(path)]) == 0
    printed = capsys.readouterr().out
    assert "trifling changes" in printed and "->" not in printed
