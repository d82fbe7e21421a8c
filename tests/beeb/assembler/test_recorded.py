"""The built-in assembler against recordings of a real beebasm, for the seeded programs."""

from functools import partial

from support.beebasm import builtin, real
from support.programs import ProgramWriter
from support.recordings import digest, recorded


def outcome(assembler, folder, files):
    """A digest of the listing, the labels and the image; or that the program was refused."""
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    result = assembler(folder, "-i", "a.asm", "-v", "-dd", "-do", "a.ssd")
    return digest(*result, (folder / "a.ssd").read_bytes()) if result.ok else "refused"


def quiet_builtin(folder, *words):
    return builtin(folder, *words, "--no-warnings")


def refusals(name, folder, cases):
    """Check every case against its recording, and count those that both refuse."""
    theirs = recorded(name, cases, lambda: list(map(partial(outcome, real, folder), cases)))
    for files, expected in zip(cases, theirs, strict=True):
        assert outcome(quiet_builtin, folder, files) == expected, files
    return theirs.count("refused")


def test_random_programs(tmp_path):
    cases = [{"a.asm": ProgramWriter(seed).program()} for seed in range(200)]
    assert refusals("programs", tmp_path, cases) < 20


def test_random_programs_with_a_slip(tmp_path):
    cases = [{"a.asm": (w := ProgramWriter(seed)).damaged(w.program())} for seed in range(120)]
    assert 10 < refusals("slips", tmp_path, cases) < 110


def test_random_basic(tmp_path):
    source = 'PUTBASIC "p" : PUTTEXT "p", "T", 0'
    cases = [{"a.asm": source, "p": ProgramWriter(seed).basic()} for seed in range(80)]
    assert refusals("basic", tmp_path, cases) == 0
