"""How long the editor takes to answer each step of a drag."""

import cmath
import http.client
import json
import statistics
import threading
import time
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from hairpin.editor.edits import split
from hairpin.editor.lap import Lap
from hairpin.editor.server import editor_server
from hairpin.editor.session import Session
from hairpin.files import write_atomically
from hairpin.locations import bundled_tracks
from hairpin.track.file.reader import load_track
from hairpin.track.file.writer import format_track, rounded

SECTIONS = 80
_PULLS = (5, 30, 200)
"""Metres. The last is often more than the neighbours can give, which is the slowest answer."""


@dataclass(frozen=True)
class DragTime:
    """From sending a pointer's place to having the whole map to draw, through the real server."""

    name: str
    steps: int
    refused: int
    median_ms: float
    worst_ms: float
    worst_cpu_ms: float


def measure_drags(folder: Path, stride: int = 1) -> list[DragTime]:
    """Drag every `stride`th section of a hilly circuit of 80."""
    path = folder / "dragged.toml"
    write_atomically(path, _large_circuit().encode())
    sections = range(0, SECTIONS, stride)
    pulls = [
        {"kind": "pull", "section": index, "share": 0.5, "east": by.real, "north": by.imag}
        for index in sections
        for by in (cmath.rect(metres, index + metres) for metres in _PULLS)
    ]
    heights = [{"kind": "height", "section": index, "part": 0, "height": 3} for index in sections]
    session = Session(path)
    for step in (*pulls, *heights):
        step["revision"] = session.now.revision
    with editor_server(session) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            return [
                _timed("Dragging the road", server.address, pulls),
                _timed("Dragging a height", server.address, heights),
            ]
        finally:
            server.shutdown()


def _large_circuit() -> str:
    """The bundled circuit with most sections, with its longest halved and a height on each."""
    track = max(map(load_track, bundled_tracks()), key=lambda track: len(track.sections))
    while len(track.sections) < SECTIONS:
        lap = Lap.read(format_track(track))
        assert lap is not None
        longest = max(track.sections, key=lambda section: section.length)
        start = lap.course.starts[track.sections.index(longest)]
        track = split(lap, start + longest.length / 2).track
    hilly = (
        replace(section, climbs=(), heights=(float(abs(index % 16 - 8)),))
        for index, section in enumerate(track.sections)
    )
    return format_track(rounded(replace(track, sections=tuple(hilly))))


def _timed(name: str, address: str, steps: list[dict[str, object]]) -> DragTime:
    url = urlsplit(address)
    clock, cpu, refused = [], [], 0
    for step in steps:
        began, worked = time.perf_counter(), time.process_time()
        connection = http.client.HTTPConnection(url.netloc)
        connection.request("POST", f"{url.path}api/preview", json.dumps(step).encode())
        refused += "scene" not in json.loads(connection.getresponse().read())
        connection.close()
        clock.append(1000 * (time.perf_counter() - began))
        cpu.append(1000 * (time.process_time() - worked))
    figures = (round(each, 1) for each in (statistics.median(clock), max(clock), max(cpu)))
    return DragTime(name, len(steps), refused, *figures)
