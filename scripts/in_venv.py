"""Run Python in the checkout's virtual environment, setting that up first if need be.

    in_venv.py base ARGUMENT...     with Hairpin alone
    in_venv.py test ARGUMENT...     with the test tools too, and the emulators if they can be had

The Makefile calls this, so it uses the standard library only.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
NEWER_VENV = ROOT / ".venv-emulator"  # For the tests, when .venv has too old a Python
FETCHED_PYTHON = ROOT / ".venv-python"

OLDEST = (3, 11)
OLDEST_FOR_EMULATOR = (3, 12)
NEWER_VERSIONS = ("3.12", "3.13", "3.14")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def output_of(*command: "str | Path") -> "str | None":
    """What a command prints, or None if it is missing or fails."""
    try:
        done = subprocess.run(command, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout).strip()


def succeeds(*command: "str | Path") -> bool:
    return subprocess.run(command, check=False).returncode == 0


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def suits_emulator(python: "str | Path") -> bool:
    check = f"import ensurepip, sys; sys.exit(sys.version_info < {OLDEST_FOR_EMULATOR})"
    return output_of(python, "-c", check) is not None


def installed_pythons() -> Iterator[str]:
    """Interpreters on this machine that may be new enough for the emulator."""
    yield sys.executable
    pyenv = output_of("pyenv", "root")
    for version in NEWER_VERSIONS:
        yield f"python{version}"
        if found := output_of("py", f"-{version}", "-c", "import sys; print(sys.executable)"):
            yield found
        if pyenv:
            yield from map(str, sorted(Path(pyenv).glob(f"versions/{version}.*/bin/python")))


def fetched_pythons() -> Iterator[str]:
    """Interpreters from whichever package manager is at hand and works."""
    version = NEWER_VERSIONS[0]
    fetched = str(FETCHED_PYTHON / ("python.exe" if os.name == "nt" else "bin/python"))
    yield fetched
    for name in ("uv", "micromamba", "conda"):
        if (tool := shutil.which(name)) is None:
            continue
        say(f"Getting Python {version} through {name}, for the emulator")
        if name == "uv":
            output_of(tool, "python", "install", version)
            yield output_of(tool, "python", "find", version) or fetched
        else:
            output_of(
                tool, "create", "-y", "-p", FETCHED_PYTHON, "-c", "conda-forge", f"python={version}"
            )
            yield fetched


def ensure_venv(venv: Path, python: str) -> None:
    if output_of(python_in(venv), "-c", "import pip") is None:
        say(f"Creating {venv.name}")
        if not succeeds(python, "-m", "venv", "--clear", venv):
            sys.exit("error: cannot create it. On Debian or Ubuntu, install python3-venv.")


def choose_venv(for_tests: bool) -> Path:
    """Make `.venv`, with a Python that suits the emulator if there is one."""
    if python_in(VENV).exists() and (not for_tests or suits_emulator(python_in(VENV))):
        return VENV
    newer = next(filter(suits_emulator, installed_pythons()), None)
    if newer is None and for_tests:
        newer = next(filter(suits_emulator, fetched_pythons()), None)
    venv = NEWER_VENV if newer and python_in(VENV).exists() else VENV
    ensure_venv(venv, newer or sys.executable)
    return venv


def install(venv: Path, extra: str) -> bool:
    """Install Hairpin with an extra, unless that was done since pyproject.toml last changed."""
    stamp = venv / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).digest()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return True
    requirement = f".[{extra}]" if extra else "."
    say(f"Installing {requirement if extra else 'Hairpin'} into {venv.name}")
    ensure_venv(venv, sys.executable)
    if not succeeds(python_in(venv), "-m", "pip", "install", "--quiet", "-e", requirement):
        return False
    stamp.write_bytes(wanted)
    return True


def install_emulators(venv: Path) -> list[str]:
    """Install what can be installed, and say why the rest cannot."""
    absent = []
    if not suits_emulator(python_in(venv)):
        absent.append("beebium needs Python 3.12, which was not found and could not be fetched")
    elif not install(venv, "emulator"):
        absent.append("beebium did not install on this platform")
    if output_of(python_in(venv), "-m", "hairpin", "run", "--install-jsbeeb") is None:
        absent.append("jsbeeb did not install (`hairpin run --install-jsbeeb` says why)")
    return absent


def main(purpose: str, *arguments: str) -> int:
    if sys.version_info < OLDEST:
        sys.exit("error: Hairpin needs Python 3.11 or later. Try: make PYTHON=python3.12")
    os.chdir(ROOT)
    for_tests = purpose == "test"
    venv = choose_venv(for_tests)
    if not install(venv, "dev" if for_tests else ""):
        sys.exit("error: pip could not install Hairpin; its message is above.")
    absent = install_emulators(venv) if for_tests else []
    if absent and os.environ.get("HAIRPIN_REQUIRE_EMULATORS"):
        sys.exit(f"error: {'; '.join(absent)}.")
    code = subprocess.run([python_in(venv), *arguments], check=False).returncode
    for reason in absent:
        say(f"note: {reason}, so whatever needs it was skipped.")
    return code


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
