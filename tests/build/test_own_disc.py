"""How a project's own disc boots, and what is on it."""

import json
import shutil
from pathlib import Path

import pytest

from hairpin import build_disc
from hairpin.beeb.disc import BootOption, DiscFile, parse_image
from support.projects import saving

LOADER = '10PRINT "LOADER RAN"\n20*RUN GAME\n'


@pytest.mark.parametrize(
    ("boot", "commands"), [("GAME", b"*RUN GAME\r"), ("LOADER", b'*BASIC\rCHAIN "LOADER"\r')]
)
def test_code_is_run_and_basic_is_chained(project, boot, commands):
    files = {"asm/a.asm": saving("GAME") + 'PUTBASIC "l.bas", "LOADER"', "l.bas": LOADER}
    project.set_up(f'programs = ["a.asm"]\nboot = "{boot}"', files)
    disc = project.disc()
    assert (disc.file("!BOOT").data, disc.boot_option) == (commands, BootOption.EXEC)
    assert project.build().symbols["start"] == 0x1900


def test_basic_that_is_still_text_cannot_boot(project):
    project.set_up('boot = "LOADER"\n[[file]]\npath = "loader.bas"', {"loader.bas": LOADER})
    assert "PUTBASIC" in project.error()


@pytest.mark.parametrize(
    ("settings", "body", "option"),
    [
        ('boot = "!BOOT"', 'EQUS "*RUN GAME", 13', BootOption.EXEC),
        ('boot = "GAME"', 'EQUS "*FX200,3", 13', BootOption.EXEC),
        ("", 'LDX #7 : LDY #&19 : JMP &FFF7 : EQUS "RUN GAME", 13', BootOption.RUN),
        ('boot_option = "load"', "RTS", BootOption.LOAD),
        ("boot_option = 0", "RTS", BootOption.OFF),
    ],
)
def test_a_projects_own_boot_file_is_left_as_it_is(project, settings, body, option):
    files = {"asm/a.asm": saving("GAME"), "asm/b.asm": saving("!Boot", body)}
    project.set_up(f'programs = ["a.asm", "b.asm"]\n{settings}', files)
    disc = project.disc()
    assert ([file.name for file in disc.files], disc.boot_option) == (["GAME", "!Boot"], option)
    assert disc.file("!BOOT").data == (project / "build/saved/!Boot").read_bytes()


def test_a_file_takes_from_its_inf_whatever_the_project_does_not_say(project):
    project.set_up(
        '[[file]]\npath = "a long name"\n'
        '[[file]]\npath = "a long name"\nname = "B"\nexec = 0x3010\nlocked = false',
        {"a long name": "x"},
    )
    for address in (0xFF3000, 0x2000):
        project.write({"a long name.inf": f"$.DATA {address:06X} {address:06X} L"})
        assert project.disc().files == (
            DiscFile("DATA", b"x", address, address, locked=True),
            DiscFile("B", b"x", address, 0xFF3010),
        )


def test_files_are_locked_and_sent_to_the_second_side_by_pattern(project):
    names = ("GAME", "MAP1", "MAP2")
    project.set_up(
        'programs = ["a.asm"]\nboot = "GAME"\nlock = ["!BOOT", "map1", "TYPO"]\n'
        'second_side = ["MAP*"]',
        {"asm/a.asm": "".join(f'SAVE "{name}", 0, 1\n' for name in names)},
    )
    assert "End the name in .dsd" in project.error()
    built = project.build(output="two.dsd")
    sides = parse_image(built.image, double_sided=True)
    assert [{file.name: file.locked for file in side.files} for side in sides] == [
        {"!BOOT": True, "GAME": False},
        {"MAP1": True, "MAP2": False},
    ]
    assert "TYPO, which matches no file" in built.notices[0]


def test_a_rom_needs_no_boot_file(project):
    project.set_up('programs = ["a.asm"]\noutput = "a.rom"', {"a.asm": saving("ROM")})
    assert project.build().path.read_bytes() == b"\x60"


def test_a_format_1_project_builds_the_files_that_it_always_did(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "data/format-1", tmp_path / "old")
    disc = parse_image(build_disc(folder=folder).image)[0]
    assert [file.name for file in disc.files] == ["!BOOT", "MAIN", "WORDS", "NOTES", "T.COPY"]
    assert (disc.boot_option, disc.file("!BOOT").data) == (BootOption.EXEC, b"*RUN MAIN\r")
    main = disc.file("MAIN")
    assert (main.load, len(main.data), main.data[:8].hex()) == (0x1900, 40, "a9414ceeff000306")
    assert (disc.file("WORDS").data, disc.file("NOTES").data) == (b"one two", b"Some notes\n")


def test_a_project_sets_the_order_and_the_cycle_and_the_manifest_gives_each_start(project):
    source = 'SKIP 300 : SAVE "A", 0, 300 : SAVE "M1", 0, 1 : SAVE "M2", 0, 1 : SAVE "Z", 0, 1'
    settings = 'programs = ["a.asm"]\nboot = "A"\norder = ["z", "M*", "NONE"]\ncycle = 12'
    project.set_up(settings, {"a.asm": source})
    built = project.build()
    files = json.loads((project / "build/manifest.json").read_bytes())["files"]
    starts = [(file["name"], file["start_sector"]) for file in files]
    assert starts == [("Z", 2), ("M1", 3), ("M2", 4), ("!BOOT", 5), ("A", 6)]
    assert (built.image[0x104], built.image[5 * 256 :][:6]) == (0x12, b"*RUN A")
    assert "`order` lists NONE" in built.notices[0]
    project.set_up("cycle = 100")
    assert "hairpin.toml:2: `cycle` cannot be 100" in project.error()
