"""A Revs track is the same bytes on every platform."""

import hashlib
import re
from pathlib import Path

import numpy as np
import pytest

import hairpin.revs
from hairpin.revs.least_squares import LeastSquares, minimise
from hairpin.track.generator.circuit import generate_track
from hairpin.track.maths import portable_arrays
from hairpin.track.maths.portable import sin_cos
from support.compiling import compile_for_revs

RANDOM = np.random.default_rng(7)


def test_seed_7_which_has_a_bend_to_open_gives_the_recorded_road():
    """This compares platforms. A release may change the road, and this digest with it."""
    road = compile_for_revs(generate_track(7)).road
    assert hashlib.sha256(road.edges.astype("<i8").tobytes()).hexdigest()[:16] == "aa0eba13f0d1b69b"


def test_the_compiler_uses_nothing_that_varies_with_the_platform():
    varying = re.compile(
        r"\b(?:np|math)\.(?:a(?:rc)?)?(?:sin|cos|tan2?|hypot|exp|log|interp|dot|einsum|convolve)\b"
        r"|linalg|scipy|\w @ \w(?![^`]*`[,. ])"
    )
    assert varying.search("shapes @ places")
    folder = Path(hairpin.revs.__file__).parent
    assert not [
        (path.name, line)
        for path in [*folder.glob("*.py"), *folder.glob("layouts/*.py")]
        for line in path.read_text("utf-8").splitlines()
        if varying.search(line) and '"""' not in line
    ]


def test_column_products_do_not_depend_on_the_order_of_the_sums():
    matrix = RANDOM.normal(size=(3000, 20)) * 10.0 ** RANDOM.integers(-6, 9, 20)
    products = portable_arrays.column_products(matrix)
    assert np.array_equal(products, portable_arrays.column_products(RANDOM.permutation(matrix)))
    lengths = np.linalg.norm(matrix, axis=0)
    assert np.abs((products - matrix.T @ matrix) / np.outer(lengths, lengths)).max() < 1e-14


def test_the_portable_functions_agree_with_numpys():
    angles = np.append(RANDOM.uniform(-3.14, 3.14, 500), np.pi / 2 * np.arange(-1, 3))
    sines, cosines = portable_arrays.sines_and_cosines(angles)
    assert list(zip(sines, cosines, strict=True)) == [sin_cos(angle) for angle in angles.tolist()]
    found = portable_arrays.bearings(120 * np.sin(angles), 120 * np.cos(angles))
    assert found == pytest.approx(angles, abs=1e-14)
    known, values = np.linspace(-4, 4, 9), RANDOM.normal(size=9)
    between = portable_arrays.interpolate(angles, known, values)
    assert between == pytest.approx(np.interp(angles, known, values), abs=1e-14)


def test_least_squares_agrees_with_lapack_after_a_condition_with_slack():
    matrix, wanted = RANDOM.normal(size=(40, 6)), RANDOM.normal(size=40)
    fit = LeastSquares(matrix[:-2], wanted[:-2])
    for row in (-2, -1):
        fit.impose(matrix[row] / 4, wanted[row] / 4, slack=0.25)
    assert fit.solution == pytest.approx(np.linalg.lstsq(matrix, wanted, rcond=None)[0])


def test_minimise_stops_at_a_bound_and_lets_the_rest_make_up_for_it():
    def residuals(unknowns):
        return np.array([unknowns[0] - 5, 10 * (unknowns[0] * unknowns[1] - 3)])

    found = minimise(residuals, np.ones(2), np.zeros(2), np.full(2, 2.0))
    assert found == pytest.approx([2, 1.5], abs=0.01)
