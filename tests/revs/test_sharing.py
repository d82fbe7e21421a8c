"""A disc of tracks only, and the swap to the player's own game."""

import json
import random
from dataclasses import replace
from itertools import accumulate

import pytest

from hairpin.beeb.disc import Disc, DiscFile, disc_image, read_disc
from hairpin.beeb.emulator.machine import SECOND
from hairpin.build.settings import BuildSettings
from hairpin.cli.main import main
from hairpin.revs import release
from hairpin.revs.disc import lay_out_disc, revs_disc_image
from hairpin.revs.layouts import track_file
from hairpin.revs.play import session
from hairpin.revs.play.proving import expected_edges
from hairpin.revs.release import find_game
from hairpin.revs.road import wrapped
from hairpin.track.file.writer import save_track
from support.compiling import compile_for_revs
from support.emulators import booted
from support.revs import TRACKS, all_game_discs, compiled, game_disc, track_file_of

STAND_IN = random.Random(1).randbytes(release.GAME_BYTES)
PROMPT = "Insert your Revs disc"


def sums(program):
    running = list(accumulate(program))
    return running[-1] % 0x10000, sum(running) % 0x10000


def game_image(program):
    return disc_image(Disc((DiscFile("Revs2", program, 0x1200, 0x1200),)))


def shared(folder, *names):
    return revs_disc_image([compiled(name) for name in names], None, BuildSettings(folder))


def swap(machine, image):
    machine.run(3 * SECOND)  # As long as a person takes, so the drive stops
    machine.insert_disc(image)
    machine.type(" ")


def test_it_needs_no_game_and_drops_the_game_from_a_disc_that_it_replaces(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    save_track(TRACKS["kidney"], tmp_path / "kidney.toml")
    game = release.Game("Acornsoft", STAND_IN)
    image = revs_disc_image([compiled("kidney")], game, BuildSettings(tmp_path / "old"))
    (tmp_path / "out.ssd").write_bytes(image)
    words = ["revs", "build", "kidney.toml", "--tracks-only", "-o", "out.ssd", "--json"]
    assert main([*words, "--force"]) == 0  # No build is on record as having made it
    assert json.loads(capsys.readouterr().out)["release"] is None
    names = {file.name for file in read_disc(tmp_path / "out.ssd").files}
    assert names == {"!BOOT", "MENU", "KIDNEY"}
    assert STAND_IN[5000:5016] not in (tmp_path / "out.ssd").read_bytes()


def test_the_menu_cuts_long_names_between_words_and_keeps_them_apart(tmp_path):
    venue = "Autodromo Internazionale Enzo e Dino Ferrari"
    tracks = [
        compile_for_revs(replace(TRACKS["kidney"], name=f"{venue} {year}")) for year in (1980, 2008)
    ]
    assert tracks[0].name == "Autodromo Internazionale Enzo e"
    menu = lay_out_disc(tracks, None, BuildSettings(tmp_path))[0].file("MENU").data
    assert b"Autodromo Internazionale 1980" in menu
    assert b"Autodromo Internazionale 2008" in menu


def test_it_refuses_a_changed_game_and_then_starts_a_known_one(tmp_path, monkeypatch):
    monkeypatch.setitem(release.KNOWN_SUMS, "Acornsoft and 4 Tracks", sums(STAND_IN))
    with booted(shared(tmp_path, "sweepers")) as machine:
        machine.run_to_text(PROMPT)
        swap(machine, game_image(STAND_IN[:900] + STAND_IN[901:899:-1] + STAND_IN[902:]))
        machine.run_to_text("unknown build")
        machine.insert_disc(game_image(STAND_IN), drive=1)
        machine.key_down("1")
        machine.run_to(release.GAME_ADDRESS)
        assert machine.peek(release.GAME_ADDRESS, release.GAME_BYTES) == STAND_IN
        track = track_file_of("sweepers")
        assert machine.peek(track_file.LOAD_ADDRESS, len(track)) == track


def test_the_known_sums_are_those_of_the_real_games():
    for name, path in all_game_discs().items():
        (known,) = (value for builds, value in release.KNOWN_SUMS.items() if name in builds)
        assert sums(find_game(path).program) == known


def test_no_run_of_twelve_varied_bytes_from_a_revs_disc_is_in_its_files(tmp_path):
    def runs(data):
        return {run for at in range(len(data)) if len(set(run := data[at : at + 12])) > 8}

    theirs = set().union(*(runs(path.read_bytes()) for path in all_game_discs().values()))
    disc, _ = lay_out_disc(
        [compiled("kidney"), compiled("sweepers")], None, BuildSettings(tmp_path)
    )
    assert not any(runs(file.data) & theirs for file in disc.files)


def check_the_road(machine, name):
    road = compiled(name).road
    session.start_practice(machine)
    frame = session.next_frame(machine)
    segments = road.firsts[frame.front[0]] + frame.front[1] - list(range(38))
    found = session.segment_buffer(machine, frame)[:38]
    assert not wrapped(found - expected_edges(road, backwards=False)[segments]).any()
    assert not session.next_frame(machine).on_grass


@pytest.mark.long
@pytest.mark.parametrize("name", ["Acornsoft", "4 Tracks", "Superior", "Revs+"])
def test_a_real_swap_starts_each_release_on_the_chosen_track(tmp_path, name):
    if name not in all_game_discs():
        pytest.skip(f"put the {name} disc in the same folder as REVS_DISC")
    with booted(shared(tmp_path, "kidney", "sweepers")) as machine:
        machine.run_to_text("Press a track's key")
        machine.type("2")
        machine.run_to_text(PROMPT)
        swap(machine, all_game_discs()[name].read_bytes())
        check_the_road(machine, "sweepers")


@pytest.mark.long
def test_a_real_game_with_one_bit_changed_is_refused_and_the_other_drive_s_is_started(tmp_path):
    changed = bytearray(find_game(game_disc()).program)
    changed[0x1000] ^= 1
    with booted(shared(tmp_path, "sweepers")) as machine:
        machine.run_to_text(PROMPT)
        swap(machine, game_image(bytes(changed)))
        machine.run_to_text("unknown build")
        machine.insert_disc(game_disc().read_bytes(), drive=1)
        machine.type("1")
        check_the_road(machine, "sweepers")


@pytest.mark.long
@pytest.mark.parametrize("model", ["b-dfs090", "b-1770", "b-tube"])
def test_other_machines_survive_the_wrong_discs_before_the_right_one(tmp_path, model):
    with booted(shared(tmp_path, "kidney"), model) as machine:
        machine.run_to_text(PROMPT)
        swap(machine, game_image(STAND_IN + bytes(2000)))
        machine.run_to_text("unknown build")
        swap(machine, game_image(STAND_IN))
        machine.run(10 * SECOND)
        swap(machine, next(iter(all_game_discs().values())).read_bytes())
        check_the_road(machine, "kidney")
