"""Tracks on the real disc: they can be lapped, and in the time that was estimated."""

import json

import pytest

from hairpin.beeb.emulator.machine import SECOND
from hairpin.game.drivers import RacingClass
from hairpin.locations import TRACKS_FOLDER
from hairpin.track.file.reader import load_track
from hairpin.track.file.writer import save_track
from hairpin.track.generator.circuit import generate_track
from support.command import hairpin
from support.emulators import booted, need_emulator
from support.laps import compiled

PLAYER, FASTEST_RIVAL = 0, 1
RTS = b"\x60"


def crossings(bbc, lap_counts, seconds):
    """When the fastest rival started each lap, running until its third."""
    times = [bbc.cycles / SECOND]
    while bbc.byte(lap_counts + FASTEST_RIVAL) < 3:
        assert bbc.cycles / SECOND < times[0] + seconds, "the rival never finished"
        lap = bbc.byte(lap_counts + FASTEST_RIVAL)
        bbc.run(SECOND // 10)
        if bbc.byte(lap_counts + FASTEST_RIVAL) != lap:
            times.append(bbc.cycles / SECOND)
    return times[1:]


@pytest.mark.long
@pytest.mark.parametrize("source", [1, 2, 3, "lantern-quay", "laguna-seca", "silverstone"])
def test_a_flying_lap_takes_the_estimated_time(source, tmp_path):
    """Numbers are seeds for the generator."""
    need_emulator()
    is_seed = isinstance(source, int)
    track = generate_track(source) if is_seed else load_track(TRACKS_FOLDER / f"{source}.toml")
    estimate = compiled(track).lap_time
    save_track(track, tmp_path / "track.toml")
    hairpin(tmp_path, "build", "track.toml", "--demo", "-o", "demo.ssd")
    symbols = json.loads((tmp_path / "build" / "symbols.json").read_text(encoding="utf-8"))

    with booted(tmp_path / "demo.ssd") as bbc:
        bbc.run_to(symbols["DriveRivals"], limit=60 * SECOND)
        bbc.poke(symbols["sessionPace"], bytes(RacingClass("Ideal", 255).paces))
        bbc.poke(symbols["Falter"], RTS)  # No mistakes, and no breakdown.
        *_, start, end = crossings(bbc, symbols["carLap"], 2.5 * estimate + 20)
        autopilot_lap = bbc.byte(symbols["carLap"] + PLAYER)
    print(f"\n{track.name}: estimated {estimate:.1f} s, driven {end - start:.1f} s")
    assert end - start == pytest.approx(estimate, rel=0.05)
    assert autopilot_lap >= 2
