import random
from dataclasses import replace

import pytest

from hairpin.locations import bundled_tracks
from hairpin.track.engine.compiler import find_problems
from hairpin.track.model import Overrides, Section
from hairpin.track.survey import survey_file
from support.laps import OVAL, edited, figure_of_eight, lap, oval


def with_overrides(section, **choices):
    return edited(oval(), section, overrides=Overrides(**choices))


def hilly(*climbs):
    return edited(edited(oval(), 0, climbs=climbs), 2, climbs=(-sum(climbs),))


def slalom(wiggles=40):
    dice = random.Random(1)
    half = []
    for _ in range(wiggles):
        angle, radius = dice.uniform(30, 60), dice.uniform(20, 40)
        half += [Section(angle=angle, radius=radius), Section(angle=-angle, radius=radius)]
    half.append(Section(angle=180, radius=100))
    return lap(*half, *half)


@pytest.mark.parametrize("path", bundled_tracks(), ids=lambda path: path.stem)
def test_bundled_tracks_have_no_errors(path):
    assert survey_file(path).errors == []


@pytest.mark.parametrize(
    ("track", "words"),
    [
        (oval(width=25), "from 6 to 19.5 m"),
        (oval(radius=5), "at least 8 m"),
        (oval(radius=9, width=19), "at least 10 m"),
        (oval(straight=11_000), "--scale 0.952 -o"),
        (oval(straight=9e6), "--scale 0.00117 -o"),
        (oval(straight=100), "--scale 1.31 -o"),
        (hilly(60, -60), "24.0%, and the limit is 20%. Climb or fall at most 50 m"),
        (oval(start_line=5000), "not on the lap"),
        (oval(lap_time=2), "cannot lap in 2 s"),
        (with_overrides(1, line=(6,)), "within 5 m"),
        (with_overrides(1, speed_mph=900), "from 10 to 200"),
        (with_overrides(1, braking=900), "from 5 to 500"),
        (with_overrides(0, boards=True), "this is a straight"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_raced_is_an_error(track, words):
    errors = [str(problem) for problem in find_problems(track) if not problem.is_warning]
    assert errors
    assert all(words in error for error in errors)


@pytest.mark.parametrize(
    ("track", "advice"),
    [(oval(straight=5000), "--scale 0.918 -o"), (slalom(), "fewer than its 162 straights")],
    ids=["long", "intricate"],
)
def test_a_lap_beyond_a_races_limits_is_for_time_trials_only(track, advice):
    problems = find_problems(track)
    assert all(problem.is_warning for problem in problems)
    assert any("time trials only" in str(each) and advice in each.remedy for each in problems)


@pytest.mark.long
def test_a_lap_too_intricate_even_for_a_time_trial_is_an_error():
    errors = [problem for problem in find_problems(slalom(160)) if not problem.is_warning]
    assert ["448 sections cannot follow" in error.cause for error in errors] == [True]


@pytest.mark.parametrize(
    ("track", "words"),
    [
        (figure_of_eight(), "section 3 crosses section 1"),
        (replace(figure_of_eight(), start_line=120), "section 3 crosses section 1"),
        (oval(start_line=10), "grid bends through 132 degrees"),
        (hilly(*[4.5, -4.5] * 7), "changes too suddenly"),
    ],
    ids=["crossing", "crossing-on-the-line", "grid", "bumps"],
)
def test_what_only_spoils_a_race_is_a_warning(track, words):
    (problem,) = find_problems(track)
    assert problem.is_warning
    assert words in problem.cause


def test_the_tightest_hairpin_does_not_overlap_itself():
    assert find_problems(oval(radius=9, width=17)) == []


def test_faults_of_every_kind_are_listed_at_once(tmp_path):
    path = tmp_path / "bad.toml"
    text = OVAL.replace("13.0", "30").replace("radius = 40", "raduis = 4", 1) + "climb = 60\n"
    path.write_text(text, encoding="utf-8")
    found = [(problem.line, problem.cause.split()[:3]) for problem in survey_file(path).problems]
    assert found == [
        (3, ["the", "road", "is"]),
        (12, ["unknown", "key", "`raduis`"]),
        (12, ["a", "radius", "of"]),
        (17, ["the", "lap", "does"]),
        (21, ["the", "gradient", "is"]),
        (21, ["the", "lap", "ends"]),
    ]


def test_a_long_climb_near_the_limit_is_followed():
    track = edited(edited(oval(straight=1500), 0, climbs=(190,)), 2, climbs=(-190,))
    assert find_problems(track) == []


def test_a_bent_grid_is_offered_a_start_line_that_works():
    track = oval(start_line=600)
    (problem,) = find_problems(track)
    assert problem.remedy == "`start_line = 102` would put it on section 1."
    assert find_problems(replace(track, start_line=102)) == []
