"""The keys of a track file that only Revs uses."""

import pytest

from hairpin.track.file.reader import parse_track
from hairpin.track.file.writer import format_track
from hairpin.track.model import RevsSetup, RoadSign
from hairpin.track.problems import TrackError

SECTION = "[[section]]\nstraight = 100\n"


def test_they_are_read_and_written_back():
    track = parse_track(
        "[revs]\ngears = [104, 80, 64, 53, 44.0]\npower = [161, 125, 99, 82, 69]\n"
        "pace = [130, 140, 145]\nqualifying = [82, 78]\nclock_trim = 93\nfixed_start_line = true\n"
        f'{SECTION}signs = "Chicane"\n{SECTION}signs = []\n{SECTION}'
        f'{SECTION}signs = ["blank", {{ shows = "left", at = -80.5, side = "RIGHT" }}]\n'
    )
    assert track.revs == RevsSetup(
        (104, 80, 64, 53, 44), (161, 125, 99, 82, 69), (130, 140, 145), (82, 78), 93, True
    )
    assert [section.overrides.signs for section in track.sections] == [
        (RoadSign("chicane"),),
        (),
        None,
        (RoadSign("blank"), RoadSign("left", -80.5, "right")),
    ]
    assert parse_track(format_track(track)) == track
    assert "revs" not in format_track(parse_track(SECTION))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[revs]\ngears = [3.1, 2, 1.5, 1.2, 1]", "a list of 5 whole numbers from 20 to 160"),
        ("[revs]\ngears = [42, 46, 53, 66, 103]", "the largest first"),
        ("[revs]\npace = 140", "for Novice, Amateur and Professional"),
        ("[revs]\npace = [150, 140, 130]", "the smallest first"),
        ('[revs]\nqualifying = ["1:33", "1:29"]', "in seconds"),
        ("[revs]\nclock_trim = nan", "a whole number from 1 to 254"),
        ("[revs]\ngear = [103, 66, 53, 46, 42]", "Did you mean `gears`"),
        ("\npace = [134, 146, 152]", r"Move it below \[revs\]"),
    ],
)
def test_a_mistake_in_the_setup_is_named_on_its_line(text, message):
    with pytest.raises(TrackError, match=message) as caught:
        parse_track(f"{text}\n{SECTION}")
    assert [problem.line for problem in caught.value.problems] == [2]


@pytest.mark.parametrize(
    ("signs", "message"),
    [
        ('"hairpin"', 'one of "straight", "start"'),
        ("true", "no picture"),
        ('{ shows = "left", side = "outside" }', "neither side"),
        ('{ shows = "left", at = "50 m" }', "metres from the start"),
        ('[{ picture = "left" }]', "unknown key, 'picture'"),
    ],
)
def test_a_mistake_in_a_sign_is_named_on_its_line(signs, message):
    with pytest.raises(TrackError, match=message) as caught:
        parse_track(f"{SECTION}signs = {signs}\n")
    assert [problem.line for problem in caught.value.problems] == [3]
