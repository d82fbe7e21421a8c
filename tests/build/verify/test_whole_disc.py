"""Catalogues, boot options, saved files, seals, and which record a file is checked against."""

import json
import os
import shutil
import zlib

import pytest

import hairpin
from hairpin.beeb.disc import BootOption, Disc, DiscFile, disc_image, double_sided_image, read_disc
from hairpin.build.record.seal import SEAL_MARK, read_seal
from hairpin.build.verify.subject import Recorded
from hairpin.game import ghost_file, packing, records, track_layout
from hairpin.game.target import GameTarget
from hairpin.tables.locate import Report
from support.command import hairpin as command
from support.projects import Folder

SOURCE = 'ORG &1900 : .start LDA #M : RTS\n{{ table("sine", size=32) }}\nSAVE "MAIN", start, P%'
SETTINGS = """\
programs = ["main.asm"]
boot = "MAIN"
tables = ["mine.py"]
[defines]
M = 0
[variant.master]
output = "ssd/master.ssd"
defines = { M = 1 }
"""
MINE = """\
from pathlib import Path
from hairpin import Table, register_table
Path(__file__).with_name("RAN").touch()
register_table(Table(name="mine", formula="i", generator=lambda i, n: i, reference=lambda i, n: i, size=32))
"""  # noqa: E501


@pytest.fixture
def own(tmp_path):
    project = Folder(tmp_path / "own")
    project.set_up(SETTINGS, {"asm/main.asm.j2": SOURCE, "mine.py": MINE})
    return project


@pytest.fixture
def disc(game):
    return read_disc(game)


def faults(folder, image, name="a.ssd"):
    (folder / name).write_bytes(disc_image(image) if isinstance(image, Disc) else image)
    return " ".join(hairpin.verify_file(folder / name).faults)


def changed(disc, name, **changes):
    return disc._replace(
        files=tuple(f._replace(**changes) if f.name == name else f for f in disc.files)
    )


def test_the_boot_option_must_be_as_it_was_built(disc, own, tmp_path):
    wrong = disc._replace(boot_option=BootOption.EXEC)
    assert "boot option is EXEC, and was built as RUN" in faults(tmp_path, wrong)
    wrong = own.disc()._replace(boot_option=BootOption.OFF)
    assert "boot option is OFF, and was built as EXEC" in faults(own / "ssd", wrong, "hairpin.ssd")


def test_a_catalogue_must_be_sound(tmp_path):
    table = hairpin.get_table("divideX").data
    image = disc_image(Disc((DiscFile("A", table + bytes(600)), DiscFile("B", bytes(9)))))
    assert not faults(tmp_path, image)
    for at, data, words in [
        (0x10F, b"\3", "B and A overlap at sector 3"),
        (0x10E, b"\3\x20", "B lies outside"),
        (0x117, b"\x09", "out of order"),
        (0x008, b"a", "has A twice"),
    ]:
        assert words in faults(tmp_path, image[:at] + data + image[at + len(data) :])


def test_the_saved_files_must_be_sound_and_this_disc_s(disc, tmp_path):
    times, data = records.read_times(disc), disc.file("TIMES").data
    other = times._replace(circuits=(times.circuits[0]._replace(fingerprint=1),))
    late = times._replace(season=times.season._replace(rounds_raced=9))
    ghosts = disc.file("GHOSTS").data
    for name, change, words in [
        ("TIMES", {"locked": True}, "TIMES is locked"),
        ("TIMES", {"data": b"x"}, "TIMES is damaged"),
        ("TIMES", {"data": b"?" + data[1:]}, "TIMES is damaged"),
        ("TIMES", {"data": data[:58] + b"????" + data[62:]}, "TIMES is damaged"),
        ("TIMES", {"data": records.pack_times(late)}, "its season is not"),
        ("TIMES", {"data": records.pack_times(other)}, "TIMES is another disc's"),
        ("GHOSTS", {"locked": True}, "GHOSTS is locked"),
        ("GHOSTS", {"data": ghosts[:-1]}, "GHOSTS is damaged"),
        ("GHOSTS", {"data": ghost_file.pack_ghosts([])}, "GHOSTS is another disc's"),
    ]:
        assert words in faults(tmp_path, changed(disc, name, **change)), (name, words)


def test_packed_tracks_are_unpacked_and_checked(disc):
    seal = read_seal(disc.file("MENU"))
    seal = seal._replace(track_format=track_layout.format_name() + packing.PACKED)
    track = disc.file("TRACK01")

    def report(data):
        built = Recorded(changed(disc, "TRACK01", data=data), seal, "a seal")
        return GameTarget.check_disc(built, Report("a.ssd"))

    packed = packing.packed_track(track).data
    assert "1 track closes" in report(packed).checked and not report(packed).faults
    assert "cannot be unpacked" in report(packed[:-9]).faults[0]
    layout = track_layout.placed_fields(track_layout.LAYOUT)
    at = next(offset for _, field, offset in layout if field.label == "sectionTurn") + 1
    bent = track._replace(data=track.data[:at] + b"\x55" + track.data[at + 1 :])
    assert "does not close" in report(packing.packed_track(bent).data).faults[0]


def test_either_side_of_a_dsd_is_checked(disc, own, tmp_path):
    other, broken = own.disc(), changed(disc, "TIMES", locked=True)
    for sides in ((disc, other), (other, disc), (Disc(), disc)):
        assert not faults(own.path, double_sided_image(*sides), "a.dsd")
        assert "seal" in hairpin.verify_file(own / "a.dsd").basis
    assert "TIMES is locked" in faults(tmp_path, double_sided_image(broken, disc), "a.dsd")
    assert "on drive 2, TIMES" in faults(tmp_path, double_sided_image(disc, broken), "a.dsd")
    broken = changed(other, "MAIN", load=0x2000)
    assert "on drive 2, the file MAIN" in faults(
        own.path, double_sided_image(disc, broken), "a.dsd"
    )


def test_a_project_s_second_side_is_checked(own):
    own.set_up(f'second_side = ["B"]\n{SETTINGS}[[file]]\npath = "b"', {"b": "the back"})
    built = own.build(output="two.dsd")
    assert hairpin.verify_file(built.path).ok
    assert ":2.B is not as" in faults(own.path, built.image.replace(b"back", b"BACK"), "two.dsd")


def test_each_output_has_its_own_record_from_any_folder(own, tmp_path):
    first, second = own.build().path, own.build(variant="master").path
    for path in (first, second):
        assert path.name in command(tmp_path, "tables", "verify", path).stdout
    assert "MAIN is not as it was built" in faults(first.parent, second.read_bytes(), first.name)


def test_an_earlier_build_is_known_as_that(own):
    old = own.build()
    own.build(defines={"M": 2})
    assert not faults(old.path.parent, old.image, old.path.name)
    assert "an earlier build" in hairpin.verify_file(old.path).basis


def test_another_tool_s_manifest_is_no_matter(tmp_path):
    Folder(tmp_path).write({"build/manifest.json": "{}", "d.bin": hairpin.get_table("sine").data})
    command(tmp_path, "tables", "verify", "d.bin")


def test_a_project_s_python_runs_only_for_what_is_its_own(own, tmp_path):
    copy = shutil.copy(own.build().path, tmp_path / "copy.ssd")
    table = hairpin.get_table("divideX").data + bytes(range(32))
    own.write({"inside.bin": table, "../outside.bin": table})
    for folder, words, runs in [
        (own.path, ["../outside.bin"], False),
        (own.path, ["../outside.bin", "--table=divideX"], False),
        (tmp_path, ["own/ssd/hairpin.ssd"], False),
        (own.path, ["../outside.bin", "--table=mine"], True),
        (own.path, ["inside.bin"], True),
        (own.path, [copy], True),
    ]:
        (own / "RAN").unlink(missing_ok=True)
        command(folder, "tables", "verify", *words)
        assert (own / "RAN").exists() == runs, words


FILES = [["MENU", 1]]


@pytest.mark.parametrize(
    "text",
    [
        "[",
        "[" * 3000,
        "[1, 2, 3]",
        *(
            json.dumps(parts)
            for parts in [
                ["hairpin", "", [[1, 2]], [], []],
                ["hairpin", "", [["\ud800", 2]], [], []],
                ["hairpin", "", FILES, [], [None]],
                ["hairpin", "", FILES, [["sine", "MENU", "0", 1, 1, {}]], []],
                ["hairpin", "", FILES, [["sine", "MENU", -5, 1, 1, {}]], []],
                ["hairpin", "", FILES, [["sine", "MENU", 0, 1, 1, {"size": 32768}]], []],
                ["hairpin", "", FILES, [["sine", "MENU", 0, 32768, 1, {"size": 32768}]] * 50, []],
            ]
        ),
    ],
    ids=lambda text: text[:60],
)
def test_a_malformed_seal_is_damage(tmp_path, text):
    seal = b"%s%08X%s" % (SEAL_MARK, zlib.crc32(text.encode()), text.encode())
    assert "seal is lost or damaged" in faults(tmp_path, Disc((DiscFile("MENU", seal),)))


@pytest.mark.parametrize("target", ["hairpin", "revs", "own", "unheard of"])
@pytest.mark.parametrize(
    "given",
    [{"name": 1}, {"scale": "x"}, {"scale": 1e308}, {"layout": []}, {"size": True}, {"size": -1}],
    ids=str,
)
def test_a_seal_that_tells_lies_fails_with_no_traceback(tmp_path, target, given):
    tables = [[name, "MENU", 0, 4, 1, given] for name in ("sine", "cosine", "none")]
    text = json.dumps([target, track_layout.format_name(), FILES, tables, ["MENU"]]).encode()
    seal = b"%s%08X%s" % (SEAL_MARK, zlib.crc32(text), text)
    assert "MENU is not as it was" in faults(tmp_path, Disc((DiscFile("MENU", seal),)))


@pytest.mark.skipif(os.name == "nt", reason="the file would take up its whole length on Windows")
@pytest.mark.parametrize(
    "words",
    ["tables verify", "tables find", "disc list", "disc extract", "disasm", "asm -i", "build"],
)
def test_a_huge_file_is_refused(tmp_path, words):
    with (tmp_path / "huge.ssd").open("wb") as file:
        file.truncate(1 << 31)
    assert "bytes" in command(tmp_path, *words.split(), "huge.ssd", expect=1).stderr
