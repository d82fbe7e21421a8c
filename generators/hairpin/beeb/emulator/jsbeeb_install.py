"""Finding and installing jsbeeb, which is an npm package."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from hairpin.beeb.emulator.machine import EmulatorError, EmulatorMissingError

VERSION = "1.13.1"
SETTING = "HAIRPIN_JSBEEB"
_INSTALL = "hairpin run --install-jsbeeb"


def folder() -> Path:
    """Return the folder whose `node_modules` holds jsbeeb, or will."""
    if setting := os.environ.get(SETTING):
        return Path(setting).expanduser().absolute()
    if sys.platform == "win32":
        cache = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    elif sys.platform == "darwin":
        cache = Path.home() / "Library" / "Caches"
    else:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "hairpin" / f"jsbeeb-{VERSION}"


def node_program(name: str) -> str:
    """Return the path of `node` or `npm`."""
    program = shutil.which(name)
    if program is None:
        raise EmulatorMissingError(
            f"jsbeeb needs Node.js, and `{name}` is not on the PATH",
            remedy=f"Install Node.js 20 or later from https://nodejs.org, then run: {_INSTALL}",
        )
    return program


def package() -> Path:
    """Return the installed jsbeeb package."""
    root = folder() / "node_modules" / "jsbeeb"
    try:
        found = json.loads((root / "package.json").read_bytes())["version"]
    except (OSError, ValueError, KeyError):
        found = None
    if found != VERSION:
        raise EmulatorMissingError(
            f"jsbeeb {VERSION} is not installed in {folder()}", remedy=f"Run: {_INSTALL}"
        )
    return root


def install() -> Path:
    """Install the pinned jsbeeb with npm, unless it is there already, and return the package."""
    try:
        return package()
    except EmulatorMissingError:
        npm = node_program("npm")
    # The optional dependencies are a desktop application, and nothing we use needs building.
    options = ["--omit=optional", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    try:
        folder().mkdir(parents=True, exist_ok=True)
        result = subprocess.run(
            [npm, "install", "--prefix", ".", "--save-exact", *options, f"jsbeeb@{VERSION}"],
            cwd=folder(),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise EmulatorError(
            f"cannot install jsbeeb there: {error.strerror}",
            file=folder(),
            remedy=f"Set {SETTING} to a folder that you can write to.",
        ) from error
    if result.returncode:
        raise EmulatorError(f"npm could not install jsbeeb:\n{result.stderr.strip()}")
    return package()
