"""Running the `hairpin` command as a user does, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
HAIRPIN = (sys.executable, "-m", "hairpin")


def run(command, folder, *, expect=0, **environment):
    """Run a command, and check its exit code and that it did not crash."""
    done = subprocess.run(
        [str(word) for word in command],
        cwd=folder,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    story = f"{command}\n{done.stdout}{done.stderr}"
    assert done.returncode == expect, story
    assert "Traceback" not in done.stderr, story
    return done


def hairpin(folder, *words, expect=0, **environment):
    return run([*HAIRPIN, *words], folder, expect=expect, **environment)
