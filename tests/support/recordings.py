"""Digests of what a real beebasm made, so that tests can compare with it where it is absent.

`make record BEEBASM=PATH` writes them afresh.
"""

import hashlib
import json
import os
import re

import pytest

from support.beebasm import BEEBASM
from support.command import CHECKOUT

FOLDER = CHECKOUT / "tests/beeb/assembler/recorded"


def digest(*things):
    return hashlib.sha256(repr(things).encode()).hexdigest()[:16]


def without_comments(source):
    """A source file's lines of code, so that rewording a comment needs no new recording."""
    code = re.sub(rb"""("[^"\n]*"|'.')|[\\;].*""", lambda found: found[1] or b"", source)
    return [line.strip() for line in code.splitlines() if line.strip()]


def recorded(name, sources, run_beebasm):
    """What `run_beebasm()` gave when it was recorded, which must have been for these sources."""
    path = FOLDER / f"{name}.json"
    if os.environ.get("HAIRPIN_RECORD"):
        assert BEEBASM, "recording needs BEEBASM to name a real beebasm 1.11"
        recording = {"sources": digest(sources), "beebasm": run_beebasm()}
        path.write_text(json.dumps(recording, indent=0) + "\n", encoding="ascii")
    recording = json.loads(path.read_text(encoding="ascii"))
    if recording["sources"] != digest(sources):
        stale = pytest.fail if os.environ.get("HAIRPIN_REQUIRE_RECORDINGS") else pytest.skip
        stale(f"the source has changed since {path.name} was made: run `make record BEEBASM=PATH`")
    return recording["beebasm"]
