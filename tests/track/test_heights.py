"""Heights given on sections, and the hills between them."""

import numpy as np
import pytest

from hairpin.track.course import limits
from hairpin.track.file.reader import parse_track
from hairpin.track.file.writer import format_track
from hairpin.track.problems import TrackError
from hairpin.track.survey import survey

SHAPES = ["straight = 200", "straight = 200", "right = 180\nradius = 60"] * 2


def oval(**keys):
    """Keywords are s0 to s5, and hold more keys for those sections."""
    return parse_track(
        "".join(
            f"[[section]]\n{shape}\n{keys.get(f's{n}', '')}\n" for n, shape in enumerate(SHAPES)
        )
    )


def profile(course):
    return np.array([course.height(metres) for metres in np.arange(0, course.length, 1.0)])


def test_the_road_passes_through_each_height_and_is_smooth_between_them():
    track = oval(s1="height = 466", s4="height = [490, 494]")
    found = survey(track)
    course = found.sound_course()
    assert not found.problems and not found.closure.adjustments
    at = [course.starts[1], course.starts[4], course.starts[4] + 100]
    assert list(map(course.height, at)) == pytest.approx([466, 490, 494])
    heights = profile(course)
    assert (heights.min(), heights.max()) == pytest.approx((466, 494), abs=0.01)
    assert np.abs(np.diff(heights, 2)).max() < 0.003
    assert parse_track(format_track(track)) == track


def test_one_height_gives_a_level_track_at_that_height():
    assert set(profile(survey(oval(s3="height = 80")).sound_course())) == {80}


def test_road_between_equal_heights_is_exactly_level():
    course = survey(oval(s0="height = 5", s2="height = 5", s4="height = 12")).sound_course()
    assert np.ptp(profile(course)[:400]) == 0


def test_a_climb_among_heights_is_kept():
    course = survey(oval(s0="height = 10", s1="climb = -4", s3="height = 20")).sound_course()
    start, dip, end, top = map(course.height, course.starts[:4])
    assert (start, end - dip, top) == pytest.approx((10, -4, 20))


def test_the_steepest_heights_that_are_allowed_can_be_raced():
    top = limits.MAX_GRADIENT * 400 - 0.01
    assert not survey(oval(s0="height = 0", s2=f"height = {top}")).errors


def test_heights_too_far_apart_are_refused_at_their_line_and_the_advice_works():
    (problem,) = survey(oval(s0="height = 0", s1="height = 50")).errors
    assert (problem.line, "section 1 to section 2 is 25.0%" in problem.cause) == (6, True)
    closer = float(problem.remedy.split()[4])
    assert not survey(oval(s0="height = 0", s1=f"height = {50 - closer}")).errors


def test_a_climb_that_contradicts_its_heights_is_refused():
    (problem,) = survey(oval(s0="height = 0\nclimb = 5", s1="height = 9")).errors
    assert "differ by 9.0 m, but the climbs there add up to 5.0 m" in problem.cause
    with pytest.raises(TrackError, match="both a list of heights and a `climb`"):
        oval(s0="height = [0, 1]\nclimb = 5")
