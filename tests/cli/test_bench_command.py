"""`hairpin bench` reports every figure. What the figures are is no test's business."""

import json

import pytest

from support.command import hairpin
from support.emulators import need_emulator


def test_routines_are_set_beside_revs(tmp_path):
    report = hairpin(tmp_path, "bench", "routines", "--quick").stdout
    assert all(word in report for word in ("fast", "classic", "Revs (recorded)", "Multiply"))
    assert not list(tmp_path.iterdir())


@pytest.mark.long
def test_a_demo_race_is_timed_by_frame_and_by_phase(tmp_path):
    need_emulator()
    report = hairpin(tmp_path, "bench", "frames", "--quick", REVS_DISC="").stdout
    assert all(word in report for word in ("Silverstone", "Mean fps", "sprites", "all but wait"))


@pytest.mark.long
def test_build_times_come_with_bare_python(tmp_path):
    report = json.loads(hairpin(tmp_path, "bench", "build", "--quick", "--json").stdout)
    names = [time["name"] for time in report["build"]]
    assert names[:4] == ["bare Python", "cold build", "nothing changed", "one track edited"]
    assert names[4:] == ["nothing changed, with Python"]


def test_the_assembler_is_timed_on_the_race_program_or_a_given_source(tmp_path):
    report = json.loads(hairpin(tmp_path, "bench", "assembler", "--quick", "--json").stdout)
    assert report["assembler"][0]["name"] == "hairpin asm"
    (tmp_path / "bad.asm").write_text("JMP nowhere", encoding="ascii")
    failed = hairpin(tmp_path, "bench", "assembler", "--source", "bad.asm", expect=1)
    assert "nowhere is not defined" in failed.stderr


def test_a_part_that_cannot_run_is_an_error_when_asked_for(tmp_path):
    assert "--revs" in hairpin(tmp_path, "bench", "revs", expect=2, REVS_DISC="").stderr
    assert "routines" in hairpin(tmp_path, "bench", "speed", expect=2).stderr
