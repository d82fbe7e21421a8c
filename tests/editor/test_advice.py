"""Advice is in the page's words, and its button deals with the problem."""

import re
from pathlib import Path

import pytest

from hairpin.build.target import TrackSource
from hairpin.editor.advice import sentence
from hairpin.editor.changes import change_for
from hairpin.editor.report import check
from hairpin.editor.request import Request
from hairpin.editor.session import Session


def oval(top="", bend="radius = 60", straight=300):
    side = f"\n[[section]]\nstraight = {straight}\n\n[[section]]\nright = 180\n"
    return f"{top}\n{side}{bend}\n{side}radius = 60\n"


def hairpin(radius):
    """An oval with one tight corner."""
    corner = f"radius = {radius}\n\n[[section]]\nstraight = {120 - 2 * radius}\n"
    last = f"\n[[section]]\nright = 90\nradius = {radius}"
    return oval(bend=corner + last, straight=700).replace("right = 180", "right = 90", 1)


def problems(text, target):
    return check(TrackSource(Path("mine.toml"), text.encode()), text, target)["problems"]


@pytest.mark.parametrize(
    ("text", "target", "label"),
    [
        (hairpin(6), "hairpin", "Set the radius to 8 m"),
        (hairpin(11), "revs", r"Set the radius to \d+ m"),
        (oval("width = 25"), "hairpin", "Set the width to 19.5 m"),
        (oval("width = 7", straight=600), "revs", r"Set the width to [\d.]+ m"),
        (oval(bend="radius = 60\nspeed_mph = 5"), "hairpin", "Set the speed to 10"),
        (oval("widht = 12"), "hairpin", "Change it to width"),
        (oval(bend="radius = 60\nroadside = 'tress'"), "hairpin", "Change it to trees"),
        (oval("start_line = 400"), "hairpin", "Move the start line there"),
        (oval(straight=80), "hairpin", r"Scale to \d+ m"),
        (oval().replace("300", "500", 1), "hairpin", "Close the lap"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_button_deals_with_its_problem(tmp_path, text, target, label):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    found = problems(text, target)
    problem = next(
        each for each in found if each["fix"] and re.fullmatch(label, each["fix"]["label"])
    )
    assert not any("hairpin track" in each["text"] for each in found)
    mended = change_for(Request(problem["fix"]), Session(path).now).text
    before, after = (
        [each["text"][:20] for each in listed] for listed in (found, problems(mended, target))
    )
    assert after.count(problem["text"][:20]) < before.count(problem["text"][:20])


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("a guess; --start WHERE moves it", "A guess; drag the flag to move it."),
        ("give --length METRES or --max-gap", "Give “Lap length” or “Widest gap”."),
        ("it fits with --scale 0.8", "It fits with “Scale” set to 0.8."),
        (
            "it is flat; --heights FILE takes them from a log",
            "It is flat; you can drop a file to take them from a log.",
        ),
        ("lap.csv: it is empty", "lap.csv: it is empty."),
    ],
)
def test_options_are_called_by_the_dialog_s_labels(said, shown):
    assert sentence(said) == shown
