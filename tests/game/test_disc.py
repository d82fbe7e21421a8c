"""Putting the disc together, and keeping best laps from one build to the next."""

import re
from dataclasses import replace

import pytest

from hairpin import HairpinError, build_disc
from hairpin.beeb.disc import HOST, BootOption, Disc, DiscError, DiscFile, disc_image, parse_image
from hairpin.build.settings import BuildSettings
from hairpin.game.disc import DiscOptions, build_game_disc
from hairpin.game.menu import MAX_CIRCUITS, describe_circuit
from hairpin.game.records import ENTRY_SIZE, MAX_ENTRIES, BestLap, Season, Times, pack_times
from support.front_end import (
    circuit,
    saved,
    saved_laps,
    stand_in_disc,
    two_circuit_disc,
    variations,
    with_files,
    with_laps,
    with_saved,
)
from support.saves import keep_saved_games


def test_the_disc_is_full_length_boots_and_loads_into_the_host():
    image = two_circuit_disc().image
    (disc,) = parse_image(image)
    assert len(image) == 204_800
    assert disc.boot_option == BootOption.RUN
    names = ["!BOOT", "MENU", "TIMES", "RACE", "TRACK01", "TRACK02"]
    assert [file.name for file in disc.files] == names
    assert all(file.load & file.exec & HOST == HOST for file in disc.files)


def test_too_many_files_is_an_error_that_says_what_fits(tmp_path):
    options = DiscOptions(extra_files=(DiscFile("NOTES", b""),))
    with pytest.raises(DiscError, match=r"28 circuits and 1 extra file.* leaves 27 .*Leave out 2"):
        build_game_disc(variations(MAX_CIRCUITS + 1), options, BuildSettings(tmp_path))


def full_disc(circuits, size, notify=print):
    extra = (DiscFile("BIG", bytes(size)),) if size else ()
    options = {"disc_tracks": 40, "extra_files": extra, "notify": notify}
    return stand_in_disc(variations(circuits), ("RACE", "TRIAL"), **options)


def test_too_many_bytes_is_an_error_whose_remedies_work():
    with pytest.raises(DiscError, match="bytes too big") as caught:
        full_disc(3, 90_000)
    room = re.fullmatch(
        r"To fit, keep the extra files within ([\d,]+) bytes, or make an 80-track disc.",
        caught.value.remedy,
    )
    room = int(room[1].replace(",", ""))
    assert full_disc(3, room).is_packed
    with pytest.raises(DiscError, match=r"256 bytes too big.*keep only the first 2 circuits"):
        full_disc(3, room + 1)


@pytest.mark.long
@pytest.mark.parametrize(
    ("circuits", "files", "note"),
    [
        (25, ["GHOSTS", "RACE", "TRIAL"], None),
        (26, ["RACE", "TRIAL"], "no room for the file that saves ghosts"),
        (27, ["RACE"], "no room for the time trial"),
    ],
)
def test_a_full_catalogue_goes_without_ghosts_and_then_the_trial(circuits, files, note):
    notes = []
    (disc,) = parse_image(full_disc(circuits, 0, notes.append).image)
    assert [file.name for file in disc.files][3:-circuits] == files
    assert [note in each for each in notes] == ([True] if note else [])


@pytest.mark.long
def test_27_of_the_longest_bundled_circuit_fit_on_40_tracks_as_they_are(tmp_path):
    tracks = [replace(circuit("silverstone"), name=f"Circuit {n}") for n in range(MAX_CIRCUITS)]
    game = build_game_disc(tracks, DiscOptions(disc_tracks=40), BuildSettings(tmp_path))
    assert len(game.image) == 102_400
    assert not game.is_packed


@pytest.mark.long
def test_source_that_does_not_suit_the_trial_fails_unless_that_is_left_out(tmp_path):
    (ghost := tmp_path / "asm/race/trial/ghost.asm").parent.mkdir(parents=True)
    ghost.write_text('ERROR "no ghosts here"\n')
    (tmp_path / "hairpin.toml").write_text('tracks = ["kestrel-ridge"]')
    with pytest.raises(HairpinError, match=r"(?s)ghost.asm:1: .*--without trial"):
        build_disc(folder=tmp_path)
    assert parse_image(build_disc(folder=tmp_path, without="trial").image)[0].find("TRIAL") is None


def test_an_extra_file_keeps_a_name_that_the_time_trial_wants():
    notes, extra = [], DiscFile("trial", b"mine")
    game = stand_in_disc(
        variations(1), ("RACE", "TRIAL"), extra_files=(extra,), notify=notes.append
    )
    assert parse_image(game.image)[0].file("TRIAL").data == b"mine"
    assert len(notes) == 1


def test_only_a_change_of_shape_makes_a_circuit_another():
    track = circuit("kestrel-ridge")
    fingerprint = describe_circuit(track).fingerprint
    renamed = describe_circuit(replace(track, name='"Côte" {{ 1 }} ' * 9))
    assert (renamed.name, renamed.fingerprint) == ("'Cote' (( 1 )) 'Cote' (( 1", fingerprint)
    assert describe_circuit(replace(track, half_width=99)).fingerprint != fingerprint


def disc_of(*laps):
    return disc_image(Disc((DiscFile("TIMES", pack_times(Times(laps))),)))


def test_laps_follow_their_circuits_through_a_new_order_and_name():
    old = disc_of(BestLap("A", 1, 9000), BestLap("B", 2, 8000))
    new = disc_of(BestLap("C", 3), BestLap("Loop #2", 2), BestLap("A", 1))
    image, notices = keep_saved_games(new, old)
    assert (saved_laps(image), notices) == ({"Loop #2": 8000, "A": 9000}, [])


def test_an_edited_circuits_lap_is_set_aside_once_and_returns_with_it():
    edited = disc_of(BestLap("A", 2))
    image, (notice,) = keep_saved_games(edited, disc_of(BestLap("A", 1, 9005, "JO")))
    assert "1:30.05 at A is set aside" in notice
    assert keep_saved_games(edited, image) == (image, [])
    returned = disc_of(BestLap("A", 1, 9005, "JO"))
    assert keep_saved_games(disc_of(BestLap("A", 1)), image) == (returned, [])


def test_a_lap_that_cannot_be_kept_is_named():
    old = disc_of(*(BestLap(f"T{n}", n, 6000) for n in range(MAX_ENTRIES)))
    _, notices = keep_saved_games(disc_of(BestLap("New", 999)), old)
    assert notices[-1] == f"there is no room for the old lap of 1:00.00 at T{MAX_ENTRIES - 1}"


def test_keeping_laps_changes_nothing_else_on_the_disc():
    image = two_circuit_disc().image
    played = with_laps(image, [9000, 8000])
    assert keep_saved_games(image, played) == (played, [])


def test_an_old_disc_with_no_laps_changes_nothing():
    image = two_circuit_disc().image
    assert keep_saved_games(image, disc_image(Disc())) == (image, [])


@pytest.mark.parametrize("value", [0, 1, 3, 255])
def test_a_wrong_byte_anywhere_in_the_header_costs_no_lap_and_no_season(value):
    image = two_circuit_disc().image
    played = with_saved(with_laps(image, [9000, 8000]), season=Season(1, 2, bytes(range(20))))
    data = parse_image(played)[0].file("TIMES").data
    for at in range(ENTRY_SIZE):
        times = DiscFile("TIMES", data[:at] + bytes([value]) + data[at + 1 :])
        kept, _ = keep_saved_games(image, with_files(played, times, without="TIMES"))
        assert saved(kept) == saved(played), at


def test_damaged_times_are_not_dropped_silently():
    image = two_circuit_disc().image
    damaged = with_files(image, DiscFile("TIMES", b"junk"), without="TIMES")
    assert keep_saved_games(image, damaged) == (
        image,
        ["its TIMES was damaged, and only what is sound is carried over"],
    )
