"""The fitter and its measure, against shapes whose answers are known."""

from types import SimpleNamespace

import numpy as np
import pytest

from hairpin.track.course.geometry import Course
from hairpin.track.importing.fit.arcs import Arcs
from hairpin.track.importing.fit.deviation import Gauge, measure_deviation
from hairpin.track.importing.fit.finish import finish
from hairpin.track.importing.fit.ladder import rungs
from hairpin.track.importing.fit.polyline import simplify_loop
from hairpin.track.importing.fit.sections import as_track
from hairpin.track.importing.fit.solver import Limits, joint_motions, stepped
from support.circuits import boot, distances_to, driven

SQUARE = np.array([(0.0, 0), (200, 0), (200, 200), (0, 200)])
SOME_ARCS = Arcs(3 + 4j, 0.3, np.array([80.0, 45, 20, 60]), np.array([0, 1.2, -2.0, 0.01]))


def fit_loop(points, max_pieces, limits=None):
    """The closest lap of at most so many pieces, and how far it strays."""
    gauge = Gauge(points)
    laps = (finish(rung) for rung in rungs(points, limits) if len(rung.arcs) <= max_pieces)
    fits = [
        SimpleNamespace(arcs=arcs, deviation=gauge.measure(arcs.points(1.0)))
        for arcs in laps
        if arcs is not None
    ]
    return min(fits, key=lambda fit: fit.deviation.rms)


def test_the_straights_and_bends_that_made_a_line_are_found_again():
    arcs = fit_loop(boot(), 12).arcs
    is_bend = arcs.turns != 0
    assert sorted(arcs.lengths[~is_bend]) == pytest.approx([60, 90, 160, 200, 200, 400], abs=1.5)
    radii = sorted(1 / arcs.curvatures[is_bend])
    assert radii == pytest.approx([-30, -30, -30, -25, -25, 20], abs=0.8)
    assert abs(arcs.joints[-1] - arcs.start) < 1e-6
    assert arcs.turns.sum() == pytest.approx(-2 * np.pi, abs=1e-8)


def test_sharp_corners_are_rounded_to_the_least_radius_and_no_tighter():
    fit = fit_loop(SQUARE, 16, Limits(min_radius=15, min_length=10))
    assert np.abs(fit.arcs.curvatures).max() <= 1 / 15 + 1e-12
    assert fit.arcs.lengths.min() >= 10
    assert fit.deviation.worst < 15 * (2**0.5 - 1)  # What simply cutting the corner would give


def test_the_derivatives_match_finite_differences():
    motions = joint_motions(SOME_ARCS)
    for unknown, step in enumerate(1e-6 * np.eye(motions.shape[2])):
        moved = stepped(SOME_ARCS, step)
        shift = (moved.joints - SOME_ARCS.joints) / 1e-6
        expected = [shift.real, shift.imag, (moved.headings - SOME_ARCS.headings) / 1e-6]
        assert motions[:, :, unknown] == pytest.approx(np.transpose(expected), abs=1e-3)


def test_arcs_become_sections_in_the_same_place():
    joints = Course(as_track(SOME_ARCS, "Test")).joints
    assert [complex(at.x, at.z) for at in joints] == pytest.approx(list(SOME_ARCS.joints))


def test_concentric_circles_are_their_difference_in_radius_apart():
    inner, outer = driven((360, 100)), driven((360, 102)) + np.array([0, 2])
    deviation = measure_deviation(inner, outer)
    assert (deviation.rms, deviation.worst) == pytest.approx((2, 2), abs=0.02)
    assert deviation.length_error == pytest.approx(0.02, abs=1e-4)


def test_a_detour_counts_whichever_line_makes_it():
    spiked = np.insert(SQUARE, 1, [(99, 0), (100, -30), (101, 0)], axis=0)
    for deviation in measure_deviation(SQUARE, spiked), measure_deviation(spiked, SQUARE):
        assert deviation.worst == pytest.approx(30, abs=0.6)
        assert deviation.worst_at == pytest.approx((100, -30), abs=0.6)


def test_a_simplified_loop_stays_within_its_tolerance():
    simple = simplify_loop(boot(), 0.1)
    assert len(simple) < len(boot()) / 5
    assert distances_to(boot(), simple).max() <= 0.1
