import hashlib
import math
import random
from dataclasses import astuple, fields, replace
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import KDTree

from hairpin.game.target import GameTarget
from hairpin.game.track_layout import HEIGHT_DIVISOR
from hairpin.locations import bundled_tracks
from hairpin.track.course.closure import close
from hairpin.track.course.geometry import Course
from hairpin.track.engine import compiled as engine
from hairpin.track.engine.compiler import centre_line, compile_track, sound_road
from hairpin.track.file.reader import load_track
from hairpin.track.generator.circuit import generate_track
from hairpin.track.model import Origin, Section
from hairpin.track.open import open_track
from hairpin.track.units import SEGMENT_METRES
from support.compiling import compile_file
from support.laps import edited, figure_of_eight, integrate, lap, oval

FORMAT_1 = Path(__file__).parent / "data" / "format-1.toml"


def cogwheel(teeth, straight, radius, outward=120.0):
    tooth = (
        Section(straight=straight),
        Section(angle=outward, radius=radius),
        Section(straight=straight),
        Section(angle=360 / teeth - outward, radius=radius),
    )
    return lap(*tooth * teeth)


def steep_at_the_line():
    track = edited(oval(start_line=30), 0, climbs=(13, -13, 13, -13, 13))
    return edited(edited(track, 2, climbs=(3,)), 3, climbs=(-16,))


TRACKS = {
    **{path.stem: load_track(path) for path in bundled_tracks()},
    "shortest": oval(straight=266, radius=9),
    "longest": oval(straight=4000, radius=226),
    "64 sections of 9 m bends": cogwheel(16, 277, 9),
    "little but 9 m bends": cogwheel(16, 20, 9, outward=150),
    "circle": lap(Section(angle=-360, radius=1400)),
    "many tiny sections": lap(*[Section(straight=0.7), Section(angle=1, radius=200)] * 360),
    "figure of eight": figure_of_eight(),
    "far from the origin": oval(origin=Origin(-51234.5, 98765.4, 812, 217.3)),
    "steep at the line": steep_at_the_line(),
    **{f"seed {seed}": generate_track(seed) for seed in range(4)},
}
each_track = pytest.mark.parametrize("track", TRACKS.values(), ids=TRACKS)


def assert_fits_the_engine(compiled):
    cursors = list(compiled.walk())
    assert cursors[0] == cursors[-1] == compiled.start
    assert len(compiled.sections) <= engine.MAX_SECTIONS
    for size, *words in map(astuple, compiled.sections):
        assert 1 <= size <= engine.MAX_SECTION_SEGMENTS
        assert all(-0x8000 <= word < 0x8000 for word in words)
    assert len(compiled.slope_changes) == math.ceil(compiled.length / engine.SLOPE_SPAN)
    assert all(-128 <= change < 128 for change in compiled.slope_changes)
    assert all(-0x8000 <= cursor.slope / HEIGHT_DIVISOR < 0x8000 for cursor in cursors)
    x, y, z = map(abs, compiled.closing)
    assert max(x, z) <= 128 and y <= 1024, "more than 2 cm"


@each_track
def test_the_lap_closes_in_the_engines_integers(track):
    compiled = compile_track(track)
    assert_fits_the_engine(compiled)
    for values in (compiled.speeds, compiled.left_kerbs, compiled.right_kerbs, compiled.boards):
        assert len(values) == len(compiled.racing_line) == compiled.length
    assert min(compiled.racing_line) >= 28 and max(compiled.racing_line) <= 228
    assert min(compiled.speeds) >= 10 and max(compiled.speeds) <= 255


@each_track
def test_the_compiled_line_is_the_authors(track):
    points = np.array([complex(x, z) for x, z, _ in centre_line(track)])
    steps = np.roll(points, -1) - points
    assert abs(steps) == pytest.approx(SEGMENT_METRES, rel=0.03)
    exact = integrate(close(track).track, step=0.04)
    tree = KDTree(np.column_stack([exact.real, exact.imag]), balanced_tree=False)
    along = np.concatenate([points + steps * share for share in np.arange(0.05, 1, 0.2)])
    errors, _ = tree.query(np.column_stack([along.real, along.imag]))
    rms = np.sqrt(np.mean(errors**2))
    assert rms <= 0.1
    assert sound_road(track).rms_error == pytest.approx(rms, abs=0.015)
    assert errors.max() <= 0.6


@pytest.mark.parametrize("name", ["kestrel-ridge", "switchback-moor", "seed 1"])
def test_the_compiled_heights_are_the_authors(name):
    course = Course(close(TRACKS[name]).track)
    heights = [point.height for point in centre_line(course.track)]
    wanted = [course.height(distance) for distance in course.stations(len(heights))]
    assert heights == pytest.approx(wanted, abs=0.15)


def test_level_road_is_exactly_level():
    track = edited(edited(oval(), 1, climbs=(7.31,)), 3, climbs=(-7.31,))
    heights = [point.height for point in centre_line(track)]
    assert set(heights[:70]) == {0}
    assert len(set(heights[130:205])) == 1
    assert heights[150] == pytest.approx(7.31, abs=0.02)


def test_any_hills_within_the_limit_close():
    dice = random.Random(1)
    for _ in range(40):
        straight = dice.uniform(300, 600)
        parts = dice.randint(1, 12)
        climbs = tuple(dice.choice((-0.13, 0, 0.13)) * straight / parts for _ in range(parts))
        track = edited(oval(straight, start_line=dice.uniform(0, 800)), 0, climbs=climbs)
        track = edited(track, 2, climbs=tuple(-climb for climb in climbs))
        assert_fits_the_engine(sound_road(track).bare)


def test_segment_0_starts_on_the_line_in_the_authors_frame():
    first = centre_line(oval(start_line=200, origin=Origin(10, 20, 30, 90)))[0]
    assert first == pytest.approx((210, 20, 30), abs=0.001)


def test_splitting_a_straight_costs_no_engine_section():
    track = oval()
    pieces = (Section(straight=100.0),) * 5
    split = replace(track, sections=pieces + track.sections[1:])
    assert compile_track(split).sections == compile_track(track).sections


def test_the_bytes_are_the_same_everywhere(monkeypatch):
    """The digest changes only when the compiler is meant to give different results."""
    for name in ("sin", "cos", "tan", "atan2", "hypot", "pow", "exp", "log"):
        monkeypatch.delattr(math, name)
    track = compile_file(FORMAT_1)
    first_release = [field.name for field in fields(track)].index("boards") + 1
    numbers = astuple(track)[:first_release]
    digest = hashlib.sha256(repr(numbers).encode()).hexdigest()
    assert digest[:16] == "d0f0717db0d694bd"


def test_a_build_hears_of_adjustments(tmp_path):
    path = tmp_path / "near.toml"
    path.write_text("[[section]]\nright = 359\nradius = 400", encoding="utf-8")
    notices = []
    open_track(path, GameTarget).sound(notices.append)
    assert notices == [
        f"{path}: closed a gap of 7.0 m and 1.0 degrees, by small adjustments that "
        "`hairpin track check` lists"
    ]
