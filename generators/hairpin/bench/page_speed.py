"""Emulated against real time in the page, as a demo race runs with its sound in Chromium."""

import contextlib
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from hairpin.beeb.emulator.machine import EmulatorMissingError
from hairpin.build.builder import build_project
from hairpin.build.project import Project
from hairpin.errors import HairpinError
from hairpin.game.target import GameTarget
from hairpin.play.player import Pace, Player
from hairpin.play.server import mount
from hairpin.serving import LocalServer

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_RACING_BY = 15
"""Emulated seconds, by which the demo has loaded and the cars have left the grid."""
_PATIENCE = 120


@dataclass(frozen=True)
class PageSpeed:
    name: str
    emulated_seconds: float
    real_seconds: float
    busy_seconds: float
    """The real time that went on emulating and painting."""


def measure_page(folder: Path, seconds: float) -> list[PageSpeed]:
    """Time `seconds` of the race, with the debugger closed and with it open."""
    browser = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if browser is None:
        raise EmulatorMissingError("timing the page needs Chromium or Chrome on the PATH")
    project = Project(
        target=GameTarget(demo=True),
        title=GameTarget.default_title,
        output=folder / "demo.ssd",
        build_folder=folder / "build",
    )
    disc = build_project(project).path
    speeds = []
    for name, debug in (("Playing", False), ("With the debugger open", True)):
        player = Player()
        player.insert(disc, debug=debug)
        with _showing(player, browser, folder / name):
            start = _pace_when(player, lambda pace: pace.emulated, _RACING_BY)
            end = _pace_when(player, lambda pace: pace.real, start.real + seconds)
        speeds.append(PageSpeed(name, *(b - a for a, b in zip(start, end, strict=True))))
    return speeds


@contextlib.contextmanager
def _showing(player: Player, browser: str, profile: Path) -> Iterator[None]:
    flags = ["--headless", "--window-size=1600,900", f"--user-data-dir={profile}", "--mute-audio"]
    flags += ["--autoplay-policy=no-user-gesture-required", "--disable-background-networking"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    if os.name == "posix" and os.geteuid() == 0:
        flags.append("--no-sandbox")  # It will not start as root without this
    with LocalServer("hairpin bench") as server:
        mount(server, player)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        quiet = subprocess.DEVNULL
        process = subprocess.Popen([browser, *flags, server.address], stdout=quiet, stderr=quiet)
        try:
            yield
        finally:
            process.terminate()
            process.wait()
            server.shutdown()


def _pace_when(player: Player, clock: Callable[[Pace], float], seconds: float) -> Pace:
    deadline = time.monotonic() + _PATIENCE
    while clock(pace := player.pace) < seconds:
        if time.monotonic() > deadline:
            raise HairpinError(f"the page ran only {pace.emulated:.0f} emulated seconds")
        time.sleep(0.1)
    return pace
