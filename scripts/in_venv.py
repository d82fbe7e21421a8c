"""Run Python in the checkout's virtual environment, setting that up first if need be.

    in_venv.py base ARGUMENT...     with Hairpin alone
    in_venv.py test ARGUMENT...     with the test tools too

The Makefile calls this, so it uses the standard library only.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: "str | Path") -> bool:
    return subprocess.run(command, check=False).returncode == 0


def install(extra: str) -> None:
    """Install Hairpin with an extra, unless that was done since pyproject.toml last changed."""
    stamp = VENV / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).digest()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        say(f"Creating {VENV.name}")
        if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
            sys.exit("error: cannot create it. On Debian or Ubuntu, install python3-venv.")
    requirement = f".[{extra}]" if extra else "."
    say(f"Installing {requirement if extra else 'Hairpin'} into {VENV.name}")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "-e", requirement):
        sys.exit("error: pip could not install Hairpin; its message is above.")
    stamp.write_bytes(wanted)


def main(purpose: str, *arguments: str) -> int:
    if sys.version_info < OLDEST:
        sys.exit("error: Hairpin needs Python 3.11 or later. Try: make PYTHON=python3.11")
    os.chdir(ROOT)
    install("dev" if purpose == "test" else "")
    return subprocess.run([PYTHON, *arguments], check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
