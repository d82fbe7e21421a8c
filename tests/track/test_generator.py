import hashlib

import numpy as np
import pytest
from scipy.spatial import KDTree

from hairpin.errors import UsageError
from hairpin.track.course.geometry import Course
from hairpin.track.engine.road_check import fit_road
from hairpin.track.file.reader import parse_track
from hairpin.track.file.writer import format_track
from hairpin.track.generator.circuit import generate_track
from hairpin.track.survey import survey
from support.laps import integrate


def assert_good(track):
    found, _ = fit_road(survey(parse_track(format_track(track))))
    assert (found.problems, found.closure.adjustments) == ([], ())
    main, *others = (section.straight for section in track.sections if not section.is_bend)
    assert main >= max(180, *others)
    radii = [section.radius for section in track.sections if section.is_bend]
    assert max(radii) > 1.5 * min(radii)
    points = integrate(track, step=4)
    along = np.concatenate([[0], np.cumsum(abs(np.diff(points)))])
    near = KDTree(np.column_stack([points.real, points.imag])).query_pairs(
        1.9 * track.width, output_type="ndarray"
    )
    apart = along[near[:, 1]] - along[near[:, 0]]
    assert np.minimum(apart, along[-1] - apart).max() < 60


@pytest.mark.parametrize("count", [20, pytest.param(200, marks=pytest.mark.long)])
def test_seeds_in_a_row_are_good_and_different(count):
    tracks = [generate_track(seed) for seed in range(count)]
    for track in tracks:
        assert_good(track)
    assert len({track.sections for track in tracks}) == count


def test_a_seed_gives_the_same_track_everywhere():
    """This compares platforms. A release may change what a seed gives, and this digest with it."""
    digest = hashlib.sha256(format_track(generate_track(7)).encode()).hexdigest()
    assert digest[:16] == "3884ef89e91013a0"


@pytest.mark.parametrize(
    ("length", "corners", "hills"),
    [(700, 4, 14), (700, 7, 0), (3600, 36, 72), (9400, 4, 0), (9400, 36, 188), (3000, 12, 30)],
)
def test_options_are_obeyed(length, corners, hills):
    track = generate_track(-5, length=length, corners=corners, hills=hills)
    assert_good(track)
    course = Course(track)
    assert course.length == pytest.approx(length, rel=0.002)
    assert sum(section.is_bend for section in track.sections) == corners
    heights = [course.height(distance) for distance in course.stations(2000)]
    assert max(heights) - min(heights) == pytest.approx(hills, abs=0.2)


def test_changing_the_hills_keeps_the_plan():
    flat, hilly = (generate_track(9, hills=hills) for hills in (0, 30))
    assert Course(flat).joints == Course(hilly).joints


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"length": 100}, "700 to 21,000"),
        ({"length": float("nan")}, "700 to 21,000"),
        ({"length": 1000, "corners": 30}, "4 to 10"),
        ({"length": 1000, "hills": 300}, "0 to 20"),
    ],
)
def test_impossible_options_get_the_range(options, words):
    with pytest.raises(UsageError, match=words):
        generate_track(1, **options)
