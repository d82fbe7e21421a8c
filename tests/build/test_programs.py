"""A project's own programs: where their files come from, and what they give one another."""

import shutil

import pytest

from hairpin.beeb.disc import parse_image
from support.command import hairpin
from support.projects import saving


def test_programs_use_each_others_files_and_symbols_in_any_order(project, assembler_name):
    project.set_up(
        'programs = ["load.asm", "main.asm"]\nomit = ["main"]',
        {"asm/load.asm.j2": saving("LOAD", 'INCBIN "MAIN" : EQUW {{ symbols("main.asm").copy }}')},
    )
    for text in ("ab", "abc"):
        project.write({"asm/main.asm": saving("MAIN", f'EQUS "{text}"\n.copy')})
        expected = text.encode() + bytes([len(text), 0x19])
        assert project.files(assembler=assembler_name) == {"LOAD": expected}
        assert (project / "build/saved/MAIN").read_text() == text


@pytest.mark.parametrize("use", ['INCBIN "B"', 'EQUW {{ symbols("b.asm").start }}'])
def test_programs_that_need_each_other_are_a_cycle(project, use):
    files = {"asm/a.asm.j2": saving("A", use), "asm/b.asm": saving("B", 'INCBIN "A"')}
    project.set_up('programs = ["a.asm", "b.asm"]', files)
    assert "a.asm needs b.asm, which needs a.asm" in project.error()


def test_a_file_named_in_a_dead_branch_is_no_cycle(project):
    dead = 'IF 0 : INCBIN "B" : INCBIN "nothing" : ENDIF : EQUS "a"'
    files = {"asm/a.asm": saving("A", dead), "asm/b.asm": saving("B", 'INCBIN "A"')}
    project.set_up('programs = ["a.asm", "b.asm"]', files)
    assert project.files() == {"A": b"a", "B": b"a"}


def test_computed_paths_find_files_anywhere_in_the_project(project, assembler_name):
    loop = 'FOR n, 1, 2\n INCBIN "levels/" + STR$(n)\nNEXT'
    project.set_up('programs = ["src/a.asm"]', {"src/a.asm": saving("A", loop), "levels/1": "one"})
    assert "a.asm:4: " in project.error() and "levels/2" in project.error()
    for changes, data in (({"levels/2": "two"}, b"onetwo"), ({"asm/levels/1": "1"}, b"1two")):
        project.write(changes)
        assert project.files(assembler=assembler_name) == {"A": data}


@pytest.mark.parametrize("place", ["A", "asm/A"])
def test_a_saved_file_wins_over_a_leftover(project, place):
    files = {"asm/a.asm": saving("A"), "asm/b.asm": saving("B", 'INCBIN "A"'), place: "old"}
    project.set_up('programs = ["b.asm", "a.asm"]', files)
    assert project.files()["B"] == b"\x60"
    assert "is passed over" in project.build().notices[0]


def test_a_file_that_the_saver_of_its_name_reads_is_no_leftover(project):
    files = {"a.asm": saving("A", 'RTS : INCBIN "A"'), "b.asm": saving("B", 'INCBIN "A"')}
    project.set_up('programs = ["b.asm", "a.asm"]', files | {"A": "raw"})
    assert project.files() == {"B": b"raw", "A": b"\x60raw"}


def test_a_leftover_of_a_computed_name_is_an_error(project):
    files = {"a.asm": 'RTS : SAVE "A" + "1", 0, 1', "b.asm": saving("B", 'INCBIN "A1"')}
    project.set_up('programs = ["b.asm", "a.asm"]', files | {"A1": "old"})
    assert "A1 was read, but a.asm saves A1" in project.error()


def test_sources_may_lie_among_the_files_that_are_saved_on_the_host(project):
    files = {
        "disc/layout.asm": 'PUTFILE "disc/packed", "A", 0 : PUTFILE "disc/b1", "B", 0',
        "disc/pack.asm": saving("disc/packed", 'INCBIN "disc/raw.bin"'),
        "more.asm": 'EQUS "b" : SAVE "disc/b" + "1", 0, 1 : SAVE "disc/unused", 0, 1',
        "disc/raw.bin": "raw",
        "disc/b1": "committed long ago",
    }
    programs = ["disc/layout.asm", "disc/pack.asm", "more.asm"]
    project.set_up(f'programs = {programs}\nomit = ["disc/*"]', files)
    assert project.files() == {"A": b"raw", "B": b"b"}
    assert project.rescued() == [b"committed long ago"]


def test_a_file_that_is_no_longer_saved_on_the_host_is_not_used(project):
    files = {"disc.asm": 'PUTFILE "out/a.bin", "A", 0', "code.asm": saving("out/a.bin")}
    project.set_up('programs = ["disc.asm", "code.asm"]\nomit = ["out/*"]', files)
    project.build()
    project.write({"code.asm": saving("out/b.bin")})
    assert "a.bin does not count, as nothing makes it any more" in project.error()
    assert (project / "out/a.bin").exists()


def test_an_omitted_path_is_saved_on_the_host_as_beebasm_would(project, assembler_name):
    project.set_up(
        'programs = ["disc.asm", "code.asm"]\nomit = ["output/*"]',
        {"disc.asm": 'PUTFILE "output/code.bin", "CODE", &1900'},
    )
    for text in ("one", "two"):
        project.write({"code.asm": saving("output/code.bin", f'EQUS "{text}"')})
        assert project.files(assembler=assembler_name) == {"CODE": text.encode()}
        assert (project / "output/code.bin").read_text() == text
    project.write({"output/code.bin": "the user's"})
    assert project.files(assembler=assembler_name) == {"CODE": b"two"}
    assert project.rescued() == [b"the user's"]


def test_a_path_that_is_not_omitted_says_what_to_do(project, assembler_name):
    project.set_up('programs = ["a.asm"]', {"a.asm": saving("output/code.bin")})
    assert "`omit`" in project.error(assembler=assembler_name)


def test_one_source_makes_several_files_from_a_save_with_no_name(project, assembler_name):
    project.set_up(
        'programs = ["rom.asm", { source = "rom.asm", save_as = "TWO", defines = { n = 2 } }]',
        {"rom.asm": "n =? 1 : ORG &8000 : EQUB n : SAVE &8000, P%"},
    )
    assert project.files(assembler=assembler_name) == {"ROM": b"\1", "TWO": b"\2"}


def test_defines_come_from_the_file_then_the_variant_then_the_command_line(project):
    project.set_up(
        """programs = ["a.asm"]
        title = "PLAIN"
        [defines]
        Level = 1
        level = True
        NAME = "b"
        [options]
        disc_tracks = 40
        [variant.Master]
        output = "master.ssd"
        defines = { Level = 2 }
        options.assembler = "builtin"
        """,
        {"asm/a.asm.j2": saving("A", "EQUB Level, level AND 255, NAME, {{ defines.Level }}")},
    )
    assert project.files() == {"A": b"\1\xffb\1"}
    disc = project.disc(variant="master")
    assert (disc.title, disc.tracks, disc.file("A").data) == ("PLAIN", 40, b"\2\xffb\2")
    hairpin(project.path, "build", "--variant", "master", "-DLevel=&10", "-D", 'NAME="7"')
    assert parse_image((project / "master.ssd").read_bytes())[0].files[0].data == b"\x10\xff7\x10"
    assert "Use one of Master" in project.error(variant="electron")
    assert "name of a symbol" in hairpin(project.path, "build", "-D", "a b=1", expect=2).stderr


def test_the_projects_python_gives_templates_its_public_names(project):
    project.set_up(
        'programs = ["a.asm"]\npython = ["mine.py"]',
        {
            "mine.py": "STEP = 3\ndef ramp(count): return [n * STEP for n in range(count)]",
            "asm/a.asm.j2": saving("A", "{{ ramp(STEP) | bytes }}"),
        },
    )
    assert project.files() == {"A": bytes([0, 3, 6])}
    project.write({"mine.py": "STEP = 3\ndef ramp(count): return 1 / 0"})
    assert "mine.py:2: ZeroDivisionError" in project.error()
    project.write({"mine.py": "table = 1"})
    assert "`table`" in project.error()


@pytest.mark.parametrize(
    "count",
    [
        "len(list(here.glob('levels/*.txt')))",
        "len(list(here.rglob('[0-9].txt')))",
        "len(glob.glob('levels/*.txt', root_dir=here))",
        "1 + (here / 'levels/2.txt').exists()",
        "1 + os.path.isfile(here / 'levels/2.txt')",
    ],
)
def test_a_file_that_the_projects_python_would_now_find_is_a_change(project, count):
    code = f"import glob, os, pathlib\nhere = pathlib.Path(__file__).parent\nCOUNT = {count}"
    files = {"mine.py": code, "levels/1.txt": "", "asm/a.asm.j2": saving("A", "EQUB {{ COUNT }}")}
    project.set_up('programs = ["a.asm"]\npython = ["mine.py"]', files)
    assert project.files() == project.files() == project.files() == {"A": b"\1"}
    project.write({"levels/2.txt": ""})
    assert project.files() == {"A": b"\2"}


def test_a_copy_of_a_built_project_sees_edits_to_its_own_modules(project, monkeypatch):
    project.set_up(
        'programs = ["a.asm"]\npython = ["mine.py"]',
        {
            "mine.py": "from helper import N",
            "helper.py": "N = 1",
            "asm/a.asm.j2": saving("A", "EQUB {{ N }}"),
        },
    )
    original, project.path = project.path, type(project.path)()
    monkeypatch.chdir(original)
    assert project.files() == project.files() == {"A": b"\1"}
    monkeypatch.chdir(shutil.copytree(original, original.with_name("copy")))
    project.write({"helper.py": "N = 2"})
    assert project.files() == {"A": b"\2"}


def test_a_project_with_a_script_called_build_names_another_folder(project):
    files = {"build": "#!/bin/sh", "a.asm": saving("A"), "b.asm": saving("B", 'INCBIN "o/saved/A"')}
    project.set_up('programs = ["b.asm", "a.asm"]\nbuild_folder = "o"', files)
    assert project.files() == {"A": b"\x60", "B": b"\x60"}


def test_a_program_can_use_a_file_that_has_its_own_name(project):
    files = {"game.asm": saving("LOADER", 'INCBIN "GAME"'), "code.asm": saving("GAME")}
    project.set_up('programs = ["game.asm", "code.asm"]', files)
    assert project.files()["LOADER"] == b"\x60"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('programs = ["absent.asm"]', "hairpin.toml:2: there is no absent.asm"),
        ('programs = ["a.asm", "b.asm"]', "b.asm.j2:1: a.asm has no global symbol called end"),
        ('programs = ["b.asm"]', "b.asm.j2:1: none of the `programs` is a.asm"),
        ('programs = ["a.asm", "a.asm"]', "both save A"),
        ('python = ["quit.py"]', "quit.py:2: the project's Python ended the build"),
    ],
)
def test_mistakes_are_named(project, settings, words):
    uses = '{{ symbols("a.asm").end }}'
    files = {"a.asm": saving("A"), "b.asm.j2": uses, "quit.py": "import sys\nsys.exit()"}
    project.set_up(settings, files)
    assert words in project.error()


@pytest.mark.parametrize(
    "body",
    [
        "EQUS TIME$",
        'EQUS TIME$("%Y")',
        "EQUD RND(1000000)",
        "EQUD RND(1000000) : RANDOMIZE 1",
        'EQUD EVAL("RN" + "D(1000000)")',
    ],
)
def test_source_that_reads_the_clock_is_assembled_on_every_build(project, monkeypatch, body):
    reader = saving("B", 'INCBIN "A"')
    project.set_up('programs = ["b.asm", "a.asm"]', {"a.asm": saving("A", body), "b.asm": reader})
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000")
    old = project.files(assembler="builtin")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000000")
    new = project.files(assembler="builtin")
    assert new["B"] == new["A"] != old["A"]


def test_a_template_that_chooses_at_random_chooses_on_every_build(project):
    source = saving("A", "{% for n in range(32) %}EQUB {{ range(256) | random }}\n{% endfor %}")
    project.set_up('programs = ["a.asm"]', {"a.asm.j2": source})
    assert project.files()["A"] != project.files()["A"]


def test_source_that_seeds_its_random_numbers_is_assembled_once(project, monkeypatch):
    source = saving("A", "RANDOMIZE 7 : EQUB RND(256) \\ not TIME$")
    project.set_up('programs = ["a.asm"]', {"a.asm": source})
    project.build()
    monkeypatch.delattr("hairpin.build.assemble.assemble_tree")
    assert not project.build().changed
