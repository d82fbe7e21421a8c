"""Our tracks in the real game. All of these need REVS_DISC and an emulator.

`pytest -m long tests/revs/test_in_the_game.py` is the whole campaign. It takes turns with each
release whose disc image is in the same folder as REVS_DISC.
"""

import json
from dataclasses import replace

import numpy as np
import pytest

from hairpin.beeb.emulator.machine import SECOND
from hairpin.build.settings import BuildSettings
from hairpin.cli.main import main
from hairpin.locations import bundled_tracks
from hairpin.revs.disc import revs_disc_image
from hairpin.revs.layouts import track_file
from hairpin.revs.play import session
from hairpin.revs.play.proving import prove
from hairpin.revs.release import find_game
from hairpin.revs.road import wrapped
from hairpin.track.file.writer import save_track
from hairpin.track.generator.circuit import HILL_SHARE, generate_track
from support.compiling import compile_for_revs
from support.emulators import booted, need_emulator
from support.revs import (
    TRACKS,
    all_game_discs,
    circuit_csv,
    compiled,
    downhill_hairpins,
    game_disc,
    track_file_of,
)

SURVEYS = ("BrandsHatch", "Zandvoort", "Spielberg", "Monza")
OWN = TRACKS | {"downhill": downhill_hairpins()}
RUNS = [
    *(("bundled", path.stem, False) for path in bundled_tracks()),
    *(("csv", name, False) for name in SURVEYS),
    *(("seed", seed, False) for seed in range(1, 11)),
    *(("hilly", seed, False) for seed in range(1, 21)),
    *(("own", name, False) for name in OWN),
    ("own", "downhill", True),
    ("own", "kidney", True),
    ("own", "hairpins", True),
    ("csv", "Spielberg", True),
    ("bundled", "laguna-seca", True),
]


def hilliest(seed):
    length = 2000 + 100 * seed
    return generate_track(seed, length=length, hills=int(length * HILL_SHARE))


@pytest.fixture
def settings(tmp_path):
    return BuildSettings(build_folder=tmp_path)


def test_the_menu_shows_real_names_and_loads_the_chosen_track(settings):
    tracks = [compiled("sweepers"), compile_for_revs(replace(TRACKS["kidney"], name='Né "2"'))]
    with booted(revs_disc_image(tracks, find_game(game_disc()), settings)) as machine:
        machine.run_to_text("Press a track's key")
        lines = [" ".join(line.split()) for line in machine.screen_text().splitlines()]
        assert {"1 Sweepers", "2 Ne '2'"} <= set(lines)
        machine.press("ESCAPE")
        machine.type("32")
        machine.run_to_text(session.FIRST_MENU)
        loaded = machine.peek(track_file.RUN_ADDRESS, track_file.COUNTS)
    assert loaded == track_file_of("kidney")[: track_file.COUNTS]


@pytest.mark.long
@pytest.mark.parametrize("model", ["b", "b-dfs090", "b-1770", "b-tube"])
def test_one_track_boots_to_the_games_first_menu_with_no_key(settings, model):
    image = revs_disc_image([compiled("sweepers")], find_game(game_disc()), settings)
    with booted(image, model) as machine:
        machine.run_to_text(session.FIRST_MENU)
        assert "PRACTICE" in machine.screen_text()


@pytest.mark.long
def test_the_proving_run_fails_when_the_game_builds_another_road(settings):
    track = compiled("kidney")
    with booted(revs_disc_image([track], find_game(game_disc()), settings)) as machine:
        machine.run_to_text(session.FIRST_MENU)
        first_across = track_file.RUN_ADDRESS + track_file.VECTOR_PAGES[3]
        machine.poke(first_across + 5, bytes([machine.byte(first_across + 5) ^ 1]))
        proof = prove(machine, track, backwards=True)
    assert not proof.passed
    assert proof.segments_wrong == 1
    assert [(t.section, t.what) for t in proof.trouble] == [
        ("section 2", "the game's road differs from our model")
    ]


@pytest.mark.long
def test_the_proving_run_finds_grass_under_the_car_when_the_hook_is_undone(settings):
    track = compile_for_revs(OWN["downhill"])
    with booted(revs_disc_image([track], find_game(game_disc()), settings)) as machine:
        machine.run_to_text(session.FIRST_MENU)
        far_line = 0x13E1
        assert machine.byte(far_line) == 0x20
        machine.poke(far_line, bytes([track_file.JMP]))  # Far points are no longer held
        proof = prove(machine, track, backwards=True)
    assert any("drew grass" in trouble.what for trouble in proof.trouble)


@pytest.mark.long
def test_the_hooks_road_holds_while_the_car_reverses(settings):
    road = compiled("sweepers").road
    with booted(
        revs_disc_image([compiled("sweepers")], find_game(game_disc()), settings)
    ) as machine:
        session.start_practice(machine)
        start = frame = session.next_frame(machine)
        machine.key_down(session.STARTER)
        while not frame.engine_on:
            frame = session.next_frame(machine)
        machine.key_up(session.STARTER)
        machine.key_down(session.THROTTLE)
        machine.run(SECOND // 2)
        machine.press(session.GEAR_DOWN, hold=SECOND // 4)
        fronts = set()
        for _ in range(60):
            frame = session.next_frame(machine)
            front = road.firsts[frame.front[0]] + frame.front[1]
            found = session.segment_buffer(machine, frame)[:38]
            assert not wrapped(found - road.edges[front - np.arange(38)]).any()
            fronts.add(front)
    assert frame.segments(road)[0] < start.segments(road)[0]
    assert len(fronts) > 5


@pytest.mark.long
@pytest.mark.parametrize(("kind", "name", "backwards"), RUNS)
def test_proving_run(kind, name, backwards, tmp_path, monkeypatch, capsys):
    need_emulator()
    discs = list(all_game_discs().values())
    disc = discs[RUNS.index((kind, name, backwards)) % len(discs)]
    monkeypatch.chdir(tmp_path)
    if make := {"seed": generate_track, "hilly": hilliest, "own": OWN.get}.get(kind):
        track = tmp_path / "track.toml"
        save_track(make(name), track)
    else:
        track = circuit_csv(name) if kind == "csv" else name
    words = ["revs", "test", str(track), "--game", str(disc), "-o", "sheet.png", "--json"]
    status = main(words + ["--backwards"] * backwards)
    report = json.loads(capsys.readouterr().out)
    (tmp_path / "report.json").write_text(json.dumps(report), "utf-8")
    assert (report["trouble"], report["frames_on_grass"]) == ([], 0)
    assert (status, report["passed"]) == (0, True)
    assert report["segments_compared"] == report["track"]["segments"]
    assert (tmp_path / "sheet.png").stat().st_size > 10_000
    if not backwards:
        laps = report["computer_laps"]
        assert len(laps) == 19
        assert 0.9 < laps[0] / report["track"]["lap_times_s"][0] < 1.2
