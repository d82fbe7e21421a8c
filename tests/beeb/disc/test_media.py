"""ADFS discs and tapes, and the images that are named and refused."""

import gzip
import json
import random
import struct

import pytest
from oaknut.adfs import ADFS, ADFS_D, ADFS_E, ADFS_L, ADFS_S

import hairpin
from hairpin.beeb.disc import BootOption, Disc, DiscError, DiscFile, disc_image
from hairpin.beeb.disc.adfs import adfs_image
from hairpin.beeb.disc.images import decode_image, read_image
from hairpin.beeb.disc.model import OtherKindError
from hairpin.beeb.disc.tape import tape_image
from hairpin.cli.main import main

NOISE = random.Random(1).randbytes(9000)
FILES = (
    DiscFile("GAME", NOISE + hairpin.get_table("arctanY").data, 0xFFFF1900, 0xFFFF1923),
    DiscFile("T.EMPTY", b""),
    DiscFile("PAGE", NOISE[:256], 0x3000, 0x3000),
)
DISC = Disc(FILES, "Sample", BootOption.EXEC)
TAPE = tape_image(DISC)
IMAGES = {
    "a.adf": lambda: adfs_image(DISC, is_large=False),
    "a.adl": lambda: adfs_image(DISC, is_large=True),
    "a.uef": lambda: TAPE,
    "packed.uef": lambda: (
        gzip.compress(tape_image(DISC)[:99]) + gzip.compress(tape_image(DISC)[99:])
    ),
    "misnamed.ssd": lambda: adfs_image(DISC, is_large=False),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", IMAGES)
def test_the_commands_read_each_medium(tmp_path, capsys, name):
    (tmp_path / name).write_bytes(IMAGES[name]())
    image = read_image(tmp_path / name)
    assert set(image.files.files) == set(FILES) and not image.faults
    assert main(["disc", "list", name, "--json"]) == 0
    first = json.loads(capsys.readouterr().out)["sides"][0]["files"]
    starts = {file["name"]: file["start_sector"] for file in first}
    assert starts["$.GAME"] == (None if name.endswith("uef") else 7)
    assert main(["disc", "list", name]) == main(["disc", "extract", name, "-o", "out"]) == 0
    assert (tmp_path / "out/GAME").read_bytes() == FILES[0].data
    assert (tmp_path / "out/GAME.inf").read_text().split()[:3] == ["$.GAME", "FFFF1900", "FFFF1923"]
    assert [(f.file, f.offset) for f in hairpin.verify_file(name).findings] == [("GAME", 9000)]


@pytest.mark.parametrize("name", ["a.adl", "a.uef"])
def test_tables_are_found_in_their_files(tmp_path, capsys, name):
    (tmp_path / name).write_bytes(IMAGES[name]())
    assert main(["tables", "find", name]) == 0
    assert "GAME +&2328" in capsys.readouterr().out


@pytest.mark.parametrize("size", [ADFS_S, ADFS_L])
def test_every_directory_of_an_adfs_disc_is_read(tmp_path, size):
    with ADFS.create_file(tmp_path / "a.img", size, title="Theirs", boot_option=2) as adfs:
        adfs.path("$.Games.Old").mkdir(parents=True)
        adfs.path("$.Games.Old.LongName10").write_bytes(NOISE, load_address=0xFFF12345)
        adfs.path("$.Games.Old.LongName10").lock()
    disc = read_image(tmp_path / "a.img").files
    assert (disc.title, disc.boot_option) == ("Theirs", BootOption.RUN)
    assert disc.files == (DiscFile("Games.Old.LongName10", NOISE, 0xFFF12345, 0, locked=True),)


def test_a_short_adl_keeps_its_interleaving_and_is_not_filled_in():
    image = IMAGES["a.adl"]()
    assert set(decode_image(image[:0x8000]).files.files) == set(FILES)
    image = adfs_image(Disc(FILES[:1]), is_large=True)
    game = decode_image(image[:0x2100]).files.find("GAME")
    assert (game.data, game.length) == (FILES[0].data[: 10 * 256], FILES[0].length)


def test_a_tape_s_blocks_are_as_the_mos_writes_them():
    """The header and its CRC are those of a block that a BBC Micro saved."""
    image = tape_image(Disc((DiscFile("PUGWASH", bytes(300), 0xFF1900, 0xFF8023),)))
    assert b"*PUGWASH\0" + bytes.fromhex("0019ffff 2380ffff 0000 0001 00 00000000 4792") in image


def test_a_damaged_tape_says_what_is_lost(tmp_path):
    image = tape_image(DISC)
    at = image.index(NOISE[256:300])
    garbled = decode_image(image[:at] + b"??" + image[at + 2 :])
    assert garbled.faults == ["block 1 of GAME is damaged"]
    lost = decode_image(image[: at - 5] + b"?" + image[at - 4 :])
    assert lost.faults[0] == "GAME lacks block 1" and lost.files.files[0].data == NOISE[:256]
    (tmp_path / "cut.uef").write_bytes(image[: at + 256 + 2])
    assert read_image(tmp_path / "cut.uef").faults == ["GAME lacks block 2"]
    assert main(["disc", "extract", "cut.uef"]) == 1


def test_sides_that_lie_one_after_the_other_are_both_read():
    back = Disc((DiscFile("BACK", NOISE),))
    files = decode_image(disc_image(DISC) + disc_image(back), ".img").files
    assert files.file(":2.BACK").data == NOISE and files.file("PAGE").data == NOISE[:256]


def dfs_with(options, sectors, at=0, data=b""):
    image = bytearray(disc_image(DISC))
    image[0x106:0x108] = options, sectors
    image[at : at + len(data)] = data
    return bytes(image)


def archimedes(size, folder):
    with ADFS.create_file(folder / "arc.img", size):
        pass
    return (folder / "arc.img").read_bytes()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda _: dfs_with(0x05, 0x00), "double-density"),
        (lambda _: dfs_with(0x35, 0xA0), "double-density"),
        (lambda _: dfs_with(0x02, 0xD0), "double-density"),
        (lambda _: dfs_with(0x03, 0xF0, 0x1000, b"\x20\x05\xa0\x12"), "double-density"),
        (lambda _: dfs_with(0x0B, 0x20), "HDFS"),
        (lambda _: b"HXCPICFE" + NOISE, "HFE"),
        (lambda _: b"UEF File!\0\x0a\0" + struct.pack("<HI", 0x46C, 0), "saved state"),
        (lambda _: gzip.compress(disc_image(DISC)), "gzip"),
        (lambda folder: archimedes(ADFS_D, folder), "Archimedes"),
        (lambda folder: archimedes(ADFS_E, folder), "Archimedes"),
    ],
)
def test_other_kinds_are_named_and_refused(tmp_path, capsys, make, words):
    (tmp_path / "a.ssd").write_bytes(make(tmp_path))
    with pytest.raises(OtherKindError, match=words):
        read_image(tmp_path / "a.ssd")
    for command in (["disc", "list"], ["tables", "find"], ["tables", "verify"]):
        assert main([*command, "a.ssd"]) == 1
        assert words in capsys.readouterr().err


def test_a_binary_that_starts_like_an_image_is_still_searched(tmp_path):
    (tmp_path / "a.bin").write_bytes(b"\xfd\xff\xff\xff" + FILES[0].data)
    assert hairpin.verify_file(tmp_path / "a.bin").ok


def test_a_tape_that_unpacks_without_end_is_refused():
    with pytest.raises(DiscError, match="no tape is so long"):
        decode_image(gzip.compress(b"UEF File!\0" + bytes(5_000_000)))


@pytest.mark.parametrize("name", ["a.adf", "a.uef", "packed.uef"])
def test_damage_gives_an_error_and_never_a_traceback(name):
    dice, image = random.Random(2), IMAGES[name]()
    refused = 0
    for _ in range(60):
        damaged = bytearray(image[: dice.choice([len(image), dice.randrange(0x700, 0x2000)])])
        for _ in range(dice.choice([1, 2, 20])):
            damaged[dice.randrange(0x700)] = dice.randrange(256)
        try:
            refused += bool(decode_image(bytes(damaged)).faults)
        except DiscError:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ([DiscFile("BIG", bytes(330_000))], "end the name in .adl"),
        ([DiscFile("A&B", b"")], "cannot hold the file A&B"),
        ([DiscFile("T", b"1"), DiscFile("T.A", b"2")], "cannot hold the file T.A"),
        ([DiscFile("T.A", b"2"), DiscFile("T", b"1")], "cannot hold the file T"),
    ],
)
def test_what_adfs_cannot_hold_is_refused(files, words):
    with pytest.raises(DiscError, match=words):
        adfs_image(Disc(tuple(files)), is_large=False)
