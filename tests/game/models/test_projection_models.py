"""The models of both projections against exact maths."""

import hashlib
import math
import struct
from dataclasses import astuple

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hairpin.game.models.accuracy import REVS_ERRORS, measure_errors, sample_points
from hairpin.game.models.fixed_point import MAX_SCALE
from hairpin.game.models.projection import exact, model
from hairpin.game.shared_figures import MAX_PITCH

both = pytest.mark.parametrize(
    "project", [model("fast"), model("classic")], ids=["fast", "classic"]
)

offsets = st.integers(0, 15).flatmap(lambda bits: st.integers(-(2**bits), 2**bits - 1))


def errors_over(project, points):
    return measure_errors((point, project(*point)) for point in points)


def assert_better_than_revs(errors):
    for ours, revs in zip(astuple(errors), astuple(REVS_ERRORS), strict=True):
        assert ours[0] < revs[0]
        assert ours[1] < revs[1]


def test_the_sample_is_the_one_that_revs_was_measured_on():
    packed = b"".join(struct.pack("<3h", *point) for point in sample_points())
    assert hashlib.sha256(packed).hexdigest() == (
        "b8411457caef9a7caafa22c9e3a508b27f043f4b500a73e7c9e373c6625ed463"
    )


def test_fast_beats_revs_on_every_measure():
    assert_better_than_revs(errors_over(model("fast"), sample_points()))


@pytest.mark.long
def test_fast_still_beats_revs_on_ten_times_the_sample():
    assert_better_than_revs(errors_over(model("fast"), sample_points(100_000)))


def test_classic_has_the_yaw_error_of_revs_and_less_in_the_rest():
    errors = errors_over(model("classic"), sample_points())
    assert astuple(errors.yaw_units) == pytest.approx(astuple(REVS_ERRORS.yaw_units), abs=0.001)
    assert errors.pitch_lines.worst < 1.3
    assert errors.scale_percent.worst < 2


@both
def test_yaw_is_exact_along_the_axes(project):
    for size in [*range(1, 1100), *range(1100, 32768, 97), 32767]:
        yaws = [
            project(dx * size, 0, dz * size).yaw for dx, dz in ((0, 1), (1, 0), (0, -1), (-1, 0))
        ]
        assert yaws == [0, 0x4000, 0x8000, 0xC000]
    assert (project(0, 0, -32768).yaw, project(-32768, 0, 0).yaw) == (0x8000, 0xC000)


def test_fast_yaw_is_within_one_step_along_the_diagonals():
    for size in range(1, 32768, 7):
        for dx, dz in ((size, size), (size, -size), (-size, -size), (-size, size)):
            assert abs(model("fast")(dx, 0, dz).yaw - exact(dx, 0, dz).yaw) <= 1.001


@both
def test_a_point_at_the_cameras_height_is_level(project):
    assert {project(dx, 0, dz).pitch for dx in (0, 1, -300, 32767) for dz in (1, -1, 9000)} == {0}


@both
def test_a_point_with_no_ground_distance_saturates(project):
    for dy, pitch in ((0, MAX_PITCH), (1, MAX_PITCH), (-1, -MAX_PITCH), (-32768, -MAX_PITCH)):
        assert project(0, dy, 0)[1:] == (pitch, MAX_SCALE)


@both
def test_offsets_wrap_at_16_bits(project):
    assert project(65536 - 300, 65536 + 40, 900) == project(-300, 40, 900)


@both
@settings(max_examples=600)
@given(offsets, offsets, offsets)
def test_any_point_is_close_to_the_truth(project, dx, dy, dz):
    assume(dx or dz)
    result, truth = project(dx, dy, dz), exact(dx, dy, dz)
    assert abs(math.remainder(result.yaw - truth.yaw, 65536)) / 256 < 0.22
    pitch = max(-MAX_PITCH, min(MAX_PITCH, truth.pitch))
    assert abs(result.pitch - pitch) <= 0.75 + 0.015 * abs(pitch)
    scale = min(MAX_SCALE, truth.scale)
    assert abs(result.scale - scale) <= 0.5 + 0.015 * scale
