"""Choosing a layout, and every trap that must be prevented or reported."""

from dataclasses import replace

import numpy as np
import pytest

from hairpin.revs import limits
from hairpin.revs.compiler import compile_course, compile_survey_for_revs
from hairpin.revs.layouts import hook_tables
from hairpin.revs.layouts.track_file import NONE
from hairpin.revs.layouts.view import folds_back
from hairpin.revs.target import RevsTarget
from hairpin.track.course.geometry import Course
from hairpin.track.importing.fit.deviation import measure_deviation
from hairpin.track.model import Origin, Overrides
from hairpin.track.open import open_track
from hairpin.track.problems import TrackError
from hairpin.track.survey import survey
from hairpin.track.units import UNITS_PER_METRE
from support.compiling import compile_for_revs
from support.revs import TRACKS, bend, circuit_csv, compiled, oval, slalom, straight, twice


def deviation(track):
    """Measured afresh, both ways, from the exported centre line."""
    course = track.course
    authored = np.array([course.pose(d)[:2] for d in course.stations(round(course.length))])
    return measure_deviation(authored, np.array(track.centre_line())[:, :2])


def causes(track):
    return " | ".join(problem.cause for problem in track.warnings)


@pytest.mark.parametrize(
    ("track", "layout", "reason"),
    [
        (TRACKS["kidney"], "plain", ""),
        (oval(radius=250), "hook", "vectors"),
        (oval(700, 30), "hook", "hairpins"),
        (oval(radius=30, way=-1), "hook", "hairpins"),
        (oval(length=500, climb=6), "hook", "vectors"),
        (twice("Hill", straight(500), bend(180, 90, climb=4)), "plain", ""),
        (twice("Hill", straight(500), bend(180, 90, climb=6)), "hook", "too steep"),
        (slalom(4, radius=40, angle=10), "hook", "sections"),
    ],
)
def test_the_hook_is_used_only_when_the_plain_layout_cannot_cope(track, layout, reason):
    result = compile_for_revs(track)
    assert result.layout == layout
    assert reason in result.hook_reason


@pytest.mark.parametrize("name", TRACKS)
def test_the_lap_closes_exactly_within_the_games_limits(name):
    road = compiled(name).road
    assert road.largest_gap == 0
    assert max(road.sizes) <= limits.MAX_SECTION_SEGMENTS
    assert 0 <= road.heights.min() <= road.heights.max() <= limits.PLAIN_HEIGHTS
    assert np.abs(road.vectors[:, 1]).max() <= limits.MAX_RISE
    assert np.abs(np.hypot(road.vectors[:, 0], road.vectors[:, 2]) - 120).max() <= 4


@pytest.mark.parametrize("name", ["kidney", "sweepers"])
def test_the_centre_line_heights_and_width_are_the_authors(name):
    track = compiled(name)
    assert deviation(track).rms < 0.5
    assert track.accuracy.rms == pytest.approx(deviation(track).rms, abs=0.05)
    course, start = track.course, track.centre_line()[0]
    assert np.hypot(*np.subtract(start[:2], course.pose(course.start_line)[:2])) < 2.5
    distances = np.roll(track.distances, -track.road.start_line)
    heights = [course.height(course.start_line + distance) for distance in distances]
    assert np.abs(np.array(track.centre_line())[:, 2] - heights).max() < 0.4
    widths = np.hypot(*(track.road.left - track.road.right).T) / UNITS_PER_METRE
    assert np.abs(widths - course.track.width).max() < 0.25


@pytest.mark.parametrize("heading", [0, 17.3, 45, 181, 300.7])
def test_long_straights_at_any_bearing_are_split_and_stay_on_line(heading):
    track = compile_for_revs(oval(length=2500, origin=Origin(heading=heading)))
    assert max(track.road.sizes) <= limits.MAX_SECTION_SEGMENTS
    assert track.road.largest_gap == 0
    assert deviation(track).rms < 1


def test_a_lap_that_would_hang_the_game_is_refused_and_its_remedy_works():
    short = oval(length=300, radius=60)
    with pytest.raises(TrackError, match=r"too short for Revs.*--scale 1\.4\d") as refusal:
        compile_for_revs(short)
    assert compile_survey_for_revs(survey(short))[0].errors == refusal.value.problems
    scale = float(refusal.value.remedy.split()[-3])
    assert compile_for_revs(oval(300 * scale, 60 * scale)).road.length >= limits.MIN_SEGMENTS


def test_bends_too_tight_for_the_game_are_opened_and_reported():
    track = compiled("hairpins")
    assert [problem.cause[:10] for problem in track.warnings if "opened" in problem.cause] == [
        "section 2 ", "section 4 ", "section 10", "section 12",
    ]  # fmt: skip
    headings = np.unwrap(np.arctan2(track.road.vectors[:, 0], track.road.vectors[:, 2]))
    assert np.diff(headings).max() < 1.15 * 4.6 / limits.MIN_RIGHT_EDGE_METRES
    assert track.accuracy.rms < 0.3 < track.accuracy.rms_with_opened


def test_a_hairpin_of_18_metres_is_left_alone():
    assert not compile_for_revs(oval(length=700, radius=18)).warnings


@pytest.mark.parametrize(("segments", "expected"), [(24, True), (26, True), (28, False)])
def test_fold_back_is_found_in_tight_hairpins(segments, expected):
    radius = segments * 4.6 / np.pi + 6.75
    assert folds_back(compile_for_revs(oval(700, radius, width=13.5)).road) is expected


def test_steep_hills_are_eased_and_reported():
    track = compile_for_revs(oval(length=600, climb=75))
    assert "the hills were eased" in causes(track)
    assert np.abs(track.road.vectors[:, 1]).max() <= limits.MAX_RISE
    assert track.road.largest_gap == 0


def test_hills_beyond_the_plain_height_range_get_the_hook():
    hill = [straight(30, 1), straight(900, 45), straight(30, 1)]
    track = compile_for_revs(twice("High", *hill, bend(180, 60)))
    assert np.ptp(track.road.heights) > limits.PLAIN_HEIGHTS
    assert track.layout == "hook"


@pytest.mark.parametrize(("width", "made"), [(7, "9.5 m"), (19.5, "18.2 m")])
def test_a_width_outside_the_games_range_is_changed_and_reported(width, made):
    assert f"so it is {made}" in causes(compile_for_revs(oval(radius=250, width=width)))


def test_a_section_s_own_width_is_reported_as_lost():
    track = compile_for_revs(twice("Oval", straight(600), replace(bend(180, 90), width=8)))
    assert "one width, so section 2 is 13.0 m wide, not 8 m" in causes(track)
    assert "width" not in causes(compile_for_revs(oval()))


def test_a_lap_that_is_too_long_is_refused_and_its_remedy_works():
    with pytest.raises(TrackError, match=r"too long for Revs: it is 20,885 m") as refusal:
        compile_course(Course(oval(9500, 300)))
    scale = float(refusal.value.remedy.split()[-3])
    assert compile_for_revs(oval(9500 * scale, 300 * scale)).accuracy.worst < 1


def test_hills_too_short_for_a_long_lap_s_gradients_are_reported():
    ripples = replace(straight(1200), climbs=(2.5, -2.5) * 12)
    track = compile_for_revs(twice("Ripples", straight(2700), ripples, bend(180, 200)))
    assert "the hills were smoothed" in causes(track)
    assert "smoothed" not in causes(compiled("sweepers"))


def test_too_many_pieces_are_refitted_and_the_error_is_reported():
    track = compile_for_revs(slalom(14))
    assert len(track.course.track.sections) > hook_tables.MAX_PIECES
    assert len(track.tables.piece_sizes) == hook_tables.MAX_PIECES
    assert len(track.road.sizes) <= hook_tables.MAX_SECTIONS
    assert "refit" in causes(track)
    assert track.accuracy.rms == pytest.approx(deviation(track).rms, rel=0.2)


def test_a_circle_still_has_a_straight_to_set_the_drivers_speed():
    track = compile_for_revs(twice("Ring", bend(180, 260)))
    assert not all(stretch.is_curved for stretch in track.stretches)
    assert deviation(track).rms < 0.3


@pytest.mark.parametrize("name", TRACKS)
def test_every_slow_bend_gets_its_target_from_the_straight_before_it(name):
    track = compiled(name)
    target = None
    for _ in range(2):
        for index, stretch in enumerate(track.stretches):
            plan, limit = track.contents.driving[index], track.speed_limits[index]
            if not stretch.is_curved:
                target = plan.speed
                assert plan.turn == NONE or 0 < plan.turn <= stretch.size
            elif limit != NONE and target is not None:
                assert target <= limit
    assert min(track.speed_limits) < 150


def test_an_authors_speed_slows_the_drivers():
    free = oval()
    slow = replace(free.sections[1], overrides=Overrides(speed_mph=40))
    held = replace(free, sections=(free.sections[0], slow, *free.sections[2:]))
    assert min(compile_for_revs(held).speed_limits) < 0.6 * min(compile_for_revs(free).speed_limits)


@pytest.mark.parametrize("way", [1, -1])
def test_drivers_drift_wide_then_steer_into_the_bend_past_its_kerb_and_post(way):
    track = compile_for_revs(oval(way=way))
    assert [stretch.is_curved for stretch in track.stretches] == [False, True, False, True]
    approach, turn = track.contents.driving[:2]
    assert (approach.steering & 1, turn.steering & 1) == ((0, 1) if way == 1 else (1, 0))
    assert approach.steering >> 2
    assert turn.steering >> 2
    inside_kerb_and_post = 0x0C if way == 1 else 0x12
    assert track.contents.dressing[1].flags & inside_kerb_and_post == inside_kerb_and_post


@pytest.mark.parametrize("name", TRACKS)
def test_all_sixteen_signs_stand_beside_the_road_and_clear_of_it(name):
    track = compiled(name)
    road = track.road
    assert len(track.contents.signs) == 16
    for sign in track.contents.signs:
        spot = road.starts[sign.section, 0:3:2] + 64 * np.array([sign.x, sign.z])
        clearance = np.hypot(*(road.middle - spot).T).min() / UNITS_PER_METRE
        assert 4 < clearance - track.course.track.width / 2 < 10


def test_class_limits_follow_the_lap_times():
    track = compiled("kidney")
    novice, amateur, professional = track.lap_times
    assert novice > amateur > professional
    assert track.contents.setup.qualifying == (round(novice), round(amateur))


@pytest.mark.long
@pytest.mark.parametrize("name", ["BrandsHatch", "Zandvoort", "Spielberg", "Monza"])
def test_real_circuits_are_within_a_metre_and_a_half_of_their_surveys(name):
    path = circuit_csv(name)
    line = np.array(open_track(path, RevsTarget).sound(print).centre_line())[:, :2]
    found = measure_deviation(np.loadtxt(path, delimiter=",")[:, :2], line)
    print(name, found)
    assert found.rms < 1.5
    assert abs(found.length_error) < 0.005
