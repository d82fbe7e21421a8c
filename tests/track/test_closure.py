import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hairpin.track.course.closure import close
from hairpin.track.model import Section
from hairpin.track.problems import TrackError
from support.laps import edited, figure_of_eight, integrate, lap, oval

STRAIGHT = frozenset({"straight"})


def assert_closed(track, turn=360):
    points = integrate(track, step=0.1)
    assert abs(points[-1] - points[0]) < 0.002
    assert math.fsum(section.angle for section in track.sections) == pytest.approx(turn, abs=1e-6)
    assert math.fsum(section.climb for section in track.sections) == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize("track", [oval(), oval(way=-1), figure_of_eight()])
def test_a_closed_lap_is_left_alone(track):
    closure = close(track)
    assert (closure.track, closure.adjustments) == (track, ())


@settings(max_examples=30)
@given(st.floats(-8, 8), st.floats(-0.7, 0.7), st.floats(-2, 2))
def test_a_near_miss_is_closed_by_small_changes(metres, degrees, height):
    track = edited(edited(oval(), 0, straight=500 + metres), 1, angle=180 + degrees)
    closed = close(edited(track, 2, climbs=(height,))).track
    assert_closed(closed)
    for before, after in zip(track.sections, closed.sections, strict=True):
        assert after.length == pytest.approx(before.length, rel=0.03)


def test_adjustments_are_reported():
    closure = close(edited(oval(), 0, straight=506))
    assert str(closure.gap) == "6.0 m and 0.0 degrees"
    changes = {change.section: change for change in closure.adjustments if change.key == "straight"}
    assert changes["section 1"].before == 506
    assert changes["section 1"].after == closure.track.sections[0].straight < 506


def test_a_wide_gap_is_given_in_metres_and_degrees():
    with pytest.raises(TrackError, match=r"gap is 56\.6 m and 90\.0 degrees.*add up to 270"):
        close(edited(oval(), 3, angle=90))


def test_an_unreturned_climb_is_refused():
    with pytest.raises(TrackError, match=r"ends 12\.0 m above its start"):
        close(edited(oval(), 1, climbs=(12,)))


def test_hills_take_up_a_small_error_of_height():
    closed = close(edited(edited(oval(), 0, climbs=(10,)), 2, climbs=(-9,))).track
    assert_closed(closed)
    assert closed.sections[1].climbs == closed.sections[3].climbs == ()


def triangle(first=150.0, auto=STRAIGHT):
    bend = Section(angle=120, radius=30)
    unknown = Section(straight=first, auto=auto)
    return lap(unknown, bend, Section(straight=400), bend, unknown, bend)


def test_only_marked_values_are_chosen():
    closure = close(edited(triangle(), 5, angle=90, auto=frozenset({"angle"})))
    assert [s.straight for s in closure.track.sections[::2]] == pytest.approx([400] * 3)
    assert closure.track.sections[1:4] == triangle().sections[1:4]
    assert [str(change) for change in closure.adjustments] == [
        "section 1: straight auto -> 400.00",
        "section 5: straight auto -> 400.00",
        "section 6: right auto -> 120.00",
    ]


def test_a_radius_and_a_climb_can_be_chosen():
    track = edited(oval(), 3, radius=60, auto=frozenset({"radius", "climb"}))
    last = close(edited(track, 0, climbs=(4,))).track.sections[3]
    assert (last.radius, last.climb) == pytest.approx((40, -4))


def test_a_straight_that_would_be_negative_is_named():
    bend = Section(angle=90, radius=20)
    wide = Section(angle=90, radius=200)
    free = Section(straight=150, auto=STRAIGHT)
    track = lap(free, wide, free, bend, Section(straight=50), bend, Section(straight=400), bend)
    with pytest.raises(TrackError, match="section 1 shrunk to nothing"):
        close(track)


@pytest.mark.parametrize(
    ("track", "straights"),
    [
        (edited(oval(), 2, straight=440), [0]),
        (triangle(auto=frozenset()), [2]),
        (edited(edited(triangle(400, frozenset()), 0, straight=300), 2, straight=250), [2, 4]),
    ],
)
def test_the_remedy_for_a_gap_names_straights_that_do_close_it(track, straights):
    names = " and ".join(f"section {index + 1}" for index in straights)
    with pytest.raises(TrackError, match=f'Give {names} `straight = "auto"`'):
        close(track)
    for index in straights:
        track = edited(track, index, auto=STRAIGHT)
    assert_closed(close(track).track)


def test_a_gap_across_parallel_straights_needs_a_bend_to_change():
    with pytest.raises(TrackError, match="straights alone cannot"):
        close(edited(oval(), 3, radius=70))
