"""Seeded random programs, and beebasm's own suite, put to both assemblers."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from support.beebasm import BEEBASM, assemble, builtin, needs_beebasm, real
from support.programs import ProgramWriter

pytestmark = needs_beebasm
seed_ranges = pytest.mark.parametrize(
    "seeds", [range(80), pytest.param(range(80, 1500), marks=pytest.mark.long)]
)


def agree(folder, source):
    """Check that both accept or both refuse a program; return whether they accept it."""
    ours = assemble(folder, source, "-v", "-dd", "-do", "ours.ssd", "--no-warnings")
    theirs = real(folder, "-i", "a.asm", "-v", "-dd", "-do", "theirs.ssd")
    assert ours.ok == theirs.ok, source
    if theirs.ok:
        assert ours == theirs, source
        assert (folder / "ours.ssd").read_bytes() == (folder / "theirs.ssd").read_bytes(), source
    return theirs.ok


@seed_ranges
def test_random_programs(tmp_path, seeds):
    accepted = sum(agree(tmp_path, ProgramWriter(seed).program()) for seed in seeds)
    assert accepted > 0.9 * len(seeds)


def test_random_programs_with_a_slip(tmp_path):
    writers = [ProgramWriter(seed) for seed in range(120)]
    accepted = sum(agree(tmp_path, writer.damaged(writer.program())) for writer in writers)
    assert 10 < accepted < 110


@seed_ranges
def test_random_basic(tmp_path, seeds):
    for seed in seeds:
        (tmp_path / "p").write_bytes(ProgramWriter(seed).basic().encode())
        assert agree(tmp_path, 'PUTBASIC "p" : PUTTEXT "p", "T", 0')


def test_beebasms_own_suite(tmp_path):
    """The suite is not ours to ship, so it is taken from beside the program."""
    project = Path(os.environ.get("BEEBASM_SOURCE") or Path(BEEBASM).resolve().parent)
    if not (project / "test" / "testrunner.py").is_file():
        pytest.skip("beebasm's test folder is not beside BEEBASM or in BEEBASM_SOURCE")
    shutil.copytree(project / "test", tmp_path / "test")
    shutil.copy(project / "demo.6502", tmp_path)
    cases = [path for path in tmp_path.glob("test/**/*.6502") if ".inc." not in path.name]
    assert len(cases) >= 143
    for case in cases:
        first_line = case.read_text(encoding="latin-1").partition("\n")[0]
        command = re.match(r"\\\s*beebasm\s(.*)", first_line)
        flags = shlex.split(command[1]) if command else []
        image, text = case.with_suffix(".gold.ssd"), case.with_suffix(".gold.txt")
        disc = ["-do", "test.ssd"] if image.exists() else []
        outcome = builtin(case.parent, "-v", *flags, *disc, "-i", case.name)
        assert outcome.ok != case.name.endswith(".fail.6502"), case
        if outcome.ok and disc:
            assert (case.parent / "test.ssd").read_bytes() == image.read_bytes(), case
        if text.exists():
            assert text.read_text(encoding="latin-1") in outcome.output + outcome.messages, case
