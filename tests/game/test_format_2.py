"""TIMES 2, GHOSTS 1 and seal 1, as the code of Hairpin 0.2.0 wrote them: whole, and damaged."""

import random
import shutil

import pytest

from hairpin import build_disc
from hairpin.beeb.disc import Disc, DiscFile, read_disc
from hairpin.build.record.manifest import file_crc
from hairpin.build.record.seal import read_seal
from hairpin.game import records
from hairpin.game.carry_over import keep_saved_games
from hairpin.game.ghost_file import GhostSlot, pack_ghosts, read_ghosts
from hairpin.game.records import BestLap, Times, pack_times, read_times
from support.front_end import DATA, with_files

OLD = {path.name: path.read_bytes() for path in (DATA / "format-2").iterdir()}
MONZA = 0xBACE118A
LAPS = {MONZA: (9876, "JO"), 7: (8000, "AL"), 9: (7123, "ZZZ")}
GHOSTS = {MONZA: bytes(n % 255 + 1 for n in range(316)), 7: b"\7" * 20, 9: b"\11" * 10}


def disc(**files):
    return Disc(tuple(DiscFile(name, data) for name, data in files.items()))


NEW = disc(
    TIMES=pack_times(Times((BestLap("Monza", MONZA), BestLap("Other", 7)))),
    GHOSTS=pack_ghosts([GhostSlot(MONZA, bytes(316)), GhostSlot(7, bytes(20))]),
)


def carried(**changes):
    result = keep_saved_games(NEW, disc(**OLD | changes))
    times = read_times(result.disc)
    laps = {lap.fingerprint: lap[2:4] for lap in times.circuits + times.set_aside}
    return laps, dict(read_ghosts(result.disc)), times.season, result.losses


def damaged(name, at, value):
    return {name: OLD[name][:at] + bytes([value]) + OLD[name][at + 1 :]}


def test_laps_ghosts_and_the_season_are_carried_whole():
    laps, ghosts, season, losses = carried()
    assert (laps, ghosts, losses) == (LAPS, GHOSTS, [])
    assert season[:5] == (1, 2, bytes(range(20)), 8888, 5)


def test_the_seal_still_describes_its_files():
    seal = read_seal(DiscFile("MENU", b"code" + OLD["seal.txt"]))
    track = DiscFile("TRACK01", OLD["TRACK01"], 0xFF72B6, 0xFF72B6)
    assert (seal.target, seal.files[-1][:2]) == ("hairpin", ("TRACK01", file_crc(track)))
    assert seal.tables[0][:4] == ("halfTangent", "RACE", 2306, 33)


@pytest.mark.parametrize(
    "damage",
    [
        *(damaged("TIMES", at, 0x68) for at in (0, 26, 28, 30)),
        *(damaged("GHOSTS", at, 0x68) for at in (0, 20, 21)),
        {"TIMES": OLD["TIMES"] + b"more"},
        {"GHOSTS": OLD["GHOSTS"] + b"more"},
    ],
    ids=lambda damage: next(iter(damage)),
)
def test_damage_to_a_header_or_a_length_costs_nothing_but_calls_for_a_rescue(damage):
    laps, ghosts, _, losses = carried(**damage)
    assert (laps, ghosts) == (LAPS, GHOSTS) and losses


def test_a_file_that_is_cut_short_keeps_what_is_whole():
    laps, ghosts, season, losses = carried(TIMES=OLD["TIMES"][:110], GHOSTS=OLD["GHOSTS"][:350])
    assert (laps, season.rounds_raced) == ({MONZA: (9876, ""), 7: (8000, "")}, 0)
    assert ghosts == {MONZA: GHOSTS[MONZA], 7: bytes(20)} and losses


def test_a_season_that_the_game_would_refuse_is_rescued_and_blanked():
    laps, _, season, losses = carried(**damaged("TIMES", records.SEASON_AT + 1, 9))
    assert (laps, season) == (LAPS, records.Season()) and losses


@pytest.mark.parametrize("junk", [b"bus times\r" * 300, random.Random(1).randbytes(2304)], ids=len)
def test_another_file_of_that_name_gives_no_laps(junk):
    laps, _, _, losses = carried(TIMES=junk)
    assert {time for time, _ in laps.values()} == {0xFFFF} and losses


def test_no_wrong_byte_stops_a_build_or_costs_more_than_one_lap_or_ghost():
    dice = random.Random(19)
    places = [*(("TIMES", at) for at in range(160)), *(("GHOSTS", at) for at in range(380))]
    for name, at in (*places, *(("TIMES", at) for at in range(2048, 2304))):
        laps, ghosts, _, _ = carried(**damaged(name, at, dice.randrange(256)))
        assert len(LAPS.items() - laps.items()) <= 1, (name, at)
        assert len(GHOSTS.items() - ghosts.items()) <= 1, (name, at)


@pytest.mark.long
def test_a_committed_disc_is_known_by_its_seal_and_keeps_only_the_players_files(
    tmp_path, monkeypatch
):
    built = build_disc(["monza", "mugello"], folder=tmp_path)
    built.path.write_bytes(with_files(built.image, DiscFile("LONG", b"the player's")))
    shutil.rmtree(tmp_path / "build")
    monkeypatch.setenv("HAIRPIN_STATE", str(tmp_path / "another user"))
    new = read_disc(build_disc("monza", folder=tmp_path, output=built.path).path)
    assert (new.find("TRACK02"), new.file("LONG").data) == (None, b"the player's")
    assert not list(tmp_path.glob("ssd/*-rescued"))
