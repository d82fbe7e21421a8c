"""Writing and reading images, with oaknut-dfs as the independent check."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oaknut.dfs import DFS

from hairpin.beeb.disc import (
    HOST,
    BootOption,
    Disc,
    DiscError,
    DiscFile,
    disc_image,
    double_sided_image,
    parse_image,
    read_disc,
    read_sides,
)
from support.discs import DISC, interleave


def test_oaknut_reads_what_we_write(tmp_path):
    (tmp_path / "a.ssd").write_bytes(disc_image(DISC))
    with DFS.from_file(tmp_path / "a.ssd") as theirs:
        assert (theirs.title.rstrip("\0"), theirs.boot_option) == (DISC.title, 3)
        assert theirs.free_sectors == DISC.free_sectors
        for file in DISC.files:
            path = theirs.path(file.full_name)
            assert path.read_bytes() == file.data
            assert path.stat().load_address & 0xFFFFFF == file.load
            assert path.stat().exec_address & 0xFFFFFF == file.exec


def test_we_read_what_oaknut_writes(tmp_path):
    with DFS.create_file(tmp_path / "a.ssd", title="Theirs") as theirs:
        theirs.path("B.DATA").write_bytes(b"x" * 70_000, load_address=0xFFFF1900, exec_address=5)
        theirs.path("B.DATA").lock()
    disc = read_disc(tmp_path / "a.ssd")
    assert disc.title == "Theirs"
    assert disc.files == (DiscFile("B.DATA", b"x" * 70_000, 0xFF1900, 5, locked=True),)


names = st.from_regex(r"([A-Z]\.)?[A-Z0-9!]{1,7}", fullmatch=True)
addresses = st.integers(0, 0x2FFFF) | st.integers(HOST, HOST | 0xFFFF)
files = st.builds(
    DiscFile, names, st.binary(max_size=600), addresses, addresses, st.booleans(), st.just(0)
)


@given(
    st.lists(files, max_size=31, unique_by=lambda f: f.name),
    st.sampled_from([40, 80]),
    st.booleans(),
)
def test_a_disc_survives_the_round_trip(files, tracks, full_length):
    disc = Disc(tuple(files), "Twelve chars", BootOption.RUN, tracks, cycle=9)
    image = disc_image(disc, full_length=full_length)
    assert parse_image(image) == [disc]
    assert len(image) == 256 * (tracks * 10 - (0 if full_length else disc.free_sectors))


@pytest.mark.parametrize(
    ("disc", "message"),
    [
        (
            Disc((DiscFile("BIG", bytes(101_889)),), tracks=40),
            "101,889 bytes, and 101,888 are left",
        ),
        (Disc(tuple(DiscFile(f"F{n}", b"") for n in range(32))), "F31 is one too many"),
        (Disc((DiscFile("game", b""), DiscFile("$.GAME", b""))), "already exists"),
        (Disc((DiscFile("EIGHTCHR", b""),)), "Shorten EIGHTCHR"),
        (Disc((DiscFile("A B", b""),)), "cannot be a DFS file name"),
        (Disc((DiscFile("É", b""),)), "cannot be a DFS file name"),
        (Disc((DiscFile("A", b"", load=0x40000),)), "&40000"),
        (Disc(title="Thirteen long"), "cannot be a disc title"),
    ],
)
def test_what_dfs_cannot_hold_is_refused(disc, message):
    with pytest.raises(DiscError, match=message):
        disc_image(disc)


def test_an_image_may_stop_in_the_middle_of_its_last_sector():
    image = disc_image(DISC, full_length=False)
    assert parse_image(image.rstrip(b"\0")) == [DISC]


def test_a_file_cut_off_by_the_end_is_marked_and_not_filled_in():
    (disc,) = parse_image(disc_image(DISC)[:1000])
    assert (len(disc.files[1].data), disc.files[1].length) == (232, len(DISC.files[1].data))
    assert disc.file("!boot") == DISC.files[0]
    with pytest.raises(DiscError, match="before the end of GAME"):
        disc.file("GAME")


@pytest.mark.parametrize("name", ["a.dsd", "A.DSD", "a.img", "misnamed.ssd"])
def test_both_sides_are_read(tmp_path, name):
    back = Disc((DiscFile("BACK", bytes(range(256)) * 30),), "Back")
    (tmp_path / name).write_bytes(interleave(disc_image(DISC), disc_image(back)))
    assert read_sides(tmp_path / name) == [DISC, back]


def test_a_short_dsd_with_an_unformatted_back_has_one_side(tmp_path):
    image = interleave(disc_image(DISC), b"\xe5" * 204_800)
    (tmp_path / "a.dsd").write_bytes(image[: 60 * 2560 + 1])
    assert read_sides(tmp_path / "a.dsd") == [DISC]


def test_watfords_second_catalogue_is_read():
    padding = DiscFile("PAD", bytes(512))
    image = bytearray(disc_image(Disc((padding, DiscFile("HIGH", b"data")))))
    image[0x105] = 8  # Forget PAD, and make what is left the second catalogue
    image[0x200:0x400] = b"\xaa" * 8 + image[8:0x200]
    image[0x105] = 0
    assert parse_image(bytes(image))[0].files == (DiscFile("HIGH", b"data"),)


def test_other_files_are_not_taken_for_discs():
    chooser = random.Random(1)
    others = [b"", bytes(5000), b"some text " * 500, *(chooser.randbytes(999) for _ in range(200))]
    for data in others:
        with pytest.raises(DiscError, match="not a DFS disc image"):
            parse_image(data)


@pytest.mark.parametrize("tracks", [40, 80])
def test_oaknut_reads_both_sides_of_our_dsd(tmp_path, tracks):
    front = DISC._replace(tracks=tracks)
    big = DiscFile("BIG", random.Random(1).randbytes(9000), 0x3000, 0x3000, locked=True)
    back = Disc((big,), "BACK", tracks=tracks)
    path = tmp_path / "a.dsd"
    path.write_bytes(double_sided_image(front, back))
    assert path.stat().st_size == tracks * 5120
    assert read_sides(path) == [front, back]
    with DFS.from_file(path, side=1) as side:
        assert (side.title, side.path("$.BIG").read_bytes()) == ("BACK", big.data)


def test_a_dsd_of_one_side_has_a_formatted_second():
    assert parse_image(double_sided_image(DISC), double_sided=True) == [DISC, Disc()]
