"""The track file, read back through the names that the 6502 uses for it."""

import math
from itertools import pairwise

import pytest

from hairpin.beeb.emulator.cpu import Cpu
from hairpin.game.models.fixed_point import signed_word
from hairpin.track.units import UNITS_PER_METRE
from support.compiling import track_bytes
from support.race import EXTREME_CIRCUITS, circuit, race_program

each_circuit = pytest.mark.parametrize("name", [*EXTREME_CIRCUITS, "silverstone"])


def loaded(name):
    cpu = Cpu(race_program().symbols)
    data = track_bytes(circuit(name))
    knots = math.ceil(circuit(name).length / 4)
    assert len(data) == cpu.symbols["knotSpeed"] + knots - cpu.symbols["TRACK_ADDRESS"]
    cpu.load("TRACK_ADDRESS", data)
    return cpu, circuit(name)


@each_circuit
def test_every_section_is_where_the_program_looks_for_it(name):
    cpu, track = loaded(name)
    assert (cpu.peek("trackSections"), cpu.peek("trackLength", size=2)) == (
        len(track.sections),
        track.length,
    )
    for index, section in enumerate(track.sections):
        words = [
            signed_word(
                cpu.peek(f"section{field}Lo", index) | cpu.peek(f"section{field}Hi", index) << 8
            )
            for field in ("Kink", "Turn", "BiasX", "BiasZ")
        ]
        assert cpu.peek("sectionSize", index) == section.size
        assert words == [section.kink, section.turn, section.bias_x, section.bias_z]


@each_circuit
def test_each_knot_has_the_line_at_its_end_its_slowest_speed_and_its_kerbs(name):
    cpu, track = loaded(name)
    for knot, first in enumerate(range(0, track.length, 4)):
        span = slice(first, min(first + 4, track.length))
        line, speed = cpu.peek("knotLine", knot), cpu.peek("knotSpeed", knot)
        assert 0 <= 2 * (speed & 127) - min(track.speeds[span]) <= 1
        assert bool(line & cpu.symbols["KERB_LEFT"]) == any(track.left_kerbs[span])
        assert bool(line & cpu.symbols["KERB_RIGHT"]) == any(track.right_kerbs[span])
        if speed & 128:
            assert (line >= 128) == (sum(track.boards[span]) > 0)
        else:
            assert abs((line & ~3) - track.racing_line[span.stop % track.length]) <= 2
            assert not any(track.boards[span]) or span.stop == track.length


@each_circuit
def test_two_cars_can_pass_on_any_width_of_road(name):
    cpu, track = loaded(name)
    car, passing, margin = map(cpu.peek, ("trackCarWidth", "trackPassWidth", "trackMargin"))
    assert 1.5 < car / 128 * track.half_width / UNITS_PER_METRE < 2
    assert car < passing <= 255 - 2 * margin
    assert margin >= car / 2


@pytest.mark.parametrize("name", ["widest", "steepest", "silverstone", "monza"])
def test_the_map_is_the_circuits_shape_and_fills_its_box_one_way(name):
    cpu, track = loaded(name)
    places = list(track.walk())[::2]
    west, north, scale = map(cpu.peek, ("trackMapWest", "trackMapNorth", "trackMapScale"))
    across = [((at.x >> 16) - west) % 256 * scale / 256 for at in places]
    down = [(north - (at.z >> 16)) % 256 * scale / 256 for at in places]
    assert max(across) < 40 and max(down) < 32
    assert scale == 255 or max(across) - min(across) > 34 or max(down) - min(down) > 27
    assert all(math.dist(*pair) < 3 for pair in pairwise(zip(across, down, strict=True)))
