"""How long builds of the bundled disc take, each as a whole process."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hairpin.build.project import HAIRPIN, PROJECT_FILE
from hairpin.errors import HairpinError
from hairpin.locations import bundled_tracks
from hairpin.scaffold import create_project
from hairpin.track.file.reader import load_track
from hairpin.track.file.writer import format_track

_NARROWING = 0.1
"""Metres off a track's width at each edit."""


@dataclass(frozen=True)
class BuildTime:
    """The median seconds for one kind of run."""

    name: str
    seconds: float
    cpu_seconds: float
    """Zero on Windows, which does not report it."""


def measure_build_times(
    assembler: str = "auto",
    rounds: int = 5,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[BuildTime]:
    """Time a cold build, a track edit, and unchanged builds with and without Python."""
    samples: dict[str, list[tuple[float, float]]] = {}
    for done in range(rounds):
        progress(done, rounds)
        with tempfile.TemporaryDirectory(prefix="hairpin-") as folder:
            for name, sample in _one_round(Path(folder), assembler).items():
                samples.setdefault(name, []).append(sample)
    return [median_time(name, runs) for name, runs in samples.items()]


def median_time(name: str, runs: Sequence[tuple[float, float]]) -> BuildTime:
    """Sum up several results of `timed`."""
    return BuildTime(name, *map(statistics.median, zip(*runs, strict=True)))


def _one_round(folder: Path, assembler: str) -> dict[str, tuple[float, float]]:
    tracks = [Path(shutil.copy(track, folder)) for track in bundled_tracks()]
    build = [*HAIRPIN, "build", "--assembler", assembler, *map(str, tracks)]
    times = {
        "bare Python": timed([sys.executable, "-c", ""], folder),
        "cold build": timed(build, folder),
        "nothing changed": timed(build, folder),
    }
    track = load_track(tracks[0])
    tracks[0].write_bytes(format_track(replace(track, width=track.width - _NARROWING)).encode())
    times["one track edited"] = timed(build, folder)
    # The starter project is the game, a table and a program. That is made to call a function too.
    create_project(project := folder / "project")
    settings = project / PROJECT_FILE
    settings.write_bytes(b'python = ["names.py"]\n' + settings.read_bytes())
    (project / "names.py").write_bytes(b"def double(number): return 2 * number\n")
    with (project / "asm/brakes.asm.j2").open("ab") as source:
        source.write(b"DOUBLED = {{ double(21) }}\n")
    build = [*HAIRPIN, "build", "--assembler", assembler]
    timed(build, project)
    return times | {"nothing changed, with Python": timed(build, project)}


def timed(command: Sequence[str], folder: Path) -> tuple[float, float]:
    """The seconds and the CPU seconds that a command takes."""

    def cpu() -> float:
        times = os.times()
        return times.children_user + times.children_system

    start, cpu_start = time.perf_counter(), cpu()
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if done.returncode:
        raise HairpinError(f"a build failed:\n{done.stderr.decode(errors='replace').strip()}")
    return time.perf_counter() - start, cpu() - cpu_start
