"""What a player saves in an emulator reaches the disc's file, even if that has been rebuilt."""

from pathlib import Path

import pytest

from hairpin.beeb.disc import BootOption, Disc, DiscFile, disc_image, parse_image
from hairpin.build.merging import merge_saves
from hairpin.errors import HairpinError
from hairpin.game.ghost_file import GhostSlot, pack_ghosts
from hairpin.game.records import BestLap, Times, pack_times
from hairpin.game.target import GameTarget


def image(**files):
    return disc_image(Disc(tuple(DiscFile(name, data) for name, data in files.items())))


@pytest.fixture
def merge(tmp_path):
    def merge(current, booted, played):
        (path := tmp_path / "a.ssd").write_bytes(current)
        notices = merge_saves(path, booted, played, GameTarget())
        return path.read_bytes(), notices

    return merge


def test_a_file_that_is_as_it_was_booted_takes_the_played_image_whole(merge):
    played = image(MAIN=b"1", SCORE=b"9")[:-3] + b"raw"
    assert merge(image(MAIN=b"1"), image(MAIN=b"1"), played) == (played, [])


def test_a_rebuilt_disc_takes_only_the_players_changes(merge):
    booted = image(MAIN=b"1", SCORE=b"0", OLD=b"x", CUT=b"c")
    played = image(MAIN=b"1", SCORE=b"9", CUT=b"c", NEW=b"n")
    merged = merge(image(MAIN=b"2", SCORE=b"0", OLD=b"x"), booted, played)
    assert merged == (image(MAIN=b"2", SCORE=b"9", NEW=b"n"), [])


@pytest.mark.parametrize("current", [image(SCORE=b"rebuilt"), b"no disc at all"])
def test_a_change_that_cannot_be_made_is_rescued(merge, current):
    played = image(SCORE=b"9")
    merged, (notice,) = merge(current, image(SCORE=b"0"), played)
    assert (merged, Path(notice.rpartition(" in ")[2]).read_bytes()) == (current, played)


def test_a_new_title_and_boot_option_reach_a_rebuilt_disc(merge):
    def renamed(image):
        return disc_image(parse_image(image)[0]._replace(title="MINE", boot_option=BootOption.RUN))

    old, new = image(MAIN=b"1"), image(MAIN=b"2")
    assert merge(new, old, renamed(old)) == (renamed(new), [])


def test_sectors_written_outside_any_file_are_rescued_from_a_rebuilt_disc(merge):
    played = image(MAIN=b"1")[:-3] + b"raw"
    merged, (notice,) = merge(image(MAIN=b"2"), image(MAIN=b"1"), played)
    assert (merged, Path(notice.rpartition(" in ")[2]).read_bytes()) == (image(MAIN=b"2"), played)


SOUND = image(MAIN=b"1", SCORE=b"9")
UNCOUNTABLE, OVERLAPPING = (SOUND[:at] + b"\2" + SOUND[at + 1 :] for at in (0x105, 0x10F))


@pytest.mark.parametrize("played", [b"", UNCOUNTABLE, OVERLAPPING], ids=["empty", "count", "place"])
def test_damage_to_the_catalogue_never_reaches_the_file(merge, tmp_path, played):
    with pytest.raises(HairpinError, match="as played is damaged"):
        merge(SOUND, SOUND, played)
    assert (tmp_path / "a.ssd").read_bytes() == SOUND


def test_a_disc_that_was_odd_when_booted_or_is_short_can_still_be_saved_to(merge):
    played = OVERLAPPING[:-1] + b"x"
    assert merge(OVERLAPPING, OVERLAPPING, played) == (played, [])
    short, played = image(MAIN=b"1")[:768], image(MAIN=b"1", ZEROS=bytes(600))[:768]
    assert merge(short, short, played) == (played, [])


def game(*laps):
    """Each is a fingerprint, and perhaps a time, which is its ghost too."""
    times = Times(tuple(BestLap(f"T{lap[0]}", *lap) for lap in laps))
    ghosts = (GhostSlot(shape, bytes(time or [0])) for shape, *time in laps)
    return image(TIMES=pack_times(times), GHOSTS=pack_ghosts(ghosts))


def test_the_faster_lap_of_each_circuit_stays_with_its_ghost(merge):
    booted, played = game((1,), (2,), (3,)), game((1, 90), (2, 80), (3,))
    merged, notices = merge(game((3, 70), (2, 60), (1, 99), (4,)), booted, played)
    assert (merged, notices) == (game((3, 70), (2, 60), (1, 90), (4,)), [])
