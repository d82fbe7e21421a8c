"""Run with `pytest`."""

import math
from pathlib import Path

import hairpin

PROJECT = Path(__file__).parent.parent


def test_the_beam_always_ends_just_short_of_the_target():
    cpu = hairpin.load_cpu(hairpin.build_disc(folder=PROJECT))
    for clock in range(256):
        cpu["clock"] = clock
        cpu.call("MoveTarget")
        cpu.call("Aim")
        target, beam = (
            complex(cpu.peek(f"{name}X", signed=True), cpu.peek(f"{name}Y", signed=True))
            for name in ("target", "beam")
        )
        assert math.isclose(abs(target - beam), 10, abs_tol=3)
        assert abs(beam) < abs(target)


def test_the_picture_moves():
    with hairpin.boot(hairpin.build_disc(folder=PROJECT)) as bbc:
        bbc.run_to("Drawn")
        bbc.run(hairpin.SECOND // 5)
        first = bbc.screenshot(raw=True)
        bbc.run(hairpin.SECOND)
        assert len(first.getcolors()) == 2
        assert bbc.screenshot(raw=True) != first
