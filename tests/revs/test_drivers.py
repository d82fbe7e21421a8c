"""The computer drivers' bytes, tried on a frame-by-frame model of how the game obeys them."""

import pytest

from hairpin.revs.layouts.track_file import BASE_SPEEDS, FRAME_SECONDS, NONE
from hairpin.track.generator.circuit import generate_track
from support.compiling import compile_for_revs
from support.revs import bend, compiled, straight, twice

SHORT_APPROACHES = twice(
    "Short approaches",
    straight(500),
    bend(-150, 17),
    bend(-40, 60),
    straight(28),
    bend(170, 19),
    straight(200),
    bend(80, 110),
    straight(35),
    bend(120, 20),
)


def flying_lap(track, pace):
    """The fastest speed in each section, and the seconds taken."""
    sizes, contents = track.road.sizes, track.contents
    speed, target, section, offset = 60.0, NONE, 0, 0.0
    for _ in range(2):
        fastest, frames = [0.0] * len(sizes), 0
        while section < len(sizes):
            flags, plan = contents.dressing[section].flags, contents.driving[section]
            change = (pace - (speed if speed >= 60 else 22)) / 64
            if not flags & 0x81:
                target, to_go = plan.speed, plan.turn - int(offset)
                if speed > target and to_go <= 0:
                    change = 0
                elif speed > target and to_go <= -((target - int(speed)) // 4):
                    change = -4
            elif flags & 0x80 and speed >= target:
                change = 0
            speed += change
            fastest[section] = max(fastest[section], speed)
            offset, frames = offset + int(speed) / 128, frames + 1
            while section < len(sizes) and offset >= sizes[section]:
                offset, section = offset - sizes[section], section + 1
        section = 0
    return fastest, frames * FRAME_SECONDS


def check_drivers(track):
    for pace, estimate in zip(BASE_SPEEDS, track.lap_times, strict=True):
        fastest, seconds = flying_lap(track, pace)
        for section, limit in enumerate(track.speed_limits):
            assert fastest[section] <= 1.1 * limit + 5, (section, pace)
        assert seconds == pytest.approx(estimate, rel=0.06)


@pytest.mark.parametrize("name", ["kidney", "sweepers", "hairpins"])
def test_cars_keep_to_their_targets_and_to_the_estimated_lap(name):
    check_drivers(compiled(name))


def test_cars_can_slow_for_a_hairpin_at_the_end_of_a_short_straight():
    check_drivers(compile_for_revs(SHORT_APPROACHES))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1, 41))
def test_cars_keep_to_their_targets_on_generated_circuits(seed):
    check_drivers(compile_for_revs(generate_track(seed)))
