"""The racing line, speeds, kerbs and boards, and the author's power over each."""

import numpy as np
import pytest

from hairpin.track.engine.report import racing_points, summarise
from hairpin.track.generator.circuit import generate_track
from hairpin.track.model import Overrides, Section
from hairpin.track.racing import car
from hairpin.track.units import SEGMENT_METRES, SPEED_UNIT
from support.laps import compiled, edited, lap, oval

PLAIN = compiled(oval())
BEND = PLAIN.road.course.segments_of(1, PLAIN.road.count)
ENTRY, MIDDLE, EXIT = BEND[0], BEND[len(BEND) // 2], BEND[-1]


def overridden(section=1, **choices):
    return compiled(edited(oval(), section, overrides=Overrides(**choices)))


def boards_near_the_bend(compilation):
    return [(i, board) for i, board in enumerate(compilation.compiled.boards[:EXIT]) if board]


@pytest.mark.parametrize("way", [1, -1])
def test_the_line_goes_outside_inside_outside(way):
    square = lap(*[Section(straight=300), Section(angle=90 * way, radius=30)] * 4)
    result = compiled(square)
    bend = result.road.course.segments_of(1, result.road.count)
    line = [way * (value - 128) for value in result.compiled.racing_line]
    assert line[bend[0] - 12] > 85 and line[bend[-1] + 12] > 85
    assert line[bend[len(bend) // 2]] < -85


def test_the_line_beats_the_centre_of_the_road():
    straight, bend = oval().sections[:2]
    held = Overrides(line=(0,) * 60)
    half = Section(straight=straight.straight, overrides=held)
    turn = Section(angle=bend.angle, radius=bend.radius, overrides=held)
    assert PLAIN.lap_time < 0.98 * compiled(lap(half, turn, half, turn)).lap_time


def test_a_circle_is_taken_at_the_limit_of_grip():
    result = compiled(lap(Section(angle=360, radius=120)))
    radius = 120 - np.mean(result.line.offsets)
    speed = np.sqrt(16 / (1 / radius - 0.0015))
    assert result.speeds == pytest.approx([speed] * result.road.count, rel=0.005)
    assert result.lap_time == pytest.approx(2 * np.pi * radius / speed, rel=0.01)
    assert not result.zones


def test_the_speeds_can_be_driven():
    result = compiled(generate_track(3, hills=0))
    speeds = np.array(result.speeds)
    points = np.array([complex(*point) for point in racing_points(result)])
    steps = np.roll(points, -1) - points
    gains = (np.roll(speeds, -1) ** 2 - speeds**2) / (2 * abs(steps))
    grip = 16 + 0.0015 * speeds**2
    assert (gains <= 1.1 * (np.minimum(7.5, 260 / speeds) - 0.0007 * speeds**2)).all()
    assert (gains >= -1.1 * 0.8 * grip).all()
    ahead, behind = np.roll(points, -3) - points, points - np.roll(points, 3)
    curvatures = 2 * abs(np.angle(ahead / behind)) / (abs(ahead) + abs(behind))
    assert 0.95 < (speeds**2 * curvatures / grip).max() < 1.15


def test_a_long_straight_reaches_top_speed():
    assert max(compiled(oval(straight=4000)).speeds) == pytest.approx(71.9, abs=0.2)


def test_a_hill_slows_the_car():
    uphill = compiled(edited(edited(oval(), 0, climbs=(40,)), 2, climbs=(-40,)))
    assert uphill.speeds[50] < PLAIN.speeds[50] - 1


def test_braking_comes_before_each_bend():
    north, south = summarise(PLAIN).braking_points
    assert (north.corner, south.corner) == ("section 2", "section 4")
    assert 280 < north.at_m < 398 < north.at_m + north.length_m
    assert north.from_mph > 2 * north.to_mph > 100


@pytest.mark.parametrize("way", [1, -1])
def test_three_boards_stand_on_knots_before_a_braked_bend(way):
    assert boards_near_the_bend(compiled(oval(way=way))) == [(60, way), (68, way), (76, way)]


def test_kerbs_line_the_inside_of_a_bend_but_not_the_straight():
    kerbs = PLAIN.compiled
    assert kerbs.right_kerbs[MIDDLE] and not kerbs.left_kerbs[MIDDLE]
    assert not any(kerbs.left_kerbs[20:60] + kerbs.right_kerbs[20:60])


def test_the_author_can_place_the_line():
    offsets = overridden(line=(4, -3, 2)).line.offsets
    assert [offsets[ENTRY], offsets[MIDDLE], offsets[EXIT]] == pytest.approx([4, -3, 2], abs=0.7)


@pytest.mark.parametrize("mph", [30, 80])
def test_the_author_can_set_a_speed(mph):
    speeds = overridden(speed_mph=mph).speeds
    assert speeds[ENTRY:EXIT] == pytest.approx([mph * car.MPH] * (EXIT - ENTRY))


@pytest.mark.parametrize("metres", [20, 250])
def test_the_author_can_move_a_braking_point(metres):
    zone = overridden(braking=metres).zones[0]
    assert (ENTRY - zone.start) * SEGMENT_METRES == pytest.approx(metres, abs=SEGMENT_METRES)


def test_the_author_can_choose_kerbs_and_boards():
    result = overridden(kerbs="left", boards=False)
    assert all(result.compiled.left_kerbs[ENTRY:EXIT])
    assert not any(result.compiled.right_kerbs[ENTRY:EXIT])
    assert not boards_near_the_bend(result)
    flat_out = edited(oval(radius=400), 1, overrides=Overrides(boards=True))
    assert sum(compiled(flat_out).compiled.boards) == 3


@pytest.mark.parametrize("seconds", [27, 60])
def test_the_author_can_set_the_lap_time(seconds):
    result = compiled(oval(lap_time=seconds))
    assert result.lap_time == pytest.approx(seconds, rel=0.01)
    driven = sum(SEGMENT_METRES / (speed * SPEED_UNIT) for speed in result.compiled.speeds)
    assert driven == pytest.approx(seconds, rel=0.05)
