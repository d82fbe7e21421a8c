"""Running the built-in assembler, and a real beebasm to compare it with."""

import os
import subprocess
from typing import NamedTuple

import pytest

from hairpin.beeb.assembler.builtin.flags import FlagError, parse_flags
from hairpin.beeb.assembler.builtin.job import run_job
from hairpin.beeb.disc import read_disc

BEEBASM = os.environ.get("BEEBASM")
needs_beebasm = pytest.mark.skipif(not BEEBASM, reason="BEEBASM does not name a real beebasm 1.11")


class Outcome(NamedTuple):
    ok: bool
    output: str
    messages: str


def builtin(folder, *words):
    """Do what `hairpin asm` does in a folder, without starting a process."""
    try:
        flags = parse_flags(words)
    except FlagError as error:
        return Outcome(False, "", f"{error}\n")
    if flags is None:
        return Outcome(True, "", "")
    ok, report = run_job(flags, folder)
    streams = ("".join(text for to, text in report if to == error) for error in (False, True))
    return Outcome(ok, *streams)


def real(folder, *words):
    done = subprocess.run([BEEBASM, *words], cwd=folder, capture_output=True, timeout=60)
    output, messages = (
        stream.replace(os.linesep.encode(), b"\n") for stream in (done.stdout, done.stderr)
    )
    return Outcome(done.returncode == 0, output.decode("latin-1"), messages.decode("latin-1"))


def assemble(folder, source, *words):
    """Assemble some text as a.asm."""
    (folder / "a.asm").write_bytes(source.encode() if isinstance(source, str) else source)
    return builtin(folder, "-i", "a.asm", *words)


def code(folder, source, *words):
    """Return in hex what some statements assemble to at &2000."""
    outcome = assemble(folder, f'ORG &2000\n{source}\nSAVE "X", &2000, P%', "-do", "x.ssd", *words)
    assert outcome.ok, outcome.messages
    return read_disc(folder / "x.ssd").file("X").data.hex(" ").upper()
