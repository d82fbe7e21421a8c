"""One project on every medium."""

import gzip
import html.parser
import re

import pytest

import hairpin
from hairpin import HairpinError, load_cpu
from hairpin.beeb.disc import Disc, DiscFile, parse_image
from hairpin.beeb.disc.adfs import adfs_image
from hairpin.beeb.disc.images import read_image
from hairpin.beeb.disc.tape import tape_image
from support.command import hairpin as command
from support.emulators import booted
from support.projects import saving

MAIN = """\
ORG &2000
.start
 LDX #LO(load) : LDY #HI(load) : JSR &FFF7
 LDX #0
.next LDA &3000,X : JSR &FFEE : INX : CPX #6 : BNE next
.done JMP done
.load EQUS "LOAD T.WORD", 13
{{ table("sine", size=64) }}
SAVE "MAIN", start, P%
"""
WORD = 'ORG &3000 : EQUS "LOADED" : SAVE "T.WORD", &3000, P%'
SETTINGS = 'programs = ["word.asm", "main.asm"]\nboot = "MAIN"\n'
MEDIA = ["adf", "adl", "uef", "html"]


@pytest.fixture
def demo(project):
    project.set_up(SETTINGS, {"asm/main.asm.j2": MAIN, "asm/word.asm": WORD})
    return project


def shows(source, words, seconds=20):
    with booted(source) as bbc:
        for _ in range(seconds):
            bbc.run(hairpin.SECOND)
            if words in bbc.screen_text():
                return True
        pytest.fail(bbc.screen_text())


def rescued(folder):
    return [path.read_bytes() for path in folder.path.rglob("*-rescued/*/*")]


@pytest.mark.parametrize("suffix", MEDIA)
def test_each_boots_and_loads_its_other_file(demo, suffix):
    assert shows(demo.build(output=f"demo.{suffix}").path, "LOADED")


@pytest.mark.parametrize("suffix", MEDIA)
def test_each_is_verified_and_is_the_same_every_time(demo, suffix):
    built = demo.build(output=f"demo.{suffix}")
    report = hairpin.verify_file(built.path)
    assert report.ok and f"demo.{suffix}" in report.basis and len(report.findings) == 1
    assert not demo.build(output=built.path).changed


def test_the_sizes_of_adfs_discs_and_their_start_sectors(demo):
    for suffix, size in (("adf", 327_680), ("adl", 655_360)):
        built = demo.build(output=f"demo.{suffix}")
        (side,) = read_image(built.path).sides
        starts = {file.name: file.start_sector for file in built.manifest.files}
        assert starts == {f.name: at for f, at in zip(side.disc.files, side.starts, strict=True)}
        assert len(built.image) == size


def test_an_adfs_disc_holds_more_than_dfs_can(project):
    project.set_up('[[file]]\npath = "big"', {"big": bytes(range(256)) * 1500})
    assert project.files(output="a.adl")["BIG"] == bytes(range(256)) * 1500
    assert "end the name in .adl" in project.error(output="a.adf")


def test_a_tape_starts_with_the_boot_file_and_must_stay_in_order(demo):
    demo.build()
    path = demo.build(output="demo.uef").path
    assert "!BOOT" in demo.files()
    tape = read_image(path).files
    assert [file.name for file in tape.files] == ["MAIN", "T.WORD"]
    path.write_bytes(tape_image(tape._replace(files=tape.files[::-1])))
    assert "not in the order" in hairpin.verify_file(path).faults[0]


@pytest.mark.parametrize(
    ("settings", "put"),
    [('boot = "GO"', 'PUTBASIC "go.txt", "GO"'), ("", 'PUTTEXT "go.txt", "!BOOT", 0')],
    ids=["basic", "commands"],
)
def test_a_tape_may_start_with_basic_or_with_commands(project, settings, put):
    text = '10 PRINT "SUM ";2+3\n' if settings else 'PRINT "SUM ";2+3\n'
    source = {"asm/a.asm": saving("OTHER") + put, "go.txt": text}
    project.set_up(f'programs = ["a.asm"]\n{settings}', source)
    assert shows(project.build(output="a.uef").path, "SUM 5")


@pytest.mark.parametrize("suffix", MEDIA)
def test_a_stranger_s_file_needs_force_and_is_rescued(demo, suffix):
    theirs = Disc((DiscFile("THEIRS", b"precious"),), "THEIRS")
    data = {"uef": tape_image(theirs), "html": b"<!doctype html><p>Mine"}.get(suffix)
    data = data or adfs_image(theirs, is_large=suffix == "adl")
    demo.write({f"a.{suffix}": data})
    assert "--force" in demo.error(output=f"a.{suffix}")
    demo.build(output=f"a.{suffix}", force=True)
    assert rescued(demo) == [data]


@pytest.mark.parametrize("suffix", MEDIA)
def test_our_own_is_replaced_with_no_rescue(demo, suffix):
    demo.build(output=f"a.{suffix}")
    demo.write({"asm/word.asm": WORD.replace("LOADED", "EDITED")})
    assert demo.files(output=f"a.{suffix}")["T.WORD"] == b"EDITED" and not rescued(demo)


def test_a_player_s_files_stay_on_an_adfs_disc(demo):
    path = demo.build(output="a.adf").path
    disc, save = read_image(path).files, DiscFile("Saves.Old.LongName10", b"mine", locked=True)
    path.write_bytes(adfs_image(disc._replace(files=(*disc.files, save)), is_large=False))
    demo.write({"asm/word.asm": WORD.replace("LOADED", "EDITED")})
    assert demo.disc(output="a.adf").find(save.name) == save and not rescued(demo)


def test_an_adfs_disc_with_an_empty_directory_is_rescued(demo):
    from oaknut.adfs import ADFS

    path = demo.build(output="a.adf").path
    image = bytearray(path.read_bytes())
    ADFS.from_buffer(memoryview(image)).path("$.Saves").mkdir()
    path.write_bytes(image)
    demo.build(output=path)
    assert rescued(demo) == [image]


@pytest.mark.parametrize("suffix", ["adf", "uef"])
def test_a_bare_6502_loads_a_file_from_any_medium(demo, suffix):
    path = demo.build(output=f"a.{suffix}").path
    word = read_image(path).files.file("T.WORD")
    assert load_cpu(path, file="T.WORD").read(word.load, len(word.data)) == word.data


def test_an_adfs_disc_that_ends_in_its_root_is_named(demo):
    path = demo.build(output="a.adf").path
    path.write_bytes(path.read_bytes()[:1500])
    with pytest.raises(HairpinError, match="ADFS disc, but is cut short"):
        read_image(path)


@pytest.mark.parametrize(
    ("suffix", "edit"),
    [
        ("html", lambda page: page + b"<p>My notes"),
        ("uef", lambda tape: gzip.compress(tape + b"\1\0\5\0\0\0Notes")),
    ],
)
def test_what_was_added_to_a_page_or_a_tape_is_not_lost(demo, suffix, edit):
    path = demo.build(output=f"a.{suffix}").path
    path.write_bytes(edited := edit(path.read_bytes()))
    demo.build(output=path, force=True)
    assert rescued(demo) == [edited]


def test_a_page_is_small_and_its_title_stays_text(demo, monkeypatch):
    class Reader(html.parser.HTMLParser):
        tags, text = [], []

        def handle_starttag(self, tag, attributes):
            self.tags.append(tag)

        def handle_data(self, data):
            self.text.append(data)

    monkeypatch.setenv("HAIRPIN_JSBEEB_SITE", "http://127.0.0.1:1/")
    demo.set_up(f'model = "master"\n{SETTINGS}')
    title = '</title><b>"'
    page = demo.build(output="a.html", title=title).image
    Reader().feed(page.decode())
    assert Reader.text.count(title) == 2 and "b" not in Reader.tags and len(page) < 3000
    assert re.findall(rb"https?://[^&]*", page) == [b"https://bbc.xania.org/#model=Master"]
    assert read_image(demo / "a.html").files == parse_image(demo.build(title=title).image)[0]


def test_a_page_carries_a_second_side(demo):
    demo.set_up(f'second_side = ["T.WORD"]\n{SETTINGS}')
    assert read_image(demo.build(output="a.html").path).files.file(":2.T.WORD").data == b"LOADED"
    assert "only one" in demo.error(output="a.uef")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["build", "-o", "a.uef"], "the game cannot go on tape"),
        (["revs", "build", "monza", "--tracks-only", "-o", "a.uef"], "cannot go on tape"),
        (["revs", "build", "monza", "--tracks-only", "-o", "a.adl"], "cannot go on ADFS"),
    ],
)
def test_what_cannot_work_on_a_medium_is_refused(tmp_path, words, cause):
    assert cause in command(tmp_path, *words, expect=1).stderr
    assert not (tmp_path / words[-1]).exists()
