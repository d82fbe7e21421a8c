import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hairpin.track.course.geometry import GRID_METRES, Course
from hairpin.track.course.limits import GENTLE_PEAK, PEAK_GRADIENT
from hairpin.track.maths.cyclic import solve_ring
from hairpin.track.maths.portable import sin_cos
from hairpin.track.model import Origin, Section
from support.laps import edited, integrate, lap, oval


@given(st.floats(-50, 50))
def test_the_portable_sine_matches_the_library(angle):
    assert sin_cos(angle) == pytest.approx((math.sin(angle), math.cos(angle)), abs=1e-14)


def test_the_ring_solver_matches_a_dense_one():
    size = 9
    near, far, right = np.random.default_rng(1).uniform(-1, 1, (3, size))
    upper = np.roll(np.diag(near), 1, axis=1) + np.roll(np.diag(far), 2, axis=1)
    expected = np.linalg.solve(upper + upper.T + 5 * np.eye(size), right)
    assert solve_ring([5.0] * size, near, far, right) == pytest.approx(expected)


def test_a_right_bend_from_north_heads_east():
    course = Course(lap(Section(straight=100), Section(angle=90, radius=50)))
    assert course.joints[-1] == pytest.approx((50, 150, math.pi / 2))
    assert course.pose(10).beside(3) == pytest.approx((3, 10))


def test_the_course_ends_where_short_steps_do():
    sections = Section(angle=-200, radius=9), Section(straight=70), Section(angle=33, radius=400)
    track = lap(*sections, origin=Origin(5, -8, 0, 123))
    end = Course(track).joints[-1]
    assert complex(end.x, end.z) == pytest.approx(integrate(track)[-1], abs=1e-3)


def test_a_climb_eases_between_level_neighbours():
    course = Course(edited(edited(oval(), 0, climbs=(10,)), 2, climbs=(-10,)))
    heights = np.array([course.height(distance) for distance in range(600)])
    assert (heights[0], heights[250]) == (0, 5)
    assert set(heights[500:]) == {10}
    assert 0 <= np.diff(heights).min() <= np.diff(heights).max() < 0.031
    assert abs(np.diff(heights, 2)).max() < 0.001


@pytest.mark.parametrize(
    ("track", "line"), [(oval(), GRID_METRES), (oval(straight=60), 60), (oval(start_line=7), 7)]
)
def test_the_start_line_leaves_room_for_the_grid(track, line):
    assert Course(track).start_line == line


@pytest.mark.parametrize(
    ("climbs", "peak"),
    [
        *((climbs, GENTLE_PEAK) for climbs in [(46,), (-60,), (65,), (32, 20), (5, 32)]),
        *((climbs, PEAK_GRADIENT) for climbs in [(75,), (-100,), (5, 49)]),
    ],
)
def test_a_steep_climb_is_smooth_and_never_too_steep_for_the_engine(climbs, peak):
    course = Course(edited(edited(oval(), 0, climbs=climbs), 2, climbs=(-sum(climbs),)))
    heights = np.array([course.height(distance) for distance in range(600)])
    assert heights[500] == pytest.approx(sum(climbs))
    assert abs(np.diff(heights)).max() == pytest.approx(peak)
    assert abs(np.diff(heights, 2)).max() < 0.03
