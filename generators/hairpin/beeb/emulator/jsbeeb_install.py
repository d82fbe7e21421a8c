"""Finding jsbeeb, which is an npm package, and installing it on first use."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from hairpin.beeb.emulator.machine import EmulatorMissingError

VERSION = "1.13.1"
SETTING = "HAIRPIN_JSBEEB"


def folder() -> Path:
    """Return the folder whose `node_modules` holds jsbeeb, or will."""
    if setting := os.environ.get(SETTING):
        return Path(setting).expanduser().absolute()
    cache = platformdirs.user_cache_path("hairpin", appauthor=False, opinion=False)
    return cache / f"jsbeeb-{VERSION}"


def node_program(name: str) -> str:
    """Return the path of `node` or `npm`."""
    program = shutil.which(name)
    if program is None:
        raise EmulatorMissingError(
            f"the emulator, jsbeeb, needs Node.js, and `{name}` is not on the PATH",
            remedy="Install Node.js 20 or later, with npm, from https://nodejs.org.",
        )
    return program


def package() -> Path:
    """Return the pinned jsbeeb's folder. If need be, install it with npm first, and say so."""
    root = folder() / "node_modules" / "jsbeeb"
    if not is_installed():
        from filelock import FileLock

        npm = node_program("npm")
        try:
            folder().mkdir(parents=True, exist_ok=True)
            with FileLock(folder() / "installing.lock"):  # Tests start many machines at once
                if not is_installed():
                    _install(npm)
        except OSError as error:
            raise EmulatorMissingError(
                f"cannot install jsbeeb there: {error.strerror}",
                file=folder(),
                remedy=f"Set {SETTING} to a folder that you can write to.",
            ) from error
    return root


def is_installed() -> bool:
    """npm writes this list of what it has unpacked last, so half an install does not count."""
    modules = folder() / "node_modules"
    try:
        listed = json.loads((modules / ".package-lock.json").read_bytes())["packages"]
        return listed["node_modules/jsbeeb"]["version"] == VERSION and (modules / "jsbeeb").is_dir()
    except (OSError, ValueError, KeyError):
        return False


def _install(npm: str) -> None:
    print(f"Installing jsbeeb {VERSION} through npm, into {folder()}", file=sys.stderr, flush=True)
    # The optional dependencies are a desktop application, and nothing we use needs building.
    options = ["--omit=optional", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    result = subprocess.run(
        [npm, "install", "--prefix", ".", "--save-exact", *options, f"jsbeeb@{VERSION}"],
        cwd=folder(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        raise EmulatorMissingError(
            f"npm could not install jsbeeb:\n{result.stderr.strip()}",
            remedy="Try again when npm can reach its registry. It is needed only once.",
        )
